//! How long generating takes.

use std::{
    collections::BTreeSet,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use super::{
    job::{Job, compare, race},
    setup::{ARGO, Bench, PROTOS, TRIMMED_IMPORTS, files_under},
    table::{Goal, Line},
};
use crate::project;

/// The three schemas. Every tool's imports declare only the messages that the estimator reaches.
pub fn seeds(bench: &Bench) -> Result<Vec<Line>> {
    bench.install("bench/generators")?;
    let json2ts = Job::new("json-schema-to-typescript", "bench/generators/node_modules/.bin/json2ts");
    let json2ts = json2ts.args([ARGO]).out(bench.scratch("argo.ts"));
    let typify = bench.typify(bench.scratch("typify"));
    let protos = PROTOS.map(PathBuf::from);
    let (definitions, messages) = (definitions()?, messages(&protos)?);

    let (imports, out) = (PathBuf::from(TRIMMED_IMPORTS), bench.scratch("seeds"));
    let ours = bench.generate("rust,typescript", &["-I".into(), imports.clone()]).out(out.clone());
    let pbjson = bench.proto_peer("pbjson", bench.scratch("pbjson"), &imports, &protos)?;
    let es = bench.proto_peer("protoc-gen-es", bench.scratch("es"), &imports, &protos)?;
    let costs = race(bench, 7, &[&ours, &typify, &pbjson, &json2ts, &es])?;

    for language in ["rust", "typescript"] {
        check_names(&out.join(language), definitions.iter().chain(&messages))?;
    }
    for (peer, names) in [(&typify, &definitions), (&json2ts, &definitions), (&pbjson, &messages), (&es, &messages)] {
        check_names(peer.out.as_ref().context("a generator has no output")?, names)?;
    }
    let work = "Generate Rust and TypeScript from the three schemas";
    Ok(vec![compare(work, costs[0], &costs[1..], Goal::AtLeast(20.0, 40.0))])
}

pub fn kubernetes(bench: &Bench) -> Result<Vec<Line>> {
    let (protos, our_out, prost_out) = (bench.kubernetes_protos()?, bench.scratch("protos"), bench.scratch("prost"));
    let arguments = [vec!["-I".into(), bench.imports()], protos.clone()].concat();
    let ours = bench.generate("rust", &arguments).out(our_out.clone());
    let prost = bench.proto_peer("prost", prost_out.clone(), &bench.imports(), &protos)?;
    let costs = race(bench, 10, &[&ours, &prost])?;
    let messages = messages(&protos)?;
    check_names(&our_out.join("rust"), &messages)?;
    check_names(&prost_out, &messages)?;
    Ok(vec![compare("Generate Rust from all Kubernetes protos", costs[0], &costs[1..], Goal::AtLeast(1.0, 1.5))])
}

/// The last part of the name of each record that Argo's root reaches. One peer writes no others.
fn definitions() -> Result<Vec<String>> {
    let schema: Value = serde_json::from_slice(&fs::read(project::root().join(ARGO))?)?;
    let (mut reached, mut waiting) = (BTreeSet::new(), vec![&schema["oneOf"]]);
    while let Some(value) = waiting.pop() {
        waiting.extend(value.as_array().into_iter().flatten());
        waiting.extend(value.as_object().into_iter().flat_map(|members| members.values()));
        let key = value.as_str().and_then(|text| text.strip_prefix("#/definitions/"));
        waiting.extend(key.filter(|key| reached.insert(*key)).map(|key| &schema["definitions"][key]));
    }
    let records = reached.into_iter().filter(|key| schema["definitions"][key]["properties"].is_object());
    Ok(records.filter_map(|key| key.rsplit('.').next()).map(str::to_owned).collect())
}

/// The names of the top-level messages.
fn messages(protos: &[PathBuf]) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for proto in protos {
        let text = fs::read_to_string(project::root().join(proto))?;
        let declared = text.lines().filter_map(|line| line.strip_prefix("message ")?.split(' ').next());
        names.extend(declared.map(str::to_owned));
    }
    Ok(names)
}

/// Checks that an output declares a type for each name, whatever its case and prefix.
fn check_names<'a>(out: &Path, names: impl IntoIterator<Item = &'a String>) -> Result<()> {
    let mut declared = BTreeSet::new();
    for path in files_under(out)? {
        let text = String::from_utf8_lossy(&fs::read(path)?).to_lowercase();
        let words: Vec<&str> = text.split(|each: char| !each.is_alphanumeric()).collect();
        let pairs = words.windows(2).filter(|pair| ["struct", "enum", "type", "interface"].contains(&pair[0]));
        declared.extend(pairs.map(|pair| pair[1].to_owned()));
        let re_exported = text.lines().filter_map(|line| line.strip_prefix("pub use ")?.strip_suffix(';'));
        declared.extend(re_exported.map(str::to_owned));
    }
    let is_missing = |name: &String| !declared.iter().any(|word| word.ends_with(name));
    let missing: Vec<String> = names.into_iter().map(|name| name.to_lowercase()).filter(is_missing).collect();
    ensure!(missing.is_empty(), "{} has no type for {}", out.display(), missing.join(", "));
    Ok(())
}
