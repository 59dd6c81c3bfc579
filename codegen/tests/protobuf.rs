//! Protobuf inputs that are too large, or too binary, to keep as folders.

mod support;

use std::{fs, path::Path, process::Command};

use prost::Message as _;
use prost_types::{FileDescriptorProto, FileDescriptorSet, ServiceDescriptorProto};
use serde_json::Value;
use support::Project;

/// The model of these inputs, or the errors.
fn dump(folder: &Path, arguments: &[&str]) -> Result<Value, String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_schemaweld"));
    let output = command.arg("dump").args(arguments).current_dir(folder).output().unwrap();
    if output.status.success() {
        return Ok(serde_json::from_slice(&output.stdout).unwrap());
    }
    let errors = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(2), "{errors}");
    Err(errors)
}

/// The model of files that each import the next.
fn chain(length: usize, import: &str) -> Result<Value, String> {
    let folder = tempfile::tempdir().unwrap();
    for index in 0..length {
        let line = if index + 1 < length { format!("{import} \"{}.proto\";", index + 1) } else { String::new() };
        let text = format!("syntax = \"proto3\"; {line} message M{index} {{}}");
        fs::write(folder.path().join(format!("{index}.proto")), text).unwrap();
    }
    dump(folder.path(), &["0.proto"])
}

#[test]
fn a_descriptor_set_gives_the_same_types_as_its_sources() {
    let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/models/proto-constructs");
    let names = ["legacy.proto", "modern.proto"];
    let expected = dump(&sources, &names).unwrap();
    let folder = tempfile::tempdir().unwrap();
    for include_imports in [true, false] {
        let mut compiler = protox::Compiler::new([&sources]).unwrap();
        let set = compiler.include_imports(include_imports).open_files(names).unwrap().file_descriptor_set();
        fs::write(folder.path().join("set.binpb"), set.encode_to_vec()).unwrap();
        let model = dump(folder.path(), &["set.binpb"]).unwrap();
        assert_eq!((&model["types"], &model["services"]), (&expected["types"], &expected["services"]));
    }
}

#[test]
fn a_descriptor_set_of_editions_or_bad_names_is_refused() {
    let editions = FileDescriptorProto { syntax: Some("editions".into()), ..Default::default() };
    let service = ServiceDescriptorProto { name: Some("not a name".into()), ..Default::default() };
    let bad_name = FileDescriptorProto { service: vec![service], ..Default::default() };
    let folder = tempfile::tempdir().unwrap();
    for (file, words) in [(editions, "editions are not supported"), (bad_name, "is not an identifier")] {
        fs::write(folder.path().join("set.binpb"), FileDescriptorSet { file: vec![file] }.encode_to_vec()).unwrap();
        assert!(dump(folder.path(), &["set.binpb"]).unwrap_err().contains(words));
    }
}

#[test]
fn deep_nesting_is_refused() {
    let deep = |open: &str, close: &str| open.repeat(100_000) + &close.repeat(100_000);
    let option = "import \"google/protobuf/descriptor.proto\"; message M { M m = 1; } \
                  extend google.protobuf.FileOptions { M m = 50000; } option (m)";
    let bodies = [
        deep("message M {", "}"),
        format!("{option} = {{ {} }};", deep("m {", "}")),
        format!("{option} = {{ {} }};", deep("m <", ">")),
        format!("{option}{} = {{}};", deep(".m", "")),
        format!("package a{};", deep(".a", "")),
    ];
    let folder = tempfile::tempdir().unwrap();
    for body in bodies {
        fs::write(folder.path().join("deep.proto"), format!("syntax = \"proto3\"; {body}")).unwrap();
        assert!(dump(folder.path(), &["deep.proto"]).unwrap_err().contains("nested deeper than"));
    }
}

#[test]
fn brackets_in_comments_and_strings_are_not_nesting() {
    let open = "{".repeat(200);
    let text = format!("// {open}\n/* {open} */ message M {{ optional string s = 1 [default = \"\\\"{open}\"]; }}");
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("flat.proto"), text).unwrap();
    let model = dump(folder.path(), &["flat.proto"]).unwrap();
    assert_eq!(model["types"]["M"]["record"]["fields"][0]["default"], format!("\"{open}"));
}

#[test]
fn only_public_imports_have_a_longest_chain() {
    assert!(chain(2_000, "import").unwrap()["types"]["M0"].is_object());
    assert!(chain(200, "import public").unwrap_err().contains("public imports"));
}

#[test]
fn other_bytes_are_not_a_descriptor_set() {
    let folder = tempfile::tempdir().unwrap();
    for bytes in ["", "plain text"] {
        fs::write(folder.path().join("set.binpb"), bytes).unwrap();
        assert!(dump(folder.path(), &["set.binpb"]).unwrap_err().contains("this is not a descriptor set"));
    }
}

#[test]
fn a_wider_import_changes_nothing() {
    let schema = r#"{"definitions": {"io.k8s.api.v1.Used": {"type": "object", "properties": {"a": {"type": "string"}}},
                                     "io.k8s.api.v1.Other": {"type": "string"}}}"#;
    let narrow = "package k8s.io.api.v1; message Used { optional string a = 1; }";
    let wide = format!("{narrow} message Other {{ optional Used used = 1; }} service Unwanted {{}}");
    let outputs = [narrow, &wide].map(|imported| {
        let input = "package app; import \"api.proto\"; message Request { optional k8s.io.api.v1.Used used = 1; }";
        let project = Project::with(&[("schema.json", schema), ("app.proto", input), ("include/api.proto", imported)]);
        let mut files = project.generate(&["schema.json", "app.proto", "-I", "include", "--out", "out"]);
        files.retain(|path, _| path.starts_with("rust/") || path.starts_with("typescript/"));
        files
    });
    assert!(outputs[0].values().any(|text| text.contains("pub struct Used")));
    assert_eq!(outputs[0], outputs[1]);
}

#[test]
fn comments_become_docs_without_their_markers() {
    let text = "package k8s.io.api.v1;
        /** A block. */
        message Item {
          /// Before.
          /// +optional
          optional string name = 1; // After.
        }";
    let files = Project::with(&[("a.proto", text)]).generate(&["a.proto", "--emit", "rust", "--out", "out"]);
    let types = files.values().find(|text| text.contains("pub struct Item")).unwrap();
    for doc in ["/// A block.\n", "/// Before.\n", "/// After.\n"] {
        assert!(types.contains(doc), "{types}");
    }
    assert!(!types.contains("+optional"), "{types}");
}
