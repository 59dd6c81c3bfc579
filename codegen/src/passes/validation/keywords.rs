//! Rewrites the keywords of any draft as draft 2020-12's, and drops those that check nothing.

use referencing::Draft::{self, Draft4, Draft6, Draft7, Draft201909, Draft202012};
use serde_json::{Map, Value, json};

use super::{link::Linker, place::Place};
use crate::model::{SCHEMA_KEYWORDS, SCHEMA_LIST_KEYWORDS, SCHEMA_MAP_KEYWORDS};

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

type Rule = Map<String, Value>;

/// The rule for one schema.
pub fn lower<'r>(linker: &mut Linker<'r, '_>, place: &Place<'r>) -> Value {
    let Some(schema) = place.schema.as_object() else { return Value::Bool(place.schema != false) };
    let only_reference = place.draft <= Draft7 && schema.get("$ref").is_some_and(Value::is_string);
    let mut rule = Rule::new();
    let mut also = Vec::new();
    for (keyword, value) in schema {
        let keyword = keyword.as_str();
        if !is_in_draft(keyword, place.draft) || (only_reference && keyword != "$ref") {
            continue;
        }
        match (keyword, value) {
            ("$ref", Value::String(target)) => {
                rule.extend(linker.reference(place, keyword, target).map(|target| (keyword.to_owned(), target)));
            }
            ("$dynamicRef" | "$recursiveRef", Value::String(target)) => {
                also.extend(linker.reference(place, keyword, target).map(|target| json!({ "$ref": target })));
            }
            ("dependencies", Value::Object(members)) => dependencies(linker, place, members, &mut rule),
            ("pattern", Value::String(text)) if place.validates => {
                rule.extend(pattern(linker, text).map(|text| (keyword.to_owned(), text.into())));
            }
            ("format", Value::String(name)) if linker.assert_formats || place.asserts_formats => {
                rule.extend(FORMATS.contains(&name.as_str()).then(|| (keyword.to_owned(), value.clone())));
            }
            _ => {
                let lowered = applicator(linker, place, keyword, value);
                let lowered = lowered.or_else(|| assertion(schema, keyword, value).filter(|_| place.validates));
                rule.extend(lowered.map(|(keyword, value)| (keyword.to_owned(), value)));
            }
        }
    }
    if place.draft == Draft201909 && rule.contains_key("unevaluatedItems") {
        also.extend(hide_contains(&mut rule));
    }
    conjoin(rule, also)
}

fn is_in_draft(keyword: &str, draft: Draft) -> bool {
    match keyword {
        "const" | "contains" | "propertyNames" => draft >= Draft6,
        "if" | "then" | "else" => draft >= Draft7,
        "dependentRequired" | "dependentSchemas" | "minContains" | "maxContains" => draft >= Draft201909,
        "unevaluatedItems" | "unevaluatedProperties" => draft >= Draft201909,
        "$recursiveRef" => draft == Draft201909,
        "$dynamicRef" | "prefixItems" => draft >= Draft202012,
        "additionalItems" => draft < Draft202012,
        _ => draft >= Draft4,
    }
}

/// A keyword whose value holds schemas.
fn applicator<'r>(
    linker: &mut Linker<'r, '_>,
    place: &Place<'r>,
    keyword: &'r str,
    value: &'r Value,
) -> Option<(&'r str, Value)> {
    let keyword = match keyword {
        "items" if value.is_array() => "prefixItems",
        "additionalItems" if place.schema["items"].is_array() => "items",
        other => other,
    };
    let lowered = match value {
        Value::Object(_) | Value::Bool(_) if SCHEMA_KEYWORDS.contains(&keyword) => linker.subschema(place, value),
        Value::Array(list) if SCHEMA_LIST_KEYWORDS.contains(&keyword) && !list.is_empty() => {
            list.iter().map(|each| linker.subschema(place, each)).collect()
        }
        Value::Object(members) if SCHEMA_MAP_KEYWORDS.contains(&keyword) => {
            let lower = |(key, each): (&String, &'r Value)| {
                let key = if keyword == "patternProperties" { pattern(linker, key)? } else { key.clone() };
                Some((key, linker.subschema(place, each)))
            };
            members.iter().filter_map(lower).collect()
        }
        _ => return None,
    };
    Some((keyword, lowered))
}

