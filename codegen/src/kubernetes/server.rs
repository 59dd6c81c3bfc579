//! What an API server takes a CustomResourceDefinition's schema to mean, beyond JSON Schema.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use super::{cel, extensions, pattern};
use crate::{
    diagnostic::{Diagnostic, Diagnostics},
    level::Level,
    model::subschemas,
    source::Origin,
};

/// A keyword of our own. It holds the checks that only an API server makes, until [`add_checks`] moves them into the
/// rule for `validate`.
pub const CHECKS: &str = "x-kubernetes-checks";
/// Holds a string's `format`, which the server checks in its own way.
const FORMAT: &str = "x-kubernetes-format";
/// Marks the rule of a named schema in a CRD. The support code starts the server's checks from there.
const STRUCTURAL: &str = "x-kubernetes-structural";
const RULES: &str = "x-kubernetes-validations";

/// The keywords that the support code reads as the CustomResourceDefinition has them.
const COPIED: [&str; 6] = [
    "default",
    "nullable",
    "x-kubernetes-embedded-resource",
    "x-kubernetes-list-map-keys",
    "x-kubernetes-list-type",
    "x-kubernetes-preserve-unknown-fields",
];

/// A schema that is an object.
type Keywords = Map<String, Value>;

/// Reads the schemas of one CustomResourceDefinition.
pub struct Server<'a> {
    level: Level,
    diagnostics: &'a mut Diagnostics,
    /// The CEL rules that `validate` leaves out because of the API level or `oldSelf`, each with the path of its value.
    skipped: Vec<(Origin, String)>,
}

impl<'a> Server<'a> {
    pub fn new(level: Level, diagnostics: &'a mut Diagnostics) -> Self {
        Self { level, diagnostics, skipped: Vec::new() }
    }

    /// Translates the patterns in a schema and below it, and adds [`CHECKS`].
    pub fn read(&mut self, schema: &mut Value, origin: &Origin, path: &str) {
        let Some(schema) = schema.as_object_mut() else { return };
        for (keyword, value) in schema.iter_mut() {
            match (keyword.as_str(), value) {
                ("properties", Value::Object(members)) => members.iter_mut().for_each(|(name, member)| {
                    self.read(member, &origin.join(keyword).join(name), &format!("{path}.{name}"));
                }),
                ("additionalProperties" | "items", value) => {
                    self.read(value, &origin.join(keyword), &format!("{path}[*]"))
                }
                ("not", value) => self.read(value, &origin.join(keyword), path),
                ("allOf" | "anyOf" | "oneOf", Value::Array(list)) => {
                    list.iter_mut().zip(0..).for_each(|(each, index)| {
                        self.read(each, &origin.join(keyword).join(&format!("{index}")), path);
                    })
                }
                ("pattern", Value::String(text)) => *text = pattern::translate(text).unwrap_or(text.clone()),
                _ => {}
            }
        }
        if self.level.defaulted_members_are_optional {
            unrequire_defaulted(schema);
        }
        let checks = self.checks(schema, origin, path);
        if self.level.date_time_is_a_time && checks.get(FORMAT).is_some_and(|format| format == "date-time") {
            schema.insert(extensions::TIME.to_owned(), true.into());
        }
        schema.insert(CHECKS.to_owned(), checks.into());
    }

    fn checks(&mut self, schema: &Keywords, origin: &Origin, path: &str) -> Keywords {
        let copied = COPIED.into_iter().filter_map(|keyword| Some((keyword.to_owned(), schema.get(keyword)?.clone())));
        let mut checks: Keywords = copied.collect();
        if schema.get("type").is_some_and(|name| name == "string") {
            checks.extend(schema.get("format").map(|format| (FORMAT.to_owned(), format.clone())));
        }
        if let Some(Value::Array(rules)) = schema.get(RULES) {
            let origin = |index: usize| origin.join(RULES).join(&index.to_string());
            let rules = rules.iter().enumerate().filter_map(|(index, rule)| self.rule(rule, &origin(index), path));
            checks.insert(RULES.to_owned(), rules.collect());
        }
        checks
    }

