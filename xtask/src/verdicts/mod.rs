//! Tests `diff` against reality: what it calls safe must round-trip between old and new code.
//!
//! A batch of edits shares one old and one new generation, since building is what costs time.

mod calls;
mod constraints;
mod defaults;
mod edits;
mod meanings;
mod resources;

use std::{fmt, fs, path::Path};

use anyhow::{Result, ensure};
use fastrand::Rng;
use schemaweld::{Generator, Target};
use serde_json::{Value, json};
use xshell::cmd;

use self::edits::Side;
use crate::{driver::Driver, project};

const JSON_EDITS: usize = 80;
const CONSTRAINT_EDITS: usize = 50;
/// For each of proto2 and proto3.
const PROTO_EDITS: usize = 45;
const MEANING_EDITS: usize = 12;
const DEFAULT_EDITS: usize = 12;
const PROTO_PACKAGES: [&str; 2] = ["proto2", "proto3"];

/// A type, before and after.
struct Edit {
    package: Option<&'static str>,
    /// It is part of the id of the type, and of every type inline in it.
    ident: String,
    sides: [Side; 2],
}

impl Edit {
    /// What the drivers call the type.
    fn name(&self) -> String {
        self.package.map_or_else(|| self.ident.clone(), |package| format!("{package}.{}", self.ident))
    }
}

impl fmt::Display for Edit {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "  old: {}\n  new: {}", self.sides[0].definition, self.sides[1].definition)
    }
}

/// One document that `diff` has promised will survive.
struct Promise<'a> {
    edit: &'a Edit,
    document: &'a Value,
}

pub fn run(seed: u64) -> Result<()> {
    let mut rng = Rng::with_seed(seed);
    let all = batch(&mut rng);
    let (of_constraints, rest) = all.split_at(CONSTRAINT_EDITS);
    let (edits, rest) = rest.split_at(JSON_EDITS + PROTO_PACKAGES.len() * PROTO_EDITS);
    let (of_meanings, of_defaults) = rest.split_at(MEANING_EDITS);
    let folder = project::work().join("verdicts");
    let [old, new] = ["old", "new"].map(|side| folder.join(side).join("out"));
    let drivers = [build(&all, 0, &old)?, build(&all, 1, &new)?];
    let report = report(&old, &new)?;

    let mut faults = calls::broken_promises(edits, &report, [&old, &new])?;
    for (old, new) in drivers[0].iter().zip(&drivers[1]) {
        faults.extend(constraints::wrong_verdicts(of_constraints, &report, [old, new])?);
        faults.extend(meanings::wrong_verdicts(of_meanings, &report, [old, new])?);
    }
    faults.extend(defaults::wrong_verdicts(of_defaults, &report, [&old, &new])?);
    faults.extend(resources::wrong_verdicts(&mut rng, &folder.join("resources"))?);
    for (kind, side) in [("json-old", 0), ("json-new", 1), ("proto-old", 0), ("proto-new", 1)] {
        let on_wire = kind.starts_with("proto");
        let relevant = edits.iter().filter(|edit| !on_wire || edit.package.is_some());
        let (broken, safe): (Vec<&Edit>, Vec<&Edit>) = relevant.partition(|edit| breaks(&report, edit, kind));
        println!("{kind}: {} edits called safe, {} called breaking", safe.len(), broken.len());
        ensure!(safe.len() >= 10 && broken.len() >= 10, "too few verdicts of one sort to show anything");
        let promises = safe
            .into_iter()
            .flat_map(|edit| edit.sides[side].documents.iter().map(move |document| Promise { edit, document }));
        let promises: Vec<Promise<'_>> = promises.collect();
        for (writer, reader) in drivers[side].iter().zip(&drivers[1 - side]) {
            let broken = broken_promises(&promises, on_wire, writer, reader)?;
            faults.extend(broken.into_iter().map(|fault| format!("{kind} in {}: {fault}", reader.language)));
        }
    }
    ensure!(faults.is_empty(), "with seed {seed}, `diff` was wrong about these:\n{}", faults.join("\n"));
    Ok(())
}

fn batch(rng: &mut Rng) -> Vec<Edit> {
    let mut all = Vec::new();
    let mut add = |count: usize, package, sides: &mut dyn FnMut(usize, &str) -> [Side; 2]| {
        for index in 0..count {
            let ident = format!("Edit{:03}", all.len());
            all.push(Edit { package, sides: sides(index, &ident), ident });
        }
    };
    add(CONSTRAINT_EDITS, None, &mut |_, _| constraints::edit(rng));
    add(JSON_EDITS, None, &mut |_, _| edits::json_schema(rng));
    for syntax in PROTO_PACKAGES {
        add(PROTO_EDITS, Some(syntax), &mut |_, _| edits::protobuf(rng, syntax == "proto2"));
    }
    add(MEANING_EDITS, Some("proto3"), &mut |index, _| meanings::edit(rng, index));
    add(DEFAULT_EDITS, None, &mut |index, ident| defaults::edit(rng, index, ident));
    all
}

