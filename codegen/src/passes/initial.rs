//! Decides what a newly built value holds, as in Rust's `Default`: a required member has its schema's default, a
//! union's variant has its tag, and an open enum is empty.
//!
//! Messages are left alone, since protobuf reads whatever is absent as zero.

use std::collections::HashMap;

use serde_json::Value;

use crate::{
    diagnostic::{Diagnostic, Diagnostics},
    graph::cycle_numbers,
    level::Level,
    model::{Field, Kind, Model, Presence, Scalar, Shape, Type, TypeId},
};

pub fn run(model: &mut Model, level: Level) {
    if level.required_members_start_at_defaults {
        start_at_defaults(model);
    }
    if level.variants_know_their_tags {
        start_with_tags(model);
    }
    for def in model.types.values_mut() {
        if let Kind::Enum(listed) = &mut def.kind {
            listed.starts_empty = level.enums_start_empty && !listed.closed && !listed.is_numbered();
        }
    }
}

/// A closed enum has no value that states nothing, so a required member of one starts as the first.
pub fn report_stated_values(model: &Model, diagnostics: &mut Diagnostics) {
    let records = model.types.iter().filter_map(|(id, def)| match &def.kind {
        Kind::Record(record) if record.proto.is_none() => Some((id, record)),
        _ => None,
    });
    let fields = records.flat_map(|(id, record)| record.fields.iter().map(move |field| (id, field)));
    let unchosen = fields.filter(|(_, field)| field.presence == Presence::Required && field.initial.is_none());
    let mut stated = unchosen.filter_map(|(id, field)| match model.resolve(&field.ty) {
        Type::Named(held) => match &model.types[held].kind {
            Kind::Enum(listed) if listed.closed && listed.values.len() > 1 => Some((id, field, &listed.values[0].name)),
            _ => None,
        },
        _ => None,
    });
    let Some((id, field, first)) = stated.next() else { return };
    let others = match stated.count() {
        0 => String::new(),
        count => format!("; {count} more required members start as their first value too"),
    };
    let message = format!("Rust's `Default` sets `{id}.{}` to `{first}`, since its enum is closed{others}", field.name);
    let help = "set such a member whenever you build a value, or turn `closed-enums` off";
    diagnostics.push(Diagnostic::note(&field.origin, message, help));
}

fn start_at_defaults(model: &mut Model) {
    let edges = model.types.iter().flat_map(|(id, def)| def.uses().map(|used| (id.clone(), used.clone())));
    let cycle_of: HashMap<TypeId, usize> = cycle_numbers(edges);
    for (id, def) in &mut model.types {
        let Kind::Record(record) = &mut def.kind else { continue };
        let is_message = record.proto.is_some();
        for field in record.fields.iter_mut().filter(|field| field.presence == Presence::Required && !is_message) {
            // A default that holds this record again would never finish being built.
            let cycle = field.ty.named().and_then(|used| cycle_of.get(used));
            let leads_back = cycle.is_some() && cycle == cycle_of.get(id);
            let default = field.default.clone().filter(|default| !(leads_back && holds_object(default)));
            field.initial = field.initial.take().or(default);
        }
    }
}

fn holds_object(value: &Value) -> bool {
    value.is_object() || value.as_array().is_some_and(|items| items.iter().any(holds_object))
}

fn start_with_tags(model: &mut Model) {
    let mut tagged = Vec::new();
    for def in model.types.values() {
        let Kind::Union(union) = &def.kind else { continue };
        for variant in union.variants.iter().filter(|variant| !variant.own_tags().is_empty()) {
            if let (Some(member), Type::Named(id)) = (&union.tag, model.resolve(&variant.ty)) {
                tagged.push((id.clone(), member.clone(), variant.own_tags().to_vec()));
            }
        }
    }
    for (id, member, tags) in tagged {
        let Some(def) = model.types.get_mut(&id) else { continue };
        let Kind::Record(record) = &mut def.kind else { continue };
        if record.proto.is_some() || record.shape != Shape::Object {
            continue;
        }
        // A discriminator may name a member that its variants do not declare.
        if record.fields.iter().all(|field| field.name != member) {
            let ty = if tags.iter().all(Value::is_string) { Type::Scalar(Scalar::String) } else { Type::Any };
            record.fields.insert(0, Field::new(&member, ty, Presence::Optional, def.origin.clone()));
        }
        for field in record.fields.iter_mut().filter(|field| field.name == member) {
            let default = field.default.as_ref().filter(|default| tags.contains(default));
            field.initial = default.or(tags.first()).cloned();
        }
    }
}
