//! JSON Schema inputs that are too large or too many to keep as model folders.

mod support;

use serde_json::{Map, Value, json};
use support::Project;

fn reference(name: &str, index: usize) -> Value {
    json!({ "$ref": format!("#/$defs/{name}{index}") })
}

/// The model of a schema with these definitions.
fn model(definitions: impl IntoIterator<Item = (String, Value)>) -> Value {
    let schema = json!({ "$defs": definitions.into_iter().collect::<Map<_, _>>() });
    generate(&[("s.json", &schema.to_string())])
}

fn generate(files: &[(&str, &str)]) -> Value {
    let names = files.iter().map(|(name, _)| *name);
    let arguments: Vec<&str> = names.chain(["--out", "out", "--emit", "typescript"]).collect();
    serde_json::from_str(&Project::with(files).generate(&arguments)["model.json"]).unwrap()
}

fn length(list: &Value) -> usize {
    list.as_array().unwrap().len()
}

#[test]
fn a_long_chain_of_references_gives_short_aliases() {
    let chain = (0..2_000).map(|index| (format!("A{index}"), reference("A", index + 1)));
    let model = model(chain.chain([("A2000".to_owned(), json!({ "type": "string" }))]));
    assert_eq!(model["types"]["s.json#A0"]["alias"]["type"], json!({ "named": "s.json#A2000" }));
}

#[test]
fn diamonds_of_combinators_are_flattened_once() {
    for (keyword, kind, parts) in [("allOf", "record", "fields"), ("anyOf", "union", "variants")] {
        let leaf =
            |name: &str| json!({ "type": "object", "required": [name], "properties": { name: { "type": "string" } } });
        let level = |index: usize| {
            ["A", "B"].map(|name| {
                let both = json!({ keyword: [reference("A", index + 1), reference("B", index + 1)] });
                (format!("{name}{index}"), if index == 60 { leaf(name) } else { both })
            })
        };
        let model = model((0..=60).flat_map(level));
        let mut top = &model["types"]["s.json#A0"];
        while let Some(target) = top["alias"]["type"]["named"].as_str() {
            top = &model["types"][target];
        }
        assert_eq!(length(&top[kind][parts]), 2, "{keyword}");
    }
}

#[test]
fn a_product_of_choices_is_capped_and_keeps_every_member() {
    let branch = |name: String| json!({ "required": [name], "properties": { name: { "type": "string" } } });
    let choices: Value =
        (0..40).map(|at| json!({ "oneOf": [branch(format!("a{at}")), branch(format!("b{at}"))] })).collect();
    let model = model([("All".to_owned(), json!({ "type": "object", "allOf": choices }))]);
    let variants = &model["types"]["s.json#All"]["union"]["variants"];
    assert_eq!(length(variants), 16);
    let first = &model["types"][variants[0]["type"]["named"].as_str().unwrap()];
    assert_eq!(length(&first["record"]["fields"]), 4 + 2 * 36);
}

#[test]
fn inputs_that_share_an_id_each_see_their_own() {
    let schema = |name: &str| {
        let own = "https://example.com/same#/$defs/Own";
        json!({ "$id": "https://example.com/same", "$ref": own, "$defs": { "Own": { "type": name } } }).to_string()
    };
    let model = generate(&[("a.json", &schema("string")), ("b.json", &schema("boolean"))]);
    assert_eq!(model["types"]["a.json#"]["alias"]["type"]["named"], "a.json#Own");
    assert_eq!(model["types"]["b.json#"]["alias"]["type"]["named"], "b.json#Own");
}

#[test]
fn a_dotted_name_in_two_inputs_takes_the_documents_of_both() {
    let schema = |own: &str| {
        let members = json!({ "id": { "type": "string" }, own: { "type": "boolean" } });
        json!({ "definitions": { "com.example.Tag": { "type": "object", "required": ["id", own], "properties": members } } })
    };
    let model = generate(&[("a.json", &schema("old").to_string()), ("b.json", &schema("new").to_string())]);
    let fields = model["types"]["com.example.Tag"]["record"]["fields"].as_array().unwrap();
    let presence: Value = fields.iter().map(|field| json!([field["name"], field["presence"]])).collect();
    assert_eq!(presence, json!([["id", "required"], ["old", "optional"], ["new", "optional"]]));
}

#[test]
fn a_merge_with_exponentially_many_types_stops_with_a_warning() {
    // Each path of `left` and `right` members ends in a different set of these definitions.
    let node = |index: usize| {
        let next = reference("N", index + 1);
        let members = match index {
            0 => json!({ "left": { "allOf": [reference("N", 0), next] }, "right": reference("N", 0) }),
            30 => json!({ "last": { "type": "string" } }),
            _ => json!({ "left": next, "right": next }),
        };
        (format!("N{index}"), json!({ "type": "object", "properties": members }))
    };
    let schema = json!({ "$defs": (0..=30).map(node).collect::<Map<_, _>>() }).to_string();
    let arguments = ["s.json", "--out", "out", "--emit", "typescript", "--deny-warnings"];
    Project::with(&[("s.json", &schema)]).refuses(&arguments, &["too many ways", "s.json:1:"]);
}

#[test]
fn a_map_that_is_typed_only_under_a_condition_is_named_in_a_warning() {
    let schema =
        r#"{"type": "object", "if": {"minProperties": 2}, "then": {"additionalProperties": {"type": "string"}}}"#;
    let arguments = ["s.json", "--out", "out", "--emit", "typescript", "--deny-warnings"];
    Project::with(&[("s.json", schema)]).refuses(&arguments, &["left untyped", "s.json:1:"]);
}
