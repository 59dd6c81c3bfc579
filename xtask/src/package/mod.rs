//! `cargo xtask package`: the generator and its output work once they have left the repository.
//!
//! Each check works in a temporary folder. Only cargo's target folders are shared with the checkout.

mod crates;
mod generator;
mod npm;
mod vite;

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::ValueEnum;
use schemaweld::{Generator, Target};

use crate::project;

/// One way of taking the work elsewhere.
#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Check {
    /// Each vendored crate builds with no features, and with each feature alone.
    Features,
    /// `cargo package` succeeds on the generated crates.
    Crates,
    /// The npm package, installed from its tarball, runs in Node and in headless Chromium.
    Npm,
    /// A Vite project with the library in its `src/` type-checks, builds, and runs in headless Chromium.
    Vite,
    /// The binary, installed from `cargo package`'s output, generates code that builds.
    InstallPackage,
    /// The binary, installed from a git URL of the last commit, generates code that builds.
    InstallGit,
    /// A project that generates from its `build.rs` builds, and rebuilds when a schema changes.
    BuildScript,
    /// The generator builds with each of its features alone, and says which one a run lacks.
    Lean,
}

pub fn run(checks: &[Check]) -> Result<()> {
    for check in if checks.is_empty() { Check::value_variants() } else { checks } {
        let scratch = project::shell()?.create_temp_dir()?;
        let scratch = scratch.path();
        match check {
            Check::Features => crates::features(scratch)?,
            Check::Crates => crates::package(scratch)?,
            Check::Npm => npm::run(scratch)?,
            Check::Vite => vite::run(scratch)?,
            Check::InstallPackage => generator::install_package(scratch)?,
            Check::InstallGit => generator::install_git(scratch)?,
            Check::BuildScript => generator::build_script(scratch)?,
            Check::Lean => generator::lean()?,
        }
        println!("{check:?}: passed");
    }
    Ok(())
}

/// Generates the project's own schemas, and gives the output folder.
fn generate(scratch: &Path, target: Target) -> Result<PathBuf> {
    let out = scratch.join("out");
    Generator::from_config(project::root().join("schemas/schemaweld.toml"))?.out(&out).emit([target]).generate()?;
    Ok(out)
}

/// Copies files of `tests/package` into a folder.
fn copy_fixtures(names: &[&str], folder: &Path) -> Result<()> {
    let shell = project::shell()?;
    for name in names {
        shell.write_file(folder.join(name), shell.read_file(Path::new("tests/package").join(name))?)?;
    }
    Ok(())
}
