//! Lets `validate` accept an integer as a number or as a string, where its field reads both.

use serde_json::{Value, json};

use crate::model::{Digits, Kind, Model};

pub fn allow_both(model: &mut Model) {
    for def in model.types.values() {
        let (Kind::Record(record), Some(name)) = (&def.kind, &def.schema) else { continue };
        for field in record.fields.iter().filter(|field| record.digits(field) != Digits::Number) {
            let members = model.schemas.get_mut(name).and_then(|schema| schema.body.get_mut("properties"));
            members.and_then(|members| members.get_mut(&field.name)).into_iter().for_each(take_digits);
        }
    }
}

/// Lets an integer, or each in a list or a map, be a number or a string.
fn take_digits(schema: &mut Value) {
    let Some(keywords) = schema.as_object_mut() else { return };
    for (keyword, value) in keywords {
        match keyword.as_str() {
            "items" | "additionalProperties" => take_digits(value),
            "type" if *value == "string" || *value == "integer" => *value = json!(["integer", "string"]),
            _ => {}
        }
    }
}
