//! Runs programs on the types of API level 2, together with those types' generated tests.

use anyhow::Result;
use schemaweld::Generator;
use xshell::cmd;

use crate::{driver, project};

pub fn run() -> Result<()> {
    let (fixtures, out) = (project::root().join("tests/types"), project::work().join("types"));
    Generator::from_config(fixtures.join("schemaweld.toml"))?.out(&out).deny_warnings(true).generate()?;
    driver::install_above(&out.join("typescript"))?;
    driver::reuse_lock(&out.join("rust"))?;

    let shell = project::generated_shell()?;
    for name in ["programs.rs", "kubernetes.rs", "programs.test.ts", "kubernetes.test.ts"] {
        let folder = if name.ends_with(".rs") { "rust/tests/tests" } else { "typescript/tests" };
        shell.write_file(out.join(folder).join(name), shell.read_file(fixtures.join(name))?)?;
    }
    let package = ["--quiet", "--package", "zoo-tests", "--all-targets"];
    cmd!(shell, "cargo test --manifest-path {out}/rust/Cargo.toml {package...}").run()?;
    cmd!(shell, "cargo clippy --manifest-path {out}/rust/Cargo.toml {package...} -- -D warnings").run()?;
    Ok(cmd!(shell, "npm --prefix {out}/typescript --silent test").run()?)
}
