//! JSON and YAML files as values.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::{Origin, Source};
use crate::diagnostic::Diagnostic;

/// One JSON or YAML document.
#[derive(Clone, Debug)]
pub struct Document {
    /// The file's canonical path. It never reaches the output.
    pub path: PathBuf,
    pub value: Value,
    /// The top of the document.
    pub origin: Origin,
}

impl Document {
    /// Reads a file's documents: one for JSON, one or more for YAML.
    pub fn read(path: &Path, wanted_by: &Origin) -> Result<Vec<Self>, Diagnostic> {
        let source = Source::read(path, wanted_by)?;
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let values: Result<Vec<Value>, String> = if path.extension().is_some_and(|end| end == "json") {
            serde_json::from_str(&source.text).map(|value| vec![value]).map_err(|error| error.to_string())
        } else {
            serde_saphyr::from_multiple(&source.text).map_err(|error| error.to_string())
        };
        let values = values.map_err(|error| Diagnostic::error(&Origin::root(&source, 0), error, "fix the syntax"))?;
        let document = |(index, value)| Self { path: path.clone(), value, origin: Origin::root(&source, index) };
        Ok(values.into_iter().enumerate().map(document).collect())
    }
}
