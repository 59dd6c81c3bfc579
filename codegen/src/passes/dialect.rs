//! Chooses the JSON that each message speaks.
//!
//! The reader gives every message canonical ProtoJSON. One that was generated from a Go type speaks
//! Kubernetes JSON instead. Importing Kubernetes' types is no sign of that.

use std::collections::HashMap;

use serde_json::Value;

use crate::{
    config::{Config, JsonStyle},
    diagnostic::Diagnostics,
    kubernetes, lookup,
    model::{Field, JsonRules, Kind, Model, Type, TypeDef, TypeId},
};

pub fn run(proto: &mut Model, config: &Config, diagnostics: &mut Diagnostics) {
    for (id, def) in &mut proto.types {
        if let Some(builtin) = kubernetes::builtin(id.as_str()) {
            // A builtin reads the same whichever copy of its file was found.
            (def.kind, def.doc) = (Kind::Builtin(builtin), String::new());
        }
        let is_go = speaks_kubernetes(id, def, config);
        let Kind::Record(record) = &mut def.kind else { continue };
        if is_go {
            record.json = JsonRules::KUBERNETES;
            record.fields.iter_mut().for_each(spell_as_go);
        }
        separate_json_names(&mut record.fields, diagnostics);
    }
}

/// The setting of the nearest enclosing package, or else what the type's file suggests.
fn speaks_kubernetes(id: &TypeId, def: &TypeDef, config: &Config) -> bool {
    match lookup::json_style(config, &def.package) {
        Some(style) => style == JsonStyle::Kubernetes,
        None => def.from_go || kubernetes::strip_prefix(id.as_str()).is_some(),
    }
}

/// Go writes a field under the name that it was declared with, and a 64-bit integer as a number.
fn spell_as_go(field: &mut Field) {
    field.aliases.clear();
    if let Some(proto) = field.proto.as_ref().filter(|proto| !proto.extension && !proto.renamed) {
        field.name.clone_from(&proto.name);
    }
    if let (Type::Scalar(scalar), Some(Value::String(digits))) = (&field.ty, &field.default)
        && scalar.is_64_bit()
    {
        field.default = digits.parse().ok().map(Value::Number);
    }
}

/// Gives each member name to one field. proto2 lets `foo_bar` and `fooBar` have the same JSON name.
fn separate_json_names(fields: &mut [Field], diagnostics: &mut Diagnostics) {
    // A name goes to the field that was declared with it, or else to the first that wants it.
    let mut owners: HashMap<String, usize> = HashMap::with_capacity(fields.len());
    for (index, field) in fields.iter().enumerate() {
        let owner = owners.entry(field.name.clone()).or_insert(index);
        if field.proto.as_ref().is_some_and(|proto| proto.name == field.name) {
            *owner = index;
        }
    }
    for (index, field) in fields.iter_mut().enumerate() {
        if owners[&field.name] != index {
            let mut name = field.proto.as_ref().map_or(&field.name, |proto| &proto.name).clone();
            while owners.contains_key(&name) {
                name.push('_');
            }
            let message =
                format!("another field has the JSON name `{}`, so this one is written as `{name}`", field.name);
            diagnostics.warning(&field.origin, message, "give one of them another `json_name`");
            owners.insert(name.clone(), index);
            field.name = name;
        }
    }

    fields.iter_mut().for_each(|field| field.aliases.retain(|alias| !owners.contains_key(alias)));
}
