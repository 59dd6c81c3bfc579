//! What schemaweld generates, with the codecs of its root types instantiated.

include!("../../roots.rs");

root!(manifest, argo::Manifest, json);
root!(workflow, argo::Workflow, json);
root_messages!(estimator, pod::Pod);

#[cfg(feature = "kubernetes")]
root!(kubernetes_pod, kubernetes::core::v1::Pod, json, prost);
