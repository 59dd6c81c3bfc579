//! Compares the keywords whose values are data.

use std::{cmp::Ordering, collections::BTreeSet};

use serde_json::Value;

use super::Effect;

const TYPES: [&str; 7] = ["null", "boolean", "object", "array", "string", "integer", "number"];

/// What a different value of one keyword does, and the words for it.
pub fn compare(keyword: &str, old: Option<&Value>, new: Option<&Value>) -> Option<(Effect, String)> {
    let (effect, text) = match (old, new) {
        (None, Some(new)) => (Effect::Tighter, format!("now checks `{keyword}: {}`", brief(new))),
        (Some(old), None) => (Effect::Looser, format!("no longer checks `{keyword}: {}`", brief(old))),
        (Some(old), Some(new)) if old != new => {
            (changed(keyword, old, new)?, format!("checks `{keyword}: {}`, not `{}`", brief(new), brief(old)))
        }
        _ => return None,
    };
    // Its absence means 1, so adding it can loosen.
    Some((if keyword == "minContains" { Effect::Both } else { effect }, text))
}

fn changed(keyword: &str, old: &Value, new: &Value) -> Option<Effect> {
    let is_lower_bound = keyword.starts_with("min") || keyword == "exclusiveMinimum";
    let is_upper_bound = keyword.starts_with("max") || keyword == "exclusiveMaximum";
    match order(old, new) {
        Some(Ordering::Equal) => None,
        Some(order) if is_lower_bound || is_upper_bound => {
            Some(if order.is_lt() == is_lower_bound { Effect::Tighter } else { Effect::Looser })
        }
        _ if keyword == "type" => between(&types(Some(old)), &types(Some(new))),
        _ => Some(Effect::Both),
    }
}

/// Integers are compared exactly, since a double cannot tell large ones apart.
fn order(old: &Value, new: &Value) -> Option<Ordering> {
    let (old, new) = (old.as_number()?, new.as_number()?);
    match (old.as_i128(), new.as_i128()) {
        (Some(old), Some(new)) => Some(old.cmp(&new)),
        _ => old.as_f64()?.partial_cmp(&new.as_f64()?),
    }
}

/// The types that a `type` keyword allows, with `integer` counted wherever `number` is.
pub fn types(keyword: Option<&Value>) -> BTreeSet<&'static str> {
    let Some(keyword) = keyword else { return TYPES.into() };
    let has =
        |name: &str| keyword == name || keyword.as_array().is_some_and(|list| list.iter().any(|each| each == name));
    TYPES.into_iter().filter(|name| has(name) || (*name == "integer" && has("number"))).collect()
}

fn between(old: &BTreeSet<&str>, new: &BTreeSet<&str>) -> Option<Effect> {
    match (old.is_subset(new), new.is_subset(old)) {
        (true, true) => None,
        (true, false) => Some(Effect::Looser),
        (false, true) => Some(Effect::Tighter),
        (false, false) => Some(Effect::Both),
    }
}

/// The only values that a schema allows, if it lists them.
pub fn listed(schema: &Value) -> Option<&[Value]> {
    match (schema.get("const"), schema.get("enum")) {
        (Some(one), _) => Some(std::slice::from_ref(one)),
        (None, list) => list?.as_array().map(Vec::as_slice),
    }
}

/// Whether both schemas list only strings and allow strings, so that `type` decides nothing.
pub fn is_type_idle(old: &Value, new: &Value) -> bool {
    [old, new].into_iter().all(|schema| {
        listed(schema).is_some_and(|values| values.iter().all(Value::is_string))
            && types(schema.get("type")).contains("string")
    })
}

pub fn brief(value: &Value) -> String {
    const LONGEST: usize = 60;
    let text = value.to_string();
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}
