//! `cargo xtask diff`: the schemas as they are now, against the output at a commit.

use std::{ffi::OsString, path::Path, process::ExitCode};

use anyhow::{Context, Result};
use schemaweld::Generator;
use xshell::{Shell, cmd};

use crate::project;

const MODEL: &str = "generated/model.json";

#[derive(clap::Args)]
pub struct Arguments {
    /// A branch, tag or commit. Default: HEAD, or with no git history the file in `generated/`.
    #[arg(value_name = "REF")]
    reference: Option<String>,
    /// `text`, `markdown` or `json`.
    #[arg(long)]
    format: Option<String>,
    /// The kinds of break that give exit 1, as for `schemaweld diff`.
    #[arg(long, value_name = "LIST")]
    fail_on: Option<String>,
}

/// Exits as `schemaweld diff` does, so a failure is 2 and never looks like a finding.
pub fn run(arguments: &Arguments) -> ExitCode {
    compare(arguments).unwrap_or_else(|error| {
        eprintln!("error: {}", format!("{error:#}").trim_start_matches("error: "));
        ExitCode::from(2)
    })
}

fn compare(arguments: &Arguments) -> Result<ExitCode> {
    let shell = project::shell()?;
    let scratch = shell.create_temp_dir()?;
    let (old, new) = (scratch.path().join("committed-model.json"), scratch.path().join("now"));
    shell.write_file(&old, committed(&shell, arguments.reference.as_deref())?)?;
    Generator::from_config(project::root().join("schemas/schemaweld.toml"))?.out(&new).emit([]).generate()?;

    let flags = [("--format", &arguments.format), ("--fail-on", &arguments.fail_on)];
    let flags = flags.into_iter().filter_map(|(flag, value)| Some(format!("{flag}={}", value.as_ref()?).into()));
    let words = [Path::new("schemaweld"), Path::new("diff"), &old, &new].map(OsString::from);
    Ok(schemaweld::cli::run(words.into_iter().chain(flags)))
}

/// From git rather than from the work tree, so that the answer is the same before and after `gen`.
fn committed(shell: &Shell, reference: Option<&str>) -> Result<String> {
    let object = format!("{}:./{MODEL}", reference.unwrap_or("HEAD"));
    let show = cmd!(shell, "git show --end-of-options {object}");
    match reference {
        Some(name) => show.read().with_context(|| format!("`{name}` is not a commit that has {MODEL}")),
        None => Ok(show.ignore_stderr().read().or_else(|_| shell.read_file(MODEL))?),
    }
}
