//! Works out what each schema says about each kind of JSON value.
//!
//! A [`Form`] accepts everything that its schema does, and maybe more: keywords that bear on no
//! type are left to `validate`. Forms look one level deep. Members and elements stay schemas, so
//! recursion needs no care here.

mod combine;
mod leaf;
mod own;
mod queries;
mod scalars;

use std::{collections::HashMap, rc::Rc};

use indexmap::IndexSet;
use serde_json::Value;

pub use self::{
    leaf::{Choice, ChoiceId, Combinator, Leaf, LeafShape, Parts},
    scalars::{ListedValue, Strings},
};
use super::graph::{Graph, Node, NodeId};

/// Merging recursive schemas can ask for exponentially many terms. This many more than there are
/// schemas is far past what real ones need.
const SPARE_TERMS: usize = 2_000;

/// Anything that has a form: a schema as written, or a combination of several that apply to one member.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Term(usize);

impl From<NodeId> for Term {
    fn from(node: NodeId) -> Self {
        Self(node.0)
    }
}

/// What a schema accepts, as one [`Leaf`] for each kind of JSON value.
#[derive(Clone, Default)]
pub struct Form {
    /// At most one of each kind. A kind that has none is refused.
    pub leaves: Vec<Leaf>,
    /// A named schema with the same [core](Self::core).
    pub same_as: Option<NodeId>,
}

pub struct Forms<'g> {
    graph: &'g Graph,
    /// Each term's form, and the schema that it is, or that best stands for it.
    terms: Vec<(Rc<Form>, NodeId)>,
    /// The form of each named schema as it is defined. Its entry in `terms` is marked with its name, for those that
    /// refer to it.
    bodies: HashMap<NodeId, Rc<Form>>,
    choices: Vec<Rc<Choice>>,
    /// How many alternatives of named unions have been copied into other unions.
    copied_branches: usize,
    intersections: HashMap<Vec<Term>, (Term, Rc<Form>)>,
    unions: HashMap<Vec<Term>, Term>,
    /// The term that accepts every value.
    pub anything: Term,
    /// The schemas that were left out of a combination because there were too many.
    pub left_untyped: IndexSet<NodeId>,
}

impl Form {
    fn new(leaves: Vec<Leaf>) -> Self {
        Self { leaves, same_as: None }
    }

    /// The leaves that a type spells out, as opposed to wrapping with `Nullable` or `Loose`.
    pub fn core(&self) -> impl Iterator<Item = &Leaf> {
        self.leaves.iter().filter(|leaf| leaf.is_described && !leaf.is_null())
    }

    pub fn is_never(&self) -> bool {
        self.leaves.is_empty()
    }

    /// Whether it says too little to give a useful type.
    pub fn is_vague(&self) -> bool {
        !self.is_never() && self.core().all(Leaf::is_bare) && !self.leaves.iter().all(Leaf::is_null)
    }

    /// Every value that it accepts, if they are a list of scalars.
    pub fn constants(&self) -> Option<Vec<Value>> {
        let of_leaf = |leaf: &Leaf| match &leaf.shape {
            LeafShape::Null => Some(vec![Value::Null]),
            LeafShape::Bool(constants) => constants.values(),
            LeafShape::Number(number) => number.constants.values(),
            LeafShape::String(strings) if strings.is_finite => {
                Some(strings.values.keys().map(|each| each.as_str().into()).collect())
            }
            _ => None,
        };
        Some(self.leaves.iter().map(of_leaf).collect::<Option<Vec<_>>>()?.concat())
    }

    pub fn leaf(&self, kind: &LeafShape) -> Option<&Leaf> {
        self.leaves.iter().find(|leaf| leaf.shape.is_same_kind(kind))
    }

    fn has_builtin(&self) -> bool {
        self.leaves.iter().any(|leaf| matches!(leaf.shape, LeafShape::Builtin(_)))
    }

    fn has_same_core(&self, other: &Self) -> bool {
        let is_in_other = |leaf: &Leaf| other.core().any(|other| other.shape.is_same_type(&leaf.shape));
        self.core().count() == other.core().count() && self.core().all(is_in_other)
    }

