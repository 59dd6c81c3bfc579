//! Where an API server keeps each kind, as its OpenAPI document's paths say.

use std::collections::BTreeMap;

use serde_json::Value;

const KINDS: &str = "x-kubernetes-group-version-kind";

/// Adds `plural` and `namespaced` to the kind that each definition names, if it has a collection of its own.
pub fn add_to_kinds(document: &mut Value, definitions: &str) {
    let mut collections: BTreeMap<_, (String, bool)> = BTreeMap::new();
    for (path, operations) in document["paths"].as_object().into_iter().flatten() {
        // A path with an object's name in it is that object, or a subresource such as `eviction`.
        let Some((folder, plural)) = path.rsplit_once('/').filter(|_| !path.contains("{name}")) else { continue };
        for operation in [&operations["get"], &operations["post"]] {
            if matches!(operation["x-kubernetes-action"].as_str(), Some("list" | "post")) {
                let known = collections.entry(identity(&operation[KINDS])).or_insert((plural.to_owned(), false));
                known.1 |= folder.ends_with("/namespaces/{namespace}");
            }
        }
    }
    let definitions = document.pointer_mut(definitions).and_then(Value::as_object_mut).into_iter().flatten();
    let kinds = definitions.filter_map(|(_, schema)| schema.get_mut(KINDS)?.as_array_mut()).flatten();
    for kind in kinds.filter(|kind| kind.is_object()) {
        if let Some((plural, namespaced)) = collections.get(&identity(kind)) {
            kind["plural"] = plural.as_str().into();
            kind["namespaced"] = (*namespaced).into();
        }
    }
}

fn identity(kind: &Value) -> [String; 3] {
    ["group", "version", "kind"].map(|member| kind[member].as_str().unwrap_or_default().to_owned())
}
