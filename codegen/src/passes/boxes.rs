//! Decides where Rust needs a box for a type to have a size.

use std::collections::HashSet;

use super::customize::Customs;
use crate::{
    graph::cycle_numbers,
    model::{Kind, Model, Type, TypeDef, TypeId},
};

/// The boxed fields and variants, each as its owner and its position.
pub type Boxes<'a> = HashSet<(&'a TypeId, usize)>;

pub fn run<'a>(model: &'a Model, customs: &Customs<'_>) -> Boxes<'a> {
    let mut boxes = Boxes::new();
    for (id, def) in &model.types {
        let wanted = &customs.of(id).boxed;
        let chosen =
            members(def).into_iter().enumerate().filter(|(_, (name, ty))| wanted.contains(name) && ty.held().is_some());
        boxes.extend(chosen.map(|(position, _)| (id, position)));
    }
    // A boxed variant also keeps its enum small, so fields are boxed only for the cycles that remain.
    box_cycles(model, &mut boxes, |def| matches!(def.kind, Kind::Union(_)));
    box_cycles(model, &mut boxes, |_| true);
    boxes
}

fn box_cycles<'a>(model: &'a Model, boxes: &mut Boxes<'a>, may_box: impl Fn(&TypeDef) -> bool) {
    let (mut edges, mut unboxed) = (Vec::new(), Vec::new());
    for (id, def) in &model.types {
        if let Kind::Alias(alias) = &def.kind {
            edges.extend(alias.ty.held().map(|held| (id, held)));
        }
        for (position, (_, ty)) in members(def).into_iter().enumerate() {
            if let Some(held) = ty.held().filter(|_| !boxes.contains(&(id, position))) {
                edges.push((id, held));
                unboxed.extend(may_box(def).then_some((id, position, held)));
            }
        }
    }
    let cycle_of = cycle_numbers(edges);
    let is_in_cycle = |id, held| cycle_of.get(id).is_some_and(|cycle| cycle_of.get(held) == Some(cycle));
    boxes.extend(
        unboxed.into_iter().filter(|(id, _, held)| is_in_cycle(*id, *held)).map(|(id, position, _)| (id, position)),
    );
}

/// The name and the type of each field or variant.
pub fn members(def: &TypeDef) -> Vec<(&str, &Type)> {
    match &def.kind {
        Kind::Record(record) => record.fields.iter().map(|field| (field.name.as_str(), &field.ty)).collect(),
        Kind::Union(union) => union.variants.iter().map(|variant| (variant.name.as_str(), &variant.ty)).collect(),
        Kind::Enum(_) | Kind::Alias(_) | Kind::Builtin(_) => Vec::new(),
    }
}
