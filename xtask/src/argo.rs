//! `cargo xtask argo`: runs `examples/argo-client` against a real Argo Server.

use std::{
    env,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use xshell::cmd;

use crate::{programs::Programs, project};

const FOLDER: &str = "examples/argo-client";

/// Argo's own examples that are sent too. Each has types whose JSON differs from their messages.
const EXAMPLES: [&str; 4] = ["loops-maps", "custom-metrics", "input-artifact-s3", "scripts-bash"];

#[derive(clap::Args)]
pub struct Arguments {
    /// The two built clients. With these, the command runs beside a server that is already up.
    #[arg(long, hide = true, num_args = 2)]
    clients: Vec<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let (shell, shared) = (project::shell()?, project::shared()?);
    let [rust, typescript] = &arguments.clients[..] else {
        let config = shared.join("corpus/pairs/argo-workflows/schemaweld.toml").display().to_string();
        let flags = ["--config", &config, "--api", "2", "--root", "workflow.WorkflowService"];
        let programs = Programs::generate(FOLDER, &flags)?;
        let (rust, typescript, this) = (programs.rust()?, programs.typescript()?, env::current_exe()?);
        return Ok(cmd!(shell, "{shared}/tools/with-argo {this} argo --clients {rust} {typescript}").quiet().run()?);
    };
    let server = env::var("ARGO_SERVER")?;
    let examples = EXAMPLES.map(|name| shared.join(format!("corpus/argo-2026/documents/{name}.json")));
    for file in [project::root().join(FOLDER).join("workflow.yaml")].iter().chain(&examples) {
        let clients = [("Rust", cmd!(shell, "{rust}")), ("TypeScript", cmd!(shell, "node {typescript}"))];
        for (language, client) in clients {
            let printed = client.arg(&server).arg(file).read()?;
            check(file, &printed).with_context(|| format!("{} through the {language} client", file.display()))?;
        }
    }
    println!("argo: both clients created {} workflows, and the API server holds each one's spec", examples.len() + 1);
    Ok(())
}

/// The file, what a client read back, and the API server's JSON must all have one spec.
fn check(file: &Path, printed: &str) -> Result<()> {
    let read_back: Value = serde_json::from_str(printed)?;
    let name = read_back["metadata"]["name"].as_str().context("the workflow has no name")?;
    let stored = ask_kubernetes(&format!("/{name}"), &[])?;
    // A dry run gives the file as JSON, without the generated code or Argo having seen it.
    let body = format!("@{}", file.display());
    let sent = ask_kubernetes("?dryRun=All", &["-H", "Content-Type: application/yaml", "--data-binary", &body])?;
    ensure!(sent["spec"]["templates"].is_array(), "the API server read no templates from the file");

    let wanted = without_zeros(&sent["spec"]);
    for (holder, workflow) in [("the client read back", read_back), ("the API server has", stored)] {
        let spec = without_zeros(&workflow["spec"]);
        ensure!(spec == wanted, "{holder}\n  {spec}\nand the file has\n  {wanted}");
    }
    Ok(())
}

fn ask_kubernetes(rest_of_path: &str, flags: &[&str]) -> Result<Value> {
    let (shell, server, authority) = (project::shell()?, env::var("KUBE_URL")?, env::var("KUBE_CA")?);
    let login = format!("Authorization: Bearer {}", env::var("KUBE_TOKEN")?);
    let url = format!("{server}/apis/argoproj.io/v1alpha1/namespaces/default/workflows{rest_of_path}");
    Ok(serde_json::from_str(&cmd!(shell, "curl -sSf --cacert {authority} -H {login} {flags...} {url}").read()?)?)
}

/// Go adds and leaves out members that are zero or empty.
fn without_zeros(value: &Value) -> Value {
    let is_zero = |value: &Value| match value {
        Value::Array(items) => items.is_empty(),
        Value::Object(members) => members.is_empty(),
        scalar => scalar.is_null() || *scalar == false || *scalar == 0 || *scalar == "",
    };
    match value {
        Value::Array(items) => items.iter().map(without_zeros).collect(),
        Value::Object(members) => {
            let members = members.iter().map(|(name, member)| (name.clone(), without_zeros(member)));
            Value::Object(members.filter(|(_, member)| !is_zero(member)).collect())
        }
        scalar => scalar.clone(),
    }
}
