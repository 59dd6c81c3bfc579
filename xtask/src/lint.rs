//! `cargo xtask lint`: formatters, linters and type checks, with warnings as errors.

use anyhow::Result;
use xshell::cmd;

use crate::project;

/// Test programs that are outside the workspace, since they build only beside generated code.
const PROGRAMS: [&str; 3] =
    ["tests/conformance/estimator/main.rs", "tests/conformance/protobuf/main.rs", "tests/grpc/tally/main.rs"];

pub fn run() -> Result<()> {
    let shell = project::shell()?;
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "rustfmt --check --edition 2024 {PROGRAMS...}").run()?;
    cmd!(shell, "cargo clippy --quiet --workspace --all-targets -- -D warnings").run()?;
    typescript(&shell)
}

/// The other TypeScript programs are type-checked where they are built, beside their generated code.
fn typescript(shell: &xshell::Shell) -> Result<()> {
    let runtime = crate::typescript::RUNTIME;
    project::npm_install(shell, runtime.as_ref())?;
    cmd!(shell, "npm --prefix {runtime} run --silent build").run()?;
    Ok(cmd!(shell, "{runtime}/node_modules/.bin/oxlint --deny-warnings").run()?)
}
