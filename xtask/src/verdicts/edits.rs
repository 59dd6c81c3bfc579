//! Seeded edits. Each changes one thing about the one member of a type of its own.

use fastrand::Rng;
use serde_json::{Value, json};

/// One side of an edit.
pub struct Side {
    /// A JSON Schema, or the text of a message.
    pub definition: String,
    /// Valid documents, with the extremes of the member's type among them.
    pub documents: Vec<Value>,
}

/// Schemas with their sample values. Near relatives stand together, since edits move a few places.
const SCHEMAS: &[(&str, &str)] = &[
    (r#"{"const": "a"}"#, r#"["a"]"#),
    (r#"{"enum": ["a", "b"]}"#, r#"["a", "b"]"#),
    (r#"{"enum": ["a", "b", "long"]}"#, r#"["a", "long"]"#),
    (r#"{"type": "string", "maxLength": 2}"#, r#"["", "Z9"]"#),
    (r#"{"type": "string", "maxLength": 4}"#, r#"["", "Z999"]"#),
    (r#"{"type": "string", "pattern": "^[a-z]+$"}"#, r#"["lowercase"]"#),
    (r#"{"type": "string"}"#, r#"["", "Any text"]"#),
    (r#"{"type": ["string", "null"]}"#, r#"["Any text", null]"#),
    (r#"{"type": ["string", "integer"]}"#, r#"["Any text", -5]"#),
    (r#"{"oneOf": [{"type": "string"}, {"type": "integer"}, {"type": "boolean"}]}"#, r#"["x", -5, true]"#),
    (r#"{}"#, r#"["x", 1.5, null, [true], {"a": {}}]"#),
    (r#"{"type": "integer", "minimum": 5}"#, "[5, 5000000000]"),
    (r#"{"type": "integer", "exclusiveMinimum": 5}"#, "[6, 5000000000]"),
    (r#"{"type": "integer", "format": "int32"}"#, "[0, -2147483648]"),
    (r#"{"type": "integer"}"#, "[0, -9007199254740991]"),
    (r#"{"type": "integer", "format": "int64"}"#, "[0, 9223372036854775807]"),
    (r#"{"type": "number"}"#, "[0, -1.5]"),
    (r#"{"type": "number", "not": {"minimum": 3}}"#, "[-1.5, 2.5]"),
    (r#"{"type": "number", "not": {"minimum": 1}}"#, "[-1.5, 0.5]"),
    (r#"{"type": "array", "items": {"type": "integer"}, "minItems": 1}"#, "[[1], [1, 1]]"),
    (r#"{"type": "array", "items": {"type": "integer"}}"#, "[[], [1, 1]]"),
    (r#"{"type": "array", "items": {"type": "number"}, "uniqueItems": true}"#, "[[], [1, 1.5]]"),
    (r#"{"type": "array"}"#, r#"[[], ["x", "x"]]"#),
    (r#"{"type": "array", "prefixItems": [{"type": "string"}]}"#, r#"[[], ["x", 1]]"#),
    (r#"{"type": "object", "additionalProperties": {"type": "integer"}}"#, r#"[{}, {"a": 1, "b": 2}]"#),
    (r#"{"type": "object", "additionalProperties": {"type": "number"}}"#, r#"[{}, {"a": 1.5, "b": 2}]"#),
    (r#"{"type": "object", "properties": {"a": {"type": "integer"}}, "required": ["a"]}"#, r#"[{"a": 1}]"#),
    (r#"{"type": "object", "properties": {"a": {"type": "integer"}}}"#, r#"[{}, {"a": 1}]"#),
    (
        r#"{"type": "object", "properties": {"a": {"type": "number"}, "b": {"type": "string"}}}"#,
        r#"[{"a": 1.5, "b": ""}]"#,
    ),
    (r##"{"oneOf": [{"$ref": "#/$defs/Cat"}, {"$ref": "#/$defs/Dog"}]}"##, r#"[{"is": "cat"}, {"is": "dog"}]"#),
    (
        r##"{"oneOf": [{"$ref": "#/$defs/Fox"}, {"$ref": "#/$defs/Cat"}, {"$ref": "#/$defs/Dog"}]}"##,
        r#"[{"is": "cat"}, {"is": "dog"}, {"is": "fox"}]"#,
    ),
    (r##"{"allOf": [{"$ref": "#/$defs/Node"}], "unevaluatedProperties": false}"##, r#"[{"a": 1, "next": {"b": 2}}]"#),
    (r##"{"allOf": [{"$ref": "#/$defs/Node"}]}"##, r#"[{"a": 1, "other": 2}]"#),
    (r##"{"$ref": "#/$defs/Node"}"##, r#"[{"a": 1, "next": {"a": 2}}]"#),
    (r##"{"$ref": "#/$defs/Link"}"##, r#"[{"a": 1, "next": {"a": 2.5}}]"#),
];

/// Three variants, and two types that hold themselves and differ only deep inside.
pub const SHARED_SCHEMAS: &str = r##"
    "Cat": {"type": "object", "properties": {"is": {"const": "cat"}}, "required": ["is"]},
    "Dog": {"type": "object", "properties": {"is": {"const": "dog"}}, "required": ["is"]},
    "Fox": {"type": "object", "properties": {"is": {"const": "fox"}}, "required": ["is"]},
    "Node": {"type": "object", "properties": {"a": {"type": "integer"}, "next": {"$ref": "#/$defs/Node"}}},
    "Link": {"type": "object", "properties": {"a": {"type": "number"}, "next": {"$ref": "#/$defs/Link"}}}"##;

/// Protobuf types with sample values in ProtoJSON. None is a zero, which implicit presence drops.
const TYPES: &[(&str, &str)] = &[
    ("bool", "[true]"),
    ("uint32", "[4294967295]"),
    ("uint64", r#"["18446744073709551615"]"#),
    ("int64", r#"["-9223372036854775808"]"#),
    ("int32", "[-2147483648, 7]"),
    ("Small", r#"["SMALL_ONE"]"#),
    ("Large", r#"["LARGE_ONE", "LARGE_TWO"]"#),
    ("sint32", "[-2147483648]"),
    ("sint64", r#"["-9223372036854775808"]"#),
    ("fixed32", "[4294967295]"),
    ("float", r#"[1.5, "Infinity"]"#),
    ("double", "[1e300]"),
    ("string", r#"["Any text!"]"#),
    ("bytes", r#"["/w=="]"#),
    ("google.protobuf.Int32Value", "[-7]"),
    ("Boxed", r#"[{"value": -7}]"#),
    ("google.protobuf.Timestamp", r#"["2001-02-03T04:05:06.007Z"]"#),
    ("Instant", r#"[{"seconds": "5", "nanos": 6}]"#),
    ("google.protobuf.Empty", "[{}]"),
    ("Nothing", "[{}]"),
    ("Node", r#"[{"a": -1, "next": {"a": 2}}]"#),
    ("Link", r#"[{"a": "5000000000", "next": {"a": "2"}, "b": "x"}]"#),
];

pub const SHARED_MESSAGES: &str = r#"
    import "google/protobuf/empty.proto";
    import "google/protobuf/timestamp.proto";
    import "google/protobuf/wrappers.proto";
    message Boxed { optional int32 value = 1; }
    message Instant { optional int64 seconds = 1; optional int32 nanos = 2; }
    message Nothing {}
    enum Small { SMALL_ZERO = 0; SMALL_ONE = 1; }
    enum Large { LARGE_ZERO = 0; LARGE_ONE = 1; LARGE_TWO = 2; }
    message Node { optional int32 a = 1; optional Node next = 2; }
    message Link { optional int64 a = 1; optional Link next = 2; optional string b = 3; }
"#;

/// A choice from each of several lists, and then the same with one choice moved a little.
fn edit<const N: usize>(rng: &mut Rng, lengths: [usize; N]) -> [[usize; N]; 2] {
    let old = lengths.map(|length| rng.usize(..length));
    let (mut new, which) = (old, if rng.bool() { 0 } else { rng.usize(..N) });
    new[which] = (old[which] + rng.usize(1..lengths[which].min(4))) % lengths[which];
    if rng.bool() { [old, new] } else { [new, old] }
}

fn samples(text: &str) -> Vec<Value> {
    serde_json::from_str(text).expect("the samples are JSON arrays")
}

pub fn json_schema(rng: &mut Rng) -> [Side; 2] {
    const PRESENCE: [&str; 3] = ["optional", "required", "absent"];
    edit(rng, [SCHEMAS.len(), PRESENCE.len(), 2]).map(|[index, presence, closed]| {
        let ((schema, values), presence) = (SCHEMAS[index], PRESENCE[presence]);
        let mut definition = json!({ "type": "object", "properties": { "id": { "type": "string" } } });
        let mut documents = Vec::from_iter((presence != "required").then(|| json!({ "id": "x" })));
        if presence != "absent" {
            definition["properties"]["value"] = serde_json::from_str(schema).expect("the schemas are JSON");
            documents.extend(samples(values).into_iter().map(|value| json!({ "id": "x", "value": value })));
        }
        if presence == "required" {
            definition["required"] = json!(["value"]);
        }
        if closed == 1 {
            definition["additionalProperties"] = false.into();
        }
        Side { definition: definition.to_string(), documents }
    })
}

pub fn protobuf(rng: &mut Rng, is_proto2: bool) -> [Side; 2] {
    let labels = ["optional", if is_proto2 { "required" } else { "" }, "repeated", "oneof", "map", "absent"];
    edit(rng, [TYPES.len(), labels.len(), 2, 2]).map(|[index, label, number, name]| {
        let ((ty, values), label) = (TYPES[index], labels[label]);
        let (number, name, values) = (number + 2, ["value", "other"][name], samples(values));
        let (id, field) = ("string id = 1;", format!("{name} = {number};"));
        let (definition, members): (_, Vec<Value>) = match label {
            "absent" => (format!("optional {id}"), Vec::new()),
            "oneof" => (format!("oneof choice {{ {id} {ty} {field} }}"), values),
            "map" => (format!("optional {id} map<string, {ty}> {field}"), vec![json!({ "key": values[0] })]),
            "repeated" => {
                (format!("optional {id} repeated {ty} {field}"), vec![[values.clone(), values].concat().into()])
            }
            _ => (format!("optional {id} {label} {ty} {field}"), values),
        };
        let document =
            |value| if label == "oneof" { json!({ name: value }) } else { json!({ "id": "x", name: value }) };
        let unset = (label != "required").then(|| json!({ "id": "x" }));
        Side { definition, documents: members.into_iter().map(document).chain(unset).collect() }
    })
}
