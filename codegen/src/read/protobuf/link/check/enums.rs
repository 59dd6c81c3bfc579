//! The rules for an enum's values.

use std::collections::HashMap;

use super::{Violations, numbers::Unavailable};
use crate::read::protobuf::{link::Enum, names, tree::Edition};

pub(super) fn check(enumeration: Enum<'_>, report: &mut Violations<'_, '_>) {
    let (tree, options) = (enumeration.tree, enumeration.options());
    report.forbid(tree.values.is_empty(), "this enum has no values", "add one");
    if let Some(first) = tree.values.first().filter(|first| first.number != 0 && !enumeration.is_closed()) {
        report.error_at(first.head.at, "an open enum's first value must be zero", "put a value that is `= 0` first");
    }

    let excluded = Unavailable::new(&tree.reserved, &[], report);
    let may_look_alike =
        enumeration.edition() == Edition::Proto2 && options.is_true("deprecated_legacy_json_field_conflicts");
    let (mut numbers, mut short_names) = (HashMap::new(), HashMap::new());
    for value in &tree.values {
        let name = &value.head.name;
        excluded.check(name, value.number.into(), name.at, report);
        if let Some(earlier) = numbers.insert(value.number, name).filter(|_| !options.is_true("allow_alias")) {
            let message = format!("`{}` has the same number as `{}`", name.text, earlier.text);
            report.conflict(name.at, message, "change it, or add `option allow_alias = true;`", earlier.at);
        }
        let first = *short_names.entry(names::short_value(enumeration.name(), &name.text)).or_insert(value);
        if first.number != value.number && !may_look_alike {
            let first = &first.head.name;
            let message = format!("`{}` and `{}` differ only in case or by the enum's name", name.text, first.text);
            let help = "rename one of them, or in proto2 add `option deprecated_legacy_json_field_conflicts = true;`";
            report.conflict(name.at, message, help, first.at);
        }
    }
    let has_effect = options.is_true("allow_alias") && numbers.len() < tree.values.len();
    let is_written = tree.head.options.standard("allow_alias").is_some();
    report.forbid_option("allow_alias", is_written && !has_effect, "this `allow_alias` has no effect", "remove it");
}
