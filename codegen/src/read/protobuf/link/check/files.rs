//! The rules for a file's imports and options.

use std::collections::HashMap;

use super::Violations;
use crate::read::protobuf::{
    link::{Item, features::FieldPresence},
    tree,
};

pub(super) fn check(tree: &tree::File, report: &mut Violations<'_, '_>) {
    let (file, options) = (report.item, report.item.options());
    let mut seen = HashMap::new();
    for (import, imported) in file.imports() {
        let tree::Name { text, at } = &import.path;
        if let Some(earlier) = seen.insert(text, *at) {
            report.conflict(*at, format!("`{text}` is imported twice"), "remove one of the imports", earlier);
        }
        if import.kind != tree::ImportKind::Option && imported.is_some_and(is_lite) && !is_lite(file) {
            let message = format!("`{text}` has `optimize_for = LITE_RUNTIME`, so only such a file may import it");
            report.error_at(*at, message, "set the option in both files, or in neither");
        }
    }
    report.forbid_option(
        "features",
        file.features().presence == FieldPresence::Required,
        "a file may not make every field required",
        "set `LEGACY_REQUIRED` on single fields",
    );
    report.forbid_option(
        "java_string_check_utf8",
        tree.edition.has_features() && options.is_true("java_string_check_utf8"),
        "editions have no `java_string_check_utf8`",
        "use `features.(pb.java).utf8_validation`",
    );
    let is_generic = options.is_true("cc_generic_services") || options.is_true("java_generic_services");
    report.forbid_option(
        "optimize_for",
        is_lite(file) && is_generic && !tree.services.is_empty(),
        "a file with `LITE_RUNTIME` may not have generic services",
        "remove `cc_generic_services` and `java_generic_services`",
    );
}

/// Whether an item's file is meant for the lite runtime.
pub(super) fn is_lite(item: Item<'_>) -> bool {
    item.top().options().word("optimize_for") == Some("LITE_RUNTIME")
}
