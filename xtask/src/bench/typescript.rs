//! How fast and how small the generated TypeScript is. `bench/typescript` checks and measures it.

use anyhow::Result;
use xshell::cmd;

use super::{
    figures::Figures,
    setup::Bench,
    table::{Goal, Line},
};

pub fn rows(bench: &Bench) -> Result<Vec<Line>> {
    bench.generate_ours()?;
    bench.install("bench/typescript")?;
    let packages = ["seeds", "kubernetes"].map(|name| bench.work.join(name).join("typescript"));
    let corpus = bench.corpus.join("kubernetes");
    let figures =
        Figures::of(&cmd!(bench.shell, "npm --prefix bench/typescript run --silent bench -- {packages...} {corpus}"))?;
    let line = |title, work, goal| figures.line(title, work, &figures.ranking(work)?, goal);
    let bundle = figures.get("bundle", figures.ranking("bundle")?[0])?.value;
    Ok(vec![
        line("TypeScript protobuf decode, the Pod", "protobuf-decode", Goal::AtLeast(1.0, 1.5))?,
        line("TypeScript protobuf encode, the Pod", "protobuf-encode", Goal::AtLeast(1.0, 1.5))?,
        line("TypeScript checked JSON decode, the Pod", "json-decode", Goal::AtLeast(0.5, 0.8))?,
        line("Minified bundle of one request's protobuf codec", "bundle", Goal::AtLeast(bundle / 19e3, bundle / 8e3))?,
    ])
}
