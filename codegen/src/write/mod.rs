//! Makes a folder hold a set of files: all or nothing, and touching only what schemaweld wrote.

mod compare;
mod git;
mod lock;
mod manifest;
mod transaction;

use std::{
    fmt, fs, io,
    path::{Path, PathBuf},
};

pub use self::git::git_files;
use self::{compare::Comparison, manifest::FileList, transaction::Transaction};
use crate::{
    diagnostic::{Diagnostic, Diagnostics, Error},
    emit::Files,
    source::Origin,
};

/// A file in the output folder that differs from what the schemas give.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Drift {
    /// How it differs.
    pub kind: DriftKind,
    /// The file, with the output folder in front.
    pub path: PathBuf,
}

/// How a file differs from what the schemas give.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum DriftKind {
    /// Its content is different.
    Stale,
    /// It does not exist.
    Missing,
    /// It was generated once, and no longer is.
    Orphan,
}

impl fmt::Display for Drift {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let word = match self.kind {
            DriftKind::Stale => "stale",
            DriftKind::Missing => "missing",
            DriftKind::Orphan => "orphan",
        };
        write!(formatter, "{word:<8} {}", self.path.display())
    }
}

/// A folder that schemaweld writes to, and perhaps shares with files of the user's.
pub struct Folder<'a> {
    root: &'a Path,
    /// The file that lists what is ours. Each command has its own, so neither removes the other's work.
    manifest: &'static str,
    overwrites_edits: bool,
}

impl<'a> Folder<'a> {
    /// The output of `gen`.
    pub fn generated(root: &'a Path) -> Self {
        Self { root, manifest: manifest::GENERATED, overwrites_edits: true }
    }

    /// The destination of `vendor`.
    pub fn vendored(root: &'a Path, overwrites_edits: bool) -> Self {
        Self { root, manifest: manifest::VENDORED, overwrites_edits }
    }

    fn keeps_hashes(&self) -> bool {
        self.manifest == manifest::VENDORED
    }

    /// The files that earlier runs wrote here and that are gone.
    pub fn missing(&self) -> Result<Vec<String>, Error> {
        let _lock = lock::shared(self.root);
        Ok(FileList::read(self)?.names.into_iter().filter(|name| !self.holds_file(name)).collect())
    }

    /// The files that earlier runs wrote here and that still exist.
    pub fn read(&self) -> Result<Files, Error> {
        let _lock = lock::shared(self.root);
        let mut files = Files::new();
        for name in FileList::read(self)?.names {
            if self.holds_file(&name) {
                let path = self.root.join(&name);
                files.insert(name, fs::read_to_string(&path).map_err(|error| failure("read", &path, &error))?);
            }
        }
        Ok(files)
    }

    /// Lists how the folder differs from `files`, and writes nothing.
    pub fn check(&self, files: &Files) -> Result<Vec<Drift>, Error> {
        let _lock = lock::shared(self.root);
        let comparison = Comparison::new(self, files)?;
        let mut drift = self.drift(&comparison);
        let blocked = comparison.blocked.iter().map(|(name, _)| self.drifted(DriftKind::Stale, name));
        let strays = compare::strays(self, &comparison).into_iter().map(|name| self.drifted(DriftKind::Orphan, &name));
        drift.extend(blocked.chain(strays));
        if comparison.before.text != comparison.after.text {
            let kind = if comparison.before.text.is_empty() { DriftKind::Missing } else { DriftKind::Stale };
            drift.push(self.drifted(kind, self.manifest));
        }
        drift.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(drift)
    }

    /// Makes the folder hold `files`, and lists what had to change. On an error it is as it was.
    pub fn write(&self, files: &Files) -> Result<Vec<Drift>, Error> {
        self.stage(files).map(Staged::commit)
    }

    /// Makes the folder hold `files` until the result is dropped, or for good if it is committed.
    fn stage(&self, files: &Files) -> Result<Staged<'a>, Error> {
        fs::create_dir_all(self.root).map_err(|error| failure("create", self.root, &error))?;
        let lock = lock::exclusive(self.root).map_err(|error| failure("lock", self.root, &error))?;
        let comparison = Comparison::new(self, files)?;
        self.refuse_losses(&comparison)?;

