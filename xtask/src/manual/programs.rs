//! Builds and runs the examples, and the manual's Rust and TypeScript blocks.

use anyhow::{Result, ensure};
use serde_json::json;
use xshell::cmd;

use super::folder;
use crate::{driver, project};

/// What both examples print. The bytes are worked out from the field numbers, not by our code.
const ESTIMATE: &str = concat!(
    r#"{"replicaRequirements":{"nodeClaim":{"tolerations":[{"effect":"NoExecute","key":"gpu","operator":"Exists","#,
    r#""tolerationSeconds":300}]},"resourceRequest":{"cpu":"500m","memory":"1Gi"}}}"#,
    "\n",
    "123f0a1d1a1b0a03677075120645786973747322094e6f4578656375746528ac02",
    "120d0a0363707512060a043530306d120f0a066d656d6f727912050a03314769",
);

const MANIFEST: &str = r#"[package]
name = "manual"
edition = "2024"

[dependencies]
prost = "0.14"
serde_json = "1"
acme-shop = { path = "../getting-started/generated/rust/shop", features = ["validate"] }
schemaweld-argo = { path = "../../../../generated/rust/argo", features = ["validate"] }
schemaweld-estimator = { path = "../../../../generated/rust/estimator" }
schemaweld-kubernetes = { path = "../../../../generated/rust/kubernetes" }
schemaweld-pod = { path = "../../../../generated/rust/pod" }

[workspace]
"#;

/// Blocks, each with an identifier that says where it is.
#[derive(Default)]
pub struct Programs {
    pub rust: Vec<(String, String)>,
    pub typescript: Vec<(String, String)>,
}

impl Programs {
    pub fn run(&self) -> Result<()> {
        let (shell, workflow) =
            (project::generated_shell()?, std::fs::read(project::root().join("examples/workflow.json"))?);
        project::npm_install(&shell, "generated/typescript".as_ref())?;
        cmd!(shell, "npm --prefix generated/typescript run --silent build").run()?;
        project::npm_install(&shell, "examples/typescript".as_ref())?;
        let rust = cmd!(shell, "cargo run --quiet --manifest-path examples/rust/Cargo.toml");
        for example in [rust, cmd!(shell, "npm --prefix examples/typescript run --silent start")] {
            let printed = example.stdin(&workflow).read()?;
            ensure!(estimate(&printed)? == estimate(ESTIMATE)?, "an example printed:\n{printed}");
        }
        self.run_rust()?;
        self.run_typescript()
    }

    fn run_rust(&self) -> Result<()> {
        let (shell, package) = (project::generated_shell()?, folder().join("rust-blocks"));
        let tests = self.rust.iter().map(|(place, text)| {
            format!("#[test]\nfn {place}() -> Result<(), Box<dyn std::error::Error>> {{\n{text}Ok(())\n}}\n")
        });
        shell.write_file(package.join("Cargo.toml"), MANIFEST)?;
        shell.write_file(package.join("src/lib.rs"), tests.collect::<String>())?;
        Ok(cmd!(shell, "cargo test --quiet --lib --manifest-path {package}/Cargo.toml").run()?)
    }

    fn run_typescript(&self) -> Result<()> {
        let (shell, package) = (project::shell()?, folder().join("typescript-blocks"));
        let started = folder().join("getting-started/generated/typescript");
        driver::install_above(&started)?;
        cmd!(shell, "npm --prefix {started} run --silent build").run()?;
        let dependencies = json!({
            "acme": "file:../getting-started/generated/typescript",
            "schemaweld": "file:../../../../generated/typescript",
        });
        shell.write_file(
            package.join("package.json"),
            json!({ "type": "module", "dependencies": dependencies }).to_string(),
        )?;
        shell.copy_file("examples/typescript/tsconfig.json", &package)?;
        for (place, text) in &self.typescript {
            shell.write_file(package.join(format!("{place}.ts")), text)?;
        }
        project::npm_install(&shell, &package)?;
        cmd!(shell, "generated/typescript/node_modules/.bin/tsc --project {package}").run()?;
        for (place, _) in &self.typescript {
            cmd!(shell, "node {package}/dist/{place}.js").quiet().run()?;
        }
        Ok(())
    }
}

/// The JSON as a value, since member order is free, and the bytes.
fn estimate(printed: &str) -> Result<(serde_json::Value, &str)> {
    let (json, bytes) = printed.split_once('\n').unwrap_or((printed, ""));
    Ok((serde_json::from_str(json)?, bytes))
}
