//! Applies Kubernetes' conventions to the model.
//!
//! The protobuf reader gives every message canonical ProtoJSON. [`mark_messages`] switches those that were
//! generated from Go types to Kubernetes JSON, and [`infer`](super::infer) then works out their shapes.
//! A message that only imports Kubernetes' types keeps ProtoJSON.

use serde_json::Value;

use crate::{
    config::{Config, JsonStyle},
    kubernetes,
    level::Level,
    lookup,
    model::{Field, JsonRules, Kind, Model, Type, TypeDef, TypeId},
};

/// Replaces the types that are known by name, such as `Quantity`, and chooses the JSON of the other messages.
pub fn mark_messages(proto: &mut Model, config: &Config) {
    for (id, def) in &mut proto.types {
        if let Some(builtin) = kubernetes::builtin(id.as_str()) {
            // The doc text goes too, so that the output does not depend on which copy of the file was found.
            (def.kind, def.doc) = (Kind::Builtin(builtin), String::new());
        }
        if speaks_kubernetes(id, def, config)
            && let Kind::Record(record) = &mut def.kind
        {
            record.json = JsonRules::KUBERNETES;
            record.fields.iter_mut().for_each(spell_as_go);
        }
    }
}

/// Decides whether decoding a `Pod` refuses an object that says it is a `Service`.
pub fn mark_resources(model: &mut Model, level: Level) {
    for resource in model.types.values_mut().filter_map(|def| def.resource.as_mut()) {
        resource.refuses_others = level.refuses_other_kinds;
    }
}

/// The setting of the nearest enclosing package, or else what the type's file suggests.
fn speaks_kubernetes(id: &TypeId, def: &TypeDef, config: &Config) -> bool {
    match lookup::json_style(config, &def.package) {
        Some(style) => style == JsonStyle::Kubernetes,
        None => def.from_go || kubernetes::has_prefix(id.as_str()),
    }
}

/// Go writes a field under the name that it was declared with, and a 64-bit integer as a number.
fn spell_as_go(field: &mut Field) {
    field.aliases.clear();
    if let Some(proto) = field.proto.as_ref().filter(|proto| !proto.extension && !proto.renamed) {
        field.name.clone_from(&proto.name);
    }
    if let (Type::Scalar(scalar), Some(Value::String(digits))) = (&field.ty, &field.default)
        && scalar.is_64_bit()
    {
        field.default = digits.parse().ok().map(Value::Number);
    }
}
