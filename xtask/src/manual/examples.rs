//! Runs `examples/rust` and `examples/typescript`, which are built on `generated/`.

use anyhow::{Result, ensure};
use xshell::cmd;

use crate::project;

/// What both examples print. The bytes are worked out from the field numbers, not by our code.
const ESTIMATE: &str = concat!(
    r#"{"replicaRequirements":{"nodeClaim":{"tolerations":[{"effect":"NoExecute","key":"gpu","operator":"Exists","#,
    r#""tolerationSeconds":300}]},"resourceRequest":{"cpu":"500m","memory":"1Gi"}}}"#,
    "\n",
    "123f0a1d1a1b0a03677075120645786973747322094e6f4578656375746528ac02",
    "120d0a0363707512060a043530306d120f0a066d656d6f727912050a03314769",
);

pub fn run() -> Result<()> {
    let shell = project::generated_shell()?;
    let workflow = shell.read_binary_file("examples/workflow.json")?;
    project::npm_install(&shell, "generated/typescript".as_ref())?;
    cmd!(shell, "npm --prefix generated/typescript run --silent build").run()?;
    project::npm_install(&shell, "examples/typescript".as_ref())?;
    let rust = cmd!(shell, "cargo run --quiet --manifest-path examples/rust/Cargo.toml");
    for example in [rust, cmd!(shell, "npm --prefix examples/typescript run --silent start")] {
        let printed = example.stdin(&workflow).read()?;
        ensure!(estimate(&printed)? == estimate(ESTIMATE)?, "an example printed:\n{printed}");
    }
    Ok(())
}

/// The JSON as a value, since member order is free, and the bytes.
fn estimate(printed: &str) -> Result<(serde_json::Value, &str)> {
    let (json, bytes) = printed.split_once('\n').unwrap_or((printed, ""));
    Ok((serde_json::from_str(json)?, bytes))
}
