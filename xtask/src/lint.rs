//! `cargo xtask lint`: formatters, linters and type checks, with warnings as errors.

use anyhow::Result;
use xshell::cmd;

use crate::project;

pub fn run() -> Result<()> {
    let shell = project::shell()?;
    cmd!(shell, "cargo fmt --all --check").run()?;
    cmd!(shell, "cargo clippy --quiet --workspace --all-targets -- -D warnings").run()?;
    Ok(())
}
