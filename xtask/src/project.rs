//! The project's folders, and the tools that tasks share.

use std::{
    path::{Path, PathBuf},
    sync::OnceLock,
};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

/// The repository.
pub fn root() -> PathBuf {
    let xtask = Path::new(env!("CARGO_MANIFEST_DIR"));
    xtask.parent().unwrap_or(xtask).to_owned()
}

/// The public test sets and their tools, which live beside the repository.
pub fn shared() -> Result<PathBuf> {
    root().join("../shared").canonicalize().context("this task needs the test sets in ../shared")
}

/// Where tasks build generated code. It has the layout of `run-cases --work`, so that they share
/// `target/` for Rust's dependencies and `node_modules/` for TypeScript's.
pub fn work() -> PathBuf {
    root().join("target/cases")
}

/// A shell in the repository.
pub fn shell() -> Result<Shell> {
    let shell = Shell::new()?;
    shell.change_dir(root());
    Ok(shell)
}

/// A shell in which cargo builds generated code, with its dependencies built only once.
pub fn generated_shell() -> Result<Shell> {
    let shell = shell()?;
    shell.set_var("CARGO_TARGET_DIR", work().join("target"));
    shell.set_var("CARGO_INCREMENTAL", "0");
    shell.set_var("CARGO_PROFILE_DEV_DEBUG", "0");
    Ok(shell)
}

/// The debug build of the `schemaweld` binary. Cargo is asked only once, since it waits for any other build.
pub fn binary() -> Result<PathBuf> {
    static BUILT: OnceLock<PathBuf> = OnceLock::new();
    if let Some(path) = BUILT.get() {
        return Ok(path.clone());
    }
    let path = cargo_binary(&shell()?, &root().join("Cargo.toml"), "schemaweld", &[])?;
    Ok(BUILT.get_or_init(|| path).clone())
}

/// Builds a binary and gives its path. A compiler warning is an error.
pub fn cargo_binary(shell: &Shell, manifest: &Path, name: &str, flags: &[&str]) -> Result<PathBuf> {
    let build = cmd!(shell, "cargo build --manifest-path {manifest} --bin {name} --message-format=json {flags...}");
    let output = build.ignore_status().output()?;
    let events = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
    let events: Vec<serde_json::Value> = events.collect::<Result<_, _>>()?;
    let complaints: String = events.iter().filter_map(|event| event["message"]["rendered"].as_str()).collect();
    ensure!(complaints.is_empty(), "{name} does not build cleanly:\n{complaints}");
    ensure!(output.status.success(), "{name} does not build:\n{}", String::from_utf8_lossy(&output.stderr));
    let built = events.iter().filter(|event| event["target"]["name"] == name);
    built.filter_map(|event| event["executable"].as_str()).next().map(PathBuf::from).context("cargo named no binary")
}

/// Installs a package's dependencies in its own folder.
pub fn npm_install(shell: &Shell, package: &Path) -> Result<()> {
    Ok(cmd!(shell, "npm --prefix {package} install --no-audit --no-fund --prefer-offline --loglevel=error").run()?)
}
