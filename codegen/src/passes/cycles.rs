//! Decides where Rust needs a box or a newtype for a type to have a size.

use std::collections::{HashMap, HashSet};

use super::graph::cycles;
use crate::model::{Inference, Kind, Model, Presence, Type, TypeDef, TypeId};

pub fn run(model: &mut Model) {
    mark_recursive_aliases(model);
    relax_endless_records(model);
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

/// A record that requires itself has no finite value, not even a default. Such fields become optional.
fn relax_endless_records(model: &mut Model) {
    let mut required = Vec::new();
    for (id, def) in &model.types {
        let Kind::Record(record) = &def.kind else { continue };
        for (index, field) in record.fields.iter().enumerate().filter(|(_, field)| field.presence == Presence::Required)
        {
            if let Some(target) = default_of(model, &field.ty) {
                required.push((id.clone(), index, target.clone()));
            }
        }
    }
    let cycle_of = endless_cycles(model, required.iter().map(|(id, _, target)| (id.clone(), target.clone())).collect());
    for (id, index, target) in required {
        if cycle_of.get(&id).is_some_and(|cycle| cycle_of.get(&target) == Some(cycle))
            && let Some(TypeDef { kind: Kind::Record(record), inferred, .. }) = model.types.get_mut(&id)
        {
            let field = &mut record.fields[index];
            field.presence = Presence::Optional;
            field.proto.iter_mut().for_each(|proto| proto.required = false);
            let fact = format!("`{}` is optional", field.name);
            inferred.push(Inference { fact, from: "no finite value could have it always".to_owned() });
        }
    }
}

/// The cycles of required fields, and of unions that have no variant to leave them by.
fn endless_cycles(model: &Model, mut edges: Vec<(TypeId, TypeId)>) -> HashMap<TypeId, usize> {
    for (id, def) in &model.types {
        let Kind::Union(union) = &def.kind else { continue };
        let targets: Option<Vec<&TypeId>> =
            union.variants.iter().map(|variant| default_of(model, &variant.ty)).collect();
        edges.extend(targets.into_iter().flatten().map(|target| (id.clone(), target.clone())));
    }
    loop {
        let cycle_of = numbered(cycles(edges.iter().cloned()));
        let stays =
            |from: &TypeId, to: &TypeId| cycle_of.get(from).is_some_and(|cycle| cycle_of.get(to) == Some(cycle));
        let exits =
            edges.iter().filter(|(from, to)| matches!(model.types[from].kind, Kind::Union(_)) && !stays(from, to));
        let leaving: HashSet<TypeId> = exits.map(|(from, _)| from.clone()).collect();
        if leaving.is_empty() {
            return cycle_of;
        }
        edges.retain(|(from, to)| !leaving.contains(from) && stays(from, to));
    }
}

/// The named type that a type's default value is of.
fn default_of<'m>(model: &'m Model, ty: &'m Type) -> Option<&'m TypeId> {
    let ty = match model.resolve(ty) {
        Type::Loose(inner) => model.resolve(inner),
        other => other,
    };
    if let Type::Named(id) = ty { Some(id) } else { None }
}

/// Which cycle each type is in.
fn numbered(cycles: Vec<Vec<TypeId>>) -> HashMap<TypeId, usize> {
    cycles.into_iter().enumerate().flat_map(|(index, ids)| ids.into_iter().map(move |id| (id, index))).collect()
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
    let cycle_of = numbered(cycles(edges));
    for (id, def) in model.types.iter_mut().filter(|(id, def)| cycle_of.contains_key(*id) && may_box(def)) {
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
