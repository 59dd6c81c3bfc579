//! The parts of a Prometheus are k8s-openapi's own types, once Kubernetes' packages are mapped to it.

use anyhow::{Result, ensure};
use k8s_openapi::api::core::v1::PodSpec;
use mapped_coreos::monitoring::v1::Prometheus;
use serde_json::json;

pub fn run() -> Result<()> {
    let parts = json!({
        "affinity": { "podAntiAffinity": { "requiredDuringSchedulingIgnoredDuringExecution": [{ "topologyKey": "zone" }] } },
        "containers": [{ "name": "proxy", "resources": { "limits": { "cpu": "250m" } } }],
        "tolerations": [{ "key": "gpu", "tolerationSeconds": 30 }],
    });
    let spec = serde_json::from_value::<Prometheus>(json!({ "spec": parts }))?.spec;
    let pod = PodSpec {
        affinity: spec.affinity,
        containers: spec.containers.unwrap_or_default(),
        tolerations: spec.tolerations,
        ..Default::default()
    };
    let written = serde_json::to_value(pod)?;
    ensure!(written == parts, "the pod is {written}");
    println!("a Prometheus's parts went into k8s-openapi's PodSpec");
    Ok(())
}
