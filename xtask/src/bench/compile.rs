//! How long the generated Rust takes to build.

use anyhow::Result;
use serde_json::Value;
use xshell::cmd;

use super::{
    job::{Job, compare, race},
    setup::Bench,
    table::{Goal, Line},
};

const MANIFEST: &str = "bench/rust/Cargo.toml";

pub fn seeds(bench: &Bench) -> Result<Vec<Line>> {
    bench.generate_ours()?;
    bench.generate_peers()?;
    let ours = rebuild(bench, "schemaweld", &["--package=ours"])?;
    let typify = rebuild(bench, "typify", &["--package=peers", "--features=typify"])?;
    let upstream = rebuild(bench, "pbjson", &["--package=peers", "--features=pbjson"])?;
    let trimmed = rebuild(bench, "pbjson", &["--package=peers", "--features=pbjson-trimmed"])?;
    let costs = race(bench, 3, &[&ours, &typify, &upstream, &trimmed])?;
    let work = |imports| format!("Debug build of the three schemas' Rust, {imports} imports");
    Ok(vec![
        compare(&work("upstream"), costs[0], &[costs[1], costs[2]], Goal::AtLeast(2.0, 4.0)),
        compare(&work("trimmed"), costs[0], &[costs[1], costs[3]], Goal::None),
    ])
}

/// A build from nothing of every local crate, once their dependencies are built.
fn rebuild(bench: &Bench, name: &'static str, selection: &[&str]) -> Result<Job> {
    let cargo =
        |verb| Job::new(name, "cargo").args([verb, "--manifest-path", MANIFEST, "--target-dir"]).args([bench.target()]);
    let build = cargo("build").args(selection);
    build.run(bench)?;
    Ok(build.after(cargo("clean").args(local_crates(bench)?)))
}

/// A `--package` flag for each crate that comes from no registry. The support crate is among them.
fn local_crates(bench: &Bench) -> Result<Vec<String>> {
    let metadata = cmd!(bench.shell, "cargo metadata --quiet --format-version=1 --manifest-path {MANIFEST}").read()?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    let local = metadata["packages"].as_array().into_iter().flatten().filter(|package| package["source"].is_null());
    Ok(local.filter_map(|package| package["name"].as_str()).map(|name| format!("--package={name}")).collect())
}
