//! Turns the reader's schema documents into the rules that `validate` checks against.
//!
//! The reader has settled drafts and references, and has made each schema that anything names a
//! definition with a key of its own. What is left is to keep those that the surviving types reach.

#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, HashMap};

use serde_json::Value;

use crate::{
    kubernetes,
    model::{Model, RULE_PREFIX, subschemas_mut},
};

/// The formats that both languages' validators check.
const FORMATS: [&str; 15] = [
    "date",
    "date-time",
    "duration",
    "email",
    "hostname",
    "ipv4",
    "ipv6",
    "json-pointer",
    "regex",
    "relative-json-pointer",
    "time",
    "uri",
    "uri-reference",
    "uri-template",
    "uuid",
];

pub fn run(model: &mut Model) {
    let mut definitions = HashMap::new();
    for mut document in std::mem::take(&mut model.schemas).into_values() {
        if let Value::Object(each) = document.body["$defs"].take() {
            definitions.extend(each.into_iter().map(|(name, schema)| (name, (schema, document.kubernetes))));
        }
    }
    let types = model.types.values_mut().map(|def| &mut def.schema);
    let roots = types.chain(model.entries.iter_mut().map(|entry| &mut entry.schema)).flatten();
    let mut wanted: Vec<String> = roots.map(|uri| shorten(uri, "")).collect();

    let (mut rules, mut lenient) = (BTreeMap::new(), Vec::new());
    while let Some(name) = wanted.pop() {
        let Some((schema, is_kubernetes)) = definitions.remove(&name) else { continue };
        let mut rule = kubernetes::rules::builtin(&name).unwrap_or(schema);
        tidy(&mut rule, model.project.assert_formats, &mut wanted);
        lenient.extend(is_kubernetes.then(|| name.clone()));
        rules.insert(name, rule);
    }
    kubernetes::rules::allow_nulls(&mut rules, &lenient);
    model.rules = rules;
}

/// Cuts a definition's URI down to `prefix` and its key, and returns the key.
fn shorten(uri: &mut String, prefix: &str) -> String {
    let name = uri.rsplit_once(RULE_PREFIX).map_or(uri.as_str(), |(_, name)| name).to_owned();
    *uri = format!("{prefix}{name}");
    name
}

/// Drops the formats that are not to be checked, shortens references, and notes their targets.
fn tidy(schema: &mut Value, assert_formats: bool, targets: &mut Vec<String>) {
    let Some(keywords) = schema.as_object_mut() else { return };
    let is_checked = |format: &Value| assert_formats && FORMATS.iter().any(|each| format == each);
    keywords.retain(|keyword, value| keyword != "format" || is_checked(value));
    if let Some(Value::String(uri)) = keywords.get_mut("$ref") {
        targets.push(shorten(uri, RULE_PREFIX));
    }
    subschemas_mut(schema).into_iter().for_each(|each| tidy(each, assert_formats, targets));
}
