//! What the peers generate, with the codecs of its root types instantiated.

// The included code is not ours to keep clean.
#![allow(warnings, clippy::all)]

include!("../../roots.rs");

#[cfg(feature = "typify")]
pub mod typify {
    include!("../../../../target/bench/peers/typify/mod.rs");
    root!(manifest, super::Root, json);
    root!(workflow, super::IoArgoprojWorkflowV1alpha1Workflow, json);
}

#[cfg(feature = "pbjson")]
pub mod with_pbjson {
    include!("../../../../target/bench/peers/pbjson/mod.rs");
    root_messages!(super::github::com::karmada_io::karmada::pkg::estimator::pb, super::pod::Pod);
}

#[cfg(feature = "kubernetes")]
root!(openapi_pod, k8s_openapi::api::core::v1::Pod, json);

#[cfg(feature = "kubernetes")]
pub mod with_prost {
    include!("../../../../target/bench/peers/prost/mod.rs");
    root!(pod, super::k8s::io::api::core::v1::Pod, prost);
    root!(workflow, super::github::com::argoproj::argo_workflows::v4::pkg::apis::workflow::v1alpha1::Workflow, prost);
}

#[cfg(feature = "kubernetes")]
pub mod with_buffa {
    include!("../../../../target/bench/peers/buffa/mod.rs");
    root!(pod, super::k8s::io::api::core::v1::Pod, buffa);
    root!(workflow, super::github::com::argoproj::argo_workflows::v4::pkg::apis::workflow::v1alpha1::Workflow, buffa);
}
