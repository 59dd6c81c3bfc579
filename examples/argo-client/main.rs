//! Creates a workflow on an Argo Server, and prints what the server then has: `argo-client HOST:PORT FILE`.

use std::{env, error::Error, fs};

use check_argoproj::workflow::v1alpha1::Workflow;
use check_workflow::{WorkflowCreateRequest, WorkflowGetRequest, grpc::workflow_service_client::WorkflowServiceClient};

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn Error>> {
    let [_, server, file] = &env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: argo-client HOST:PORT FILE".into());
    };
    let workflow: Workflow = serde_yaml_ng::from_str(&fs::read_to_string(file)?)?;

    let mut client = WorkflowServiceClient::connect(format!("http://{server}")).await?;
    let request = WorkflowCreateRequest { namespace: "default".into(), workflow: Some(workflow), ..Default::default() };
    let created = client.create_workflow(request).await?.into_inner();

    let name = created.metadata.name.ok_or("the server gave the workflow no name")?;
    let request = WorkflowGetRequest { namespace: "default".into(), name, ..Default::default() };
    let stored = client.get_workflow(request).await?.into_inner();
    println!("{}", serde_json::to_string(&stored)?);
    Ok(())
}
