//! Checks what the passes guarantee, since a stored model may have been edited or badly merged.

use petgraph::{algo::toposort, graphmap::DiGraphMap};

use crate::model::{Kind, Model, Type, TypeDef, TypeId};

/// Fails, with the reason, unless every id resolves and every walk through the types ends.
pub fn check(model: &Model) -> Result<(), String> {
    let methods = model.services.iter().flat_map(|service| &service.methods);
    let mut ids = (model.types.values().flat_map(TypeDef::uses))
        .chain(model.entries.iter().filter_map(|entry| entry.ty.named()))
        .chain(methods.flat_map(|method| [&method.input, &method.output]));
    require("type", ids.find(|id| !model.types.contains_key(*id)))?;

    let mut modules = model.types.values().map(|def| &def.module).chain(model.services.iter().map(|each| &each.module));
    require("module", modules.find(|id| !model.modules.contains_key(*id)))?;

    let mut libraries = (model.modules.values().map(|module| &module.library))
        .chain(model.libraries.values().flat_map(|library| &library.uses));
    require("library", libraries.find(|key| !model.libraries.contains_key(*key)))?;

    let rules = model.types.values().map(|def| &def.schema).chain(model.entries.iter().map(|entry| &entry.schema));
    require("rule", rules.flatten().find(|name| !model.rules.contains_key(*name)))?;

    refuse_cycle(model, |def| match &def.kind {
        Kind::Alias(alias) if !alias.recursive => def.uses().collect(),
        _ => Vec::new(),
    })?;
    refuse_cycle(model, |def| match &def.kind {
        Kind::Alias(_) | Kind::Union(_) => def.parts().into_iter().filter_map(at_same_level).collect(),
        _ => Vec::new(),
    })
}

fn require(what: &str, absent: Option<impl std::fmt::Display>) -> Result<(), String> {
    absent.map_or(Ok(()), |name| Err(format!("it mentions the {what} `{name}` and does not define it")))
}

/// The named type that describes the same JSON value, not one inside it.
fn at_same_level(ty: &Type) -> Option<&TypeId> {
    match ty {
        Type::Named(id) => Some(id),
        Type::Nullable(inner) | Type::Loose(inner) => at_same_level(inner),
        _ => None,
    }
}

fn refuse_cycle(model: &Model, edges: fn(&TypeDef) -> Vec<&TypeId>) -> Result<(), String> {
    let graph: DiGraphMap<&TypeId, ()> =
        model.types.iter().flat_map(|(id, def)| edges(def).into_iter().map(move |to| (id, to))).collect();
    toposort(&graph, None).map(drop).map_err(|cycle| format!("the type `{}` is defined as itself", cycle.node_id()))
}
