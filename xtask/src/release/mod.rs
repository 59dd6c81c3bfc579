//! Builds and runs the programs in `tests/release` on what the generator gives now.

pub mod compare;

use std::path::PathBuf;

use anyhow::Result;
use xshell::cmd;

use crate::{driver, lint, project};

/// The commit that API level 1 was released at.
const RELEASE: &str = "c976953";

/// Unpacks the release's source from the repository's history, and gives its folder.
pub fn source() -> Result<PathBuf> {
    let (shell, folder) = (project::shell()?, project::root().join("target/released"));
    let (source, archive) = (shell.create_dir(folder.join("source"))?, folder.join("source.tar"));
    cmd!(shell, "git archive {RELEASE} --output {archive}").quiet().run()?;
    cmd!(shell, "tar -xf {archive} -C {source}").quiet().run()?;
    Ok(source)
}

pub fn run() -> Result<()> {
    let (shell, schemaweld) = (project::shell()?, project::binary()?);
    // The released config and manifests name this folder.
    let work = project::work().join("release");
    cmd!(shell, "{schemaweld} gen --config tests/release/schemas/schemaweld.toml").run()?;
    let build_script = cmd!(shell, "cargo test --quiet --workspace --test release -- --ignored");
    build_script.env("OUT_DIR", &work).read()?;

    for program in ["rust", "grpc"] {
        driver::reuse_lock(&project::root().join("tests/release").join(program))?;
    }
    let generated = project::generated_shell()?;
    cmd!(generated, "cargo run --quiet --manifest-path tests/release/rust/Cargo.toml").run()?;
    lint::clippy("tests/release/rust/Cargo.toml".as_ref())?;
    lint::clippy("tests/release/grpc/Cargo.toml".as_ref())?;

    let package = work.join("out/typescript");
    let tests = shell.create_dir(package.join("tests"))?;
    for file in shell.read_dir("tests/release/typescript")? {
        shell.copy_file(file, &tests)?;
    }
    driver::install_above(&package)?;
    cmd!(shell, "npm --prefix {package} run --silent build").run()?;
    Ok(cmd!(shell, "node {package}/dist/tests/main.js").run()?)
}
