//! Protobuf round trips, and conversions between the two formats.

use prost::Message;
use rt::json::Json;
use serde::de::DeserializeOwned;

use crate::json::{Outcome, each_sample, json, same_json, write};

/// Checks a message's samples in JSON, on the wire, and from each format to the other.
pub fn message<T: Json + DeserializeOwned + Message + Default + rt::wire::Fields>(id: &str) {
    json::<T>(id);
    each_sample(id, &|sample| {
        let from_json: T = serde_json::from_str(&sample.json.to_string())?;
        same_bytes("JSON to protobuf", sample.bytes(), &from_json.encode_to_vec())?;

        let from_wire = T::decode(sample.bytes())?;
        if rt::wire::has_unknown_fields(&from_wire) {
            return Err("a field was kept as unknown, not read into its place".into());
        }
        same_bytes("protobuf to protobuf", sample.bytes(), &from_wire.encode_to_vec())?;
        if sample.json_only { Ok(()) } else { same_json("protobuf to JSON", &sample.json, &write(&from_wire)?) }
    });
}

/// Fails unless two encodings are the same, byte for byte.
pub fn same_bytes(step: &str, want: &[u8], got: &[u8]) -> Outcome {
    if want == got { Ok(()) } else { Err(format!("{step}\n  want: {want:02x?}\n   got: {got:02x?}").into()) }
}
