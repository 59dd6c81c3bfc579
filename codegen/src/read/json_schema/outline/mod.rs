//! Outlines the type of each form: its variants, and whether an object or an array is a record, a map, a tuple or a
//! list.
//!
//! Nothing here has a name or an id yet, and asking for an outline defines no type.

mod members;
mod split;

use std::{collections::HashMap, rc::Rc};

pub use self::members::{Member, Members};
use self::{members::MemberTable, split::Splitter};
use super::{
    form::{ChoiceId, Combinator, Form, Forms, Leaf, LeafShape, Parts, Term},
    graph::{Graph, NodeId},
};
use crate::model::{Builtin, Type};

/// Patterns that every name matches.
const MATCH_ALL: [&str; 5] = ["", ".*", "^", "^.*", ".*$"];

/// The most variants that several sets of alternatives are multiplied out into. Any further set is
/// folded into each variant's members.
const MAX_PRODUCT: usize = 24;

/// A type's variants and what else it accepts, before any of them has a name.
#[derive(Default)]
pub struct Outline {
    /// Each is one type that is no union.
    pub variants: Vec<Leaf>,
    pub is_nullable: bool,
    /// Values of kinds that no variant has are accepted too.
    pub is_loose: bool,
    /// Values of a variant's kind are accepted even if they fit no variant. The union then needs a last variant for any
    /// value.
    pub has_other: bool,
    /// The schema whose `discriminator` tells the objects apart.
    pub discriminator: Option<NodeId>,
}

impl Outline {
    /// The type of a place that holds the variants, or whatever else is accepted there.
    pub fn wrap(&self, core: Type) -> Type {
        let takes_null = |leaf: &Leaf| {
            use Builtin::{FieldsV1, MicroTime, RawExtension, Time};
            matches!(leaf.shape, LeafShape::Builtin(FieldsV1 | MicroTime | RawExtension | Time))
        };
        match () {
            () if self.variants.is_empty() || self.has_other => core,
            () if self.is_loose => Type::Loose(Box::new(core)),
            () if self.is_nullable && !self.variants.iter().any(takes_null) => Type::Nullable(Box::new(core)),
            () => core,
        }
    }

    /// The type when there is no variant.
    pub fn fallback(&self) -> Type {
        if self.is_nullable && !self.is_loose { Type::Null } else { Type::Any }
    }

    /// Whether a type made for `other`, which has the same core, serves for this too.
    pub fn can_reuse(&self, other: &Self) -> bool {
        self.has_other == other.has_other && (!self.variants.is_empty() || self.fallback() == other.fallback())
    }
}

/// The type that an object or an array becomes.
pub enum Container {
    Map(Term),
    List(Term),
    Record(Rc<Members>),
    Tuple(Tuple),
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Tuple {
    pub positions: Vec<Term>,
    /// How many of the positions are certain to be there.
    pub required: usize,
    /// What the items after them are, if there can be any.
    pub tail: Option<Term>,
}

/// Makes outlines, and remembers them.
pub struct Outliner<'g> {
    pub forms: Forms<'g>,
    graph: &'g Graph,
    members: MemberTable<'g>,
    outlines: HashMap<Term, Rc<Outline>>,
}

impl<'g> Outliner<'g> {
    pub fn new(graph: &'g Graph, forms: Forms<'g>) -> Self {
        Self { forms, graph, members: MemberTable::new(graph), outlines: HashMap::new() }
    }

    pub fn members(&mut self, parts: &Parts) -> Rc<Members> {
        self.members.of(&mut self.forms, parts)
    }

    pub fn outline_of(&mut self, term: Term) -> Rc<Outline> {
        if let Some(known) = self.outlines.get(&term) {
            return known.clone();
        }
        let outline = Rc::new(self.outline(&self.forms.of(term).clone()));
        self.outlines.insert(term, outline.clone());
        outline
    }

    pub fn outline(&mut self, form: &Form) -> Outline {
        let lets_others_through = !self.implies_type(form);
        let mut outline = Outline {
            is_nullable: form.leaves.iter().any(|leaf| leaf.is_null() && (leaf.is_described || lets_others_through)),
            is_loose: lets_others_through && form.leaves.iter().any(|leaf| !leaf.is_described && !leaf.is_null()),
            ..Outline::default()
        };
        for leaf in form.core() {
            let mut variants = Vec::new();
            self.expand(leaf.clone(), None, &mut variants, &mut outline.discriminator);
            if variants.len() > 1 {
                variants.retain(
                    |leaf| !matches!(&leaf.shape, LeafShape::Object(parts) if self.members(parts).is_impossible),
                );
                // A variant that takes every array or object must not hide the others.
                variants.sort_by_key(Leaf::is_bare);
            }
            if outline.is_loose
                && variants.len() > 1
                && variants.pop_if(|last| last.is_bare() && !last.is_described).is_some()
            {
                outline.has_other = true;
            }
            outline.has_other |=
                outline.is_loose && matches!(&leaf.shape, LeafShape::Number(number) if number.has_others);
            outline.variants.extend(variants);
        }
        outline
    }

