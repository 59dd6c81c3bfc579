//! Makes the JSON names of a message's fields unique. proto2 lets `foo_bar` and `fooBar` have the same one.

use std::collections::HashMap;

use crate::{
    diagnostic::Diagnostics,
    model::{Field, Kind, Model},
};

pub fn run(proto: &mut Model, diagnostics: &mut Diagnostics) {
    for def in proto.types.values_mut() {
        if let Kind::Record(record) = &mut def.kind {
            separate(&mut record.fields, diagnostics);
        }
    }
}

fn separate(fields: &mut [Field], diagnostics: &mut Diagnostics) {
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
