//! Random JSON documents.

use fastrand::Rng;
use serde_json::{Map, Value, json};

use super::text::{member, pick};

/// Strings at the edges of what a number, a duration, bytes, a field mask or a time may be.
const NEAR_MISSES: [&str; 14] = [
    "1",
    "-0",
    "1e2",
    " 1",
    "01",
    "NaN",
    "4294967296",
    "1.5s",
    "QQ",
    "+_==",
    "QUI==",
    "a,,b",
    "2020-02-30T00:00:00Z",
    "0000-01-01T00:00:00.1234567891Z",
];

/// A document that follows a schema loosely, so that it is often valid and often just not.
pub fn near(rng: &mut Rng, root: &Value) -> Value {
    follow(rng, root, root, 7)
}

/// Any small value.
pub fn any(rng: &mut Rng, depth: usize) -> Value {
    let kinds = ["string", "integer", "number", "boolean", "null", "object", "array"];
    match pick(rng, &kinds[..if depth == 0 { 5 } else { 7 }]) {
        "object" => (0..rng.u8(..3)).map(|_| (member(rng), any(rng, depth - 1))).collect(),
        "array" => (0..rng.u8(..3)).map(|_| any(rng, depth - 1)).collect(),
        kind => scalar(rng, kind),
    }
}

/// JSON text with one value replaced or one member added, or cut short.
pub fn spoil(rng: &mut Rng, text: &str) -> String {
    fn change(rng: &mut Rng, value: &mut Value) {
        let children: Vec<&mut Value> = match value {
            Value::Object(members) if rng.u8(..12) == 0 => {
                return drop(members.insert(member(rng).into(), any(rng, 1)));
            }
            Value::Object(members) => members.values_mut().collect(),
            Value::Array(items) => items.iter_mut().collect(),
            _ => Vec::new(),
        };
        match rng.choice(children).filter(|_| rng.u8(..6) > 0) {
            Some(child) => change(rng, child),
            None if rng.bool() => *value = any(rng, 1),
            None => *value = pick(rng, &NEAR_MISSES).into(),
        }
    }
    match serde_json::from_str(text) {
        Ok(mut value) if rng.u8(..10) > 0 => {
            change(rng, &mut value);
            value.to_string()
        }
        _ => text.chars().take(rng.usize(..text.len())).collect(),
    }
}

fn scalar(rng: &mut Rng, kind: &str) -> Value {
    match kind {
        "string" => pick(rng, &["a", "b", "A", "", "word", "é\u{1F600}\"\n"]).into(),
        "integer" => pick(rng, &[json!(0), json!(1), json!(-3), json!(7.0), json!(4_294_967_296_i64)]),
        "number" => pick(rng, &[json!(0.5), json!(2), json!(-1e-7)]),
        "boolean" => rng.bool().into(),
        _ => Value::Null,
    }
}

fn follow(rng: &mut Rng, root: &Value, schema: &Value, depth: usize) -> Value {
    if depth == 0 || rng.u8(..14) == 0 {
        return any(rng, 1);
    }
    let mut parts: Vec<&Value> = schema["allOf"].as_array().into_iter().flatten().collect();
    parts.extend(schema["$ref"].as_str().and_then(|reference| root.pointer(&reference[1..])));
    parts.extend(["anyOf", "oneOf"].iter().filter_map(|key| rng.choice(schema[key].as_array()?)));
    parts.extend(["if", "then", "else"].iter().filter_map(|key| schema.get(key).filter(|_| rng.bool())));
    let mut value = own(rng, root, schema, depth - 1);
    for part in parts {
        match (&mut value, follow(rng, root, part, depth - 1)) {
            (Some(Value::Object(members)), Value::Object(more)) => members.extend(more),
            (None, other) => value = Some(other),
            _ => {}
        }
    }
    value.unwrap_or_else(|| any(rng, 2))
}

/// A value for the keywords that are not combinators, if they say anything.
fn own(rng: &mut Rng, root: &Value, schema: &Value, depth: usize) -> Option<Value> {
    if let Some(constant) = schema.get("const").or_else(|| rng.choice(schema["enum"].as_array()?)) {
        return Some(constant.clone());
    }
    let kind = match &schema["type"] {
        Value::Array(kinds) => rng.choice(kinds)?.as_str()?,
        Value::String(kind) => kind,
        _ if schema.get("required").is_some() => "object",
        _ => schema.get("items").or(schema.get("prefixItems")).map(|_| "array")?,
    };
    Some(match kind {
        "object" => object(rng, root, schema, depth).into(),
        "array" => {
            let (positions, tail) =
                if schema["items"].is_array() { ("items", "additionalItems") } else { ("prefixItems", "items") };
            let item = |index: usize| schema[positions].get(index).unwrap_or(&schema[tail]);
            (0..rng.usize(..4)).map(|index| follow(rng, root, item(index), depth)).collect()
        }
        _ => scalar(rng, kind),
    })
}

fn object(rng: &mut Rng, root: &Value, schema: &Value, depth: usize) -> Map<String, Value> {
    let mut names: Vec<&str> = schema["required"].as_array().into_iter().flatten().filter_map(Value::as_str).collect();
    names.extend(
        schema["properties"].as_object().into_iter().flat_map(Map::keys).filter(|_| rng.bool()).map(String::as_str),
    );
    names.extend((rng.u8(..3) == 0).then(|| member(rng)));
    let others = schema["patternProperties"].as_object().and_then(|patterns| patterns.values().next());
    let described = |name: &str| schema["properties"].get(name).or(others).unwrap_or(&schema["additionalProperties"]);
    names.into_iter().map(|name| (name.to_owned(), follow(rng, root, described(name), depth))).collect()
}
