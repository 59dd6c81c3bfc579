//! What schemaweld generates, with the codecs of its root types instantiated.

include!("../../roots.rs");

root!(manifest, argo::Manifest, json);
root!(workflow, argo::v1alpha1::Workflow, json);
root_messages!(estimator, pod::Pod);

#[cfg(feature = "kubernetes")]
root!(kubernetes_pod, kubernetes::api::core::v1::Pod, json, prost);
