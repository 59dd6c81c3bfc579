//! Seeded property tests: random schemas and random data, through both languages.
//!
//! - Whatever the schemas, the output builds with no warning and its own round-trip tests pass.
//! - A document that an independent validator accepts comes back unchanged, and `validate` agrees
//!   with that validator.
//! - On any bytes or text, neither driver dies, and the two give the same answer, but for what
//!   [`usual`] describes.
//! - In Rust, the support code's own JSON reader and writer agree with those behind serde's traits.

mod documents;
mod json_schema;
mod protobuf;
mod text;
mod usual;

use std::{fs, path::Path};

use anyhow::{Result, anyhow, ensure};
use fastrand::Rng;
use schemaweld::Generator;
use serde_json::{Value, json};
use xshell::cmd;

use crate::{cases::Exact, driver::Driver, project};

const SCHEMAS: usize = 16;

/// A request, and what must come of it beyond the two languages agreeing.
struct Trial {
    request: Value,
    /// Whether the data must come back unchanged or must be refused, if that is known.
    is_valid: Option<bool>,
}

/// Runs one batch of schemas for each seed.
pub fn run(seeds: std::ops::Range<u64>, samples: usize) -> Result<()> {
    let (mut passed, mut failed) = (0, 0);
    for seed in seeds {
        let (trials, mut faults) = batch(seed, samples).map_err(|error| anyhow!("seed {seed}: {error:#}"))?;
        faults.sort_by_key(String::len);
        faults.iter().take(20).for_each(|fault| println!("seed {seed}: {fault}"));
        println!("seed {seed}: {} of {trials} failed", faults.len());
        (passed, failed) = (passed + trials - faults.len(), failed + faults.len());
    }
    println!("property: {passed} passed, {failed} failed");
    ensure!(failed == 0, "the property tests did not pass");
    Ok(())
}

fn batch(seed: u64, samples: usize) -> Result<(usize, Vec<String>)> {
    let (mut rng, shell) = (Rng::with_seed(seed), project::generated_shell()?);
    let (inputs, out) = (project::work().join("property/schemas"), project::work().join("property/out"));
    shell.remove_path(&inputs)?;
    shell.create_dir(&inputs)?;
    let mut trials = Vec::new();
    for index in 0..SCHEMAS {
        trials.extend(schema_trials(&mut rng, &inputs, &format!("schema{index}.json"), samples)?);
    }
    for (name, text) in protobuf::IMPORTS {
        shell.write_file(inputs.join(name), text)?;
    }
    let files = protobuf::files(&mut rng);
    for file in &files {
        shell.write_file(inputs.join(file.name()), file.text())?;
        for _ in 0..samples * 4 {
            let (name, data) = file.sample(&mut rng);
            let request = |to: &str| json!({ "type": name, "from": "proto", "to": to, "data": data });
            trials.extend(["proto", "json"].map(|to| Trial { request: request(to), is_valid: None }));
        }
    }

    // Odd seeds try the newer API level.
    Generator::new().api(if seed % 2 == 1 { 2 } else { 1 }).input(&inputs).include(&inputs).out(&out).generate()?;
    let drivers = Driver::both(&out)?;
    let (mut faults, replies) = compare(&drivers, &files, &trials)?;
    let further: Vec<Trial> =
        trials.iter().zip(&replies).flat_map(|(trial, reply)| follow(&mut rng, trial, reply)).collect();
    faults.extend(compare(&drivers, &files, &further)?.0);
    for test in [
        cmd!(shell, "cargo test --quiet --manifest-path {out}/rust/Cargo.toml"),
        cmd!(shell, "npm --prefix {out}/typescript test"),
    ] {
        let output = test.ignore_status().output()?;
        if !output.status.success() {
            let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
            faults.push(format!("the generated tests fail:\n{}", printed.chars().take(3000).collect::<String>()));
        }
    }
    Ok((trials.len() + further.len() + 2, faults))
}

