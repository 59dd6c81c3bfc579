//! Runs the example operator, and watches what it makes of a site.

use std::{path::Path, process::Command, time::Duration};

use anyhow::{Result, bail, ensure};
use kube::{
    Api, Client, Resource, ResourceExt,
    api::{ApiResource, DynamicObject, GroupVersionKind, Patch, PatchParams},
    core::object::HasSpec,
};
use native_kubernetes::api::apps::v1::Deployment;
use serde_json::{Value, json};

pub async fn run(client: &Client, program: &Path) -> Result<()> {
    let definition: Value = serde_saphyr::from_str(include_str!("../../../examples/operator/sites.yaml"))?;
    crate::install(client, &definition.to_string()).await?;
    let mut operator = Command::new(program).spawn()?;
    let outcome = exercise(client).await;
    operator.kill()?;
    operator.wait()?;
    outcome
}

async fn exercise(client: &Client) -> Result<()> {
    let kind = ApiResource::from_gvk(&GroupVersionKind::gvk("web.example.com", "v1", "Site"));
    let sites: Api<DynamicObject> = Api::namespaced_with(client.clone(), "default", &kind);
    let containers = json!([
        { "name": "web", "image": "example.com/web", "resources": { "requests": { "cpu": "250m", "memory": "0.5Gi" } } },
        { "name": "logs", "image": "example.com/logs", "resources": { "requests": { "cpu": 1, "memory": "256Mi" } } },
    ]);
    let spec = json!({ "instances": 2, "template": { "spec": { "containers": containers } } });
    let metadata = json!({ "name": "shop" });
    let site = json!({ "apiVersion": "web.example.com/v1", "kind": "Site", "metadata": metadata, "spec": spec });
    let site = sites.patch("shop", &PatchParams::apply("test"), &Patch::Apply(site)).await?;

    let status = status_when(&sites, "False").await?;
    ensure!(status["requests"] == json!({ "cpu": "2500m", "memory": "1536Mi" }), "{status}");
    let deployments: Api<Deployment> = Api::namespaced(client.clone(), "default");
    let deployment = deployments.get("shop").await?;
    ensure!(deployment.owner_references()[0].uid == site.uid().unwrap_or_default(), "{:?}", deployment.meta());
    let names = deployment.spec().template.spec.iter().flat_map(|pod| &pod.containers).map(|each| &each.name);
    ensure!(names.eq(["web", "logs"]), "{deployment:?}");

    // No controller runs beside this server, so the test plays the one that starts pods.
    let ready = Patch::Merge(json!({ "status": { "replicas": 2, "readyReplicas": 2 } }));
    deployments.patch_status("shop", &PatchParams::default(), &ready).await?;
    let status = status_when(&sites, "True").await?;
    println!("operator: applied a Deployment, and set the status {status}");
    Ok(())
}

/// The site's status, once its condition says this.
async fn status_when(sites: &Api<DynamicObject>, wanted: &str) -> Result<Value> {
    for _ in 0..300 {
        let status = sites.get("shop").await?.data["status"].take();
        if status["conditions"][0]["status"] == wanted {
            return Ok(status);
        }
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
    bail!("the operator did not set the condition to {wanted}")
}
