//! Builds the [`Graph`]: everything that the inputs offer, and whatever that refers to.
//!
//! The `referencing` crate resolves URIs, reads `$id`s and pointers, and holds the metaschemas. Its
//! `Registry` is not used: that stops at the first bad reference, follows references that no input
//! reaches, and cannot hold two documents with one `$id`.

mod assertions;
mod dialect;
mod documents;
mod index;
mod inventory;
mod keywords;
mod openapi;
mod pattern;
mod references;
mod uris;

use std::collections::{HashMap, HashSet, VecDeque};

use indexmap::IndexSet;

use self::{dialect::DEFINITIONS, documents::Documents, inventory::NamedSchema, references::DynamicScope};
use super::{
    graph::{Export, FileId, Graph, Node, NodeId},
    options::ReadOptions,
};
use crate::{
    config::Config,
    diagnostic::{Diagnostic, Diagnostics},
    kubernetes,
    patch::Patches,
    source::{Document, Origin, pointer::steps},
};

/// Where a schema is written: a document, and a JSON Pointer into it.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Address {
    file: FileId,
    pointer: String,
}

impl Address {
    fn of(node: &Node) -> Self {
        Self { file: node.file, pointer: node.pointer.clone() }
    }
}

struct Linker<'a, 'p> {
    documents: Documents<'a, 'p>,
    graph: Graph,
    /// A schema has a node for each dynamic scope that reaches it, so every reference is static.
    nodes: HashMap<(Address, usize), NodeId>,
    scopes: IndexSet<DynamicScope>,
    /// The node that first opened each scope.
    openers: Vec<NodeId>,
    /// The nodes whose keywords have yet to be read, with their scopes.
    pending: VecDeque<(NodeId, usize)>,
    /// The inputs' definitions that are part of Kubernetes' API.
    kubernetes: HashMap<String, Address>,
    /// OpenAPI 2.0's parameters, which are schemas too, apart from their `required`.
    parameters: HashSet<Address>,
}

pub fn run(inputs: Vec<Document>, config: &Config, patches: &mut Patches<'_>, diagnostics: &mut Diagnostics) -> Graph {
    let count = inputs.len();
    let mut linker = Linker::new(Documents::new(inputs, config, patches, diagnostics), ReadOptions::new(config));
    // A document that names no draft takes its referrer's, so those that name one go first.
    let mut files: Vec<FileId> = (0..count).map(FileId).collect();
    files.sort_by_key(|file| linker.documents.files[file.0].is_guessed);
    let (schemas, others): (Vec<FileId>, Vec<FileId>) = files.iter().partition(|file| linker.is_schema(**file));
    for file in &schemas {
        linker.export(*file);
    }
    // Operations come last, so that the definitions of every input have their keys.
    for file in schemas {
        if linker.documents.files[file.0].is_openapi {
            linker.export_operations(file, config);
        }
    }
    linker.refuse_unused(&others);

    let Linker { documents, mut graph, .. } = linker;
    graph.files = documents.finish();
    graph.exports.sort_by_key(|export| export.file);
    graph
}

impl<'a, 'p> Linker<'a, 'p> {
    fn new(documents: Documents<'a, 'p>, options: ReadOptions) -> Self {
        let mut kubernetes = HashMap::new();
        for (file, loaded) in documents.files.iter().enumerate() {
            for NamedSchema { key, pointer, .. } in &loaded.offers {
                if let Some(key) = key.as_ref().filter(|key| kubernetes::has_prefix(key)) {
                    kubernetes
                        .entry(key.clone())
                        .or_insert_with(|| Address { file: FileId(file), pointer: pointer.clone() });
                }
            }
        }
        let (nodes, pending, parameters) = Default::default();
        Self {
            documents,
            graph: Graph::new(options),
            parameters,
            nodes,
            scopes: IndexSet::from([DynamicScope::new()]),
            openers: vec![NodeId(0)],
            pending,
            kubernetes,
        }
    }

    fn is_schema(&self, file: FileId) -> bool {
        let loaded = &self.documents.files[file.0];
        !loaded.is_plain || inventory::is_schema(&loaded.document.value)
    }

