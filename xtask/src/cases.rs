//! Runs case folders: generate, build both drivers, convert, compare. `docs/development.md` has the format.

use std::{
    collections::{BTreeMap, BTreeSet},
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use base64::{Engine, prelude::BASE64_STANDARD};
use bigdecimal::BigDecimal;
use schemaweld::{Generator, Target};
use serde::Deserialize;
use serde_json::{Value, json, value::RawValue};
use walkdir::WalkDir;

use crate::{driver::Driver, project};

#[derive(Deserialize)]
struct Case {
    inputs: Vec<PathBuf>,
    include: Option<Vec<PathBuf>>,
    #[serde(default)]
    ref_map: BTreeMap<String, PathBuf>,
    checks: Vec<Check>,
}

/// JSON is kept as text, so that no digit is lost on the way to the driver.
#[derive(Deserialize)]
#[serde(transparent)]
struct Check(BTreeMap<String, Box<RawValue>>);

pub fn run(folders: &[PathBuf]) -> Result<()> {
    let (mut passed, mut failed) = (0, 0);
    let mut cases = find(folders)?;
    // Cases with the same kinds of input mostly have the same support code, which is then built once for them all.
    cases.sort_by_cached_key(|(_, case)| {
        BTreeSet::from_iter(case.inputs.iter().map(|it| it.extension().map(OsString::from)))
    });
    for (folder, case) in &cases {
        let faults = run_case(folder, case).with_context(|| format!("in {}", folder.display()))?;
        passed += faults.iter().filter(|fault| fault.is_none()).count();
        for fault in faults.into_iter().flatten() {
            failed += 1;
            println!("{} {fault}", folder.display());
        }
    }
    println!("cases: {passed} passed, {failed} failed");
    ensure!(failed == 0 && passed > 0, "the cases did not pass");
    Ok(())
}

/// Each case under these folders, with its own folder.
fn find(folders: &[PathBuf]) -> Result<Vec<(PathBuf, Case)>> {
    let read = |folder: PathBuf| {
        let case = serde_json::from_str(&fs::read_to_string(folder.join("case.json"))?);
        Ok((folder.clone(), case.with_context(|| format!("in {}", folder.display()))?))
    };
    folders_of_cases(folders)?.into_iter().map(read).collect()
}

/// Every folder at or under these that has a `case.json`.
pub fn folders_of_cases(folders: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let entries: Vec<_> =
        folders.iter().flat_map(|folder| WalkDir::new(folder).sort_by_file_name()).collect::<Result<_, _>>()?;
    let files = entries.iter().filter(|entry| entry.file_name() == "case.json");
    Ok(files.filter_map(|file| file.path().parent().map(Path::to_owned)).collect())
}

/// What is wrong with each check's reply in each language, if anything.
fn run_case(folder: &Path, case: &Case) -> Result<Vec<Option<String>>> {
    let out = project::work().join("own");
    generator(case, folder)?.out(&out).emit([Target::Rust, Target::TypeScript]).generate()?;
    let requests: Vec<Value> = case.checks.iter().map(|check| check.request(folder)).collect::<Result<_>>()?;
    let mut faults = Vec::new();
    for driver in Driver::both(&out)? {
        for (index, (check, reply)) in case.checks.iter().zip(driver.ask(&requests)?).enumerate() {
            faults.push(check.fault(folder, &reply)?.map(|why| format!("check {index} [{}]: {why}", driver.language)));
        }
    }
    Ok(faults)
}

/// A case with no inputs has its own config, or else the project's.
fn generator(case: &Case, folder: &Path) -> Result<Generator> {
    if case.inputs.is_empty() {
        let own = folder.join("schemaweld.toml");
        return Ok(Generator::from_config(if own.exists() {
            own
        } else {
            project::root().join("schemas/schemaweld.toml")
        })?);
    }
    let include = case.include.clone().unwrap_or_else(|| vec![".".into()]);
    let generator = case.inputs.iter().fold(Generator::new(), |generator, each| generator.input(folder.join(each)));
    let generator = include.iter().fold(generator, |generator, each| generator.include(folder.join(each)));
    Ok(case.ref_map.iter().fold(generator, |generator, (prefix, each)| generator.ref_map(prefix, folder.join(each))))
}

impl Check {
    fn get(&self, key: &str) -> Option<Value> {
        serde_json::from_str(self.0.get(key)?.get()).ok()
    }

    fn request(&self, folder: &Path) -> Result<Value> {
        let mut request = json!({ "data": self.payload(folder, "data", "from")? });
        for key in ["type", "input", "from", "to", "validate"] {
            self.get(key).into_iter().for_each(|value| request[key] = value);
        }
        Ok(request)
    }

    /// `data` or `expect` as the driver spells it: JSON text, or base64.
    fn payload(&self, folder: &Path, key: &str, side: &str) -> Result<String> {
        let is_json = self.get(side).is_some_and(|format| format == "json");
        if let Some(Value::String(file)) = self.get(&format!("{key}_file")) {
            let bytes = fs::read(folder.join(file))?;
            return Ok(if is_json { String::from_utf8(bytes)? } else { BASE64_STANDARD.encode(bytes) });
        }
        let text = self.0.get(key).with_context(|| format!("a check has no `{key}`"))?.get();
        Ok(if is_json { text.to_owned() } else { serde_json::from_str(text)? })
    }

    fn fault(&self, folder: &Path, reply: &Value) -> Result<Option<String>> {
        if let Some(wanted) = self.get("error") {
            let is_right = reply["error"].as_str().is_some_and(|error| error.contains(wanted.as_str().unwrap_or("")));
            return Ok((!is_right).then(|| format!("want the error {wanted}, got {reply}")));
        }
        let Some(got) = reply["ok"].as_str() else { return Ok(Some(reply.to_string())) };
        let key = if self.0.keys().any(|key| key.starts_with("expect")) { "expect" } else { "data" };
        let want = self.payload(folder, key, "to")?;
        let is_json = self.get("to").is_some_and(|format| format == "json");
        let is_same = if is_json { Exact::parse(&want)? == Exact::parse(got)? } else { want == got };
        Ok((!is_same).then(|| format!("want {want}, got {got}")))
    }
}

/// A JSON value whose numbers are compared exactly, however they are spelled.
#[derive(PartialEq)]
pub enum Exact {
    Object(BTreeMap<String, Exact>),
    Array(Vec<Exact>),
    Number(BigDecimal),
    Other(Value),
}

impl Exact {
    pub fn parse(text: &str) -> Result<Self> {
        let text = text.trim();
        Ok(match text.bytes().next() {
            Some(b'{') => {
                let members: BTreeMap<String, &RawValue> = serde_json::from_str(text)?;
                Self::Object(
                    members.into_iter().map(|(key, raw)| Ok((key, Self::parse(raw.get())?))).collect::<Result<_>>()?,
                )
            }
            Some(b'[') => {
                let items: Vec<&RawValue> = serde_json::from_str(text)?;
                Self::Array(items.into_iter().map(|raw| Self::parse(raw.get())).collect::<Result<_>>()?)
            }
            Some(b'-' | b'0'..=b'9') => Self::Number(text.parse()?),
            _ => Self::Other(serde_json::from_str(text)?),
        })
    }
}