    /// A rule's text and message. One that `validate` checks has a `program` too.
    fn rule(&mut self, written: &Value, origin: &Origin, path: &str) -> Option<Value> {
        let text = |key: &str| written[key].as_str();
        let Some(expression) = text("rule") else {
            self.diagnostics.push(Diagnostic::caution(
                origin,
                "this has no `rule`",
                "give it a CEL expression as text",
            ));
            return None;
        };
        let mut rule = Map::new();
        let mut set = |key: &str, value: Option<String>| rule.extend(value.map(|value| (key.to_owned(), value.into())));
        set("rule", Some(expression.to_owned()));
        set("message", text("message").map(str::to_owned));
        match cel::rewrite(expression) {
            _ if !self.level.checks_cel => self.skipped.push((origin.clone(), path.to_owned())),
            Ok(program) if program.reads_old_self && written["optionalOldSelf"] != true => {
                self.skipped.push((origin.clone(), path.to_owned()));
            }
            Ok(program) => {
                set("program", Some(program.text));
                set("messageProgram", text("messageExpression").and_then(|text| Some(cel::rewrite(text).ok()?.text)));
                set("pointer", text("fieldPath").and_then(cel::field_pointer));
            }
            Err(why) => {
                let help = "check it in your own code, and take it out with a `[[patch]]` to silence this";
                let message = format!("`validate` does not check this rule: {why}");
                self.diagnostics.push(Diagnostic::caution(&origin.join("rule"), message, help));
            }
        }
        Some(rule.into())
    }

    /// Names the rules that `validate` leaves out.
    pub fn finish(self, kind: &str) {
        let Some((first, _)) = self.skipped.first() else { return };
        let (message, help) = if self.level.checks_cel {
            let mut paths: Vec<&str> = self.skipped.iter().map(|(_, path)| path.as_str()).collect();
            paths.sort_unstable();
            paths.dedup();
            let paths = paths.iter().map(|path| format!("`{kind}{path}`")).collect::<Vec<_>>().join(", ");
            let message = format!("`validate` does not check the rules that read `oldSelf`, on {paths}");
            (
                message,
                "`validate` checks an object as if it were new; an API server applies these rules only to an update",
            )
        } else {
            (format!("`validate` does not check the CEL rules of `{kind}`"), "set `api = 2` to have them checked")
        };
        self.diagnostics.push(Diagnostic::note(first, message, help));
    }
}

/// Adds what a schema had under [`CHECKS`] to its rule.
pub fn add_checks(rule: &mut Keywords, checks: &Keywords, is_named: bool) {
    rule.shift_remove("format");
    rule.extend(checks.clone());
    rule.extend(is_named.then(|| (STRUCTURAL.to_owned(), true.into())));
}

/// Whether a rule is part of a CustomResourceDefinition.
pub fn is_structural(rule: &Value) -> bool {
    rule.get("else").unwrap_or(rule)[STRUCTURAL] == true
}

/// Whether a rule, or a schema inside it, has a CEL rule that `validate` checks.
pub fn has_programs(rule: &Value) -> bool {
    rule[RULES].as_array().into_iter().flatten().any(|each| each["program"].is_string())
        || subschemas(rule).into_iter().any(has_programs)
}

/// Whether a keyword differs only because the old `model.json` is from the first release, which did not record the
/// server's checks.
pub fn is_new_since_first_release(
    old_rules: &BTreeMap<String, Value>,
    keyword: &str,
    old: Option<&Value>,
    new: Option<&Value>,
) -> bool {
    let is_explained = match (old, new) {
        (None, _) => COPIED.contains(&keyword) || keyword.starts_with("x-kubernetes-"),
        (Some(Value::String(old)), Some(new)) if keyword == "pattern" && old != new => {
            pattern::translate(old).is_some_and(|translated| translated == *new)
        }
        _ => false,
    };
    is_explained && !old_rules.values().any(is_structural)
}

/// The server fills in a default before it looks for required members, so such a member may be left out.
fn unrequire_defaulted(schema: &mut Keywords) {
    let Some(Value::Array(required)) = schema.get("required") else { return };
    let default = |name: &Value| schema.get("properties")?.get(name.as_str()?)?.get("default");
    let required: Value = required.iter().filter(|name| default(name).is_none_or(Value::is_null)).cloned().collect();
    schema["required"] = required;
}
