//! The rules for extensions, extension ranges, and the declarations that a range can have.

use std::collections::{HashMap, HashSet};

use super::{Violations, files::is_lite};
use crate::read::protobuf::{
    google,
    link::{Decl, Field, Item, Message, ValueType, values::Values},
    names,
    tree::{self, Edition, MAX_NUMBER, SCALARS},
};

/// The rules for one extension.
pub(super) fn check(field: Field<'_>, report: &mut Violations<'_, '_>) {
    let (holder, number) = (field.holder(), field.tree.number);
    match holder.range_of(number) {
        None => {
            let message = format!("`{}` has no extension range that holds {number}", holder.full_name());
            report.error_at(field.tree.number_at, message, "choose a number from its `extensions` statement");
        }
        Some(_) if holder.file().name == google::DESCRIPTOR || holder.holds_options() => {}
        Some(range) => match_declaration(field, range.options(), report),
    }
    report.forbid(field.is_required(), "an extension may not be required", "make it optional");
    let is_renamed = field.json_name() != names::json(field.name());
    report.forbid(is_renamed, "an extension may not have a `json_name`", "remove it");
    let is_refused = field.edition() == Edition::Proto3 && !holder.holds_options();
    report.forbid(is_refused, "in proto3, an extension must be a custom option", "use proto2 or an edition");
    let is_item = !field.is_repeated() && field.message_type().is_some() && !field.is_delimited();
    let message = "an extension of a MessageSet must be an optional message";
    report.forbid(holder.is_message_set() && !is_item, message, "wrap the value in a message");
    let message = "a file with `LITE_RUNTIME` may extend only messages of such files";
    report.forbid(is_lite(field.item) && !is_lite(holder.item), message, "remove `optimize_for`");
}

/// Reports extensions in one file that share a number. Those of different files may.
pub(super) fn check_numbers(file: Item<'_>, report: &mut Violations<'_, '_>) {
    let mut seen = HashMap::new();
    for field in file.all().filter_map(Item::as_field).filter(|field| field.is_extension()) {
        let (number, at) = (field.tree.number, field.tree.number_at);
        if let Some(earlier) = seen.insert((field.holder().id, number), at) {
            let message = format!("the extension number {number} is already used");
            report.conflict(at, message, "give each extension a number of its own", earlier);
        }
    }
}

/// The rules for a message's `extensions` statements.
pub(super) fn check_ranges(message: Message<'_>, report: &mut Violations<'_, '_>) {
    let mut declared_names = HashSet::new();
    for item in message.children() {
        let Decl::ExtensionRange(tree::ExtensionRange { range, .. }) = item.decl() else { continue };
        if message.edition() == Edition::Proto3 {
            report.error_at(range.at, "proto3 has no extension ranges", "use proto2 or an edition");
        }
        if range.last > MAX_NUMBER && !message.is_message_set() {
            report.error_at(range.at, format!("this range goes past {MAX_NUMBER}"), "end it with `max`");
        }
        let mut numbers = HashSet::new();
        for declaration in item.options().messages("declaration") {
            let number = declaration.number("number").unwrap_or(0);
            let fault = match (declaration.text("full_name"), declaration.text("type")) {
                _ if item.options().word("verification") == Some("UNVERIFIED") => "is in a range that is `UNVERIFIED`",
                _ if !range.contains(number) => "is outside its range",
                _ if !numbers.insert(number) => "repeats a number",
                (None, None) if declaration.is_true("reserved") => continue,
                (Some(name), Some(_)) if !declared_names.insert(name) => "repeats a name",
                (Some(name), Some(ty)) if is_full_name(name) && (is_keyword(ty) || is_full_name(ty)) => continue,
                _ => "lacks a `full_name` or a `type` with a leading dot",
            };
            let help = r#"write it like `{ number: 100, full_name: ".package.name", type: ".package.Type" }`"#;
            report.error_at(item.option_at("declaration"), format!("the declaration of {number} {fault}"), help);
        }
    }
}

/// An extension must be as its range declares it.
fn match_declaration(field: Field<'_>, range: Values<'_>, report: &mut Violations<'_, '_>) {
    let number = field.tree.number;
    let ty = match field.kind() {
        ValueType::Scalar(scalar) => SCALARS.iter().filter(|it| it.1 == scalar).map(|(keyword, ..)| *keyword).collect(),
        ValueType::Enum(enumeration) => format!(".{}", enumeration.full_name()),
        ValueType::Message(message) => format!(".{}", message.full_name()),
    };
    let fault = match range.messages("declaration").find(|each| each.number("number") == Some(number)) {
        None if range.has("declaration") || range.word("verification") == Some("DECLARATION") => "is not declared",
        None => return,
        Some(found) if found.is_true("reserved") => "is reserved",
        Some(found) if found.text("type") != Some(&ty) => "is declared with another type",
        Some(found) if found.text("full_name") != Some(&format!(".{}", field.full_name())) => {
            "is declared with another name"
        }
        Some(found) if found.is_true("repeated") != field.is_repeated() => "is declared with another label",
        Some(_) => return,
    };
    let message = format!("in `{}`, the extension number {number} {fault}", field.holder().full_name());
    report.error_at(field.tree.number_at, message, "make the extension and its range's `declaration` agree");
}

fn is_full_name(name: &str) -> bool {
    let is_part = |part: &str| !part.is_empty() && part.chars().all(names::is_word_character);
    name.strip_prefix('.').is_some_and(|name| name.split('.').all(is_part))
}

fn is_keyword(ty: &str) -> bool {
    ty == "enum" || tree::scalar(ty).is_some()
}
