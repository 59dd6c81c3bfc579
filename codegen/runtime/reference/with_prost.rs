//! Compares our bytes with prost's.

use prost::Message;
use round_trip::{each_sample, same_bytes};
use serde::de::DeserializeOwned;

/// Checks that prost's message reads every field that ours writes, and that ours reads them back.
pub fn compare<Ours: Message + Default + DeserializeOwned, Theirs: Message + Default>(id: &str) {
    each_sample(id, &|sample| {
        // Known loss: prost drops extensions.
        if sample.extended {
            return Ok(());
        }
        let ours = serde_json::from_str::<Ours>(&sample.json.to_string())?.encode_to_vec();
        // Known differences: prost leaves zeros out of map entries, and writes a oneof's fields
        // together. Its bytes therefore go through our type again before they are compared.
        let theirs = Theirs::decode(ours.as_slice())?.encode_to_vec();
        same_bytes("through prost", &ours, &Ours::decode(theirs.as_slice())?.encode_to_vec())
    });
}
