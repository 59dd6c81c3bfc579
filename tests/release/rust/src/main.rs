//! A program on the generated crates, as one written for the release would use them.
#![allow(deprecated, reason = "the schemas deprecate a field and a value")]

#[macro_use]
mod macros;

mod declarations;
mod included;
mod runtime;

use old_acme::{
    depot::Parcel,
    jobs::v1::{Job, JobSpec},
};
use old_example::kitchen::v1::Oven;
use old_runtime::{Nullable, json, kubernetes, well_known, wire};
use old_store::{
    shop::{Purchase, Shape, Speed},
    validate::{SCHEMAS, Validate},
};
use old_wire::{
    legacy::{Order, OrderState},
    modern::{Colour, Scalars, WellKnown},
};
use prost::Message;
use serde_json::{Value, json};

fn main() {
    json_schema();
    protobuf();
    kubernetes();
    included::run();
}

fn json_schema() {
    let data = json!({
        "id": 0, "comment": null, "copies": 1, "note": null, "type": "warp", "self": "not a URI", "client": "^1.2",
        "shape": { "kind": "circle", "radius": 2 }, "newer": [1],
    });
    let purchase: Purchase = serde_json::from_value(data.clone()).unwrap();
    assert_eq!((&purchase.note, purchase.type_or_default()), (&Nullable::Null, Speed::Unrecognized("warp".into())));
    assert!(matches!(&purchase.shape, Some(Shape::Circle(circle)) if circle.radius == 2.0));
    assert!(purchase.client.as_ref().unwrap().matches(&semver::Version::new(1, 3, 0)));
    assert_eq!((purchase.weight_or_default(), purchase.origin_or_default().x), (1.5, Some(1)));
    assert_eq!(purchase.unknown.member("newer"), Some(&json!([1])));
    assert!(json::has_unknown_members(&purchase));
    assert_eq!(serde_json::from_str::<Value>(&json::to_string(&purchase).unwrap()).unwrap(), data);

    let paths: Vec<String> = purchase.validate().unwrap_err().into_iter().map(|each| each.path).collect();
    assert_eq!(paths, ["/id", "/type"]);
    assert!(Purchase::validate_json(&json!({ "id": 1, "comment": "", "copies": 1 })).is_ok());
    assert!(SCHEMAS.get("shop:Sku").validate("ABC").is_ok() && SCHEMAS.get("shop:Sku").validate("abc").is_err());

    let error = json::from_str::<Purchase>(r#"{"id":1,"comment":null,"copies":1,"lines":[{"sku":5}]}"#).unwrap_err();
    assert!(error.to_string().starts_with("lines[0].sku: "), "{error}");
}

fn protobuf() {
    let parcel: Parcel = serde_json::from_str(r#"{"label":"a","grams":7}"#).unwrap();
    assert_eq!(parcel.encode_to_vec(), b"\n\x01a\x10\x07");
    assert!(wire::has_unknown_fields(&Parcel::decode(&b"\n\x01a\x78\x01"[..]).unwrap()));

    let order: Order = serde_json::from_str(r#"{"id":1,"voucher":"v"}"#).unwrap();
    assert_eq!((order.state_or_default(), order.note_or_default()), (OrderState::Closed, "none"));

    old_wire::registry::register_types();
    let scalars = Scalars { int64: 5, colour: Colour::Red, ..Default::default() };
    let time = Some(well_known::Timestamp::new(0, 0));
    let known = WellKnown { any: Some(well_known::Any::pack(&scalars)), time, ..Default::default() };
    let any = json!({ "@type": "type.googleapis.com/wire.modern.Scalars", "int64": "5", "colour": "COLOUR_RED" });
    assert_eq!(serde_json::to_value(&known).unwrap(), json!({ "any": any, "time": "1970-01-01T00:00:00Z" }));
    let lenient = json::Options::new().ignore_unknown(true);
    assert_eq!(lenient.from_str::<Scalars>(r#"{"newer":1}"#).unwrap(), Scalars::default());
}

fn kubernetes() {
    let job = Job {
        api_version: Some("jobs.acme.example/v1".into()),
        kind: Some("Job".into()),
        spec: Some(JobSpec { retries: Some(3), memory: Some("1Gi".into()), ..Default::default() }),
        ..Default::default()
    };
    assert_eq!(kubernetes::from_envelope::<Job>(&kubernetes::to_envelope(&job)).unwrap(), job);
    assert_eq!(serde_json::to_value(&job).unwrap()["spec"], json!({ "retries": 3, "memory": "1Gi" }));

    let data =
        json!({ "apiVersion": "kitchen.example.com/v1", "kind": "Other", "spec": { "racks": 2, "heat": "50%" } });
    let oven: Oven = serde_json::from_value(data.clone()).unwrap();
    assert_eq!(serde_json::to_value(&oven).unwrap(), data);
}
