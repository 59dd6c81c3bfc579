//! Reads .proto files and descriptor sets.
//!
//! `protox` parses each file and `prost-reflect` links them. The walk over imports is ours, so that
//! one run reports every file's problems, and a file that is reached by two names is one file.

mod convert;
mod fields;
mod link;
mod load;
mod notes;
mod parse;
mod search;
mod set;

use prost_types::FileDescriptorSet;

use super::Reading;
use crate::{config::Config, diagnostic::Diagnostics, inputs::Inputs};

/// Reads the protobuf inputs and their imports.
pub fn read(inputs: &Inputs, config: &Config, diagnostics: &mut Diagnostics) -> Reading {
    let mut files = load::files(inputs, config, diagnostics);
    let pool = link::pool(&mut files, diagnostics);
    let model = convert::model(&pool, &files, config, diagnostics);

    let texts = files.into_iter().filter_map(|file| Some((file.name, file.path?)));
    let sets = search::distinct_names(&inputs.descriptor_sets);
    Reading { model, files: texts.chain(sets).collect() }
}

/// The inputs and everything that they import, each file after its imports.
pub fn descriptor_set(inputs: &Inputs, config: &Config, diagnostics: &mut Diagnostics) -> FileDescriptorSet {
    let pool = link::pool(&mut load::files(inputs, config, diagnostics), diagnostics);
    FileDescriptorSet { file: pool.file_descriptor_protos().cloned().collect() }
}
