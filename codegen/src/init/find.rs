//! Tells a project's schemas from its other JSON and YAML, and works out where imports come from.

use std::{
    collections::BTreeSet,
    path::{MAIN_SEPARATOR, Path},
};

use crate::{
    diagnostic::Diagnostics,
    inputs::folder::{self, Excluded, is_schema},
    load,
    source::{Format, Origin},
};

/// Paths relative to the folder, with `/` separators, in order.
pub struct FoundSchemas {
    pub inputs: Vec<String>,
    pub include: Vec<String>,
}

/// A file that cannot be read or parsed is taken not to be a schema.
pub fn schemas(folder: &Path) -> FoundSchemas {
    let paths = folder::files(folder, None, &mut Excluded::default(), &Origin::default(), &mut Diagnostics::default());
    let name = |path: &Path| Some(path.strip_prefix(folder).ok()?.to_str()?.replace(MAIN_SEPARATOR, "/"));
    let (protos, others): (Vec<_>, Vec<_>) = paths.iter().partition(|path| Format::of(path) == Some(Format::Proto));
    let imports: BTreeSet<String> = protos.iter().flat_map(|path| imports(path)).collect();
    let protos: Vec<String> = protos.into_iter().filter_map(|path| name(path)).collect();

    let roots_of = |proto: &str| -> Vec<String> {
        let roots = imports.iter().filter_map(|import| proto.strip_suffix(import.as_str()));
        roots.filter(|root| root.is_empty() || root.ends_with('/')).map(str::to_owned).collect()
    };
    let roots: BTreeSet<String> = protos.iter().flat_map(|proto| roots_of(proto)).collect();
    // A folder that holds nothing but imported files is someone else's API, needed only in part.
    let only_imported =
        |root: &String| protos.iter().all(|proto| !proto.starts_with(root) || !roots_of(proto).is_empty());
    let foreign: Vec<&String> = roots.iter().filter(|root| only_imported(root)).collect();
    let own = protos.iter().filter(|proto| !foreign.iter().any(|root| proto.starts_with(*root))).cloned();

    let documents = others.into_iter().filter(|path| holds_schema(path)).filter_map(|path| name(path));
    let inputs: BTreeSet<String> = own.chain(documents).collect();
    // An input is named from the first folder that holds it, so the innermost come first.
    let include = roots.iter().rev().map(|root| root.strip_suffix('/').unwrap_or(".").to_owned());
    FoundSchemas { inputs: inputs.into_iter().collect(), include: include.collect() }
}

fn imports(path: &Path) -> Vec<String> {
    let Ok(source) = load::text(path, &Origin::default()) else { return Vec::new() };
    let statements = source.text.split([';', '\n']).map(str::trim_start).filter(|line| line.starts_with("import"));
    statements.filter_map(|statement| statement.split(['"', '\'']).nth(1)).map(str::to_owned).collect()
}

fn holds_schema(path: &Path) -> bool {
    let documents = load::documents(path, &Origin::default(), &mut drop).unwrap_or_default();
    documents.iter().any(|document| is_schema(&document.value))
}
