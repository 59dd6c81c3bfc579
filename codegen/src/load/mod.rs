//! Reads input files from the disk, within limits.

mod json;
mod path;
mod yaml;

use std::{fs, path::Path, sync::Arc};

pub use self::path::{entry, place};
use crate::{
    diagnostic::Diagnostic,
    source::{Document, Format, MAX_DEPTH, Origin, Source},
};

/// The largest input file, in bytes.
const MAX_FILE_SIZE: u64 = 64 << 20;
/// The most values and member names in a YAML file, and in a JSON file for each 4 GiB of memory.
/// Each takes far more memory than text.
const MAX_VALUES: usize = 8_000_000;

/// Reads a file's documents: one for JSON, one or more for YAML. `warn` is called for each key that the file gives
/// twice.
pub fn documents(
    path: &Path,
    wanted_by: &Origin,
    warn: &mut dyn FnMut(Diagnostic),
) -> Result<Vec<Document>, Diagnostic> {
    let source = text(path, wanted_by)?;
    let values = match Format::of(path) {
        Some(Format::Yaml) => yaml::parse(&source)?,
        _ => json::parse(&source, warn)?.into_iter().collect(),
    };
    if values.is_empty() {
        let help = "put a schema in it, or leave it out";
        return Err(Diagnostic::error(&Origin::offset(&source, 0), "this file is empty", help));
    }
    let path = place(path);
    let document = |(index, value)| Document { path: path.clone(), value, origin: Origin::root(&source, index) };
    Ok(values.into_iter().enumerate().map(document).collect())
}

/// Reads a UTF-8 file. `wanted_by` is the place that names it, if there is one.
pub fn text(path: &Path, wanted_by: &Origin) -> Result<Arc<Source>, Diagnostic> {
    utf8(path, wanted_by).map(|text| Source::new(path, &text))
}

/// As [`text`], for a TOML file of any name.
pub fn toml(path: &Path) -> Result<Arc<Source>, Diagnostic> {
    utf8(path, &Origin::default()).map(|text| Source::toml(path, &text))
}

fn utf8(path: &Path, wanted_by: &Origin) -> Result<String, Diagnostic> {
    let not_utf8 = |before: &str| {
        let source = Source::plain(path, before);
        let message = "this file is not UTF-8 text; it may be UTF-16 or a legacy encoding";
        Diagnostic::error(&Origin::offset(&source, source.text.len()), message, "save it as UTF-8")
    };
    let text = String::from_utf8(bytes(path, wanted_by)?)
        .map_err(|error| not_utf8(&String::from_utf8_lossy(&error.as_bytes()[..error.utf8_error().valid_up_to()])))?;
    match text.split_once('\0') {
        Some((before, _)) => Err(not_utf8(before)),
        None => Ok(text),
    }
}

/// Reads a file that is within the size limit.
pub fn bytes(path: &Path, wanted_by: &Origin) -> Result<Vec<u8>, Diagnostic> {
    let unreadable = |error| unreadable(path, wanted_by, &error);
    let metadata = fs::metadata(path).map_err(unreadable)?;
    if !metadata.is_file() {
        let message = format!("{} is not a regular file", path.display());
        return Err(Diagnostic::error(wanted_by, message, "name a schema file"));
    }
    if metadata.len() > MAX_FILE_SIZE {
        let message = format!("{} is larger than the limit of {} MiB", path.display(), MAX_FILE_SIZE >> 20);
        return Err(Diagnostic::error(wanted_by, message, "split it into several files"));
    }
    fs::read(path).map_err(unreadable)
}

/// The error for nesting past [`MAX_DEPTH`].
pub fn too_deep(origin: &Origin) -> Diagnostic {
    let message = format!("this is nested deeper than the limit of {MAX_DEPTH} levels");
    Diagnostic::error(origin, message, "move inner parts into definitions of their own")
}

fn too_many_values(origin: &Origin, limit: usize) -> Diagnostic {
    let message = format!("this file has more than the limit of {limit} values and member names");
    Diagnostic::error(origin, message, "split it into several files, or take its large examples out")
}

/// The error for a file that the system would not read.
pub fn unreadable(path: &Path, wanted_by: &Origin, error: &std::io::Error) -> Diagnostic {
    let message = format!("cannot read {}: {error}", path.display());
    Diagnostic::error(wanted_by, message, "check the path and the file's permissions")
}
