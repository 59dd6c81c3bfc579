//! Resolves names across files, and checks the rules of the language.

use petgraph::{algo::kosaraju_scc, graph::DiGraph};
use prost_reflect::DescriptorPool;

use super::{load::File, parse};
use crate::{diagnostic::Diagnostics, source::MAX_DEPTH};

/// Moves the files' descriptors into a pool. A file that imports a broken one is left out silently.
pub fn pool(files: &mut [File], diagnostics: &mut Diagnostics) -> DescriptorPool {
    let mut pool = DescriptorPool::new();
    // For each file in the pool, the length of its longest chain of public imports.
    let mut linked: Vec<Option<usize>> = vec![None; files.len()];
    for index in import_order(files, diagnostics) {
        let Some(mut descriptor) = files[index].descriptor.take() else { continue };
        let file = &files[index];
        let depths: Option<Vec<usize>> = file.imports.iter().map(|(import, _)| linked[*import]).collect();
        let Some(depths) = depths else { continue };

        let public = descriptor.public_dependency.iter().filter_map(|&at| depths.get(usize::try_from(at).ok()?));
        let depth = public.max().map_or(0, |depth| depth + 1);
        if depth > MAX_DEPTH {
            let message = format!("this file starts a chain of more than {MAX_DEPTH} public imports");
            diagnostics.error(&file.origin, message, "import the files that it needs directly");
            continue;
        }

        descriptor.name = Some(file.name.clone());
        descriptor.dependency = file.imports.iter().map(|(import, _)| files[*import].name.clone()).collect();
        match pool.add_file_descriptor_proto(descriptor) {
            Ok(()) => linked[index] = Some(depth),
            Err(error) => {
                let error = error.with_source_code(file.source.as_ref().map_or("", |source| &source.text));
                let problems = parse::explain(&error, &file.origin, file.source.as_ref());
                problems.into_iter().for_each(|problem| diagnostics.push(problem));
            }
        }
    }
    pool
}

/// The files that are in no import cycle, each after its imports.
fn import_order(files: &[File], diagnostics: &mut Diagnostics) -> Vec<usize> {
    let mut graph = DiGraph::<(), (), usize>::default();
    let nodes: Vec<_> = files.iter().map(|_| graph.add_node(())).collect();
    for (file, &node) in files.iter().zip(&nodes) {
        graph.extend_with_edges(file.imports.iter().map(|(import, _)| (node, nodes[*import])));
    }
    let mut order = Vec::new();
    for component in kosaraju_scc(&graph) {
        let mut members: Vec<usize> = component.iter().map(|node| node.index()).collect();
        members.sort_unstable();
        let first = &files[members[0]];
        match first.imports.iter().find(|(import, _)| members.binary_search(import).is_ok()) {
            None => order.extend(members),
            Some((import, origin)) => {
                let message = format!("import cycle: {} leads back to {}", files[*import].name, first.name);
                diagnostics.error(origin, message, "move what the files share into one that imports neither");
            }
        }
    }
    order
}
