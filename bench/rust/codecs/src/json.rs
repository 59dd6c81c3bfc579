//! JSON: Argo's examples against typify, and the Pod against k8s-openapi.

use std::{fs, path::Path};

use anyhow::{Result, ensure};
use ours::{kubernetes_pod as our_pod, own};
use peers::{openapi_pod, typify};
use serde_json::Value;

use crate::{
    POD,
    race::{contender, each, race},
};

/// The text without its white space, and with its members in their order.
fn compact(path: &Path) -> Result<String> {
    let (text, mut bytes) = (fs::read_to_string(path)?, Vec::new());
    let mut source = serde_json::Deserializer::from_str(&text);
    serde_transcode::transcode(&mut source, &mut serde_json::Serializer::new(&mut bytes))?;
    Ok(String::from_utf8(bytes)?)
}

/// Whether a text was written, and holds the same value as the original.
fn same(original: &str, written: serde_json::Result<String>) -> bool {
    let value = |text: &str| serde_json::from_str::<Value>(text).ok();
    written.is_ok_and(|written| value(&written) == value(original))
}

/// Times only the examples that typify returns unchanged, so that both do all of the work.
pub fn argo(corpus: &Path) -> Result<()> {
    let case: Value = serde_json::from_slice(&fs::read(corpus.join("argo-2020/case.json"))?)?;
    let checks = case["checks"].as_array().into_iter().flatten().filter(|check| check["error"].is_null());
    let mut examples = Vec::new();
    for file in checks.filter_map(|check| check["data_file"].as_str()) {
        let text = compact(&corpus.join("argo-2020").join(file))?;
        let value = own::manifest(&text)?;
        ensure!(value == ours::manifest::from_json(&text)?, "schemaweld's two readers disagree on {file}");
        ensure!(same(&text, ours::manifest::to_json(&value)), "schemaweld changes {file}");
        if same(&text, typify::manifest::from_json(&text).and_then(|value| typify::manifest::to_json(&value))) {
            examples.push(text);
        }
    }
    ensure!(!examples.is_empty(), "typify changes every example");
    let size = |texts: &[String]| texts.iter().map(String::len).sum();
    let roots = [
        each("schemaweld", &examples, |text| own::manifest(text))?,
        each("typify", &examples, |text| typify::manifest::from_json(text))?,
    ];
    race("argo-root", size(&examples), &roots);

    let is_workflow = |text: &&String| matches!(own::manifest(text), Ok(ours::manifest::Type::Workflow(_)));
    let workflows: Vec<String> = examples.iter().filter(is_workflow).cloned().collect();
    let readers = [
        each("schemaweld", &workflows, |text| own::workflow(text))?,
        each("typify", &workflows, |text| typify::workflow::from_json(text))?,
    ];
    race("argo-workflow", size(&workflows), &readers);
    Ok(())
}

pub fn pod(corpus: &Path) -> Result<()> {
    let text = compact(&corpus.join(format!("{POD}.json")))?;
    let (ours, theirs) = (our_pod::from_json(&text)?, openapi_pod::from_json(&text)?);
    ensure!(same(&text, our_pod::to_json(&ours)), "schemaweld changes the Pod's JSON");
    ensure!(same(&text, openapi_pod::to_json(&theirs)), "k8s-openapi changes the Pod's JSON");
    ensure!(own::pod(&text)? == ours, "schemaweld's two readers disagree");
    ensure!(own::pod_to_text(&ours)? == our_pod::to_json(&ours)?, "schemaweld's two writers disagree");

    let reader = || contender("k8s-openapi", || openapi_pod::from_json(&text));
    race("own-decode", text.len(), &[contender("schemaweld", || own::pod(&text)), reader()]);
    race("serde-decode", text.len(), &[contender("schemaweld", || our_pod::from_json(&text)), reader()]);
    let writer = || contender("k8s-openapi", || openapi_pod::to_json(&theirs));
    race("own-encode", text.len(), &[contender("schemaweld", || own::pod_to_text(&ours)), writer()]);
    race("serde-encode", text.len(), &[contender("schemaweld", || our_pod::to_json(&ours)), writer()]);
    Ok(())
}
