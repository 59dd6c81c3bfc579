//! The command line, for a program such as an xtask that offers it as its own.

mod diff;
mod dump;
mod generate;
mod output;
mod sources;
mod vendor;

use std::{ffi::OsString, path::PathBuf, process::ExitCode};

use clap::{CommandFactory, Parser, Subcommand};

use crate::{
    config::Config,
    diagnostic::{Error, count},
    init, stack,
};

/// Turns JSON Schema and protobuf into one set of Rust and TypeScript types.
#[derive(Parser)]
#[command(name = "schemaweld", version, after_help = EXIT_STATUS)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXIT_STATUS: &str =
    "Exit status: 0 fine; 1 `gen --check` found drift or `diff` found a break; 2 bad input or usage.";

#[derive(Subcommand)]
enum Command {
    /// Generate code from schemas
    Gen(generate::Arguments),
    /// Say what a schema change breaks, from two model.json files
    Diff(diff::Arguments),
    /// Write a commented schemaweld.toml for the schemas in a folder
    Init {
        /// The folder to search, and to write the config in
        #[arg(value_name = "DIR", default_value = ".", value_hint = clap::ValueHint::DirPath)]
        folder: PathBuf,
    },
    /// Copy generated crates, with the siblings that they need, into another tree
    Vendor(vendor::Arguments),
    /// Print the model, finished or after one pass
    Dump(dump::Arguments),
    /// Print the JSON Schema of schemaweld.toml
    ConfigSchema,
    /// Print a completion script for a shell
    Completions {
        /// The shell that will load it
        shell: clap_complete::Shell,
    },
}

/// How a command that had good input ended.
enum Exit {
    Fine,
    Finding,
}

/// Runs the `schemaweld` command with these arguments, the program's name first.
///
/// The status is 0 if all is well, 1 for a finding (drift or a break), and 2 for bad input or usage.
pub fn run(arguments: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
    let cli = match Cli::try_parse_from(arguments.into_iter().map(Into::<OsString>::into)) {
        Ok(cli) => cli,
        Err(usage) => {
            let _ = usage.print();
            return ExitCode::from(if usage.use_stderr() { 2 } else { 0 });
        }
    };
    match stack::run(|| cli.command.run()) {
        Ok(Exit::Fine) => ExitCode::SUCCESS,
        Ok(Exit::Finding) => ExitCode::from(1),
        Err(error) => {
            output::note(error);
            ExitCode::from(2)
        }
    }
}

impl Command {
    fn run(self) -> Result<Exit, Error> {
        match self {
            Self::Gen(arguments) => return arguments.run(),
            Self::Diff(arguments) => return arguments.run(),
            Self::Init { folder } => {
                let (path, inputs) = init::run(&folder)?;
                let next = if inputs == 0 { "List your schemas under `inputs`" } else { "Look it over" };
                let (path, inputs) = (path.display(), count(inputs, "input"));
                output::print(format_args!("Wrote {path} with {inputs}. {next}, then run `schemaweld gen`."))?;
            }
            Self::Vendor(arguments) => arguments.run()?,
            Self::Dump(arguments) => arguments.run()?,
            Self::ConfigSchema => output::print(format_args!("{:#}", schemars::schema_for!(Config).as_value()))?,
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "schemaweld", &mut script);
                output::print(String::from_utf8_lossy(&script))?;
            }
        }
        Ok(Exit::Fine)
    }
}
