//! Edits of constraints alone, for which `validate` gives the exact verdict.
//!
//! Each family has values that tell any two of its schemas apart. So an edit breaks old documents
//! exactly if one of them was valid and is not, and `diff` may neither miss that nor make it up.

use anyhow::Result;
use fastrand::Rng;
use serde_json::{Value, json};

use super::{Edit, edits::Side};
use crate::driver::Driver;

/// What all of a family's schemas have, what each adds, and the values.
const FAMILIES: &[(&str, &str, &str)] = &[
    (
        r#"{"type": "integer"}"#,
        r#"[{}, {"multipleOf": 1}, {"multipleOf": 2}, {"multipleOf": 4}, {"multipleOf": 6}]"#,
        "[1, 2, 4, 6]",
    ),
    (
        r#"{"type": "number"}"#,
        r#"[{}, {"minimum": 1}, {"exclusiveMinimum": 1}, {"minimum": 2}, {"minimum": 2, "exclusiveMinimum": 0}]"#,
        "[0, 1, 1.5, 2]",
    ),
    (
        r#"{"type": "integer"}"#,
        r#"[{"maximum": 4}, {"exclusiveMaximum": 5}, {"maximum": 5}, {"maximum": 5, "maxLength": 1}]"#,
        "[4, 5]",
    ),
    (
        r#"{"type": "string"}"#,
        r#"[{}, {"minLength": 0}, {"minLength": 1}, {"minLength": 2}, {"minLength": 2, "minItems": 9}]"#,
        r#"["", "a", "ab"]"#,
    ),
    (
        r#"{"type": "string"}"#,
        r#"[{"pattern": ".*"}, {"pattern": "^[a-z]+$"}, {"pattern": "^[a-z][a-z]*$"}, {"pattern": "^\\w*$"}, {"pattern": "^a"}]"#,
        r#"["", "a", "b", "a-", "-"]"#,
    ),
    (r#"{"type": "string"}"#, r#"[{}, {"not": {"minLength": 1}}, {"not": {"minLength": 2}}]"#, r#"["", "a", "ab"]"#),
    (
        r#"{"type": "object", "properties": {"a": {}, "b": {}}}"#,
        r#"[{}, {"dependentRequired": {"a": []}}, {"dependentRequired": {"a": ["b"]}}, {"dependentRequired": {"b": ["a"]}}]"#,
        r#"[{"a": 1}, {"b": 1}]"#,
    ),
    (
        r##"{"$ref": "#/$defs/Node"}"##,
        r#"[{}, {"unevaluatedProperties": true}, {"unevaluatedProperties": false},
            {"unevaluatedProperties": false, "anyOf": [{"patternProperties": {"^x": true}}]}]"#,
        r#"[{"a": 1}, {"x": 1}, {"y": 1}]"#,
    ),
];

pub fn edit(rng: &mut Rng) -> [Side; 2] {
    let (common, choices, values) = FAMILIES[rng.usize(..FAMILIES.len())];
    let [common, choices, values] =
        [common, choices, values].map(|text| text.parse::<Value>().expect("a family is JSON"));
    let items = |list: &Value| list.as_array().cloned().unwrap_or_default();
    [(); 2].map(|()| {
        let mut schema = rng.choice(items(&choices)).unwrap_or_default();
        common.as_object().into_iter().flatten().for_each(|(keyword, value)| schema[keyword] = value.clone());
        let schema = if rng.bool() { schema } else { json!({ "allOf": [schema], "description": "Wrapped." }) };
        let definition = json!({ "type": "object", "properties": { "value": schema } }).to_string();
        Side { definition, documents: items(&values).into_iter().map(|value| json!({ "value": value })).collect() }
    })
}

/// The verdicts that `validate` contradicts. `drivers` are one language's old and new.
pub fn wrong_verdicts(edits: &[Edit], report: &Value, drivers: [&Driver; 2]) -> Result<Vec<String>> {
    let request = |edit: &Edit, document: &Value| json!({ "type": edit.name(), "from": "json", "to": "json", "data": document.to_string(), "validate": true });
    let requests: Vec<Value> = edits
        .iter()
        .flat_map(|edit| edit.sides[0].documents.iter().map(move |document| request(edit, document)))
        .collect();
    let (old, new) = (drivers[0].ask(&requests)?, drivers[1].ask(&requests)?);
    let mut validity = old.iter().zip(&new).map(|(old, new)| (old["ok"].is_string(), new["ok"].is_string()));
    let mut faults = Vec::new();
    for edit in edits {
        let own: Vec<_> = validity.by_ref().take(edit.sides[0].documents.len()).collect();
        for (kind, witness) in [("json-old", (true, false)), ("json-new", (false, true))] {
            let oracle = format!("`validate` in {}", drivers[0].language);
            faults.extend(super::disagreement(report, edit, kind, own.contains(&witness), &oracle));
        }
    }
    Ok(faults)
}
