//! Decides which alternatives are the variants of a union, and which only constrain one type.

use std::{collections::HashSet, rc::Rc};

use super::Lowerer;
use crate::{
    model::{Builtin, Type},
    read::json_schema::{
        form::{Choice, ChoiceId, Form, Leaf, Parts, Shape, Sort, Term},
        graph::NodeId,
    },
};

/// The most variants that several sets of alternatives are multiplied out into. Any further set is
/// folded into each variant's members.
const MAX_PRODUCT: usize = 24;

/// The outline of a type.
#[derive(Default)]
pub struct Plan {
    /// Each is one type that is no union.
    pub variants: Vec<Leaf>,
    pub is_nullable: bool,
    /// Values of kinds that no variant has are accepted too.
    pub is_loose: bool,
    /// So are values of those kinds that fit no variant, which takes a variant for anything.
    pub has_other: bool,
    /// The schema whose `discriminator` tells the objects apart.
    pub discriminator: Option<NodeId>,
}

impl Plan {
    /// The type of a place that holds the variants, or whatever else is accepted there.
    pub fn wrap(&self, core: Type) -> Type {
        let takes_null = |leaf: &Leaf| {
            use Builtin::{FieldsV1, MicroTime, RawExtension, Time};
            matches!(leaf.shape, Shape::Builtin(FieldsV1 | MicroTime | RawExtension | Time))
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

impl Lowerer<'_> {
    pub(super) fn plan_of(&mut self, term: Term) -> Rc<Plan> {
        if let Some(known) = self.plans.get(&term) {
            return known.clone();
        }
        let plan = Rc::new(self.plan(&self.forms.of(term).clone()));
        self.plans.insert(term, plan.clone());
        plan
    }

    pub(super) fn plan(&mut self, form: &Form) -> Plan {
        let mut plan = Plan {
            is_nullable: form.leaves.iter().any(Leaf::is_null),
            is_loose: form.leaves.iter().any(|leaf| !leaf.stated && !leaf.is_null()),
            ..Plan::default()
        };
        for leaf in form.core() {
            let mut variants = Vec::new();
            self.expand(leaf.clone(), None, &mut variants, &mut plan.discriminator);
            if variants.len() > 1 {
                variants
                    .retain(|leaf| !matches!(&leaf.shape, Shape::Object(parts) if self.members(parts).is_impossible));
                // A variant that takes every array or object must not hide the others.
                variants.sort_by_key(Leaf::is_bare);
            }
            if plan.is_loose && variants.len() > 1 && variants.pop_if(|last| last.is_bare() && !last.stated).is_some() {
                plan.has_other = true;
            }
            plan.has_other |= plan.is_loose && matches!(&leaf.shape, Shape::Number(number) if number.has_others);
            plan.variants.extend(variants);
        }
        plan
    }

    /// Multiplies out the alternatives that deserve it. The first set is not limited by `room`.
    fn expand(&mut self, leaf: Leaf, room: Option<usize>, out: &mut Vec<Leaf>, discriminator: &mut Option<NodeId>) {
        let Some(parts) = leaf.shape.parts() else { return out.push(leaf) };
        let is_array = matches!(leaf.shape, Shape::Array(_));
        let found = parts.choices.iter().map(|id| (*id, self.forms.choice_at(*id))).find(|(_, choice)| {
            room.is_none_or(|room| choice.branches.len() <= room)
                && if is_array { self.splits_array(parts, choice) } else { self.splits_object(parts, choice) }
        });
        let Some((id, choice)) = found else { return out.push(leaf) };
        let holders = [choice.node].into_iter().chain(parts.atoms.iter().copied());
        *discriminator = discriminator.or(holders.into_iter().find(|node| self.graph[*node].discriminator.is_some()));

        let is_left = |other: &ChoiceId| {
            *other != id && !(parts.atoms.is_empty() && self.forms.choice_at(*other).sort == Sort::Condition)
        };
        let rest =
            Parts { atoms: parts.atoms.clone(), choices: parts.choices.iter().copied().filter(is_left).collect() };
        // Alternatives that share nothing are types in their own right, with room of their own.
        let is_plain_list = rest.is_empty() && room.is_none() && choice.sort != Sort::Conditional;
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

    fn splits_array(&self, base: &Parts, choice: &Choice) -> bool {
        let describes_items = |atom: &NodeId| {
            let atom = &self.graph[*atom];
            atom.has(&["prefixItems"]) || atom.one("items").is_some_and(|items| !self.forms.of(items.into()).is_vague())
        };
        choice.sort != Sort::Condition
            && !base.atoms.iter().any(describes_items)
            && self.atoms_under(&choice.branches).iter().any(describes_items)
    }

    fn splits_object(&self, base: &Parts, choice: &Choice) -> bool {
        let has_members = base.atoms.iter().any(|atom| self.graph[*atom].entries("properties").next().is_some());
        let atoms = self.atoms_under(&choice.branches);
        let declared = || atoms.iter().flat_map(|atom| self.graph[*atom].entries("properties"));
        let adds_member = declared().any(|(name, schema)| self.adds_to(base, name, schema));
        let adds_rest = || atoms.iter().any(|atom| self.has_typed_rest(*atom));
        match choice.sort {
            Sort::Condition => false,
            Sort::AnyOf | Sort::OneOf if self.graph[choice.node].discriminator.is_some() && !atoms.is_empty() => true,
            Sort::Conditional => {
                !has_members && adds_member && choice.branches.iter().all(|each| self.is_described(each))
            }
            _ if !has_members => adds_member || adds_rest(),
            Sort::OneOf => adds_member,
            // Groups of optional members, of which any may be there, are one record.
            Sort::AnyOf => {
                let is_tag = |(_, schema): (&str, NodeId)| {
                    self.forms.of(schema.into()).constants().is_some_and(|all| all.len() == 1)
                };
                adds_member && (atoms.iter().any(|atom| self.graph[*atom].has(&["required"])) || declared().any(is_tag))
            }
        }
    }

    /// Whether a branch's schema for a member gives it a type that the base does not.
    fn adds_to(&self, base: &Parts, name: &str, schema: NodeId) -> bool {
        let form = self.forms.of(schema.into());
        let mut in_base =
            base.atoms.iter().filter_map(|atom| self.graph[*atom].map("properties")?.get(name)).peekable();
        if in_base.peek().is_none() {
            return form.core().next().is_some();
        }
        !form.is_never() && !form.is_vague() && in_base.all(|each| self.forms.of((*each).into()).is_vague())
    }

    pub(super) fn has_typed_rest(&self, atom: NodeId) -> bool {
        let atom = &self.graph[atom];
        let mut rests =
            atom.entries("patternProperties").map(|(_, schema)| schema).chain(atom.one("additionalProperties"));
        rests.any(|schema| self.forms.of(schema.into()).core().next().is_some())
    }

    /// Whether a branch is a named type or has a `type`, as opposed to adding a few members.
    fn is_described(&self, branch: &Leaf) -> bool {
        let atoms = branch.shape.parts().into_iter().flat_map(|parts| &parts.atoms);
        branch.named.is_some() || atoms.into_iter().any(|atom| self.graph[*atom].has(&["type"]))
    }

    /// The atoms of some branches and of the alternatives inside them, each once.
    pub(super) fn atoms_under(&self, branches: &[Leaf]) -> Vec<NodeId> {
        let (mut atoms, mut seen) = (indexmap::IndexSet::new(), HashSet::new());
        let mut pending: Vec<Parts> = branches.iter().rev().filter_map(|leaf| leaf.shape.parts().cloned()).collect();
        while let Some(parts) = pending.pop() {
            atoms.extend(parts.atoms);
            for choice in parts.choices.into_iter().rev().filter(|choice| seen.insert(*choice)) {
                let choice = self.forms.choice_at(choice);
                pending.extend(choice.branches.iter().rev().filter_map(|leaf| leaf.shape.parts().cloned()));
            }
        }
        atoms.into_iter().collect()
    }
}
