//! Changes to named types as wholes.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::{
    Comparison,
    change::{Break, Changes, Detail, deprecation},
    data::Spelling,
    fields, packages,
    pairs::Matching,
    resources,
    source::describe_kind,
    variants,
};
use crate::{
    model::{Builtin, Entry, Kind, Model, Type, TypeDef, TypeId},
    plan::Planned,
};

pub fn compare(comparison: &Comparison<'_>, changes: &mut Changes) {
    let Comparison { old, new, pairs, .. } = comparison;
    let (old_named, new_named) = (named_by_schema(old), named_by_schema(new));
    let by_name: HashMap<(&str, &str), Planned<'_>> = new.all().map(|def| ((def.module, def.ident), def)).collect();
    // Whether an old name still leads to its type, if only through an alias.
    let is_kept = |before: Planned<'_>| {
        let is_same = |after: &Planned<'_>| {
            comparison.is_same_type(&Type::Named(before.id.clone()), &Type::Named(after.id.clone()))
        };
        by_name.get(&(before.module, before.ident)).is_some_and(is_same)
    };
    for (id, def) in old.types.iter().filter(|(id, _)| !pairs.forward.contains_key(id) && !is_kept(old.get(id))) {
        // A built-in type comes and goes with the fields and methods that use it.
        let has_own_data = old_named.contains(id) && !matches!(def.kind, Kind::Builtin(_));
        let detail = Detail::new("removed")
            .breaks(Break::SOURCE)
            .breaks_if(has_own_data, Break::JsonOld)
            .breaks_if(def.resource.is_some(), Break::Requests)
            .outside_calls()
            .breaks_if(has_own_data && def.proto_name.is_some(), Break::ProtoOld);
        changes.push(id.as_str(), None, detail);
    }
    // A new inline type comes with a new field, which says all there is to say.
    for id in new_named.iter().filter(|id| !pairs.backward.contains_key(*id)) {
        changes.push(id.as_str(), None, Detail::addition("new type"));
    }

    let moved = packages::moved_modules(comparison);
    let has_any = new.types.values().any(|def| matches!(def.kind, Kind::Builtin(Builtin::Any)));
    for (old_id, new_id) in &pairs.forward {
        let (before, after) = (old.get(old_id), new.get(new_id));
        let subject = new_id.as_str();
        changes.extend(subject, None, place(before, after, &moved).filter(|_| !is_kept(before)));
        changes.extend(subject, None, protobuf_name(&before, &after, has_any));
        changes.extend(subject, None, resources::compare(&before, &after));
        changes.extend(subject, None, custom(before, after));
        changes.extend(subject, None, deprecation(before.deprecated, after.deprecated));
        match (before.kind, after.kind) {
            (Kind::Record(old), Kind::Record(new)) => fields::compare(comparison, [before, after], old, new, changes),
            (Kind::Enum(old), Kind::Enum(new)) => variants::compare_enums([before, after], old, new, changes),
            (Kind::Union(_), Kind::Union(_)) => variants::compare_unions(comparison, old_id, new_id, changes),
            _ => changes.extend(subject, None, replaced(comparison, old_id, new_id)),
        }
    }
    for (before, after) in entries(comparison) {
        if !comparison.is_same_type(&before.ty, &after.ty) {
            let detail = Detail::new(format!("changed {}", comparison.describe_change(&before.ty, &after.ty)))
                .breaks(json_breaks(comparison, &before.ty, &after.ty, Spelling::default()))
                .breaks([Break::TypeScript]);
            changes.push(&entry_name(after), None, detail);
        }
    }
}

fn named_by_schema(model: &Model) -> HashSet<&TypeId> {
    model.entries.iter().filter_map(|entry| entry.ty.named()).collect()
}

/// The names that both models answer to.
pub fn entries<'a>(comparison: &Comparison<'a>) -> Vec<(&'a Entry, &'a Entry)> {
    let entries = Matching::of(&comparison.old.entries, &comparison.new.entries);
    entries.by(|entry| Some((&entry.name, &entry.input))).by(|entry| Some(&entry.name)).both
}

/// Spelled as the id of a type at that place would be.
pub fn entry_name(entry: &Entry) -> String {
    match &entry.input {
        Some(file) => format!("{file}#{}", entry.name.trim_start_matches('#')),
        None => entry.name.clone(),
    }
}

/// What a change of type breaks in JSON.
pub fn json_breaks(comparison: &Comparison<'_>, old: &Type, new: &Type, spelling: Spelling) -> Vec<Break> {
    let reversed = Spelling { written: spelling.read, read: spelling.written };
    let old_data = (!comparison.old_data.reads_json(old, new, spelling)).then_some(Break::JsonOld);
    old_data
        .into_iter()
        .chain((!comparison.new_data.reads_json(new, old, reversed)).then_some(Break::JsonNew))
        .collect()
}

