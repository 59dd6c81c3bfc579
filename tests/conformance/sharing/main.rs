//! The parts of a Prometheus go into a Deployment with no conversion.

use check_coreos::monitoring::v1::Prometheus;
use check_kubernetes::api::{
    apps::v1::{Deployment, DeploymentSpec},
    core::v1::{PodSpec, PodTemplateSpec},
};
use serde_json::json;

fn main() -> Result<(), serde_json::Error> {
    let term = json!({ "topologyKey": "zone", "labelSelector": { "matchLabels": { "app": "metrics" } } });
    let parts = json!({
        "affinity": { "podAntiAffinity": { "requiredDuringSchedulingIgnoredDuringExecution": [term] } },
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
    let template = PodTemplateSpec { spec: Some(pod), ..Default::default() };
    let deployment = Deployment { spec: Some(DeploymentSpec { template, ..Default::default() }), ..Default::default() };
    assert_eq!(serde_json::to_value(deployment)?["spec"]["template"]["spec"], parts);
    println!("Rust put a Prometheus's parts in a Deployment");
    Ok(())
}
