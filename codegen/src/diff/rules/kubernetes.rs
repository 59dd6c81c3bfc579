//! Compares the keywords by which an API server checks a custom resource.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::{Effect, assertions::brief, list};

/// What a different value of one keyword does. `None` if the keyword is not one of these.
pub fn compare(keyword: &str, old: &Value, new: &Value) -> Option<Vec<(Effect, String)>> {
    let (before, after) = (old.get(keyword), new.get(keyword));
    Some(match keyword {
        "x-kubernetes-validations" => {
            let (before, after) = (expressions(before), expressions(after));
            let gained = after.iter().filter(|(key, _)| !before.contains_key(*key));
            let lost = before.iter().filter(|(key, _)| !after.contains_key(*key));
            let words = |verb: &str, rule: &str| format!("{verb} the CEL rule `{}`", brief(&rule));
            let gained = gained.map(|(_, rule)| (Effect::Tighter, words("now checks", rule)));
            gained.chain(lost.map(|(_, rule)| (Effect::Looser, words("no longer checks", rule)))).collect()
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
        "default" if before != after => {
            let text =
                after.map_or("no longer fills in a default".to_owned(), |it| format!("now fills in `{}`", brief(it)));
            vec![(Effect::Neutral, text)]
        }
        // The keys are compared with the list's type.
        "x-kubernetes-list-map-keys" | "x-kubernetes-structural" | "default" => Vec::new(),
        _ => return None,
    })
}

/// The rules, each under its text without spaces. Spaces count from its first quote to its last, and in a comment.
fn expressions(rules: Option<&Value>) -> BTreeMap<String, &str> {
    let squeeze = |text: &str| text.split_whitespace().collect::<String>();
    let key = |text: &str| match (text.find(['\'', '"']), text.rfind(['\'', '"'])) {
        _ if text.contains("//") => text.to_owned(),
        (Some(first), Some(last)) => [&squeeze(&text[..first]), &text[first..last], &squeeze(&text[last..])].concat(),
        _ => squeeze(text),
    };
    list(rules).iter().filter_map(|rule| rule["rule"].as_str()).map(|text| (key(text), text.trim())).collect()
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
