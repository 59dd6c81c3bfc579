//! Decides whether a set of alternatives makes a union, or only constrains one type.

use crate::read::json_schema::{
    form::{Choice, Combinator, Forms, Leaf, Parts},
    graph::{Graph, NodeId},
};

/// Each method compares the alternatives with `base`, which is what the schema says beside them.
pub struct Splitter<'a> {
    pub graph: &'a Graph,
    pub forms: &'a Forms<'a>,
}

impl Splitter<'_> {
    pub fn splits_array(&self, base: &Parts, choice: &Choice) -> bool {
        let describes_items = |part: &NodeId| {
            let part = &self.graph[*part];
            part.has(&["prefixItems"]) || part.one("items").is_some_and(|items| !self.forms.of(items.into()).is_vague())
        };
        choice.combinator != Combinator::Condition
            && !base.schemas.iter().any(describes_items)
            && self.forms.schemas_under(&choice.branches).iter().any(describes_items)
    }

    pub fn splits_object(&self, base: &Parts, choice: &Choice) -> bool {
        let has_members = base.schemas.iter().any(|part| self.graph[*part].entries("properties").next().is_some());
        let schemas = self.forms.schemas_under(&choice.branches);
        let declared = || schemas.iter().flat_map(|part| self.graph[*part].entries("properties"));
        let adds_member = declared().any(|(name, schema)| self.adds_to(base, name, schema));
        let adds_rest = || schemas.iter().any(|part| self.forms.has_typed_rest(*part));
        match choice.combinator {
            Combinator::Condition => false,
            Combinator::AnyOf | Combinator::OneOf
                if self.graph[choice.node].discriminator.is_some() && !schemas.is_empty() =>
            {
                true
            }
            Combinator::Conditional => {
                !has_members && adds_member && choice.branches.iter().all(|each| self.is_described(each))
            }
            _ if !has_members => adds_member || adds_rest(),
            Combinator::OneOf => adds_member,
            // Groups of optional members, of which any may be there, are one record.
            Combinator::AnyOf => {
                let is_tag = |(_, schema): (&str, NodeId)| {
                    self.forms.of(schema.into()).constants().is_some_and(|all| all.len() == 1)
                };
                adds_member
                    && (schemas.iter().any(|part| self.graph[*part].has(&["required"])) || declared().any(is_tag))
            }
        }
    }

    /// Whether a branch's schema for a member gives it a type that the base does not.
    fn adds_to(&self, base: &Parts, name: &str, schema: NodeId) -> bool {
        let form = self.forms.of(schema.into());
        let mut in_base =
            base.schemas.iter().filter_map(|part| self.graph[*part].map("properties")?.get(name)).peekable();
        if in_base.peek().is_none() {
            return form.core().next().is_some();
        }
        !form.is_never() && !form.is_vague() && in_base.all(|each| self.forms.of((*each).into()).is_vague())
    }

    /// Whether a branch is a named type or has a `type`, as opposed to adding a few members.
    fn is_described(&self, branch: &Leaf) -> bool {
        let schemas = branch.shape.parts().into_iter().flat_map(|parts| &parts.schemas);
        branch.named.is_some() || schemas.into_iter().any(|part| self.graph[*part].has(&["type"]))
    }
}
