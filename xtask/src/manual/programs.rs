//! Builds and runs the manual's Rust and TypeScript blocks.
//!
//! An output for each page would take minutes to build. So the schemas that the pages write under `api/` are
//! generated together, as `schemaweld gen api --api 2 --name acme` does, and every block is built against that.
//! A TypeScript block can also import by path what its own page generated under `src/`.

use std::{
    fs,
    path::{Path, PathBuf},
};

use anyhow::{Result, ensure};
use schemaweld::{Generator, Target};
use serde_json::json;
use xshell::cmd;

use super::{folder, page::Page};
use crate::{driver, project};

/// A package of Rust blocks, with the feature that it turns on in each generated crate that has it.
///
/// There are two, since one with both lists of dependencies would change the features of `serde` and `syn`, and so
/// could not reuse what the other tests have built.
struct Package {
    feature: &'static str,
    dependencies: &'static str,
}

const PLAIN: Package = Package { feature: "validate", dependencies: "prost = '0.14'\nserde_json = '1'\n" };
const GRPC: Package = Package {
    feature: "grpc",
    dependencies: "tokio = { version = '1', features = ['macros', 'rt'] }\ntonic = '0.14'\n",
};

#[derive(Default)]
pub struct Programs {
    /// Each block as a test, in a module that is named for its page and line.
    rust: Vec<String>,
    /// Each block's file, without its extension, from the package's folder.
    typescript: Vec<String>,
}

impl Programs {
    /// Takes a page's programs, and what they need from its scratch folder.
    pub fn add(&mut self, page: &Page, scratch: &Path) -> Result<()> {
        let (shell, name) = (project::shell()?, page.name());
        if !page.blocks.iter().any(|block| block.is_program()) {
            return Ok(());
        }
        for schema in shell.read_dir(scratch.join("api")).unwrap_or_default() {
            let (text, copy) = (fs::read_to_string(&schema)?, folder().join(schema.strip_prefix(scratch)?));
            ensure!(!copy.exists() || fs::read_to_string(&copy)? == text, "another page has {}", copy.display());
            shell.write_file(copy, text)?;
        }
        if scratch.join("src").exists() {
            let copy = shell.create_dir(typescript_folder().join(&name))?;
            cmd!(shell, "cp -R {scratch}/src/. {copy}").quiet().run()?;
        }
        for block in page.blocks.iter().filter(|block| block.is_program()) {
            if block.language == "rust" {
                self.rust.push(format!("mod {name}_{} {{\n{}}}\n", block.line, as_test(&block.text)));
            } else {
                let file = format!("{name}/{}", block.line);
                shell.write_file(typescript_folder().join(format!("{file}.ts")), &block.text)?;
                self.typescript.push(file);
            }
        }
        Ok(())
    }

    pub fn run(&self) -> Result<()> {
        let generator = Generator::new().input(folder().join("api")).api(2).name("acme");
        generator.out(folder().join("generated")).emit([Target::Rust, Target::TypeScript]).generate()?;
        let (grpc, plain): (Vec<&str>, _) =
            self.rust.iter().map(String::as_str).partition(|text| text.contains("tonic"));
        self.run_typescript()?;
        run_rust(&PLAIN, &plain.concat())?;
        run_rust(&GRPC, &grpc.concat())
    }

    fn run_typescript(&self) -> Result<()> {
        let (shell, package, library) = (project::shell()?, typescript_folder(), folder().join("generated/typescript"));
        driver::install_above(&library)?;
        cmd!(shell, "npm --prefix {library} run --silent build").quiet().run()?;
        let dependencies = json!({ "acme": "file:../generated/typescript", "nice-grpc": "^2.1" });
        let manifest = json!({ "type": "module", "dependencies": dependencies });
        shell.write_file(package.join("package.json"), manifest.to_string())?;
        let options = json!({ "strict": true, "module": "nodenext", "target": "es2022", "types": ["node"], "rootDir": ".", "outDir": "dist" });
        shell.write_file(package.join("tsconfig.json"), json!({ "compilerOptions": options }).to_string())?;
        project::npm_install(&shell, &package)?;
        cmd!(shell, "generated/typescript/node_modules/.bin/tsc --project {package}").run()?;
        for file in &self.typescript {
            // grpc-js would send a call to its own machine through the environment's proxy.
            cmd!(shell, "node {package}/dist/{file}.js").env("no_grpc_proxy", "127.0.0.1").quiet().run()?;
        }
        Ok(())
    }
}

fn typescript_folder() -> PathBuf {
    folder().join("typescript-blocks")
}

/// A block is a whole program, or else the body of a function that can use `?`.
fn as_test(block: &str) -> String {
    let test = "#[test]\nfn block() -> Result<(), Box<dyn std::error::Error>>";
    if block.contains("fn main(") {
        format!("{block}{test} {{ main() }}\n")
    } else {
        format!("{test} {{\n{block}Ok(())\n}}\n")
    }
}

fn run_rust(package: &Package, tests: &str) -> Result<()> {
    let Package { feature, dependencies } = package;
    let (shell, folder) = (project::generated_shell()?, folder().join(format!("{feature}-blocks")));
    let mut manifest =
        format!("[workspace]\n[package]\nname = 'manual'\nedition = '2024'\n[dependencies]\n{dependencies}");
    for path in shell.read_dir(folder.with_file_name("generated").join("rust"))? {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        if tests.contains(&format!("acme_{name}::")) {
            let has_feature = shell.read_file(path.join("Cargo.toml"))?.contains(&format!("\n{feature} = "));
            let features = Vec::from_iter(has_feature.then_some(feature));
            manifest += &format!("acme-{name} = {{ path = '../generated/rust/{name}', features = {features:?} }}\n");
        }
    }
    shell.write_file(folder.join("Cargo.toml"), manifest)?;
    shell.write_file(folder.join("src/lib.rs"), format!("#![cfg(test)]\n#![deny(warnings)]\n{tests}"))?;
    driver::reuse_lock(&folder)?;
    Ok(cmd!(shell, "cargo test --quiet --lib --manifest-path {folder}/Cargo.toml").run()?)
}
