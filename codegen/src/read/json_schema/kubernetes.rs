//! Applies Kubernetes' conventions to the graph, as `passes::kubernetes` does to messages.
//!
//! This cannot wait for the model. A `Quantity` must be known before the schemas that refer to it are combined, or
//! they would take in what its own schema claims. Later stages read the marks that are set here.

use std::collections::HashSet;

use super::graph::Graph;
use crate::kubernetes;

pub fn mark(graph: &mut Graph) {
    for node in &mut graph.nodes {
        let Some(key) = &node.key else { continue };
        node.is_kubernetes_definition = kubernetes::has_prefix(key);
        if let Some(builtin) = kubernetes::builtin(key) {
            (node.builtin, node.defines_builtin) = (Some(builtin), true);
        }
    }
    mark_files(graph);
}

/// A file has Kubernetes JSON if it declares a resource or one of Kubernetes' types, or refers to a file that has.
fn mark_files(graph: &mut Graph) {
    let mut referrers = vec![HashSet::new(); graph.files.len()];
    for node in &graph.nodes {
        for target in &node.references {
            referrers[graph[*target].file.0].insert(node.file);
        }
    }
    let declared = graph.nodes.iter().filter(|node| node.resource.is_some() || node.is_kubernetes_definition);
    let mut pending: Vec<_> = declared.map(|node| node.file).collect();
    while let Some(file) = pending.pop() {
        if !std::mem::replace(&mut graph.files[file.0].kubernetes, true) {
            pending.extend(&referrers[file.0]);
        }
    }
}
