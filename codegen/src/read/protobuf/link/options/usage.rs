//! Checks that each option can be encoded, and may be set on its kind of declaration and in its file's edition.

use super::{OptionMessage, Value};
use crate::{
    diagnostic::Diagnostic,
    read::protobuf::{
        link::{Item, ValueType},
        tree::{Constant, MAX_NUMBER},
    },
};

/// Refuses a value that could not be encoded. The fields of the item's own file have not been checked yet.
pub(super) fn check_numbers(item: Item<'_>, record: &OptionMessage<'_>) -> Result<(), Diagnostic> {
    for slot in record.0.values() {
        let is_item = slot.field.holder().is_message_set() && slot.field.message_type().is_some();
        if !(1..=MAX_NUMBER).contains(&slot.field.tree.number) && !is_item {
            let message = format!("the number of `{}` is out of range", slot.field.full_name());
            return Err(item.error_at(slot.at, message, format!("give it one from 1 to {MAX_NUMBER}")));
        }
        for value in &slot.values {
            if let Value::Message(inner) = value {
                check_numbers(item, inner)?;
            }
        }
    }
    Ok(())
}

pub(super) fn check(item: Item<'_>, record: &OptionMessage<'_>) -> Result<(), Diagnostic> {
    for slot in record.0.values() {
        let targets: Vec<i64> = slot.field.options().numbers("targets").collect();
        // protoc checks this only in the files that it is asked to compile.
        if item.file().is_input && !targets.is_empty() && !targets.contains(&item.decl().terms().2) {
            let message = format!("`{}` may not be set on {}", slot.field.full_name(), item.decl().noun());
            return Err(item.error_at(slot.at, message, "move it to a declaration that its `targets` list"));
        }
        edition(item, slot.field.item, slot.at)?;
        for value in &slot.values {
            match (value, slot.field.kind()) {
                (Value::Message(inner), _) => check(item, inner)?,
                (Value::Constant(Constant::Integer(number)), ValueType::Enum(enumeration)) => {
                    enumeration.numbered(*number as i64).map_or(Ok(()), |value| edition(item, value.item, slot.at))?;
                }
                _ => {}
            }
        }
    }
    Ok(())
}

/// Checks the `feature_support` of a field or a value that `item` uses.
fn edition(item: Item<'_>, used: Item<'_>, at: usize) -> Result<(), Diagnostic> {
    let (support, edition) = (used.options().message("feature_support"), item.edition() as i64);
    let refuse = |why: &str, key: &str, help: &str| {
        let since = support.word(key).unwrap_or_default().trim_start_matches("EDITION_");
        Err(item.error_at(at, format!("`{}` {why} edition {since}", used.full_name()), help))
    };
    if support.number("edition_introduced").is_some_and(|first| edition < first) {
        return refuse(
            "needs",
            "edition_introduced",
            "change the file's first statement to that edition, or remove this",
        );
    }
    if support.number("edition_removed").is_some_and(|end| edition >= end) {
        return refuse("was removed in", "edition_removed", support.text("removal_error").unwrap_or("remove it"));
    }
    Ok(())
}
