//! Tests the generated Rust from outside, and lints it with each format alone.

use std::path::Path;

use anyhow::Result;
use xshell::cmd;

use crate::project;

pub fn run() -> Result<()> {
    let (shell, schemaweld) = (project::generated_shell()?, project::binary()?);
    cmd!(shell, "{schemaweld} gen --config tests/rust-api/schemas/schemaweld.toml").run()?;
    cmd!(shell, "cargo test --quiet --manifest-path tests/rust-api/Cargo.toml").run()?;
    let precise = ["--test", "exact", "--features", "serde_json/arbitrary_precision"];
    cmd!(shell, "cargo test --quiet --manifest-path tests/rust-api/Cargo.toml {precise...}").run()?;
    crate::lint::clippy("tests/rust-api/Cargo.toml".as_ref())?;

    let workspace = Path::new("target/rust-api/out/rust/Cargo.toml");
    // The schemas' descriptions hold code that panics, so this fails if any became a doctest.
    cmd!(shell, "cargo test --quiet --doc --manifest-path {workspace} --package api-shop").run()?;
    lint(workspace, "api-driver")
}

/// Runs clippy and rustdoc on a generated workspace, with no feature and with each format alone.
fn lint(workspace: &Path, driver: &str) -> Result<()> {
    let shell = project::generated_shell()?;
    shell.set_var("RUSTDOCFLAGS", "-D warnings");
    let crates = ["--workspace", "--exclude", driver, "--no-default-features"];
    for features in ["", "serde", "prost"] {
        let clippy = cmd!(shell, "cargo clippy --quiet --manifest-path {workspace} {crates...} --features={features}");
        clippy.args(["--", "-D", "warnings"]).run()?;
        cmd!(shell, "cargo doc --quiet --no-deps --manifest-path {workspace} {crates...} --features={features}")
            .run()?;
    }
    Ok(())
}
