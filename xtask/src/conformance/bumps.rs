//! `diff` on three real releases of Karmada's estimator.

use anyhow::{Result, ensure};
use schemaweld::Generator;
use xshell::cmd;

use crate::project;

/// Each bump, with its exit status and what its report must say.
const BUMPS: [(&str, &str, i32, &[&str]); 3] = [
    ("v1.15.0", "v1.16.0", 0, &["Suggested bump: minor"]),
    ("v1.16.0", "v1.15.0", 1, &["method removed"]),
    (
        "v1.16.0",
        "v1.18.0",
        1,
        &[
            "Protobuf bytes, old data under new code: stay readable",
            "Protobuf bytes, new data under old code: stay readable",
            "Rust source: broken",
            "TypeScript source: broken",
        ],
    ),
];

pub fn run() -> Result<()> {
    let (shell, binary, corpus) = (project::shell()?, project::binary()?, project::shared()?.join("corpus"));
    let scratch = shell.create_temp_dir()?;
    shell.change_dir(scratch.path());
    for (old, new, status, phrases) in BUMPS {
        for release in [old, new] {
            let folder = corpus.join("karmada-estimator").join(release);
            let generator = Generator::new().input(&folder).include(&folder).include(corpus.join("kubernetes/proto"));
            generator.out(scratch.path().join(release)).emit([]).generate()?;
        }
        let output = cmd!(shell, "{binary} diff {old} {new}").ignore_status().output()?;
        let report = String::from_utf8(output.stdout)?;
        let words = report.split_whitespace().collect::<Vec<_>>().join(" ");
        let is_right = output.status.code() == Some(status) && phrases.iter().all(|phrase| words.contains(phrase));
        ensure!(is_right, "{old} to {new} gave {}:\n{report}", output.status);
        println!("{old} to {new}: exit {status}");
    }
    Ok(())
}
