//! How fast and how small the generated TypeScript is. `bench/typescript` checks and measures it.

use anyhow::Result;
use xshell::cmd;

use super::{
    figures::Figures,
    setup::Bench,
    table::{Goal, Line},
};

/// Against the fastest peer.
const PROTOBUF: Goal = Goal::AtLeast(1.2, 1.5);

pub fn rows(bench: &Bench) -> Result<Vec<Line>> {
    bench.generate_ours()?;
    bench.install("bench/typescript")?;
    let (work, corpus) = (&bench.work, &bench.corpus);
    let figures =
        Figures::of(&cmd!(bench.shell, "npm --prefix bench/typescript run --silent bench -- {work} {corpus}"))?;
    let line = |title, work, goal| figures.line(title, work, &figures.ranking(work)?, goal);
    let bundle = figures.get("bundle", figures.ranking("bundle")?[0])?.value;
    Ok(vec![
        line("TypeScript protobuf decode, the Pod", "pod-decode", PROTOBUF)?,
        line("TypeScript protobuf encode, the Pod", "pod-encode", PROTOBUF)?,
        line("TypeScript protobuf decode, Argo's workflows", "workflows-decode", PROTOBUF)?,
        line("TypeScript protobuf encode, Argo's workflows", "workflows-encode", PROTOBUF)?,
        line("TypeScript checked JSON decode, the Pod", "json-decode", Goal::AtLeast(0.5, 0.8))?,
        line("Minified bundle of one request's protobuf codec", "bundle", Goal::AtLeast(bundle / 19e3, bundle / 8e3))?,
    ])
}
