//! The release's `schemaweld.toml` and `model.json` open whole.

use std::fs;

use serde_json::{Value, json};
use tempfile::TempDir;

use super::{project, read_json, released, run};

/// A folder whose `out` is what the released config gives now. The config denies warnings.
fn generated() -> TempDir {
    let folder = project(&[]);
    let config = released("schemas/schemaweld.toml");
    run(&folder, 0, &["gen", "--config", config.to_str().unwrap(), "--out", "out"]);
    folder
}

/// The places in `old` that `new` lacks or contradicts. `new` may have more keys and more items.
fn lost(old: &Value, new: &Value, place: &str) -> Vec<String> {
    match (old, new) {
        (Value::Object(old), Value::Object(_)) => {
            // `inferred` is prose.
            let facts = old.iter().filter(|(key, _)| *key != "inferred");
            facts.flat_map(|(key, old)| lost(old, &new[key], &format!("{place}/{key}"))).collect()
        }
        (Value::Array(old), Value::Array(new)) => {
            let gone = old.iter().filter(|old| !new.iter().any(|new| lost(old, new, "").is_empty()));
            gone.map(|old| format!("{place} lacks {old}")).collect()
        }
        _ if old == new => Vec::new(),
        _ => vec![format!("{place} was {old}, and is {new}")],
    }
}

#[test]
fn the_config_gives_all_that_it_gave() {
    let (mut old, new) = (read_json(released("model.json")), read_json(generated().path().join("out/model.json")));
    // A rule keeps its name, and may be put in other words.
    for name in old["rules"].take().as_object().unwrap().keys() {
        assert!(new["rules"].get(name).is_some(), "the rule {name} is gone");
    }
    old.as_object_mut().unwrap().remove("rules");
    assert_eq!(lost(&old, &new, ""), [""; 0]);
}

#[test]
fn the_model_opens_with_all_its_facts() {
    let (folder, model) = (generated(), read_json(released("model.json")));
    let changes = |old: &Value, status: i32| {
        fs::write(folder.path().join("old.json"), old.to_string()).unwrap();
        let report = run(&folder, status, &["diff", "old.json", "out", "--format", "json"]);
        serde_json::from_str::<Value>(&report).unwrap()["changes"].take()
    };
    changes(&model, 0);

    // `diff` can see one of these edits only if it has read that fact.
    for (pointer, value) in [
        ("/types/shop.json#Point/ident", json!("Spot")),
        ("/types/shop.json#Point/record/fields/0/rust", json!("abscissa")),
        ("/types/shop.json#Point/record/fields/0/type", json!("string")),
        ("/types/shop.json#Point/record/fields/0/presence", json!("required")),
        ("/types/shop.json#Point/module", model["types"]["plain.Label"]["module"].clone()),
        ("/types/shop.json#Option/record/fields/0/boxed", json!(false)),
        ("/types/shop.json#Speed/enum/values/0/ident", json!("Quick")),
        ("/types/shop.json#Shape/union/variants/0/ident", json!("Bunch")),
        ("/types/wire.modern.Scalars/record/fields/0/proto/number", json!(99)),
        ("/services/0/methods/0/client_streaming", json!(true)),
        ("/rules/shop:Sku/pattern", json!("^[a-z]+$")),
    ] {
        let (mut old, (parent, key)) = (model.clone(), pointer.rsplit_once('/').unwrap());
        old.pointer_mut(parent).expect(pointer)[key] = value;
        assert_ne!(changes(&old, 1), json!([]), "{pointer}");
    }
}
