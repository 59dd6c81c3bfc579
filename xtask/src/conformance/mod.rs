//! `cargo xtask conformance`: the slow public test sets.

mod bumps;
mod corpus;
mod estimator;
mod fallbacks;
mod protobuf;
mod suite;

use anyhow::{Result, ensure};
use clap::ValueEnum;

/// A public test set.
#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Set {
    /// The seed schemas' cases, and Argo's examples of their day.
    Seeds,
    /// Faults that users of other generators reported.
    Cases,
    /// Argo's current schema, and Karmada's CRDs.
    Apis,
    /// DigitalOcean's and OpenAI's APIs, the Model Context Protocol, and small schemas that got poor types.
    Openapi,
    /// Real schemas from SchemaStore.
    Schemastore,
    /// The share of SchemaStore's members that are left untyped.
    Fallbacks,
    /// The official JSON Schema test suite.
    JsonSchemaSuite,
    /// Every Kubernetes kind, byte for byte with Go.
    Kubernetes,
    /// Google's protobuf conformance suite.
    Protobuf,
    /// Every shared .proto file and seeded mutations of them, compared with protoc.
    Protoc,
    /// Envoy's API, with data that Python's protobuf wrote, and small protobuf files that were read wrongly.
    Protos,
    /// Karmada's gRPC service, called from TypeScript and by grpcurl.
    Estimator,
    /// `diff` on three releases of that service.
    Bumps,
}

pub fn run(sets: &[Set]) -> Result<()> {
    let mut failed = Vec::new();
    for set in if sets.is_empty() { Set::value_variants() } else { sets } {
        println!("== {set:?}");
        let result = match set {
            Set::Seeds => corpus::whole(&[
                "cases/seeds-argo",
                "cases/seeds-estimator",
                "cases/seeds-merged",
                "cases/seeds-pod",
                "corpus/argo-2020",
            ]),
            Set::Cases => corpus::whole(&["cases"]),
            Set::Apis => corpus::whole(&["corpus/argo-2026", "corpus/karmada-crds"]),
            Set::Openapi => corpus::whole(&["corpus/apis", "faults/types"]),
            Set::Schemastore => corpus::whole(&["corpus/schemastore"]),
            Set::Protobuf => protobuf::run(),
            Set::Protoc => crate::protos::compare_with_protoc(),
            Set::Protos => corpus::whole(&["corpus/protos", "faults/protobuf"]),
            Set::Estimator => estimator::run(),
            Set::Bumps => bumps::run(),
            Set::Fallbacks => fallbacks::run(),
            Set::JsonSchemaSuite => suite::run(),
            Set::Kubernetes => corpus::whole(&["corpus/kubernetes"]),
        };
        failed.extend(result.err().map(|error| format!("{set:?}: {error:#}")));
    }
    ensure!(failed.is_empty(), "{}", failed.join("\n"));
    Ok(())
}
