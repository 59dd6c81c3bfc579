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

#[test]
fn a_file_with_too_many_values_is_refused() {
    let project = Project::with(&[("a.json", &format!("[{}0]", "0,".repeat(8_000_000)))]);
    project.refuses(&["a.json"], &["a.json:1:16000000", "8000000 values"]);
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