fn report(old: &Path, new: &Path) -> Result<Value> {
    let (shell, binary) = (project::shell()?, project::binary()?);
    Ok(serde_json::from_str(&cmd!(shell, "{binary} diff {old} {new} --format json --fail-on none").read()?)?)
}

/// The fault, if `diff`'s verdict on an edit is not what an oracle found.
fn disagreement(report: &Value, edit: &Edit, kind: &str, is_broken: bool, oracle: &str) -> Option<String> {
    (breaks(report, edit, kind) != is_broken)
        .then(|| format!("{kind} is {is_broken} by {oracle}, but not by `diff`\n{edit}"))
}

/// Both sides share a target folder and their package names, so cargo tells them apart only by
/// timestamps: each is written afresh, and built before the other is written.
fn build(edits: &[Edit], side: usize, out: &Path) -> Result<[Driver; 2]> {
    project::shell()?.remove_path(out)?;
    let folder = out.with_file_name("schemas");
    fs::create_dir_all(&folder)?;
    let of = |package| {
        edits.iter().filter(move |edit| edit.package == package).map(|edit| (&edit.ident, &edit.sides[side].definition))
    };
    let definitions: String = of(None).map(|(name, schema)| format!("\"{name}\": {schema},\n")).collect();
    let head = r#""$schema": "https://json-schema.org/draft/2020-12/schema""#;
    fs::write(
        folder.join("edits.json"),
        format!("{{{head}, \"$defs\": {{\n{definitions}{}}}}}", edits::SHARED_SCHEMAS),
    )?;
    for package in PROTO_PACKAGES {
        let messages: String = of(Some(package)).map(|(name, body)| format!("message {name} {{ {body} }}\n")).collect();
        let (shared, service) = (edits::SHARED_MESSAGES, calls::service(of(Some(package)).map(|(name, _)| name)));
        let text = format!("syntax = \"{package}\";\npackage {package};\n{shared}{messages}{service}");
        fs::write(folder.join(format!("{package}.proto")), text)?;
    }
    Generator::new().input(folder).out(out).emit([Target::Rust, Target::TypeScript]).generate()?;
    Driver::both(out)
}

fn breaks(report: &Value, edit: &Edit, kind: &str) -> bool {
    let changes = report["changes"].as_array().into_iter().flatten();
    let mut changes = changes.filter(|change| change["type"].as_str().is_some_and(|id| id.contains(&edit.ident)));
    changes.any(|change| has_break(change, kind))
}

fn has_break(change: &Value, kind: &str) -> bool {
    change["breaks"].as_array().is_some_and(|kinds| kinds.iter().any(|each| each == kind))
}

/// Sends each document out through the writer, through the reader, and back through the writer.
fn broken_promises(promises: &[Promise<'_>], on_wire: bool, writer: &Driver, reader: &Driver) -> Result<Vec<String>> {
    let convert = |driver: &Driver, replies: &[Value], from: &str, to: &str, validate: bool| -> Result<Vec<Value>> {
        let request = |(promise, reply): (&Promise<'_>, &Value)| {
            let (name, package) = (promise.edit.name(), promise.edit.package);
            let data = reply["ok"].as_str().unwrap_or_default();
            json!({ "type": name, "from": from, "to": to, "data": data, "validate": validate && package.is_none() })
        };
        let answers = driver.ask(&promises.iter().zip(replies).map(request).collect::<Vec<_>>())?;
        let keep_error =
            |(answer, reply): (Value, &Value)| if reply["ok"].is_string() { answer } else { reply.clone() };
        Ok(answers.into_iter().zip(replies).map(keep_error).collect())
    };
    let format = if on_wire { "proto" } else { "json" };
    let documents: Vec<Value> = promises.iter().map(|promise| json!({ "ok": promise.document.to_string() })).collect();
    let written = convert(writer, &documents, "json", format, true)?;
    let passed = convert(reader, &written, format, format, true)?;
    let returned = convert(writer, &passed, format, "json", false)?;

    let fault = |(promise, reply): (&Promise<'_>, Value)| {
        let back: Option<Value> = reply["ok"].as_str().and_then(|text| serde_json::from_str(text).ok());
        (back.as_ref() != Some(promise.document))
            .then(|| format!("{} gave {reply}\n{}", promise.document, promise.edit))
    };
    Ok(promises.iter().zip(returned).filter_map(fault).collect())
}
