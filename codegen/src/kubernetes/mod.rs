//! Kubernetes' conventions. No other part of the generator knows them.

use crate::model::Builtin;

/// The dotted prefix of Kubernetes' types in OpenAPI, and in protobuf.
pub const PREFIXES: [&str; 2] = ["io.k8s.", "k8s.io."];

/// What follows Kubernetes' prefix in a dotted name, if it has that prefix.
pub fn strip_prefix(name: &str) -> Option<&str> {
    PREFIXES.iter().find_map(|prefix| name.strip_prefix(prefix))
}

/// The types that are known by name, whatever their schema claims.
pub fn builtin(name: &str) -> Option<Builtin> {
    Some(match strip_prefix(name)?.strip_prefix("apimachinery.pkg.")? {
        "util.intstr.IntOrString" => Builtin::IntOrString,
        "api.resource.Quantity" => Builtin::Quantity,
        "apis.meta.v1.Time" => Builtin::Time,
        "apis.meta.v1.MicroTime" => Builtin::MicroTime,
        "apis.meta.v1.Duration" => Builtin::GoDuration,
        "apis.meta.v1.FieldsV1" => Builtin::FieldsV1,
        "runtime.RawExtension" => Builtin::RawExtension,
        _ => return None,
    })
}
