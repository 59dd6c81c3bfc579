//! `cargo xtask msrv`: the generator and its output build with the oldest Rust that they claim.

use std::{env, path::Path};

use anyhow::{Context, Result};
use schemaweld::{Generator, Target};
use serde_json::Value;
use xshell::{Shell, cmd};

use crate::project;

/// Inputs that between them need every part of the support code.
const OUTPUTS: [&str; 3] = ["tests/round-trips/modern.proto", "tests/cases/builtins", "tests/round-trips/shapes.json"];

/// An input with a feature that needs newer Rust, and the version that `docs/rust.md` gives for it.
const FEATURES: [(&str, &str); 2] =
    [("tests/release/schemas/ovens.yaml", "1.86"), ("tests/grpc/tally/tally.proto", "1.88")];

pub fn run() -> Result<()> {
    let oldest = shell(env!("CARGO_PKG_RUST_VERSION"))?;
    cmd!(oldest, "cargo check --quiet --locked --package schemaweld").run()?;
    let own = Generator::from_config(project::root().join("schemas/schemaweld.toml"))?;
    check_output(own, None, &[])?;
    for input in OUTPUTS.map(|input| project::root().join(input)) {
        check_output(Generator::new().input(input), None, &[])?;
    }
    // At level 2, the driver of the first turns on `cel`.
    for ((input, version), flags) in FEATURES.into_iter().zip([&[][..], &["--features=grpc"]]) {
        check_output(Generator::new().api(2).input(project::root().join(input)), Some(version), flags)?;
    }
    Ok(())
}

/// Checks the crates and the driver, with `version` or else the one that their manifests state.
fn check_output(generator: Generator, version: Option<&str>, flags: &[&str]) -> Result<()> {
    let out = project::root().join("target/msrv/out");
    // With no lock file, cargo chooses the newest dependencies that support the stated version.
    project::shell()?.remove_path(out.join("rust/Cargo.lock"))?;
    generator.out(&out).emit([Target::Rust]).generate()?;
    let model: Value = serde_json::from_slice(&std::fs::read(out.join("model.json"))?)?;
    let stated = model["project"]["runtime"]["rust_version"].as_str().context("the output states no Rust version")?;
    let shell = shell(version.unwrap_or(stated))?;
    Ok(cmd!(shell, "cargo check --quiet --manifest-path {out}/rust/Cargo.toml --workspace {flags...}").run()?)
}

/// A shell in which `cargo` and `rustc` are of that version, installed from conda-forge if need be.
fn shell(version: &str) -> Result<Shell> {
    let (shell, toolchain) = (project::shell()?, project::root().join("target/toolchains").join(version));
    let host = cmd!(shell, "rustc --print host-tuple").read()?;
    if !toolchain.join("bin/cargo").exists() {
        // Its dependencies are a C compiler and its libraries, which the machine has already.
        let packages = [format!("rust={version}"), format!("rust-std-{host}={version}")];
        let install = cmd!(shell, "micromamba create -q -y -p {toolchain} -c conda-forge --no-deps {packages...}");
        install.run().context("this task installs old toolchains with micromamba")?;
    }
    let path = env::var_os("PATH").unwrap_or_default();
    shell.set_var("PATH", env::join_paths([toolchain.join("bin")].into_iter().chain(env::split_paths(&path)))?);
    shell.set_var("RUSTC", toolchain.join("bin/rustc"));
    shell.set_var(format!("CARGO_TARGET_{}_LINKER", host.to_uppercase().replace('-', "_")), "cc");
    shell.set_var("CARGO_TARGET_DIR", Path::new("target/msrv").join(version));
    println!("{}", cmd!(shell, "cargo --version").read()?);
    Ok(shell)
}
