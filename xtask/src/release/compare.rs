//! `cargo xtask compare`: the release's declarations against ours, on the public test sets.

use std::{
    collections::{BTreeMap, BTreeSet},
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use serde::Deserialize;
use xshell::cmd;

use crate::{cases, project};

const CORRECTIONS: &str = include_str!("../../../tests/conformance/corrections.txt");

#[derive(clap::Args)]
pub struct Arguments {
    /// Only the cases under these folders [default: ../shared/corpus]
    folders: Vec<PathBuf>,
    /// The release's binary [default: built from the repository's history]
    #[arg(long, value_name = "FILE")]
    release: Option<PathBuf>,
}

/// What a `case.json` says about its inputs.
#[derive(Deserialize)]
struct Case {
    inputs: Vec<PathBuf>,
    config: Option<PathBuf>,
    include: Option<Vec<PathBuf>>,
    #[serde(default)]
    ref_map: BTreeMap<String, PathBuf>,
}

/// What one binary made of a case.
struct Output {
    declarations: BTreeSet<String>,
    has_warnings: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let (release, ours) =
        (arguments.release.map_or_else(build_release, |path| Ok(path.canonicalize()?))?, project::binary()?);
    let folders =
        if arguments.folders.is_empty() { vec![project::shared()?.join("corpus")] } else { arguments.folders };
    let (mut kept, mut faults) = (0, 0);
    for folder in cases::folders_of_cases(&folders)? {
        let Some(flags) = flags(&folder.canonicalize()?)? else { continue };
        let name = folder.display();
        let Ok(old) = generate(&release, &flags)? else {
            println!("{name}: the release refuses it, so it has no API to keep");
            continue;
        };
        let found = match generate(&ours, &flags)? {
            Ok(new) => {
                kept += old.declarations.intersection(&new.declarations).count();
                compare(&folder, &old, &new)
            }
            Err(messages) => vec![format!("it is now refused:\n{messages}")],
        };
        found.iter().for_each(|fault| println!("{name}: {fault}"));
        faults += found.len();
    }
    println!("compare: {kept} declarations kept, {faults} faults");
    ensure!(faults == 0 && kept > 0, "the release's API is not kept");
    Ok(())
}

/// What the new output has broken, apart from the listed corrections.
fn compare(folder: &Path, old: &Output, new: &Output) -> Vec<String> {
    let listed = CORRECTIONS.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(": "));
    let corrected = listed.filter(|(case, _)| folder.ends_with(case)).map(|(_, start)| format!("{start} "));
    let mut lost: Vec<&String> = old.declarations.difference(&new.declarations).collect();
    let mut faults = Vec::new();
    for start in corrected {
        if lost.extract_if(.., |line| line.starts_with(&start)).count() == 0 {
            faults.push(format!("{start}is listed as corrected, and has lost nothing"));
        }
    }
    faults.extend(lost.iter().map(|line| format!("lost {line}")));
    faults.extend((new.has_warnings && !old.has_warnings).then(|| "it now fails `--deny-warnings`".to_owned()));
    faults
}

fn build_release() -> Result<PathBuf> {
    let (shell, source) = (project::shell()?, super::source()?);
    shell.set_var("CARGO_TARGET_DIR", source.with_file_name("target"));
    project::cargo_binary(&shell, &source.join("Cargo.toml"), "schemaweld", &["--locked"])
}

/// The arguments of `gen` for a case, unless it is about the project's own schemas.
fn flags(folder: &Path) -> Result<Option<Vec<OsString>>> {
    let case: Case = serde_json::from_slice(&fs::read(folder.join("case.json"))?)?;
    let mut flags: Vec<OsString> = case.inputs.iter().map(|input| folder.join(input).into()).collect();
    flags.extend(case.config.iter().flat_map(|config| ["--config".into(), folder.join(config).into()]));
    if flags.is_empty() {
        return Ok(None);
    }
    let include = case.include.unwrap_or_else(|| Vec::from_iter((!case.inputs.is_empty()).then(|| ".".into())));
    flags.extend(include.iter().flat_map(|each| ["-I".into(), folder.join(each).into()]));
    for (prefix, each) in &case.ref_map {
        flags.push(format!("--ref-map={prefix}={}", folder.join(each).display()).into());
    }
    Ok(Some(flags))
}

/// The inner error is what `gen` said when it refused the inputs.
fn generate(binary: &Path, flags: &[OsString]) -> Result<Result<Output, String>> {
    let (shell, shared, out) = (project::shell()?, project::shared()?, project::work().join("compare"));
    shell.remove_path(&out)?;
    let run = cmd!(shell, "{binary} gen {flags...} --emit rust,typescript --out {out}").ignore_status().output()?;
    if !run.status.success() {
        return Ok(Err(String::from_utf8(run.stderr)?));
    }
    let listing = cmd!(shell, "{shared}/tools/api-listing {out}").read()?;
    Ok(Ok(Output {
        declarations: listing.lines().map(str::to_owned).collect(),
        has_warnings: !String::from_utf8(run.stdout)?.contains(" 0 warnings"),
    }))
}