    fn export(&mut self, file: FileId) {
        self.documents.files[file.0].is_guessed = false;
        for NamedSchema { key, pointer, resource } in self.documents.files[file.0].offers.clone() {
            let scope = self.enter(0, file, "");
            let node = self.node(Address { file, pointer }, scope);
            let name = key.clone().unwrap_or_else(|| "#".to_owned());
            self.graph.exports.push(Export { name, node, file, is_definition: true });
            self.graph[node].key = key;
            if let Some(resource) = resource {
                self.graph[node].resource = Some(Box::new(resource));
            }
        }
        self.read_pending();
    }

    fn export_operations(&mut self, file: FileId, config: &Config) {
        if self.graph.options.operations {
            return openapi::export(self, file);
        }
        let document = &self.documents.files[file.0].document;
        let count = openapi::count_operations(&document.value);
        if count > 0 && config.operations.is_none() {
            let name = document.path.file_name().unwrap_or_default().display();
            let operations = if count == 1 { "1 operation is".to_owned() } else { format!("{count} operations are") };
            let message = format!("{operations} left out of {name}; `api = 2` or `operations = true` gives them types");
            self.documents.diagnostics.push(Diagnostic::note(&Origin::default(), message, ""));
        }
    }

    fn read_pending(&mut self) {
        while self.graph.nodes.len() <= super::size::max_schemas(&self.graph)
            && let Some((node, scope)) = self.pending.pop_front()
        {
            self.read_keywords(node, scope);
        }
    }

    /// Refuses the inputs that are no schema, except those with a use: a file that a reference
    /// points into, and the other objects in a manifest that holds a CustomResourceDefinition.
    fn refuse_unused(&mut self, files: &[FileId]) {
        let Documents { files: loaded, diagnostics, .. } = &mut self.documents;
        let used: IndexSet<_> = self.graph.nodes.iter().map(|node| node.file).collect();
        let used: IndexSet<_> = used.iter().map(|file| &loaded[file.0].document.path).collect();
        for document in files.iter().map(|file| &loaded[file.0].document).filter(|each| !used.contains(&each.path)) {
            diagnostics.error(
                &document.origin,
                "this is not a JSON Schema, an OpenAPI document or a CustomResourceDefinition",
                "take it out of the inputs; if it is a schema, give it a `$schema`",
            );
        }
    }

    /// The node for a schema, when it is reached in a scope.
    fn node(&mut self, place: Address, scope: usize) -> NodeId {
        let scope = self.enter(scope, place.file, &place.pointer);
        *self.nodes.entry((place, scope)).or_insert_with_key(|(Address { file, pointer }, _)| {
            let specialized_by = Some(self.openers[scope]).filter(|_| scope != 0);
            let node =
                self.graph.add(Node { file: *file, pointer: pointer.clone(), specialized_by, ..Node::default() });
            self.pending.push_back((node, scope));
            node
        })
    }

    /// The node for the target of a reference.
    fn target(&mut self, place: Address, scope: usize) -> NodeId {
        // A CustomResourceDefinition uses the inputs' own description of metadata if there is one.
        let key = key_at(&place.pointer);
        let is_built_in = self.documents.files[place.file.0].index.find(kubernetes::crd::METADATA_URI).is_some();
        let declared = key.as_ref().filter(|_| is_built_in).and_then(|key| self.kubernetes.get(key)).cloned();
        let node = self.node(declared.unwrap_or(place), scope);
        let target = &mut self.graph[node];
        target.is_referred_to = true;
        target.key = target.key.take().or(key);
        node
    }
}

/// The key of the definition at a pointer, if there is one.
fn key_at(pointer: &str) -> Option<String> {
    let mut steps = steps(pointer);
    let key = steps.pop()?;
    let holder = steps.pop();
    let is_holder = |name: String| DEFINITIONS.contains(&name.as_str()) || name == "schemas";
    (holder.is_some_and(is_holder) && steps.last().is_none_or(|step| step != "properties")).then_some(key)
}
