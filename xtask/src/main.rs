//! The project's own commands: `cargo xtask --help`.

mod argo;
mod bench;
mod cases;
mod ci;
mod conformance;
mod diff;
mod driver;
mod grpc;
mod kube;
mod lint;
mod manual;
mod msrv;
mod package;
mod programs;
mod project;
mod property;
mod protos;
mod release;
mod round_trips;
mod rust_api;
mod small;
mod test;
mod types;
mod typescript;
mod verdicts;

use std::{ffi::OsString, path::PathBuf, process::ExitCode};

use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Regenerate `generated/`. Takes the flags of `schemaweld gen`.
    #[command(disable_help_flag = true)]
    Gen(Forwarded),
    /// Print the model. Takes the flags of `schemaweld dump`.
    #[command(disable_help_flag = true)]
    Dump(Forwarded),
    /// Say what the schemas, as they are now, break in the committed output.
    Diff(diff::Arguments),
    /// Copy generated crates elsewhere. Takes the flags of `schemaweld vendor`.
    #[command(disable_help_flag = true)]
    Vendor(Forwarded),
    /// Test `diff`'s verdicts against old and new generated code, one batch of edits for each seed.
    Verdicts {
        #[arg(default_value = "1")]
        seeds: Vec<u64>,
    },
    /// Run the slow checks of vendoring, packaging and installing.
    Package {
        /// Only these checks.
        checks: Vec<package::Check>,
    },
    /// Run the tests, installing what they need.
    Test {
        /// Only these steps.
        steps: Vec<test::Step>,
    },
    /// Run rustfmt, clippy, rustdoc, tsc and oxlint, on the source and on the generated code.
    Lint,
    /// Run `lint` and `test`, side by side where they can be.
    Ci,
    /// Generate, build and run the case folders under these, in both languages.
    Cases {
        #[arg(default_value = "tests/cases")]
        folders: Vec<PathBuf>,
    },
    /// Run the seeded property tests, one batch of random schemas for each seed.
    Property {
        #[arg(long, default_value_t = 1)]
        first_seed: u64,
        #[arg(long, default_value_t = 20)]
        batches: u64,
        /// Documents for each schema. More cost little next to building a batch.
        #[arg(long, default_value_t = 400)]
        samples: usize,
    },
    /// Feed the protobuf reader damaged files.
    Fuzz(protos::Arguments),
    /// Check that all that the release declares for the test sets in `../shared` is still declared.
    Compare(release::compare::Arguments),
    /// Check the generator and its output with the oldest Rust that each claims. It needs micromamba.
    Msrv,
    /// Try generated types against a real Kubernetes API server, from `../shared`.
    Kube,
    /// Run the example clients against a real Argo Server, from `../shared`.
    Argo(argo::Arguments),
    /// Time schemaweld against the tools it replaces, on the test sets in `../shared`.
    Bench(bench::Arguments),
    /// Run the slow public test sets in `../shared`.
    Conformance {
        /// Only these sets.
        sets: Vec<conformance::Set>,
        /// Generate every case folder at this API level, in place of its own.
        #[arg(long)]
        api: Option<u32>,
    },
}

#[derive(clap::Args)]
struct Forwarded {
    #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
    arguments: Vec<OsString>,
}

fn main() -> ExitCode {
    let result = match Task::parse() {
        Task::Gen(forwarded) => return forward("gen", forwarded),
        Task::Dump(forwarded) => return forward("dump", forwarded),
        Task::Vendor(forwarded) => return forward("vendor", forwarded),
        Task::Diff(arguments) => return diff::run(&arguments),
        Task::Verdicts { seeds } => seeds.into_iter().try_for_each(verdicts::run),
        Task::Package { checks } => package::run(&checks),
        Task::Test { steps } => test::run(&steps),
        Task::Property { first_seed, batches, samples } => property::run(first_seed..first_seed + batches, samples),
        Task::Compare(arguments) => release::compare::run(arguments),
        Task::Fuzz(arguments) => protos::fuzz(&arguments),
        Task::Msrv => msrv::run(),
        Task::Kube => kube::run(),
        Task::Argo(arguments) => argo::run(&arguments),
        Task::Bench(arguments) => bench::run(&arguments),
        Task::Lint => lint::source().and_then(|()| lint::output()),
        Task::Ci => ci::run(),
        Task::Cases { folders } => cases::run(&folders),
        Task::Conformance { sets, api } => conformance::run(&sets, api),
    };
    result.map_or_else(
        |error| {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn forward(command: &str, forwarded: Forwarded) -> ExitCode {
    schemaweld::cli::run(["schemaweld".into(), command.into()].into_iter().chain(forwarded.arguments))
}
