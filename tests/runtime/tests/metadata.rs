//! The protobuf form of k8s-openapi's `ObjectMeta`. `cargo xtask kube` runs this.
#![cfg(feature = "kube-metadata")]

use k8s_openapi::apimachinery::pkg::apis::meta::v1::ObjectMeta;
use prost::Message;
use rt::wire::{Fields, Reader, Writer};

#[derive(Debug, Default, PartialEq)]
struct Object {
    metadata: Option<ObjectMeta>,
    unknown: rt::Unknown,
}

impl Fields for Object {
    fn read_field(&mut self, r: &mut Reader<'_>) -> rt::wire::Result {
        if r.number() == 1 { r.optional("metadata", &mut self.metadata) } else { r.unknown() }
    }

    fn write_fields(&self, w: &mut Writer<'_>) {
        w.optional(1, &self.metadata);
    }
}

rt::wire::message!(Object, "test", "Object");

#[test]
fn a_field_of_another_wire_type_leaves_what_was_read() {
    // The name, the creation time and the field set each come rightly, and then as a number.
    let metadata = b"\x0a\x01a\x08\x01\x42\x02\x08\x05\x40\x01\x8a\x01\x08\x3a\x04\x0a\x02{}\x38\x01";
    let bytes = [&[0x0a, metadata.len() as u8], &metadata[..], b"\x08\x01"].concat();
    let metadata = Object::decode(&bytes[..]).unwrap().metadata.unwrap();
    let expected = serde_json::json!({
        "name": "a",
        "creationTimestamp": "1970-01-01T00:00:05Z",
        "managedFields": [{ "fieldsV1": {} }],
    });
    assert_eq!(serde_json::to_value(metadata).unwrap(), expected);
}
