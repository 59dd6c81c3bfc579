//! Makes one type of the definitions that share a dotted name.
//!
//! A merged type has the JSON Schema's member names, presence and text, and the message's field
//! types and numbers, since those say exactly what the wire can hold.

mod agree;
mod records;

use std::collections::{BTreeMap, HashMap};

use self::agree::Findings;
use super::prune;
use crate::{
    diagnostic::{Diagnostic, Diagnostics},
    model::{Entry, Kind, Model, Shape, Type, TypeDef, TypeId},
};

/// Joins what the two readers found.
pub fn run(json: Model, proto: Model, diagnostics: &mut Diagnostics) -> Model {
    let sides = Sides { json: &json, proto: &proto };
    let shared = proto.types.keys().filter(|id| json.types.contains_key(*id));
    let mut pending: Vec<(TypeId, TypeId)> = shared.map(|id| (id.clone(), id.clone())).collect();
    let mut merged = BTreeMap::new();
    while let Some((described, declared)) = pending.pop() {
        if merged.contains_key(&declared) {
            continue;
        }
        let mut findings = Findings::default();
        merged.insert(declared.clone(), sides.definition(&described, &declared, &mut findings, diagnostics));
        pending.extend(findings.inline.into_iter().filter(|(_, declared)| !json.types.contains_key(declared)));
    }
    join(json, proto, merged)
}

/// The two descriptions, with their ids aligned.
#[derive(Clone, Copy)]
struct Sides<'a> {
    json: &'a Model,
    proto: &'a Model,
}

impl Sides<'_> {
    /// The one type that a JSON Schema definition and a protobuf declaration both describe.
    fn definition(self, json: &TypeId, proto: &TypeId, findings: &mut Findings, problems: &mut Diagnostics) -> TypeDef {
        let (described, declared) = (&self.json.types[json], &self.proto.types[proto]);
        let mut def = declared.clone();
        match (&described.kind, &declared.kind) {
            (_, Kind::Builtin(_)) => {}
            (Kind::Record(object), Kind::Record(message)) if object.shape == Shape::Object => {
                def.kind = Kind::Record(self.record(proto, object, message, findings, problems));
            }
            _ if *self.json.resolve(&Type::Named(json.clone())) == Type::Any => {
                let message = format!("`{proto}` may be any JSON value, but is read and written as its message says");
                problems.warning(&described.origin, message, "if that is wrong, give one of the two another name");
            }
            _ => {
                let types = [json, proto].map(|id| Type::Named(id.clone()));
                if !self.contents_agree(self.json.resolve(&types[0]), proto, findings) {
                    let (ours, theirs) = (agree::outline(self.json, &types[0]), agree::outline(self.proto, &types[1]));
                    let message = format!("`{proto}` is {ours} in JSON Schema, but {theirs} in protobuf");
                    let problem = Diagnostic::error(&described.origin, message, CONFLICT_HELP);
                    problems.push(problem.also(&declared.origin, "protobuf declares it here"));
                }
            }
        }
        if !described.doc.is_empty() {
            def.doc.clone_from(&described.doc);
        }
        def.schema.clone_from(&described.schema);
        def.resource = described.resource.clone().or(def.resource);
        def.inferred.extend(described.inferred.iter().cloned());
        def.deprecated |= described.deprecated;
        def.imported &= described.imported;
        def.origin = described.origin.clone();
        def
    }
}

const CONFLICT_HELP: &str =
    "correct the one that is wrong, with a `[[patch]]` if it is not yours; if they are unrelated, rename one";

fn join(mut model: Model, proto: Model, merged: BTreeMap<TypeId, TypeDef>) -> Model {
    let schemas: HashMap<&str, &Option<String>> =
        model.entries.iter().rev().map(|entry| (entry.name.as_str(), &entry.schema)).collect();
    let entries = proto.entries.into_iter().filter_map(|entry| match entry.ty.named() {
        Some(id) if merged.contains_key(id) && schemas.contains_key(entry.name.as_str()) => None,
        Some(id) => Some(Entry { schema: schemas.get(id.as_str()).and_then(|&schema| schema.clone()), ..entry }),
        None => Some(entry),
    });
    let entries: Vec<Entry> = entries.collect();
    model.entries.extend(entries);
    model.services = proto.services;

    let replaced_parts = !merged.is_empty();
    model.types.extend(proto.types.into_iter().chain(merged));
    if replaced_parts {
        prune::unused_inline_types(&mut model);
    }
    model
}
