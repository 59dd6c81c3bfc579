//! What schemaweld generates, with the codecs of its root types instantiated.

include!("../../roots.rs");

root!(manifest, argo::Manifest, json);
root!(workflow, argo::v1alpha1::Workflow, json);
root_messages!(estimator, pod::Pod);

#[cfg(feature = "kubernetes")]
root!(kubernetes_pod, kubernetes::api::core::v1::Pod, json, prost);

/// The support crate's own writer, which schemaweld offers beside serde's.
#[cfg(feature = "kubernetes")]
pub fn pod_to_text(pod: &kubernetes_pod::Type) -> serde_json::Result<String> {
    kubernetes::runtime::json::to_string(pod)
}
