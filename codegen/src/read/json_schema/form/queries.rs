//! Questions about the schemas that describe an array or an object.

use std::collections::HashSet;

use super::{Forms, Leaf, LeafShape, Parts};
use crate::read::json_schema::graph::NodeId;

impl Forms<'_> {
    /// Whether a schema gives a type to the members that it does not name.
    pub fn has_typed_rest(&self, part: NodeId) -> bool {
        let part = &self.graph[part];
        let mut rests =
            part.entries("patternProperties").map(|(_, schema)| schema).chain(part.one("additionalProperties"));
        rests.any(|schema| self.of(schema.into()).core().next().is_some())
    }

    /// The schemas of some branches and of the alternatives inside them, each once.
    pub fn schemas_under(&self, branches: &[Leaf]) -> Vec<NodeId> {
        let (mut schemas, mut seen) = (indexmap::IndexSet::new(), HashSet::new());
        let mut pending: Vec<Parts> = branches.iter().rev().filter_map(|leaf| leaf.shape.parts().cloned()).collect();
        while let Some(parts) = pending.pop() {
            schemas.extend(parts.schemas);
            for choice in parts.choices.into_iter().rev().filter(|choice| seen.insert(*choice)) {
                let choice = self.choice_at(choice);
                pending.extend(choice.branches.iter().rev().filter_map(|leaf| leaf.shape.parts().cloned()));
            }
        }
        schemas.into_iter().collect()
    }

    /// The schema under `unevaluatedProperties` or `unevaluatedItems`, if there is one and no alternatives change what
    /// it applies to.
    pub fn unevaluated(&self, parts: &Parts, kind: &LeafShape, keyword: &str) -> Option<NodeId> {
        let mut holders = parts.schemas.iter().filter_map(|part| Some((*part, self.graph[*part].one(keyword)?)));
        let (part, schema) = holders.next().filter(|_| holders.next().is_none())?;
        let own = self.of(part.into()).leaf(kind)?.shape.parts()?;
        own.choices.is_empty().then_some(schema)
    }

    /// Whether a schema is there and accepts nothing.
    pub fn is_never(&self, schema: Option<NodeId>) -> bool {
        schema.is_some_and(|schema| self.of(schema.into()).is_never())
    }
}
