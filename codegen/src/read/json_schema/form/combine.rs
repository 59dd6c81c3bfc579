//! `anyOf`, `oneOf`, `not`, `if` and `dependentSchemas`, as operations on forms.

use std::{collections::HashSet, rc::Rc};

use super::{Choice, ChoiceId, Combinator, Form, Forms, Leaf, LeafShape, Parts};
use crate::read::json_schema::graph::NodeId;

/// A union copies the alternatives of the unions inside it, so a chain of unions grows with the square of its length.
/// After this many copies, a named union of more than [`FEW_BRANCHES`] stays one alternative.
const MAX_COPIED_BRANCHES: usize = 10_000;
const FEW_BRANCHES: usize = 8;

impl Forms<'_> {
    /// What any of the branches accepts. Each comes with the schema that it is written as.
    pub(super) fn either(&mut self, node: NodeId, combinator: Combinator, branches: &[(NodeId, Rc<Form>)]) -> Form {
        let mut kinds: Vec<Vec<Leaf>> = Vec::new();
        // Kinds take the order in which they are described, which becomes the variants' order.
        let described = branches.iter().flat_map(|(_, form)| form.leaves.iter().filter(|leaf| leaf.is_described));
        let mut order: Vec<&LeafShape> = Vec::new();
        for leaf in described.chain(branches.iter().flat_map(|(_, form)| &form.leaves)) {
            if !order.iter().any(|shape| shape.is_same_kind(&leaf.shape)) {
                order.push(&leaf.shape);
                kinds.push(branches.iter().filter_map(|(branch, form)| labelled(*branch, form, &leaf.shape)).collect());
            }
        }
        let leaves = kinds.into_iter().filter_map(|leaves| self.either_of_kind(node, combinator, leaves)).collect();
        let mut described = branches.iter().map(|(_, form)| form).filter(|form| form.core().next().is_some());
        match (described.next(), described.next()) {
            (Some(only), None) => Form::new(leaves).like([&**only]),
            _ => Form::new(leaves),
        }
    }

    fn either_of_kind(&mut self, node: NodeId, combinator: Combinator, mut leaves: Vec<Leaf>) -> Option<Leaf> {
        let passing = leaves.iter().filter(|leaf| leaf.takes_all).count();
        let is_described = leaves.iter().any(|leaf| leaf.is_described);
        if combinator == Combinator::OneOf && passing > 1 && !is_described {
            // Two branches with no `type` both let this kind through, and `oneOf` refuses that.
            return None;
        }
        let takes_all = if combinator == Combinator::AnyOf { passing > 0 } else { passing == 1 && leaves.len() == 1 };
        let leaf = match leaves[0].shape.parts() {
            _ if leaves.len() == 1 => leaves.remove(0),
            Some(_) => self.choice(node, combinator, leaves),
            None => Leaf::any_scalar(&leaves),
        };
        Some(Leaf { is_described, takes_all, ..leaf })
    }

    /// One leaf for several arrays or several objects.
    fn choice(&mut self, node: NodeId, combinator: Combinator, leaves: Vec<Leaf>) -> Leaf {
        let is_union = |combinator| matches!(combinator, Combinator::AnyOf | Combinator::OneOf);
        let (mut branches, mut seen) = (Vec::new(), HashSet::new());
        for leaf in &leaves {
            let nested = match leaf.shape.parts() {
                Some(Parts { schemas, choices })
                    if schemas.is_empty() && choices.len() == 1 && is_union(combinator) =>
                {
                    Some(&self.choices[choices[0].0]).filter(|nested| is_union(nested.combinator))
                }
                _ => None,
            };
            let copies = nested.filter(|_| leaf.named.is_some()).map_or(0, |nested| nested.branches.len());
            let whole = (copies > FEW_BRANCHES && self.copied_branches > MAX_COPIED_BRANCHES)
                .then(|| [Leaf { stays_whole: true, ..leaf.clone() }]);
            self.copied_branches += copies;
            let flat = match (&whole, nested) {
                (Some(whole), _) => whole,
                (None, Some(nested)) => &nested.branches[..],
                (None, None) => std::slice::from_ref(leaf),
            };
            branches.extend(flat.iter().filter(|each| seen.insert(each.shape.parts().cloned())).cloned());
        }
        if branches.len() == 1 {
            return branches.remove(0);
        }
        self.choices.push(Rc::new(Choice { combinator, branches, node }));
        let parts = Parts { schemas: Vec::new(), choices: vec![ChoiceId(self.choices.len() - 1)] };
        Leaf::new(leaves[0].shape.with_parts(parts))
    }

    /// What `if`, `then` and `else` accept.
    pub(super) fn conditional(&mut self, node: NodeId, condition: NodeId) -> Form {
        let branch = |keyword| self.graph[node].one(keyword).map(|each| (each, self.of(each.into()).clone()));
        let absent = || (node, self.of(self.anything).clone());
        let (then, otherwise) = (branch("then").unwrap_or_else(absent), branch("else").unwrap_or_else(absent));
        let test = self.of(condition.into()).clone();
        let passes = then.1.leaves.iter().filter(|leaf| test.has_builtin() || test.leaf(&leaf.shape).is_some());
        let fails = otherwise.1.leaves.iter().filter(|leaf| !test.leaf(&leaf.shape).is_some_and(|test| test.takes_all));
        let branches = [(then.0, passes.cloned().collect()), (otherwise.0, fails.cloned().collect())];
        let mut form = self.either(
            node,
            Combinator::Conditional,
            &branches.map(|(each, leaves)| (each, Rc::new(Form::new(leaves)))),
        );
        for leaf in &mut form.leaves {
            if let Some(test) = test.leaf(&leaf.shape).filter(|test| test.shape.parts().is_some() && !test.is_bare()) {
                let named = self.choice(node, Combinator::Condition, vec![test.clone(), test.unconstrained()]);
                *leaf = Leaf { is_described: leaf.is_described, ..leaf.and(&named).expect("parts always combine") };
            }
        }
        form
    }

    /// What one of `dependentSchemas` accepts.
    pub(super) fn dependent(&mut self, node: NodeId, schema: NodeId) -> Form {
        let mut form = Form::clone(self.of(self.anything));
        let applied = self.of(schema.into()).leaf(&LeafShape::Object(Parts::default())).cloned();
        for leaf in form.leaves.iter_mut().filter(|leaf| matches!(leaf.shape, LeafShape::Object(_))) {
            let branches = applied.iter().cloned().chain([leaf.unconstrained()]).collect();
            *leaf = Leaf { takes_all: false, ..self.choice(node, Combinator::Conditional, branches) };
        }
        form
    }

    /// What `not` accepts, as far as whole kinds go.
    pub(super) fn negation(&self, schema: NodeId) -> Form {
        let refused = self.of(schema.into());
        let leaves = self.of(self.anything).leaves.iter();
        let left = leaves.filter(|leaf| !refused.leaf(&leaf.shape).is_some_and(|refused| refused.takes_all));
        Form::new(left.map(|leaf| Leaf { takes_all: false, ..leaf.clone() }).collect())
    }
}

/// A branch's leaf of one kind. If the branch describes no other kind, the leaf records it, and takes its name from it
/// later.
fn labelled(branch: NodeId, form: &Form, kind: &LeafShape) -> Option<Leaf> {
    let leaf = form.leaf(kind)?;
    let is_all = leaf.is_described && form.core().count() == 1;
    Some(Leaf { branch: leaf.branch.or(is_all.then_some(branch)), ..leaf.clone() })
}
