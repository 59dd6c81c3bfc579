//! Turns the paths that the user gave into a list of files for each reader.

pub mod folder;

use std::{
    collections::{BTreeMap, BTreeSet},
    ffi::OsString,
    path::PathBuf,
};

use self::folder::Excluded;
use crate::{
    config::Config,
    diagnostic::{Diagnostic, Diagnostics},
    load,
    source::{Document, Format, Origin},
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
    let (mut inputs, mut skipped, mut fruitful) = (Inputs::default(), Vec::new(), BTreeSet::new());
    for InputFile { path, origin, is_named, folders } in files(config, diagnostics) {
        match Format::of(&path) {
            _ if !path.exists() => {
                diagnostics.error(&origin, format!("{} does not exist", path.display()), "correct the path");
            }
            Some(Format::Proto) => inputs.protos.push(path),
            Some(Format::DescriptorSet) => inputs.descriptor_sets.push(path),
            Some(Format::Json | Format::Yaml) => {
                let mut warnings = Diagnostics::default();
                let mut documents = load::documents(&path, &origin, &mut |warning| warnings.push(warning));
                if let Ok(documents) = &mut documents {
                    documents.retain(|document| is_named || folder::is_schema(&document.value));
                }
                if !is_named && documents.as_ref().map_or_else(|_| !folder::may_be_broken_schema(&path), Vec::is_empty)
                {
                    skipped.push(path.display().to_string());
                    continue;
                }
                diagnostics.append(warnings);
                inputs.documents.extend(diagnostics.take(documents).unwrap_or_default());
            }
            None => {
                let help = "give it one of the extensions .json, .yaml, .yml, .proto or .binpb";
                diagnostics.error(&origin, format!("cannot tell what kind of schema {} is", path.display()), help);
            }
        }
        fruitful.extend(folders);
    }
    for (index, given) in config.inputs.iter().enumerate() {
        if given.is_dir() && !fruitful.contains(&index) {
            let help = "name a folder with JSON Schema, OpenAPI, CRD or .proto files";
            diagnostics.error(&place_of(config, index), format!("{} holds no schemas", given.display()), help);
        }
    }
    note_skipped(&skipped, diagnostics);
    inputs
}

/// A file that the inputs name, or that is in a folder that they name.
struct InputFile {
    path: PathBuf,
    origin: Origin,
    /// It is an input itself, and so must be a schema.
    is_named: bool,
    /// The indexes of the inputs that are folders and hold it.
    folders: Vec<usize>,
}

fn files(config: &Config, diagnostics: &mut Diagnostics) -> impl Iterator<Item = InputFile> + use<> {
    let mut found = Vec::new();
    let mut excluded = Excluded::new(config, diagnostics);
    for (index, given) in config.inputs.iter().enumerate() {
        if given.is_dir() {
            let paths =
                folder::files(given, config.out.as_deref(), &mut excluded, &place_of(config, index), diagnostics);
            found.extend(paths.into_iter().map(|path| (load::entry(&path), path, index, false)));
        } else {
            found.push((load::entry(given), given.clone(), index, true));
        }
    }
    excluded.report_unused(diagnostics);

    // A link to a file that is itself an input, such as `latest.json`, is only another name for it.
    let entries: BTreeSet<PathBuf> = found.iter().map(|(entry, ..)| entry.clone()).collect();
    let target = |entry: &PathBuf| entry.canonicalize().ok().filter(|real| real != entry && entries.contains(real));
    found.sort_by_cached_key(|(entry, path, ..)| (target(entry).is_some(), load::place(path)));
    // By file name first, so that the order does not depend on where the files are kept.
    let mut files: BTreeMap<(Option<OsString>, PathBuf), InputFile> = BTreeMap::new();
    for (entry, path, index, is_named) in found {
        let entry = target(&entry).unwrap_or(entry);
        let new = InputFile { path, origin: place_of(config, index), is_named, folders: Vec::new() };
        let file = files.entry((entry.file_name().map(OsString::from), entry)).or_insert(new);
        file.is_named |= is_named;
        file.folders.extend((!is_named).then_some(index));
    }
    files.into_values()
}

fn place_of(config: &Config, index: usize) -> Origin {
    config.at(&["inputs", &index.to_string()])
}

fn note_skipped(paths: &[String], diagnostics: &mut Diagnostics) {
    const SHOWN: usize = 5;
    if !paths.is_empty() {
        let more = paths.len().checked_sub(SHOWN).filter(|more| *more > 0).map(|more| format!(" and {more} more"));
        let shown = paths[..paths.len().min(SHOWN)].join(", ");
        let message = format!("skipped files that are not schemas: {shown}{}", more.unwrap_or_default());
        let help = "to read one, name it as an input; to skip it with no note, list it under `exclude`";
        diagnostics.push(Diagnostic::note(&Origin::default(), message, help));
    }
}
