use serde_json::{Value, json};

use crate::model::{Draft, Entry, Model, SchemaDocument, Type};

/// The rules for a document's root, which is called `root`.
fn link(kubernetes: bool, body: Value) -> Value {
    let uri = "schema:///a.json";
    let mut model = Model::default();
    model.schemas.insert(uri.to_owned(), SchemaDocument { draft: Draft::V2020, kubernetes, body });
    model.entries.push(Entry { name: "root".to_owned(), input: None, ty: Type::Any, schema: Some(format!("{uri}#")) });
    super::run(&mut model);
    json!(model.rules)
}

#[test]
fn what_checks_nothing_goes_but_members_and_data_that_look_like_it_stay() {
    let data = json!({ "format": "date", "$ref": "#/nowhere" });
    let schema = json!({
        "format": "date", "$defs": { "unused": { "type": "null" } },
        "properties": { "format": { "const": data }, "$defs": { "format": "date" }, "$ref": { "$ref": "#" } },
    });
    let members = json!({ "format": { "const": data }, "$defs": true, "$ref": { "$ref": "#/$defs/root" } });
    assert_eq!(link(false, schema), json!({ "root": { "properties": members } }));
}

#[test]
fn names_need_no_escapes_and_do_not_collide() {
    let schema = json!({
        "allOf": [{ "$ref": "#/$defs/a%20b" }, { "$ref": "#/$defs/a%25b" }],
        "$defs": { "a b": { "minimum": 1 }, "a%b": { "maximum": 2 } },
    });
    let rules = link(false, schema);
    let target = |index: usize| &rules[crate::model::rule_reference(&rules["root"]["allOf"][index]).unwrap()];
    assert_eq!((target(0), target(1)), (&json!({ "minimum": 1 }), &json!({ "maximum": 2 })));
    assert_eq!(rules["a.json:a_b"], json!({ "minimum": 1 }));
}

#[test]
fn kubernetes_takes_null_for_unset_and_knows_its_builtins() {
    let quantity = "io.k8s.apimachinery.pkg.api.resource.Quantity";
    let schema = json!({
        "required": ["name", "list"],
        "properties": {
            "name": { "type": "string" }, "list": { "type": "array" }, "note": { "type": "string" },
            "size": { "$ref": format!("#/$defs/{quantity}") },
        },
        "$defs": { quantity: { "type": "string" } },
    });
    let rules = link(true, schema);
    let members = json!({
        "name": { "type": "string" }, "list": { "type": ["array", "null"] }, "note": { "type": ["string", "null"] },
        "size": { "if": { "type": "null" }, "else": { "$ref": format!("#/$defs/a.json:{quantity}") } },
    });
    assert_eq!(rules["root"]["properties"], members);
    assert_eq!(rules[format!("a.json:{quantity}")], json!({ "type": ["number", "string"] }));
}
