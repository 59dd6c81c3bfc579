//! Makes `validate` accept what Kubernetes writes, where its schemas say otherwise.

use std::collections::{BTreeMap, HashSet};

use serde_json::{Map, Value, json};

use crate::model::{Builtin, rule_reference, subschemas_mut};

/// The rule for a definition that is known by name, whatever its schema claims.
pub fn builtin(name: &str) -> Option<Value> {
    Some(match crate::kubernetes::builtin(name)? {
        Builtin::IntOrString => json!({ "type": ["integer", "string"] }),
        Builtin::Quantity => json!({ "type": ["number", "string"] }),
        Builtin::Time | Builtin::MicroTime => json!({ "type": ["string", "null"] }),
        Builtin::GoDuration => json!({ "type": "string" }),
        _ => Value::Bool(true),
    })
}

/// Makes `null` mean "unset" in the optional members and required lists of the named rules.
pub fn allow_nulls(rules: &mut BTreeMap<String, Value>, names: &[String]) {
    let lists = rules.iter().filter(|(_, rule)| is_list(rules, rule)).map(|(name, _)| name.clone()).collect();
    for name in names {
        rules.get_mut(name).into_iter().for_each(|rule| allow_in(rule, &lists));
    }
}

fn is_list(rules: &BTreeMap<String, Value>, rule: &Value) -> bool {
    let aliases = std::iter::successors(Some(rule), |rule| rules.get(rule_reference(rule)?));
    aliases.take(crate::source::MAX_DEPTH).any(|rule| rule["type"] == "array")
}

fn allow_in(schema: &mut Value, lists: &HashSet<String>) {
    subschemas_mut(schema).into_iter().for_each(|each| allow_in(each, lists));
    let Some(schema) = schema.as_object_mut() else { return };
    let required = schema.get("required").and_then(Value::as_array).cloned().unwrap_or_default();
    if let Some(Value::Object(members)) = schema.get_mut("properties") {
        for (name, member) in members {
            let is_list = member["type"] == "array" || rule_reference(member).is_some_and(|rule| lists.contains(rule));
            if is_list || !required.iter().any(|each| each == name) {
                allow_null(member);
            }
        }
    } else if schema.len() == 1 && !required.is_empty() {
        // A schema with only `required`, as under `oneOf`, asks which members are set. A `null` member is not set.
        let set = |name: &Value| Some((name.as_str()?.to_owned(), json!({ "not": { "type": "null" } })));
        schema.insert("properties".to_owned(), required.iter().filter_map(set).collect::<Map<_, _>>().into());
    }
}

fn allow_null(member: &mut Value) {
    const SEE_NULL: [&str; 8] = ["$ref", "allOf", "anyOf", "const", "enum", "if", "not", "oneOf"];
    if member == false || SEE_NULL.iter().any(|keyword| member.get(keyword).is_some()) {
        // Unlike `anyOf`, this leaves a violation inside the member at its own path.
        *member = json!({ "if": { "type": "null" }, "else": member.take() });
        return;
    }
    match member.get_mut("type") {
        Some(Value::Array(types)) if !types.iter().any(|each| each == "null") => types.push("null".into()),
        Some(one) if one.is_string() && one != "null" => *one = json!([one.take(), "null"]),
        _ => {}
    }
}
