//! The rules of the protobuf language, from the cases in `tests/protobuf`.
//!
//! A case starts with `== accepted: WHAT IT SHOWS` or `== refused at LINE: WORDS OF THE ERROR`, and then has the text
//! of `a.proto`. A line `-- NAME` starts another file. `cargo xtask conformance protoc` holds protoc to the same cases.

use std::{fs, path::Path};

use schemaweld::Generator;

/// What is wrong with the reader's result for one case.
fn fault(case: &str) -> Option<String> {
    let (title, texts) = case.split_once('\n').unwrap();
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in format!("a.proto\n{texts}\n").split("\n-- ").filter_map(|file| file.split_once('\n')) {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let generator = Generator::new().input(folder.path().join("a.proto")).out(folder.path().join("out")).emit([]);
    match (title.strip_prefix("refused at ").and_then(|rest| rest.split_once(": ")), generator.check()) {
        (None, Ok(_)) => None,
        (Some(_), Ok(_)) => Some(format!("{title}: it was accepted")),
        (expected, Err(error)) => {
            let shown = error.to_string();
            let fits = |(line, words)| shown.contains(&format!("a.proto:{line}:")) && shown.contains(words);
            (!expected.is_some_and(fits)).then(|| format!("{title}:\n{shown}"))
        }
    }
}

#[test]
fn each_case_is_accepted_or_refused_as_it_says() {
    let files = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../tests/protobuf")).unwrap();
    let texts: Vec<String> = files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    let cases: Vec<&str> = texts.iter().flat_map(|text| text.split("\n== ").skip(1)).collect();
    let faults: Vec<String> = cases.iter().filter_map(|case| fault(case)).collect();
    assert!(!cases.is_empty() && faults.is_empty(), "{}", faults.join("\n\n"));
}
