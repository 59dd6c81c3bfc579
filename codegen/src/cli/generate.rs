//! `schemaweld gen`.

use std::path::PathBuf;

use clap::{Args, ValueHint};

use super::{Exit, output, sources::InputFlags};
use crate::{
    Summary, Target,
    diagnostic::{Error, count},
};

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    sources: InputFlags,
    /// The output folder [default: generated]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    out: Option<PathBuf>,
    /// What to emit, separated by commas [default: rust,typescript,tests]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    emit: Option<Vec<Target>>,
    /// Write nothing; list every stale, missing and orphaned file, and exit 1 if there is one
    #[arg(long)]
    check: bool,
    /// Fail on a warning, such as a spot that falls back to an untyped value
    #[arg(long)]
    deny_warnings: bool,
}

impl Arguments {
    pub(super) fn run(self) -> Result<Exit, Error> {
        let mut generator = self.sources.generator()?;
        let config = &mut generator.config;
        config.out = self.out.or(config.out.take());
        config.emit = self.emit.or(config.emit.take());
        config.deny_warnings |= self.deny_warnings;

        let summary = if self.check { generator.check()? } else { generator.generate()? };
        summary.warnings.iter().chain(&summary.notes).for_each(output::note);
        let out = generator.out_folder().display();
        if self.check {
            return report_drift(&summary, &out.to_string());
        }
        output::print(format_args!("{out}: {summary}"))?;
        Ok(Exit::Fine)
    }
}

fn report_drift(summary: &Summary, out: &str) -> Result<Exit, Error> {
    if summary.drift.is_empty() {
        let (types, files) = (count(summary.types, "type"), count(summary.files, "file"));
        output::print(format_args!("{out} is up to date: {types}, {files}"))?;
        return Ok(Exit::Fine);
    }
    summary.drift.iter().try_for_each(output::print)?;
    let files = count(summary.drift.len(), "file");
    output::note(format_args!("{out} is out of date in {files}; run `gen` without `--check` and commit the result"));
    Ok(Exit::Finding)
}
