//! Holds the documents, and finds or reads the one that a URI names. It never uses the network.

use std::{
    cell::Cell,
    collections::HashMap,
    path::{Path, PathBuf},
    rc::Rc,
};

use referencing::{SPECIFICATIONS, Uri, uri};
use serde_json::Value;

use super::{
    dialect::Dialect,
    index::ResourceIndex,
    inventory::{Inventory, NamedSchema},
    uris,
};
use crate::{
    config::Config,
    diagnostic::{Diagnostic, Diagnostics},
    kubernetes::crd,
    load,
    patch::Patches,
    read::json_schema::graph::{File, FileId, FileSort},
    source::{Document, Origin},
};

/// A document that has been read.
pub struct Loaded {
    pub document: Rc<Document>,
    pub index: Rc<ResourceIndex>,
    pub offers: Vec<NamedSchema>,
    /// It is a bare schema, and neither OpenAPI nor a CustomResourceDefinition.
    pub is_plain: bool,
    pub is_openapi: bool,
    /// Its draft is only guessed, so the first document to refer to it may still set it.
    pub is_guessed: bool,
    role: Role,
    uri: Uri<String>,
}

impl Loaded {
    fn sort(&self) -> FileSort {
        let says_what_it_is = ["$id", "$schema"].iter().any(|key| self.document.value[key].is_string());
        match self.role {
            Role::Input if self.is_openapi => FileSort::OpenApiInput,
            Role::Referenced if self.is_plain && !says_what_it_is => FileSort::Bare,
            _ => FileSort::Other,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Input,
    Referenced,
    BuiltIn,
}

/// The inputs, and every document that a reference has led to.
pub struct Documents<'a, 'p> {
    pub files: Vec<Loaded>,
    pub diagnostics: &'a mut Diagnostics,
    /// How many references have led nowhere.
    pub misses: Cell<usize>,
    /// The documents that hold a resource with each URI. Unrelated inputs may share an `$id`.
    by_uri: HashMap<String, Vec<FileId>>,
    by_path: HashMap<PathBuf, FileId>,
    config: &'a Config,
    patches: &'a mut Patches<'p>,
}

impl<'a, 'p> Documents<'a, 'p> {
    pub fn new(
        inputs: Vec<Document>,
        config: &'a Config,
        patches: &'a mut Patches<'p>,
        diagnostics: &'a mut Diagnostics,
    ) -> Self {
        let (by_uri, by_path) = Default::default();
        let mut documents =
            Self { files: Vec::new(), diagnostics, misses: Cell::new(0), by_uri, by_path, config, patches };
        for document in inputs {
            let uri = uris::of_path(&document.path);
            documents.add(document, uri, Role::Input);
        }
        // One input may be the metaschema of another, so all of them come first.
        (0..documents.files.len()).for_each(|file| documents.read_metaschema(FileId(file)));
        documents
    }

    /// The document and the pointer of the resource that `reference`, which has no fragment, names.
    pub fn resolve(
        &mut self,
        from: FileId,
        pointer: &str,
        reference: &str,
        at: &Origin,
    ) -> Result<(FileId, String), Diagnostic> {
        let index = self.files[from.0].index.clone();
        let around = index.around(pointer);
        if reference.is_empty() {
            return Ok((from, around.pointer.clone()));
        }
        let uri = uri::resolve_against(&around.uri.borrow(), &uris::escape(reference)).map_err(|_| {
            Diagnostic::error(
                at,
                format!("`{reference}` is not a URI reference"),
                "write a path or a URL, with `/` between folders",
            )
        })?;
        let file = match self.known(uri.as_str(), from) {
            Some(file) => file,
            None => self.fetch(&uri, from, reference, at)?,
        };
        if std::mem::take(&mut self.files[file.0].is_guessed) {
            self.set_dialect(file, around.dialect);
        }
        let resource = self.files[file.0].index.find(uri.as_str());
        Ok((file, resource.map(|resource| resource.pointer.clone()).unwrap_or_default()))
    }

    /// What the graph keeps of each document.
    pub fn finish(self) -> Vec<File> {
        let paths: Vec<(&Path, bool)> =
            self.files.iter().map(|each| (&*each.document.path, each.role == Role::Input)).collect();
        let names = uris::portable_names(&paths);
        let file = |each: &Loaded| File {
            name: names[&*each.document.path].clone(),
            path: (each.role != Role::BuiltIn).then(|| each.document.path.clone()),
            id: Some(&each.index.resources[0].uri).filter(|id| **id != each.uri).map(|id| id.path().to_string()),
            sort: each.sort(),
            fragment_of: None,
            kubernetes: false,
            origin: each.document.origin.clone(),
        };
        self.files.iter().map(file).collect()
    }

    /// Of the documents that have a URI, the referrer itself, or else the nearest to it.
    fn known(&self, uri: &str, from: FileId) -> Option<FileId> {
        let path = |file: FileId| &self.files[file.0].document.path;
        let nearness = |file: &FileId| (*file == from, uris::shared_depth(path(*file), path(from)));
        self.by_uri.get(uri)?.iter().rev().copied().max_by_key(nearness)
    }

    fn fetch(&mut self, uri: &Uri<String>, from: FileId, reference: &str, at: &Origin) -> Result<FileId, Diagnostic> {
        if let Some((path, value)) = built_in(uri) {
            return Ok(self.add(Document { path, value, origin: at.clone() }, uri.clone(), Role::BuiltIn));
        }
        let referrer = &self.files[from.0].document.path;
        // Schemas that are published under one `$id` prefix are usually checked out side by side.
        let beside = || {
            let path = referrer.parent()?.join(&*uris::unescape(reference));
            (!reference.contains(':') && !reference.starts_with('/') && path.is_file()).then_some(path)
        };
        let path = uris::mapped(uri.as_str(), &self.config.ref_map)
            .or_else(|| uris::local(uri.as_str(), referrer))
            .or_else(beside);
        // What is not beside a link may be beside the file that it leads to.
        let beside_target = || {
            let base = uris::of_path(&referrer.canonicalize().ok()?);
            let uri = uri::resolve_against(&base.borrow(), &uris::escape(reference)).ok()?;
            uris::local(uri.as_str(), referrer).filter(|path| path.is_file())
        };
        let path = match path {
            Some(path) if path.exists() => path,
            other => beside_target().or(other).ok_or_else(|| unmapped(uri.as_str(), at))?,
        };
        let read_before =
            self.by_path.get(&load::entry(&path)).or_else(|| self.by_path.get(&path.canonicalize().ok()?));
        let file = match read_before {
            Some(file) => *file,
            None => {
                let empty = || Diagnostic::error(at, format!("{} is empty", path.display()), "refer to a schema");
                let warn = &mut |warning: Diagnostic| self.diagnostics.push(warning.into_caution());
                let document = load::documents(&path, at, warn)?.into_iter().next().ok_or_else(empty)?;
                let file = self.add(document, uri.clone(), Role::Referenced);
                self.read_metaschema(file);
                file
            }
        };
        self.register(uri.as_str(), file);
        Ok(file)
    }

    fn add(&mut self, mut document: Document, uri: Uri<String>, role: Role) -> FileId {
        if role != Role::BuiltIn {
            self.patches.apply_to_document(&mut document);
        }
        let inventory = Inventory::of(&mut document, self.config.level(), self.diagnostics);
        let declared = inventory.dialect.or_else(|| Dialect::standard(document.value["$schema"].as_str()?));
        let dialect = declared.unwrap_or_else(|| Dialect::guess(&document.value));
        let file = FileId(self.files.len());
        self.by_path.entry(load::entry(&document.path)).or_insert(file);
        self.files.push(Loaded {
            index: Rc::new(ResourceIndex::new(&document.value, &uri, dialect, &inventory.roots(&document.value))),
            document: Rc::new(document),
            is_plain: inventory.dialect.is_none(),
            is_openapi: inventory.is_openapi,
            offers: inventory.offers,
            is_guessed: declared.is_none(),
            role,
            uri,
        });
        self.register_resources(file);
        file
    }

    /// Settles the dialect of a document whose `$schema` is not a standard one.
    fn read_metaschema(&mut self, file: FileId) {
        let document = self.files[file.0].document.clone();
        let Some(uri) = document.value["$schema"].as_str().filter(|_| self.files[file.0].is_guessed) else { return };
        self.files[file.0].is_guessed = false;
        let at = document.origin.join("$schema");
        match self.resolve(file, "", uri.trim_end_matches('#'), &at) {
            Ok((metaschema, _)) => self.set_dialect(file, Dialect::custom(&self.files[metaschema.0].document.value)),
            Err(_) => self.diagnostics.error(
                &at,
                format!("`{uri}` is not a supported draft, nor a metaschema that can be read"),
                "name draft 4, 6, 7, 2019-09 or 2020-12, or give a custom metaschema with `--ref-map`; \
                 if this file is data, give its schema instead",
            ),
        }
    }

    fn set_dialect(&mut self, file: FileId, dialect: Dialect) {
        let loaded = &mut self.files[file.0];
        loaded.index = Rc::new(ResourceIndex::new(&loaded.document.value, &loaded.uri, dialect, &[String::new()]));
        self.register_resources(file);
    }

    fn register_resources(&mut self, file: FileId) {
        let Loaded { index, uri, .. } = &self.files[file.0];
        let (index, own) = (index.clone(), uri.clone());
        index
            .resources
            .iter()
            .map(|resource| &resource.uri)
            .chain([&own])
            .for_each(|uri| self.register(uri.as_str(), file));
    }

    fn register(&mut self, uri: &str, file: FileId) {
        let files = self.by_uri.entry(uri.to_owned()).or_default();
        if files.last() != Some(&file) {
            files.push(file);
        }
    }
}

/// A document that needs no file, and a path to name it by.
fn built_in(uri: &Uri<String>) -> Option<(PathBuf, Value)> {
    if uri.as_str() == crd::METADATA_URI {
        return Some((PathBuf::from("/kubernetes-metadata.json"), crd::metadata_schema()));
    }
    let path = uri.as_str().split_once("://json-schema.org/")?.1;
    let path = if path == "schema" { "draft-07/schema" } else { path };
    let scheme = if path.starts_with("draft-") { "http" } else { "https" };
    let found = SPECIFICATIONS.resolver(uri.clone()).lookup(&format!("{scheme}://json-schema.org/{path}")).ok()?;
    Some((PathBuf::from(format!("/{}.json", path.replace('/', "-"))), found.contents().clone()))
}

fn unmapped(uri: &str, at: &Origin) -> Diagnostic {
    let prefix = uri.rfind('/').map_or(uri, |end| &uri[..=end]);
    Diagnostic::error(
        at,
        format!("`{uri}` is not among the inputs, and nothing is fetched from the network"),
        format!("save it in a folder and pass `--ref-map {prefix}=FOLDER`, or add it to the inputs"),
    )
}
