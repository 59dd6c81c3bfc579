//! Checks `verdicts.yaml` against the server, and writes it out as a case for the drivers.

use std::{collections::BTreeMap, fs, path::Path};

use anyhow::{Result, ensure};
use kube::Client;
use serde::Deserialize;
use serde_json::{Map, Value, json};

#[derive(Deserialize)]
struct Verdicts {
    holds: Vec<String>,
    newer: Vec<String>,
    fails: Vec<String>,
    formats: BTreeMap<String, (Vec<Value>, Vec<Value>)>,
    schemas: Vec<Probe>,
}

/// One schema, and values for it.
#[derive(Default, Deserialize)]
struct Probe {
    schema: Value,
    accepted: Vec<Value>,
    refused: Vec<Value>,
    /// What each refusal says.
    message: Option<String>,
}

impl Probe {
    fn of_rule(rule: &String, holds: bool) -> Self {
        let schema = json!({ "type": "boolean", "x-kubernetes-validations": [{ "rule": rule }] });
        let (accepted, refused) = [Value::Bool(true)].into_iter().partition(|_| holds);
        Self { schema, accepted, refused, message: (!holds).then(|| "evaluating rule".to_owned()) }
    }
}

pub async fn run(client: &Client, case: &Path) -> Result<()> {
    let Verdicts { holds, newer, fails, formats, schemas: mut probes } =
        serde_saphyr::from_str(include_str!("../verdicts.yaml"))?;
    probes.extend(holds.iter().map(|rule| Probe::of_rule(rule, true)));
    probes.extend(fails.iter().map(|rule| Probe::of_rule(rule, false)));
    probes.extend(formats.into_iter().map(|(format, (accepted, refused))| Probe {
        schema: json!({ "type": "string", "format": format }),
        accepted,
        refused,
        message: None,
    }));

    crate::install(client, &definition(&probes).to_string()).await?;
    let asked = checks(&probes);
    for check in &asked {
        let refusal = crate::try_create(client, "/apis/example.com/v1/probes", &check["data"]).await.err();
        let agrees = match (&refusal, &check["error"]) {
            (Some(refusal), Value::String(message)) => refusal.to_string().contains(message),
            (refusal, error) => refusal.is_none() == error.is_null(),
        };
        ensure!(agrees, "the server disagrees with {check}: {refusal:?}");
    }
    println!("verdicts: the server gives all {}", asked.len());

    probes.extend(newer.iter().map(|rule| Probe::of_rule(rule, true)));
    fs::create_dir_all(case)?;
    fs::write(case.join("probes.json"), definition(&probes).to_string())?;
    fs::write(case.join("schemaweld.toml"), "api = 2\ninputs = [\"probes.json\"]\n")?;
    let checks = checks(&probes);
    Ok(fs::write(case.join("case.json"), json!({ "inputs": [], "checks": checks }).to_string())?)
}

fn definition(probes: &[Probe]) -> Value {
    let members: Map<_, _> =
        probes.iter().zip(0..).map(|(probe, at)| (format!("p{at}"), probe.schema.clone())).collect();
    let schema = json!({ "openAPIV3Schema": { "type": "object", "properties": members } });
    json!({
        "apiVersion": "apiextensions.k8s.io/v1",
        "kind": "CustomResourceDefinition",
        "metadata": { "name": "probes.example.com" },
        "spec": {
            "group": "example.com",
            "scope": "Cluster",
            "names": { "kind": "Probe", "plural": "probes" },
            "versions": [{ "name": "v1", "served": true, "storage": true, "schema": schema }],
        },
    })
}

fn checks(probes: &[Probe]) -> Vec<Value> {
    let mut checks = Vec::new();
    for (index, probe) in probes.iter().enumerate() {
        let refused = probe.refused.iter().map(|value| (value, Some(probe.message.clone().unwrap_or_default())));
        for (value, error) in probe.accepted.iter().map(|value| (value, None)).chain(refused) {
            let mut data = json!({ "apiVersion": "example.com/v1", "kind": "Probe", "metadata": { "name": "probe" } });
            data[format!("p{index}")] = value.clone();
            let mut check = json!({ "type": "com.example.v1.Probe", "from": "json", "to": "json", "validate": true });
            check["data"] = data;
            error.into_iter().for_each(|message| check["error"] = message.into());
            checks.push(check);
        }
    }
    checks
}
