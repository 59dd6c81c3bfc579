//! How many of the SchemaStore schemas' members are untyped although their schema says more.
//!
//! It reads the model and not the warnings, so it also counts what the generator fails to report.

use std::fs;

use anyhow::{Result, ensure};
use serde_json::Value;
use xshell::cmd;

use crate::project;

const LIMIT_PERCENT: f64 = 1.0;

pub fn run() -> Result<()> {
    let (shell, binary) = (project::shell()?, project::binary()?);
    let mut folders: Vec<_> = fs::read_dir(project::shared()?.join("corpus/schemastore"))?.collect::<Result<_, _>>()?;
    folders.sort_by_key(fs::DirEntry::file_name);
    let (mut declared, mut untyped, mut fallen) = (0, 0, 0);
    for schema in folders.iter().map(|folder| folder.path().join("schema.json")).filter(|schema| schema.exists()) {
        let model: Value = serde_json::from_str(&cmd!(shell, "{binary} dump {schema}").quiet().read()?)?;
        declared += values(&model["rules"]).map(count_properties).sum::<usize>();
        for (id, def) in model["types"].as_object().into_iter().flatten() {
            let rule = def["schema"].as_str().map_or(&Value::Null, |name| &model["rules"][name]);
            let fields = values(&def["record"]["fields"]).filter(|field| field["type"] == "any");
            for name in fields.filter_map(|field| field["name"].as_str()) {
                untyped += 1;
                if describes(rule, name) {
                    fallen += 1;
                    println!("{}: {id}.{name}", schema.display());
                }
            }
        }
    }
    let percent = 100.0 * f64::from(fallen) / declared as f64;
    println!("{declared} declared properties; {untyped} untyped fields, of which {fallen} fell back ({percent:.2}%)");
    ensure!(percent < LIMIT_PERCENT, "{LIMIT_PERCENT}% or more fell back");
    Ok(())
}

/// The members of an object, or the elements of an array.
fn values(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_object().into_iter().flat_map(|members| members.values()).chain(value.as_array().into_iter().flatten())
}

fn count_properties(schema: &Value) -> usize {
    let members = || values(&schema["properties"]);
    let others = values(schema).filter(|value| !std::ptr::eq(*value, &schema["properties"]));
    members().count() + members().chain(others).map(count_properties).sum::<usize>()
}

/// Whether a schema, or one that it combines, has any keyword for a member.
fn describes(schema: &Value, member: &str) -> bool {
    let listed = ["allOf", "anyOf", "oneOf", "dependentSchemas"].into_iter().flat_map(|each| values(&schema[each]));
    let mut combined = listed.chain(["then", "else"].into_iter().filter_map(|each| schema.get(each)));
    values(&schema["properties"][member]).next().is_some() || combined.any(|each| describes(each, member))
}
