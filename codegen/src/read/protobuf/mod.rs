//! Reads .proto files and descriptor sets.
//!
//! 1. [`load`] finds the inputs and their imports. [`parse`] turns a text into a [`tree`], and [`set`] a descriptor.
//! 2. [`link`] resolves the trees' names, options and features, and checks the rules of the language.
//! 3. [`convert`] turns the linked files into the model. [`set`] can write them as descriptors instead.

mod constant;
mod convert;
mod docs;
mod fields;
mod file;
mod google;
mod link;
mod load;
mod names;
mod parse;
mod reflection;
mod released;
mod search;
mod set;
mod text;
mod tree;
mod unread;
mod wire;

use super::Reading;
use crate::{config::Config, diagnostic::Diagnostics, inputs::Inputs};

/// Reads the protobuf inputs and their imports.
pub fn read(inputs: &Inputs, config: &Config, diagnostics: &mut Diagnostics) -> Reading {
    let files = load::files(inputs, config, diagnostics);
    let pool = link::pool(&files, diagnostics);
    let mut model = convert::model(&pool, diagnostics);
    reflection::add_descriptors(&mut model.services, &pool);
    released::restore(&mut model, &files, config.level());

    let texts = files.iter().filter_map(|file| Some((file.name.clone(), file.path()?.clone())));
    let sets = search::distinct_names(&inputs.descriptor_sets);
    Reading { model, files: texts.chain(sets).collect(), unread: unread::options(&pool) }
}

/// An encoded `FileDescriptorSet` of the inputs and everything that they import, each file after its imports.
pub fn descriptor_set(inputs: &Inputs, config: &Config, diagnostics: &mut Diagnostics) -> Vec<u8> {
    let files = load::files(inputs, config, diagnostics);
    set::encode(link::pool(&files, diagnostics).files())
}
