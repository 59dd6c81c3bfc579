//! Patches a protobuf field.

use serde_json::Value;

use super::PatchResult;
use crate::{
    config::Patch,
    lookup::find,
    model::{Field, Kind, Model, Presence},
};

/// `None` if no message has the patch's target.
pub fn apply(patch: &Patch, model: &mut Model) -> Option<PatchResult> {
    let target = patch.target();
    let (owner, name) = target.rsplit_once('.')?;
    let id = find(model, owner)?.clone();
    let Kind::Record(record) = &mut model.types.get_mut(&id)?.kind else { return None };
    let names: Vec<String> = record.fields.iter().map(|field| field.name.clone()).collect();
    let field = record.fields.iter_mut().find(|field| field.proto.as_ref().is_some_and(|proto| proto.name == name))?;
    let outcome = PatchResult::of(patch, field.origin.clone(), |key| match key {
        "required" => Some(Value::Bool(field.proto.as_ref()?.required)),
        "json_name" => Some(Value::String(field.name.clone())),
        _ => None,
    });
    if matches!(outcome, PatchResult::Applied) {
        for (key, value) in &patch.set {
            match (key.as_str(), value) {
                ("required", &Value::Bool(required)) if is_singular(field) => {
                    field.proto.as_mut()?.required = required;
                    field.presence = if required { Presence::Required } else { Presence::Optional };
                }
                ("json_name", Value::String(name)) if !names.contains(name) => {
                    field.aliases.retain(|alias| alias != name);
                    field.name.clone_from(name);
                }
                _ => return Some(PatchResult::Unknown(key.clone())),
            }
        }
    }
    Some(outcome)
}

fn is_singular(field: &Field) -> bool {
    field.oneof.is_none() && !field.ty.is_repeated()
}