/// A keyword whose value is data. One whose value has the wrong type checks nothing.
fn assertion<'r>(schema: &Rule, keyword: &'r str, value: &Value) -> Option<(&'r str, Value)> {
    // Draft 4 spells an exclusive bound as a flag beside the inclusive one.
    let is_set = |flag: &str| schema.get(flag).is_some_and(|flag| flag == true);
    let is_names = |value: &Value| value.as_array().is_some_and(|list| list.iter().all(Value::is_string));
    let fits = match keyword {
        "minimum" if is_set("exclusiveMinimum") => return assertion(schema, "exclusiveMinimum", value),
        "maximum" if is_set("exclusiveMaximum") => return assertion(schema, "exclusiveMaximum", value),
        "minimum" | "maximum" | "exclusiveMinimum" | "exclusiveMaximum" => value.is_number(),
        "multipleOf" => value.as_f64().is_some_and(|number| number > 0.0),
        "minLength" | "maxLength" | "minItems" | "maxItems" | "minProperties" | "maxProperties" | "minContains"
        | "maxContains" => {
            let whole = value.as_f64().filter(|number| *number >= 0.0 && number.fract() == 0.0)?;
            return Some((keyword, value.as_u64().unwrap_or(whole as u64).into()));
        }
        "type" => value.is_string() || is_names(value),
        "required" => is_names(value),
        "dependentRequired" => value.as_object().is_some_and(|members| members.values().all(is_names)),
        "uniqueItems" => value == true,
        "enum" => value.is_array(),
        "const" => true,
        _ => false,
    };
    fits.then(|| (keyword, value.clone()))
}

/// Later drafts split `dependencies` in two, and validators still honour the old spelling.
fn dependencies<'r>(linker: &mut Linker<'r, '_>, place: &Place<'r>, members: &'r Rule, rule: &mut Rule) {
    for (name, value) in members {
        let (keyword, value) = match value {
            Value::Array(names) => {
                ("dependentRequired", names.iter().filter(|each| each.is_string()).cloned().collect())
            }
            schema => ("dependentSchemas", linker.subschema(place, schema)),
        };
        rule.entry(keyword).or_insert_with(|| json!({}))[name] = value;
    }
}

/// In draft 2019-09 the items that `contains` matches stay unevaluated, as they do under `not`.
fn hide_contains(rule: &mut Rule) -> Option<Value> {
    let keywords = ["contains", "minContains", "maxContains"];
    let hidden: Rule = keywords.iter().filter_map(|keyword| rule.shift_remove_entry(*keyword)).collect();
    (!hidden.is_empty()).then(|| json!({ "not": { "not": hidden } }))
}

fn conjoin(mut rule: Rule, mut also: Vec<Value>) -> Value {
    if rule.is_empty() && also.len() == 1 {
        return also.remove(0);
    }
    if !also.is_empty()
        && let Value::Array(all) = rule.entry("allOf").or_insert_with(|| json!([]))
    {
        all.append(&mut also);
    }
    if rule.is_empty() { Value::Bool(true) } else { Value::Object(rule) }
}

fn pattern(linker: &mut Linker<'_, '_>, text: &str) -> Option<String> {
    let valid = regress::Regex::with_flags(text, "u").is_ok().then(|| text.to_owned());
    if valid.is_none() {
        let message = format!("`validate` skips the pattern `{text}`, which is not an ECMA-262 regular expression");
        linker.warn(message, "correct it with a patch");
    }
    valid
}
