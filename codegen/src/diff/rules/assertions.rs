//! Compares the keywords whose values are data.

use std::{cmp::Ordering, collections::BTreeSet, fmt::Display};

use serde_json::Value;

use super::{Effect, entries, list, patterns};
use crate::model::TYPE_NAMES;

/// The keywords that say something only of one type of value.
const OF_ONE_TYPE: [(&str, &str); 4] = [
    ("string", "minLength maxLength pattern format x-kubernetes-format"),
    ("integer", "minimum maximum exclusiveMinimum exclusiveMaximum multipleOf"),
    ("array", "prefixItems items contains minContains maxContains minItems maxItems uniqueItems unevaluatedItems"),
    (
        "object",
        "properties patternProperties additionalProperties unevaluatedProperties propertyNames required \
         dependentRequired dependentSchemas minProperties maxProperties",
    ),
];

/// Whether the keyword is about a type that one side refuses anyway. Comparing `type` then covers the change.
pub fn is_irrelevant(keyword: &str, old: &Value, new: &Value) -> bool {
    let refuses = |name: &str| [old, new].iter().any(|schema| !types(schema.get("type")).contains(name));
    OF_ONE_TYPE.iter().any(|(name, keywords)| keywords.split(' ').any(|each| each == keyword) && refuses(name))
}

/// What a different value of one keyword does to a schema, and the words for it.
pub fn compare(keyword: &str, old: &Value, new: &Value) -> Option<(Effect, String)> {
    let (before, after) = (old.get(keyword), new.get(keyword));
    let mut text = match (before, after) {
        _ if before == after => return None,
        (None, Some(new)) => format!("now checks `{keyword}: {}`", brief(new)),
        (Some(old), Some(new)) => format!("checks `{keyword}: {}`, not `{}`", brief(new), brief(old)),
        (old, None) => format!("no longer checks `{keyword}: {}`", brief(old?)),
    };
    let effect = match effect(keyword, old, new) {
        Ok(effect) => effect?,
        Err(patterns::Undecided) => {
            text.push_str(", which `diff` cannot judge");
            Effect::Both
        }
    };
    // Where a side lists its values, it is known whether the other side's keyword refuses any.
    let refuses_any = |schema: &Value, argument: Option<&Value>| {
        let refuses = |value| argument.is_none_or(|argument| accepts(keyword, argument, value) != Some(true));
        listed(schema).is_none_or(|values| values.iter().any(refuses))
    };
    let tighter = effect != Effect::Looser && refuses_any(old, after);
    Some((Effect::of(tighter, effect != Effect::Tighter && refuses_any(new, before))?, text))
}

fn effect(keyword: &str, old: &Value, new: &Value) -> Result<Option<Effect>, patterns::Undecided> {
    let (before, after) = (old.get(keyword), new.get(keyword));
    let of_bound = |order: Option<Ordering>, is_lower: bool| match order {
        Some(order) => {
            Effect::of(order.is_ne() && order.is_lt() == is_lower, order.is_ne() && order.is_gt() == is_lower)
        }
        None => Some(Effect::Both),
    };
    Ok(match (keyword, before, after) {
        ("minimum" | "exclusiveMinimum", ..) => of_bound(order_of_bounds(old, new, true), true),
        ("maximum" | "exclusiveMaximum", ..) => of_bound(order_of_bounds(old, new, false), false),
        ("minContains", ..) => of_bound(order(before.unwrap_or(&1.into()), after.unwrap_or(&1.into())), true),
        ("type", ..) => Effect::between(&types(before), &types(after)),
        ("dependentRequired", ..) => Effect::between(&dependencies(after), &dependencies(before)),
        ("pattern", ..) => {
            let [was, is] = [before, after].map(|pattern| pattern.and_then(Value::as_str).unwrap_or_default());
            match patterns::compare(was, is) {
                Err(_) if before.is_none() || after.is_none() => Effect::of(before.is_none(), after.is_none()),
                decided => decided?,
            }
        }
        ("multipleOf", Some(was), Some(is)) => {
            Effect::of(is_multiple(was, is) != Some(true), is_multiple(is, was) != Some(true))
        }
        ("minLength" | "minItems" | "minProperties", Some(was), Some(is)) => of_bound(order(was, is), true),
        ("maxLength" | "maxItems" | "maxProperties" | "maxContains", Some(was), Some(is)) => {
            of_bound(order(was, is), false)
        }
        _ if only_refuses(keyword) => Effect::of(after.is_some(), before.is_some()),
        _ => return Err(patterns::Undecided),
    })
}

/// Whether it is a keyword that a value can only fail, so that adding it never allows more.
fn only_refuses(keyword: &str) -> bool {
    ["anyOf", "oneOf", "not", "if", "x-kubernetes-embedded-resource"].contains(&keyword)
        || OF_ONE_TYPE.iter().any(|(_, keywords)| keywords.split(' ').any(|each| each == keyword))
}