fn schema_trials(rng: &mut Rng, folder: &Path, name: &str, samples: usize) -> Result<Vec<Trial>> {
    let schema = json_schema::document(rng);
    fs::write(folder.join(name), serde_json::to_string_pretty(&schema)?)?;
    let (mut compiled, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("urn:schema", schema.clone()).map_err(|error| anyhow!("{error}"))?;
    let root = compiler.compile("urn:schema", &mut compiled).map_err(|error| anyhow!("{name}: {error:#}"))?;
    let mut trials = Vec::new();
    for _ in 0..samples {
        let document = documents::near(rng, &schema);
        let is_valid = compiled.validate(&document, root).is_ok();
        let request = |validate: bool| json!({ "type": "#", "input": name, "from": "json", "to": "json", "data": document.to_string(), "validate": validate });
        trials.push(Trial { request: request(true), is_valid: Some(is_valid) });
        trials.push(Trial { request: request(false), is_valid: is_valid.then_some(true) });
    }
    Ok(trials)
}

/// JSON that was written for a message goes back to the wire, as it is and spoiled.
fn follow(rng: &mut Rng, trial: &Trial, reply: &Value) -> Vec<Trial> {
    let is_converted = trial.request["from"] == "proto" && trial.request["to"] == "json";
    let Some(text) = reply["ok"].as_str().filter(|_| is_converted) else { return Vec::new() };
    let spoiled = documents::spoil(rng, text);
    let trials =
        [(text, "json", Some(true)), (text, "proto", None), (&spoiled, "json", None), (&spoiled, "proto", None)];
    let name = &trial.request["type"];
    trials
        .map(|(data, to, is_valid)| Trial {
            request: json!({ "type": name, "from": "json", "to": to, "data": data }),
            is_valid,
        })
        .into()
}

/// The faults, and Rust's replies.
fn compare(
    [rust, typescript]: &[Driver; 2],
    files: &[protobuf::File],
    trials: &[Trial],
) -> Result<(Vec<String>, Vec<Value>)> {
    let requests: Vec<Value> = trials.iter().map(|trial| trial.request.clone()).collect();
    let (ones, others) = (rust.ask(&requests)?, typescript.ask(&requests)?);
    let mut faults = serde_faults(rust, &requests, &ones)?;
    for (trial, (one, other)) in trials.iter().zip(ones.iter().zip(&others)) {
        if let Some(why) = fault(files, trial, one, other)? {
            faults.push(format!("{why}\n  request: {}\n  rust: {one}\n  typescript: {other}", trial.request));
        }
    }
    Ok((faults, ones))
}

/// The requests that get another reply when Rust's JSON goes through serde.
fn serde_faults(rust: &Driver, requests: &[Value], replies: &[Value]) -> Result<Vec<String>> {
    let mut through_serde = requests.to_vec();
    through_serde.iter_mut().for_each(|request| request["serde"] = true.into());
    let differences =
        requests.iter().zip(replies).zip(rust.ask(&through_serde)?).filter(|((_, own), serde)| *own != serde);
    let describe = |((request, own), serde)| {
        format!("serde's reply differs\n  request: {request}\n  own: {own}\n  serde: {serde}")
    };
    Ok(differences.map(describe).collect())
}

fn fault(files: &[protobuf::File], trial: &Trial, rust: &Value, typescript: &Value) -> Result<Option<&'static str>> {
    let usual = |data: &str| usual::rewrite(files, trial.request["type"].as_str()?, data);
    let same = |one: &str, other: &str| -> Result<bool> {
        Ok(match (trial.request["from"].as_str(), trial.request["to"].as_str()) {
            (_, Some("json")) => Exact::parse(one)? == Exact::parse(other)?,
            (Some("proto"), _) => one == other || usual(one).is_some_and(|one| Some(one) == usual(other)),
            _ => one == other,
        })
    };
    let must_return = trial.is_valid == Some(true) || trial.request["type"] == "#";
    Ok(match (rust["ok"].as_str(), typescript["ok"].as_str()) {
        (Some(_), Some(_)) if trial.is_valid == Some(false) => Some("an invalid document is accepted"),
        (Some(one), Some(other)) if !same(one, other)? => Some("the outputs differ"),
        (Some(one), Some(_)) if must_return && !same(one, trial.request["data"].as_str().unwrap_or_default())? => {
            Some("the document comes back changed")
        }
        (Some(_), Some(_)) => None,
        (None, None) if !rust["error"].is_string() || !typescript["error"].is_string() => Some("a type is missing"),
        (None, None) => (trial.is_valid == Some(true)).then_some("a valid document is refused"),
        _ => Some("the verdicts differ"),
    })
}
