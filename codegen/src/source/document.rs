//! JSON and YAML files as values.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::{Origin, Source, json, yaml};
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
        Self::read_noting(path, wanted_by, &mut Vec::new())
    }

    /// As [`Self::read`], with warnings about what the file says twice.
    pub fn read_noting(
        path: &Path,
        wanted_by: &Origin,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Vec<Self>, Diagnostic> {
        let source = Source::read(path, wanted_by)?;
        let values = if source.is_yaml() {
            yaml::parse(&source)?
        } else {
            json::parse(&source, warnings)?.into_iter().collect()
        };
        if values.is_empty() {
            let help = "put a schema in it, or leave it out";
            return Err(Diagnostic::error(&Origin::offset(&source, 0), "this file is empty", help));
        }
        let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        let document = |(index, value)| Self { path: path.clone(), value, origin: Origin::root(&source, index) };
        Ok(values.into_iter().enumerate().map(document).collect())
    }
}
