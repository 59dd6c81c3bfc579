//! Gathers the inputs and everything that they import.

use std::{
    collections::{BTreeMap, HashMap},
    path::PathBuf,
    sync::Arc,
};

use prost_types::FileDescriptorProto;
use protox::file::{FileResolver as _, GoogleFileResolver};
use rayon::prelude::*;

use super::{
    notes::Notes,
    parse,
    search::{self, Found, Search},
    set,
};
use crate::{
    config::Config,
    diagnostic::{Diagnostic, Diagnostics},
    inputs::Inputs,
    load,
    source::{Origin, Source},
};

/// The number of `FileDescriptorProto.dependency`, in a source path.
const IMPORT: i32 = 3;

/// One protobuf file: a text, a member of a descriptor set, or one of Google's own.
#[derive(Default)]
pub struct File {
    /// No other file has it.
    pub name: String,
    /// Where its text is.
    pub path: Option<PathBuf>,
    pub source: Option<Arc<Source>>,
    /// The file as a whole.
    pub origin: Origin,
    /// Missing if the file or one of its `import` lines has an error.
    pub descriptor: Option<FileDescriptorProto>,
    /// For each `import` line, the file's index and the line's place.
    pub imports: Vec<(usize, Origin)>,
    pub is_input: bool,
    found: Option<Found>,
}

/// Every file, parsed but not linked.
pub fn files(inputs: &Inputs, config: &Config, diagnostics: &mut Diagnostics) -> Vec<File> {
    let search = Search::new(&inputs.protos, config, diagnostics);
    let mut loader = Loader { search: &search, files: Vec::new(), on_disk: HashMap::new(), in_memory: HashMap::new() };
    let wanted_by = config.at(&["inputs"]);
    for found in &search.inputs {
        let index = loader.add_text(found.clone(), &wanted_by);
        loader.files[index].is_input = true;
    }
    for (_, path) in search::distinct_names(&inputs.descriptor_sets) {
        if let Some((descriptors, origin)) = diagnostics.take(set::read(&path, &wanted_by)) {
            descriptors.into_iter().for_each(|descriptor| loader.add_member(descriptor, &origin, diagnostics));
        }
    }
    let mut done = 0;
    while done < loader.files.len() {
        let wave = done..loader.files.len();
        done = wave.end;
        let problems: Vec<Diagnostic> = loader.files[wave.clone()].par_iter_mut().flat_map(File::parse).collect();
        problems.into_iter().for_each(|problem| diagnostics.push(problem));
        wave.for_each(|index| loader.follow_imports(index, diagnostics));
    }
    separate_names(&mut loader.files);
    loader.files
}

impl File {
    /// Reads the text, if there is one. Until then, `origin` is the place that asks for the file.
    fn parse(&mut self) -> Vec<Diagnostic> {
        let Some(path) = &self.path else { return Vec::new() };
        let parsed = load::text(path, &self.origin).map_err(|problem| vec![problem]).and_then(|source| {
            self.origin = Origin::offset(&source, 0);
            parse::text(&self.name, self.source.insert(source))
        });
        parsed.map(|descriptor| self.descriptor = Some(descriptor)).err().unwrap_or_default()
    }
}

struct Loader<'a> {
    search: &'a Search,
    files: Vec<File>,
    on_disk: HashMap<PathBuf, usize>,
    in_memory: HashMap<String, usize>,
}

impl Loader<'_> {
    fn add_text(&mut self, found: Found, wanted_by: &Origin) -> usize {
        *self.on_disk.entry(found.identity.clone()).or_insert_with(|| {
            let (name, path) = (found.name.clone(), Some(found.path.clone()));
            self.files.push(File { name, path, origin: wanted_by.clone(), found: Some(found), ..File::default() });
            self.files.len() - 1
        })
    }

    fn add_descriptor(&mut self, descriptor: FileDescriptorProto, origin: &Origin) -> usize {
        let name = descriptor.name().to_owned();
        self.in_memory.insert(name.clone(), self.files.len());
        self.files.push(File { name, origin: origin.clone(), descriptor: Some(descriptor), ..File::default() });
        self.files.len() - 1
    }

    /// A set does not say which of its files were asked for, so all but Google's own are inputs.
    fn add_member(&mut self, descriptor: FileDescriptorProto, origin: &Origin, diagnostics: &mut Diagnostics) {
        let name = descriptor.name();
        let is_input = !name.starts_with("google/protobuf/");
        if let Some(&index) = self.in_memory.get(name) {
            let code = |file: &FileDescriptorProto| FileDescriptorProto { source_code_info: None, ..file.clone() };
            let earlier = &self.files[index];
            if is_input && earlier.descriptor.as_ref().map(code) != Some(code(&descriptor)) {
                let message = format!("two descriptor sets hold different versions of {name}");
                let problem = Diagnostic::error(origin, message, "build them from the same sources");
                diagnostics.push(problem.also(&earlier.origin, "the other is here"));
            }
        } else if self.search.inputs.binary_search_by(|found| found.name.as_str().cmp(name)).is_err() {
            let index = self.add_descriptor(descriptor, origin);
            self.files[index].is_input = is_input;
        }
    }

    fn follow_imports(&mut self, index: usize, diagnostics: &mut Diagnostics) {
        let file = &self.files[index];
        let Some(descriptor) = &file.descriptor else { return };
        let notes = Notes::under(file, descriptor, IMPORT);
        let lines = descriptor.dependency.iter().zip(0..).map(|(name, at)| (name.clone(), notes.origin(&[IMPORT, at])));
        let (lines, importer): (Vec<_>, _) = (lines.collect(), file.found.clone());
        for (name, origin) in lines {
            match self.import(&name, importer.as_ref(), &origin) {
                Some(imported) => self.files[index].imports.push((imported, origin)),
                None => {
                    let help = match importer.as_ref().and_then(|found| found.ancestor_with(&name)) {
                        Some(folder) => format!("add `-I {}`, or that folder to `include`", folder.display()),
                        None => "name the folder that holds it with `-I`, or in the config's `include`".to_owned(),
                    };
                    diagnostics.error(&origin, format!("cannot find the import `{name}`"), help);
                    self.files[index].descriptor = None;
                }
            }
        }
    }

    fn import(&mut self, name: &str, importer: Option<&Found>, origin: &Origin) -> Option<usize> {
        if let Some(&index) = self.in_memory.get(name) {
            return Some(index);
        }
        if let Some(found) = self.search.import(name, importer) {
            return Some(self.add_text(found, origin));
        }
        let built_in = GoogleFileResolver::new().open_file(name).ok()?;
        Some(self.add_descriptor(built_in.into(), origin))
    }
}

/// Lengthens the names that several files have, such as those of `a/api.proto` and `b/api.proto`.
fn separate_names(files: &mut [File]) {
    let mut by_name: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    files.iter().enumerate().for_each(|(index, file)| by_name.entry(file.name.clone()).or_default().push(index));
    for group in by_name.values().filter(|group| group.len() > 1) {
        let paths: Vec<PathBuf> = group.iter().filter_map(|&index| files[index].path.clone()).collect();
        let names: HashMap<PathBuf, String> =
            search::distinct_names(&paths).into_iter().map(|(name, path)| (path, name)).collect();
        for &index in group {
            if let Some(name) = files[index].path.as_ref().and_then(|path| names.get(path)) {
                files[index].name = name.clone();
            }
        }
    }
}
