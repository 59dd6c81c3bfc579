//! `run-kopium OUT CRD...` writes kopium's types for each CustomResourceDefinition, and a `mod.rs` that lists them.

use std::{env, fs, path::PathBuf};

use anyhow::{Context, Result};
use k8s_openapi::apiextensions_apiserver::pkg::apis::apiextensions::v1::CustomResourceDefinition;

fn main() -> Result<()> {
    let mut arguments = env::args_os().skip(1).map(PathBuf::from);
    let out = arguments.next().context("expected a folder and inputs")?;
    fs::create_dir_all(&out)?;
    // Neither side gets kube-rs's traits.
    let generator = kopium::TypeGenerator::builder().hide_kube(true).build();
    let mut modules = String::new();
    for path in arguments {
        let crd: CustomResourceDefinition = serde_yaml::from_str(&fs::read_to_string(path)?)?;
        let name = &crd.spec.names.plural;
        fs::write(out.join(format!("{name}.rs")), generator.generate_rust_types_for(&crd, None::<&str>)?)?;
        modules += &format!("pub mod {name};\n");
    }
    Ok(fs::write(out.join("mod.rs"), modules)?)
}
