//! Compares our JSON with typify's.

use round_trip::{each_sample, same_json, write};
use rt::json::Json;
use serde::{Serialize, de::DeserializeOwned};
use serde_json::Value;

/// Checks that typify's type reads all that ours writes, and that ours reads what it writes back.
pub fn compare<Ours: Json + DeserializeOwned, Theirs: Serialize + DeserializeOwned>(id: &str) {
    each_sample(id, &|sample| {
        // Known loss: typify's integers are `i64`, and it takes the first variant that fits.
        // It also holds raw JSON to its schema, which only `validate` does here.
        if sample.ambiguous || sample.raw || exceeds_i64(&sample.json) {
            return Ok(());
        }
        let ours = write(&serde_json::from_str::<Ours>(&sample.json.to_string())?)?;
        let theirs = serde_json::to_string(&serde_json::from_str::<Theirs>(&ours.to_string())?)?;
        let again = write(&serde_json::from_str::<Ours>(&theirs)?)?;
        same_json("through typify", &without_blanks(ours), &without_blanks(again))
    });
}

fn exceeds_i64(json: &Value) -> bool {
    match json {
        Value::Array(items) => items.iter().any(exceeds_i64),
        Value::Object(members) => members.values().any(exceeds_i64),
        other => other.is_u64() && !other.is_i64(),
    }
}

/// Known loss: typify does not keep a member that is null or empty apart from one that is absent.
fn without_blanks(json: Value) -> Value {
    let is_blank = |json: &Value| json.is_null() || *json == serde_json::json!([]) || *json == serde_json::json!({});
    match json {
        Value::Array(items) => items.into_iter().map(without_blanks).collect(),
        Value::Object(members) => {
            let members = members.into_iter().map(|(name, member)| (name, without_blanks(member)));
            members.filter(|(_, member)| !is_blank(member)).collect()
        }
        other => other,
    }
}
