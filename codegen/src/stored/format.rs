//! Writes a plan as one document: the model, with the rows of [`tables`](super::tables) laid over it.

use serde::{Serialize, Serializer, ser::SerializeMap};
use serde_json::{Map, Value, json};

use super::{
    FORMAT,
    tables::{ServiceRow, TypeRow},
};
use crate::{
    model::Model,
    plan::{Plan, Planned},
};

#[derive(Serialize)]
pub struct Snapshot<'a> {
    pub format: u64,
    #[serde(flatten)]
    pub model: &'a Model,
}

pub struct Whole<'a>(pub &'a Plan);

impl Serialize for Whole<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let plan = self.0;
        let Model { types: _, services, operations, entries, schemas: _ } = &plan.model;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("format", &FORMAT)?;
        map.serialize_entry("project", &plan.layout.project)?;
        map.serialize_entry("languages", &plan.languages)?;
        map.serialize_entry("inputs", &plan.inputs)?;
        map.serialize_entry("libraries", &plan.layout.libraries)?;
        map.serialize_entry("modules", &plan.layout.modules)?;
        map.serialize_entry("types", &Types(plan))?;
        if !services.is_empty() {
            let each = services.iter().map(|service| joined(json!(service), json!(ServiceRow::of(plan, service))));
            map.serialize_entry("services", &each.collect::<Vec<_>>())?;
        }
        if !operations.is_empty() {
            map.serialize_entry("operations", operations)?;
        }
        map.serialize_entry("entries", entries)?;
        if !plan.rules.is_empty() {
            map.serialize_entry("rules", &plan.rules)?;
        }
        map.serialize_entry("unread", &plan.unread)?;
        map.end()
    }
}

/// Only one type at a time is held as JSON.
struct Types<'a>(&'a Plan);

impl Serialize for Types<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.all().map(|def| (def.id, definition(def))))
    }
}

fn definition(def: Planned<'_>) -> Value {
    let (row, mut own) = (TypeRow::of(def), json!(def.def));
    if let Some(key) = ["record", "enum", "union"].into_iter().find(|key| own.get(key).is_some()) {
        own[key] = joined(own[key].take(), json!(row.members));
    }
    let mut whole = joined(own, json!(row));
    if let Value::Object(keys) = &mut whole {
        keys.shift_insert(0, "module".to_owned(), row.module.into());
        keys.shift_insert(0, "ident".to_owned(), row.ident.into());
    }
    whole
}

/// Adds a row's keys to the model's object. A list that the model does not have is left out.
fn joined(model: Value, row: Value) -> Value {
    match (model, row) {
        (Value::Array(items), Value::Array(rows)) => {
            items.into_iter().zip(rows).map(|(item, row)| joined(item, row)).collect()
        }
        (Value::Object(mut keys), Value::Object(row)) => {
            row.into_iter().for_each(|(key, value)| add(&mut keys, key, value));
            Value::Object(keys)
        }
        (model, _) => model,
    }
}

fn add(keys: &mut Map<String, Value>, key: String, value: Value) {
    if let Some(own) = keys.get_mut(&key) {
        *own = joined(own.take(), value);
    } else if !value.is_array() {
        let before = keys.keys().position(|each| each == "methods" || each == "deprecated");
        keys.shift_insert(before.unwrap_or(keys.len()), key, value);
    }
}
