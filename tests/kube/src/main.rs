//! Tries generated types against the empty API server that `KUBECONFIG` names.
//!
//! Its arguments are the example operator's program, and a folder for what the server said.

mod gadgets;
mod mapped;
mod operator;
mod protobuf;
mod quantities;
mod verdicts;
mod workflows;

use std::{env, path::PathBuf, time::Duration};

use anyhow::{Result, bail};
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;
use kube::{Api, Client, ResourceExt, api::PostParams};
use serde_json::Value;

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let arguments: Vec<PathBuf> = env::args_os().skip(1).map(PathBuf::from).collect();
    let [operator, records] = arguments.as_slice() else { bail!("usage: kube-live OPERATOR FOLDER") };
    mapped::run()?;
    let client = Client::try_default().await?;
    protobuf::run(&client).await?;
    install(&client, include_str!("../workflows.crd.json")).await?;
    workflows::run(&client).await?;
    install(&client, include_str!("../gadgets.crd.json")).await?;
    gadgets::run(&client).await?;
    verdicts::run(&client, &records.join("verdicts")).await?;
    quantities::run(&client, &records.join("quantities.json")).await?;
    operator::run(&client, operator).await
}

/// What the server would store for an object. It stores nothing.
async fn try_create(client: &Client, collection: &str, object: &Value) -> Result<Value> {
    let request = http::Request::post(format!("{collection}?dryRun=All")).header("content-type", "application/json");
    Ok(client.request(request.body(serde_json::to_vec(object)?)?).await?)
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
