//! Reads JSON Schema, OpenAPI and CustomResourceDefinitions.

use super::Reading;
use crate::{config::Config, diagnostic::Diagnostics, patch::Patches, source::Document};

/// Reads the input documents and whatever they refer to. Each goes through `patches` first.
pub fn read(
    _documents: Vec<Document>,
    _config: &Config,
    _patches: &mut Patches<'_>,
    _diagnostics: &mut Diagnostics,
) -> Reading {
    Reading::default()
}
