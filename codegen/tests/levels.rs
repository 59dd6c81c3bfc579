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
