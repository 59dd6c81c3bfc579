//! Input files, and places in them.

mod document;
mod json;
mod locate;
mod yaml;

use std::{
    fmt, fs,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

pub use self::{document::Document, locate::Position};
use crate::{diagnostic::Diagnostic, inputs::Format};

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
    syntax: Syntax,
    index: OnceLock<locate::Index>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Syntax {
    Json,
    Yaml,
    Toml,
    Other,
}

impl Source {
    /// Reads a UTF-8 file. `wanted_by` is the place that names it, if there is one.
    pub fn read(path: &Path, wanted_by: &Origin) -> Result<Arc<Self>, Diagnostic> {
        Self::read_text(path, wanted_by).map(|text| Self::new(path, &text))
    }

    /// As [`Self::read`], for a TOML file of any name.
    pub fn read_toml(path: &Path) -> Result<Arc<Self>, Diagnostic> {
        Self::read_text(path, &Origin::default()).map(|text| Self::with_syntax(path, &text, Syntax::Toml))
    }

    /// Text that is already in memory. Line ends become `\n`.
    pub fn new(path: &Path, text: &str) -> Arc<Self> {
        let syntax = match Format::of(path) {
            Some(Format::Yaml) => Syntax::Yaml,
            Some(Format::Proto | Format::DescriptorSet) => Syntax::Other,
            Some(Format::Json) | None => Syntax::Json,
        };
        Self::with_syntax(path, text, syntax)
    }

    fn with_syntax(path: &Path, text: &str, syntax: Syntax) -> Arc<Self> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        Arc::new(Self { path: path.to_owned(), text, syntax, index: OnceLock::new() })
    }

    fn read_text(path: &Path, wanted_by: &Origin) -> Result<String, Diagnostic> {
        let not_utf8 = |before: &str| {
            let source = Self::with_syntax(path, before, Syntax::Other);
            let message = "this file is not UTF-8 text; it may be UTF-16 or a legacy encoding";
            Diagnostic::error(&Origin::offset(&source, source.text.len()), message, "save it as UTF-8")
        };
        let text = String::from_utf8(read_bytes(path, wanted_by)?).map_err(|error| {
            not_utf8(&String::from_utf8_lossy(&error.as_bytes()[..error.utf8_error().valid_up_to()]))
        })?;
        match text.split_once('\0') {
            Some((before, _)) => Err(not_utf8(before)),
            None => Ok(text),
        }
    }

    fn is_yaml(&self) -> bool {
        self.syntax == Syntax::Yaml
    }
}

/// The error for nesting past [`MAX_DEPTH`].
pub fn too_deep(origin: &Origin) -> Diagnostic {
    let message = format!("this is nested deeper than the limit of {MAX_DEPTH} levels");
    Diagnostic::error(origin, message, "move inner parts into definitions of their own")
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

    /// The file, line and column.
    pub fn locate(&self) -> Option<Position<'_>> {
        let (source, place) = self.0.as_ref()?;
        Some(locate::position(source, place))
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
