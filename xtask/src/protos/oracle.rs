//! Compares the reader with protoc: which files it accepts, and their descriptors byte for byte.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::PathBuf,
};

use anyhow::{Result, ensure};
use fastrand::Rng;
use prost::encoding::{decode_key, decode_varint};
use schemaweld::Generator;

use super::{
    mutate,
    protoc::{Protoc, Verdict},
    subjects::{self, MAIN, Subject},
};
use crate::project;

/// How many mutations of the shared files are compared, and how many of the project's own cases.
const MUTATIONS: usize = 1500;
/// A shared file is mutated only if it and its imports are this small, which keeps each trial quick.
const MAX_MUTATED_SIZE: usize = 50_000;

/// The differences that docs/protobuf.md lists, by what the side that refuses says.
const ON_PURPOSE: [&str; 6] = [
    "Reached maximum recursion limit for nested messages",
    "is a file using edition UNSTABLE",
    "marked debug_redact",
    "do not spell UTF-8 text",
    "may not take or return the entry of a map",
    "this range is outside the field numbers",
];

pub fn run() -> Result<()> {
    let (mut oracle, mut rng) = (Oracle::start()?, Rng::with_seed(1));
    let mut shared = subjects::under(&project::shared()?)?;
    shared.sort_by_key(|subject| std::cmp::Reverse(subject.paths.len()));
    let mut covered = BTreeSet::new();
    for subject in &shared {
        // The descriptors of a file's imports are compared with its own.
        if !covered.contains(&subject.paths[0]) && oracle.compare(subject, true)? {
            covered.extend(&subject.paths);
        }
    }
    println!("{} of {} shared files have protoc's descriptors", covered.len(), shared.len());
    oracle.report("shared files");

    let cases = subjects::cases()?;
    cases.iter().try_for_each(|case| oracle.compare(case, true).map(drop))?;
    oracle.report("cases");

    shared.retain(|subject| subject.size() <= MAX_MUTATED_SIZE);
    for (name, subjects) in [("mutations of shared files", &shared), ("mutations of cases", &cases)] {
        for _ in 0..MUTATIONS {
            oracle.compare(&mutant(&mut rng, subjects, &cases), false)?;
        }
        oracle.report(name);
    }
    oracle.finish()
}

/// One of the subjects with one of its small files edited, perhaps with parts of a donor.
pub fn mutant(rng: &mut Rng, subjects: &[Subject], donors: &[Subject]) -> Subject {
    let (mut subject, donor) = (subjects[rng.usize(..subjects.len())].clone(), &donors[rng.usize(..donors.len())]);
    let chosen = if rng.u8(..4) == 0 { rng.usize(..subject.files.len()) } else { usize::MAX };
    let name = subject.files.keys().nth(chosen).map_or(MAIN, String::as_str).to_owned();
    subject.files.entry(name).and_modify(|text| *text = mutate::text(rng, text, donor.text()));
    subject
}

pub struct Oracle {
    protoc: Protoc,
    folder: PathBuf,
    outcomes: BTreeMap<&'static str, usize>,
    failures: usize,
}

impl Oracle {
    pub fn start() -> Result<Self> {
        let folder = project::work().join("oracle");
        project::shell()?.remove_path(&folder)?;
        Ok(Self { protoc: Protoc::start()?, folder, outcomes: BTreeMap::new(), failures: 0 })
    }

    /// Whether both accept the subject and agree. With `read_back`, protoc's set must also read as the same files.
    pub fn compare(&mut self, subject: &Subject, read_back: bool) -> Result<bool> {
        let folder = self.folder.join("trial");
        let ours = subject.write(&folder)?.descriptor_set();
        let is_listed = |reason: &str| ON_PURPOSE.iter().any(|listed| reason.contains(listed));
        let outcome = match (ours.map_err(|error| error.to_string()), self.protoc.compile(&folder)?) {
            (_, Verdict::Crashed) => Ok("crash protoc"),
            (Err(_), Verdict::Refused(_)) => Ok("are refused by both"),
            (Ok(_), Verdict::Refused(reason)) | (Err(reason), Verdict::Accepted(_)) => {
                if is_listed(&reason) {
                    Ok("differ on purpose")
                } else {
                    Err(reason)
                }
            }
            (Ok(ours), Verdict::Accepted(theirs)) => {
                fs::write(folder.join("ours.binpb"), &ours)?;
                match read_back.then(|| Generator::new().input(folder.join("protoc.binpb")).descriptor_set()) {
                    _ if files(&ours)? != files(&theirs)? => Err("the descriptors differ".to_owned()),
                    Some(Err(error)) => Err(error.to_string()),
                    Some(Ok(again)) if files(&again)? != files(&theirs)? => Err("its set reads differently".to_owned()),
                    _ => Ok("give equal descriptors"),
                }
            }
        };
        if let Err(reason) = &outcome {
            self.failures += 1;
            let kept = self.folder.join(self.failures.to_string());
            fs::rename(&folder, &kept)?;
            println!("{} ({}): {}", kept.display(), subject.title, reason.trim_end());
        }
        *self.outcomes.entry(outcome.as_ref().map_or("DIFFER", |outcome| outcome)).or_default() += 1;
        Ok(outcome == Ok("give equal descriptors"))
    }

    /// Prints the outcomes since the last report.
    pub fn report(&mut self, name: &str) {
        let outcomes = std::mem::take(&mut self.outcomes).into_iter().map(|(what, count)| format!("{count} {what}"));
        println!("{name}: {}", outcomes.collect::<Vec<_>>().join(", "));
    }

    pub fn finish(self) -> Result<()> {
        ensure!(self.failures == 0, "{} inputs are not read as protoc reads them", self.failures);
        Ok(())
    }
}

/// The encoded files of a set, whose order does not matter.
fn files(mut set: &[u8]) -> Result<BTreeSet<&[u8]>> {
    let mut files = BTreeSet::new();
    while !set.is_empty() {
        decode_key(&mut set)?;
        let length = usize::try_from(decode_varint(&mut set)?)?;
        files.extend(set.split_off(..length));
    }
    Ok(files)
}
