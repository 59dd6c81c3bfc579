//! One protobuf file: a text, a member of a descriptor set, or one of Google's own.

use std::{path::PathBuf, sync::Arc};

use super::{parse, search::DiskFile, tree};
use crate::{
    diagnostic::Diagnostic,
    source::{Origin, Source},
};

#[derive(Default)]
pub struct File {
    /// Its name, which no other file has.
    pub name: String,
    /// Where its text is on disk.
    pub found: Option<DiskFile>,
    /// Missing for a member of a descriptor set.
    pub source: Option<Arc<Source>>,
    /// The file as a whole.
    pub origin: Origin,
    /// Missing if the file or one of its `import` lines has an error.
    pub tree: Option<tree::File>,
    /// For each of the tree's imports, the file's index. An option import that nothing needs may have none.
    pub imports: Vec<Option<usize>>,
    pub is_input: bool,
}

impl File {
    /// Gives the file its text, and its tree if the text parses.
    pub fn parse(&mut self, source: Arc<Source>) -> Result<(), Vec<Diagnostic>> {
        let parsed = parse::file(&source.text);
        self.origin = Origin::offset(&source, 0);
        self.source = Some(source);
        let explain = |error: parse::SyntaxError| Diagnostic::error(&self.at(error.at), error.message, error.help);
        self.tree = Some(parsed.map_err(|errors| errors.into_iter().map(explain).collect::<Vec<_>>())?);
        Ok(())
    }

    pub fn path(&self) -> Option<&PathBuf> {
        self.found.as_ref().map(|found| &found.path)
    }

    /// Whether it is our copy of one of the files that come with protoc.
    pub fn is_built_in(&self) -> bool {
        self.found.is_none() && self.source.is_some()
    }

    /// The place of one of the tree's positions.
    pub fn at(&self, position: usize) -> Origin {
        self.source.as_ref().map_or_else(|| self.origin.clone(), |source| Origin::offset(source, position))
    }
}
