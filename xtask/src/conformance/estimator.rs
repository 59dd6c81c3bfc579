//! Karmada's Estimator as a Rust server, called from TypeScript and by grpcurl.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use serde_json::{Value, json};
use xshell::{Shell, cmd};

use crate::{grpc::Server, programs::Programs, project};

const PROTO: &str = "pkg/estimator/service/service.proto";
const METHOD: &str = "github.com.karmada_io.karmada.pkg.estimator.service.Estimator/MaxAvailableReplicas";

pub fn run() -> Result<()> {
    let (shell, corpus) = (project::shell()?, project::shared()?.join("corpus"));
    let (karmada, kubernetes) = (corpus.join("karmada-estimator/v1.15.0"), corpus.join("kubernetes/proto"));
    let arguments = [karmada.join(PROTO), "-I".into(), karmada.clone(), "-I".into(), kubernetes.clone()];
    let programs = Programs::generate("tests/conformance/estimator", &arguments)?;
    let (typescript, grpcurl) = (programs.typescript()?, grpcurl(&shell)?);
    let server = Server::start(&programs.rust()?)?;
    let address = &server.address;

    cmd!(shell, "node {typescript} {address}").quiet().run()?;
    println!("the Rust server answered the TypeScript client");

    // grpcurl knows only ProtoJSON, in which a Quantity is the message that it is on the wire.
    let needs = json!({
        "resourceRequest": { "cpu": { "string": "250m" } },
        "nodeClaim": { "tolerations": [{ "key": "gpu" }] },
    });
    let request = json!({ "replicaRequirements": needs }).to_string();
    let with_files = cmd!(shell, "{grpcurl} -import-path {karmada} -import-path {kubernetes} -proto {PROTO}");
    for (how, call) in [("with the .proto files", with_files), ("through reflection", cmd!(shell, "{grpcurl}"))] {
        let reply: Value = serde_json::from_str(&call.args(["-plaintext", "-d", &request, address, METHOD]).read()?)?;
        ensure!(reply == json!({ "maxReplicas": 16 }), "grpcurl got {reply} {how}");
        println!("the Rust server answered grpcurl {how}: {reply}");
    }
    Ok(())
}

/// The grpcurl on PATH, or else conda-forge's.
fn grpcurl(shell: &Shell) -> Result<PathBuf> {
    if cmd!(shell, "grpcurl -version").output().is_ok() {
        return Ok("grpcurl".into());
    }
    let prefix = project::root().join("target/grpcurl");
    let program = prefix.join("bin/grpcurl");
    if !program.exists() {
        let install = cmd!(shell, "micromamba create -q -y -p {prefix} -c conda-forge grpcurl");
        install.run().context("this task needs grpcurl, or micromamba to install it")?;
    }
    Ok(program)
}
