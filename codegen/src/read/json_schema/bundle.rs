//! Writes the graph out as plain draft 2020-12 schemas, for `validate`.
//!
//! Each schema that a type or a reference names gets a name of its own.

use std::collections::{HashMap, HashSet};

use serde_json::{Map, Value, json};

use super::{
    graph::{Graph, Node, NodeId, Subschemas},
    lower::Lowered,
};
use crate::{
    kubernetes::server,
    model::{Model, RULE_PREFIX, Schema},
};

struct Bundle<'a> {
    graph: &'a Graph,
    names: HashMap<NodeId, String>,
}

/// The lowered model, with its schemas.
pub fn run(graph: &Graph, lowered: Lowered) -> Model {
    let Lowered { mut model, sources, places, kubernetes } = lowered;
    let (mut keys, mut names) = (HashSet::new(), HashMap::new());
    for (node, id) in places {
        let mut key = match id.as_str().split_once('#') {
            Some((file, place)) => plain(&format!("{}#{place}", crate::source::stem(file))),
            None => plain(id.as_str()),
        };
        while !keys.insert(key.clone()) {
            key.push('@');
        }
        names.insert(node, key);
    }
    let bundle = Bundle { graph, names };
    for (node, name) in &bundle.names {
        model.schemas.insert(
            name.clone(),
            Schema { kubernetes: kubernetes[node.0], dangling: Vec::new(), body: bundle.schema(*node) },
        );
    }
    for (node, problem) in &graph.dangling {
        let holder =
            std::iter::successors(Some(*node), |node| graph[*node].parent).find_map(|node| bundle.names.get(&node));
        if let Some(schema) = holder.and_then(|name| model.schemas.get_mut(name)) {
            schema.dangling.push(problem.clone());
        }
    }
    for (id, def) in &mut model.types {
        def.schema = sources.get(id).map(|node| bundle.names[node].clone());
    }
    for (entry, export) in model.entries.iter_mut().zip(&graph.exports) {
        entry.schema = Some(bundle.names[&export.node].clone());
    }
    let mut seen = HashSet::new();
    model.entries.retain(|entry| seen.insert((entry.name.clone(), entry.input.clone())));
    model.mark_recursive_aliases();
    model
}

/// Text that needs no escapes in a URI.
fn plain(text: &str) -> String {
    let plain = |character: char| match character {
        '#' | '/' => ':',
        '.' | '-' => character,
        _ if character.is_ascii_alphanumeric() => character,
        _ => '_',
    };
    text.trim_end_matches('#').chars().map(plain).collect()
}

impl Bundle<'_> {
    fn schema(&self, node: NodeId) -> Value {
        let (is_named, node) = (self.names.contains_key(&node), &self.graph[node]);
        if node.never {
            return Value::Bool(false);
        }
        let mut schema = node.assertions.clone();
        if let Some([only]) = schema.get("type").and_then(Value::as_array).map(Vec::as_slice) {
            schema["type"] = only.clone();
        }
        for (keyword, under) in &node.subschemas {
            let value = match under {
                Subschemas::One(child) => self.subschema(*child),
                Subschemas::List(children) => children.iter().map(|child| self.subschema(*child)).collect(),
                Subschemas::Map(children) => {
                    children.iter().map(|(key, child)| (key, self.subschema(*child))).collect()
                }
            };
            schema.insert((*keyword).to_owned(), value);
        }
        self.add_references(node, &mut schema);
        if let Some(checks) = &node.server_checks {
            server::add_checks(&mut schema, checks, is_named);
        }
        if node.nullable { or_null(node, schema) } else { Value::Object(schema) }
    }

    fn subschema(&self, node: NodeId) -> Value {
        self.names
            .get(&node)
            .map_or_else(|| self.schema(node), |name| json!({ "$ref": format!("{RULE_PREFIX}{name}") }))
    }

    /// A schema has room for one `$ref`. Any that were dynamic join its `allOf`.
    fn add_references(&self, node: &Node, schema: &mut Map<String, Value>) {
        let Some((first, others)) = node.references.split_first() else { return };
        schema.insert("$ref".to_owned(), format!("{RULE_PREFIX}{}", self.names[first]).into());
        if !others.is_empty() {
            let all = node.list("allOf").iter().chain(others).map(|each| self.subschema(*each)).collect();
            schema.insert("allOf".to_owned(), all);
        }
    }
}

/// OpenAPI's `nullable`, in plain keywords.
fn or_null(node: &Node, mut schema: Map<String, Value>) -> Value {
    if !node.in_place().is_empty() || node.has(&["const", "enum"]) {
        return json!({ "if": { "type": "null" }, "else": schema });
    }
    if node.has(&["type"]) {
        schema["type"] = node.strings("type").filter(|name| *name != "null").chain(["null"]).collect();
    }
    Value::Object(schema)
}
