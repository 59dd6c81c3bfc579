//! Rewrites rules into one spelling, so that two which mean the same mostly look the same.

use std::collections::HashSet;

use serde_json::{Map, Value, json};

use super::assertions::types;
use crate::{
    model::{rule_reference, subschemas_mut},
    plan::Rules,
};

/// A schema that is an object.
type Keywords = Map<String, Value>;

/// Keywords that are read together, and so cannot be moved into a schema that has others of them.
const GROUPS: [&[&str]; 4] = [
    &["properties", "patternProperties", "additionalProperties"],
    &["prefixItems", "items"],
    &["contains", "minContains", "maxContains"],
    &["if", "then", "else"],
];
/// The keywords that apply other schemas to the same value.
const IN_PLACE: [&str; 6] = ["$ref", "allOf", "anyOf", "oneOf", "if", "dependentSchemas"];

pub fn rules(written: &Rules) -> Rules {
    let mut rules = written.clone();
    rules.values_mut().for_each(|rule| simplify(rule, written));
    rules
}

/// A simplified rule with the schema that it extends written into it, to compare with one that has no base.
pub fn with_base_inside(rule: &Value, rules: &Rules) -> Option<Value> {
    let (mut rule, mut seen) = (rule.clone(), HashSet::new());
    while let Some((name, base)) = rule_reference(&rule).and_then(|name| rules.get_key_value(name)) {
        let schema = rule.as_object_mut().filter(|_| seen.insert(name))?;
        schema.remove("$ref");
        schema.entry("allOf").or_insert(json!([])).as_array_mut()?.push(base.clone());
        flatten_all_of(schema);
        settle_unevaluated(schema);
    }
    Some(rule)
}

fn simplify(rule: &mut Value, written: &Rules) {
    subschemas_mut(rule).into_iter().for_each(|each| simplify(each, written));
    let Value::Object(schema) = rule else { return };
    if let Some(only) = schema.remove("const") {
        let is_listed = schema.get("enum").and_then(Value::as_array).is_none_or(|values| values.contains(&only));
        schema.insert("enum".to_owned(), is_listed.then_some(only).into_iter().collect());
    }
    flatten_unions(schema, written);
    flatten_all_of(schema);
    settle_unevaluated(schema);
    make_integer_bounds_inclusive(schema);
    drop_idle_keywords(schema);
    if schema.get("not").is_some_and(|refused| refused == true) {
        *rule = false.into();
    } else if schema.is_empty() {
        *rule = true.into();
    }
}

/// A union of one is an `allOf`, and a union of a schema and `null` is spelled as OpenAPI's `nullable` is.
fn flatten_unions(schema: &mut Keywords, written: &Rules) {
    let null = json!({ "type": "null" });
    for keyword in ["anyOf", "oneOf"] {
        let plain = match schema.get(keyword).and_then(Value::as_array).map(Vec::as_slice) {
            Some([only]) => only.clone(),
            Some([first, second]) if *first == null || *second == null => {
                let other = if *first == null { second } else { first };
                let target = rule_reference(other).and_then(|name| written.get(name)).unwrap_or(other);
                if keyword == "oneOf" && types(target.get("type")).contains("null") {
                    continue;
                }
                or_null(other.clone())
            }
            _ => continue,
        };
        schema.remove(keyword);
        schema.entry("allOf").or_insert(json!([])).as_array_mut().into_iter().for_each(|all| all.push(plain.clone()));
    }
}

fn or_null(mut schema: Value) -> Value {
    let sees_null = |keyword: &&str| schema.get(keyword).is_some();
    if schema.get("type").is_none() || IN_PLACE.iter().chain(&["enum", "not"]).any(sees_null) {
        return json!({ "if": { "type": "null" }, "else": schema });
    }
    schema["type"] = types(schema.get("type")).into_iter().chain(["null"]).collect();
    schema
}

