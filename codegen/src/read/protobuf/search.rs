//! Where imports are looked up, and what each file is called.

use std::{
    collections::BTreeMap,
    path::{Component, Path, PathBuf},
};

use crate::{config::Config, diagnostic::Diagnostics, load};

/// A .proto file on disk.
#[derive(Clone)]
pub struct DiskFile {
    /// Its path under the folder that holds it, with `/` separators.
    pub name: String,
    /// The path to read and to show.
    pub path: PathBuf,
    /// The same for every route to the file.
    pub identity: PathBuf,
    /// The absolute path, by the links that the file was reached through.
    place: PathBuf,
    /// The folder that `name` is relative to.
    root: PathBuf,
}

/// The include folders and the inputs.
pub struct SearchPath {
    folders: Vec<PathBuf>,
    /// In the order of their names.
    pub inputs: Vec<DiskFile>,
}

impl SearchPath {
    pub fn new(protos: &[PathBuf], config: &Config, diagnostics: &mut Diagnostics) -> Self {
        for (index, folder) in config.include.iter().enumerate() {
            if !protos.is_empty() && !identity(folder).is_dir() {
                let message = format!("the include folder {} does not exist", folder.display());
                diagnostics.warning(&config.at(&["include", &index.to_string()]), message, "correct it or remove it");
            }
        }
        let mut inputs: Vec<DiskFile> = protos.iter().map(|path| input(path, &config.include)).collect();
        inputs.sort_by(|a, b| (&a.name, &a.identity).cmp(&(&b.name, &b.identity)));
        Self { folders: config.include.clone(), inputs }
    }

    /// Looks in the include folders, then beside the importer, then among the inputs.
    pub fn import(&self, name: &str, importer: Option<&DiskFile>) -> Option<DiskFile> {
        if !Path::new(name).components().all(|part| matches!(part, Component::Normal(_))) {
            return None;
        }
        let mut folders = self.folders.iter().chain(importer.map(|found| &found.root));
        let on_disk = folders.find_map(|root| {
            let path = root.join(name);
            path.is_file().then(|| DiskFile {
                name: name.to_owned(),
                identity: identity(&path),
                place: load::place(&path),
                path,
                root: root.clone(),
            })
        });
        on_disk.or_else(|| self.nearest_input(name, importer).cloned())
    }

    /// Of the inputs whose paths end in `name`, the one closest to the importer.
    fn nearest_input(&self, name: &str, importer: Option<&DiskFile>) -> Option<&DiskFile> {
        let theirs = importer.map(|importer| importer.place.as_path()).unwrap_or(Path::new(""));
        let shared = |found: &&DiskFile| found.place.iter().zip(theirs).take_while(|(a, b)| a == b).count();
        let is_importer = |found: &DiskFile| importer.is_some_and(|importer| importer.identity == found.identity);
        let has_name = |found: &DiskFile| found.place.ends_with(name) || found.identity.ends_with(name);
        self.inputs.iter().filter(|found| has_name(found) && !is_importer(found)).max_by_key(shared)
    }
}

impl DiskFile {
    /// A folder above this file that would supply an import, for a remedy.
    pub fn ancestor_with(&self, name: &str) -> Option<&Path> {
        let folder = self.path.ancestors().skip(1).find(|folder| folder.join(name).is_file())?;
        Some(if folder.as_os_str().is_empty() { Path::new(".") } else { folder })
    }
}

/// An input is named from the first include folder that holds it, or else from its own folder.
fn input(path: &Path, roots: &[PathBuf]) -> DiskFile {
    let folder = path.parent().unwrap_or(path);
    let (place, entry) = (load::place(path), load::entry(path));
    let under =
        |root: &Path| place.strip_prefix(load::place(root)).or_else(|_| entry.strip_prefix(identity(root))).ok();
    let included = roots.iter().find_map(|root| Some((under(root)?, root.as_path())));
    let (relative, root) = included.unwrap_or((Path::new(path.file_name().unwrap_or_default()), folder));
    let name = slashed(relative.iter());
    DiskFile { name, path: path.to_owned(), identity: identity(path), place, root: root.to_owned() }
}

fn identity(path: &Path) -> PathBuf {
    Path::new(".").join(path).canonicalize().unwrap_or_else(|_| path.to_owned())
}

fn slashed<'a>(parts: impl Iterator<Item = &'a std::ffi::OsStr>) -> String {
    parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}

/// Names each file by the shortest end of its path that no other has.
pub fn distinct_names(paths: &[PathBuf]) -> Vec<(String, PathBuf)> {
    let files: BTreeMap<PathBuf, &PathBuf> = paths.iter().map(|path| (load::place(path), path)).collect();
    let named = files.iter().map(|(full, &path)| {
        let shared = |other: &PathBuf| full.iter().rev().zip(other.iter().rev()).take_while(|(a, b)| a == b).count();
        let length = files.keys().filter(|other| *other != full).map(shared).max().unwrap_or(0) + 1;
        (slashed(full.iter().skip(full.iter().count().saturating_sub(length))), path.clone())
    });
    named.collect()
}
