//! Refuses a graph that would take too much memory to lower.

use serde_json::Value;

use super::graph::{Graph, Node, NodeId};
use crate::{diagnostic::Diagnostic, source::Origin};

const HELP: &str = "generate it in parts, or raise `max-size` in the config if there is memory to spare";

/// Reading a schema takes about a quarter of the memory that generating a member does.
pub fn max_schemas(graph: &Graph) -> usize {
    graph.options.max_size.saturating_mul(4)
}

pub fn check_count(graph: &Graph) -> Result<(), Diagnostic> {
    let message = || format!("the inputs hold more than the limit of {} schemas", max_schemas(graph));
    if graph.nodes.len() > max_schemas(graph) {
        Err(Diagnostic::error(&Origin::default(), message(), HELP))
    } else {
        Ok(())
    }
}

/// A schema that combines others takes in their members, values or alternatives, so a short chain of
/// such schemas can stand for millions. `order` has each schema after those that it combines.
pub fn check_combinations(graph: &Graph, order: &[NodeId]) -> Result<(), Diagnostic> {
    let limit = graph.options.max_size.saturating_mul(20);
    let members = |node: &Node| node.entries("properties").count();
    let choices = |node: &Node| node.assertions.get("enum").and_then(Value::as_array).map_or(1, Vec::len);
    // A schema that is reached in two ways is counted twice, so each count is capped at the total in the graph.
    let all = [members, choices].map(|count| graph.nodes.iter().map(count).sum::<usize>());
    let (mut gathered, mut total) = (vec![[0, 0]; graph.nodes.len()], 0_usize);
    for &id in order {
        let node = &graph[id];
        let bases: Vec<usize> = node.bases().map(|base| gathered[base.0][0]).chain([members(node)]).collect();
        let branches = node.list("anyOf").iter().chain(node.list("oneOf")).copied();
        let alternatives: Vec<usize> = branches.chain(node.bases()).map(|each| gathered[each.0][1]).collect();
        let sums = [bases.iter().sum::<usize>(), alternatives.iter().sum::<usize>().max(choices(node))];
        gathered[id.0] = [sums[0].min(all[0]), sums[1].min(all[1])];
        // A schema that only refers to another, or lets it be `null`, has that one's type.
        let is_nullable =
            node.list("anyOf").iter().chain(node.list("oneOf")).any(|each| graph[*each].strings("type").eq(["null"]));
        total += if bases.iter().filter(|count| **count > 0).count() > 1 { gathered[id.0][0] } else { 0 };
        total += if node.has(&["anyOf", "oneOf"]) && alternatives.len() > 1 + usize::from(is_nullable) {
            gathered[id.0][1]
        } else {
            0
        };
        if total > limit {
            let message = format!(
                "schemas such as this one combine others into more than the limit of {limit} members and alternatives"
            );
            return Err(Diagnostic::error(&graph.origin(id), message, HELP));
        }
    }
    Ok(())
}
