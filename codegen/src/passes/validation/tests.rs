use serde_json::{Value, json};

use crate::{
    diagnostic::Diagnostics,
    model::{Draft, Entry, Model, SchemaDocument, Type},
};

/// The rules for a document's root, which is called `root`.
fn link(draft: Draft, kubernetes: bool, body: Value) -> Value {
    let uri = "https://example.com/a.json";
    let mut model = Model::default();
    model.schemas.insert(uri.to_owned(), SchemaDocument { draft, kubernetes, body });
    model.entries.push(Entry { name: "root".to_owned(), input: None, ty: Type::Any, schema: Some(format!("{uri}#")) });
    let mut diagnostics = Diagnostics::default();
    super::run(&mut model, &mut diagnostics);
    diagnostics.finish(true).unwrap();
    json!(model.rules)
}

#[test]
fn annotations_go_but_members_and_data_that_look_like_them_stay() {
    let data = json!({ "title": "t", "$ref": "#/nowhere" });
    let schema = json!({
        "title": "t", "format": "date", "default": 1, "definitions": { "unused": { "type": "null" } },
        "properties": { "description": { "description": "d", "const": data }, "$ref": { "examples": [1] } },
    });
    let rule = json!({ "properties": { "description": { "const": data }, "$ref": true } });
    assert_eq!(link(Draft::V7, false, schema), json!({ "root": rule }));
}

#[test]
fn older_spellings_become_the_newest() {
    let schema = json!({
        "minimum": 1, "exclusiveMinimum": true, "maximum": 2, "const": "not yet a keyword",
        "items": [{ "$ref": "#", "type": "ignored" }], "additionalItems": false,
        "dependencies": { "a": ["b"], "c": { "minProperties": 2 } },
    });
    let rule = json!({
        "exclusiveMinimum": 1, "maximum": 2, "prefixItems": [{ "$ref": "#/$defs/root" }], "items": false,
        "dependentRequired": { "a": ["b"] }, "dependentSchemas": { "c": { "minProperties": 2 } },
    });
    assert_eq!(link(Draft::V4, false, schema), json!({ "root": rule }));
}

#[test]
fn a_dynamic_reference_goes_to_the_outermost_anchor() {
    let list =
        json!({ "$id": "list", "items": { "$dynamicRef": "#item" }, "$defs": { "any": { "$dynamicAnchor": "item" } } });
    let schema =
        json!({ "$ref": "list", "$defs": { "list": list, "text": { "$dynamicAnchor": "item", "type": "string" } } });
    let rules = json!({
        "root": { "$ref": "#/$defs/list" },
        "list": { "items": { "$ref": "#/$defs/a.json:item" } },
        "a.json:item": { "type": "string" },
    });
    assert_eq!(link(Draft::V2020, false, schema), rules);
}

#[test]
fn a_recursive_reference_goes_to_the_outermost_anchor() {
    let tree = json!({ "$id": "tree", "$recursiveAnchor": true, "items": { "$recursiveRef": "#" } });
    let schema = json!({ "$recursiveAnchor": true, "$ref": "tree", "maxItems": 2, "$defs": { "tree": tree } });
    assert_eq!(link(Draft::V2019, false, schema)["tree"], json!({ "items": { "$ref": "#/$defs/root" } }));
}

#[test]
fn kubernetes_takes_null_for_unset_and_knows_its_builtins() {
    let quantity = "io.k8s.apimachinery.pkg.api.resource.Quantity";
    let schema = json!({
        "required": ["name", "list"],
        "properties": {
            "name": { "type": "string" }, "list": { "type": "array" }, "note": { "type": "string" },
            "size": { "$ref": format!("#/definitions/{quantity}") },
        },
        "definitions": { quantity: { "type": "string" } },
    });
    let rules = link(Draft::V7, true, schema);
    let members = json!({
        "name": { "type": "string" }, "list": { "type": ["array", "null"] }, "note": { "type": ["string", "null"] },
        "size": { "if": { "type": "null" }, "else": { "$ref": format!("#/$defs/a.json:{quantity}") } },
    });
    assert_eq!(rules["root"]["properties"], members);
    assert_eq!(rules[format!("a.json:{quantity}")], json!({ "type": ["number", "string"] }));
}
