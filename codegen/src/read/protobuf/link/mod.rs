//! Resolves names across files, interprets options, and checks the rules of the language.

mod check;
mod declare;
mod facts;
mod features;
mod item;
mod lookup;
mod options;
mod order;
mod pool;
mod resolve;
mod values;

pub use self::{
    facts::ValueType,
    item::{Enum, Field, Item, Message, Method, Service},
    pool::{Decl, Pool},
};
use self::{
    lookup::Visible,
    options::Stage,
    pool::{Id, Links, Node, ROOT, STANDARD_ROOT},
};
use super::{file::File, google};
use crate::diagnostic::{Diagnostic, Diagnostics};

/// Links the files. One that imports a broken file is left out silently.
pub fn pool<'a>(files: &'a [File], diagnostics: &mut Diagnostics) -> Pool<'a> {
    let mut pool = Pool::default();
    if files.is_empty() {
        return pool;
    }
    declare::roots(&mut pool, google::descriptor());
    link(&mut pool, STANDARD_ROOT, google::descriptor(), Vec::new()).expect("the built-in descriptor.proto is valid");

    let mut linked: Vec<Option<Id>> = vec![None; files.len()];
    for index in order::imports_first(files, diagnostics) {
        let file = &files[index];
        if file.imports.iter().flatten().any(|import| linked[*import].is_none()) {
            continue;
        }
        let imports = file.imports.iter().map(|import| linked[(*import)?]).collect();
        match link(&mut pool, ROOT, file, imports) {
            Ok(id) => linked[index] = Some(publish(&mut pool, id)),
            Err(problems) => problems.into_iter().for_each(|problem| diagnostics.push(problem)),
        }
    }
    pool
}

/// Each step needs the one before to have succeeded, so linking stops after the first that finds errors.
fn link<'a>(pool: &mut Pool<'a>, root: Id, file: &'a File, imports: Vec<Option<Id>>) -> Result<Id, Vec<Diagnostic>> {
    let tree = file.tree.as_ref().ok_or_else(Vec::new)?;
    let mut problems = Vec::new();
    let id = declare::file(pool, root, file, tree, &mut problems);
    pool.nodes[id].links = Links::File(imports);
    let visible = Visible::from(pool.item(id));

    let resolved = update(pool, id, |item| resolve::links(item, &visible), |node, links| node.links = links);
    problems.extend(resolved.err().into_iter().flatten());
    if !problems.is_empty() {
        return Err(problems);
    }
    let add_options = |node: &mut Node<'_>, bytes: Vec<u8>| node.options.extend(bytes);
    update(pool, id, |item| options::interpret(item, Stage::Standard, &visible), add_options)?;
    update(pool, id, |item| features::resolve(item).map(Some), |node, features| node.features = features)?;
    update(pool, id, |item| options::interpret(item, Stage::Custom, &visible), add_options)?;
    if root == ROOT {
        pool.item(id).all().for_each(|item| check::item(item, &mut problems));
    }
    if problems.is_empty() { Ok(id) } else { Err(problems) }
}

/// Works something out for each item of a file, outermost first, and stores it.
fn update<T>(
    pool: &mut Pool<'_>,
    file: Id,
    compute: impl Fn(Item<'_>) -> Result<Option<T>, Diagnostic>,
    store: impl Fn(&mut Node<'_>, T),
) -> Result<(), Vec<Diagnostic>> {
    let mut problems = Vec::new();
    for id in file..pool.nodes[file].end {
        match compute(pool.item(id)) {
            Ok(Some(result)) => store(&mut pool.nodes[id], result),
            Ok(None) => {}
            Err(problem) => problems.push(problem),
        }
    }
    if problems.is_empty() { Ok(()) } else { Err(problems) }
}

/// Lists a file that has no errors, and its extensions.
fn publish(pool: &mut Pool<'_>, file: Id) -> Id {
    pool.files.push(file);
    for id in file..pool.nodes[file].end {
        if let Some(field) = pool.item(id).as_field().filter(|field| field.is_extension()) {
            let extended = field.holder().id;
            pool.extensions.entry(extended).or_default().push(id);
        }
    }
    file
}
