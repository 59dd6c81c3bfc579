//! The order in which files are linked.

use petgraph::{algo::kosaraju_scc, graph::DiGraph};

use crate::{diagnostic::Diagnostics, read::protobuf::file::File};

/// The files that are in no import cycle, each after its imports.
pub fn imports_first(files: &[File], diagnostics: &mut Diagnostics) -> Vec<usize> {
    let mut graph = DiGraph::<(), (), usize>::default();
    let nodes: Vec<_> = files.iter().map(|_| graph.add_node(())).collect();
    for (file, &node) in files.iter().zip(&nodes) {
        graph.extend_with_edges(file.imports.iter().flatten().map(|import| (node, nodes[*import])));
    }
    let mut order = Vec::new();
    for component in kosaraju_scc(&graph) {
        let mut members: Vec<usize> = component.iter().map(|node| node.index()).collect();
        members.sort_unstable();
        let first = &files[members[0]];
        let lines = first.tree.iter().flat_map(|tree| &tree.imports).zip(&first.imports);
        let mut lines = lines.filter_map(|(line, import)| Some((line, (*import)?)));
        match lines.find(|(_, import)| members.binary_search(import).is_ok()) {
            None => order.extend(members),
            Some((line, import)) => {
                let message = format!("import cycle: {} leads back to {}", files[import].name, first.name);
                let help = "move what the files share into one that imports neither";
                diagnostics.error(&first.at(line.path.at), message, help);
            }
        }
    }
    order
}
