//! `schemaweld diff`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::{Exit, output};
use crate::{
    diagnostic::Error,
    diff::{self, Break, Report},
};

#[derive(Args)]
pub struct Arguments {
    /// The model.json from before the change, or its output folder
    old: PathBuf,
    /// The model.json from after the change, or its output folder
    new: PathBuf,
    /// How to print the report
    #[arg(long, default_value = "text")]
    format: ReportFormat,
    /// Exit 1 for these kinds of change and no others, separated by commas [default: breaking]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    fail_on: Option<Vec<FailOn>>,
}

#[derive(Clone, Copy, ValueEnum)]
enum ReportFormat {
    Text,
    #[value(alias = "md")]
    Markdown,
    Json,
}

#[derive(Clone, Copy, ValueEnum)]
enum FailOn {
    /// Any change that calls for a major version. Each kind below also counts additions
    Breaking,
    /// Old protobuf bytes under new code
    ProtoOld,
    /// New protobuf bytes under old code
    ProtoNew,
    /// Old JSON documents under new code
    JsonOld,
    /// New JSON documents under old code
    JsonNew,
    /// Calls between old and new gRPC peers
    Grpc,
    /// Rust source
    Rust,
    /// TypeScript source
    Typescript,
    /// Code that lists every field, variant or method
    Exhaustive,
    /// Requests to an API server
    Requests,
    /// Changes that diff cannot judge
    Unjudged,
    /// proto-old and proto-new
    Proto,
    /// json-old and json-new
    Json,
    /// rust and typescript
    Source,
    /// Never exit 1
    None,
}

impl FailOn {
    fn is_in(self, report: &Report) -> bool {
        let kinds: &[Break] = match self {
            Self::Breaking => return report.is_breaking(),
            Self::ProtoOld => &[Break::ProtoOld],
            Self::ProtoNew => &[Break::ProtoNew],
            Self::JsonOld => &[Break::JsonOld],
            Self::JsonNew => &[Break::JsonNew],
            Self::Grpc => &[Break::Grpc],
            Self::Rust => &[Break::Rust],
            Self::Typescript => &[Break::TypeScript],
            Self::Exhaustive => &[Break::Exhaustive],
            Self::Requests => &[Break::Requests],
            Self::Unjudged => &[Break::Unjudged],
            Self::Proto => &Break::PROTO,
            Self::Json => &Break::JSON,
            Self::Source => &Break::SOURCE,
            Self::None => &[],
        };
        kinds.iter().any(|kind| report.breaks(*kind))
    }
}

impl Arguments {
    pub(super) fn run(self) -> Result<Exit, Error> {
        let report = diff::compare(&self.old, &self.new)?;
        output::print(match self.format {
            ReportFormat::Text => report.to_text(),
            ReportFormat::Markdown => report.to_markdown(),
            ReportFormat::Json => report.to_json(),
        })?;
        let fails = self.fail_on.as_deref().unwrap_or(&[FailOn::Breaking]).iter().any(|kind| kind.is_in(&report));
        if !fails && self.fail_on.is_none() && report.breaks(Break::Unjudged) {
            output::note("note: what `diff` cannot judge does not fail this run; `--fail-on breaking,unjudged` would");
        }
        Ok(if fails { Exit::Finding } else { Exit::Fine })
    }
}
