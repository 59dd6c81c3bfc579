//! JSON as a rule sees it, with the types that its schema gives.

use std::{collections::HashMap, sync::Arc};

use ::cel::Value;
use base64::{Engine, engine::general_purpose::STANDARD};
use chrono::{DateTime, TimeDelta};
use serde_json::{Map, Value as Json};

use super::super::{formats, structure::Structure};
use crate::kubernetes::Duration;

pub(super) fn convert(structure: Option<Structure<'_>>, json: &Json) -> Value {
    let keywords = structure.map_or(&Json::Null, |structure| structure.keywords);
    let has_type = |name: &str| keywords["type"] == name || keywords["type"][0] == name;
    match json {
        Json::Null => Value::Null,
        Json::Bool(flag) => Value::Bool(*flag),
        Json::Number(number) => match (number.as_i64(), number.as_f64().unwrap_or(f64::NAN)) {
            (Some(integer), _) if !has_type("number") => Value::Int(integer),
            (_, float) if has_type("integer") => Value::Int(float as i64),
            (_, float) => Value::Float(float),
        },
        Json::String(text) => {
            let typed = keywords["x-kubernetes-format"].as_str().and_then(|format| formatted(format, text));
            typed.unwrap_or_else(|| text.as_str().into())
        }
        Json::Array(items) => {
            let schema = structure.and_then(Structure::items);
            Value::List(Arc::new(items.iter().map(|item| convert(schema, item)).collect()))
        }
        Json::Object(members) => object(structure, members),
    }
}

fn formatted(format: &str, text: &str) -> Option<Value> {
    match format {
        "byte" => STANDARD.decode(text).ok().map(|bytes| Value::Bytes(Arc::new(bytes))),
        "date" => formatted("date-time", &format!("{text}T00:00:00Z")),
        "date-time" => DateTime::parse_from_rfc3339(text).ok().map(Value::Timestamp),
        "duration" => {
            let nanos = text.parse::<Duration>().ok().map(|span| span.as_nanos()).or(formats::loose_duration(text));
            nanos.map(TimeDelta::nanoseconds).map(Value::Duration)
        }
        _ => None,
    }
}

fn object(structure: Option<Structure<'_>>, members: &Map<String, Json>) -> Value {
    let mut entries = HashMap::new();
    for (name, member) in members {
        let value = convert(structure.and_then(|structure| structure.member(name)), member);
        if structure.and_then(|structure| structure.property(name)).is_none() {
            entries.insert(name.clone(), value);
        } else if !member.is_null() {
            // A reserved word is reached both as `namespace` and as `__namespace__`.
            entries.extend(is_reserved(name).then(|| (format!("__{name}__"), value.clone())));
            entries.insert(escape(name), value);
        }
    }
    entries.into()
}

fn is_reserved(name: &str) -> bool {
    const RESERVED: &str = "true false null in as break const continue else for function if import let loop package \
                            namespace return var void while";
    RESERVED.split(' ').any(|word| word == name)
}

/// The identifier by which a rule reaches a declared member.
fn escape(name: &str) -> String {
    name.replace("__", "__underscores__").replace('.', "__dot__").replace('-', "__dash__").replace('/', "__slash__")
}
