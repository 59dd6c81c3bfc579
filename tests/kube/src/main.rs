//! Tries generated types against the empty API server that `KUBECONFIG` names.

mod gadgets;
mod protobuf;
mod workflows;

use std::time::Duration;

use anyhow::{Result, bail};
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use kube::{Api, Client, ResourceExt, api::PostParams};

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let client = Client::try_default().await?;
    protobuf::run(&client).await?;
    install(&client, include_str!("../workflows.crd.json")).await?;
    workflows::run(&client).await?;
    install(&client, include_str!("../gadgets.crd.json")).await?;
    gadgets::run(&client).await
}

/// Creates a CRD, and waits until the server serves its kind.
async fn install(client: &Client, text: &str) -> Result<()> {
    let definitions: Api<CustomResourceDefinition> = Api::all(client.clone());
    let name = definitions.create(&PostParams::default(), &serde_json::from_str(text)?).await?.name_any();
    for _ in 0..300 {
        let conditions = definitions.get(&name).await?.status.and_then(|status| status.conditions);
        if conditions.iter().flatten().any(|each| each.type_ == "Established" && each.status == "True") {
            return Ok(());
        }
        tokio::time::sleep(Duration::from_millis(100)).await;
    }
    bail!("the server did not establish {name}")
}
