//! Keeps two runs out of one folder. A lock lasts until its file is dropped or its process dies.

use std::{fs::File, io, path::Path};

/// Waits until no other run reads or writes the folder.
pub fn exclusive(folder: &Path) -> io::Result<File> {
    let file = open(folder)?;
    match file.lock() {
        Err(error) if error.kind() != io::ErrorKind::Unsupported => Err(error),
        _ => Ok(file),
    }
}

/// Waits until no other run writes the folder. A folder that cannot be locked has no writer.
pub fn shared(folder: &Path) -> Option<File> {
    open(folder).ok().filter(|file| file.lock_shared().is_ok())
}

/// The folder itself, so that the output holds no lock file.
#[cfg(unix)]
fn open(folder: &Path) -> io::Result<File> {
    File::open(folder)
}

/// Only files can be locked here, so a temporary one stands for the folder.
#[cfg(not(unix))]
fn open(folder: &Path) -> io::Result<File> {
    let key = crate::digest::sha256(folder.canonicalize()?.as_os_str().as_encoded_bytes());
    File::options().append(true).read(true).create(true).open(std::env::temp_dir().join(format!("schemaweld-{key}")))
}
