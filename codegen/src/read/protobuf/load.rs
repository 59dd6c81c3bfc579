//! Gathers the inputs and everything that they import.

use std::{
    collections::{BTreeMap, HashMap},
    path::{Path, PathBuf},
};

use super::{
    file::File,
    google,
    search::{self, DiskFile, SearchPath},
    set::{self, SetFile},
    text,
    tree::{Import, ImportKind},
};
use crate::{
    config::Config,
    diagnostic::{Diagnostic, Diagnostics},
    inputs::Inputs,
    load, parallel,
    source::{Origin, Source},
};

/// Every file, parsed but not linked.
pub fn files(inputs: &Inputs, config: &Config, diagnostics: &mut Diagnostics) -> Vec<File> {
    let search = SearchPath::new(&inputs.protos, config, diagnostics);
    let mut loader = Loader { search: &search, files: Vec::new(), on_disk: HashMap::new(), in_memory: HashMap::new() };
    let wanted_by = config.at(&["inputs"]);
    for found in &search.inputs {
        let index = loader.add_text(found.clone(), &wanted_by);
        loader.files[index].is_input = true;
    }
    for (_, path) in search::distinct_names(&inputs.descriptor_sets) {
        if let Some((members, origin)) = diagnostics.take(read_set(&path, &wanted_by)) {
            members.into_iter().for_each(|member| loader.add_member(member, &origin, diagnostics));
        }
    }
    let mut done = 0;
    while done < loader.files.len() {
        let wave = done..loader.files.len();
        done = wave.end;
        let problems: Vec<Diagnostic> =
            parallel::map(&mut loader.files[wave.clone()], text::read).into_iter().flatten().collect();
        problems.into_iter().for_each(|problem| diagnostics.push(problem));
        wave.for_each(|index| loader.follow_imports(index, diagnostics));
    }
    separate_names(&mut loader.files);
    loader.files
}

/// A descriptor set's files, and an origin that stands for all of them.
fn read_set(path: &Path, wanted_by: &Origin) -> Result<(Vec<SetFile>, Origin), Diagnostic> {
    let origin = Origin::offset(&Source::new(path, ""), 0);
    let members = set::decode(&load::bytes(path, wanted_by)?).map_err(|why| {
        let help = "write one with `protoc --descriptor_set_out` or `buf build`, or give the .proto files";
        Diagnostic::error(&origin, format!("this is not a descriptor set: {why}"), help)
    })?;
    Ok((members, origin))
}

struct Loader<'a> {
    search: &'a SearchPath,
    files: Vec<File>,
    on_disk: HashMap<PathBuf, usize>,
    /// Google's files and the members of sets, each with its [`SetFile::code`] if it has one.
    in_memory: HashMap<String, (usize, Vec<u8>)>,
}

impl Loader<'_> {
    fn add_text(&mut self, found: DiskFile, wanted_by: &Origin) -> usize {
        *self.on_disk.entry(found.identity.clone()).or_insert_with(|| {
            let (name, origin) = (found.name.clone(), wanted_by.clone());
            self.files.push(File { name, origin, found: Some(found), ..File::default() });
            self.files.len() - 1
        })
    }

    fn add_parsed(&mut self, file: File, code: Vec<u8>) -> usize {
        self.in_memory.insert(file.name.clone(), (self.files.len(), code));
        self.files.push(file);
        self.files.len() - 1
    }

    /// A set does not say which of its files were asked for, so all but Google's own are inputs.
    fn add_member(&mut self, SetFile { name, tree, code }: SetFile, origin: &Origin, diagnostics: &mut Diagnostics) {
        let is_input = !name.starts_with(google::FOLDER);
        if let Some((index, earlier)) = self.in_memory.get(&name) {
            if is_input && *earlier != code {
                let message = format!("two descriptor sets hold different versions of {name}");
                let problem = Diagnostic::error(origin, message, "build them from the same sources");
                diagnostics.push(problem.also(&self.files[*index].origin, "the other is here"));
            }
        } else if self.search.inputs.binary_search_by(|found| found.name.cmp(&name)).is_err() {
            self.add_parsed(File { name, origin: origin.clone(), tree: Some(tree), is_input, ..File::default() }, code);
        }
    }

    fn follow_imports(&mut self, index: usize, diagnostics: &mut Diagnostics) {
        let file = &self.files[index];
        let Some(tree) = &file.tree else { return };
        let (lines, importer, has_options) = (tree.imports.clone(), file.found.clone(), tree.has_written_options);
        for Import { path, kind } in lines {
            let (name, origin) = (path.text, self.files[index].at(path.at));
            let imported = self.import(&name, importer.as_ref(), &origin);
            self.files[index].imports.push(imported);
            if imported.is_none() && (kind != ImportKind::Option || has_options) {
                let help = match importer.as_ref().and_then(|found| found.ancestor_with(&name)) {
                    Some(folder) => format!("add `-I {}`, or that folder to `include`", folder.display()),
                    None => "name the folder that holds it with `-I`, or in the config's `include`".to_owned(),
                };
                diagnostics.error(&origin, format!("cannot find the import `{name}`"), help);
                self.files[index].tree = None;
            }
        }
    }

    fn import(&mut self, name: &str, importer: Option<&DiskFile>, origin: &Origin) -> Option<usize> {
        if let Some((index, _)) = self.in_memory.get(name) {
            return Some(*index);
        }
        if let Some(found) = self.search.import(name, importer) {
            return Some(self.add_text(found, origin));
        }
        Some(self.add_parsed(google::file(name)?, Vec::new()))
    }
}

/// Lengthens the names that several files have, such as those of `a/api.proto` and `b/api.proto`.
fn separate_names(files: &mut [File]) {
    let mut by_name: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    files.iter().enumerate().for_each(|(index, file)| by_name.entry(file.name.clone()).or_default().push(index));
    for group in by_name.values().filter(|group| group.len() > 1) {
        let paths: Vec<PathBuf> = group.iter().filter_map(|&index| files[index].path().cloned()).collect();
        let names: HashMap<PathBuf, String> =
            search::distinct_names(&paths).into_iter().map(|(name, path)| (path, name)).collect();
        for &index in group {
            if let Some(name) = files[index].path().and_then(|path| names.get(path)) {
                files[index].name = name.clone();
            }
        }
    }
}
