//! `schemaweld dump`.

use clap::Args;

use super::{output, sources::InputFlags};
use crate::{diagnostic::Error, pipeline, stored};

/// The names that [`pipeline::compile`] gives its watcher, in order, and last `name` for the whole plan.
const PASSES: [&str; 7] = ["read-json", "read-proto", "infer", "merge", "share", "prune", "name"];

#[derive(Args)]
pub struct Arguments {
    #[command(flatten)]
    sources: InputFlags,
    /// Print the model as this pass leaves it, even if a later one fails
    #[arg(long, value_name = "PASS", value_parser = PASSES)]
    after: Option<String>,
}

impl Arguments {
    pub fn run(self) -> Result<(), Error> {
        let generator = self.sources.generator()?;
        let mut snapshot = None;
        let compiled = pipeline::compile(&generator.config, &mut |pass, model| {
            if self.after.as_deref() == Some(pass) {
                snapshot = Some(stored::snapshot(model));
            }
        });
        match snapshot {
            Some(text) => output::print(text).and(compiled.map(drop)),
            None => output::print(stored::to_json(&compiled?.plan)),
        }
    }
}
