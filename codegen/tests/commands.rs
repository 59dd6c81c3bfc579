//! `diff`, `init` and `config-schema`, and `model.json` as they read it.

mod support;

use serde_json::Value;
use support::Project;

const FROZEN: &str = include_str!("frozen/model-1.json");

/// Each change as `field severity kinds`, and the exit status.
fn diff(file: &str, old: &str, new: &str) -> (Vec<String>, i32) {
    let project = Project::with(&[]);
    for (out, text) in [("old", old), ("new", new)] {
        project.write(file, text);
        project.exits(0, &["gen", file, "--out", out, "--emit", "rust,typescript"]);
    }
    let output = project.command(&["diff", "old", "new", "--format", "json"]).output().unwrap();
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let line =
        |change: &Value| format!("{} {} {}", change["field"], change["severity"], change["breaks"]).replace('"', "");
    (report["changes"].as_array().unwrap().iter().map(line).collect(), output.status.code().unwrap())
}

#[test]
fn protobuf_changes_say_what_they_break() {
    let proto = |body: &str| format!("syntax = \"proto3\"; package p; message M {{ {body} }}");
    let edits = [
        ("int32 a = 1; string b = 2;", "b addition [json-new,exhaustive]", 0),
        ("int32 a = 2;", "a breaking [proto-old,proto-new]", 1),
        ("int64 a = 1;", "a breaking [proto-new,json-new,rust,typescript]", 1),
        ("sint32 a = 1;", "a breaking [proto-old,proto-new]", 1),
        ("int32 a = 1 [deprecated = true];", "a neutral []", 0),
    ];
    for (body, change, status) in edits {
        assert_eq!(diff("p.proto", &proto("int32 a = 1;"), &proto(body)), (vec![change.to_owned()], status));
    }
}

#[test]
fn json_schema_changes_say_what_they_break() {
    let schema = |most: u8, more: &str| {
        format!(r#"{{"type": "object", "properties": {{"a": {{"type": "string", "maxLength": {most}}}{more}}}}}"#)
    };
    let edits = [
        (schema(3, ""), "a breaking [json-old]", 1),
        (schema(9, ""), "a addition [json-new]", 0),
        (schema(5, r#", "b": {"type": "integer"}"#), "b addition [exhaustive]", 0),
    ];
    for (new, change, status) in edits {
        assert_eq!(diff("s.json", &schema(5, ""), &new), (vec![change.to_owned()], status));
    }
}

/// The fixture is a released file: never regenerate it.
#[test]
fn format_one_opens_and_bad_models_are_refused() {
    let project = Project::with(&[("one.json", FROZEN)]);
    assert!(project.exits(0, &["diff", "one.json", "one.json"]).contains("No type or service changed"));
    let spoiled = [
        (FROZEN.replacen("\"format\": 1", "\"format\": 2", 1), "newer schemaweld"),
        (FROZEN[..FROZEN.len() / 2].to_owned(), "not a readable model.json"),
        (FROZEN.replacen("\"named\": \"", "\"named\": \"gone.", 1), "inconsistent"),
        ("{}".to_owned(), "not a model.json"),
    ];
    for (text, words) in spoiled {
        project.write("bad.json", text);
        assert!(project.exits(2, &["diff", "one.json", "bad.json"]).contains(words), "{words}");
    }
}

#[test]
fn init_finds_schemas_and_import_folders() {
    let project = Project::with(&[
        (
            "api/shop.proto",
            r#"syntax = "proto3"; package shop; import "base/id.proto"; message Item { base.Id id = 1; }"#,
        ),
        ("third_party/base/id.proto", r#"syntax = "proto3"; package base; message Id {}"#),
        ("order.yaml", "type: object\nproperties: {id: {type: string}}"),
        ("package.json", r#"{"name": "not-a-schema"}"#),
    ]);
    project.exits(0, &["init"]);
    let config: toml::Table = std::fs::read_to_string(project.path("schemaweld.toml")).unwrap().parse().unwrap();
    assert_eq!(config["inputs"], vec!["api/shop.proto", "order.yaml"].into());
    assert_eq!(config["include"], vec!["third_party"].into());
    assert!(project.exits(0, &["gen"]).contains("3 types"));
    assert!(project.exits(2, &["init"]).contains("already exists"));
}

#[test]
fn the_committed_config_schema_is_current() {
    expect_test::expect_file!["../schemaweld.schema.json"].assert_eq(&Project::with(&[]).exits(0, &["config-schema"]));
}
