//! Keeps `validate` from refusing the JSON that a merged type writes.

use serde_json::Value;

use crate::model::{JsonRules, Kind, Model, Shape, TypeDef, TypeId};

/// Corrects the schema of a description, where the merged type does not follow it.
pub fn follow(json: &mut Model, described: &TypeId, merged: &TypeDef, is_from_gateway: bool) {
    let def = &json.types[described];
    let Some(schema) = def.schema.as_ref().and_then(|name| json.schemas.get_mut(name)) else { return };
    let has_members = matches!(&def.kind, Kind::Record(object) if !object.fields.is_empty());
    match &merged.kind {
        Kind::Record(record) if record.shape == Shape::Object => {
            schema.kubernetes |= is_from_gateway && record.json == JsonRules::KUBERNETES;
        }
        // The schema lists the message's fields, but the message is not an object in JSON. So the schema checks
        // nothing.
        Kind::Record(_) if has_members => schema.body = Value::Bool(true),
        Kind::Builtin(builtin) if builtin.is_kubernetes() && is_from_gateway => schema.body = Value::Bool(true),
        _ => {}
    }
}
