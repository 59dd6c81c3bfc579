//! Applies the config's patches.

use crate::{config::Config, diagnostic::Diagnostics, model::Model, source::Document};

/// The config's patches, and what became of each.
pub struct Patches<'a> {
    config: &'a Config,
}

impl<'a> Patches<'a> {
    pub fn new(config: &'a Config) -> Self {
        Self { config }
    }

    /// Corrects a document as it was read, before any dialect is resolved.
    pub fn apply_to_document(&mut self, _document: &mut Document) {}

    /// Corrects protobuf fields.
    pub fn apply_to_messages(&mut self, _model: &mut Model) {}

    /// Reports each patch that did not apply.
    pub fn finish(self, _diagnostics: &mut Diagnostics) {}
}
