//! What schemaweld generates, with the codecs of its root types instantiated.

include!("../../roots.rs");

root!(manifest, argo::Manifest, json);
root!(workflow, argo::v1alpha1::Workflow, json);
root_messages!(estimator, pod::Pod);

#[cfg(feature = "kubernetes")]
root!(kubernetes_pod, kubernetes::api::core::v1::Pod, json, prost);

#[cfg(feature = "kubernetes")]
root!(merged_workflow, workflows::workflow::v1alpha1::Workflow, prost);

/// The support crate's own reader and writer, which schemaweld offers beside serde's traits.
#[cfg(feature = "kubernetes")]
pub mod own {
    pub fn manifest(text: &str) -> serde_json::Result<super::manifest::Type> {
        argo::runtime::json::from_str(text)
    }

    pub fn workflow(text: &str) -> serde_json::Result<super::workflow::Type> {
        argo::runtime::json::from_str(text)
    }

    pub fn pod(text: &str) -> serde_json::Result<super::kubernetes_pod::Type> {
        kubernetes::runtime::json::from_str(text)
    }

    pub fn pod_to_text(pod: &super::kubernetes_pod::Type) -> serde_json::Result<String> {
        kubernetes::runtime::json::to_string(pod)
    }
}
