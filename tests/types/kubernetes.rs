//! Programs on a custom resource's types.

use std::collections::{BTreeSet, HashSet};

use serde_json::{Value, json};
use zoo_kennels::{
    runtime::{json, kubernetes::IntOrStr},
    v1::{Kennel, KennelSpec},
};

/// Reads a kennel, and checks that the same JSON is written back.
#[track_caller]
fn kept(given: &Value) -> Kennel {
    let kennel: Kennel = json::from_str(&given.to_string()).unwrap();
    assert_eq!(&serde_json::to_value(&kennel).unwrap(), given);
    assert_eq!(&json::to_string(&kennel).unwrap().parse::<Value>().unwrap(), given);
    kennel
}

#[test]
fn one_built_in_code_has_its_kind_and_a_decoded_one_gains_nothing() {
    let written = r#"{"apiVersion":"zoo.example.com/v1","kind":"Kennel"}"#;
    assert_eq!(serde_json::to_string(&Kennel::default()).unwrap(), written);
    assert_eq!(json::to_string(&Kennel::default()).unwrap(), written);
    assert_eq!(kept(&json!({})), Kennel::default());
    kept(&json!({ "apiVersion": "zoo.example.com/v2" }));
}

#[test]
fn another_kind_is_refused() {
    for other in [json!({ "kind": "Status", "spec": 1 }), json!({ "apiVersion": "v1", "kind": "Kennel" })] {
        let error = serde_json::from_value::<Kennel>(other).unwrap_err().to_string();
        assert!(error.contains("expected an object of kind Kennel in zoo.example.com/v1"), "{error}");
    }
}

#[test]
fn no_default_states_a_value() {
    assert_eq!(serde_json::to_value(KennelSpec::default()).unwrap(), json!({ "heating": "", "door": { "width": 0 } }));
    assert_eq!(KennelSpec::default().meals_or_default(), 2);
}

#[test]
fn nulls_are_written_back_until_they_are_filled() {
    let spec = json!({ "heating": null, "door": null, "toys": { "a": null, "b": "" }, "shifts": [{}, { "c": null }] });
    let mut spec = kept(&json!({ "spec": spec })).spec.unwrap();
    assert_eq!(spec.toys.iter().flatten().count(), 1);
    spec.door.colour = Some(String::new());
    spec.toys.get_or_insert_default().insert("a".into(), "ball".into());
    spec.shifts = None;
    let changed = json!({ "heating": null, "door": { "width": 0, "colour": "" }, "toys": { "a": "ball", "b": "" } });
    assert_eq!(serde_json::to_value(spec).unwrap(), changed);
}

#[test]
fn times_and_sizes_are_typed() {
    let (cleaned, size) = ("2024-05-01T14:00:00.5+02:00", 3_000_000_000_i64);
    let spec = json!({ "heating": "True", "door": { "width": 1 }, "cleaned": cleaned, "size": size });
    let spec = kept(&json!({ "spec": spec })).spec.unwrap();
    assert_eq!(spec.cleaned.unwrap().to_unix(), Some((1_714_564_800, 500_000_000)));
    assert_eq!(spec.size.unwrap().value(), IntOrStr::Int(size));
}

#[test]
fn types_can_be_keys_and_print_briefly() {
    let kennels = [kept(&json!({ "extra": 1 })), Kennel::default(), kept(&json!({ "extra": 1 }))];
    assert_eq!((HashSet::from(kennels.clone()).len(), BTreeSet::from(kennels.clone()).len()), (2, 2));
    assert_eq!(format!("{:?}", kennels[1]), "Kennel { api_version: None, kind: None, metadata: None, spec: None }");
    assert!(format!("{:?}", kennels[0]).contains("unknown"));
}
