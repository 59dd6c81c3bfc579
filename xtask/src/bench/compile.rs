//! How long building takes: the generated Rust, and the generator's own library.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::Value;
use xshell::cmd;

use super::{
    job::{Job, compare, race},
    setup::{Bench, files_under},
    table::{Goal, Line},
};
use crate::{project, release};

/// The first round may also build the registry's crates, and then only the second counts.
const ROUNDS: usize = 2;

pub fn seeds(bench: &Bench) -> Result<Vec<Line>> {
    const MANIFEST: &str = "bench/rust/Cargo.toml";
    bench.generate_ours()?;
    bench.generate_peers()?;
    let ours = rebuild(bench, "schemaweld", MANIFEST, &["--package=ours"])?;
    let typify = rebuild(bench, "typify", MANIFEST, &["--package=peers", "--features=typify"])?;
    let pbjson = rebuild(bench, "pbjson", MANIFEST, &["--package=peers", "--features=pbjson"])?;
    let costs = race(bench, ROUNDS, &[&ours, &typify, &pbjson])?;
    Ok(vec![compare("Debug build of the three schemas' Rust", costs[0], &costs[1..], Goal::AtLeast(2.5, 4.0))])
}

pub fn operator(bench: &Bench) -> Result<Vec<Line>> {
    const MANIFEST: &str = "bench/kopium/Cargo.toml";
    let crds = files_under(&bench.corpus.join("crds/prometheus-operator/crds"))?;
    let arguments = [crds.clone(), ["--api=2", "--name=prometheus"].map(PathBuf::from).to_vec()].concat();
    bench.generate("rust", &arguments).args([bench.work.join("prometheus")]).run(bench)?;
    let kopium = cargo(bench, "kopium", "run", MANIFEST).args(["--"]).out(bench.work.join("kopium"));
    kopium.args(crds).run(bench)?;

    let ours = rebuild(bench, "schemaweld", MANIFEST, &["--lib", "--features=schemaweld"])?;
    let ours = race(bench, ROUNDS, &[&ours])?[0];
    // Running kopium has built all that its output depends on, so this long build needs only one round.
    let theirs = rebuild(bench, "kopium", MANIFEST, &["--lib", "--features=kopium"])?.run(bench)?;
    let work = "Debug build of prometheus-operator's types at level 2";
    Ok(vec![compare(work, ours, &[theirs], Goal::AtLeast(5.0, 10.0))])
}

/// The library and all of its dependencies, from nothing, as a project that depends on it builds them.
pub fn library(bench: &Bench) -> Result<Vec<Line>> {
    let build = |name, root: &Path| {
        let flags = ["--locked", "--package=schemaweld", "--lib", "--no-default-features"];
        let job = Job::new(name, "cargo").args(["build", "--config=build.incremental=false"]).args(flags);
        let job = job.args(["--manifest-path"]).args([root.join("Cargo.toml")]);
        job.args(["--target-dir"]).out(bench.scratch("library")).by_cpu_time().run(bench)
    };
    let (ours, released) = (build("schemaweld", &project::root())?, build("the release", &release::source()?)?);
    let work = "CPU time to build the library with no default features";
    Ok(vec![compare(work, ours, &[released], Goal::AtLeast(2.0, 3.0))])
}

fn cargo(bench: &Bench, name: &'static str, verb: &str, manifest: &str) -> Job {
    Job::new(name, "cargo").args([verb, "--manifest-path", manifest, "--target-dir"]).args([bench.target()])
}

/// A build from nothing of every local crate.
fn rebuild(bench: &Bench, name: &'static str, manifest: &str, selection: &[&str]) -> Result<Job> {
    let clean = cargo(bench, name, "clean", manifest).args(local_crates(bench, manifest)?);
    Ok(cargo(bench, name, "build", manifest).args(selection).after(clean))
}

/// A `--package` flag for each crate that comes from no registry. The support crate is among them.
fn local_crates(bench: &Bench, manifest: &str) -> Result<Vec<String>> {
    let metadata =
        cmd!(bench.shell, "cargo metadata --quiet --all-features --format-version=1 --manifest-path {manifest}");
    let metadata: Value = serde_json::from_str(&metadata.read()?)?;
    let local = metadata["packages"].as_array().into_iter().flatten().filter(|package| package["source"].is_null());
    Ok(local.filter_map(|package| package["name"].as_str()).map(|name| format!("--package={name}")).collect())
}
