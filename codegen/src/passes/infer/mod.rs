//! Works out what each message looks like in JSON.
//!
//! A Go type can write any JSON, and the message that go-to-protobuf makes of it does not say which. So the answer
//! comes from the first of these that has one:
//!
//! 1. The config's `[json]` tables: [`facts`].
//! 2. A *description*, which is a JSON Schema of the message: [`evidence`].
//! 3. The description of a message with the same name in another API version or group.
//! 4. Go's naming habits: [`conventions`].
//!
//! The last two are [`Guesses`], which the user is told about. Every answer that changes a type is recorded in
//! [`TypeDef::inferred`].

mod conventions;
mod envelope;
mod evidence;
mod facts;
mod guesses;
mod members;
mod non_objects;
mod reshape;
mod scalars;

use std::collections::HashSet;

pub use self::guesses::Guesses;
use self::{evidence::Evidence, facts::Stated};
use super::align::Aligned;
use crate::{
    config::Config,
    diagnostic::Diagnostics,
    level::Level,
    model::{Field, JsonRules, Kind, Model, Presence, Record, Shape, Type, TypeDef, TypeId},
};

/// Gives each message the shape of its JSON. A type has the same id in both models.
pub fn run(
    proto: &mut Model,
    json: &Model,
    aligned: &Aligned,
    config: &Config,
    diagnostics: &mut Diagnostics,
) -> Guesses {
    let level = config.level();
    let go = messages(proto).filter(|(.., record)| record.json == JsonRules::KUBERNETES);
    let go: HashSet<TypeId> = go.map(|(id, ..)| id.clone()).collect();
    let stated = Stated::read(proto, config, diagnostics);
    let evidence = Evidence::gather(proto, json, aligned, &go, level);
    let sources = Sources { json, stated, evidence, go, level };

    let mut guesses = Guesses::default();
    non_objects::apply(proto, &sources, &mut guesses, diagnostics);
    scalars::apply(proto, &sources, &mut guesses, diagnostics);
    let kinds = envelope::find(proto, &sources, diagnostics);
    members::apply(proto, &sources, &mut guesses, diagnostics);
    envelope::apply(proto, &sources, kinds, &mut guesses);
    proto.types.iter_mut().filter(|(id, _)| sources.is_go(id)).for_each(|(_, def)| drop_markers(def));
    guesses
}

/// Where the answers come from.
struct Sources<'a> {
    json: &'a Model,
    stated: Stated,
    evidence: Evidence<'a>,
    /// The messages that speak Kubernetes JSON. Guesses are made only about these.
    go: HashSet<TypeId>,
    level: Level,
}

impl Sources<'_> {
    fn is_go(&self, id: &TypeId) -> bool {
        self.go.contains(id)
    }
}

/// The record of a message that is an object in JSON, so far as is known yet.
fn message(def: &TypeDef) -> Option<&Record> {
    match &def.kind {
        Kind::Record(record) if record.shape == Shape::Object => Some(record),
        _ => None,
    }
}

fn messages(proto: &Model) -> impl Iterator<Item = (&TypeId, &TypeDef, &Record)> {
    proto.types.iter().filter_map(|(id, def)| Some((id, def, message(def)?)))
}

/// The message in a field that Go could have embedded.
fn embeddable<'a>(proto: &'a Model, field: &'a Field) -> Option<(&'a TypeId, &'a Record)> {
    let Type::Named(id) = &field.ty else { return None };
    let record = message(&proto.types[id])?;
    let plain = field.presence == Presence::Optional && field.oneof.is_none() && !field.proto.as_ref()?.group;
    (plain && record.oneofs.is_empty()).then_some((id, record))
}

/// The name that a field has in its .proto file.
fn declared_name(field: &Field) -> &str {
    field.proto.as_ref().map_or(&field.name, |proto| &proto.name)
}

/// The last part of a dotted id, which is the same in every API version.
fn short(id: &TypeId) -> &str {
    id.as_str().rsplit('.').next().unwrap_or_default()
}

/// How close two ids are. Another version of a group is closer than another group.
fn closeness(a: &TypeId, b: &TypeId) -> usize {
    a.as_str().split('.').zip(b.as_str().split('.')).take_while(|(a, b)| a == b).count()
}

/// A comment without the lines that are meant for Kubernetes' own generators, such as `+optional`.
fn prose(doc: &str) -> String {
    let lines: Vec<&str> = doc.lines().filter(|line| !crate::kubernetes::is_marker(line)).collect();
    lines.join("\n").trim_matches('\n').to_owned()
}

fn drop_markers(def: &mut TypeDef) {
    let Kind::Record(record) = &mut def.kind else { return };
    for doc in record.fields.iter_mut().map(|field| &mut field.doc).chain([&mut def.doc]) {
        *doc = prose(doc);
    }
}
