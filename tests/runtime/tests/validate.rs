//! What `validate` reports, beyond its verdict.

use rt::Schemas;
use serde_json::{Value, json};

static SCHEMAS: Schemas = Schemas::new(
    r##"{ "$defs": {
        "order": { "properties": { "a/b": { "minimum": 1 }, "pets": { "items": { "$ref": "#/$defs/pet" } } } },
        "pet": { "oneOf": [
            { "type": "string" },
            { "type": "object", "properties": { "kind": { "const": "cat" }, "lives": { "maximum": 9 } } },
            { "type": "object", "properties": { "kind": { "const": "dog" } }, "required": ["size"] }
        ] },
        "broken": { "$ref": "#/$defs/missing" }
    } }"##,
);

fn paths(name: &'static str, json: Value) -> Vec<String> {
    SCHEMAS.get(name).validate_json(&json).err().into_iter().flatten().map(|violation| violation.path).collect()
}

#[test]
fn every_violation_is_reported_with_its_path() {
    assert_eq!(paths("order", json!({ "a/b": 0, "pets": ["fine", 7] })), ["/a~1b", "/pets/1"]);
    assert!(paths("order", json!({ "a/b": 1, "pets": ["fine"] })).is_empty());
}

#[test]
fn the_alternative_that_was_meant_gives_the_violations() {
    assert_eq!(paths("pet", json!({ "kind": "cat", "lives": 10 })), ["/lives"]);
    assert_eq!(paths("pet", json!({ "kind": "fish" })), [""]);
}

#[test]
fn a_schema_that_cannot_be_used_refuses_everything() {
    for name in ["broken", "absent"] {
        let violations = SCHEMAS.get(name).validate(&1).unwrap_err();
        assert!(violations.to_string().contains("cannot be used"), "{violations}");
    }
}
