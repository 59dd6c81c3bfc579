//! The npm package, installed from its tarball.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use schemaweld::Target;
use xshell::cmd;

use super::{copy_fixtures, generate};
use crate::project;

/// What `tests/package/web/use.mjs` works out, wherever it runs.
const ANSWER: &str = "10,3,119,101,98 web";

pub fn run(scratch: &Path) -> Result<()> {
    let shell = project::shell()?;
    let package = generate(scratch, Target::TypeScript)?.join("typescript");
    project::npm_install(&shell, &package)?;
    shell.change_dir(&package);
    let packed = cmd!(shell, "npm pack --silent").read()?;
    let tarball = package.join(packed.lines().last().context("npm named no tarball")?);

    copy_fixtures(&["web/use.mjs", "web/browse.mjs", "web/chromium.mjs"], scratch)?;
    shell.change_dir(scratch.join("web"));
    shell.write_file("package.json", "{}")?;
    cmd!(shell, "npm install --no-audit --no-fund --prefer-offline --loglevel=error {tarball}").run()?;
    for (place, script) in [("Node", "use.mjs"), ("Chromium", "browse.mjs")] {
        let printed = cmd!(shell, "node {script}").read()?;
        ensure!(printed.contains(ANSWER), "in {place}, the package gave:\n{printed}");
    }
    Ok(())
}
