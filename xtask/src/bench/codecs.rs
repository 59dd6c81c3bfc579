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
    let lines = [
        ("Rust JSON decode by `json::from_str`, Argo's examples", "argo-root", "typify", Goal::AtLeast(2.0, 3.0)),
        ("The same, for workflows read as `Workflow`", "argo-workflow", "typify", Goal::None),
        ("Rust JSON decode by `json::from_str`, the Pod", "own-decode", "k8s-openapi", Goal::AtLeast(1.5, 2.0)),
        ("Rust JSON encode by `json::to_string`, the Pod", "own-encode", "k8s-openapi", Goal::AtLeast(1.0, 1.5)),
        ("Rust JSON decode through `serde_json`, the Pod", "serde-decode", "k8s-openapi", Goal::AtLeast(1.0, 1.2)),
        ("Rust JSON encode through `serde_json`, the Pod", "serde-encode", "k8s-openapi", Goal::AtLeast(1.0, 1.2)),
    ];
    lines.into_iter().map(|(title, work, peer, goal)| figures.line(title, work, &[peer], goal)).collect()
}

pub fn rust_protobuf(bench: &Bench) -> Result<Vec<Line>> {
    let (figures, mut lines) = (rust(bench, &["protobuf"])?, Vec::new());
    for (verb, must) in [("decode", 1.15), ("encode", 1.0)] {
        for (data, title) in [("pod", "the Pod"), ("workflows", "Argo's workflows")] {
            let (work, title) = (format!("{data}-{verb}"), format!("Rust protobuf {verb}, {title}"));
            let aim = 1.3 * figures.get(&work, "prost")?.value / figures.get(&work, "buffa")?.value;
            lines.push(figures.line(&title, &work, &["prost", "buffa"], Goal::AtLeast(must, aim.max(must)))?);
        }
    }
    Ok(lines)
}
