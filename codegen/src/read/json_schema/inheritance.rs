//! OpenAPI's inheritance, in which a parent stands both for its own members and for any of its children.
//!
//! Such a parent becomes two schemas: `Pet` is the union, and `PetBase` is what the children inherit.

use std::collections::{HashMap, HashSet};

use indexmap::IndexSet;

use super::graph::{Graph, NodeId, Subschemas};

/// Makes each parent that has a `discriminator`, but lists no alternatives, a union of its children.
pub fn list_descendants(graph: &mut Graph) {
    let is_parent = |node: &NodeId| {
        let node = &graph[*node];
        node.is_named() && node.discriminator.is_some() && !node.has(&["anyOf", "oneOf"])
    };
    let parents: Vec<NodeId> = graph.ids().filter(is_parent).collect();
    let mut references: HashMap<NodeId, Vec<(NodeId, NodeId)>> = HashMap::new();
    for node in graph.ids().filter(|_| !parents.is_empty()) {
        if let (Some(child), Some(parent)) =
            (child(graph, node).filter(|child| graph[*child].key.is_some()), graph[node].references.first())
        {
            references.entry(*parent).or_default().push((node, child));
        }
    }
    let families: Vec<IndexSet<NodeId>> = parents.iter().map(|parent| family(*parent, &references)).collect();
    let children: HashSet<NodeId> = families.iter().flat_map(|family| family.iter().skip(1)).copied().collect();
    for (parent, family) in parents.into_iter().zip(families) {
        if family.len() > 1 && !children.contains(&parent) {
            let base = add_base(graph, parent);
            references[&parent].iter().for_each(|(node, _)| graph[*node].references[0] = base);
            let variants = [base].into_iter().chain(family.into_iter().skip(1)).collect();
            graph[parent].subschemas.push(("anyOf", Subschemas::List(variants)));
            graph[parent].discriminator.iter_mut().for_each(|discriminator| discriminator.fallback = Some(base));
        }
    }
}

/// Breaks a loop in which a parent lists its children under `oneOf` or `anyOf`.
pub fn split_parents(graph: &mut Graph, component: &[NodeId]) {
    let members: HashSet<NodeId> = component.iter().copied().collect();
    let mut bases = HashMap::new();
    for &node in component {
        let parent = graph[node].references.first().copied().filter(|_| child(graph, node).is_some());
        if let Some(parent) =
            parent.filter(|parent| members.contains(parent) && graph[*parent].has(&["anyOf", "oneOf"]))
        {
            graph[node].references[0] = *bases.entry(parent).or_insert_with(|| add_base(graph, parent));
        }
    }
}

/// The schema that inherits by way of this schema's `$ref`.
fn child(graph: &Graph, node: NodeId) -> Option<NodeId> {
    let holder = graph[node].parent.filter(|holder| graph[*holder].list("allOf").contains(&node));
    holder.or(graph[node].has(&["properties"]).then_some(node))
}

/// A parent, then its children and theirs.
fn family(parent: NodeId, references: &HashMap<NodeId, Vec<(NodeId, NodeId)>>) -> IndexSet<NodeId> {
    let mut family = IndexSet::from([parent]);
    let mut next = 0;
    while let Some(member) = family.get_index(next) {
        family.extend(references.get(member).into_iter().flatten().map(|(_, child)| *child));
        next += 1;
    }
    family
}

fn add_base(graph: &mut Graph, parent: NodeId) -> NodeId {
    let mut base = graph[parent].clone();
    base.subschemas.retain(|(keyword, _)| !["anyOf", "oneOf"].contains(keyword));
    base.key = base.key.map(|key| format!("{key}Base"));
    (base.resource, base.discriminator) = (None, None);
    graph.add(base)
}
