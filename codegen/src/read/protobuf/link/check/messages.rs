//! The rules that involve several parts of one message.

use std::collections::{HashMap, HashSet};

use super::{Violations, numbers::Unavailable};
use crate::read::protobuf::{
    link::Message,
    names,
    tree::{Edition, Field},
};

const MAX_FIELDS: usize = 65_535;

pub(super) fn check(message: Message<'_>, report: &mut Violations<'_, '_>) {
    let tree = message.tree;
    let excluded = Unavailable::new(&tree.reserved, &tree.extension_ranges, report);
    for range in excluded.ranges().filter(|range| range.first < 1 || range.last >= i32::MAX.into()) {
        report.error_at(range.at, "this range is outside the field numbers", "keep it from 1 to `max`");
    }
    let mut numbers = HashMap::with_capacity(tree.fields.len());
    for field in &tree.fields {
        excluded.check(&field.head.name, field.number, field.number_at, report);
        if let Some(earlier) = numbers.insert(field.number, field.number_at) {
            let problem = format!("the field number {} is already used", field.number);
            report.conflict(field.number_at, problem, "give each field a number of its own", earlier);
        }
    }
    let used: HashSet<usize> = tree.fields.iter().filter_map(|field| field.oneof).collect();
    for (_, oneof) in tree.oneofs.iter().enumerate().filter(|(index, _)| !used.contains(index)) {
        report.error_at(
            oneof.name.at,
            format!("the oneof `{}` has no fields", oneof.name.text),
            "add one, or remove it",
        );
    }
    if tree.fields.len() > MAX_FIELDS {
        report.error_at(message.name_at(), format!("this message has more than {MAX_FIELDS} fields"), "split it");
    }
    if message.is_message_set() {
        report.forbid(message.edition() == Edition::Proto3, "proto3 has no MessageSets", "use `google.protobuf.Any`");
        report.forbid(!tree.fields.is_empty(), "a MessageSet may have only extensions", "remove its fields");
    }
    if !message.options().is_true("deprecated_legacy_json_field_conflicts") {
        json_names(&tree.fields, message.features().distinct_json_names, report);
    }
}

/// Two explicit `json_name`s must always differ. Default JSON names must differ only if `distinct` is set.
fn json_names(fields: &[Field], distinct: bool, report: &mut Violations<'_, '_>) {
    if !distinct && fields.iter().all(|field| field.json_name.is_none()) {
        return;
    }
    let (mut derived_names, mut final_names) = (HashMap::new(), HashMap::new());
    for field in fields {
        let (name, derived) = (&field.head.name, names::json(&field.head.name.text));
        let chosen = field.json_name.as_ref().filter(|chosen| **chosen != derived);
        let json = chosen.unwrap_or(&derived);
        if json.starts_with('[') && json.ends_with(']') {
            report.error_at(
                name.at,
                "a JSON name in brackets would read as an extension",
                "choose another `json_name`",
            );
        }
        let (first, first_chose) = *final_names.entry(json.clone()).or_insert((name, chosen.is_some()));
        let first_derived = *derived_names.entry(derived.clone()).or_insert(name);
        let clash =
            |json: &str, first: &str| format!("`{}` and `{first}` have the same JSON name, `{json}`", name.text);
        if distinct && !std::ptr::eq(first_derived, name) {
            report.conflict(name.at, clash(&derived, &first_derived.text), "rename one of them", first_derived.at);
        } else if !std::ptr::eq(first, name) && (distinct || first_chose && chosen.is_some()) {
            report.conflict(name.at, clash(json, &first.text), "give one of them another `json_name`", first.at);
        }
    }
}
