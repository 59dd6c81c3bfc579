//! What the round-trip tests expect of Kubernetes' envelope.

use prost::encoding::{bytes, string};
use serde_json::{Map, Value};

use crate::model::{Record, TypeDef};

/// An envelope, but for its payload, which is field 2.
pub struct Envelope {
    /// The JSON members that the envelope carries.
    pub members: Map<String, Value>,
    pub before: Vec<u8>,
    pub after: Vec<u8>,
}

/// The `apiVersion` and `kind` that a sample must have, if its type takes no others.
pub fn fixed_members(def: &TypeDef) -> Vec<(&'static str, String)> {
    let resource = def.stated_kind().filter(|resource| resource.refuses_others);
    resource.into_iter().flat_map(|own| [("apiVersion", own.api_version()), ("kind", own.kind.clone())]).collect()
}

pub fn envelope(def: &TypeDef, record: &Record) -> Envelope {
    let fixed = fixed_members(def);
    let (mut members, mut type_meta) = (Map::new(), Vec::new());
    for (number, name, text) in [(1, "apiVersion", "example.com/v1"), (2, "kind", "Sample")] {
        let text = fixed.iter().find(|(member, _)| *member == name).map_or(text, |(_, own)| own);
        let carried = record.fields.iter().any(|field| field.name == name && field.proto.is_none());
        members.extend(carried.then(|| (name.to_owned(), text.into())));
        string::encode(number, &if carried { text.to_owned() } else { String::new() }, &mut type_meta);
    }
    let (mut before, mut after) = (b"k8s\0".to_vec(), Vec::new());
    bytes::encode(1, &type_meta, &mut before);
    string::encode(3, &String::new(), &mut after);
    string::encode(4, &String::new(), &mut after);
    Envelope { members, before, after }
}
