//! Serves `Estimator` on loopback and prints the address.

use std::error::Error;

use check_karmada::pkg::estimator::{
    pb::{
        MaxAvailableReplicasRequest, MaxAvailableReplicasResponse, UnschedulableReplicasRequest,
        UnschedulableReplicasResponse,
    },
    service::grpc::estimator_server::{Estimator, EstimatorServer},
};
use tonic::{
    Request, Response, Status,
    transport::{Server, server::TcpIncoming},
};

/// A cluster whose one node has four cores and the taint `gpu`.
struct Cluster;

#[tonic::async_trait]
impl Estimator for Cluster {
    async fn max_available_replicas(
        &self,
        request: Request<MaxAvailableReplicasRequest>,
    ) -> Result<Response<MaxAvailableReplicasResponse>, Status> {
        let needs = request.into_inner().replica_requirements.unwrap_or_default();
        let cpu = needs.resource_request.get("cpu").and_then(|cpu| cpu.as_str().strip_suffix('m')?.parse().ok());
        let fit = cpu.and_then(|millicores| 4000_i32.checked_div(millicores));
        let fit = fit.ok_or_else(|| Status::invalid_argument("give cpu in millicores"))?;
        let tolerations = needs.node_claim.unwrap_or_default().tolerations;
        let tolerated = tolerations.iter().any(|toleration| toleration.key.as_deref() == Some("gpu"));
        let max_replicas = Some(if tolerated { fit } else { 0 });
        Ok(Response::new(MaxAvailableReplicasResponse { max_replicas, ..Default::default() }))
    }

    async fn get_unschedulable_replicas(
        &self,
        request: Request<UnschedulableReplicasRequest>,
    ) -> Result<Response<UnschedulableReplicasResponse>, Status> {
        // The last digits show whether a threshold past 2^53 arrived exactly.
        let unschedulable_replicas = request.get_ref().unschedulable_threshold.map(|nanos| (nanos % 1000) as i32);
        Ok(Response::new(UnschedulableReplicasResponse { unschedulable_replicas, ..Default::default() }))
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn Error>> {
    let incoming = TcpIncoming::bind("127.0.0.1:0".parse()?)?;
    println!("{}", incoming.local_addr()?);
    let reflection = tonic_reflection::server::Builder::configure()
        .register_encoded_file_descriptor_set(check_karmada::FILE_DESCRIPTOR_SET)
        .build_v1()?;
    let services = Server::builder().add_service(EstimatorServer::new(Cluster)).add_service(reflection);
    Ok(services.serve_with_incoming(incoming).await?)
}
