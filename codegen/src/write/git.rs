//! Files that tell git how to treat the output.

use super::{manifest, transaction};
use crate::{
    emit::{Files, HEADER},
    stored,
};

const ATTRIBUTES: &str = ".gitattributes";
const IGNORE: &str = ".gitignore";

/// The folders that building the output makes.
pub const BUILD_FOLDERS: [&str; 3] = ["target", "node_modules", "dist"];

/// Keeps line ends as they were written, and build products out of commits.
///
/// Every pattern is anchored to our own files, since the output folder may hold others.
pub fn git_files() -> Files {
    let ours = [ATTRIBUTES, IGNORE, manifest::GENERATED, stored::FILE_NAME, "rust/**", "typescript/**"];
    let products = [
        transaction::STAGING,
        "rust/Cargo.lock",
        "rust/target",
        "typescript/dist",
        "typescript/node_modules",
        "typescript/package-lock.json",
    ];
    let attributes = ours.map(|pattern| format!("/{pattern} text eol=lf\n")).concat();
    let ignore = products.map(|pattern| format!("/{pattern}\n")).concat();
    Files::from([
        (ATTRIBUTES.to_owned(), format!("# {HEADER}\n{attributes}")),
        (IGNORE.to_owned(), format!("# {HEADER}\n{ignore}")),
    ])
}

/// Whether the output works without this file, so that a user's file of the same name is left alone.
pub fn is_courtesy(name: &str) -> bool {
    name == ATTRIBUTES || name == IGNORE
}
