//! Makes one type of a message and of the schemas that describe it.
//!
//! A merged type has the JSON Schema's member names, presence and text, and the message's field
//! types and numbers, since those say exactly what the wire can hold.

mod agree;
mod conflict;
mod records;
mod rules;
mod widen;

use std::collections::{BTreeMap, HashMap, HashSet, VecDeque};

use self::agree::Findings;
use super::{align::Aligned, prune};
use crate::{
    diagnostic::{Diagnostic, Diagnostics},
    model::{Entry, Kind, Model, Shape, Type, TypeDef, TypeId},
};

/// Joins what the two readers found.
pub fn run(mut json: Model, proto: Model, aligned: &Aligned, diagnostics: &mut Diagnostics) -> Model {
    let both = Descriptions { json: &json, proto: &proto };
    // A message can have many descriptions, since a CRD repeats it wherever it is used. The first gives it its members,
    // and the later ones only widen it.
    let (mut first, later): (Vec<_>, Vec<_>) = aligned.pairs(&json, &proto).into_iter().partition(|(a, b)| a == b);
    let (mut later, mut done) = (VecDeque::from(later), HashSet::new());
    let mut merged: BTreeMap<TypeId, TypeDef> = BTreeMap::new();
    let mut reported = HashSet::new();
    loop {
        let (described, declared) = match first.pop() {
            Some(pair) if merged.contains_key(&pair.1) => {
                later.push_back(pair);
                continue;
            }
            Some(pair) => pair,
            None if let Some(pair) = later.pop_front() => pair,
            None => break,
        };
        if !done.insert((described.clone(), declared.clone())) {
            continue;
        }
        let mut findings =
            Findings { is_from_gateway: aligned.from_gateways.contains(&described), ..Findings::default() };
        let def = both.definition(&described, &declared, &mut findings);
        first.extend(findings.copies.into_iter().filter(|(_, declared)| !json.types.contains_key(declared)));

        let problems = findings.problems.into_iter().filter(|problem| reported.insert(problem.message().to_owned()));
        if let Some(earlier) = merged.get_mut(&declared) {
            problems.for_each(|problem| diagnostics.push(problem.into_caution()));
            widen::to_accept(earlier, def);
        } else {
            problems.for_each(|problem| diagnostics.push(problem));
            merged.insert(declared, def);
        }
    }
    for (described, declared) in &done {
        rules::follow(&mut json, described, &merged[declared], aligned.from_gateways.contains(described));
    }
    let has_leftovers = !merged.is_empty() || !aligned.others.is_empty();
    let mut model = join(json, proto, merged);
    if has_leftovers {
        prune::unused_inline_types(&mut model);
    }
    model
}

/// The two descriptions, with their ids aligned.
#[derive(Clone, Copy)]
struct Descriptions<'a> {
    json: &'a Model,
    proto: &'a Model,
}

impl Descriptions<'_> {
    /// The one type that a JSON Schema definition and a protobuf declaration both describe.
    fn definition(self, json: &TypeId, proto: &TypeId, findings: &mut Findings) -> TypeDef {
        let (described, declared) = (&self.json.types[json], &self.proto.types[proto]);
        let ty = Type::Named(json.clone());
        let mut def = declared.clone();
        match (&described.kind, &declared.kind) {
            (_, Kind::Builtin(_)) => {}
            (Kind::Record(object), Kind::Record(message))
                if (object.shape, message.shape) == (Shape::Object, Shape::Object) =>
            {
                def.kind = Kind::Record(self.record(proto, object, message, findings));
            }
            (_, kind) if *self.json.resolve(&ty) == Type::Any => {
                if !matches!(kind, Kind::Record(message) if message.shape != Shape::Object) {
                    let message =
                        format!("`{proto}` may be any JSON value, but is read and written as its message says");
                    let help = "if that is wrong, say what it is in the config's `[json]` table";
                    findings.problems.push(Diagnostic::warning(&described.origin, message, help));
                }
            }
            _ if self.contents_agree(self.json.resolve(&ty), proto, findings) => {}
            _ => findings.problems.push(self.type_conflict(json, proto)),
        }
        // The doc text of an inline copy is about the member that holds it, so it serves only if there is no other.
        if !described.doc.is_empty() && (json == proto || def.doc.is_empty()) {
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

fn join(mut model: Model, proto: Model, merged: BTreeMap<TypeId, TypeDef>) -> Model {
    let schemas: HashMap<&str, &Option<String>> =
        model.entries.iter().rev().map(|entry| (entry.name.as_str(), &entry.schema)).collect();
    let entries = proto.entries.into_iter().filter_map(|entry| match entry.ty.named() {
        Some(id) if merged.contains_key(id) && schemas.contains_key(entry.name.as_str()) => None,
        Some(id) => {
            let own = model.types.get(id).map(|def| &def.schema);
            Some(Entry { schema: schemas.get(id.as_str()).copied().or(own).cloned().flatten(), ..entry })
        }
        None => Some(entry),
    });
    let entries: Vec<Entry> = entries.collect();
    model.entries.extend(entries);
    model.services = proto.services;
    model.types.extend(proto.types.into_iter().chain(merged));
    model
}
