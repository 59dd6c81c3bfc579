//! Small inputs that once took quadratic time or more, and the limit on a file's values.

mod support;

use serde_json::{Map, Value, json};
use support::Project;

fn definitions(count: usize, each: impl Fn(usize) -> Value) -> String {
    let all: Map<_, _> = (0..count).map(|index| (format!("D{index}"), each(index))).collect();
    json!({ "$defs": all }).to_string()
}

#[test]
fn a_chain_of_unions_grows_with_its_length() {
    let link = |index: usize| {
        let own = json!({ "type": "object", "properties": { format!("k{index}"): { "type": "string" } } });
        if index == 0 { own } else { json!({ "anyOf": [{ "$ref": format!("#/$defs/D{}", index - 1) }, own] }) }
    };
    let project = Project::with(&[("chain.json", &definitions(200, link))]);
    let model: Value =
        serde_json::from_slice(&project.command(&["dump", "chain.json"]).output().unwrap().stdout).unwrap();
    let variants =
        |index: usize| model["types"][format!("chain.json#D{index}")]["union"]["variants"].as_array().unwrap();
    assert_eq!(variants(100).len(), 101);
    assert!((150..200).all(|index| variants(index).len() <= 9));
    assert!(variants(199)[0]["type"]["named"].as_str().is_some_and(|id| model["types"][id]["union"].is_object()));
}

#[test]
fn every_error_is_placed_and_only_the_first_get_suggestions() {
    let schema = definitions(300, |index| json!({ "title": "é", "items": { "$ref": format!("#/$defs/D{index}x") } }));
    let printed = Project::with(&[("a.json", &schema)]).exits(2, &["gen", "a.json"]);
    assert_eq!((printed.matches("does not exist").count(), printed.matches("change it to").count()), (300, 100));
    let column = schema[..schema.rfind("\"$ref").unwrap()].chars().count() + 1;
    assert!(printed.contains(&format!("a.json:1:{column}\n")), "{column}");
}

/// What `gen` says as it refuses an input, with this many GiB to use.
#[cfg(target_os = "linux")]
fn refusal(project: &Project, gibibytes: u64, flags: &str) -> String {
    let script = format!("ulimit -v {} && exec \"$0\" gen a.json {flags}", gibibytes << 20);
    let mut command = std::process::Command::new("sh");
    command.args(["-c", &script, env!("CARGO_BIN_EXE_schemaweld")]).current_dir(project.path(""));
    let output = command.output().unwrap();
    let printed = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(2), "{printed}");
    printed
}

#[test]
#[cfg(target_os = "linux")]
fn the_default_size_limit_follows_the_memory_at_level_1() {
    let link = |index: usize| {
        let own = json!({ "properties": Map::from_iter((0..4).map(|at| (format!("k{index}_{at}"), json!({})))) });
        if index == 0 { own } else { json!({ "allOf": [{ "$ref": format!("#/$defs/D{}", index - 1) }, own] }) }
    };
    let project = Project::with(&[("a.json", &definitions(1700, link))]);
    for (gibibytes, flags, limit) in [(4, "", 4_000_000), (5, "", 5_000_000), (5, "--api=2", 4_000_000)] {
        let printed = refusal(&project, gibibytes, flags);
        assert!(printed.contains(&format!("limit of {limit} members")), "{printed}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_with_too_many_values_is_refused() {
    let project = Project::with(&[("a.json", &format!("[{}0]", "0,".repeat(8_000_000)))]);
    let printed = refusal(&project, 4, "");
    assert!(["a.json:1:16000000", "8000000 values", "help:"].iter().all(|words| printed.contains(words)), "{printed}");
}

#[test]
fn schemas_and_their_combinations_are_limited_before_they_take_the_memory() {
    let link = |index: usize| {
        let own = json!({ "type": "object", "properties": { format!("k{index}"): {} } });
        if index == 0 { own } else { json!({ "allOf": [{ "$ref": format!("#/$defs/D{}", index - 1) }, own] }) }
    };
    for (limit, words) in
        [(100, "limit of 400 schemas"), (300, "limit of 6000 members"), (2000, "past the limit of 2000")]
    {
        let config = format!("inputs = [\"chain.json\"]\nmax-size = {limit}");
        Project::with(&[("chain.json", &definitions(150, link)), ("schemaweld.toml", &config)])
            .refuses(&[], &[words, "max-size"]);
    }
}
