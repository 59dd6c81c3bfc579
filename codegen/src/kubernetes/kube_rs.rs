//! What kube-rs needs of a type: metadata that is k8s-openapi's own.

use serde_json::{Value, json};

/// The dependency that has those types.
pub const CRATE: &str = "k8s-openapi";

const MODULE: &str = "k8s_openapi::apimachinery::pkg::apis::meta::v1::";

/// The support code gives each of these a protobuf form. Each has a `Default`.
const METADATA: [&str; 3] = ["ManagedFieldsEntry", "ObjectMeta", "OwnerReference"];

/// It names no Kubernetes version, since that is for a program to choose.
pub fn dependency() -> Value {
    json!({ "version": "0.29" })
}

/// The Rust type that stands for the type of this dotted name, if that is part of an object's metadata.
pub fn metadata_path(name: &str) -> Option<String> {
    super::meta_name(name).filter(|name| METADATA.contains(name)).map(|name| format!("{MODULE}{name}"))
}

/// Whether a Rust path is one that [`metadata_path`] gives.
pub fn is_metadata(path: &str) -> bool {
    path.trim_start_matches("::").strip_prefix(MODULE).is_some_and(|name| METADATA.contains(&name))
}
