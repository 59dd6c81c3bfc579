//! Orders the schemas so that each follows those that apply to the same value, and finds loops.

use std::collections::HashSet;

use super::{
    graph::{Graph, NodeId},
    inheritance::split_parents,
};
use crate::diagnostic::Diagnostics;

/// The order, or `None` if references loop without passing through a member or an element.
pub fn order(graph: &mut Graph, diagnostics: &mut Diagnostics) -> Option<Vec<NodeId>> {
    let mut found = components(graph);
    if found.iter().any(|component| is_loop(graph, component)) {
        found.iter().filter(|component| component.len() > 1).for_each(|component| split_parents(graph, component));
        found = components(graph);
    }
    let loops: Vec<_> = found.iter().filter(|component| is_loop(graph, component)).collect();
    for component in &loops {
        let members: HashSet<NodeId> = component.iter().copied().collect();
        let referrers = component.iter().filter(|node| graph[**node].references.iter().any(|to| members.contains(to)));
        let first = referrers.min().unwrap_or(&component[0]);
        diagnostics.error(
            &graph.origin(*first).join("$ref"),
            "this reference leads back to itself, in a loop that never reaches a member or an element",
            "point it at a real schema, or move it under `properties` or `items`",
        );
    }
    loops.is_empty().then(|| found.concat())
}

/// The strongly connected components, each after those that it leads to.
fn components(graph: &Graph) -> Vec<Vec<NodeId>> {
    let edges: Vec<Vec<usize>> =
        graph.ids().map(|node| graph[node].in_place().iter().map(|target| target.0).collect()).collect();
    crate::graph::components(&edges).into_iter().map(|set| set.into_iter().map(NodeId).collect()).collect()
}

fn is_loop(graph: &Graph, component: &[NodeId]) -> bool {
    component.len() > 1 || graph[component[0]].in_place().contains(&component[0])
}
