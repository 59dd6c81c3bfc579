//! Creates and lists Argo Workflows through `kube::Api`.

use anyhow::Result;
use custom_argo::v1alpha1::{Template, Workflow, WorkflowSpec};
use kube::{
    Api, Client, ResourceExt,
    api::{ListParams, ObjectMeta, PostParams},
};

pub async fn run(client: &Client) -> Result<()> {
    let workflows: Api<Workflow> = Api::namespaced(client.clone(), "default");
    let spec = WorkflowSpec {
        entrypoint: Some("main".into()),
        templates: Some(vec![Template { name: "main".into(), ..Default::default() }]),
        ..Default::default()
    };
    for name in ["first", "second"] {
        let workflow = Workflow {
            metadata: ObjectMeta { name: Some(name.into()), ..Default::default() },
            spec: spec.clone(),
            ..Default::default()
        };
        workflows.create(&PostParams::default(), &workflow).await?;
    }

    let listed = workflows.list(&ListParams::default()).await?;
    let names: Vec<String> = listed.iter().map(ResourceExt::name_any).collect();
    assert_eq!(names, ["first", "second"]);
    assert!(listed.iter().all(|workflow| workflow.spec == spec && workflow.resource_version().is_some()));
    println!("Workflow: created and listed {names:?} through kube::Api");
    Ok(())
}
