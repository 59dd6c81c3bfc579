//! In OpenAPI, a required `readOnly` member is required only in responses, and a `writeOnly` one
//! only in requests. One schema serves both, so neither is required.

use serde_json::Value;

use super::graph::{Graph, NodeId};

/// Takes such members out of `required`, so that `validate` lets them be absent.
pub fn relax(graph: &mut Graph) {
    if !graph.nodes.iter().any(|node| node.notes.is_one_way) {
        return;
    }
    for node in graph.ids() {
        if !graph[node].is_openapi || !graph[node].has(&["required"]) || is_test(graph, node) {
            continue;
        }
        let together = graph.with_bases(outermost(graph, node));
        let is_one_way = |name: &str| {
            let declarations = together.iter().filter_map(|schema| graph[*schema].map("properties")?.get(name));
            declarations.into_iter().any(|declaration| is_one_way(graph, *declaration))
        };
        let required: Value = graph[node].strings("required").filter(|name| !is_one_way(name)).collect();
        graph[node].assertions["required"] = required;
    }
}

/// Whether a member's schema, or one that it builds on, is `readOnly` or `writeOnly`.
pub fn is_one_way(graph: &Graph, schema: NodeId) -> bool {
    graph.with_bases(schema).iter().any(|schema| graph[*schema].notes.is_one_way)
}

/// The schema whose `allOf` a schema is written in, however deep.
fn outermost(graph: &Graph, mut node: NodeId) -> NodeId {
    while let Some(parent) = graph[node].parent.filter(|parent| graph[*parent].list("allOf").contains(&node)) {
        node = parent;
    }
    node
}

/// Under `if` or `not`, `required` asks whether a member is there.
fn is_test(graph: &Graph, node: NodeId) -> bool {
    let node = outermost(graph, node);
    graph[node]
        .parent
        .is_some_and(|parent| ["if", "not"].iter().any(|keyword| graph[parent].one(keyword) == Some(node)))
}
