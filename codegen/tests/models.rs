//! Runs each folder in `tests/models`, and compares the model or the errors with the expected file.
//!
//! `UPDATE_EXPECT=1` rewrites the expected files. `ONLY=name` runs one folder.

use std::{fs, panic, path::Path, process::Command};

use expect_test::expect_file;
use serde_json::Value;

#[test]
fn models() {
    let mut failed = Vec::new();
    let only = std::env::var("ONLY").unwrap_or_default();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/models")).unwrap() {
        let folder = entry.unwrap().path();
        if (only.is_empty() || folder.ends_with(&only)) && panic::catch_unwind(|| check(&folder)).is_err() {
            failed.push(folder);
        }
    }
    assert!(failed.is_empty(), "{failed:#?}");
}

fn check(folder: &Path) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_schemaweld"));
    command.arg("dump").current_dir(folder);
    if !folder.join("schemaweld.toml").exists() {
        command.args([".", "-I", "."]);
    }
    let output = command.output().unwrap();
    let here = format!("{}/", folder.canonicalize().unwrap().display());
    let messages = String::from_utf8(output.stderr).unwrap().replace(&here, "");
    if output.status.success() {
        assert!(!folder.join("errors.txt").exists(), "the errors are gone");
        let model = serde_json::from_slice(&output.stdout).unwrap();
        expect_file![folder.join("model.txt")].assert_eq(&(outline(&model) + &messages));
    } else {
        assert_eq!(output.status.code(), Some(2), "{messages}");
        assert!(!folder.join("model.txt").exists(), "{messages}");
        expect_file![folder.join("errors.txt")].assert_eq(&messages);
    }
}

/// A line for each type and service, and one for each of its members.
fn outline(model: &Value) -> String {
    let types = model["types"].as_object().into_iter().flatten().map(|(id, def)| (id.as_str(), def));
    let services =
        model["services"].as_array().into_iter().flatten().map(|each| (each["name"].as_str().unwrap(), each));
    let mut text = String::new();
    for (id, def) in types.chain(services) {
        let mut members = String::new();
        let facts = facts(def, &mut members);
        text += &format!(
            "{}::{} ({id}) {facts}\n{members}",
            def["module"].as_str().unwrap(),
            def["ident"].as_str().unwrap()
        );
    }
    text
}

fn facts(value: &Value, members: &mut String) -> String {
    let Value::Object(object) = value else { return value.to_string().replace('"', "") };
    let mut words = Vec::new();
    for (key, value) in object {
        match (key.as_str(), value) {
            ("module" | "package" | "schema" | "proto_name" | "traits", _) => {}
            ("ident", _) if object.contains_key("module") => {}
            ("typescript", _) if object.get("name") == Some(value) => {}
            ("fields" | "values" | "variants" | "rest" | "oneofs" | "methods", Value::Array(items)) => {
                for item in items {
                    *members += &format!("    {}\n", facts(item, &mut String::new()));
                }
            }
            ("record" | "enum" | "union" | "alias", _) => words.push(format!("{key} {}", facts(value, members))),
            ("name", _) => words.push(value.to_string()),
            (_, Value::Bool(true)) => words.push(key.clone()),
            _ => words.push(format!("{key}={}", value.to_string().replace('"', ""))),
        }
    }
    words.join(" ").trim_end().to_owned()
}
