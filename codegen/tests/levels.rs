//! Choosing an API level.

mod support;

use support::Project;

const SCHEMA: &str = r#"{"type": "object", "properties": {"id": {"type": "string"}}}"#;

#[test]
fn a_run_that_names_no_level_gets_one_line_and_no_warning() {
    let project = Project::with(&[("order.json", SCHEMA)]);
    let printed = project.exits(0, &["gen", "order.json", "--emit", "typescript", "--deny-warnings"]);
    let lines: Vec<&str> = printed.lines().collect();
    assert!(lines[0].ends_with("0 warnings"), "{printed}");
    assert_eq!(lines[1..], ["note: this is API level 1; set `api = 2` or pass `--api 2` for better types"]);
    for level in ["1", "2"] {
        assert!(!project.exits(0, &["gen", "order.json", "--emit", "typescript", "--api", level]).contains("note"));
    }
}

#[test]
fn a_level_that_does_not_exist_is_refused() {
    let project = Project::with(&[("order.json", SCHEMA), ("schemaweld.toml", "inputs = ['order.json']\napi = 3")]);
    project.refuses(&[], &["schemaweld.toml:2:", "there is no API level 3"]);
    assert!(project.exits(2, &["gen", "--api", "0"]).contains("1..=2"));
    let error = schemaweld::Generator::new().input(project.path("order.json")).api(7).check().unwrap_err();
    assert!(error.to_string().contains("there is no API level 7"));
}

#[test]
fn level_two_has_a_part_of_the_support_code_only_if_a_type_uses_it() {
    let parts = [
        (r#"{"enum": ["a", "b"]}"#, "rust/runtime/src/enums.rs"),
        (r#"{"enum": ["a", "b"]}"#, "typescript/src/runtime/enums.ts"),
        (r#"{"type": ["string", "null"]}"#, "rust/runtime/src/nullable.rs"),
        (r#"{"properties": {"a": {"type": "string"}}}"#, "rust/runtime/src/loose.rs"),
        (r#"{"type": ["string", "boolean"]}"#, "typescript/src/runtime/union.ts"),
    ];
    for (member, file) in parts {
        let user = SCHEMA.replace(r#"{"type": "string"}"#, member);
        for (schema, level, is_there) in [(SCHEMA, "1", true), (SCHEMA, "2", false), (&user, "2", true)] {
            let project = Project::with(&[("order.json", schema)]);
            project.exits(0, &["gen", "order.json", "--emit", "rust,typescript", "--api", level, "--out", "out"]);
            assert_eq!(project.path("out").join(file).exists(), is_there, "{file} for {schema} at level {level}");
        }
    }
}
