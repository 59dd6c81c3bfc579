//! The emitted tests and `reference`, as far as they can be judged without building them.

use std::{collections::BTreeMap, fs, path::Path};

use schemaweld::{Generator, Target};
use serde_json::{Value, json};

/// The text of each output file, and the warnings.
fn generate(name: &str, text: &str) -> (BTreeMap<String, String>, String) {
    let folder = tempfile::tempdir().unwrap();
    let (input, out) = (folder.path().join(name), folder.path().join("out"));
    fs::write(&input, text).unwrap();
    let targets = [Target::Rust, Target::TypeScript, Target::Tests, Target::Reference];
    let summary = Generator::new().input(input).out(&out).emit(targets).generate().unwrap();
    let mut files = BTreeMap::new();
    read(&out, &out, &mut files);
    (files, summary.warnings.iter().map(ToString::to_string).collect())
}

fn read(root: &Path, folder: &Path, files: &mut BTreeMap<String, String>) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            read(root, &path, files);
        } else {
            let name = path.strip_prefix(root).unwrap().to_string_lossy().replace('\\', "/");
            files.insert(name, fs::read_to_string(&path).unwrap());
        }
    }
}

fn order(members: Value) -> String {
    let holder = json!({ "type": "object", "properties": { "order": { "$ref": "#/$defs/Order" } } });
    json!({ "$defs": { "Holder": holder, "Order": { "type": "object", "properties": members } } }).to_string()
}

#[test]
fn a_new_member_adds_one_line_to_the_tests() {
    let (before, _) = generate("a.json", &order(json!({ "id": { "type": "string" } })));
    let (after, _) = generate("a.json", &order(json!({ "id": { "type": "string" }, "note": { "type": "string" } })));
    let tests = after.iter().filter(|(path, _)| path.contains("/tests/"));
    let changed: Vec<_> = tests.filter(|(path, text)| before[*path] != **text).collect();
    assert_eq!(changed.len(), 2, "one description for each language");
    for (path, text) in changed {
        assert_eq!(text.replace("  {\"name\":\"note\",\"of\":\"$string\"}\n", ""), before[path]);
    }
}

#[test]
fn a_type_whose_smallest_value_is_huge_gets_no_test() {
    let level = |n: usize| format!("message M{n} {{ required M{0} a = 1; required M{0} b = 2; }}\n", n + 1);
    let text = format!("syntax = \"proto2\";\n{}message M60 {{}}", (0..60).map(level).collect::<String>());
    let (files, warnings) = generate("a.proto", &text);
    assert!(warnings.contains("no prost-build types"), "{warnings}");
    let tests = &files["rust/tests/src/types.rs"];
    assert!(tests.contains("fn M55()") && !tests.contains("fn M0()"), "{tests}");
}

#[test]
fn what_typify_cannot_handle_is_a_named_warning() {
    let members = json!({ "id": { "type": "object", "patternProperties": { "^a": { "type": "string" } } } });
    let (files, warnings) = generate("a.json", &order(members));
    assert!(warnings.contains("typify cannot handle `patternProperties`") && warnings.contains("a.json"), "{warnings}");
    assert!(files["rust/reference/src/types.rs"].contains("fn Holder()"));
}

#[test]
fn what_prost_cannot_handle_is_a_named_warning() {
    let (files, warnings) = generate("a.proto", "syntax = \"proto3\"; message foo_bar {} message FooBar {}");
    assert!(warnings.contains("no prost-build types") && warnings.contains("a.proto"), "{warnings}");
    assert!(!files.contains_key("rust/reference/src/by_prost.rs"));
}
