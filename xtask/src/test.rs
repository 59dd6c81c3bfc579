//! `cargo xtask test`: every test that needs nothing outside the repository.

use std::time::Instant;

use anyhow::Result;
use clap::ValueEnum;
use xshell::cmd;

use crate::{cases, grpc, manual, programs::Programs, project, property, rust_api, typescript};

/// A part of the tests.
#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum Step {
    /// The generator's own tests, and the Rust support code's.
    Generator,
    /// The tests in `generated/`, in each language and across the two.
    Generated,
    /// The case folders in `tests/cases`.
    Cases,
    /// The generated Rust as a programmer uses it, in `tests/rust-api`.
    RustApi,
    /// TypeScript's support code, and a generated package as a programmer uses it, in `tests/typescript-api`.
    Typescript,
    /// Programs on the types of API level 2, in `tests/types`.
    Types,
    /// The outputs of the one-field schemas in `tests/small` build, with and without their features.
    Small,
    /// A small gRPC service, served from Rust and called from both languages.
    Grpc,
    /// Generated messages that hold prost's types, in `tests/prost`.
    Prost,
    /// The programs written for the release, in `tests/release`.
    Release,
    /// The examples, and the code blocks of the README and the manual.
    Manual,
    /// Generated tests pass on the hard schemas in `tests/round-trips`, and catch those in `tests/faults`.
    RoundTrips,
    /// One batch of the seeded property tests.
    Property,
    /// A short seeded run of `cargo xtask fuzz`.
    Fuzz,
    /// One batch of schema edits, to test `diff`'s verdicts against generated code.
    Verdicts,
}

pub fn run(steps: &[Step]) -> Result<()> {
    for step in if steps.is_empty() { Step::value_variants() } else { steps } {
        let start = Instant::now();
        match step {
            Step::Generator => generator()?,
            Step::Property => property::run(0..1, 40)?,
            Step::Fuzz => crate::protos::quick()?,
            Step::Manual => manual::run()?,
            Step::Verdicts => crate::verdicts::run(0)?,
            Step::Generated => generated()?,
            Step::RustApi => rust_api::run()?,
            Step::Typescript => typescript::run()?,
            Step::Types => crate::types::run()?,
            Step::Small => crate::small::run()?,
            Step::Prost => prost()?,
            Step::Grpc => grpc::run()?,
            Step::Release => crate::release::run()?,
            Step::RoundTrips => crate::round_trips::run()?,
            Step::Cases => cases::run(&[project::root().join("tests/cases")])?,
        }
        println!("step {step:?} took {} s", start.elapsed().as_secs());
    }
    Ok(())
}

fn generator() -> Result<()> {
    let shell = project::shell()?;
    Ok(cmd!(shell, "cargo test --workspace --quiet").run()?)
}

fn prost() -> Result<()> {
    let (shell, config) = (project::shell()?, project::root().join("tests/prost/schemaweld.toml"));
    let program = Programs::generate("tests/prost", &["--config".into(), config])?.rust()?;
    Ok(cmd!(shell, "{program}").quiet().run()?)
}

fn generated() -> Result<()> {
    let shell = project::generated_shell()?;
    project::npm_install(&shell, "generated/typescript".as_ref())?;
    cmd!(shell, "npm --prefix generated/typescript test").run()?;
    cmd!(shell, "npm --prefix generated/typescript run test:cross").run()?;
    Ok(cmd!(shell, "cargo test --manifest-path generated/rust/Cargo.toml --workspace --quiet").run()?)
}