/// Where the old lower or upper bound of a number stands from the new one.
fn order_of_bounds(old: &Value, new: &Value, is_lower: bool) -> Option<Ordering> {
    let (keywords, inward) =
        if is_lower { (["minimum", "exclusiveMinimum"], 1) } else { (["maximum", "exclusiveMaximum"], -1) };
    let none = Value::from(f64::from(-inward) * f64::MAX);
    // An exclusive bound lies just inside its number.
    let compare = |one: &(&Value, i32), other: &(&Value, i32)| Some(order(one.0, other.0)?.then(one.1.cmp(&other.1)));
    let [was, is] = [old, new].map(|schema| {
        let bounds = keywords.into_iter().zip([0, inward]).filter_map(|(name, shift)| Some((schema.get(name)?, shift)));
        bounds.fold((&none, 0), |most, each| if compare(&each, &most) == Some(inward.cmp(&0)) { each } else { most })
    });
    compare(&was, &is)
}

/// Integers are compared exactly, since a double cannot tell large ones apart.
fn order(old: &Value, new: &Value) -> Option<Ordering> {
    let (old, new) = (old.as_number()?, new.as_number()?);
    match (old.as_i128(), new.as_i128()) {
        (Some(old), Some(new)) => Some(old.cmp(&new)),
        _ => old.as_f64()?.partial_cmp(&new.as_f64()?),
    }
}

/// In decimal, as both validators work it out.
fn is_multiple(value: &Value, divisor: &Value) -> Option<bool> {
    let decimal = |number: &Value| {
        let text =
            number.as_number()?.as_i128().map(|it| it.to_string()).or(number.as_f64().map(|it| it.to_string()))?;
        let (whole, fraction) = text.split_once('.').unwrap_or((&text, ""));
        Some((format!("{whole}{fraction}").parse::<i128>().ok()?, 10_i128.checked_pow(fraction.len() as u32)?))
    };
    let ((value, value_scale), (divisor, divisor_scale)) = (decimal(value)?, decimal(divisor)?);
    Some(value.checked_mul(divisor_scale)?.checked_rem(divisor.checked_mul(value_scale)?)? == 0)
}

/// Whether one keyword takes one value, if that is easy to say.
fn accepts(keyword: &str, argument: &Value, value: &Value) -> Option<bool> {
    let length = || Value::from(value.as_str().unwrap_or_default().chars().count());
    Some(match keyword {
        "type" => types_of(value).iter().any(|name| types(Some(argument)).contains(name)),
        "minLength" | "maxLength" | "pattern" if !value.is_string() => true,
        "minLength" => order(&length(), argument)?.is_ge(),
        "maxLength" => order(&length(), argument)?.is_le(),
        "pattern" => super::matches(argument.as_str()?, value.as_str()?)?,
        "minimum" => order(value, argument)?.is_ge(),
        "maximum" => order(value, argument)?.is_le(),
        "exclusiveMinimum" => order(value, argument)?.is_gt(),
        "exclusiveMaximum" => order(value, argument)?.is_lt(),
        "multipleOf" => is_multiple(value, argument)?,
        _ => return None,
    })
}

/// Each member with one that it needs.
fn dependencies(keyword: Option<&Value>) -> BTreeSet<(&String, &str)> {
    let pairs = entries(keyword).flat_map(|(name, needed)| list(Some(needed)).iter().map(move |each| (name, each)));
    pairs.filter_map(|(name, needed)| Some((name, needed.as_str()?))).collect()
}

/// The types that a `type` keyword allows, with `integer` counted wherever `number` is.
pub fn types(keyword: Option<&Value>) -> BTreeSet<&'static str> {
    let Some(keyword) = keyword else { return TYPE_NAMES.into() };
    let has =
        |name: &str| keyword == name || keyword.as_array().is_some_and(|list| list.iter().any(|each| each == name));
    TYPE_NAMES.into_iter().filter(|name| has(name) || (*name == "integer" && has("number"))).collect()
}

/// The names of the types that have this value.
pub fn types_of(value: &Value) -> Vec<&'static str> {
    match value {
        Value::Null => vec!["null"],
        Value::Bool(_) => vec!["boolean"],
        Value::Number(number) if number.as_f64().is_some_and(|it| it.fract() == 0.0) => vec!["integer", "number"],
        Value::Number(_) => vec!["number"],
        Value::String(_) => vec!["string"],
        Value::Array(_) => vec!["array"],
        Value::Object(_) => vec!["object"],
    }
}

/// The only values that a simplified schema allows, if it lists them.
pub fn listed(schema: &Value) -> Option<&[Value]> {
    schema.get("enum")?.as_array().map(Vec::as_slice)
}

pub fn brief(value: &impl Display) -> String {
    const LONGEST: usize = 60;
    let text = value.to_string();
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text,
    }
}
