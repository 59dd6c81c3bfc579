//! The generator as the release offered it: its library, its command line and its files.

mod commands;
mod files;
mod library;

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use serde_json::Value;
use tempfile::TempDir;

/// A file of `tests/release`.
fn released(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/release").join(name)
}

/// A folder with these files.
fn project(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::Builder::new().prefix("project").tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

/// Runs the command in a folder, checks its exit status, and gives its standard output.
fn run(folder: &TempDir, status: i32, arguments: &[&str]) -> String {
    let output = Command::new(env!("CARGO_BIN_EXE_schemaweld")).args(arguments).current_dir(folder).output().unwrap();
    assert_eq!(output.status.code(), Some(status), "{arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn read_json(path: PathBuf) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

const SHOP: &str = r#"syntax = "proto3"; package shop; import "id.proto"; message Item { Id id = 1; } message Till {}"#;
const ID: &str = r#"syntax = "proto3"; package shop; message Id { int32 number = 1; }"#;
const ORDER: &str = r#"{"type": "object", "properties": {"total": {"$ref": "https://example.com/money.json"}}}"#;
const MONEY: &str = r#"{"type": "object", "properties": {"cents": {"type": "integer"}}}"#;
/// It gives a warning.
const TWICE: &str = r#"{"type": "boolean", "type": "string"}"#;

fn small_project() -> TempDir {
    let protos = [("shop.proto", SHOP), ("imports/id.proto", ID)];
    project(&[&protos[..], &[("order.json", ORDER), ("remote/money.json", MONEY), ("twice.json", TWICE)]].concat())
}
