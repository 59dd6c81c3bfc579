//! Hashes of files.

use std::{collections::BTreeMap, path::PathBuf};

use sha2::{Digest, Sha256};

use crate::{
    diagnostic::Error,
    load,
    source::{Origin, Source},
};

/// Each file's hash, taken as it is read: with no byte order mark, and with `\n` for line ends.
pub fn of_files(files: &BTreeMap<String, PathBuf>) -> Result<BTreeMap<String, String>, Error> {
    let hash = |(name, path): (&String, &PathBuf)| {
        let bytes = load::bytes(path, &Origin::default())?;
        let hash = match std::str::from_utf8(&bytes) {
            Ok(text) => sha256(Source::new(path, text).text.as_bytes()),
            Err(_) => sha256(&bytes),
        };
        Ok((name.clone(), hash))
    };
    files.iter().map(hash).collect()
}

pub fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A short text as it is, and a longer one as its [`mark`].
pub fn short(text: &str) -> String {
    if text.len() <= 40 { text.to_owned() } else { mark(text.as_bytes()) }
}

/// `#` and the start of a hash: enough to see that something has changed.
pub fn mark(bytes: &[u8]) -> String {
    format!("#{}", &sha256(bytes)[..12])
}
