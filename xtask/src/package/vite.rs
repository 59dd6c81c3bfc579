//! A web project that has the TypeScript library in its own `src/`.

use std::path::Path;

use anyhow::{Result, ensure};
use schemaweld::Generator;
use xshell::cmd;

use super::copy_fixtures;
use crate::project;

const FILES: [&str; 9] = [
    "schemas/shop.proto",
    "vite/index.html",
    "vite/notes.yaml",
    "vite/package.json",
    "vite/schemaweld.toml",
    "vite/src/main.ts",
    "vite/tsconfig.json",
    "vite/preview.mjs",
    "web/chromium.mjs",
];

/// What `tests/package/vite/src/main.ts` puts on the page.
const ANSWER: &str = "text: hello; refused at tags.1; 10,1,97";

/// Only the schema of a type that the program does not validate has this.
const UNUSED: &str = "^never-bundled$";

pub fn run(scratch: &Path) -> Result<()> {
    let shell = project::shell()?;
    copy_fixtures(&FILES, scratch)?;
    shell.change_dir(scratch.join("vite"));
    Generator::from_config(scratch.join("vite/schemaweld.toml"))?.generate()?;
    cmd!(shell, "npm install --no-audit --no-fund --prefer-offline --loglevel=error").run()?;
    cmd!(shell, "npm run --silent build").run()?;

    ensure!(shell.read_file("src/gen/types/validate/schemas.ts")?.contains(UNUSED), "the unused schema is gone");
    for asset in shell.read_dir("dist/assets")? {
        ensure!(!shell.read_file(&asset)?.contains(UNUSED), "{} has a schema that nothing reaches", asset.display());
    }
    let page = cmd!(shell, "node preview.mjs").read()?;
    ensure!(page.contains(ANSWER), "in Chromium, the page was:\n{page}");
    Ok(())
}
