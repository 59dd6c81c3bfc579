//! The rules that the generated `validate` checks against. A rule is one draft 2020-12 schema.

use serde_json::Value;

/// What comes before a rule's name in a `$ref`.
pub const RULE_PREFIX: &str = "#/$defs/";

/// The suffix of the name of a shared type's rule. That rule accepts a value if any one of the type's places does.
pub const ANY_PLACE: &str = "~anywhere";

/// The values that the `type` keyword can have.
pub const TYPE_NAMES: [&str; 7] = ["array", "boolean", "integer", "null", "number", "object", "string"];

/// The keywords of a rule whose value is one schema.
pub const SCHEMA_KEYWORDS: [&str; 10] = [
    "additionalProperties",
    "contains",
    "else",
    "if",
    "items",
    "not",
    "propertyNames",
    "then",
    "unevaluatedItems",
    "unevaluatedProperties",
];
/// The keywords of a rule whose value is a list of schemas.
pub const SCHEMA_LIST_KEYWORDS: [&str; 4] = ["allOf", "anyOf", "oneOf", "prefixItems"];
/// The keywords of a rule whose value is a map of schemas.
pub const SCHEMA_MAP_KEYWORDS: [&str; 3] = ["dependentSchemas", "patternProperties", "properties"];

/// The name of the rule that a schema refers to.
pub fn rule_reference(schema: &Value) -> Option<&str> {
    schema.get("$ref")?.as_str()?.strip_prefix(RULE_PREFIX)
}

/// The schemas that are written directly inside one.
pub fn subschemas(schema: &Value) -> Vec<&Value> {
    let mut found = Vec::new();
    for (keyword, value) in schema.as_object().into_iter().flatten() {
        match value {
            _ if SCHEMA_KEYWORDS.contains(&keyword.as_str()) => found.push(value),
            Value::Array(list) if SCHEMA_LIST_KEYWORDS.contains(&keyword.as_str()) => found.extend(list),
            Value::Object(map) if SCHEMA_MAP_KEYWORDS.contains(&keyword.as_str()) => found.extend(map.values()),
            _ => {}
        }
    }
    found
}

/// As [`subschemas`], for rewriting.
pub fn subschemas_mut(schema: &mut Value) -> Vec<&mut Value> {
    let mut found = Vec::new();
    for (keyword, value) in schema.as_object_mut().into_iter().flatten() {
        match value {
            _ if SCHEMA_KEYWORDS.contains(&keyword.as_str()) => found.push(value),
            Value::Array(list) if SCHEMA_LIST_KEYWORDS.contains(&keyword.as_str()) => found.extend(list),
            Value::Object(map) if SCHEMA_MAP_KEYWORDS.contains(&keyword.as_str()) => found.extend(map.values_mut()),
            _ => {}
        }
    }
    found
}
