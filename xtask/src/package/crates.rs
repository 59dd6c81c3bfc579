//! The generated crates, vendored and packaged.

use std::path::Path;

use anyhow::{Context, Result};
use schemaweld::Target;
use serde_json::Value;
use xshell::{Shell, cmd};

use super::generate;
use crate::project;

pub fn features(scratch: &Path) -> Result<()> {
    let (shell, binary) = (project::generated_shell()?, project::binary()?);
    let out = generate(scratch, Target::Rust)?;
    for package in published(&shell, &out)? {
        let manifest = Path::new(package["manifest_path"].as_str().context("a package has a manifest")?);
        let folder = manifest.parent().and_then(Path::file_name).context("a crate has a folder")?;
        if folder == "runtime" {
            continue;
        }
        let to = scratch.join("vendored").join(folder);
        cmd!(shell, "{binary} vendor {folder} --from {out} --to {to}").run()?;
        let manifest = to.join(folder).join("Cargo.toml");
        let features = package["features"].as_object().into_iter().flat_map(|features| features.keys());
        for feature in features.map(String::as_str).chain([""]) {
            let flags = ["--no-default-features", "--features", feature];
            let check = cmd!(shell, "cargo check --quiet --manifest-path {manifest} {flags...}");
            let warnings = check.ignore_status().output()?;
            let printed = String::from_utf8_lossy(&warnings.stderr);
            anyhow::ensure!(warnings.status.success() && printed.is_empty(), "{folder:?} with `{feature}`:\n{printed}");
        }
    }
    Ok(())
}

/// Together, since each needs siblings that no registry has yet.
pub fn package(scratch: &Path) -> Result<()> {
    let shell = project::generated_shell()?;
    let out = generate(scratch, Target::Rust)?;
    let packages = published(&shell, &out)?;
    let flags = packages.iter().filter_map(|package| package["name"].as_str()).flat_map(|name| ["--package", name]);
    Ok(cmd!(shell, "cargo package --manifest-path {out}/rust/Cargo.toml {flags...}").run()?)
}

fn published(shell: &Shell, out: &Path) -> Result<Vec<Value>> {
    let text =
        cmd!(shell, "cargo metadata --no-deps --format-version 1 --manifest-path {out}/rust/Cargo.toml").read()?;
    let metadata: Value = serde_json::from_str(&text)?;
    let packages = metadata["packages"].as_array().into_iter().flatten();
    Ok(packages.filter(|package| package["publish"].is_null()).cloned().collect())
}
