//! Resolves the type names in fields and methods.

use super::{
    features::Exports,
    item::Item,
    lookup::{Visible, Wanted},
    pool::{Decl, Id, Links},
};
use crate::{
    diagnostic::Diagnostic,
    read::protobuf::tree::{FieldType, Name, Visibility},
};

/// What the names in an item refer to, if it has any.
pub(super) fn links(item: Item<'_>, visible: &Visible) -> Result<Option<Links>, Diagnostic> {
    let message = |name: &Name| named_type(item, name, visible, Wanted::Anything, false);
    Ok(Some(match item.decl() {
        Decl::Field(field) => Links::Field {
            message: field.extendee.as_ref().map_or(Ok(item.parent().id), message)?,
            ty: match &field.ty {
                FieldType::Scalar(_) => None,
                FieldType::Named(name) => Some(named_type(item, name, visible, Wanted::Type, true)?),
                FieldType::Group(name) => Some(named_type(item, name, visible, Wanted::Type, false)?),
            },
        },
        Decl::Method(method) => Links::Method { input: message(&method.input)?, output: message(&method.output)? },
        _ => return Ok(None),
    }))
}

fn named_type(user: Item<'_>, name: &Name, visible: &Visible, wanted: Wanted, or_enum: bool) -> Result<Id, Diagnostic> {
    let found = visible.resolve(name, user, user.scope(), wanted)?;
    let refuse =
        |message: String, help: &str| user.error_at(name.at, message, help).also(&found.origin(), "declared here");
    let marked = match found.decl() {
        Decl::Message(message) => message.visibility,
        Decl::Enum(enumeration) if or_enum => enumeration.visibility,
        other => {
            let needed = if or_enum { "a message or an enum" } else { "a message" };
            let message = format!("`{}` is {}, not {needed}", name.text, other.noun());
            return Err(refuse(message, "name the type in full, with a leading dot"));
        }
    };
    let is_exported = match (marked, found.features().exports) {
        (Some(marked), _) => marked == Visibility::Export,
        (None, Exports::TopLevel) => found.parent() == found.top(),
        (None, exports) => exports == Exports::All,
    };
    // A descriptor has been checked by its compiler, which then dropped the feature that exports its types.
    if !is_exported && found.top() != user.top() && found.file().source.is_some() {
        let message = format!("`{}` is local to {}", found.full_name(), found.file().name);
        return Err(refuse(message, "declare it with `export`"));
    }
    Ok(found.id)
}