    pub fn is_same_type(&self, other: &Self) -> bool {
        let is_in_other = |leaf: &Leaf| other.leaf(&leaf.shape).is_some();
        self.has_same_core(other) && self.leaves.len() == other.leaves.len() && self.leaves.iter().all(is_in_other)
    }

    /// Takes [`Self::same_as`] from the first of `sources` that has the same core.
    fn like<'a>(self, sources: impl IntoIterator<Item = &'a Form>) -> Self {
        let same_as = sources.into_iter().find_map(|source| source.same_as.filter(|_| self.has_same_core(source)));
        Self { same_as, ..self }
    }

    /// What both accept.
    fn and(&self, other: &Self) -> Self {
        // The more explicit of the two sets the order of the kinds.
        let undescribed = |form: &Self| form.leaves.iter().filter(|leaf| !leaf.is_described).count();
        let first = if undescribed(other) < undescribed(self) { other } else { self };
        let both = first.leaves.iter().filter_map(|leaf| self.leaf(&leaf.shape)?.and(other.leaf(&leaf.shape)?));
        let mut leaves: Vec<Leaf> = both.collect();
        for (one, other) in [(self, other), (other, self)] {
            let builtins = one.leaves.iter().filter(|leaf| matches!(leaf.shape, LeafShape::Builtin(_)));
            for builtin in builtins.filter(|_| !other.leaves.iter().all(Leaf::is_null)) {
                if !leaves.iter().any(|leaf| leaf.shape.is_same_kind(&builtin.shape)) {
                    leaves.push(builtin.clone());
                }
            }
        }
        Self::new(leaves).like([self, other])
    }
}

impl<'g> Forms<'g> {
    /// `order` has each schema after those that apply to the same value.
    pub fn new(graph: &'g Graph, order: &[NodeId]) -> Self {
        let anything = Rc::new(own::form(NodeId(0), &Node::default(), graph.options));
        let terms = graph.ids().chain([NodeId(0)]).map(|node| (anything.clone(), node)).collect();
        let (bodies, choices, intersections, unions, left_untyped) = Default::default();
        let mut forms = Self {
            graph,
            terms,
            bodies,
            choices,
            copied_branches: 0,
            intersections,
            unions,
            anything: Term(graph.nodes.len()),
            left_untyped,
        };
        for &node in order {
            let form = forms.compute(node);
            forms.terms[node.0].0 = Rc::new(if graph[node].is_named() { forms.name(node, form) } else { form });
        }
        forms
    }

    pub fn of(&self, term: Term) -> &Rc<Form> {
        &self.terms[term.0].0
    }

    /// What a schema is defined as, if it has a named type.
    pub fn body(&self, node: NodeId) -> Option<&Rc<Form>> {
        self.bodies.get(&node)
    }

    pub fn choice_at(&self, id: ChoiceId) -> Rc<Choice> {
        self.choices[id.0].clone()
    }

    /// The schema that a term is, or that best stands for it.
    pub fn source(&self, term: Term) -> NodeId {
        self.terms[term.0].1
    }

    pub fn is_written(&self, term: Term) -> bool {
        term < self.anything
    }

    /// A term with the type of what all of `terms` accept, and the exact form of that.
    ///
    /// If one of them has that type already, the first such is the term, so its type is reused.
    pub fn all_of(&mut self, terms: impl IntoIterator<Item = Term>) -> (Term, Rc<Form>) {
        let mut terms = terms.into_iter().filter(|term| *term != self.anything);
        let first = terms.next().unwrap_or(self.anything);
        let Some(second) = terms.next() else { return (first, self.of(first).clone()) };
        let terms: Vec<Term> = [first, second].into_iter().chain(terms).collect::<IndexSet<_>>().into_iter().collect();
        if let Some(known) = self.intersections.get(&terms) {
            return known.clone();
        }
        let form = Rc::new(terms[1..].iter().fold(Form::clone(self.of(first)), |form, term| form.and(self.of(*term))));
        let same = terms.iter().copied().find(|term| self.of(*term).is_same_type(&form));
        let last = self.source(terms[terms.len() - 1]);
        let term = same.or_else(|| self.add(form.clone(), last)).unwrap_or(first);
        self.intersections.insert(terms, (term, form.clone()));
        (term, form)
    }

