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

/// Recursive schemas that reach a value's parts in several ways. A leaf's `v` may not be negative.
static RECURSIVE: Schemas = Schemas::new(
    r##"{ "$defs": {
        "below": { "properties": { "args": { "items": { "$ref": "#/$defs/untagged" } }, "v": { "minimum": 0 } } },
        "untagged": { "anyOf": [{ "$ref": "#/$defs/below", "required": ["a"] }, { "$ref": "#/$defs/below" }] },
        "tagged": { "oneOf": [
            { "properties": { "args": { "items": { "$ref": "#/$defs/tagged" } }, "op": { "const": "and" } } },
            { "properties": { "args": { "items": { "$ref": "#/$defs/tagged" } }, "op": { "const": "not" } } },
            { "properties": { "op": { "const": "lit" }, "v": { "minimum": 0 } } }
        ] },
        "twice": { "allOf": [
            { "properties": { "args": { "items": { "$ref": "#/$defs/twice" } } } },
            { "properties": { "args": { "items": { "$ref": "#/$defs/twice" } }, "v": { "minimum": 0 } } }
        ] },
        "closed": { "unevaluatedProperties": false, "properties": { "op": true, "v": { "minimum": 0 } }, "anyOf": [
            { "properties": { "args": { "items": { "$ref": "#/$defs/closed" } } } },
            { "properties": { "args": { "items": { "$ref": "#/$defs/closed" } } } }
        ] }
    } }"##,
);

#[test]
fn a_recursive_schema_is_applied_once_to_each_value() {
    let nested =
        |v: i32| (0..60).fold(json!({ "op": "lit", "v": v }), |inner, _| json!({ "op": "not", "args": [inner] }));
    let leaf = format!("{}/v", "/args/0".repeat(60));
    for (name, path) in [("tagged", leaf.as_str()), ("twice", &leaf), ("untagged", ""), ("closed", "")] {
        assert_eq!(RECURSIVE.get(name).validate_json(&nested(1)), Ok(()), "{name}");
        let violations = RECURSIVE.get(name).validate_json(&nested(-1)).unwrap_err();
        assert!(violations.iter().all(|violation| violation.path == path), "{name}: {violations}");
    }
}

#[test]
fn each_keyword_with_a_subschema_is_explained() {
    static KEYWORDS: Schemas = Schemas::new(
        r##"{ "$defs": { "all": { "properties": {
            "closed": { "properties": { "a": true }, "patternProperties": { "^x": false }, "additionalProperties": false },
            "contains": { "contains": { "const": 1 }, "maxContains": 1 },
            "dependent": { "dependentSchemas": { "a": { "required": ["b"] } } },
            "if": { "if": { "minimum": 5 }, "then": { "multipleOf": 2 } },
            "names": { "propertyNames": { "maxLength": 1 } },
            "not": { "not": { "type": "null" } },
            "one": { "oneOf": [{ "minimum": 1 }, { "maximum": 9 }] },
            "tail": { "allOf": [{ "prefixItems": [{ "type": "string" }] }], "unevaluatedItems": false }
        } } } }"##,
    );
    let value = json!({
        "closed": { "a": 1, "b": 1, "x": 1 }, "contains": [1, 1], "dependent": { "a": 1 }, "if": 7,
        "names": { "ab": 1 }, "not": null, "one": 5, "tail": [1, 2],
    });
    let expected = "/closed: Additional properties are not allowed ('b' was unexpected)
/closed/x: False schema does not allow 1
/contains: 2 of the items are valid under the 'contains' schema, and at most 1 must be
/dependent: \"b\" is a required property
/if: 7 is not a multiple of 2
/names: \"ab\" is longer than 1 character
/not: {\"type\":\"null\"} is not allowed for null
/one: 5 is valid under more than one of the schemas listed in the 'oneOf' keyword
/tail: Unevaluated items are not allowed (item 1 was unexpected)
/tail/0: 1 is not of type \"string\"";
    assert_eq!(KEYWORDS.get("all").validate_json(&value).unwrap_err().to_string(), expected);
}

#[test]
fn a_report_has_a_bounded_size() {
    static LISTS: Schemas = Schemas::new(r#"{ "$defs": { "lists": { "additionalProperties": { "items": false } } } }"#);
    let violations = LISTS.get("lists").validate_json(&json!({ "k".repeat(100_000): vec![0; 1000] })).unwrap_err();
    assert_eq!(violations[0].message, "there are more violations than can be listed");
    assert!((100..200).contains(&violations.len()), "{}", violations.len());
}
