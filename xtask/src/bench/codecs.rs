//! How fast the generated Rust runs. The program in `bench/rust` checks and times it.

use anyhow::Result;

use super::{
    figures::Figures,
    setup::Bench,
    table::{Goal, Line},
};

fn rust(bench: &Bench, works: &[&str]) -> Result<Figures> {
    bench.generate_ours()?;
    bench.generate_peers()?;
    let program = bench.release_binary("bench/rust", "codecs")?;
    Figures::of(&bench.shell.cmd(program).arg(&bench.corpus).args(works))
}

pub fn rust_json(bench: &Bench) -> Result<Vec<Line>> {
    let figures = rust(bench, &["argo", "json"])?;
    Ok(vec![
        figures.line("Rust JSON decode, Argo's examples", "argo-root", &["typify"], Goal::AtLeast(1.5, 3.0))?,
        figures.line("The same, for workflows read as `Workflow`", "argo-workflow", &["typify"], Goal::None)?,
        figures.line("Rust JSON decode, the Pod", "json-decode", &["k8s-openapi"], Goal::AtLeast(1.0, 1.5))?,
        figures.line("Rust JSON encode, the Pod", "json-encode", &["k8s-openapi"], Goal::AtLeast(1.0, 1.5))?,
        figures.line(
            "The same, by `runtime::json::to_string`",
            "json-text",
            &["k8s-openapi"],
            Goal::AtLeast(1.0, 1.5),
        )?,
    ])
}

pub fn rust_protobuf(bench: &Bench) -> Result<Vec<Line>> {
    let figures = rust(bench, &["protobuf"])?;
    let line = |verb| {
        let work = format!("protobuf-{verb}");
        let aim = 1.2 * figures.get(&work, "prost")?.value / figures.get(&work, "buffa")?.value;
        figures.line(&format!("Rust protobuf {verb}, the Pod"), &work, &["prost", "buffa"], Goal::AtLeast(1.0, aim))
    };
    ["decode", "encode"].into_iter().map(line).collect()
}
