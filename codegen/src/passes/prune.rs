//! Drops the types that are not needed.

use std::collections::{BTreeSet, HashSet};

use super::customize::Customs;
use crate::{
    config::{Config, Target},
    diagnostic::{Diagnostics, did_you_mean},
    kubernetes, lookup,
    model::{Alias, Entry, Kind, Model, Operation, Service, Type, TypeDef, TypeId},
};

/// Drops imported types that no input reaches.
pub fn imports(model: &mut Model) {
    let inputs = model.types.iter().filter(|(_, def)| !def.imported).map(|(id, _)| id.clone()).collect();
    keep_reached(model, inputs, &|_| false);
}

/// Drops the inline JSON Schema types that protobuf types have replaced.
pub fn unused_inline_types(model: &mut Model) {
    let named = model.types.iter().filter(|(_, def)| def.naming.depth == 0 || def.proto_name.is_some());
    let entered = model.entries.iter().filter_map(|entry| entry.ty.named());
    let roots = named.map(|(id, _)| id).chain(entered).cloned().collect();
    keep_reached(model, roots, &|_| false);
}

/// Drops what the config's roots do not reach.
pub fn to_roots(model: &mut Model, customs: &Customs<'_>, config: &Config, diagnostics: &mut Diagnostics) {
    if config.roots.is_empty() {
        return;
    }
    let (mut types, mut services) = (Vec::new(), HashSet::new());

    for (index, root) in config.roots.iter().enumerate() {
        let selection = Selection::of(model, root);
        let is_operation = model.operations.iter().any(|operation| operation.name == *root);
        if selection.types.is_empty() && selection.services.is_empty() && !is_operation {
            let message =
                format!("the root `{root}` is not a type, a service, an operation or a package of the inputs");
            diagnostics.error(&config.at(&["roots", &index.to_string()]), message, remedy(model, root));
        }
        types.extend(selection.types);
        services.extend(selection.services);
    }
    types.extend(select_operations(model, &config.roots));
    model.services.retain(|service| services.contains(&service.name));
    // A type that is mapped in every emitted language is not generated, so the types of its fields are not needed.
    let emits =
        |targets: &[Target]| config.emit.as_ref().is_none_or(|all| all.iter().any(|each| targets.contains(each)));
    let prunes = config.level().prunes_for_emitted_languages;
    let skips_typescript = prunes && !emits(&[Target::TypeScript]);
    let skips_rust = prunes && !emits(&[Target::Rust, Target::Reference]);
    keep_reached(model, types, &|id| match (&customs.of(id).rust, &customs.of(id).typescript) {
        (Some(_), Some(_)) => true,
        (Some(_), None) => skips_typescript,
        (None, Some(_)) => skips_rust,
        (None, None) => false,
    });
}

/// Keeps the operations that the roots name, by their own names or their documents', and gives their types.
fn select_operations(model: &mut Model, roots: &[String]) -> Vec<TypeId> {
    let is_root = |operation: &Operation| roots.contains(&operation.name) || roots.contains(&operation.input);
    let (kept, dropped): (Vec<_>, Vec<_>) = std::mem::take(&mut model.operations).into_iter().partition(is_root);
    let entries = |operations: &[Operation]| -> HashSet<(Option<String>, String)> {
        operations.iter().flat_map(|each| each.entries().map(|name| (Some(each.input.clone()), name))).collect()
    };
    let (wanted, unwanted) = (entries(&kept), entries(&dropped));
    let key = |entry: &Entry| (entry.input.clone(), entry.name.clone());
    model.entries.retain(|entry| !unwanted.contains(&key(entry)) || roots.contains(&entry.name));
    model.operations = kept;
    model
        .entries
        .iter()
        .filter(|entry| wanted.contains(&key(entry)))
        .filter_map(|entry| entry.ty.named().cloned())
        .collect()
}

/// What one root names.
struct Selection {
    types: Vec<TypeId>,
    services: Vec<String>,
}

impl Selection {
    fn of(model: &Model, root: &str) -> Self {
        let in_root = |package| lookup::under(package, root).is_some();
        let in_package = model.types.iter().filter(|(_, def)| in_root(&def.package)).map(|(id, _)| id);
        let services = model.services.iter().filter(|service| service.name == root || in_root(&service.package));
        Self {
            types: in_package.chain(lookup::find(model, root)).cloned().collect(),
            services: services.map(|service| service.name.clone()).collect(),
        }
    }
}

/// A dotted name, then each name that it is under.
fn enclosing(name: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(name), |name| Some(name.rsplit_once('.')?.0))
}

fn remedy(model: &Model, root: &str) -> String {
    let entries = model.entries.iter().map(|entry| entry.name.as_str());
    let known = entries.chain(model.services.iter().map(|service| service.name.as_str()));
    let operations = model.operations.iter().map(|operation| operation.name.as_str());
    let known: BTreeSet<&str> = known.flat_map(enclosing).chain(operations).collect();

    let ending = format!(".{root}");
    let longer = known.iter().filter(|name| name.ends_with(&ending));
    let longer: BTreeSet<String> = longer.map(|name| format!("`{}`", kubernetes::openapi_spelling(name))).collect();
    if !longer.is_empty() {
        return format!("give its full name: {}", Vec::from_iter(longer).join(" or "));
    }
    did_you_mean(root, known, "run `schemaweld dump --after merge` to see the names")
}

/// Keeps what these types and the model's services reach.
fn keep_reached(model: &mut Model, roots: Vec<TypeId>, is_mapped_away: &dyn Fn(&TypeId) -> bool) {
    let roots = roots.into_iter().chain(model.services.iter().flat_map(messages));
    let mut reached = model.reached(roots, is_mapped_away);
    let aliases: Vec<TypeId> =
        model.types.iter().filter(|(_, def)| is_alias_in_use(def, &reached)).map(|(id, _)| id.clone()).collect();
    reached.extend(aliases);
    model.types.retain(|id, _| reached.contains(id));
    model.entries.retain(|entry| entry.ty.named().is_none_or(|id| reached.contains(id)));
    for (_, def) in model.types.iter_mut().filter(|(id, _)| is_mapped_away(id)) {
        forget_dropped_parts(def, &reached);
    }
}

/// Whether this is a package's alias of a shared type, and that package still has a type that holds it. Fields refer to
/// the shared type itself, so following them does not reach the alias.
fn is_alias_in_use(def: &TypeDef, reached: &HashSet<TypeId>) -> bool {
    matches!(&def.kind, Kind::Alias(Alias { ty: Type::Named(shared), .. }) if reached.contains(shared))
        && def.naming.places.iter().any(|place| place.package == def.package && reached.contains(&place.owner))
}

fn messages(service: &Service) -> impl Iterator<Item = TypeId> {
    service.methods.iter().flat_map(|method| [method.input.clone(), method.output.clone()])
}

/// Replaces a mapped type's references to dropped types, so that every id in the model has a definition.
fn forget_dropped_parts(def: &mut TypeDef, kept: &HashSet<TypeId>) {
    for part in def.parts_mut() {
        if part.named().is_some_and(|id| !kept.contains(id)) {
            *part = Type::Any;
        }
    }
}
