//! Edits of a member's default. Rust source breaks exactly if the old code has an accessor for it and the new has none.

use std::{fs, path::Path};

use anyhow::{Result, ensure};
use fastrand::Rng;
use serde_json::{Value, json};
use walkdir::WalkDir;

use super::{Edit, edits::Side};

/// Each type with two defaults that fit it, and one that does not.
const TYPES: [(&str, &str); 4] = [
    (r#"{"type": "integer"}"#, r#"[1, 2, "many"]"#),
    (r#"{"type": "integer", "format": "int32"}"#, "[1, 2, 5000000000]"),
    (r#"{"type": "string"}"#, r#"["a", "b", 3]"#),
    (r#"{"type": "array", "items": {"type": "boolean"}}"#, "[[], [true], [0]]"),
];

/// The new side takes each default in turn, and then none.
pub fn edit(rng: &mut Rng, index: usize, ident: &str) -> [Side; 2] {
    let (schema, defaults) = TYPES[rng.usize(..TYPES.len())];
    let [schema, defaults] = [schema, defaults].map(|text| text.parse::<Value>().expect("the types are JSON"));
    [if index < 4 { 0 } else { rng.usize(..4) }, index % 4].map(|choice| {
        let mut schema = schema.clone();
        defaults.get(choice).into_iter().for_each(|default| schema["default"] = default.clone());
        let definition = json!({ "type": "object", "properties": { ident.to_lowercase(): schema } }).to_string();
        Side { definition, documents: Vec::new() }
    })
}

/// The verdicts that the old and the new output contradict.
pub fn wrong_verdicts(edits: &[Edit], report: &Value, [old, new]: [&Path; 2]) -> Result<Vec<String>> {
    let (old, new) = (rust_source(old)?, rust_source(new)?);
    let has_lost = |edit: &Edit| {
        let accessor = format!("fn {}_or_default(", edit.ident.to_lowercase());
        old.contains(&accessor) && !new.contains(&accessor)
    };
    ensure!(edits.iter().any(has_lost), "no edit took an accessor away");
    let each =
        edits.iter().filter_map(|edit| super::disagreement(report, edit, "rust", has_lost(edit), "its accessor"));
    Ok(each.collect())
}

fn rust_source(out: &Path) -> Result<String> {
    let entries: Vec<_> = WalkDir::new(out.join("rust")).into_iter().collect::<Result<_, _>>()?;
    let sources = entries.iter().filter(|entry| entry.path().extension().is_some_and(|end| end == "rs"));
    Ok(sources.map(|entry| fs::read_to_string(entry.path())).collect::<Result<_, _>>()?)
}
