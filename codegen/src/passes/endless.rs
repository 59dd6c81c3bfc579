//! Makes optional each field by which a record requires itself.
//!
//! Such a record would have no finite value, not even a default.

use std::collections::{HashMap, HashSet};

use crate::{
    graph::cycle_numbers,
    model::{Inference, Kind, Model, Presence, Shape, Type, TypeDef, TypeId},
};

pub fn run(model: &mut Model) {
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
            if record.shape == Shape::Tuple {
                record.fields[index..].iter_mut().for_each(|later| later.presence = Presence::Optional);
            }
            let field = &mut record.fields[index];
            field.presence = Presence::Optional;
            field.proto.iter_mut().for_each(|proto| proto.required = false);
            let fact = format!("`{}` is optional", field.name);
            inferred.push(Inference { fact, from: "no finite value could have it always".to_owned() });
        }
    }
}

/// Numbers the cycles of required fields. A union is part of one only if all its variants lead back into it.
fn endless_cycles(model: &Model, mut edges: Vec<(TypeId, TypeId)>) -> HashMap<TypeId, usize> {
    for (id, def) in &model.types {
        let Kind::Union(union) = &def.kind else { continue };
        let targets: Option<Vec<&TypeId>> =
            union.variants.iter().map(|variant| default_of(model, &variant.ty)).collect();
        edges.extend(targets.into_iter().flatten().map(|target| (id.clone(), target.clone())));
    }
    loop {
        let cycle_of = cycle_numbers(edges.iter().cloned());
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

/// The named type that building a type's default value has to build. There is none for a list, say, which starts empty.
fn default_of<'m>(model: &'m Model, ty: &'m Type) -> Option<&'m TypeId> {
    let ty = match model.resolve(ty) {
        Type::Loose(inner) => model.resolve(inner),
        other => other,
    };
    if let Type::Named(id) = ty { Some(id) } else { None }
}
