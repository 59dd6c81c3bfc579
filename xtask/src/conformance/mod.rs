//! `cargo xtask conformance`: the slow public test sets.

mod bumps;
mod corpus;
mod estimator;
mod fallbacks;
mod protobuf;
mod sharing;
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
    /// Projects that describe their types in both JSON and protobuf.
    Pairs,
    /// Google's protobuf conformance suite.
    Protobuf,
    /// Every shared .proto file and seeded mutations of them, compared with protoc.
    Protoc,
    /// Envoy's API, with data that Python's protobuf wrote, and small protobuf files that were read wrongly.
    Protos,
    /// Gateway API and prometheus-operator at API level 2, with a real API server's verdicts.
    Crds,
    /// Karmada's gRPC service, called from TypeScript and by grpcurl.
    Estimator,
    /// `diff` on three releases of that service.
    Bumps,
    /// The number and the names of the types that real CRDs and APIs give at level 2.
    Sharing,
}

/// `api` is the level for every case folder, in place of its own.
pub fn run(sets: &[Set], api: Option<u32>) -> Result<()> {
    let level: Vec<String> = api.map(|api| format!("--api={api}")).into_iter().collect();
    let whole = |folders: &[&str]| corpus::whole(folders, &level);
    let mut failed = Vec::new();
    for set in if sets.is_empty() { Set::value_variants() } else { sets } {
        println!("== {set:?}");
        let result = match set {
            Set::Seeds => whole(&[
                "cases/seeds-argo",
                "cases/seeds-estimator",
                "cases/seeds-merged",
                "cases/seeds-pod",
                "corpus/argo-2020",
            ]),
            Set::Cases => whole(&["cases"]),
            Set::Crds => corpus::whole(&["corpus/crds", "faults/kubernetes"], &["--api=2".to_owned()]),
            Set::Apis => whole(&["corpus/argo-2026", "corpus/karmada-crds"]),
            Set::Openapi => whole(&["corpus/apis", "faults/types"]),
            Set::Schemastore => whole(&["corpus/schemastore"]),
            Set::Pairs => whole(&["corpus/pairs"]),
            Set::Protobuf => protobuf::run(),
            Set::Protoc => crate::protos::compare_with_protoc(),
            Set::Protos => whole(&["corpus/protos", "faults/protobuf"]),
            Set::Estimator => estimator::run(),
            Set::Sharing => sharing::run().and_then(|()| whole(&["faults/sharing"])),
            Set::Bumps => bumps::run(),
            Set::Fallbacks => fallbacks::run(),
            Set::JsonSchemaSuite => suite::run(&level),
            Set::Kubernetes => whole(&["corpus/kubernetes"]),
        };
        failed.extend(result.err().map(|error| format!("{set:?}: {error:#}")));
    }
    ensure!(failed.is_empty(), "{}", failed.join("\n"));
    Ok(())
}
