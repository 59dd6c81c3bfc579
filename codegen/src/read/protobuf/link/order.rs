//! The order in which files are linked.

use crate::{diagnostic::Diagnostics, graph, read::protobuf::file::File};

/// The files that are in no import cycle, each after its imports.
pub fn imports_first(files: &[File], diagnostics: &mut Diagnostics) -> Vec<usize> {
    let imports: Vec<Vec<usize>> = files.iter().map(|file| file.imports.iter().flatten().copied().collect()).collect();
    let mut order = Vec::new();
    for mut members in graph::components(&imports) {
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
