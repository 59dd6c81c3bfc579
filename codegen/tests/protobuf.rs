//! Protobuf inputs that are too large, or too binary, to keep as folders.

mod support;

use std::{fs, path::Path, process::Command};

use prost::Message as _;
use prost_types::{
    FileDescriptorProto, FileDescriptorSet, ServiceDescriptorProto, SourceCodeInfo, source_code_info::Location,
};
use schemaweld::Generator;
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
    let whole = Generator::new().input(sources.join(names[0])).input(sources.join(names[1])).descriptor_set().unwrap();
    let mut without_imports = FileDescriptorSet::decode(whole.as_slice()).unwrap();
    without_imports.file.retain(|file| names.contains(&file.name()));
    let folder = tempfile::tempdir().unwrap();
    for set in [whole, without_imports.encode_to_vec()] {
        fs::write(folder.path().join("set.binpb"), set).unwrap();
        let model = dump(folder.path(), &["set.binpb"]).unwrap();
        assert_eq!((&model["types"], &model["services"]), (&expected["types"], &expected["services"]));
    }
}

#[test]
fn a_descriptor_set_of_editions_gives_the_same_types_too() {
    let sources = Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/models/proto-editions");
    let project = Project::with(&[]);
    project.write("set.binpb", Generator::new().input(&sources).descriptor_set().unwrap());
    assert_eq!(dump(&project.path(""), &["set.binpb"]).unwrap()["types"], dump(&sources, &["."]).unwrap()["types"]);
}

#[test]
fn a_descriptor_set_keeps_its_comments() {
    let comment = |path: &[i32], text: &str| Location {
        path: path.into(),
        leading_comments: Some(text.into()),
        ..Default::default()
    };
    let project = Project::with(&[("a.proto", "message A { optional bool a = 1; optional bool b = 2; }")]);
    let set = Generator::new().input(project.path("a.proto")).descriptor_set().unwrap();
    let mut set = FileDescriptorSet::decode(set.as_slice()).unwrap();
    let location = vec![comment(&[4, 0], " The message.\n"), comment(&[4, 0, 2, 1], " The second.\n")];
    set.file[0].source_code_info = Some(SourceCodeInfo { location });
    project.write("set.binpb", set.encode_to_vec());
    let files = project.generate(&["set.binpb", "--emit", "rust", "--out", "out"]);
    let types = files.values().find(|text| text.contains("pub struct A ")).unwrap();
    assert!(types.contains("/// The message.\n") && types.contains("/// The second.\n    pub b:"), "{types}");
}

#[test]
fn an_empty_file_and_a_comment_in_latin_1_get_warnings() {
    let project = Project::with(&[("empty.proto", "")]);
    project.write("comment.proto", b"// Ren\xe9\nmessage A {}");
    project.write("string.proto", b"message A { optional string a = 1 [default = 'Ren\xe9']; }");
    for (name, words) in [("empty.proto", "this file is empty"), ("comment.proto", "this comment is not UTF-8")] {
        project.generate(&[name, "--out", "out"]);
        project.refuses(&[name, "--deny-warnings"], &[words]);
    }
    project.refuses(&["string.proto"], &["string.proto:1:50", "save it as UTF-8"]);
}

#[test]
fn a_descriptor_set_of_no_known_edition_or_bad_names_is_refused() {
    let editions = FileDescriptorProto { syntax: Some("editions".into()), ..Default::default() };
    let service = ServiceDescriptorProto { name: Some("not a name".into()), ..Default::default() };
    let bad_name = FileDescriptorProto { service: vec![service], ..Default::default() };
    let folder = tempfile::tempdir().unwrap();
    for (file, words) in [(editions, "the edition is none of"), (bad_name, "is not an identifier")] {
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
    ];
    let folder = tempfile::tempdir().unwrap();
    for body in bodies {
        fs::write(folder.path().join("deep.proto"), format!("syntax = \"proto3\"; {body}")).unwrap();
        assert!(dump(folder.path(), &["deep.proto"]).unwrap_err().contains("nested deeper than"));
    }
}

#[test]
fn long_names_and_copies_are_bounded() {
    let ranges = (1..4_000).map(|number| number.to_string()).collect::<Vec<_>>().join(",");
    let options = vec!["(a) = 1"; 4_000].join(",");
    for (text, words) in [
        (format!("package a{};", ".a".repeat(100_000)), "name is too long"),
        (format!("message {} {{}}", "A".repeat(100_000)), "longer than the limit"),
        (format!("message A {{ extensions {ranges} [{options}]; }}"), "larger than the limit"),
    ] {
        Project::with(&[("a.proto", &text)]).refuses(&["a.proto"], &[words]);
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
fn imports_have_no_longest_chain() {
    assert!(chain(2_000, "import").unwrap()["types"]["M0"].is_object());
    assert!(chain(200, "import public").unwrap()["types"]["M0"].is_object());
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

/// The text of the Rust file that declares a struct.
fn declaring(project: &Project, arguments: &[&str], name: &str) -> String {
    let files = project.generate(&[arguments, &["--emit", "rust", "--out", "out"]].concat());
    files.into_values().find(|text| text.contains(&format!("pub struct {name} "))).unwrap()
}

#[test]
fn level_1_keeps_the_messages_of_its_own_descriptor_proto() {
    let text =
        "import 'google/protobuf/descriptor.proto'; message A { optional google.protobuf.FileDescriptorProto a = 1; }";
    let project = Project::with(&[("a.proto", text)]);
    for (level, is_newest) in [("1", false), ("2", true)] {
        let types = declaring(&project, &["a.proto", "--api", level], "FileOptions");
        assert_eq!(types.contains("pub option_dependency:"), is_newest);
        assert_eq!(types.contains("pub php_generic_services:"), !is_newest);
    }
}

#[test]
fn rules_that_are_not_checked_and_a_method_that_hides_the_clients_get_notes() {
    let rules = "package buf.validate; import 'google/protobuf/descriptor.proto';
                 extend google.protobuf.FieldOptions { optional bool field = 1159; }";
    let text = "import 'rules.proto'; message A { optional int32 a = 1 [(buf.validate.field) = true]; } message B {}
                service S { rpc GetChannel(A) returns (B); }";
    let project = Project::with(&[("a.proto", text), ("rules.proto", rules)]);
    let generator = Generator::new().input(project.path("a.proto")).out(project.path("out")).deny_warnings(true);
    let notes = generator.api(1).check().unwrap().notes;
    let notes: Vec<&str> = notes.iter().map(|note| note.message()).collect();
    assert!(notes[0].starts_with("`A` has protovalidate") && notes[1].contains("`getChannel` of `S`"), "{notes:?}");
}
