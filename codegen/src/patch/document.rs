//! Patches a JSON Schema, OpenAPI or CRD document.

use serde_json::{Map, Value};

use super::PatchResult;
use crate::{
    config::Patch,
    kubernetes::crd,
    source::{Document, pointer},
};

pub(super) const DEFINITIONS: [&str; 3] = ["/definitions", "/$defs", "/components/schemas"];

/// What a patch corrects.
struct Patched {
    pointer: String,
    /// For a member: the pointer of the schema that declares it, and its name.
    member: Option<(String, String)>,
}

/// `None` if the document does not have the patch's target.
pub fn apply(patch: &Patch, document: &mut Document) -> Option<PatchResult> {
    let target = find(patch, document)?;
    let root = &mut document.value;
    let outcome = PatchResult::of(patch, document.origin.join_pointer(&target.pointer), |key| match &target.member {
        Some((owner, name)) if key == "required" => {
            let required = root.pointer(owner)?.get("required").and_then(Value::as_array);
            Some(Value::Bool(required.is_some_and(|names| names.iter().any(|each| each == name))))
        }
        _ => root.pointer(&target.pointer)?.get(key).cloned(),
    });
    if matches!(outcome, PatchResult::Applied) {
        let changes =
            patch.set.iter().map(|(key, value)| (key, Some(value))).chain(patch.removed().map(|key| (key, None)));
        for (key, value) in changes {
            match (&target.member, value) {
                (Some((owner, name)), None | Some(Value::Bool(_))) if key == "required" => {
                    require(root.pointer_mut(owner)?.as_object_mut()?, name, value == Some(&Value::Bool(true)));
                }
                (_, Some(value)) => {
                    drop(root.pointer_mut(&target.pointer)?.as_object_mut()?.insert(key.clone(), value.clone()))
                }
                (_, None) => drop(root.pointer_mut(&target.pointer)?.as_object_mut()?.shift_remove(key)),
            }
        }
    }
    Some(outcome)
}

fn require(owner: &mut Map<String, Value>, name: &str, is_required: bool) {
    let mut names = owner.get("required").and_then(Value::as_array).cloned().unwrap_or_default();
    names.retain(|each| each != name);
    names.extend(is_required.then(|| name.into()));
    if names.is_empty() {
        owner.shift_remove("required");
    } else {
        owner.insert("required".to_owned(), names.into());
    }
}

fn find(patch: &Patch, document: &Document) -> Option<Patched> {
    let root = &document.value;
    let Some(schema) = &patch.schema else {
        let field = patch.field.as_ref()?;
        return splits(field).find_map(|(key, path)| member(root, &definition(root, key)?, path));
    };
    let pointer = match schema.split_once('#') {
        Some((file, pointer)) => document.path.ends_with(file).then(|| pointer.to_owned())?,
        None => definition(root, schema)?,
    };
    match &patch.field {
        Some(path) => member(root, &pointer, path),
        None => root.pointer(&pointer)?.is_object().then_some(Patched { pointer, member: None }),
    }
}

fn definition(root: &Value, key: &str) -> Option<String> {
    let mut places = DEFINITIONS.iter().map(|place| pointer::join(place, key));
    places.find(|pointer| root.pointer(pointer).is_some()).or_else(|| crd::find_schema(root, key))
}

/// Follows dotted member names from a schema, through lists and `allOf`. A name may hold dots too.
fn member(root: &Value, owner: &str, path: &str) -> Option<Patched> {
    let schema = root.pointer(owner)?;
    let pointer = |name: &str| pointer::join(&format!("{owner}/properties"), name);
    if root.pointer(&pointer(path)).is_some_and(Value::is_object) {
        return Some(Patched { pointer: pointer(path), member: Some((owner.to_owned(), path.to_owned())) });
    }
    let parts = schema.get("allOf").and_then(Value::as_array).map_or(0, Vec::len);
    let mut inner = (0..parts).map(|index| format!("{owner}/allOf/{index}")).chain([format!("{owner}/items")]);
    splits(path)
        .find_map(|(name, rest)| member(root, &pointer(name), rest))
        .or_else(|| inner.find_map(|each| member(root, &each, path)))
}

/// Each way to cut a name in two at a dot, longest head first.
fn splits(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.rmatch_indices('.').map(|(at, _)| (&text[..at], &text[at + 1..]))
}
