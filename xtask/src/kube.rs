//! `cargo xtask kube`: runs `tests/kube` beside a real Kubernetes API server.

use std::path::Path;

use anyhow::{Result, ensure};
use serde_json::Value;
use xshell::cmd;

use crate::{lint, project};

pub fn run() -> Result<()> {
    let (shell, shared, schemaweld) = (project::shell()?, project::shared()?, project::binary()?);
    let corpus = shared.join("corpus/kubernetes");
    compare_imports(&schemaweld, &corpus.join("proto"))?;

    let roots = ["--root", "io.k8s.api.core.v1.Pod", "--root", "io.k8s.api.apps.v1.Deployment"];
    let output = ["--name", "native", "--emit", "rust", "--out", "target/kube/native"];
    cmd!(shell, "{schemaweld} gen {corpus}/swagger.json {corpus}/proto -I {corpus}/proto {roots...} {output...}")
        .run()?;
    cmd!(shell, "{schemaweld} gen --config tests/kube/custom.toml").run()?;

    shell.set_var("CARGO_TARGET_DIR", project::root().join("target/kube"));
    lint::clippy_in(&shell, "tests/kube/Cargo.toml".as_ref())?;
    let live = project::cargo_binary(&shell, "tests/kube/Cargo.toml".as_ref(), "kube-live", &[])?;
    Ok(cmd!(shell, "{shared}/tools/with-kube {live}").run()?)
}

/// The declarations in `schemas/imports` must give the same types as Kubernetes' own files.
fn compare_imports(schemaweld: &Path, upstream: &Path) -> Result<()> {
    let shell = project::shell()?;
    let types = |include: &Path| -> Result<Value> {
        let dump =
            cmd!(shell, "{schemaweld} dump schemas/argo-workflows.schema.json schemas/estimator.proto -I {include}");
        Ok(serde_json::from_str::<Value>(&dump.read()?)?["types"].take())
    };
    let ours = types("schemas/imports".as_ref())?;
    ensure!(ours == types(upstream)?, "schemas/imports and {} give different types", upstream.display());
    let messages = ours.as_object().into_iter().flatten().filter(|(_, def)| def["proto_name"].is_string());
    println!("schemas/imports gives the same {} messages as upstream", messages.count());
    Ok(())
}
