//! Turns the model's schemas into the rules that `validate` checks against.
//!
//! The reader has settled drafts and references. This keeps the schemas that the remaining types need, and adjusts them
//! to the JSON that those types write.

mod digits;
mod kubernetes;
#[cfg(test)]
mod tests;
pub mod unchecked;

use serde_json::Value;

use crate::{
    diagnostic::Diagnostics,
    model::{Model, Schema, rule_reference, subschemas_mut},
    plan::Rules,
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

/// Takes the schemas out of the model, since they are large and nothing else reads them.
pub fn run(model: &mut Model, assert_formats: bool, diagnostics: &mut Diagnostics) -> Rules {
    digits::allow_both(model);
    let mut schemas = std::mem::take(&mut model.schemas);
    let types = model.types.values().map(|def| &def.schema);
    let mut wanted: Vec<String> =
        types.chain(model.entries.iter().map(|entry| &entry.schema)).flatten().cloned().collect();

    let (mut rules, mut lenient) = (Rules::new(), Vec::new());
    while let Some(name) = wanted.pop() {
        let Some(Schema { kubernetes: is_kubernetes, dangling, body }) = schemas.remove(&name) else { continue };
        dangling.into_iter().for_each(|problem| diagnostics.push(problem));
        let mut rule = kubernetes::builtin(&name).unwrap_or(body);
        tidy(&mut rule, assert_formats, &mut wanted);
        lenient.extend(is_kubernetes.then(|| name.clone()));
        rules.insert(name, rule);
    }
    kubernetes::allow_nulls(&mut rules, &lenient);
    rules
}

/// Drops the formats that are not to be checked, and notes the targets of references.
fn tidy(schema: &mut Value, assert_formats: bool, targets: &mut Vec<String>) {
    let Some(keywords) = schema.as_object_mut() else { return };
    let is_checked = |format: &Value| assert_formats && FORMATS.iter().any(|each| format == each);
    keywords.retain(|keyword, value| keyword != "format" || is_checked(value));
    targets.extend(rule_reference(schema).map(str::to_owned));
    subschemas_mut(schema).into_iter().for_each(|each| tidy(each, assert_formats, targets));
}
