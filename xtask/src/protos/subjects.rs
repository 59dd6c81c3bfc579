//! The files to test with, each with everything that it imports.

use std::{
    collections::BTreeMap,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result};
use schemaweld::Generator;
use walkdir::WalkDir;

use crate::project;

/// The name under which the file to compile is written.
pub const MAIN: &str = "a.proto";

/// A file and its imports, by the names that they are imported with.
#[derive(Clone)]
pub struct Subject {
    pub title: String,
    pub files: BTreeMap<String, String>,
    /// The files on disk that it holds.
    pub paths: Vec<PathBuf>,
}

impl Subject {
    pub fn text(&self) -> &str {
        &self.files[MAIN]
    }

    pub fn size(&self) -> usize {
        self.files.values().map(String::len).sum()
    }

    /// Writes its files into an emptied folder, and gives a generator that reads them.
    pub fn write(&self, folder: &Path) -> Result<Generator> {
        let shell = project::shell()?;
        shell.remove_path(folder)?;
        self.files.iter().try_for_each(|(name, text)| shell.write_file(folder.join(name), text))?;
        Ok(Generator::new().input(folder.join(MAIN)).include(folder))
    }
}

/// The cases in `tests/protobuf`, whose form `codegen/tests/protobuf_rules.rs` describes.
pub fn cases() -> Result<Vec<Subject>> {
    let mut subjects = Vec::new();
    for path in files_under(&project::root().join("tests/protobuf"), "txt")? {
        for case in fs::read_to_string(&path)?.split("\n== ").skip(1) {
            let (title, texts) = case.split_once('\n').context("a case has no text")?;
            let texts = format!("{MAIN}\n{texts}\n");
            let files = texts.split("\n-- ").filter_map(|file| file.split_once('\n'));
            let files = files.map(|(name, text)| (name.to_owned(), text.to_owned())).collect();
            subjects.push(Subject { title: title.to_owned(), files, paths: Vec::new() });
        }
    }
    Ok(subjects)
}

/// Every .proto file under a folder. An import is the nearest file there whose path ends with its name.
pub fn under(folder: &Path) -> Result<Vec<Subject>> {
    let read = |path: PathBuf| Ok((path.clone(), fs::read_to_string(path)?));
    let all: BTreeMap<PathBuf, String> = files_under(folder, "proto")?.into_iter().map(read).collect::<Result<_>>()?;
    let nearest = |name: &str, from: &Path| {
        let shared = |path: &&PathBuf| path.iter().zip(from).take_while(|(a, b)| a == b).count();
        let ending = format!("/{name}");
        all.keys().filter(|path| *path != from && path.to_string_lossy().ends_with(&ending)).max_by_key(shared)
    };
    let imports: BTreeMap<&PathBuf, Vec<(&str, &PathBuf)>> = (all.iter())
        .map(|(path, text)| (path, imports(text).filter_map(|name| Some((name, nearest(name, path)?))).collect()))
        .collect();
    let subject = |main: &PathBuf| {
        let (mut files, mut paths) = (BTreeMap::new(), Vec::new());
        let mut open = vec![(MAIN, main)];
        while let Some((name, path)) = open.pop() {
            if !files.contains_key(name) {
                files.insert(name.to_owned(), all[path].clone());
                paths.push(path.clone());
                open.extend(&imports[path]);
            }
        }
        Subject { title: main.display().to_string(), files, paths }
    };
    Ok(all.keys().map(subject).collect())
}

fn imports(text: &str) -> impl Iterator<Item = &str> {
    let statements = text.split([';', '\n']).filter(|statement| statement.trim_start().starts_with("import"));
    statements.filter_map(|statement| statement.split('"').nth(1))
}

fn files_under(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let entries = WalkDir::new(folder).sort_by_file_name().into_iter().collect::<Result<Vec<_>, _>>()?;
    Ok(entries
        .into_iter()
        .map(|entry| entry.into_path())
        .filter(|it| it.extension() == Some(extension.as_ref()))
        .collect())
}
