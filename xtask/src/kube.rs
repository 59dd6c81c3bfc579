//! `cargo xtask kube`: runs `tests/kube` beside a real Kubernetes API server.

use anyhow::Result;
use xshell::cmd;

use crate::project;

pub fn run() -> Result<()> {
    let (shell, shared, schemaweld) = (project::shell()?, project::shared()?, project::binary()?);
    let corpus = shared.join("corpus/kubernetes");
    let roots = ["--root", "io.k8s.api.core.v1.Pod", "--root", "io.k8s.api.apps.v1.Deployment"];
    let output = ["--name", "native", "--emit", "rust", "--out", "target/kube/native"];
    cmd!(shell, "{schemaweld} gen {corpus}/swagger.json {corpus}/proto -I {corpus}/proto {roots...} {output...}").run()?;
    cmd!(shell, "{schemaweld} gen --config tests/kube/custom.toml").run()?;

    shell.set_var("CARGO_TARGET_DIR", project::root().join("target/kube"));
    let live = project::cargo_binary(&shell, "tests/kube/Cargo.toml".as_ref(), "kube-live", &[])?;
    Ok(cmd!(shell, "{shared}/tools/with-kube {live}").run()?)
}
