//! Reads `types.jsonl`, which says what the schemas say of each type.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde_json::Value;

/// One type's line, and the lines of its values, members or variants.
pub struct Description {
    pub head: Value,
    pub parts: Vec<Value>,
}

static TYPES: LazyLock<BTreeMap<String, Description>> = LazyLock::new(|| {
    let mut types: Vec<Description> = Vec::new();
    for line in include_str!("../types.jsonl").lines() {
        let value = serde_json::from_str(line).expect("each line is JSON");
        match types.last_mut() {
            Some(last) if line.starts_with(' ') => last.parts.push(value),
            _ => types.push(Description { head: value, parts: Vec::new() }),
        }
    }
    types.into_iter().map(|each| (text(&each.head["type"]).to_owned(), each)).collect()
});

pub fn describe(id: &str) -> &'static Description {
    &TYPES[id]
}

pub fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

pub fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

pub fn bytes(hex: &Value) -> Vec<u8> {
    let hex = text(hex);
    (0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16).expect("hex digits")).collect()
}
