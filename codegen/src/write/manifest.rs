//! The list of the files that schemaweld wrote in a folder.
//!
//! That of `gen` holds only names, so it changes only when a file comes or goes. That of `vendor` also
//! has each file's hash, in a comment, since nothing else in its folder could tell an edit from an update.

use std::{
    collections::BTreeSet,
    fs,
    path::{Component, Path},
};

use super::{
    Folder,
    compare::{Occupant, occupant},
    failure,
};
use crate::{diagnostic::Diagnostic, digest::sha256, emit::HEADER};

pub const GENERATED: &str = ".schemaweld-files";
pub const VENDORED: &str = ".schemaweld-vendored";
const HASH_PREFIX: &str = "# sha256 ";

#[derive(Default)]
pub struct FileList {
    pub names: BTreeSet<String>,
    /// Names with their hashes. While a run is under way, a file may have two.
    pub hashes: BTreeSet<(String, String)>,
    /// Empty if the folder has no manifest.
    pub text: String,
}

impl FileList {
    pub fn of(names: BTreeSet<String>, hashes: BTreeSet<(String, String)>) -> Self {
        let mut text = format!("# {HEADER}\n# schemaweld replaces or removes these files, and no others.\n");
        text.extend(names.iter().flat_map(|name| [name.as_str(), "\n"]));
        text.extend(hashes.iter().map(|(name, hash)| format!("{HASH_PREFIX}{hash} {name}\n")));
        Self { names, hashes, text }
    }

    pub fn with(&self, other: &Self) -> Self {
        Self::of(&self.names | &other.names, &self.hashes | &other.hashes)
    }

    /// Whether the content is what was written under this name, if a hash was kept.
    pub fn vouches_for(&self, name: &str, content: &[u8]) -> Option<bool> {
        let kept = self.hashes.range((name.to_owned(), String::new())..).take_while(|(each, _)| each == name);
        kept.map(|(_, kept)| *kept == hash(content)).max()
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
        let hashes = text.lines().filter_map(|line| line.strip_prefix(HASH_PREFIX)?.split_once(' '));
        let hashes = hashes.map(|(hash, name)| (name.to_owned(), hash.to_owned())).collect();
        Ok(Self { names: names.map(str::to_owned).collect(), hashes, text })
    }
}

/// Line ends do not count, since git may convert them.
pub fn hash(content: &[u8]) -> String {
    sha256(String::from_utf8_lossy(content).replace("\r\n", "\n").as_bytes())
}

/// Whether a name is a plain relative path, spelled in the one way that we spell it.
pub fn is_inside(name: &str) -> bool {
    name.split('/').all(|part| {
        let first = Path::new(part).components().next();
        matches!(first, Some(Component::Normal(whole)) if whole == part) && !part.contains(char::is_control)
    })
}
