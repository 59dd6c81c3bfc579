//! Tests TypeScript's support code in place, and a generated package from outside.

use anyhow::Result;
use xshell::cmd;

use crate::project;

/// The npm package that lints and tests the support code.
pub const RUNTIME: &str = "codegen/runtime/typescript";

pub fn run() -> Result<()> {
    let (shell, schemaweld) = (project::shell()?, project::binary()?);
    project::npm_install(&shell, RUNTIME.as_ref())?;
    cmd!(shell, "npm --prefix {RUNTIME} run --silent test").run()?;
    cmd!(shell, "npm --prefix {RUNTIME} run --silent build -- --project tsconfig.browser.json").run()?;

    let package = project::root().join("target/typescript-api/out/typescript");
    cmd!(shell, "{schemaweld} gen --config tests/typescript-api/schemas/schemaweld.toml").run()?;
    project::npm_install(&shell, &package)?;

    // Inside the package's folder, the consumer finds the compiler that is installed there.
    let consumer = package.join("consumer");
    shell.remove_path(&consumer)?;
    shell.create_dir(&consumer)?;
    for file in shell.read_dir("tests/typescript-api/consumer")? {
        shell.copy_file(file, &consumer)?;
    }
    shell.change_dir(&consumer);
    cmd!(shell, "npm pack --silent {package}").run()?;
    cmd!(shell, "npm install --silent --no-audit --no-fund --prefer-offline ./api-0.1.0.tgz").run()?;
    Ok(cmd!(shell, "npm run --silent test").run()?)
}
