//! `cargo xtask kube`: runs `tests/kube` and the example operator beside a real Kubernetes API server.

use std::path::Path;

use anyhow::{Result, ensure};
use serde_json::Value;
use xshell::cmd;

use crate::{cases, lint, project, typescript::RUNTIME};

pub fn run() -> Result<()> {
    let (shell, shared, schemaweld) = (project::shell()?, project::shared()?, project::binary()?);
    let corpus = shared.join("corpus/kubernetes");
    compare_imports(&schemaweld, &corpus.join("proto"))?;

    let roots = ["--root", "io.k8s.api.core.v1.Pod", "--root", "io.k8s.api.apps.v1.Deployment"];
    let output = ["--api", "2", "--kube", "--name", "native", "--emit", "rust", "--out", "target/kube/native"];
    cmd!(shell, "{schemaweld} gen {corpus}/swagger.json {corpus}/proto -I {corpus}/proto {roots...} {output...}")
        .run()?;
    cmd!(shell, "{schemaweld} gen --config tests/kube/custom.toml").run()?;
    cmd!(shell, "{schemaweld} gen --config tests/kube/mapped.toml").run()?;

    shell.copy_file(corpus.join("swagger.json"), "examples/operator/openapi.json")?;
    cmd!(shell, "{schemaweld} gen --config examples/operator/schemaweld.toml").run()?;
    // The support code that takes too long to build for `cargo xtask lint`.
    cmd!(shell, "cargo clippy --quiet --workspace --lib --features cel,jiff,kube-metadata -- -D warnings").run()?;
    cmd!(shell, "cargo test --quiet -p schemaweld-runtime-tests --features kube-metadata --test metadata").run()?;

    let records = project::root().join("target/kube");
    shell.set_var("CARGO_TARGET_DIR", &records);
    let build = |manifest: &str, name: &str| {
        lint::clippy_in(&shell, manifest.as_ref())?;
        project::cargo_binary(&shell, manifest.as_ref(), name, &[])
    };
    let live = build("tests/kube/Cargo.toml", "kube-live")?;
    let operator = build("examples/operator/Cargo.toml", "site-operator")?;
    cmd!(shell, "{shared}/tools/with-kube {live} {operator} {records}").run()?;

    project::npm_install(&shell, RUNTIME.as_ref())?;
    cmd!(shell, "npm --prefix {RUNTIME} run --silent build").run()?;
    cmd!(shell, "node tests/kube/quantities.mjs {records}/quantities.json").run()?;
    cases::run(&[records.join("verdicts")])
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
