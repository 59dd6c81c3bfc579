//! Facts about Kubernetes: its names, its own types, and what an API server makes of a CRD.
//!
//! Nothing here changes the model. These apply the facts:
//!
//! - `read::json_schema::kubernetes` marks the schemas of Kubernetes' types.
//! - [`passes::kubernetes`](crate::passes::kubernetes) marks its messages, and [`passes::infer`](crate::passes::infer)
//!   works out their JSON.
//! - [`passes::share`](crate::passes::share) finds the copies of its types in CRDs.
//! - [`passes::validation`](crate::passes::validation) adjusts what `validate` accepts.

mod cel;
pub mod crd;
pub mod extensions;
pub mod kube_rs;
mod packages;
pub mod paths;
mod pattern;
pub mod sample;
pub mod server;

pub use self::packages::{community_api, go_type_name, is_own_package, was_removed};
use crate::model::Builtin;

/// The dotted prefix of Kubernetes' types in OpenAPI, and in protobuf.
pub const PREFIXES: [&str; 2] = ["io.k8s.", "k8s.io."];

/// Whether a dotted name starts with one of [`PREFIXES`].
pub fn has_prefix(name: &str) -> bool {
    strip_prefix(name).is_some()
}

/// What follows Kubernetes' prefix in a dotted name, if it has that prefix.
pub fn strip_prefix(name: &str) -> Option<&str> {
    PREFIXES.iter().find_map(|prefix| name.strip_prefix(prefix))
}

/// The short name of one of the types that all API groups share, such as `ObjectMeta`.
pub fn meta_name(name: &str) -> Option<&str> {
    strip_prefix(name)?.strip_prefix("apimachinery.pkg.apis.meta.v1.")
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

/// Whether Go sets this boolean case of a message to `true` whenever another case is in use.
pub fn is_set_beside_other_cases(message: &str, field: &str) -> bool {
    strip_prefix(message).is_some_and(|name| name.ends_with(".JSONSchemaPropsOrBool")) && field == "allows"
}

/// Whether a comment's line starts as those meant for Go's code generators do: `+optional`, `+listType=map`.
pub fn is_marker(line: &str) -> bool {
    line.trim_start().strip_prefix('+').is_some_and(|rest| rest.starts_with(char::is_alphabetic))
}

/// A dotted name as Kubernetes' OpenAPI spells it. Any other name is left as it is.
///
/// The first part after the prefix is a repository's name, whose hyphens protobuf cannot spell.
pub fn openapi_spelling(name: &str) -> String {
    let dotted = format!("{name}.");
    let Some(rest) = strip_prefix(&dotted) else { return name.to_owned() };
    let (repository, rest) = rest.split_at(rest.find('.').unwrap_or(0));
    format!("{}{}{rest}", PREFIXES[0], repository.replace('_', "-")).trim_end_matches('.').to_owned()
}
