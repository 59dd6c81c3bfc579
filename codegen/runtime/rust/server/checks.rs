//! The checks of one place that JSON Schema has no keyword for, apart from CEL rules.

use std::collections::HashSet;

use serde_json::Value;

use super::{
    formats,
    names::Name,
    structure::{Place, step},
};
use crate::Violation;

/// The most that the keys and values of an object's annotations may take up.
const MAX_ANNOTATION_BYTES: usize = 256 << 10;

pub(super) fn run(place: &Place<'_>, violations: &mut Vec<Violation>) {
    let keywords = place.structure.keywords;
    if let (Some(text), Some(format)) = (place.value.as_str(), keywords["x-kubernetes-format"].as_str()) {
        let is_wrong = !formats::fits(format, text);
        violations.extend(is_wrong.then(|| place.violation("", format!("{} is not a valid {format}", place.value))));
    }
    if let (Some(items), Some(keys)) = (place.value.as_array(), keywords["x-kubernetes-list-map-keys"].as_array()) {
        unique_keys(place, items, keys, violations);
    }
    if place.structure.is_resource() && place.value.is_object() {
        resource(place, violations);
        labels_and_annotations(place, violations);
    }
}

fn unique_keys(place: &Place<'_>, items: &[Value], keys: &[Value], violations: &mut Vec<Violation>) {
    let mut seen = HashSet::new();
    for (index, item) in items.iter().enumerate().filter(|(_, item)| item.is_object()) {
        let key = keys.iter().filter_map(Value::as_str).filter_map(|name| Some((name, item.get(name)?.clone())));
        if let Some(earlier) = seen.replace(key.collect::<Value>()) {
            violations.push(place.violation(&format!("/{index}"), format!("an earlier item has the key {earlier}")));
        }
    }
}

/// A name that is missing is not reported: a client often adds it last.
fn resource(place: &Place<'_>, violations: &mut Vec<Violation>) {
    let scope = &place.structure.keywords["x-kubernetes-scope"];
    let is_embedded = scope.is_null();
    for member in ["apiVersion", "kind"] {
        if is_embedded && place.value[member].as_str().is_none_or(str::is_empty) {
            violations.push(place.violation("", format!("an embedded resource must have `{member}`")));
        }
    }
    let names = [
        ("name", Some(if is_embedded { Name::PathSegment } else { Name::Subdomain })),
        ("generateName", (!is_embedded).then_some(Name::SubdomainPrefix)),
        ("namespace", (scope != "Cluster").then_some(Name::Label)),
    ];
    for (member, rule) in names {
        let text = place.value["metadata"][member].as_str().filter(|text| !text.is_empty());
        let problem = rule.zip(text).and_then(|(rule, text)| rule.problem(text));
        violations.extend(problem.map(|problem| place.violation(&format!("/metadata/{member}"), problem)));
    }
}

fn labels_and_annotations(place: &Place<'_>, violations: &mut Vec<Violation>) {
    let entries = |map: &str| {
        let entries = place.value["metadata"][map].as_object().into_iter().flatten();
        entries.map(|(key, value)| (key, value.as_str().unwrap_or_default()))
    };
    let mut report = |map: &str, key: &str, problem: Option<&str>| {
        violations.extend(problem.map(|problem| place.violation(&format!("/metadata/{map}{}", step(key)), problem)));
    };
    for (key, value) in entries("labels") {
        report("labels", key, Name::Qualified.problem(key).or(Name::LabelValue.problem(value)));
    }
    for (key, _) in entries("annotations") {
        report("annotations", key, Name::Qualified.problem(&key.to_lowercase()));
    }
    if entries("annotations").map(|(key, value)| key.len() + value.len()).sum::<usize>() > MAX_ANNOTATION_BYTES {
        violations.push(place.violation("/metadata/annotations", "must take up at most 256 KiB"));
    }
}
