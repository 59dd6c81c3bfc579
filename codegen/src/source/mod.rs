//! Input files, and places in them.

mod document;
mod locate;

use std::{
    fmt, fs,
    path::{Path, PathBuf},
    sync::Arc,
};

pub use self::document::Document;
use crate::diagnostic::Diagnostic;

/// The largest input file, in bytes.
pub const MAX_FILE_SIZE: u64 = 64 << 20;
/// The deepest nesting in a JSON, YAML or .proto input.
pub const MAX_DEPTH: usize = 127;

/// The text of one input file.
pub struct Source {
    /// The path to show in messages.
    pub path: PathBuf,
    /// Without any byte order mark.
    pub text: String,
}

impl Source {
    /// Reads a UTF-8 file. `wanted_by` is the place that names it, if there is one.
    pub fn read(path: &Path, wanted_by: &Origin) -> Result<Arc<Self>, Diagnostic> {
        let bytes = read_bytes(path, wanted_by)?;
        let text = String::from_utf8(bytes).map_err(|error| {
            let valid = String::from_utf8_lossy(&error.as_bytes()[..error.utf8_error().valid_up_to()]).into_owned();
            let end = valid.len();
            let source = Arc::new(Self { path: path.to_owned(), text: valid });
            Diagnostic::error(
                &Origin::offset(&source, end),
                "this file is not UTF-8; it may be UTF-16 or a legacy encoding",
                "save it as UTF-8",
            )
        })?;
        Ok(Self::new(path, &text))
    }

    /// Text that is already in memory. Line ends become `\n`.
    pub fn new(path: &Path, text: &str) -> Arc<Self> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        Arc::new(Self { path: path.to_owned(), text })
    }
}

/// Reads a file that is within the size limit.
pub fn read_bytes(path: &Path, wanted_by: &Origin) -> Result<Vec<u8>, Diagnostic> {
    let unreadable = |error: std::io::Error| {
        let message = format!("cannot read {}: {error}", path.display());
        Diagnostic::error(wanted_by, message, "check the path and the file's permissions")
    };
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

/// A place in an input file, or nowhere. Lines and columns are worked out only when it is shown.
#[derive(Clone, Default)]
pub struct Origin(Option<(Arc<Source>, Place)>);

#[derive(Clone, Debug)]
enum Place {
    /// A JSON Pointer into a JSON, YAML or TOML file, and which of a YAML file's documents.
    Pointer(usize, String),
    Offset(usize),
    /// Both count from 1.
    Line(usize, usize),
}

impl Origin {
    /// The top of a structured file's `index`th document.
    pub fn root(source: &Arc<Source>, index: usize) -> Self {
        Self(Some((source.clone(), Place::Pointer(index, String::new()))))
    }

    /// A byte offset.
    pub fn offset(source: &Arc<Source>, offset: usize) -> Self {
        Self(Some((source.clone(), Place::Offset(offset))))
    }

    /// A line and a column, both counted from 1.
    pub fn line(source: &Arc<Source>, line: usize, column: usize) -> Self {
        Self(Some((source.clone(), Place::Line(line, column))))
    }

    /// A member or an element of this place.
    pub fn join(&self, key: &str) -> Self {
        self.join_pointer(&format!("/{}", key.replace('~', "~0").replace('/', "~1")))
    }

    /// What a JSON Pointer names under this place. If it is not in the file, its nearest ancestor shows.
    pub fn join_pointer(&self, pointer: &str) -> Self {
        match &self.0 {
            Some((source, Place::Pointer(index, base))) => {
                Self(Some((source.clone(), Place::Pointer(*index, format!("{base}{pointer}")))))
            }
            _ => self.clone(),
        }
    }

    /// The file and the byte offset in its text.
    pub fn locate(&self) -> Option<(&Arc<Source>, usize)> {
        let (source, place) = self.0.as_ref()?;
        Some((source, locate::offset(source, place)))
    }
}

impl fmt::Debug for Origin {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Some((source, place)) => write!(formatter, "{} {place:?}", source.path.display()),
            None => formatter.write_str("nowhere"),
        }
    }
}