    /// A term for what any of `terms` accepts.
    pub fn any_of(&mut self, terms: impl IntoIterator<Item = Term>) -> Term {
        let terms: Vec<Term> = terms.into_iter().collect::<IndexSet<_>>().into_iter().collect();
        if let Some(known) = self.unions.get(&terms).or(terms.first().filter(|_| terms.len() == 1)) {
            return *known;
        }
        let branches: Vec<_> = terms.iter().map(|term| (self.source(*term), self.of(*term).clone())).collect();
        let form = self.either(branches[0].0, Combinator::AnyOf, &branches);
        let term = self.add(Rc::new(form), branches[0].0).unwrap_or(self.anything);
        self.unions.insert(terms, term);
        term
    }

    fn add(&mut self, form: Rc<Form>, source: NodeId) -> Option<Term> {
        if self.terms.len() > 2 * self.graph.nodes.len() + SPARE_TERMS {
            self.left_untyped.insert(source);
            return None;
        }
        self.terms.push((form, source));
        Some(Term(self.terms.len() - 1))
    }

    fn compute(&mut self, id: NodeId) -> Form {
        let node = &self.graph[id];
        let mut form = match node.builtin {
            Some(builtin) => Form::new(vec![Leaf::new(LeafShape::Builtin(builtin))]),
            None => self.combined(id),
        };
        match form.leaves.iter_mut().find(|leaf| leaf.is_null()) {
            None if node.nullable => form.leaves.push(Leaf::new(LeafShape::Null)),
            Some(null) => null.is_described |= node.nullable && node.implies_type,
            None => {}
        }
        form
    }

    fn combined(&mut self, id: NodeId) -> Form {
        let node = &self.graph[id];
        if let ([target], true) = (&node.references[..], node.assertions.is_empty() && node.subschemas.is_empty()) {
            return Form::clone(self.of((*target).into()));
        }
        // Bases come first, so that inherited members do.
        let mut parts: Vec<Form> = node.bases().map(|base| Form::clone(self.of(base.into()))).collect();
        parts.push(own::form(id, node, self.graph.options));
        for (keyword, combinator) in [("oneOf", Combinator::OneOf), ("anyOf", Combinator::AnyOf)] {
            let branches: Vec<_> =
                node.list(keyword).iter().map(|each| (*each, self.of((*each).into()).clone())).collect();
            parts.extend((!branches.is_empty()).then(|| self.either(id, combinator, &branches)));
        }
        parts.extend(node.one("if").map(|condition| self.conditional(id, condition)));
        parts.extend(node.entries("dependentSchemas").map(|(_, schema)| self.dependent(id, schema)));
        parts.extend(node.one("not").map(|schema| self.negation(schema)));
        parts.into_iter().reduce(|one, other| one.and(&other)).unwrap_or_default()
    }

    /// The form by which others see a named schema.
    fn name(&mut self, node: NodeId, mut body: Form) -> Form {
        let is_plain = |leaf: &Leaf| match &leaf.shape {
            LeafShape::String(strings) => strings.values.is_empty(),
            LeafShape::Number(number) => number.integer_enum().is_none(),
            LeafShape::Bool(constants) => constants.boolean_enum().is_none(),
            other => other.parts().is_none_or(Parts::is_empty),
        };
        // A reference may point at a schema that is not a definition. That needs no name if it is a plain scalar or
        // just another reference.
        let schema = &self.graph[node];
        if schema.given.as_ref().map_or(schema.parent.is_some(), |given| given.is_optional)
            && (body.same_as.is_some() || (body.core().count() <= 1 && body.core().all(is_plain)))
        {
            return body;
        }
        // An alias of an alias names the first in the chain, so that no chain is long.
        body.same_as = body.same_as.map(|named| self.bodies[&named].same_as.unwrap_or(named));
        let mut form = Form { leaves: body.leaves.clone(), same_as: Some(node) };
        if body.core().count() == 1 {
            for leaf in form.leaves.iter_mut().filter(|leaf| leaf.is_described && !leaf.is_null()) {
                (leaf.named, leaf.stays_whole, leaf.branch) = (Some(node), false, Some(node));
            }
        }
        self.bodies.insert(node, Rc::new(body));
        form
    }
}
