//! Decides where Rust needs a box or a newtype for a type to have a size.

use std::collections::HashMap;

use super::graph::cycles;
use crate::model::{Kind, Model, Type, TypeDef, TypeId};

pub fn run(model: &mut Model) {
    mark_recursive_aliases(model);
    // A boxed variant also keeps its enum small, so fields are boxed only for the cycles that remain.
    box_cycles(model, |def| matches!(def.kind, Kind::Union(_)));
    box_cycles(model, |_| true);
}

fn mark_recursive_aliases(model: &mut Model) {
    let aliases = model.types.iter().filter(|(_, def)| matches!(def.kind, Kind::Alias(_)));
    let edges = aliases.flat_map(|(id, def)| def.uses().map(|used| (id.clone(), used.clone())));
    for id in cycles(edges).into_iter().flatten() {
        if let Some(TypeDef { kind: Kind::Alias(alias), .. }) = model.types.get_mut(&id) {
            alias.recursive = true;
        }
    }
}

fn box_cycles(model: &mut Model, may_box: impl Fn(&TypeDef) -> bool) {
    let mut edges = Vec::new();
    for (id, def) in &mut model.types {
        if let Kind::Alias(alias) = &def.kind {
            edges.extend(held(&alias.ty).map(|held| (id.clone(), held.clone())));
        }
        let unboxed = places(def).into_iter().filter(|(_, boxed)| !**boxed);
        edges.extend(unboxed.filter_map(|(ty, _)| Some((id.clone(), held(ty)?.clone()))));
    }
    let cycles = cycles(edges);
    let cycle_of: HashMap<&TypeId, usize> =
        cycles.iter().enumerate().flat_map(|(index, ids)| ids.iter().map(move |id| (id, index))).collect();
    for (id, def) in model.types.iter_mut().filter(|(id, def)| cycle_of.contains_key(id) && may_box(def)) {
        for (ty, boxed) in places(def) {
            *boxed |= held(ty).is_some_and(|held| cycle_of.get(held) == cycle_of.get(id));
        }
    }
}

/// The named type that is stored inline, rather than behind a list's or a map's pointer.
pub fn held(ty: &Type) -> Option<&TypeId> {
    match ty {
        Type::Named(id) => Some(id),
        Type::Nullable(inner) | Type::Loose(inner) => held(inner),
        _ => None,
    }
}

fn places(def: &mut TypeDef) -> Vec<(&Type, &mut bool)> {
    match &mut def.kind {
        Kind::Record(record) => record.fields.iter_mut().map(|field| (&field.ty, &mut field.boxed)).collect(),
        Kind::Union(union) => union.variants.iter_mut().map(|variant| (&variant.ty, &mut variant.boxed)).collect(),
        Kind::Enum(_) | Kind::Alias(_) | Kind::Builtin(_) => Vec::new(),
    }
}
