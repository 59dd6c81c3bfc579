//! The tag that OpenAPI's `discriminator` declares.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::tags::{Objects, Tag};
use crate::read::json_schema::{
    form::{Form, LeafShape},
    graph::{Discriminator, Graph, NodeId},
    outline::Outline,
};

/// The declared tag, if it has a value for every object.
pub fn tag(graph: &Graph, outline: &Outline, objects: &Objects) -> Option<Tag> {
    let holder = outline.discriminator?;
    let Discriminator { member, fallback, .. } = graph[holder].discriminator.as_deref()?;
    let mapped = mapping(graph, holder, member);
    let declared = |index: &usize| objects[index].named.get(member).map(|member| &*member.form);
    let mut tag = Tag { member: member.clone(), values: HashMap::new(), fallback: None };
    for index in objects.keys() {
        let branch = outline.variants[*index].branch;
        let form = declared(index).or_else(|| objects.keys().find_map(declared));
        let constants = declared(index).and_then(Form::constants);
        let by_name = || {
            let schema = &graph[branch?];
            let own = schema.notes.tag.as_deref().filter(|_| graph.options.level.unions_at_every_level);
            let own = || Some(vec![own.or(schema.key.as_deref())?]);
            let names = mapped.get(&behind_aliases(graph, branch?)).cloned().or_else(own)?;
            Some(names.into_iter().map(|name| typed(name, form)).collect::<Vec<_>>())
        };
        // An enum of every tag, inherited from a parent, says less than the mapping does.
        let is_listed =
            |tags: &Vec<Value>| constants.as_ref().is_none_or(|all| tags.iter().all(|tag| all.contains(tag)));
        let values = by_name().filter(is_listed);
        if fallback.is_some_and(|fallback| {
            branch.is_some_and(|branch| behind_aliases(graph, branch) == behind_aliases(graph, fallback))
        }) {
            tag.fallback = Some((*index, values.unwrap_or_default()));
            tag.values.insert(*index, Vec::new());
        } else {
            tag.values.insert(*index, values.or(constants)?);
        }
    }
    Some(tag)
}

/// The tags of each schema. Those of a union go to its alternatives, unless they have their own.
fn mapping<'g>(graph: &'g Graph, holder: NodeId, member: &str) -> HashMap<NodeId, Vec<&'g str>> {
    let mut mapped: HashMap<NodeId, Vec<&str>> = HashMap::new();
    let (mut pending, mut seen) = (vec![holder], HashSet::from([holder]));
    while let Some(union) = pending.pop() {
        let own = graph[union].discriminator.as_deref().filter(|own| own.member == member);
        for (tag, target) in own.into_iter().flat_map(|own| &own.mapping) {
            let tags = mapped.entry(behind_aliases(graph, *target)).or_default();
            tags.extend((!tags.contains(&tag.as_str())).then_some(tag.as_str()));
        }
        let inherited = mapped.get(&union).cloned().filter(|_| union != holder);
        for alternative in graph[union].alternatives().map(|alternative| behind_aliases(graph, alternative)) {
            // Under a discriminator on the same member, an alternative that is not mapped goes by its name.
            let inherits = own
                .is_none_or(|own| own.fallback.is_some_and(|fallback| behind_aliases(graph, fallback) == alternative));
            if let Some(tags) = inherited.clone().filter(|_| inherits) {
                mapped.entry(alternative).or_insert(tags);
            }
            pending.extend(seen.insert(alternative).then_some(alternative));
        }
    }
    mapped
}

/// References cannot loop here, since such a loop has been refused.
fn behind_aliases(graph: &Graph, node: NodeId) -> NodeId {
    std::iter::successors(Some(node), |node| graph[*node].only_refers_to()).last().unwrap_or(node)
}

/// A mapping's keys are text, also where the member that they stand for is a boolean or a number.
fn typed(name: &str, member: Option<&Form>) -> Value {
    let is_text = member.is_none_or(|form| form.leaves.iter().any(|leaf| matches!(leaf.shape, LeafShape::String(_))));
    let parsed = name.parse::<Value>().ok().filter(|value| !is_text && (value.is_boolean() || value.is_number()));
    parsed.unwrap_or_else(|| name.into())
}
