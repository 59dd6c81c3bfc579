use serde_json::{Value, json};

use crate::model::{Entry, Model, Schema, Type};

fn reference(name: &str) -> Value {
    json!({ "$ref": format!("#/$defs/{name}") })
}

/// The rules that the definition `root` needs.
fn rules(assert_formats: bool, kubernetes: bool, definitions: Value) -> Value {
    let schemas = definitions
        .as_object()
        .unwrap()
        .iter()
        .map(|(name, body)| (name.clone(), Schema { kubernetes, dangling: Vec::new(), body: body.clone() }));
    let root = Entry { name: "#".to_owned(), input: None, ty: Type::Any, schema: Some("root".to_owned()) };
    let mut model = Model { schemas: schemas.collect(), entries: vec![root], ..Model::default() };
    json!(super::run(&mut model, assert_formats, &mut Default::default()))
}

#[test]
fn what_checks_nothing_goes_but_members_and_data_that_look_like_it_stay() {
    let data = json!({ "format": "date", "$ref": "#/$defs/unused" });
    let root = json!({ "format": "date", "properties": { "format": { "const": data }, "$ref": reference("used") } });
    let definitions = json!({ "root": root, "used": true, "unused": false });
    let root = json!({ "properties": { "format": { "const": data }, "$ref": { "$ref": "#/$defs/used" } } });
    assert_eq!(rules(false, false, definitions), json!({ "root": root, "used": true }));
}

#[test]
fn only_formats_that_both_languages_know_are_asserted() {
    let definitions = json!({ "root": { "format": "date", "items": { "format": "constructor" } } });
    assert_eq!(rules(true, false, definitions), json!({ "root": { "format": "date", "items": {} } }));
}

#[test]
fn kubernetes_takes_null_for_unset_and_knows_its_builtins() {
    let quantity = "io.k8s.apimachinery.pkg.api.resource.Quantity";
    let members = json!({
        "name": { "type": "string" }, "list": { "type": "array" }, "note": { "type": "string" },
        "size": reference(quantity),
    });
    let root = json!({ "required": ["name", "list"], "properties": members });
    let rules = rules(false, true, json!({ "root": root, quantity: { "type": "string" } }));
    let members = json!({
        "name": { "type": "string" }, "list": { "type": ["array", "null"] }, "note": { "type": ["string", "null"] },
        "size": { "if": { "type": "null" }, "else": { "$ref": format!("#/$defs/{quantity}") } },
    });
    assert_eq!(rules["root"]["properties"], members);
    assert_eq!(rules[quantity], json!({ "type": ["number", "string"] }));
}