    /// Whether a form accepts kinds that it does not describe only because a schema left out its `type`.
    fn implies_type(&self, form: &Form) -> bool {
        let is_implied = |leaf: &Leaf| {
            let schemas = || self.forms.schemas_under(std::slice::from_ref(leaf));
            !leaf.takes_all
                && schemas()
                    .iter()
                    .any(|schema| self.graph[*schema].implies_type && !self.graph[*schema].has(&["type"]))
        };
        form.leaves.iter().any(|leaf| !leaf.is_described) && form.core().any(is_implied)
    }

    /// Splits a leaf into one for each combination of the alternatives that make a union. `room` is the most that it
    /// may give; the first set of alternatives has no limit.
    fn expand(&mut self, leaf: Leaf, room: Option<usize>, out: &mut Vec<Leaf>, discriminator: &mut Option<NodeId>) {
        let is_whole = leaf.stays_whole && leaf.named.is_some();
        let Some(parts) = leaf.shape.parts().filter(|_| !is_whole) else { return out.push(leaf) };
        let is_array = matches!(leaf.shape, LeafShape::Array(_));
        let splitter = Splitter { graph: self.graph, forms: &self.forms };
        let found = parts.choices.iter().map(|id| (*id, self.forms.choice_at(*id))).find(|(_, choice)| {
            room.is_none_or(|room| choice.branches.len() <= room)
                && if is_array { splitter.splits_array(parts, choice) } else { splitter.splits_object(parts, choice) }
        });
        let Some((id, choice)) = found else { return out.push(leaf) };
        let holders = [choice.node].into_iter().chain(parts.schemas.iter().copied());
        *discriminator = discriminator.or(holders.into_iter().find(|node| self.graph[*node].discriminator.is_some()));

        let is_left = |other: &ChoiceId| {
            *other != id
                && !(parts.schemas.is_empty() && self.forms.choice_at(*other).combinator == Combinator::Condition)
        };
        let rest =
            Parts { schemas: parts.schemas.clone(), choices: parts.choices.iter().copied().filter(is_left).collect() };
        // Alternatives with nothing in common are separate types, so each starts with a fresh limit.
        let is_plain_list = rest.is_empty() && room.is_none() && choice.combinator != Combinator::Conditional;
        let room = (!is_plain_list).then(|| room.unwrap_or(MAX_PRODUCT) / choice.branches.len());
        for branch in &choice.branches {
            let merged = branch.shape.parts().map(|own| rest.and(own)).unwrap_or_default();
            let named = branch.named.filter(|_| branch.shape.parts() == Some(&merged));
            self.expand(
                Leaf { shape: leaf.shape.with_parts(merged), named, ..branch.clone() },
                room,
                out,
                discriminator,
            );
        }
    }

    /// With `is_message`, an object with no members is an empty record and not a map. That is what Kubernetes means by
    /// one.
    pub fn object_container(&mut self, parts: &Parts, is_message: bool) -> Container {
        let members = self.members(parts);
        if members.named.values().any(|member| !member.form.is_never()) {
            return Container::Record(members);
        }
        let takes_all = |pattern: &str| members.is_closed || MATCH_ALL.contains(&pattern);
        match &members.rests[..] {
            [] if !members.is_closed && !is_message => Container::Map(self.forms.anything),
            [(pattern, term)] if pattern.as_deref().is_none_or(takes_all) => Container::Map(*term),
            _ => Container::Record(members),
        }
    }

    pub fn array_container(&mut self, parts: &Parts) -> Container {
        let schemas: Vec<_> = parts.schemas.iter().map(|part| &self.graph[*part]).collect();
        let length = schemas.iter().map(|part| part.list("prefixItems").len()).max().unwrap_or_default();
        let mut at = |index: usize| {
            let schemas =
                schemas.iter().filter_map(|part| part.list("prefixItems").get(index).copied().or(part.one("items")));
            self.forms.all_of(schemas.map(Term::from)).0
        };
        let mut positions: Vec<Term> = (0..length).map(&mut at).collect();
        let mut rest = at(length);
        if !schemas.iter().any(|part| part.has(&["contains", "items"])) {
            rest = self
                .forms
                .unevaluated(parts, &LeafShape::Array(Parts::default()), "unevaluatedItems")
                .map_or(rest, Term::from);
        }
        let count = |keyword: &'static str| {
            let counts = schemas.iter().filter_map(move |part| Some(part.assertions.get(keyword)?.as_f64()? as usize));
            counts.filter(|_| self.graph.options.level.exact_tuples)
        };
        let (least, most) = (count("minItems").max().unwrap_or(0), count("maxItems").min().unwrap_or(usize::MAX));
        let is_closed = self.graph.options.level.exact_tuples && (most <= length || self.forms.of(rest).is_never());
        // If every position has the type of the remaining items, as in "one or more strings", it is a list.
        let is_like_rest = |term: &Term| self.forms.of(*term).is_same_type(self.forms.of(rest));
        positions.truncate(most);
        if positions.is_empty() || (!is_closed && positions.iter().all(is_like_rest)) {
            return Container::List(rest);
        }
        Container::Tuple(Tuple { required: least.min(positions.len()), positions, tail: (!is_closed).then_some(rest) })
    }
}
