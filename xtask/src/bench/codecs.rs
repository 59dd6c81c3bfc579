//! How fast the generated code runs. The programs in `bench/` check and time it, and report here.

use anyhow::{Context, Result};
use serde::Deserialize;
use xshell::{Cmd, cmd};

use super::{
    setup::Bench,
    table::{self, Goal, Line},
};

const OURS: &str = "schemaweld";

/// One line of a program's output.
#[derive(Deserialize)]
struct Figure {
    work: String,
    name: String,
    /// The least seconds that the work took, or the bytes in a bundle.
    value: f64,
    /// The size of the data.
    #[serde(default)]
    bytes: f64,
}

impl Figure {
    fn show(&self) -> String {
        match self.work.as_str() {
            "bundle" => table::size(self.value),
            _ => format!("{:.0} MB/s", self.bytes / self.value / 1e6),
        }
    }
}

struct Figures(Vec<Figure>);

impl Figures {
    fn of(program: &Cmd<'_>) -> Result<Self> {
        Ok(Self(program.read()?.lines().map(serde_json::from_str).collect::<Result<_, _>>()?))
    }

    fn get(&self, work: &str, name: &str) -> Result<&Figure> {
        let found = self.0.iter().find(|figure| figure.work == work && figure.name == name);
        found.with_context(|| format!("{name} has no figure for {work}"))
    }

    /// The ratio is to the first of the peers.
    fn line(&self, title: &str, work: &str, peers: &[&str], goal: Goal) -> Result<Line> {
        let ours = self.get(work, OURS)?;
        let peers: Vec<&Figure> = peers.iter().map(|peer| self.get(work, peer)).collect::<Result<_>>()?;
        let each: Vec<String> = peers.iter().map(|peer| format!("{} {}", peer.name, peer.show())).collect();
        Ok(Line {
            work: title.into(),
            ours: ours.show(),
            against: each.join("; "),
            ratio: peers[0].value / ours.value,
            goal,
        })
    }

    /// The peers that did the work, best first.
    fn ranking(&self, work: &str) -> Result<Vec<&str>> {
        let mut peers: Vec<&Figure> = self.0.iter().filter(|each| each.work == work && each.name != OURS).collect();
        peers.sort_by(|one, other| one.value.total_cmp(&other.value));
        peers.first().with_context(|| format!("no peer has a figure for {work}"))?;
        Ok(peers.into_iter().map(|peer| peer.name.as_str()).collect())
    }
}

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

pub fn typescript(bench: &Bench) -> Result<Vec<Line>> {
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
