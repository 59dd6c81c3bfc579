//! The list of the files that schemaweld wrote in a folder.
//!
//! It holds names and no hashes, so it changes only when a file comes or goes.

use std::{
    collections::BTreeSet,
    fs,
    path::{Component, Path},
};

use super::{
    Folder, failure,
    plan::{Occupant, occupant},
};
use crate::{diagnostic::Diagnostic, emit::HEADER};

pub const GENERATED: &str = ".schemaweld-files";
pub const VENDORED: &str = ".schemaweld-vendored";

#[derive(Default)]
pub struct Manifest {
    pub names: BTreeSet<String>,
    /// Empty if the folder has no manifest.
    pub text: String,
}

impl Manifest {
    pub fn of(names: impl IntoIterator<Item = String>) -> Self {
        let names: BTreeSet<String> = names.into_iter().collect();
        let mut text = format!("# {HEADER}\n# schemaweld replaces or removes these files, and no others.\n");
        text.extend(names.iter().flat_map(|name| [name.as_str(), "\n"]));
        Self { names, text }
    }

    /// Anyone may have edited it, so a line that leads out of the folder is passed over.
    pub fn read(folder: &Folder<'_>) -> Result<Self, Diagnostic> {
        let path = folder.root.join(folder.manifest);
        let unreadable = |error| failure("read", &path, &error);
        if !matches!(occupant(folder.root, folder.manifest).map_err(unreadable)?, Occupant::File) {
            return Ok(Self::default());
        }
        let text = fs::read_to_string(&path).map_err(unreadable)?;
        let names = text.lines().filter(|line| !line.starts_with('#') && *line != folder.manifest && is_inside(line));
        Ok(Self { names: names.map(str::to_owned).collect(), text })
    }
}

/// Whether a name is a plain relative path, spelled in the one way that we spell it.
pub fn is_inside(name: &str) -> bool {
    name.split('/').all(|part| {
        let first = Path::new(part).components().next();
        matches!(first, Some(Component::Normal(whole)) if whole == part) && !part.contains(char::is_control)
    })
}
