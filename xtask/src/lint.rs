//! `cargo xtask lint`: formatters, linters and type checks, with warnings as errors.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use walkdir::WalkDir;
use xshell::cmd;

use crate::project;

/// The generator and the support code.
pub fn source() -> Result<()> {
    let shell = project::shell()?;
    rustfmt(&shell)?;
    cmd!(shell, "cargo clippy --quiet --workspace --all-targets -- -D warnings").run()?;
    cmd!(shell, "cargo doc --quiet --no-deps --workspace --lib").env("RUSTDOCFLAGS", "-D warnings").run()?;
    typescript(&shell)
}

/// The committed output, and the example that is built on it.
pub fn output() -> Result<()> {
    generated()?;
    clippy("examples/rust/Cargo.toml".as_ref())
}

/// Runs clippy on a workspace that is built on generated code. Test programs that need fresh
/// output call this where they are built.
pub fn clippy(manifest: &Path) -> Result<()> {
    clippy_in(&project::generated_shell()?, manifest)
}

/// As [`clippy`], for a workspace that has a target folder of its own.
pub fn clippy_in(shell: &xshell::Shell, manifest: &Path) -> Result<()> {
    Ok(cmd!(shell, "cargo clippy --quiet --manifest-path {manifest} --workspace --all-targets -- -D warnings").run()?)
}

/// Each file goes through standard input, since some name modules that exist only in the output.
fn rustfmt(shell: &xshell::Shell) -> Result<()> {
    let mut unformatted = Vec::new();
    for path in rust_sources()? {
        let text = shell.read_file(&path)?;
        if cmd!(shell, "rustfmt --edition 2024").stdin(&text).output()?.stdout != text.as_bytes() {
            unformatted.push(path);
        }
    }
    ensure!(unformatted.is_empty(), "run rustfmt on {unformatted:#?}");
    Ok(())
}

/// Every Rust file that is not generated, whether or not the workspace builds it.
fn rust_sources() -> Result<Vec<PathBuf>> {
    let skipped = [".git", "generated", "node_modules", "target"];
    let walk = WalkDir::new(project::root()).into_iter();
    let entries =
        walk.filter_entry(|entry| entry.depth() == 0 || !skipped.iter().any(|name| entry.file_name() == *name));
    let paths: Vec<PathBuf> = entries.map(|entry| entry.map(walkdir::DirEntry::into_path)).collect::<Result<_, _>>()?;
    Ok(paths.into_iter().filter(|path| path.extension().is_some_and(|end| end == "rs")).collect())
}

/// This also covers the driver's and the generated tests' support code, which builds only there.
fn generated() -> Result<()> {
    let (shell, manifest) = (project::generated_shell()?, "generated/rust/Cargo.toml");
    clippy(manifest.as_ref())?;
    Ok(cmd!(shell, "cargo doc --quiet --no-deps --manifest-path {manifest} --workspace")
        .env("RUSTDOCFLAGS", "-D warnings")
        .run()?)
}

/// The other TypeScript programs are type-checked where they are built, beside their generated code.
fn typescript(shell: &xshell::Shell) -> Result<()> {
    let runtime = crate::typescript::RUNTIME;
    project::npm_install(shell, runtime.as_ref())?;
    cmd!(shell, "npm --prefix {runtime} run --silent build").run()?;
    Ok(cmd!(shell, "{runtime}/node_modules/.bin/oxlint --deny-warnings").run()?)
}
