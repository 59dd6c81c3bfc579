//! The rules that edition 2024 has for names and for `export`.

use super::Violations;
use crate::read::protobuf::{
    link::{
        Decl, Item,
        features::{Exports, NamingStyle},
    },
    tree::{MAX_NUMBER, Visibility},
};

pub(super) fn check(report: &mut Violations<'_, '_>) {
    let item = report.item;
    let features = item.features();
    if features.exports == Exports::Strict && is_nested_export(item) {
        let message = "with `STRICT` visibility, a nested type may not be exported";
        report.forbid(true, message, "move it to the top of the file");
    }
    let Some(name) = item.decl().head().map(|head| head.name.text.as_str()).filter(|name| !name.is_empty()) else {
        return;
    };
    let (fits, case) = match item.decl() {
        _ if features.style == NamingStyle::Legacy => return,
        Decl::File(_) | Decl::Field(_) | Decl::Oneof(_) => (is_snake(name, u8::is_ascii_lowercase), "lower_snake_case"),
        Decl::EnumValue(_) => (is_snake(name, u8::is_ascii_uppercase), "UPPER_SNAKE_CASE"),
        _ => (name.starts_with(|first: char| first.is_ascii_uppercase()) && !name.contains('_'), "TitleCase"),
    };
    if !fits {
        let help = "rename it, or add `option features.enforce_naming_style = STYLE_LEGACY;`";
        report.error_at(item.name_at(), format!("`{name}` is not in {case}, as edition 2024 requires"), help);
    }
    if features.style == NamingStyle::Year2026 && is_like_an_accessor(item) {
        let help = "rename it, or use `features.enforce_naming_style = STYLE2024`";
        report.error_at(item.name_at(), format!("`{name}` could clash with a generated accessor"), help);
    }
}

/// It starts with a letter, all its letters are in one case, and a letter follows each underscore.
fn is_snake(name: &str, is_letter: fn(&u8) -> bool) -> bool {
    name.split('_').all(|word| word.as_bytes().first().is_some_and(is_letter))
        && name.bytes().all(|byte| is_letter(&byte) || !byte.is_ascii_alphabetic())
}

fn is_like_an_accessor(item: Item<'_>) -> bool {
    let holder = match (item.decl(), item.as_field()) {
        (Decl::Oneof(_), _) => item.parent(),
        (_, Some(field)) => field.holder().item,
        _ => return false,
    };
    let name = item.name();
    let stems = ["has_", "get_", "set_", "clear_"].into_iter().filter_map(|prefix| name.strip_prefix(prefix));
    let mut others = stems.chain(name.strip_suffix("_value")).filter_map(|stem| holder.member(stem));
    name == "descriptor" || others.any(|other| matches!(other.decl(), Decl::Field(_) | Decl::Oneof(_)))
}

fn is_nested_export(item: Item<'_>) -> bool {
    let Some(parent) = item.parent().as_message() else { return false };
    // A local message that can have no fields may serve as an enum's namespace.
    let is_namespace = parent.parent() == item.top()
        && parent.tree.visibility != Some(Visibility::Export)
        && matches!(parent.tree.reserved.ranges[..], [range] if (range.first, range.last) == (1, MAX_NUMBER));
    match item.decl() {
        Decl::Message(message) => message.visibility == Some(Visibility::Export),
        Decl::Enum(enumeration) => enumeration.visibility == Some(Visibility::Export) && !is_namespace,
        _ => false,
    }
}
