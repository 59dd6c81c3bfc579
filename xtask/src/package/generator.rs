//! The generator itself, adopted by another project.

use std::path::Path;

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use super::copy_fixtures;
use crate::{driver::Driver, lint, project};

const SCHEMAS: [&str; 2] = ["schemas/order.json", "schemas/shop.proto"];

/// Builds the generator's dependencies as the workspace does, so that they are built only once.
fn shell_in(folder: &Path) -> Result<Shell> {
    let shell = project::shell()?;
    shell.set_var("CARGO_TARGET_DIR", project::root().join("target"));
    shell.set_var("CARGO_PROFILE_DEV_DEBUG", "0");
    shell.change_dir(folder);
    Ok(shell)
}

pub fn install_package(scratch: &Path) -> Result<()> {
    let (shell, root) = (shell_in(scratch)?, project::root());
    cmd!(shell, "cargo package --manifest-path {root}/codegen/Cargo.toml --no-verify --allow-dirty").run()?;
    let name = concat!("schemaweld-", env!("CARGO_PKG_VERSION"));
    cmd!(shell, "tar -xzmf {root}/target/package/{name}.crate").run()?;
    install_and_use(scratch, &["--path", name])
}

pub fn install_git(scratch: &Path) -> Result<()> {
    let (shell, root) = (shell_in(scratch)?, project::root());
    cmd!(shell, "git clone --quiet --bare {root} repository.git").run()?;
    install_and_use(scratch, &["--git", &format!("file://{}/repository.git", scratch.display()), "schemaweld"])
}

fn install_and_use(scratch: &Path, source: &[&str]) -> Result<()> {
    let shell = shell_in(scratch)?;
    cmd!(shell, "cargo install --quiet --debug --locked --root installed {source...}").run()?;
    let (binary, user) = (scratch.join("installed/bin/schemaweld"), scratch.join("acme"));
    copy_fixtures(&SCHEMAS, &user)?;
    shell.change_dir(&user);
    for command in [&["init"][..], &["gen"], &["gen", "--check"]] {
        cmd!(shell, "{binary} {command...}").run()?;
    }
    let request = serde_json::json!({ "type": "shop.Item", "from": "json", "to": "proto", "data": r#"{"sku":"a"}"# });
    let replies = Driver::rust(&user.join("generated"))?.ask(&[request])?;
    ensure!(replies[0]["ok"] == "CgFh", "the generated driver answered {replies:?}");
    Ok(())
}

pub fn build_script(scratch: &Path) -> Result<()> {
    let (shell, root) = (shell_in(scratch)?, project::root());
    copy_fixtures(&[&SCHEMAS[..], &["build.rs", "src/main.rs"]].concat(), scratch)?;
    let manifest = shell.read_file(root.join("tests/package/manifest.toml"))?;
    shell.write_file("Cargo.toml", manifest.replace("\"../../codegen\"", &format!("{:?}", root.join("codegen"))))?;
    shell.copy_file(root.join("Cargo.lock"), "Cargo.lock")?;

    let printed = cmd!(shell, "cargo run --quiet").read()?;
    ensure!(printed == r#"{"id":"1"} [10, 1, 97]"#, "the project printed {printed}");
    shell.write_file(SCHEMAS[1], shell.read_file(SCHEMAS[1])?.replace("sku = 1", "sku = 3"))?;
    let printed = cmd!(shell, "cargo run --quiet").read()?;
    ensure!(printed == r#"{"id":"1"} [26, 1, 97]"#, "after a schema changed, the project printed {printed}");
    lint::clippy_in(&shell, "Cargo.toml".as_ref())
}

pub fn lean() -> Result<()> {
    let (shell, lean) = (project::shell()?, ["--quiet", "--package=schemaweld", "--no-default-features"]);
    for feature in ["", "cli", "grpc", "reference"] {
        cmd!(shell, "cargo clippy {lean...} --features={feature} -- -D warnings").run()?;
    }
    Ok(cmd!(shell, "cargo test {lean...} --test features").run()?)
}
