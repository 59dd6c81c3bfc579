//! Turns the paths that the user gave into a list of files for each reader.

use std::{
    collections::BTreeMap,
    ffi::OsString,
    path::{Path, PathBuf},
};

use walkdir::{DirEntry, WalkDir};

use crate::{
    config::Config,
    diagnostic::Diagnostics,
    load,
    source::{Document, Format, Origin},
    stored,
};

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
    if config.inputs.is_empty() {
        diagnostics.error(
            &config.at(&["inputs"]),
            "there are no inputs",
            "list schema files or folders under `inputs`",
        );
    }
    // By file name first, so that the order does not depend on where the files are kept.
    let mut files: BTreeMap<(Option<OsString>, PathBuf), (PathBuf, Origin)> = BTreeMap::new();
    for (index, given) in config.inputs.iter().enumerate() {
        let origin = config.at(&["inputs", &index.to_string()]);
        let paths = if given.is_dir() { in_folder(given, config, &origin, diagnostics) } else { vec![given.clone()] };
        for path in paths {
            let real = path.canonicalize().unwrap_or_else(|_| path.clone());
            files.entry((real.file_name().map(OsString::from), real)).or_insert((path, origin.clone()));
        }
    }
    let mut inputs = Inputs::default();
    for (path, origin) in files.into_values() {
        match Format::of(&path) {
            _ if !path.exists() => {
                diagnostics.error(&origin, format!("{} does not exist", path.display()), "correct the path");
            }
            Some(Format::Proto) => inputs.protos.push(path),
            Some(Format::DescriptorSet) => inputs.descriptor_sets.push(path),
            Some(Format::Json | Format::Yaml) => {
                let documents = load::documents(&path, &origin, &mut |warning| diagnostics.push(warning));
                inputs.documents.extend(diagnostics.take(documents).unwrap_or_default());
            }
            None => {
                let help = "give it one of the extensions .json, .yaml, .yml, .proto or .binpb";
                diagnostics.error(&origin, format!("cannot tell what kind of schema {} is", path.display()), help);
            }
        }
    }
    inputs
}

/// The schema text files under a folder, leaving out hidden files, build products and earlier output.
pub fn in_folder(folder: &Path, config: &Config, origin: &Origin, diagnostics: &mut Diagnostics) -> Vec<PathBuf> {
    let out = config.out.as_ref().and_then(|out| out.canonicalize().ok());
    let is_skipped = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        let is_output = || {
            let holds_output = entry.path().join(stored::FILE_NAME).exists()
                && ["rust", "typescript"].iter().any(|each| entry.path().join(each).is_dir());
            holds_output || entry.path().canonicalize().ok() == out
        };
        name.starts_with('.')
            || entry.file_type().is_dir() && (name == "node_modules" || name == "target" || is_output())
    };
    let mut paths = Vec::new();
    for entry in
        WalkDir::new(folder).follow_links(true).into_iter().filter_entry(|each| each.depth() == 0 || !is_skipped(each))
    {
        match entry {
            Ok(entry) => {
                let is_text = Format::of(entry.path()).is_some_and(|format| format != Format::DescriptorSet);
                if is_text && entry.file_type().is_file() {
                    paths.push(entry.into_path());
                }
            }
            Err(error) => diagnostics.error(origin, error.to_string(), "check the folder's links and permissions"),
        }
    }
    if paths.is_empty() {
        let help = "name a folder with .json, .yaml or .proto files";
        diagnostics.error(origin, format!("{} holds no schemas", folder.display()), help);
    }
    paths
}