        let mut transaction = Transaction::begin(self.root)?;
        // The list covers both sets of files while they change, so that a run that is killed
        // leaves nothing that the next run would take for the user's.
        let during = comparison.before.with(&comparison.after);
        let is_listed = during.names == comparison.before.names && during.hashes == comparison.before.hashes;
        let listed = if is_listed { &comparison.before } else { &during };
        if listed.text != comparison.before.text {
            transaction.put(self.manifest, &listed.text)?;
        }
        for (kind, name) in &comparison.changes {
            match kind {
                DriftKind::Stale | DriftKind::Missing => transaction.put(name, &files[name])?,
                DriftKind::Orphan => transaction.remove(name)?,
            }
        }
        for name in comparison.before.names.difference(&comparison.after.names) {
            self.remove_empty_parents(name);
        }
        if listed.text != comparison.after.text {
            transaction.put(self.manifest, &comparison.after.text)?;
        }
        Ok(Staged { transaction, drift: self.drift(&comparison), _lock: lock })
    }

    fn refuse_losses(&self, comparison: &Comparison) -> Result<(), Error> {
        let mut diagnostics = Diagnostics::default();
        for (_, path) in &comparison.blocked {
            let message = format!("{} is in the way, and schemaweld did not write it", path.display());
            diagnostics.error(&Origin::default(), message, "move or delete it, or choose another output folder");
        }
        for name in comparison.edited.iter().filter(|_| !self.overwrites_edits) {
            let message = format!("{} was edited after it was copied here", self.root.join(name).display());
            diagnostics.error(
                &Origin::default(),
                message,
                "save the edit elsewhere, and pass `--force` to overwrite it",
            );
        }
        diagnostics.stop_on_error()
    }

    /// A link can give one folder two names, and then its second lock would wait for its first.
    fn refuse_same_as<'b>(&self, mut others: impl Iterator<Item = &'b Folder<'b>>) -> Result<(), Error> {
        let Ok(own) = self.root.canonicalize() else { return Ok(()) };
        let Some(other) = others.find(|other| other.root.canonicalize().is_ok_and(|path| path == own)) else {
            return Ok(());
        };
        let message = format!("{} and {} are the same folder", other.root.display(), self.root.display());
        Err(Diagnostic::error(&Origin::default(), message, "give each output a folder of its own").into())
    }

    fn drift(&self, comparison: &Comparison) -> Vec<Drift> {
        comparison.changes.iter().map(|(kind, name)| self.drifted(*kind, name)).collect()
    }

    fn drifted(&self, kind: DriftKind, name: &str) -> Drift {
        Drift { kind, path: self.root.join(name) }
    }

    fn holds_file(&self, name: &str) -> bool {
        matches!(compare::occupant(self.root, name), Ok(compare::Occupant::File))
    }

    fn remove_empty_parents(&self, name: &str) {
        if matches!(compare::occupant(self.root, name), Ok(compare::Occupant::Nothing)) {
            for (end, _) in name.rmatch_indices('/') {
                // `remove_dir` fails unless the folder is empty, so a folder in use stays.
                let _ = fs::remove_dir(self.root.join(&name[..end]));
            }
        }
    }
}

/// A written folder whose changes can still be taken back.
struct Staged<'a> {
    transaction: Transaction<'a>,
    drift: Vec<Drift>,
    /// It comes last, so that it is released only after any changes are taken back.
    _lock: fs::File,
}

impl Staged<'_> {
    fn commit(self) -> Vec<Drift> {
        self.transaction.commit();
        self.drift
    }
}

/// Writes several folders. On an error in any of them, all are as they were.
pub fn write_all(folders: &[(Folder<'_>, Files)]) -> Result<Vec<Drift>, Error> {
    // A file of the user's in a later folder is found before an earlier folder is even created.
    for (folder, files) in folders.iter().skip(1) {
        folder.refuse_losses(&Comparison::new(folder, files)?)?;
    }
    let mut staged = Vec::new();
    for (index, (folder, files)) in folders.iter().enumerate() {
        folder.refuse_same_as(folders[..index].iter().map(|(earlier, _)| earlier))?;
        staged.push(folder.stage(files)?);
    }
    Ok(staged.into_iter().flat_map(Staged::commit).collect())
}

/// Checks several folders.
pub fn check_all(folders: &[(Folder<'_>, Files)]) -> Result<Vec<Drift>, Error> {
    Ok(folders.iter().map(|(folder, files)| folder.check(files)).collect::<Result<Vec<_>, _>>()?.concat())
}

/// The error for a file operation that failed.
pub fn failure(verb: &str, path: &Path, error: &io::Error) -> Diagnostic {
    let message = format!("cannot {verb} {}: {error}", path.display());
    Diagnostic::error(&Origin::default(), message, "check the path, its permissions and the free space")
}
