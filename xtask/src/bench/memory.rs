//! The most memory that generating from a large schema takes.

use std::path::PathBuf;

use anyhow::Result;
use xshell::cmd;

use super::{
    inputs,
    setup::Bench,
    table::{self, Goal, Line},
};

const LIMIT: f64 = 400e6;
const AIM: f64 = 200e6;
const GITHUB_VERSION: &str = "24.0.0";

pub fn peaks(bench: &Bench) -> Result<Vec<Line>> {
    let messages = bench.scratch("messages.proto");
    bench.shell.write_file(&messages, inputs::messages(5000))?;
    let line = |(name, input): (&str, PathBuf)| {
        let job = bench.generate("rust,typescript,tests", &[input, "--api=2".into()]);
        let cost = job.out(bench.scratch("large")).run(bench)?;
        Ok(Line {
            work: format!("Peak memory, generating from {name}"),
            ours: format!("{}, in {}", table::size(cost.memory), table::seconds(cost.seconds)),
            against: format!("a limit of {}", table::size(LIMIT)),
            ratio: cost.memory / LIMIT,
            goal: Goal::AtMost(1.0, Some(AIM / LIMIT)),
        })
    };
    [("5,000 messages", messages), ("GitHub's description", github(bench)?)].into_iter().map(line).collect()
}

/// GitHub's OpenAPI document. Its npm package holds many others, so only this one is unpacked.
fn github(bench: &Bench) -> Result<PathBuf> {
    const FILE: &str = "package/generated/api.github.com.json";
    let folder = bench.shell.create_dir(bench.work.join(format!("github-{GITHUB_VERSION}")))?;
    if !folder.join(FILE).exists() {
        let _inside = bench.shell.push_dir(&folder);
        let archive = cmd!(bench.shell, "npm pack --silent @octokit/openapi@{GITHUB_VERSION}").read()?;
        cmd!(bench.shell, "tar -xzf {archive} {FILE}").quiet().run()?;
    }
    Ok(folder.join(FILE))
}
