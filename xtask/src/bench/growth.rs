//! What ten times the input costs.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde_json::Value;

use super::{
    inputs,
    job::{Cost, Job, race},
    setup::Bench,
    table::{self, Goal, Line},
};
use crate::{cases::Exact, driver::Driver, project};

const SCHEMAS: Goal = Goal::AtMost(12.0, Some(10.0));
const DOCUMENTS: Goal = Goal::AtMost(13.0, None);
/// Each level holds the members of those below it, so the output itself grows with the square.
const QUADRATIC: Goal = Goal::AtMost(130.0, None);
const DEPTHS: [usize; 2] = [5, 50];

pub fn schemas(bench: &Bench) -> Result<Vec<Line>> {
    let json = generating(bench, "argo.json", [inputs::argo_copies(2)?, inputs::argo_copies(20)?])?;
    let proto = generating(bench, "tree.proto", [500, 5000].map(inputs::messages))?;
    Ok(vec![
        line("Generate from ten times the JSON Schema", &json, SCHEMAS),
        line("Generate from ten times the proto", &proto, SCHEMAS),
    ])
}

pub fn documents(bench: &Bench) -> Result<Vec<Line>> {
    let formats =
        [("JSON", [5000, 50_000].map(inputs::workflow)), ("protobuf", [10_000, 100_000].map(inputs::node_claim))];
    let mut lines = Vec::new();
    for driver in drivers(bench, "seeds", &[])? {
        for (format, requests) in &formats {
            let work = format!("Read and write ten times the {format}, {}", language(&driver));
            lines.push(line(&work, &converting(bench, &driver, requests, 1)?, DOCUMENTS));
        }
    }
    Ok(lines)
}

pub fn nesting(bench: &Bench) -> Result<Vec<Line>> {
    let costs = generating(bench, "nested.json", DEPTHS.map(|depth| inputs::nested_schema(depth, "")))?;
    let mut lines = vec![line("Generate from `allOf` and `anyOf` ten times as deep", &costs, QUADRATIC)];
    let chains = bench.scratch("chains.json");
    bench.shell.write_file(&chains, inputs::nested_schema(DEPTHS[1], "Chain"))?;
    for driver in drivers(bench, "nested", &[chains])? {
        let work = format!("Read and write `anyOf` ten times as deep, {}", language(&driver));
        lines.push(line(&work, &converting(bench, &driver, &DEPTHS.map(inputs::chain), 500)?, QUADRATIC));
    }
    Ok(lines)
}

/// The ratio is that of time or of memory, whichever grew more.
fn line(work: &str, [small, large]: &[Cost; 2], goal: Goal) -> Line {
    let show = |cost: &Cost| format!("{}, {}", table::seconds(cost.seconds), table::size(cost.memory));
    let ratio = (large.seconds / small.seconds).max(large.memory / small.memory);
    Line { work: work.into(), ours: show(large), against: format!("a tenth: {}", show(small)), ratio, goal }
}

/// Races a job over a small file and a large one.
fn race_files(bench: &Bench, name: &str, texts: [String; 2], job: impl Fn(PathBuf) -> Job) -> Result<[Cost; 2]> {
    let paths = ["small", "large"].map(|size| bench.scratch(size).join(name));
    paths.iter().zip(texts).try_for_each(|(path, text)| bench.shell.write_file(path, text))?;
    let costs = race(bench, 3, &paths.map(job).each_ref())?;
    Ok([costs[0], costs[1]])
}

fn generating(bench: &Bench, name: &str, schemas: [String; 2]) -> Result<[Cost; 2]> {
    race_files(bench, name, schemas, |path| {
        bench.generate("rust,typescript,tests", &[path]).out(bench.scratch("grown"))
    })
}

/// Checks that each request's data comes back as it is, then times a driver that gets it `times` times.
fn converting(bench: &Bench, driver: &Driver, requests: &[Value; 2], times: usize) -> Result<[Cost; 2]> {
    for (request, reply) in requests.iter().zip(driver.ask(requests)?) {
        let is_same = match (request["data"].as_str(), reply["ok"].as_str()) {
            (Some(data), Some(got)) if request["to"] == "json" => Exact::parse(data)? == Exact::parse(got)?,
            (data, got) => data == got,
        };
        ensure!(is_same, "{} does not return a {} as it is: {}", driver.language, request["type"], reply["error"]);
    }
    let texts = requests.each_ref().map(|request| format!("{request}\n").repeat(times));
    race_files(bench, "requests", texts, |path| {
        Job::new(driver.language, &driver.program).args(&driver.arguments).input(&path)
    })
}

fn drivers(bench: &Bench, name: &str, inputs: &[PathBuf]) -> Result<[Driver; 2]> {
    let out = project::work().join("bench").join(name);
    bench.generate("rust,typescript", inputs).args([&out]).run(bench)?;
    Driver::both(&out)
}

fn language(driver: &Driver) -> &'static str {
    if driver.language == "rust" { "Rust" } else { "TypeScript" }
}
