//! Input files in memory, and places in them. `load` reads them from the disk.

mod format;
mod json;
mod locate;
pub mod pointer;

use std::{
    fmt,
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
};

use serde_json::Value;

pub use self::{
    format::{Format, stem},
    json::json_syntax,
    locate::Position,
};

/// The deepest nesting in a JSON, YAML or .proto input.
pub const MAX_DEPTH: usize = 127;

/// The text of one input file.
pub struct Source {
    /// The path to show in messages.
    pub path: PathBuf,
    /// Without any byte order mark.
    pub text: String,
    syntax: Syntax,
    index: OnceLock<locate::Offsets>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Syntax {
    Json,
    Yaml,
    Toml,
    Other,
}

impl Source {
    /// Text that is already in memory. Line ends become `\n`.
    pub fn new(path: &Path, text: &str) -> Arc<Self> {
        let syntax = match Format::of(path) {
            Some(Format::Yaml) => Syntax::Yaml,
            Some(Format::Proto | Format::DescriptorSet) => Syntax::Other,
            Some(Format::Json) | None => Syntax::Json,
        };
        Self::with_syntax(path, text, syntax)
    }

    /// As [`Self::new`], for a TOML file of any name.
    pub fn toml(path: &Path, text: &str) -> Arc<Self> {
        Self::with_syntax(path, text, Syntax::Toml)
    }

    /// As [`Self::new`], for text that is not to be parsed, whatever its name.
    pub fn plain(path: &Path, text: &str) -> Arc<Self> {
        Self::with_syntax(path, text, Syntax::Other)
    }

    fn with_syntax(path: &Path, text: &str, syntax: Syntax) -> Arc<Self> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        Arc::new(Self { path: path.to_owned(), text, syntax, index: OnceLock::new() })
    }
}

/// One JSON or YAML document.
#[derive(Clone, Debug)]
pub struct Document {
    /// The file's absolute path, by the links that it was reached through. It never reaches the output.
    pub path: PathBuf,
    pub value: Value,
    /// The top of the document.
    pub origin: Origin,
}

/// A place in an input file, or nowhere. Lines and columns are worked out only when it is shown.
#[derive(Clone, Default)]
pub struct Origin(Option<(Arc<Source>, Within)>);

#[derive(Clone, Debug)]
enum Within {
    /// A JSON Pointer into a JSON, YAML or TOML file, and which of a YAML file's documents.
    Pointer(usize, String),
    Offset(usize),
    /// Both count from 1.
    Line(usize, usize),
}

impl Origin {
    /// The top of a structured file's `index`th document.
    pub fn root(source: &Arc<Source>, index: usize) -> Self {
        Self(Some((source.clone(), Within::Pointer(index, String::new()))))
    }

    /// A byte offset.
    pub fn offset(source: &Arc<Source>, offset: usize) -> Self {
        Self(Some((source.clone(), Within::Offset(offset))))
    }

    /// A line and a column, both counted from 1.
    pub fn line(source: &Arc<Source>, line: usize, column: usize) -> Self {
        Self(Some((source.clone(), Within::Line(line, column))))
    }

    /// A member or an element of this place.
    pub fn join(&self, key: &str) -> Self {
        self.join_pointer(&pointer::join("", key))
    }

    /// What a JSON Pointer names under this place. If it is not in the file, its nearest ancestor shows.
    pub fn join_pointer(&self, pointer: &str) -> Self {
        match &self.0 {
            Some((source, Within::Pointer(index, base))) => {
                Self(Some((source.clone(), Within::Pointer(*index, format!("{base}{pointer}")))))
            }
            _ => self.clone(),
        }
    }

    /// The file, which of its documents, and the JSON Pointer, for a place in a structured file.
    pub fn pointer(&self) -> Option<(&Path, usize, &str)> {
        let (source, Within::Pointer(index, pointer)) = self.0.as_ref()? else { return None };
        Some((&source.path, *index, pointer))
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
