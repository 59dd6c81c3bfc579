//! Where a file is, when links lead to it.
//!
//! Build systems such as Bazel and Nix show a project as links into a store, where the files have
//! other names and no neighbours. So a file is named and resolved where its link is.

use std::path::{Component, Path, PathBuf};

/// An absolute path with no `.` or `..`. A link is followed only where `..` comes after it.
pub fn place(path: &Path) -> PathBuf {
    let mut place = PathBuf::new();
    for part in std::path::absolute(Path::new(".").join(path)).as_deref().unwrap_or(path).components() {
        if part == Component::ParentDir {
            place = if place.is_symlink() { place.canonicalize().unwrap_or(place) } else { place };
            place.pop();
        } else {
            place.push(part);
        }
    }
    place
}

/// A path that is the same however the file's folder was reached. Two links to one file still differ.
pub fn entry(path: &Path) -> PathBuf {
    let place = place(path);
    let real =
        place.parent().zip(place.file_name()).and_then(|(folder, name)| Some(folder.canonicalize().ok()?.join(name)));
    real.unwrap_or(place)
}
