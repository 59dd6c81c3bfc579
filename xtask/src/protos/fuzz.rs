//! `cargo xtask fuzz`: damaged .proto files and descriptor sets must be read or refused, never panic.

use std::{
    fs,
    panic::{AssertUnwindSafe, catch_unwind},
    path::Path,
    time::{Duration, Instant},
};

use anyhow::{Result, anyhow, ensure};
use fastrand::Rng;
use schemaweld::Generator;

use super::{
    mutate,
    oracle::{Oracle, mutant},
    subjects::{self, MAIN, Subject},
};
use crate::project;

/// The trials of `cargo xtask test`.
const QUICK_TRIALS: usize = 300;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(long, default_value_t = 600)]
    seconds: u64,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Compare each text's result with protoc's instead.
    #[arg(long)]
    protoc: bool,
}

pub fn run(arguments: &Arguments) -> Result<()> {
    let end = Instant::now() + Duration::from_secs(arguments.seconds);
    if !arguments.protoc {
        return trials(arguments.seed, |_| Instant::now() < end);
    }
    let (mut oracle, mut rng, cases) = (Oracle::start()?, Rng::with_seed(arguments.seed), subjects::cases()?);
    cases.iter().try_for_each(|case| oracle.compare(case, true).map(drop))?;
    oracle.report("cases");
    let mut mutants = Mutants::of(cases);
    while Instant::now() < end {
        mutants.try_one(&mut rng, |_, subject| oracle.compare(subject, false))?;
    }
    oracle.report("mutations");
    oracle.finish()
}

pub fn quick() -> Result<()> {
    trials(0, |done| done < QUICK_TRIALS)
}

fn trials(seed: u64, goes_on: impl Fn(usize) -> bool) -> Result<()> {
    let (mut rng, folder) = (Rng::with_seed(seed), project::work().join(format!("fuzz-{seed}")));
    let (mut mutants, mut done, mut accepted) = (Mutants::of(subjects::cases()?), 0, 0);
    while goes_on(done) {
        let is_accepted = mutants.try_one(&mut rng, |rng, subject| {
            let result = catch_unwind(AssertUnwindSafe(|| trial(rng, subject, &folder)));
            result.map_err(|_| anyhow!("trial {done} panicked on the files in {}", folder.display()))?
        })?;
        (done, accepted) = (done + 1, accepted + usize::from(is_accepted));
    }
    println!("{done} damaged texts, of which {accepted} were accepted and then damaged as descriptor sets; no panic");
    Ok(())
}

/// The cases, each with a descendant that has gathered the edits which were accepted.
struct Mutants {
    cases: Vec<Subject>,
    descendants: Vec<Subject>,
}

impl Mutants {
    fn of(cases: Vec<Subject>) -> Self {
        Self { descendants: cases.clone(), cases }
    }

    /// Gives one more mutant to `judge`, which says whether it is accepted.
    fn try_one(&mut self, rng: &mut Rng, judge: impl FnOnce(&mut Rng, &Subject) -> Result<bool>) -> Result<bool> {
        let index = rng.usize(..self.cases.len());
        let parent = if rng.u8(..3) == 0 { &self.cases[index] } else { &self.descendants[index] };
        let subject = mutant(rng, std::slice::from_ref(parent), &self.cases);
        let is_accepted = judge(rng, &subject)?;
        // Otherwise the descendants would shrink to nothing, which is always accepted.
        let code = |subject: &Subject| {
            subject.text().lines().filter_map(|line| line.split('/').next()).map(str::len).sum::<usize>()
        };
        if is_accepted && code(&subject) >= code(&self.cases[index]) * 9 / 10 {
            self.descendants[index] = subject;
        }
        Ok(is_accepted)
    }
}

/// Whether the subject is accepted. If so, it goes through every pass, and so does a damaged copy of its descriptors.
fn trial(rng: &mut Rng, subject: &Subject, folder: &Path) -> Result<bool> {
    let generator = subject.write(folder)?;
    if rng.u8(..10) == 0 {
        fs::write(folder.join(MAIN), mutate::bytes(rng, subject.text().as_bytes()))?;
    }
    let set = match generator.descriptor_set() {
        Ok(set) => set,
        Err(error) => {
            let shown = error.to_string();
            ensure!(
                shown.contains(".proto:") && shown.contains("help: "),
                "an error lacks a place or a remedy:\n{shown}"
            );
            return Ok(false);
        }
    };
    let damaged = folder.join("damaged.binpb");
    fs::write(&damaged, mutate::bytes(rng, &set))?;
    for generator in [generator, Generator::new().input(damaged)] {
        drop(generator.out(folder.join("out")).emit([]).check().map_err(|error| error.to_string()));
    }
    Ok(true)
}