fn place(old: Planned<'_>, new: Planned<'_>, moved: &BTreeMap<&str, &str>) -> impl Iterator<Item = Detail> + use<> {
    let renamed = (old.ident != new.ident).then(|| format!("renamed from `{}` to `{}`", old.ident, new.ident));
    let moved = (old.module != new.module && !moved.contains_key(old.module))
        .then(|| format!("moved from `{}` to `{}`", old.module, new.module));
    renamed.into_iter().chain(moved).map(|text| Detail::new(text).breaks(Break::SOURCE))
}

/// A message's name is in the data only where it travels inside an `Any`.
fn protobuf_name(old: &TypeDef, new: &TypeDef, has_any: bool) -> Option<Detail> {
    match (&old.proto_name, &new.proto_name) {
        (Some(_), None) => Some(Detail::new("lost its protobuf form").breaks([Break::ProtoOld]).breaks(Break::SOURCE)),
        (None, Some(_)) => Some(Detail::addition("gained a protobuf form")),
        (Some(before), Some(after)) if before != after => {
            let in_data = [Break::PROTO, Break::JSON].concat().into_iter().filter(|_| has_any);
            Some(Detail::new(format!("its protobuf name was `{before}`")).breaks(in_data).outside_calls())
        }
        _ => None,
    }
}

/// A mapped type brings its own codec, about which nothing is known.
fn custom(old: Planned<'_>, new: Planned<'_>) -> Vec<Detail> {
    let mut details = Vec::new();
    if old.rust.mapped != new.rust.mapped {
        details.push(Detail::new("maps to another Rust type").breaks([Break::Rust]).breaks(Break::JSON));
    }
    if old.typescript.mapped != new.typescript.mapped {
        details.push(Detail::new("maps to another TypeScript type").breaks([Break::TypeScript]));
    }
    let (old, new) = (old.rust, new.rust);
    let added = Matching::of(old.derives.iter().chain(&old.attributes), new.derives.iter().chain(&new.attributes));
    let Matching { removed, added, .. } = added.by(Some);
    details.extend(removed.into_iter().map(|text| Detail::new(format!("lost `{text}`")).breaks([Break::Rust])));
    details.extend(added.into_iter().map(|text| {
        Detail::addition(format!("gained `{text}`")).breaks_if(text.contains("non_exhaustive"), Break::Rust)
    }));
    details
}

/// A type whose definition has no members to compare one by one.
fn replaced(comparison: &Comparison<'_>, old_id: &TypeId, new_id: &TypeId) -> Option<Detail> {
    let (old, new) = (&comparison.old.types[old_id], &comparison.new.types[new_id]);
    let source: Vec<Break> = match (&old.kind, &new.kind) {
        (Kind::Builtin(a), Kind::Builtin(b)) if a == b => return None,
        (Kind::Alias(a), Kind::Alias(b)) if a.recursive == b.recursive => {
            if comparison.is_same_type(&a.ty, &b.ty) {
                return None;
            }
            comparison.source_breaks(&a.ty, &b.ty, Spelling::default()).collect()
        }
        _ => Break::SOURCE.to_vec(),
    };
    let (before, after) = (describe_kind(comparison.old, &old.kind), describe_kind(comparison.new, &new.kind));
    let on_wire = old.proto_name.is_some() && new.proto_name.is_some();
    let detail = Detail::new(format!("changed from {before} to {after}"))
        .breaks(source)
        .breaks(whole_json_breaks(comparison, old_id, new_id))
        .breaks_if(on_wire && !comparison.old_data.reads_wire_structure(old_id, new_id), Break::ProtoOld)
        .breaks_if(on_wire && !comparison.new_data.reads_wire_structure(new_id, old_id), Break::ProtoNew);
    Some(detail)
}

/// What the difference between the two halves of a pair breaks in JSON.
pub fn whole_json_breaks(comparison: &Comparison<'_>, old: &TypeId, new: &TypeId) -> impl Iterator<Item = Break> {
    let (old, new, spelling) = (Type::Named(old.clone()), Type::Named(new.clone()), Spelling::default());
    let old_data = (!comparison.old_data.reads_json_structure(&old, &new, spelling)).then_some(Break::JsonOld);
    old_data
        .into_iter()
        .chain((!comparison.new_data.reads_json_structure(&new, &old, spelling)).then_some(Break::JsonNew))
}
