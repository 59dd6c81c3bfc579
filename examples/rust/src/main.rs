//! Reads an Argo workflow from standard input, and asks how many replicas of its first container fit.
//!
//! Prints the estimator request as JSON, and then as protobuf in hexadecimal.

use std::{error::Error, io};

use prost::Message;
use schemaweld_argo::v1alpha1::Workflow;
use schemaweld_estimator::{MaxAvailableReplicasRequest, NodeClaim, ReplicaRequirements};

fn main() -> Result<(), Box<dyn Error>> {
    let text = io::read_to_string(io::stdin())?;
    let workflow: Workflow = serde_json::from_str(&text)?;
    // The estimator's message holds Argo's `Toleration`: there is nothing to convert.
    let claim = NodeClaim { tolerations: workflow.spec.tolerations.unwrap_or_default(), ..Default::default() };
    let container = workflow.spec.templates.into_iter().flatten().find_map(|each| each.container);
    let requirements = ReplicaRequirements {
        node_claim: Some(claim),
        resource_request: container.and_then(|each| each.resources?.requests).unwrap_or_default(),
        ..Default::default()
    };
    let request = MaxAvailableReplicasRequest { replica_requirements: Some(requirements), ..Default::default() };
    let bytes = request.encode_to_vec();

    println!("{}", serde_json::to_string(&request)?);
    println!("{}", bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>());
    Ok(())
}
