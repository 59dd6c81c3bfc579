//! The `x-kubernetes-*` keywords that bear on a schema's type.

use serde_json::{Map, Value};

use crate::model::{Builtin, Resource};

/// A schema that is an object.
type Keywords = Map<String, Value>;

/// Marks a string in a CustomResourceDefinition whose type is to be Kubernetes' `Time`.
pub const TIME: &str = "x-kubernetes-time";

pub fn is_set(schema: &Keywords, keyword: &str) -> bool {
    schema.get(keyword) == Some(&Value::Bool(true))
}

pub fn is_int_or_string(schema: &Keywords) -> bool {
    is_set(schema, "x-kubernetes-int-or-string") || schema.get("format").is_some_and(|format| format == "int-or-string")
}

/// The builtin that a schema's keywords describe, such as `IntOrString` for `x-kubernetes-int-or-string`.
pub fn builtin(schema: &Keywords) -> Option<Builtin> {
    if is_set(schema, TIME) {
        return Some(Builtin::Time);
    }
    // controller-gen marks a quantity as an int-or-string whose pattern lists the binary suffixes.
    let has_suffixes =
        || schema.get("pattern").and_then(Value::as_str).is_some_and(|pattern| pattern.contains("[KMGTPE]i"));
    is_int_or_string(schema).then(|| if has_suffixes() { Builtin::Quantity } else { Builtin::IntOrString })
}

/// The dotted name of a type that [`builtin`] gives.
pub fn builtin_name(builtin: Builtin) -> &'static str {
    match builtin {
        Builtin::Quantity => "io.k8s.apimachinery.pkg.api.resource.Quantity",
        Builtin::Time => "io.k8s.apimachinery.pkg.apis.meta.v1.Time",
        _ => "io.k8s.apimachinery.pkg.util.intstr.IntOrString",
    }
}

/// Whether the members that a schema does not declare are part of its data.
pub fn keeps_unknown_members(schema: &Keywords) -> bool {
    is_set(schema, "x-kubernetes-preserve-unknown-fields")
}

/// The kind that a definition describes. There is none if it lists several, as `DeleteOptions` does.
pub fn resource(schema: &Keywords) -> Option<Resource> {
    let listed = schema.get("x-kubernetes-group-version-kind")?;
    let [only] = listed.as_array().map_or(std::slice::from_ref(listed), Vec::as_slice) else { return None };
    let text = |member: &str| only[member].as_str().map(str::to_owned);
    Some(Resource {
        group: text("group").unwrap_or_default(),
        version: text("version")?,
        kind: text("kind")?,
        plural: text("plural"),
        namespaced: only["namespaced"].as_bool(),
        ..Resource::default()
    })
}
