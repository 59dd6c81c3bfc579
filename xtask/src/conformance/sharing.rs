//! Level 2 on real CRDs and APIs: how many types, how readable their names, and what a bump does to them.

use std::{
    collections::{BTreeMap, BTreeSet},
    ffi::OsString,
    fs,
    path::Path,
};

use anyhow::{Result, ensure};
use schemaweld::{Generator, Target};
use serde::Deserialize;
use xshell::cmd;

use crate::{programs::Programs, project};

const CRDS: [&str; 2] = ["crds/gateway-api/crds", "crds/prometheus-operator/crds"];
/// These name most of their types themselves, so their figures are only shown.
const APIS: [&str; 3] =
    ["apis/mcp/schema.json", "apis/digitalocean/specification/DigitalOcean-public.v2.yaml", "apis/openai/openapi.yaml"];

/// What `type-report` prints.
#[derive(Debug, Deserialize)]
struct Report {
    types: usize,
    shapes: usize,
    long_names: usize,
    spelled_out: usize,
}

#[derive(Deserialize)]
struct Stored {
    types: BTreeMap<String, Definition>,
}

#[derive(Deserialize)]
struct Definition {
    ident: String,
    module: String,
    #[serde(default)]
    stands_for: Vec<String>,
    #[serde(default)]
    alias: serde_json::Value,
}

pub fn run() -> Result<()> {
    let (shell, shared, out) = (project::shell()?, project::shared()?, project::work().join("sharing"));
    let corpus = shared.join("corpus");
    for input in CRDS.into_iter().chain(APIS) {
        Generator::new().api(2).input(corpus.join(input)).out(&out).emit([Target::Rust]).generate()?;
        let report: Report =
            serde_json::from_str(&cmd!(shell, "{shared}/tools/type-report {out}").ignore_stderr().read()?)?;
        println!("{input}: {report:?}");
        let is_lean = 10 * report.types <= 11 * report.shapes && 100 * report.long_names <= report.types;
        ensure!(
            report.spelled_out == 0 && (is_lean || APIS.contains(&input)),
            "{input} has too many types or bad names"
        );
    }
    bump(&corpus.join("crds/gateway-api"), &out)?;

    let roots =
        ["--root", "com.coreos.monitoring.v1.Prometheus", "--root", "io.k8s.api.apps.v1.Deployment", "--api", "2"];
    let inputs =
        ["crds/prometheus-operator/crds", "kubernetes/swagger.json"].map(|input| corpus.join(input).into_os_string());
    let programs = Programs::generate(
        "tests/conformance/sharing",
        &Vec::from_iter(inputs.into_iter().chain(roots.map(OsString::from))),
    )?;
    let (rust, typescript) = (programs.rust()?, programs.typescript()?);
    cmd!(shell, "{rust}").quiet().run()?;
    Ok(cmd!(shell, "node {typescript}").quiet().run()?)
}

/// A name that both releases have must still lead to a type that stands at one of the old places.
fn bump(folder: &Path, out: &Path) -> Result<()> {
    let places = |release: &str| -> Result<BTreeMap<(String, String), BTreeSet<String>>> {
        Generator::new().api(2).input(folder.join(release)).out(out).emit([]).generate()?;
        let stored: Stored = serde_json::from_slice(&fs::read(out.join("model.json"))?)?;
        let declaration = |id: &str, def: &Definition| def.alias["type"]["named"].as_str().unwrap_or(id).to_owned();
        let mut places: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
        for (id, def) in &stored.types {
            places.entry(declaration(id, def)).or_default().extend(def.stands_for.iter().chain([id]).cloned());
        }
        let names = stored.types.iter();
        Ok(names
            .map(|(id, def)| ((def.module.clone(), def.ident.clone()), places[&declaration(id, def)].clone()))
            .collect())
    };
    let (old, new) = (places("crds-1.4.0")?, places("crds")?);
    let kept: Vec<_> = old.iter().filter_map(|(name, before)| Some((name, before, new.get(name)?))).collect();
    let moved: Vec<_> = kept.iter().filter(|(_, before, after)| before.is_disjoint(after)).collect();
    println!(
        "Gateway API's bump: {} of {} names stay, and {} change their meaning",
        kept.len(),
        old.len(),
        moved.len()
    );
    ensure!(moved.is_empty(), "{moved:#?}");
    Ok(())
}
