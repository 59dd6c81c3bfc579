//! `schemaweld diff`.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use super::{Outcome, output};
use crate::{
    diagnostic::Error,
    diff::{self, Break},
};

#[derive(Args)]
pub struct Arguments {
    /// The model.json from before the change, or its output folder
    old: PathBuf,
    /// The model.json from after the change, or its output folder
    new: PathBuf,
    /// How to print the report
    #[arg(long, default_value = "text")]
    format: Format,
    /// Exit 1 only for these kinds of break, even if an addition causes one [default: any change
    /// that is more than an addition]
    #[arg(long, value_name = "LIST", value_delimiter = ',')]
    fail_on: Option<Vec<Kind>>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Text,
    #[value(alias = "md")]
    Markdown,
    Json,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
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

impl Kind {
    fn breaks(self) -> &'static [Break] {
        match self {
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
        }
    }
}

impl Arguments {
    pub(super) fn run(self) -> Result<Outcome, Error> {
        let report = diff::compare(&self.old, &self.new)?;
        output::print(match self.format {
            Format::Text => report.to_text(),
            Format::Markdown => report.to_markdown(),
            Format::Json => report.to_json(),
        })?;
        let fails = match self.fail_on {
            Some(kinds) => kinds.into_iter().flat_map(Kind::breaks).any(|kind| report.breaks(*kind)),
            None => report.is_breaking(),
        };
        Ok(if fails { Outcome::Finding } else { Outcome::Fine })
    }
}
