//! Round trips through Kubernetes' envelope.

use rt::kubernetes::{Enveloped, from_envelope, to_envelope};
use serde::de::DeserializeOwned;

use crate::description::{bytes, describe};
use crate::json::each_sample;
use crate::message::same_bytes;
use crate::wire::{DELIMITED, field};

/// Checks that each sample's type and payload go into the envelope, and come out of it again.
pub fn envelope<T: Enveloped + DeserializeOwned>(id: &str) {
    let envelope = &describe(id).head["envelope"];
    each_sample(id, &|sample| {
        let mut json = sample.json.clone();
        for (name, value) in envelope["members"].as_object().into_iter().flatten() {
            json[name] = value.clone();
        }
        let payload = field(2, &(DELIMITED, sample.bytes().to_vec()));
        let want = [bytes(&envelope["before"]), payload, bytes(&envelope["after"])].concat();
        same_bytes("JSON to envelope", &want, &to_envelope(&serde_json::from_str::<T>(&json.to_string())?))?;
        same_bytes("envelope to envelope", &want, &to_envelope(&from_envelope::<T>(&want)?))
    });
}
