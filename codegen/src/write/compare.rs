//! Compares a folder with the files that it should hold.

use std::{
    fs::{self, File},
    io::{self, Read},
    path::{Path, PathBuf},
};

use walkdir::{DirEntry, WalkDir};

use super::{
    DriftKind, Folder, failure, git,
    manifest::{self, FileList},
};
use crate::{
    diagnostic::Diagnostic,
    emit::{Files, HEADER},
    source::Origin,
};

/// What a write has to do.
pub struct Comparison {
    pub before: FileList,
    pub after: FileList,
    pub changes: Vec<(DriftKind, String)>,
    /// Files that cannot be written, each with the thing of the user's that is in its way.
    pub blocked: Vec<(String, PathBuf)>,
    /// The files to be replaced or removed that are known to have been edited since they were written.
    pub edited: Vec<String>,
}

impl Comparison {
    pub fn new(folder: &Folder<'_>, files: &Files) -> Result<Self, Diagnostic> {
        let before = FileList::read(folder)?;
        let (mut names, mut changes, mut blocked) = (Vec::new(), Vec::new(), Vec::new());
        for (name, text) in files {
            if !manifest::is_inside(name) {
                let message = format!("the generated path {name:?} is outside the output folder");
                return Err(Diagnostic::error(&Origin::default(), message, "report this as a bug in schemaweld"));
            }
            let path = folder.root.join(name);
            let unreadable = |error| failure("read", &path, &error);
            let obstacle = match occupant(folder.root, name).map_err(unreadable)? {
                Occupant::Nothing => {
                    changes.push((DriftKind::Missing, name.clone()));
                    None
                }
                Occupant::File if holds(&path, text).map_err(unreadable)? => None,
                Occupant::File if before.names.contains(name) => {
                    changes.push((DriftKind::Stale, name.clone()));
                    None
                }
                Occupant::File => Some(path),
                Occupant::Other(obstacle) => Some(obstacle),
            };
            match obstacle {
                None => names.push(name.clone()),
                Some(_) if git::is_courtesy(name) => {}
                Some(obstacle) => blocked.push((name.clone(), obstacle)),
            }
        }
        if let Ok(Occupant::Other(obstacle)) = occupant(folder.root, folder.manifest) {
            blocked.push((folder.manifest.to_owned(), obstacle));
        }
        let mut orphans: Vec<&String> = before.names.iter().filter(|name| !files.contains_key(*name)).collect();
        orphans.retain(|name| folder.holds_file(name) && was_written(folder, &before, name));
        // Files with no header are removed first: only the marked files beside them show that they are ours.
        orphans.sort_by_key(|name| !has_no_header(name));
        changes.extend(orphans.into_iter().map(|name| (DriftKind::Orphan, name.clone())));

        let is_edited = |name: &String| {
            fs::read(folder.root.join(name)).is_ok_and(|content| before.vouches_for(name, &content) == Some(false))
        };
        let edited =
            changes.iter().map(|(_, name)| name.clone()).filter(|name| folder.keeps_hashes() && is_edited(name));
        let hashed = names.iter().filter(|_| folder.keeps_hashes());
        let hashes = hashed.map(|name| (name.clone(), manifest::hash(files[name].as_bytes()))).collect();
        Ok(Self {
            edited: edited.collect(),
            after: FileList::of(names.into_iter().collect(), hashes),
            before,
            changes,
            blocked,
        })
    }
}

/// Whether a listed file shows that it is ours. Anyone may have added a line to the list.
fn was_written(folder: &Folder<'_>, listed: &FileList, name: &str) -> bool {
    let is_marked = |name: &str| has_header(&folder.root.join(name));
    is_marked(name)
        || listed.vouches_for(name, &[]).is_some()
        || (has_no_header(name) && listed.names.iter().any(|other| top(other) == top(name) && is_marked(other)))
}

/// The generated files whose format has no comments.
fn has_no_header(name: &str) -> bool {
    ["typescript/package.json", "rust/tests/types.jsonl", "typescript/tests/types.jsonl"].contains(&name)
}

fn top(name: &str) -> Option<&str> {
    name.split('/').next()
}

fn holds(path: &Path, text: &str) -> io::Result<bool> {
    Ok(fs::metadata(path)?.len() == text.len() as u64 && fs::read(path)? == text.as_bytes())
}

/// What stands at a place in the folder.
pub enum Occupant {
    Nothing,
    /// A regular file, reached through no link.
    File,
    /// A link, or a file or folder where the other is needed. schemaweld writes none of these.
    Other(PathBuf),
}

pub fn occupant(root: &Path, name: &str) -> io::Result<Occupant> {
    let mut path = root.to_owned();
    let mut parts = name.split('/').peekable();
    while let Some(part) = parts.next() {
        path.push(part);
        let metadata = match fs::symlink_metadata(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Occupant::Nothing),
            other => other?,
        };
        let fits = if parts.peek().is_some() { metadata.is_dir() } else { metadata.is_file() };
        if !fits {
            return Ok(Occupant::Other(path));
        }
    }
    Ok(Occupant::File)
}

/// Files among ours that say they are generated but are on no list, as a bad merge leaves them.
///
/// `--check` reports them. `gen` leaves them, since one may be a copy that the user made.
pub fn strays(folder: &Folder<'_>, comparison: &Comparison) -> Vec<String> {
    let tops: std::collections::BTreeSet<&str> =
        comparison.after.names.iter().filter_map(|name| Some(name.split_once('/')?.0)).collect();
    let is_product = |entry: &DirEntry| git::BUILD_FOLDERS.iter().any(|name| entry.file_name() == *name);
    let walks = tops.into_iter().map(|top| WalkDir::new(folder.root.join(top)).follow_root_links(false));
    let entries = walks.flat_map(|walk| walk.into_iter().filter_entry(|entry| !is_product(entry))).flatten();
    let names = entries.filter(|entry| entry.file_type().is_file()).filter_map(|entry| {
        let name = entry.path().strip_prefix(folder.root).ok()?.to_str()?;
        Some(name.replace(std::path::MAIN_SEPARATOR, "/"))
    });
    let is_known = |name: &String| {
        comparison.before.names.contains(name)
            || comparison.after.names.contains(name)
            || comparison.blocked.iter().any(|(blocked, _)| blocked == name)
    };
    names.filter(|name| !is_known(name) && has_header(&folder.root.join(name))).collect()
}

fn has_header(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = File::open(path).and_then(|file| file.take(2 * HEADER.len() as u64).read_to_end(&mut start));
    read.is_ok() && String::from_utf8_lossy(&start).contains(HEADER)
}
