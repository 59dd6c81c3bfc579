//! Compares the keywords by which an API server checks a custom resource.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{Effect, assertions::brief, list};

/// What a different value of one keyword does. `None` if the keyword is not one of these.
pub fn compare(keyword: &str, old: &Value, new: &Value) -> Option<Vec<(Effect, String)>> {
    let (before, after) = (old.get(keyword), new.get(keyword));
    Some(match keyword {
        "x-kubernetes-validations" => {
            let (before, after) = (expressions(before), expressions(after));
            let gained = after.difference(&before).map(|rule| (Effect::Tighter, "now checks", rule));
            let lost = before.difference(&after).map(|rule| (Effect::Looser, "no longer checks", rule));
            let words =
                |(effect, verb, rule): (_, _, &String)| (effect, format!("{verb} the CEL rule `{}`", brief(rule)));
            gained.chain(lost).map(words).collect()
        }
        "x-kubernetes-list-type" => {
            let (before, after) = (distinct_by(old), distinct_by(new));
            let text = match &after {
                None => "no longer checks that items differ".to_owned(),
                Some(keys) if keys.is_empty() => "now checks that items differ".to_owned(),
                Some(keys) => {
                    format!("now checks that items differ in `{}`", Vec::from_iter(keys.clone()).join("`, `"))
                }
            };
            let effect = Effect::of(!implies(&before, &after), !implies(&after, &before));
            effect.map(|effect| (effect, text)).into_iter().collect()
        }
        "x-kubernetes-preserve-unknown-fields" | "nullable" => {
            let what = if keyword == "nullable" { "`null`" } else { "unknown members" };
            match [before, after].map(|value| value.is_some_and(|value| value == true)) {
                [true, false] => vec![(Effect::Tighter, format!("now drops {what}, as the API server does"))],
                [false, true] => vec![(Effect::Looser, format!("now keeps {what}, as the API server does"))],
                _ => Vec::new(),
            }
        }
        // The keys are compared with the list's type, and a default with its field.
        "x-kubernetes-list-map-keys" | "x-kubernetes-structural" | "default" => Vec::new(),
        _ => return None,
    })
}

/// The rules, whatever their order, messages and spacing outside of quotes.
fn expressions(rules: Option<&Value>) -> BTreeSet<String> {
    let tidy = |text: &str| {
        let has_quotes = text.contains(['\'', '"']);
        if has_quotes { text.trim().to_owned() } else { text.split_whitespace().collect::<Vec<_>>().join(" ") }
    };
    list(rules).iter().filter_map(|rule| rule["rule"].as_str()).map(tidy).collect()
}

/// The members in which a list's items must differ. None of them stands for the whole item.
type Keys<'a> = Option<BTreeSet<&'a str>>;

fn distinct_by(schema: &Value) -> Keys<'_> {
    match schema["x-kubernetes-list-type"].as_str()? {
        "set" => Some(BTreeSet::new()),
        "map" => Some(list(schema.get("x-kubernetes-list-map-keys")).iter().filter_map(Value::as_str).collect()),
        _ => None,
    }
}

/// Whether items that differ as `one` asks also differ as `other` does.
fn implies(one: &Keys<'_>, other: &Keys<'_>) -> bool {
    match (one, other) {
        (Some(one), Some(other)) => other.is_empty() || (!one.is_empty() && one.is_subset(other)),
        (_, other) => other.is_none(),
    }
}
