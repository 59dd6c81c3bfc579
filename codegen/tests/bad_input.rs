//! Bad input gives exit 2, a place and a remedy, and leaves the old output as it was.

mod support;

use support::Project;

const GOOD: &str = r#"{"type": "object", "properties": {"id": {"type": "string"}}}"#;

/// Generates from a good schema, and then from that and the bad file.
fn refuses(name: &str, text: &str, words: &[&str]) {
    let project = Project::with(&[("good.json", GOOD), (name, text)]);
    project.generate(&["good.json", "--out", "out"]);
    project.refuses(&["good.json", name, "--out", "out"], words);
}

#[test]
fn empty_and_cut_off_files() {
    refuses("a.json", " \n", &["a.json:1:1", "empty"]);
    refuses("a.yaml", "# nothing\n", &["a.yaml:1:1", "empty"]);
    refuses("a.json", "{\n\"type\": \"obj", &["a.json:2:", "cut off"]);
    refuses("a.proto", "syntax = \"proto3\";\nmessage A {\n  string a", &["a.proto:3:"]);
}

#[test]
fn bad_schemas() {
    refuses("a.json", "{\n\"type\": \"strnig\"}", &["a.json:2:1", "string"]);
    refuses("a.yaml", "---\n---\nproperties:\n  a:\n    type: strnig\n", &["a.yaml:5:5", "string"]);
    refuses("a.json", r##"{"$ref": "#/$defs/Adress", "$defs": {"Address": {}}}"##, &["a.json:1:2", "Address"]);
    refuses("a.json", r##"{"$defs": {"A": {"$ref": "#/$defs/B"}, "B": {"$ref": "#/$defs/A"}}}"##, &["a.json:1:"]);
    refuses("a.json", r#"{"$ref": "https://schemas.example/b.json"}"#, &["a.json:1:2", "--ref-map"]);
    refuses("a.txt", GOOD, &["a.txt", ".json"]);
}

#[test]
fn bad_protos() {
    refuses("a.proto", "syntax = \"proto3\";\nimport \"gone.proto\";\n", &["a.proto:2:", "gone.proto", "-I"]);
    refuses("a.proto", "syntax = \"proto3\";\nmessage A {\n  bool a = 1;\n  bool b = 1;\n}\n", &["a.proto:4:"]);
    refuses("a.proto", "edition = \"2099\";\nmessage A {}\n", &["a.proto:1:", "dition"]);
}

#[test]
fn every_problem_is_in_one_run() {
    let project = Project::with(&[
        ("schemaweld.toml", "inputs = [\n\"gone.json\",\n\"a.json\", \"b.json\", \"c.proto\"]\n"),
        ("a.json", "{"),
        ("b.json", r##"{"properties": {"a": {"$ref": "#/nowhere"}, "b": {"type": "text"}}}"##),
        ("c.proto", "syntax = \"proto3\"; message A { B b = 1; }"),
    ]);
    project.refuses(&[], &["schemaweld.toml:2:1", "a.json:1:", "b.json:1:23", "b.json:1:51", "c.proto:1:32"]);
}

#[test]
fn an_output_folder_that_cannot_be_written() {
    let project = Project::with(&[("good.json", GOOD), ("file", "")]);
    project.refuses(&["good.json", "--out", "file/out"], &["file/out"]);
}

#[test]
fn nesting_past_the_limit() {
    let deep =
        |open: &str, middle: &str, close: &str| format!("{}{middle}{}", open.repeat(100_000), close.repeat(100_000));
    refuses("a.json", &deep("{\"items\":", "{}", "}"), &["a.json:1:", "127"]);
    refuses("a.json", &deep("[", "", "]"), &["a.json:1:", "127"]);
    refuses("a.yaml", &deep("{items: ", "{}", "}"), &["a.yaml:1:", "127"]);
    refuses("a.yaml", &deep("- ", "1", ""), &["a.yaml:1:", "127"]);
    refuses("a.proto", &deep("message A {", "", "}"), &["a.proto:1:", "limit"]);
    refuses("a.proto", &format!("option (a) = {};", deep("{a:", "1", "}")), &["a.proto:1:", "limit"]);
    Project::with(&[("schemaweld.toml", &format!("inputs = {}", deep("[", "", "]")))])
        .refuses(&[], &["schemaweld.toml:1:"]);
}

#[test]
fn nesting_at_the_limit_works_from_a_small_stack() {
    let project = Project::with(&[
        ("a.json", &format!("{}{{}}{}", r#"{"type":"array","items":"#.repeat(126), "}".repeat(126))),
        ("deep.json", &"[".repeat(100_000)),
    ]);
    let generate =
        move |name: &str| schemaweld::Generator::new().input(project.path(name)).out(project.path("out")).generate();
    let thread = std::thread::Builder::new().stack_size(128 << 10);
    let results = thread.spawn(move || [generate("a.json").is_ok(), generate("deep.json").is_ok()]).unwrap().join();
    assert_eq!(results.unwrap(), [true, false]);
}

#[test]
fn yaml_aliases_past_the_limit() {
    let levels = (1..30).map(|level| format!("a{level}: &a{level} [{}]\n", format!("*a{},", level - 1).repeat(9)));
    refuses("a.yaml", &format!("a0: &a0 [x]\n{}", levels.collect::<String>()), &["a.yaml:", "aliases"]);
}

#[test]
fn a_file_past_the_size_limit() {
    let project = Project::with(&[]);
    for name in ["big.json", "big.proto"] {
        std::fs::File::create(project.path(name)).unwrap().set_len(5 << 30).unwrap();
        project.refuses(&[name, "--out", "out"], &[name, "64 MiB"]);
    }
}
