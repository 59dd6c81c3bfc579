//! Schemas and documents of any size.

use std::fs;

use anyhow::Result;
use base64::{Engine, prelude::BASE64_STANDARD};
use serde_json::{Map, Value, json};

use super::setup::ARGO;
use crate::project;

/// One schema with this many renamed copies of Argo's definitions, in their own packages still.
pub fn argo_copies(copies: usize) -> Result<String> {
    fn rename(value: &mut Value, suffix: &str) {
        match value {
            Value::String(text) if text.starts_with("#/definitions/") => text.push_str(suffix),
            Value::Array(items) => items.iter_mut().for_each(|item| rename(item, suffix)),
            Value::Object(members) => members.values_mut().for_each(|member| rename(member, suffix)),
            _ => {}
        }
    }
    let argo: Value = serde_json::from_slice(&fs::read(project::root().join(ARGO))?)?;
    let mut definitions = Map::new();
    for suffix in (0..copies).map(|copy| format!("Copy{copy}")) {
        for (key, mut definition) in argo["definitions"].as_object().cloned().unwrap_or_default() {
            rename(&mut definition, &suffix);
            definitions.insert(key + &suffix, definition);
        }
    }
    Ok(json!({ "$schema": argo["$schema"], "definitions": definitions }).to_string())
}

/// One proto file, in which the messages form a tree.
pub fn messages(count: usize) -> String {
    let message = |index: usize| {
        let parent = index / 2;
        format!(
            "// The message at {index}.\nmessage Node{index} {{\n  enum State {{ UNSET = 0; READY = 1; }}\n  \
             string name = 1;\n  optional int64 size = 2;\n  State state = 3;\n  repeated Node{parent} parents = 4;\n  \
             map<string, string> labels = 5;\n  oneof value {{ bytes raw = 6; double number = 7; }}\n}}\n"
        )
    };
    "syntax = \"proto3\";\npackage tree;\n".to_owned() + &(0..count).map(message).collect::<String>()
}

/// A driver's request to read and write a workflow with this many templates.
pub fn workflow(templates: usize) -> Value {
    let template = |index| {
        json!({
            "name": format!("step-{index}"),
            "inputs": { "parameters": [{ "name": "message", "value": "hello" }] },
            "container": { "image": "alpine", "args": ["echo"], "resources": { "limits": { "cpu": "500m" } } },
        })
    };
    let labels: Map<String, Value> = (0..templates).map(|index| (format!("label-{index}"), "set".into())).collect();
    let spec = json!({ "templates": (0..templates).map(template).collect::<Value>() });
    let workflow = json!({ "kind": "Workflow", "metadata": { "labels": labels }, "spec": spec });
    json!({ "type": "#", "from": "json", "to": "json", "data": workflow.to_string() })
}

/// A driver's request to read and write a node claim with this many labels and tolerations.
pub fn node_claim(count: usize) -> Value {
    let field = |number: u8, bytes: &[u8]| [&[number << 3 | 2, bytes.len() as u8], bytes].concat();
    let pair = |index| [field(1, format!("key-{index:09}").as_bytes()), field(2, b"Exists")].concat();
    let all = |number| (0..count).flat_map(move |index| field(number, &pair(index)));
    let data = BASE64_STANDARD.encode(all(2).chain(all(3)).collect::<Vec<u8>>());
    let name = "github.com.karmada_io.karmada.pkg.estimator.pb.NodeClaim";
    json!({ "type": name, "from": "proto", "to": "proto", "data": data })
}

/// The shapes that cost 2 to the power of `depth` when they are expanded, or tried by backtracking.
/// Only the definitions whose names start with `prefix` are kept.
pub fn nested_schema(depth: usize, prefix: &str) -> String {
    let to = |name: &str, level: usize| json!({ "$ref": format!("#/$defs/{name}{level}") });
    let having =
        |name: String, schema: Value| json!({ "type": "object", "properties": { &name: schema }, "required": [name] });
    let text = |name: &str, level: usize| having(format!("{name}{level}"), json!({ "type": "string" }));
    let mut defs = Map::new();
    for name in ["All", "Any", "Mixed", "Chain"] {
        defs.insert(format!("{name}0"), text("end", 0));
    }
    for level in 1..=depth {
        let both = |name: &str, keyword: &str| {
            ["left", "right"].map(|side| json!({ keyword: [to(name, level - 1), text(side, level)] }))
        };
        // The two links differ only after `next`, so a decoder learns late which one it is reading.
        let link = |kind: &str| json!({ "type": "object", "properties": { "next": to("Chain", level - 1), "tail": { "type": kind } } });
        defs.insert(format!("All{level}"), json!({ "allOf": both("All", "allOf") }));
        defs.insert(format!("Any{level}"), json!({ "anyOf": both("Any", "anyOf") }));
        defs.insert(format!("Mixed{level}"), json!({ "allOf": both("Mixed", "anyOf") }));
        defs.insert(format!("Chain{level}"), json!({ "anyOf": [link("string"), link("boolean")] }));
    }
    defs.retain(|name, _| name.starts_with(prefix));
    json!({ "$schema": "https://json-schema.org/draft/2020-12/schema", "$defs": defs }).to_string()
}

/// A driver's request to read and write a chain whose every link is the second choice.
pub fn chain(depth: usize) -> Value {
    let chain = (0..depth).fold(json!({ "end0": "" }), |next, _| json!({ "next": next, "tail": true }));
    json!({ "type": format!("Chain{depth}"), "from": "json", "to": "json", "data": chain.to_string() })
}
