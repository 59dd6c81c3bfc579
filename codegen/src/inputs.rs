//! Turns the paths that the user gave into a list of files for each reader.

use std::path::PathBuf;

use crate::{config::Config, diagnostic::Diagnostics, source::Document};

/// The input files, each once, in an order that does not depend on how they were given.
#[derive(Debug, Default)]
pub struct Inputs {
    /// JSON Schema, OpenAPI and CRD documents.
    pub documents: Vec<Document>,
    /// `.proto` files.
    pub protos: Vec<PathBuf>,
    /// Binary `FileDescriptorSet`s.
    pub descriptor_sets: Vec<PathBuf>,
}

pub fn collect(config: &Config, diagnostics: &mut Diagnostics) -> Inputs {
    let mut inputs = Inputs::default();
    let mut paths = config.inputs.clone();
    paths.sort();
    for path in paths {
        match path.extension().and_then(|end| end.to_str()) {
            Some("proto") => inputs.protos.push(path),
            Some("binpb" | "pb" | "desc") => inputs.descriptor_sets.push(path),
            _ => inputs
                .documents
                .extend(diagnostics.take(Document::read(&path, &config.at(&["inputs"]))).into_iter().flatten()),
        }
    }
    inputs
}
