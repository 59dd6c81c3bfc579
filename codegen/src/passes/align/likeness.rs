//! Whether a schema looks like a description of a protobuf type.

use std::collections::HashSet;

use super::spelling::is_kubernetes;
use crate::model::{Builtin, JsonKinds, Kind, Model, Record, Shape, Type, TypeId};

/// A name without its case and punctuation, in which `aPIGroup` is `apiGroup` and `ref` is `$ref`.
pub fn letters(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}

fn record<'a>(model: &'a Model, id: &TypeId) -> Option<&'a Record> {
    match &model.types[id].kind {
        Kind::Record(record) if record.shape != Shape::Tuple => Some(record),
        _ => None,
    }
}

/// Whether a schema takes any value, or any object, and so says nothing about what is inside.
pub fn is_opaque(json: &Model, ty: &Type) -> bool {
    match json.unwrapped(ty) {
        Type::Any => true,
        Type::Map(_, value) => *json.resolve(value) == Type::Any,
        Type::Named(id) => record(json, id).is_some_and(|object| object.fields.is_empty()),
        _ => false,
    }
}

/// Whether most of an object's members are fields of a message, or of messages that it may inline.
pub fn are_alike(json: &Model, described: &TypeId, proto: &Model, declared: &TypeId) -> bool {
    let (Some(object), Some(message)) = (record(json, described), record(proto, declared)) else { return false };
    let inside = |outer: &Record| -> Vec<&Record> {
        outer.fields.iter().filter_map(|field| record(proto, field.ty.held()?)).collect()
    };
    let near = inside(message);
    let far = near.iter().flat_map(|each| inside(each));
    let fields = far.chain(near.iter().copied()).chain([message]).flat_map(|each| &each.fields);
    let names: HashSet<String> = fields.map(|field| letters(&field.name)).collect();

    // Every Kubernetes kind has these two, so they are no evidence.
    let members = object.fields.iter().filter(|member| !["apiVersion", "kind"].contains(&member.name.as_str()));
    let (found, missing): (Vec<_>, Vec<_>) = members.partition(|member| names.contains(&letters(&member.name)));
    found.len() > missing.len() || (object.fields.is_empty() && message.fields.is_empty())
}

/// Whether an object that stands where protobuf has a message of another name can describe that message.
///
/// An inline object always can. A named one must look like the message, and must not be another message's own
/// definition. That last condition is waived for Kubernetes' types, which get renamed between releases.
pub fn may_describe(json: &Model, described: &TypeId, proto: &Model, declared: &TypeId) -> bool {
    let is_free = !proto.types.contains_key(described) || (is_kubernetes(described) && is_kubernetes(declared));
    described == declared
        || json.types[described].naming.depth > 0
        || (is_free && are_alike(json, described, proto, declared))
}

/// Whether a definition describes the JSON of one of protobuf's well-known types, and not its fields.
pub fn fits_builtin(json: &Model, described: &TypeId, builtin: Builtin) -> bool {
    let ty = Type::Named(described.clone());
    match record(json, described).filter(|object| !object.fields.is_empty()) {
        Some(object) => builtin == Builtin::Any && object.fields.iter().any(|member| member.name == "@type"),
        None if builtin == Builtin::NullValue => true,
        None => {
            let quoted = if matches!(builtin, Builtin::Wrapper(_)) { JsonKinds::STRING } else { JsonKinds::default() };
            json.json_kinds(&ty).has(json.builtin_kinds(builtin) | quoted)
        }
    }
}
