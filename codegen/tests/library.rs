//! The library as a Rust program calls it.

use std::fs;

use schemaweld::{Generator, diff};

#[test]
fn an_error_gives_each_problem_with_its_places() {
    let folder = tempfile::tempdir().unwrap();
    let (one, two) = (folder.path().join("one.json"), folder.path().join("two.json"));
    fs::write(&one, "{\"$defs\": {\n  \"shop.Id\": {\"type\": \"string\"}}}").unwrap();
    fs::write(&two, "{\"$defs\": {\n\n \"shop.Id\": {\"type\": \"boolean\"}}}").unwrap();

    let error = Generator::new().input(&one).input(&two).out(folder.path().join("out")).check().unwrap_err();
    let [problem] = error.diagnostics() else { panic!("{error}") };
    assert!(problem.is_error());
    assert!(problem.message().contains("`shop.Id`") && !problem.message().contains('\n'), "{problem}");
    assert!(problem.help().unwrap().lines().all(|line| problem.to_string().contains(line.trim())), "{problem}");
    let location = problem.location().unwrap();
    assert_eq!((location.path, location.line, location.column), (two.as_path(), 3, 2));
    let related: Vec<String> = problem.related().map(|(location, _)| location.to_string()).collect();
    assert_eq!(related, [format!("{}:2:3", one.display())]);
}

#[test]
fn a_warning_is_an_error_only_when_denied() {
    let folder = tempfile::tempdir().unwrap();
    let schema = folder.path().join("id.json");
    fs::write(&schema, r#"{"type": "boolean", "type": "string"}"#).unwrap();

    let generator = Generator::new().input(&schema).out(folder.path().join("out"));
    let warnings = generator.check().unwrap().warnings;
    assert_eq!(warnings.iter().map(|each| each.is_error()).collect::<Vec<_>>(), [false]);
    let error = generator.deny_warnings(true).check().unwrap_err();
    assert!(error.diagnostics()[0].is_error());
    assert_eq!(error.diagnostics()[0].message(), warnings[0].message());
}

#[test]
fn a_repeated_key_is_reported_in_a_file_that_is_only_referred_to() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("order.json"), r#"{"type": "array", "items": {"$ref": "id.json"}}"#).unwrap();
    fs::write(folder.path().join("id.json"), r#"{"type": "boolean", "type": "string"}"#).unwrap();

    let generator = Generator::new().input(folder.path().join("order.json")).out(folder.path().join("out"));
    let (one, two) = (generator.clone().api(1).check().unwrap(), generator.api(2).check().unwrap());
    assert_eq!((one.warnings.len(), two.warnings.len()), (0, 1));
    assert_eq!(one.notes[0].message(), two.warnings[0].message());
    assert!(two.warnings[0].location().unwrap().path.ends_with("id.json"));
}

#[test]
fn diff_gives_each_change() {
    let folder = tempfile::tempdir().unwrap();
    let [old, new] = [1, 2].map(|number| {
        let (schema, out) = (folder.path().join("id.proto"), folder.path().join(number.to_string()));
        fs::write(&schema, format!("syntax = \"proto3\"; package shop; message Id {{ int32 value = {number}; }}"))
            .unwrap();
        Generator::new().input(schema).out(&out).emit([]).generate().unwrap();
        out
    });

    let report = diff::compare(&old, new.join("model.json")).unwrap();
    assert!(report.is_breaking() && report.breaks(diff::Break::ProtoOld) && !report.breaks(diff::Break::Rust));
    let [change] = report.changes() else { panic!("{}", report.to_text()) };
    assert_eq!((change.subject.as_str(), change.member.as_deref()), ("shop.Id", Some("value")));
    assert_eq!(change.severity, diff::Severity::Breaking);
    assert!(diff::compare(&old, &old).unwrap().changes().is_empty());
    assert!(diff::compare(&old, folder.path()).unwrap_err().to_string().contains("cannot read"));
}
