//! Changes files one whole file at a time, and takes every change back unless all succeed.

use std::{
    fs, io,
    path::{Path, PathBuf},
};

use super::failure;
use crate::diagnostic::Diagnostic;

/// Holds new files until they are whole, and old ones until the run succeeds. It is inside the
/// output because a rename is atomic only within one file system.
pub const STAGING: &str = ".schemaweld-staging";

/// Changes to a folder that the caller has locked. Dropping it without a commit undoes them.
pub struct Transaction<'a> {
    root: &'a Path,
    staging: PathBuf,
    undo: Vec<Undo>,
}

enum Undo {
    RemoveFile(PathBuf),
    RemoveFolder(PathBuf),
    Restore { backup: PathBuf, path: PathBuf },
}

impl<'a> Transaction<'a> {
    /// Also clears away what a killed run left.
    pub fn begin(root: &'a Path) -> Result<Self, Diagnostic> {
        let staging = root.join(STAGING);
        if fs::symlink_metadata(&staging).is_ok() {
            fs::remove_dir_all(&staging).map_err(|error| failure("remove", &staging, &error))?;
        }
        Ok(Self { root, staging, undo: Vec::new() })
    }

    /// Creates or replaces a file. At every moment it is either wholly old or wholly new.
    pub fn put(&mut self, name: &str, text: &str) -> Result<(), Diagnostic> {
        let (path, staged) = (self.root.join(name), self.scratch("new")?);
        self.replace(&path, &staged, text).map_err(|error| failure("write", &path, &error))
    }

    pub fn remove(&mut self, name: &str) -> Result<(), Diagnostic> {
        let (path, backup) = (self.root.join(name), self.scratch("old")?);
        fs::rename(&path, &backup).map_err(|error| failure("remove", &path, &error))?;
        self.undo.push(Undo::Restore { backup, path });
        Ok(())
    }

    pub fn commit(mut self) {
        self.undo.clear();
    }

    fn replace(&mut self, path: &Path, staged: &Path, text: &str) -> io::Result<()> {
        fs::write(staged, text)?;
        let undo = if path.exists() {
            // A link keeps the timestamp, but not every file system has them.
            let backup = staged.with_extension("old");
            fs::hard_link(path, &backup).or_else(|_| fs::copy(path, &backup).map(drop))?;
            Undo::Restore { backup, path: path.to_owned() }
        } else {
            self.create_parents(path)?;
            Undo::RemoveFile(path.to_owned())
        };
        fs::rename(staged, path)?;
        self.undo.push(undo);
        Ok(())
    }

    fn create_parents(&mut self, path: &Path) -> io::Result<()> {
        let absent: Vec<&Path> = path.ancestors().skip(1).take_while(|folder| !folder.exists()).collect();
        for folder in absent.into_iter().rev() {
            fs::create_dir(folder)?;
            self.undo.push(Undo::RemoveFolder(folder.to_owned()));
        }
        Ok(())
    }

    /// An unused path in the staging folder, which a run with nothing to change never creates.
    fn scratch(&self, extension: &str) -> Result<PathBuf, Diagnostic> {
        if self.undo.is_empty() {
            fs::create_dir(&self.staging).map_err(|error| failure("write in", self.root, &error))?;
        }
        Ok(self.staging.join(format!("{}.{extension}", self.undo.len())))
    }
}

impl Drop for Transaction<'_> {
    /// A step that fails here cannot be reported, and the next run repairs it.
    fn drop(&mut self) {
        while let Some(step) = self.undo.pop() {
            let _ = match step {
                Undo::RemoveFile(path) => fs::remove_file(path),
                Undo::RemoveFolder(path) => fs::remove_dir(path),
                Undo::Restore { backup, path } => {
                    path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::rename(backup, path))
                }
            };
        }
        let _ = fs::remove_dir_all(&self.staging);
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::Transaction;

    #[test]
    fn a_failure_takes_every_change_back() {
        let folder = tempfile::tempdir().unwrap();
        let names = ["replaced", "removed"];
        names.iter().for_each(|name| fs::write(folder.path().join(name), "old").unwrap());

        let mut transaction = Transaction::begin(folder.path()).unwrap();
        transaction.put("replaced", "new").unwrap();
        transaction.put("new/folder/file", "new").unwrap();
        transaction.remove("removed").unwrap();
        transaction.put("replaced/is no folder", "new").unwrap_err();
        drop(transaction);

        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
        assert_eq!(names.map(|name| fs::read_to_string(folder.path().join(name)).unwrap()), ["old"; 2]);
    }
}
