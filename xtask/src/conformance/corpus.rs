//! Runs public case folders with the runner that comes with them.

use std::{collections::BTreeMap, fs, path::PathBuf};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};
use xshell::cmd;

use crate::{cases, project};

/// A case about the project's own schemas. Its JSON is kept as text, so that no digit is lost.
#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct OwnCase {
    about: String,
    inputs: [(); 0],
    checks: Vec<BTreeMap<String, Box<RawValue>>>,
}

/// Every check under these folders of `../shared` must pass in both languages.
pub fn whole(folders: &[&str], flags: &[String]) -> Result<()> {
    let (shell, shared, binary) = (project::shell()?, project::shared()?, project::binary()?);
    let folders: Vec<PathBuf> = folders.iter().map(|folder| shared.join(folder)).collect();
    let folders = join_own_cases(cases::folders_of_cases(&folders)?)?;
    Ok(cmd!(shell, "{shared}/tools/run-cases --bin {binary} {flags...} {folders...}").quiet().run()?)
}

/// Makes one case of all those about the project's own schemas, so that their code is built once.
fn join_own_cases(folders: Vec<PathBuf>) -> Result<Vec<PathBuf>> {
    let (mut joined, mut others) = (OwnCase::default(), Vec::new());
    for folder in folders {
        let Ok(OwnCase { mut checks, .. }) = serde_json::from_slice(&fs::read(folder.join("case.json"))?) else {
            others.push(folder);
            continue;
        };
        for (_, file) in checks.iter_mut().flatten().filter(|(key, _)| key.ends_with("_file")) {
            *file = to_raw_value(&folder.join(serde_json::from_str::<PathBuf>(file.get())?))?;
        }
        println!("the joined case has {} from check {}", folder.display(), joined.checks.len());
        joined.checks.extend(checks);
    }
    if !joined.checks.is_empty() {
        let folder = project::work().join("joined");
        project::shell()?.write_file(folder.join("case.json"), serde_json::to_string(&joined)?)?;
        others.push(folder);
    }
    Ok(others)
}
