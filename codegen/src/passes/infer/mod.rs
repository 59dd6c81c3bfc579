//! Works out the JSON of messages that were generated from Go types.
//!
//! go-to-protobuf leaves out what only JSON has, so a message does not say how its JSON looks. Each
//! question is put to three witnesses in turn: the message's own JSON Schema definition, the
//! definition of a namesake in another version or group, and Kubernetes' conventions. Every answer
//! that changes a type is recorded in [`TypeDef::inferred`].

mod conventions;
mod evidence;
mod kinds;
mod members;
mod wrappers;

use crate::model::{Field, Inference, JsonRules, Kind, Model, Presence, Record, Shape, Type, TypeDef, TypeId};

/// Gives each Kubernetes message the shape of its JSON. A type has the same id in both models.
pub fn run(proto: &mut Model, json: &Model) {
    let evidence = evidence::Evidence::gather(proto, json);
    wrappers::apply(proto, &evidence);
    let kinds = kinds::find(proto, json);
    members::apply(proto, &evidence);
    kinds::apply(proto, json, kinds);
    proto.types.values_mut().for_each(drop_markers);
}

/// The record of a message that speaks Kubernetes JSON.
fn message(def: &TypeDef) -> Option<&Record> {
    match &def.kind {
        Kind::Record(record) if record.json == JsonRules::KUBERNETES => Some(record),
        _ => None,
    }
}

fn messages(proto: &Model) -> impl Iterator<Item = (&TypeId, &TypeDef, &Record)> {
    proto.types.iter().filter_map(|(id, def)| Some((id, def, message(def)?)))
}

/// A message's own definition in JSON Schema, if that is an object.
fn definition<'a>(json: &'a Model, id: &TypeId) -> Option<&'a Record> {
    match &json.types.get(id)?.kind {
        Kind::Record(record) if record.shape == Shape::Object => Some(record),
        _ => None,
    }
}

/// The message in a field that Go could have embedded.
fn embeddable<'a>(proto: &'a Model, field: &'a Field) -> Option<(&'a TypeId, &'a Record)> {
    let Type::Named(id) = &field.ty else { return None };
    let record = message(&proto.types[id])?;
    let plain = field.presence == Presence::Optional && field.oneof.is_none() && !field.proto.as_ref()?.group;
    (plain && record.shape == Shape::Object && record.oneofs.is_empty()).then_some((id, record))
}

/// The last part of a dotted id: what a type shares with its namesakes.
fn short(id: &TypeId) -> &str {
    id.as_str().rsplit('.').next().unwrap_or_default()
}

/// How close two ids are. Another version of a group is closer than another group.
fn closeness(a: &TypeId, b: &TypeId) -> usize {
    a.as_str().split('.').zip(b.as_str().split('.')).take_while(|(a, b)| a == b).count()
}

fn by_definition(fact: String, id: &TypeId) -> Inference {
    Inference { fact, from: id.to_string() }
}

fn by_convention(fact: String, convention: &str) -> Inference {
    Inference { fact, from: format!("convention: {convention}") }
}

/// Drops the comment lines that are meant for Kubernetes' own generators, such as `+optional`.
fn drop_markers(def: &mut TypeDef) {
    let Kind::Record(record) = &mut def.kind else { return };
    if record.json != JsonRules::KUBERNETES {
        return;
    }
    let is_marker = |line: &str| line.strip_prefix('+').is_some_and(|rest| rest.starts_with(char::is_alphabetic));
    for doc in record.fields.iter_mut().map(|field| &mut field.doc).chain([&mut def.doc]) {
        let prose: Vec<&str> = doc.lines().filter(|line| !is_marker(line.trim_start())).collect();
        *doc = prose.join("\n").trim_matches('\n').to_owned();
    }
}