/// Moves each part's keywords into the schema itself, where that keeps their meaning.
fn flatten_all_of(schema: &mut Keywords) {
    let Some(Value::Array(mut parts)) = schema.remove("allOf") else { return };
    let is_alone = parts.len() == 1;
    let mut nested = Vec::new();
    parts.retain_mut(|part| match part {
        Value::Object(own) if (is_alone && schema.is_empty()) || can_join(schema, own) => {
            nested.extend(own.remove("allOf").and_then(|all| all.as_array().cloned()).into_iter().flatten());
            std::mem::take(own).into_iter().for_each(|(keyword, value)| join(schema, keyword, value));
            false
        }
        _ => *part != true,
    });
    parts.extend(nested);
    schema.extend((!parts.is_empty()).then(|| ("allOf".to_owned(), parts.into())));
}

fn can_join(schema: &Keywords, part: &Keywords) -> bool {
    let has_only_names = |each: &Keywords| !GROUPS[0][1..].iter().any(|keyword| each.contains_key(*keyword));
    part.iter().all(|(keyword, value)| match (keyword.as_str(), schema.get(keyword)) {
        ("unevaluatedProperties" | "unevaluatedItems", _) => false,
        ("allOf" | "required", _) => true,
        ("properties", Some(Value::Object(own))) if has_only_names(schema) && has_only_names(part) => {
            !own.keys().any(|name| value.get(name).is_some())
        }
        (keyword, own) => match GROUPS.iter().find(|group| group.contains(&keyword)) {
            Some(group) => !group.iter().any(|each| schema.contains_key(*each)),
            None => own.is_none_or(|own| own == value),
        },
    })
}

fn join(schema: &mut Keywords, keyword: String, value: Value) {
    match (keyword.as_str(), schema.get_mut(&keyword), value) {
        ("required", Some(Value::Array(names)), Value::Array(more)) => names.extend(more),
        ("properties", Some(Value::Object(members)), Value::Object(more)) => members.extend(more),
        (.., value) => _ = schema.insert(keyword, value),
    }
}

/// With nothing else that could evaluate a member or an item, `unevaluated…` is the ordinary keyword.
fn settle_unevaluated(schema: &mut Keywords) {
    let is_alone = !IN_PLACE.iter().chain(&["contains"]).any(|keyword| schema.contains_key(*keyword));
    for (keyword, ordinary) in [("unevaluatedProperties", "additionalProperties"), ("unevaluatedItems", "items")] {
        if (is_alone || schema.contains_key(ordinary))
            && let Some(rest) = schema.remove(keyword)
        {
            schema.entry(ordinary).or_insert(rest);
        }
    }
}

fn make_integer_bounds_inclusive(schema: &mut Keywords) {
    if types(schema.get("type")).contains("number") {
        return;
    }
    for (exclusive, inclusive, step) in [("exclusiveMinimum", "minimum", 1), ("exclusiveMaximum", "maximum", -1)] {
        let bound = schema.get(exclusive).and_then(Value::as_i64).and_then(|bound| bound.checked_add(step));
        if let Some(bound) = bound.filter(|_| !schema.contains_key(inclusive)) {
            schema.remove(exclusive);
            schema.insert(inclusive.to_owned(), bound.into());
        }
    }
}

fn drop_idle_keywords(schema: &mut Keywords) {
    let has = |keyword: &str| schema.contains_key(keyword);
    let is_idle = |keyword: &str, value: &Value| match keyword {
        "minLength" | "minItems" => value.as_f64() == Some(0.0),
        "minProperties" => value.as_f64() <= Some(distinct(schema.get("required")) as f64),
        "minContains" => !has("contains") || value.as_f64() == Some(1.0),
        "maxContains" => !has("contains"),
        "multipleOf" => value.as_f64() == Some(1.0) && !types(schema.get("type")).contains("number"),
        "uniqueItems" | "not" => value == false,
        "propertyNames" => value == true || *value == json!({ "type": "string" }),
        "then" | "else" => !has("if") || value == true,
        _ => false,
    };
    let idle = schema.iter().filter(|(keyword, value)| is_idle(keyword, value));
    for keyword in idle.map(|(keyword, _)| keyword.clone()).collect::<Vec<_>>() {
        schema.remove(&keyword);
    }
}

fn distinct(names: Option<&Value>) -> usize {
    names.and_then(Value::as_array).into_iter().flatten().collect::<HashSet<_>>().len()
}
