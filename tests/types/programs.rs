//! Programs on the types of API level 2. The file runs inside the generated `tests` crate.

use serde_json::{from_value, json, to_value};
use zoo_zoo::*;

#[test]
fn a_variant_starts_with_its_tag() {
    let owl = Animal::Owl(Owl { wingspan: 0.5, ..Default::default() });
    let written = to_value(&owl).unwrap();
    assert_eq!(written, json!({ "species": "owl", "wingspan": 0.5 }));
    assert_eq!(from_value::<Animal>(written.clone()).unwrap(), owl);
    assert!(matches!(from_value(written).unwrap(), Bird::Owl(_)));
    assert_eq!(Otter::default().species, "otter");
    assert_eq!(to_value(Census::Roll(Roll::default())).unwrap(), json!({ "version": 2 }));
    assert_eq!(to_value(Checkup::Well(Default::default())).unwrap(), json!({ "ok": true }));
}

#[test]
fn a_union_writes_its_own_tag_for_a_shared_record() {
    let yearly = Pass { plan: "year".to_owned(), ..Default::default() };
    assert_eq!(to_value(Ticket::Pass(yearly.clone())).unwrap(), json!({ "plan": "year" }));
    assert_eq!(runtime::json::to_string(&Gift::Pass(yearly)).unwrap(), r#"{"plan":"gift-pass"}"#);
    assert_eq!(to_value(Gift::Tour(Tour::default())).unwrap(), json!({ "plan": "gift-tour" }));
}

#[test]
fn decoding_adds_neither_a_tag_nor_a_default() {
    let tour = json!({ "guide": "a" });
    assert_eq!(to_value(from_value::<Tour>(tour.clone()).unwrap()).unwrap(), tour);
    let pen = r#"{"celsius":1,"diet":7,"place":[1,2],"lamp":{},"visits":9223372036854776000}"#;
    assert_eq!(runtime::json::to_string(&runtime::json::from_str::<Pen>(pen).unwrap()).unwrap(), pen);
    assert_eq!(serde_json::to_string(&serde_json::from_str::<Pen>(pen).unwrap()).unwrap(), pen);
}

#[test]
fn an_absent_or_unlisted_tag_takes_the_fallback() {
    assert!(matches!(from_value(json!({ "species": "yak" })).unwrap(), Animal::AnimalBase(_)));
    assert!(matches!(from_value(json!({})).unwrap(), Sign::Plaque(_)));
    assert!(matches!(from_value(json!({ "kind": "Arrow" })).unwrap(), Sign::Arrow(_)));
}

#[test]
fn required_members_start_at_their_defaults() {
    let pen = Pen::default();
    assert_eq!((pen.celsius, pen.diet, pen.lamp.watts), (18, Diet::Fish, Some(40)));
}

#[test]
fn integer_enums_have_names_and_keep_unlisted_values() {
    assert_eq!(
        (i64::from(Diet::Fruit), Diet::from(7), PenShift::Late.to_string()),
        (2, Diet::Unrecognized(7), "1".into())
    );
    assert!(from_value::<Diet>(json!("1")).is_err());
    assert!(from_value::<PenFence>(json!("wood")).is_err());
}

#[test]
fn a_tuple_has_the_length_that_its_schema_gives() {
    let Place { first, second, third } = from_value(json!([1.5, 2])).unwrap();
    assert_eq!((first + second, third), (3.5, None));
    let error = |json| from_value::<Place>(json).unwrap_err().to_string();
    assert!(error(json!([1])).contains("at least 2 items"));
    assert!(error(json!([1, 2, "a", 4])).contains("at most 3 items"));
}

#[test]
fn an_operation_has_types() {
    let parameters = AdmitAnimalParameters { id: 4, dry_run: Some(true), ..Default::default() };
    assert_eq!(to_value(parameters).unwrap(), json!({ "id": 4, "dry-run": true }));
    let request: AdmitAnimalRequest = from_value(json!({ "animal": { "species": "otter" } })).unwrap();
    assert!(matches!(request.animal, Animal::Otter(_)));
    let keeper: AdmitAnimalResponse = from_value(json!({ "id": 1, "name": "a", "badge": 7 })).unwrap();
    assert_eq!((keeper.id, keeper.pin, &keeper.additional_properties["badge"]), (Some(1), None, &json!(7)));
}

#[test]
fn a_date_time_is_a_time() {
    let visit: Visit = from_value(json!({ "starts": "2024-05-01T14:00:00+02:00" })).unwrap();
    assert_eq!(visit.starts.instant().unwrap().timestamp(), 1_714_564_800);
    assert!(visit.starts < visit.ends_or_default());
}

#[test]
fn a_mapped_type_with_no_default_starts_as_a_text_that_it_reads() {
    assert!(Camera::default().address.is_unspecified());
    assert!(from_value::<Camera>(json!({ "address": "::1" })).unwrap().address.is_loopback());
}
