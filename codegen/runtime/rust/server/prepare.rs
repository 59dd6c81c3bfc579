//! What an API server does to a value before it checks it.

use serde_json::Value;

use super::structure::Structure;

/// Drops the members that the schema does not declare or does not let be `null`, and fills in defaults.
pub(super) fn run(structure: Structure<'_>, value: &mut Value) {
    let default = &structure.keywords["default"];
    if value.is_null() && !structure.is_set("nullable") {
        value.clone_from(default);
    }
    match value {
        Value::Object(members) => {
            for (name, property) in structure.properties() {
                if !members.contains_key(name) && !property.keywords["default"].is_null() {
                    members.insert(name.clone(), property.keywords["default"].clone());
                }
            }
            let keeps_unknown = structure.is_set("x-kubernetes-preserve-unknown-fields")
                || structure.keywords["additionalProperties"].is_boolean();
            members.retain(|name, member| match structure.member(name) {
                _ if name == "metadata" && structure.is_resource() => {
                    clear_null_entries(member);
                    !member.is_null()
                }
                Some(schema) => {
                    run(schema, member);
                    !member.is_null() || schema.is_set("nullable")
                }
                None => keeps_unknown,
            });
        }
        Value::Array(items) => {
            if let Some(schema) = structure.items() {
                items.iter_mut().for_each(|item| run(schema, item));
            }
        }
        _ => {}
    }
}

/// Go reads `null` as an empty string in a label or an annotation.
fn clear_null_entries(metadata: &mut Value) {
    for map in ["labels", "annotations"] {
        let entries = metadata.get_mut(map).and_then(Value::as_object_mut).into_iter().flatten();
        entries.filter(|(_, value)| value.is_null()).for_each(|(_, value)| *value = "".into());
    }
}
