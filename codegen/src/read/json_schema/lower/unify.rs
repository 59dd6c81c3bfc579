//! Joins the definitions that several inputs give under one dotted name.

use std::collections::{BTreeMap, btree_map::Entry};

use crate::{
    diagnostic::{Diagnostic, Diagnostics},
    model::{Kind, Presence, Record, TypeDef, TypeId},
};

const REMEDY: &str = "give both inputs the same version of it, or correct one with a patch";

pub fn run(
    definitions: impl Iterator<Item = (TypeId, TypeDef)>,
    diagnostics: &mut Diagnostics,
) -> BTreeMap<TypeId, TypeDef> {
    let mut types = BTreeMap::new();
    for (id, def) in definitions {
        match types.entry(id) {
            Entry::Vacant(free) => {
                free.insert(def);
            }
            Entry::Occupied(mut first) => join(&first.key().clone(), first.get_mut(), def, diagnostics),
        }
    }
    types
}

fn join(id: &TypeId, first: &mut TypeDef, second: TypeDef, diagnostics: &mut Diagnostics) {
    let has_same_parts = first.parts() == second.parts();
    first.resource = first.resource.take().or(second.resource);
    match (&mut first.kind, second.kind) {
        (Kind::Record(one), Kind::Record(other)) if one.shape == other.shape => {
            join_records(id, one, other, diagnostics)
        }
        (Kind::Enum(one), Kind::Enum(mut other)) => {
            other.values.retain(|value| one.values.iter().all(|known| known.name != value.name));
            one.closed &= other.closed && other.values.is_empty();
            one.values.extend(other.values);
        }
        (Kind::Alias(_), Kind::Alias(_)) | (Kind::Union(_), Kind::Union(_)) | (Kind::Builtin(_), Kind::Builtin(_))
            if has_same_parts => {}
        _ => {
            let error = Diagnostic::error(&second.origin, format!("two inputs disagree about what `{id}` is"), REMEDY);
            diagnostics.push(error.also(&first.origin, "the other definition"));
        }
    }
}

/// The result takes the documents of both: it has the members of either, and requires those of both.
fn join_records(id: &TypeId, first: &mut Record, second: Record, diagnostics: &mut Diagnostics) {
    let mut others: indexmap::IndexMap<String, _> =
        second.fields.into_iter().map(|field| (field.name.clone(), Some(field))).collect();
    for field in &mut first.fields {
        let other = others.get_mut(&field.name).and_then(Option::take);
        if other.as_ref().is_none_or(|other| other.presence != field.presence) {
            field.presence = Presence::Optional;
        }
        if let Some(other) = other.filter(|other| other.ty != field.ty) {
            let message = format!("two inputs disagree about the type of `{id}.{}`", field.name);
            diagnostics
                .push(Diagnostic::error(&other.origin, message, REMEDY).also(&field.origin, "the other definition"));
        }
    }
    for mut field in others.into_values().flatten() {
        field.presence = Presence::Optional;
        first.fields.push(field);
    }
    first.rest.retain(|rest| second.rest.iter().any(|other| (&other.pattern, &other.ty) == (&rest.pattern, &rest.ty)));
}
