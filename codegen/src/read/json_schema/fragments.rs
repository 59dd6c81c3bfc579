//! An OpenAPI document that is spread over many files gives the types that it would as one file.
//!
//! A fragment is a file that one OpenAPI input alone reaches, and that has no `$id` or `$schema`.
//! Its types join that input's module, and each schema at its top counts as a definition.

use std::{
    collections::{HashMap, HashSet},
    path::Path,
};

use super::graph::{FileId, FileSort, Graph, NodeId};
use crate::source::pointer::{self, steps};

pub fn join(graph: &mut Graph) {
    for (file, owners) in owners(graph) {
        if let [owner] = owners[..]
            && graph.files[owner.0].sort == FileSort::OpenApiInput
        {
            graph.files[file.0].fragment_of = Some(owner);
        }
    }
    take_component_keys(graph);
    for node in graph.ids() {
        if graph[node].key.is_none() && is_at_top(graph, node) {
            let stem = || Some(Path::new(&graph.file(node).name).file_prefix()?.to_string_lossy().into_owned());
            // A dot would make a package of it.
            graph[node].key = pointer::last_step(&graph[node].pointer).or_else(stem).map(|key| key.replace('.', "_"));
        }
    }
}

/// The inputs that reach each file that could be a fragment.
fn owners(graph: &Graph) -> HashMap<FileId, Vec<FileId>> {
    let mut uses = vec![HashSet::new(); graph.files.len()];
    for node in &graph.nodes {
        uses[node.file.0].extend(node.neighbours().map(|other| graph[other].file));
    }
    for export in &graph.exports {
        uses[export.file.0].insert(graph[export.node].file);
    }
    let is_bare = |file: &FileId| graph.files[file.0].sort == FileSort::Bare;
    let mut owners: HashMap<FileId, Vec<FileId>> = HashMap::new();
    for owner in (0..graph.files.len()).map(FileId).filter(|file| !is_bare(file)) {
        let (mut pending, mut seen) = (vec![owner], HashSet::new());
        while let Some(file) = pending.pop() {
            pending.extend(uses[file.0].iter().filter(|used| is_bare(used) && seen.insert(**used)));
        }
        seen.into_iter().for_each(|file| owners.entry(file).or_default().push(owner));
    }
    owners
}

/// Whether a schema is a fragment's root, or one of that root's members.
fn is_at_top(graph: &Graph, node: NodeId) -> bool {
    let schema = &graph[node];
    graph.file(node).fragment_of.is_some()
        && schema.parent.is_none()
        && schema.given.is_none()
        && steps(&schema.pointer).len() <= 1
}

/// Makes `Pet: {$ref: pet.yaml}` one type called `Pet`, and not an alias of another.
fn take_component_keys(graph: &mut Graph) {
    let mut replaced = HashMap::new();
    for index in 0..graph.exports.len() {
        let component = graph.exports[index].node;
        let Some(target) = graph[component].only_refers_to().filter(|_| graph[component].key.is_some()) else {
            continue;
        };
        let is_fragment =
            graph.file(target).fragment_of == Some(graph[component].file) && graph[target].parent.is_none();
        let has_other_key = graph[target].key.is_some() && graph[target].key != graph[component].key;
        if is_fragment && !has_other_key && !graph[component].nullable {
            graph[target].key = graph[component].key.take();
            graph[target].notes.description =
                graph[component].notes.description.take().or(graph[target].notes.description.take());
            // With a parent and no reference to it, the component gets no type.
            (graph[component].parent, graph[component].is_referred_to) = (Some(target), false);
            replaced.insert(component, target);
        }
    }
    let replace = |node: &mut NodeId| *node = replaced.get(node).copied().unwrap_or(*node);
    graph.exports.iter_mut().for_each(|export| replace(&mut export.node));
    graph.nodes.iter_mut().flat_map(|node| node.targets_mut()).for_each(replace);
}
