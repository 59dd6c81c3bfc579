//! `anyOf`, `oneOf`, `not`, `if` and `dependentSchemas`, as operations on forms.

use std::{collections::HashSet, rc::Rc};

use super::{Choice, ChoiceId, Form, Forms, Leaf, Parts, Shape, Sort};
use crate::read::json_schema::graph::NodeId;

impl Forms<'_> {
    /// What any of the branches accepts. Each comes with the schema that it is written as.
    pub(super) fn either(&mut self, node: NodeId, sort: Sort, branches: &[(NodeId, Rc<Form>)]) -> Form {
        let mut kinds: Vec<Vec<Leaf>> = Vec::new();
        // Kinds take the order in which they are described, which becomes the variants' order.
        let stated = branches.iter().flat_map(|(_, form)| form.leaves.iter().filter(|leaf| leaf.stated));
        let mut order: Vec<&Shape> = Vec::new();
        for leaf in stated.chain(branches.iter().flat_map(|(_, form)| &form.leaves)) {
            if !order.iter().any(|shape| shape.is_same_kind(&leaf.shape)) {
                order.push(&leaf.shape);
                kinds.push(branches.iter().filter_map(|(branch, form)| labelled(*branch, form, &leaf.shape)).collect());
            }
        }
        let leaves = kinds.into_iter().filter_map(|leaves| self.either_of_kind(node, sort, leaves)).collect();
        let mut described = branches.iter().map(|(_, form)| form).filter(|form| form.core().next().is_some());
        match (described.next(), described.next()) {
            (Some(only), None) => Form::new(leaves).like([&**only]),
            _ => Form::new(leaves),
        }
    }

    fn either_of_kind(&mut self, node: NodeId, sort: Sort, mut leaves: Vec<Leaf>) -> Option<Leaf> {
        let passing = leaves.iter().filter(|leaf| leaf.whole).count();
        let stated = leaves.iter().any(|leaf| leaf.stated);
        if sort == Sort::OneOf && passing > 1 && !stated {
            // Two branches with no `type` both let this kind through, and `oneOf` refuses that.
            return None;
        }
        let whole = if sort == Sort::AnyOf { passing > 0 } else { passing == 1 && leaves.len() == 1 };
        let leaf = match leaves[0].shape.parts() {
            _ if leaves.len() == 1 => leaves.remove(0),
            Some(_) => self.choice(node, sort, leaves),
            None => Leaf::any_scalar(&leaves),
        };
        Some(Leaf { stated, whole, ..leaf })
    }

    /// One leaf for several arrays or several objects.
    fn choice(&mut self, node: NodeId, sort: Sort, leaves: Vec<Leaf>) -> Leaf {
        let is_union = |sort| matches!(sort, Sort::AnyOf | Sort::OneOf);
        let (mut branches, mut seen) = (Vec::new(), HashSet::new());
        for leaf in &leaves {
            let nested = match leaf.shape.parts() {
                Some(Parts { atoms, choices }) if atoms.is_empty() && choices.len() == 1 && is_union(sort) => {
                    Some(&self.choices[choices[0].0]).filter(|nested| is_union(nested.sort))
                }
                _ => None,
            };
            let flat = nested.map_or(std::slice::from_ref(leaf), |nested| &nested.branches);
            branches.extend(flat.iter().filter(|each| seen.insert(each.shape.parts().cloned())).cloned());
        }
        if branches.len() == 1 {
            return branches.remove(0);
        }
        self.choices.push(Rc::new(Choice { sort, branches, node }));
        let parts = Parts { atoms: Vec::new(), choices: vec![ChoiceId(self.choices.len() - 1)] };
        Leaf::new(leaves[0].shape.with_parts(parts))
    }

    /// What `if`, `then` and `else` accept.
    pub(super) fn conditional(&mut self, node: NodeId, condition: NodeId) -> Form {
        let branch = |keyword| self.graph[node].one(keyword).map(|each| (each, self.of(each.into()).clone()));
        let absent = || (node, self.of(self.anything).clone());
        let (then, otherwise) = (branch("then").unwrap_or_else(absent), branch("else").unwrap_or_else(absent));
        let test = self.of(condition.into()).clone();
        let passes = then.1.leaves.iter().filter(|leaf| test.has_builtin() || test.leaf(&leaf.shape).is_some());
        let fails = otherwise.1.leaves.iter().filter(|leaf| !test.leaf(&leaf.shape).is_some_and(|test| test.whole));
        let branches = [(then.0, passes.cloned().collect()), (otherwise.0, fails.cloned().collect())];
        let mut form =
            self.either(node, Sort::Conditional, &branches.map(|(each, leaves)| (each, Rc::new(Form::new(leaves)))));
        for leaf in &mut form.leaves {
            if let Some(test) = test.leaf(&leaf.shape).filter(|test| test.shape.parts().is_some() && !test.is_bare()) {
                let named = self.choice(node, Sort::Condition, vec![test.clone(), test.unconstrained()]);
                *leaf = Leaf { stated: leaf.stated, ..leaf.and(&named).expect("parts always combine") };
            }
        }
        form
    }

    /// What one of `dependentSchemas` accepts.
    pub(super) fn dependent(&mut self, node: NodeId, schema: NodeId) -> Form {
        let mut form = Form::clone(self.of(self.anything));
        let applied = self.of(schema.into()).leaf(&Shape::Object(Parts::default())).cloned();
        for leaf in form.leaves.iter_mut().filter(|leaf| matches!(leaf.shape, Shape::Object(_))) {
            let branches = applied.iter().cloned().chain([leaf.unconstrained()]).collect();
            *leaf = Leaf { whole: false, ..self.choice(node, Sort::Conditional, branches) };
        }
        form
    }

    /// What `not` accepts, as far as whole kinds go.
    pub(super) fn negation(&self, schema: NodeId) -> Form {
        let refused = self.of(schema.into());
        let leaves = self.of(self.anything).leaves.iter();
        let left = leaves.filter(|leaf| !refused.leaf(&leaf.shape).is_some_and(|refused| refused.whole));
        Form::new(left.map(|leaf| Leaf { whole: false, ..leaf.clone() }).collect())
    }
}

/// A branch's leaf of one kind. If that is all that the branch describes, the branch names it.
fn labelled(branch: NodeId, form: &Form, kind: &Shape) -> Option<Leaf> {
    let leaf = form.leaf(kind)?;
    let is_all = leaf.stated && form.core().count() == 1;
    Some(Leaf { branch: leaf.branch.or(is_all.then_some(branch)), ..leaf.clone() })
}
