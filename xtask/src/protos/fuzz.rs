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
/// How many mutants are kept to be mutated again.
const MAX_KEPT: usize = 5000;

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
    let mut pool = Vec::new();
    for case in &cases {
        pool.extend(oracle.compare(case, true)?.then(|| case.clone()));
    }
    oracle.report("cases");
    while Instant::now() < end {
        let from = if rng.u8(..3) == 0 { &cases } else { &pool };
        let subject = mutant(&mut rng, from, &cases);
        pool.extend((oracle.compare(&subject, false)? && pool.len() < MAX_KEPT).then_some(subject));
    }
    oracle.report("mutations");
    oracle.finish()
}

pub fn quick() -> Result<()> {
    trials(0, |done| done < QUICK_TRIALS)
}

fn trials(seed: u64, goes_on: impl Fn(usize) -> bool) -> Result<()> {
    let (mut rng, cases, folder) = (Rng::with_seed(seed), subjects::cases()?, project::work().join("fuzz"));
    let (mut pool, mut done, mut accepted) = (cases.clone(), 0, 0);
    while goes_on(done) {
        let subject = mutant(&mut rng, &pool, &cases);
        let result = catch_unwind(AssertUnwindSafe(|| trial(&mut rng, &subject, &folder)));
        let is_accepted =
            result.map_err(|_| anyhow!("trial {done} panicked on the files in {}", folder.display()))??;
        pool.extend((is_accepted && pool.len() < MAX_KEPT).then_some(subject));
        (done, accepted) = (done + 1, accepted + usize::from(is_accepted));
    }
    println!("{done} damaged texts, of which {accepted} were accepted and then damaged as descriptor sets; no panic");
    Ok(())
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
