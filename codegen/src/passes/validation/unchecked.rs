//! Says that `validate` does not check the rules that protobuf options state.

use crate::{
    diagnostic::{Diagnostic, Diagnostics},
    model::{Kind, Model},
};

/// Gives one note for all the messages that have such rules.
pub fn report(model: &Model, diagnostics: &mut Diagnostics) {
    let mut ruled = model.types.iter().filter(|(_, def)| match &def.kind {
        Kind::Record(record) => record.proto.as_ref().is_some_and(|message| message.has_validation_options),
        _ => false,
    });
    let Some((id, first)) = ruled.next() else { return };
    let subject = match ruled.count() {
        0 => format!("`{id}` has"),
        others => format!("`{id}` and {others} more have"),
    };
    let message = format!("{subject} protovalidate or protoc-gen-validate rules, which `validate` does not check");
    diagnostics.push(Diagnostic::note(&first.origin, message, "check those rules with a protovalidate library"));
}
