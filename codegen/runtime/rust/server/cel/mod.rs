//! A CustomResourceDefinition's CEL rules.
//!
//! The `cel` crate has the language, and Go's extensions for strings and lists. The rest of Kubernetes' library is
//! here. A rule's `program` has been rewritten by the generator, so that it needs no macro but the standard ones.

mod collections;
mod go_regex;
mod library;
mod network;
mod text;
mod values;
mod versions;

use serde_json::Value as Json;

use super::structure::{Place, Structure};
use crate::{Violation, validate::Check};

/// Every violation in a value.
pub fn verdict_with_cel(rules: &Json, name: &str, json: &Json, check: &Check<'_>) -> Vec<Violation> {
    super::judge(rules, name, json, check, run)
}

/// Adds the violation of each rule that a new object would be refused for.
fn run(structure: Structure<'_>, json: &Json, violations: &mut Vec<Violation>) {
    // A rule's author counts on these limits to bound its work.
    let mut is_too_large = false;
    structure.visit(json, &mut String::new(), &mut |place| is_too_large |= exceeds_limit(place));
    if is_too_large {
        return;
    }
    // In a value that breaks its schema, a rule that cannot be evaluated only repeats that.
    let is_sound = violations.is_empty();
    structure.visit(json, &mut String::new(), &mut |place| check(place, is_sound, violations));
}

fn exceeds_limit(place: &Place<'_>) -> bool {
    let (keyword, size) = match place.value {
        Json::Array(items) => ("maxItems", items.len()),
        Json::Object(members) => ("maxProperties", members.len()),
        Json::String(text) => ("maxLength", text.chars().count()),
        _ => return false,
    };
    place.structure.keywords[keyword].as_u64().is_some_and(|most| size as u64 > most)
}

fn check(place: &Place<'_>, reports_errors: bool, violations: &mut Vec<Violation>) {
    let Some(rules) = place.structure.keywords["x-kubernetes-validations"].as_array() else { return };
    let scope = library::Scope::new(values::convert(Some(place.structure), place.value));
    for rule in rules {
        let text = |key: &str| rule[key].as_str().map(str::trim).filter(|text| !text.is_empty());
        let (Some(program), written) = (text("program"), text("rule").unwrap_or_default()) else { continue };
        match scope.evaluate(program) {
            Ok(::cel::Value::Bool(true)) => {}
            Ok(_) => {
                let computed = text("messageProgram").and_then(|program| match scope.evaluate(program) {
                    Ok(::cel::Value::String(message)) => Some(message.trim().to_owned()),
                    _ => None,
                });
                let message = computed.filter(|message| !message.is_empty() && !message.contains('\n'));
                let message = message.or(text("message").map(str::to_owned));
                let below = text("pointer").unwrap_or_default();
                violations.push(place.violation(below, message.unwrap_or_else(|| format!("failed rule: {written}"))));
            }
            Err(error) if reports_errors => {
                let rule = text("message").unwrap_or(written);
                violations.push(place.violation("", format!("{error} evaluating rule: {rule}")));
            }
            Err(_) => {}
        }
    }
}
