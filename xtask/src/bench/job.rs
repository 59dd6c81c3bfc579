//! Commands whose time and memory are measured.

use std::{
    ffi::{OsStr, OsString},
    fs::{self, File},
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use anyhow::{Result, ensure};
use serde::Deserialize;

use super::{
    setup::Bench,
    table::{self, Goal, Line},
};
use crate::project;

/// A command, which runs in the repository.
pub struct Job {
    pub name: &'static str,
    words: Vec<OsString>,
    /// What it writes. That is removed before each run, so that no run finds its work done.
    pub out: Option<PathBuf>,
    input: Option<PathBuf>,
    /// Runs first, off the clock.
    before: Option<Box<Job>>,
    /// It is timed by its CPU time even on a quiet machine.
    by_cpu: bool,
}

/// The least that a job cost in any round.
#[derive(Clone, Copy)]
pub struct Cost {
    pub name: &'static str,
    pub seconds: f64,
    pub memory: f64,
}

/// What `measure` writes.
#[derive(Deserialize)]
struct Report {
    wall: f64,
    cpu: f64,
    memory: f64,
}

impl Job {
    pub fn new(name: &'static str, program: impl AsRef<OsStr>) -> Self {
        Self { name, words: vec![program.as_ref().into()], out: None, input: None, before: None, by_cpu: false }
    }

    pub fn args(mut self, words: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        self.words.extend(words.into_iter().map(|word| word.as_ref().into()));
        self
    }

    /// Adds the argument that says where to write.
    pub fn out(self, path: PathBuf) -> Self {
        Self { out: Some(path.clone()), ..self.args([path]) }
    }

    pub fn input(self, path: &Path) -> Self {
        Self { input: Some(path.into()), ..self }
    }

    pub fn after(self, before: Job) -> Self {
        Self { before: Some(before.into()), ..self }
    }

    pub fn by_cpu_time(self) -> Self {
        Self { by_cpu: true, ..self }
    }

    pub fn run(&self, bench: &Bench) -> Result<Cost> {
        if let Some(before) = &self.before {
            before.run(bench)?;
        }
        if let Some(out) = &self.out {
            bench.shell.remove_path(out)?;
        }
        let report = bench.work.join("cost.json");
        let input = self.input.as_ref().map(File::open).transpose()?.map_or_else(Stdio::null, Stdio::from);
        let mut command = Command::new(&bench.measure);
        command.arg(&report).args(&self.words).current_dir(project::root());
        let output = command.stdin(input).stdout(Stdio::null()).output()?;
        ensure!(output.status.success(), "{} failed:\n{}", self.name, String::from_utf8_lossy(&output.stderr));
        let Report { wall, cpu, memory } = serde_json::from_slice(&fs::read(report)?)?;
        Ok(Cost { name: self.name, seconds: if bench.cpu || self.by_cpu { cpu } else { wall }, memory })
    }
}

/// Runs the jobs in turns, so that a busy spell falls on them all, and keeps each one's minimums.
pub fn race(bench: &Bench, rounds: usize, jobs: &[&Job]) -> Result<Vec<Cost>> {
    let mut best: Vec<Cost> = jobs.iter().map(|job| job.run(bench)).collect::<Result<_>>()?;
    for _ in 1..rounds {
        for (job, best) in jobs.iter().zip(&mut best) {
            let cost = job.run(bench)?;
            (best.seconds, best.memory) = (best.seconds.min(cost.seconds), best.memory.min(cost.memory));
        }
    }
    Ok(best)
}

/// How many times quicker schemaweld is than the peers, run one after another.
pub fn compare(work: &str, ours: Cost, peers: &[Cost], goal: Goal) -> Line {
    let each: Vec<String> =
        peers.iter().map(|peer| format!("{} {}", peer.name, table::seconds(peer.seconds))).collect();
    let ratio = peers.iter().map(|peer| peer.seconds).sum::<f64>() / ours.seconds;
    Line { work: work.into(), ours: table::seconds(ours.seconds), against: each.join(" + "), ratio, goal }
}
