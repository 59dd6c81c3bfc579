//! What stands beside a type: an enum's values, and a record's defaults and oneofs.

use super::{
    build,
    literal::constant,
    scope::{Scope, prefixed},
    syntax::{Code, array, entry, json, object, rt, text, ts, union, word},
    types::{Int64, oneof_properties},
};
use crate::{
    model::{Enum, Kind, Oneof, Record, Shape},
    plan::{
        Constant, Planned,
        typescript::{is_digits, property},
    },
};

pub fn items(scope: Scope, def: Planned<'_>) -> Vec<Code> {
    match def.kind {
        _ if def.typescript.mapped.is_some() => Vec::new(),
        Kind::Enum(each) => [values(def, each)].into_iter().chain(named_values(def, each)).collect(),
        Kind::Record(record) if matches!(record.shape, Shape::Object | Shape::Choice) => {
            let oneofs = record.oneofs.iter().map(|oneof| {
                ts!("const # = # as const;", oneof_name(def, oneof), array(oneof_properties(record, oneof)))
                    .doc(&oneof.doc, false)
            });
            let cases = record.oneofs.iter().filter(|_| record.shape == Shape::Object);
            let cases = cases.flat_map(|oneof| build::oneof(def, record, oneof));
            let constants = oneofs.chain(stated_kind(def)).chain(defaults(scope, def, record));
            constants.chain(build::create(scope, def, record)).chain(cases).collect()
        }
        _ => Vec::new(),
    }
}

fn stated_kind(def: Planned<'_>) -> Option<Code> {
    let resource = def.stated_kind()?;
    let flags = [("refusesOthers", resource.refuses_others), ("isCustom", def.is_custom_resource())];
    let flags = flags.into_iter().filter(|(_, is_set)| *is_set).map(|(name, _)| entry(name, ts!("true")));
    let names = [entry("apiVersion", text(&resource.api_version())), entry("kind", text(&resource.kind))];
    let constant = ts!("export const # = # as const;", prefixed("kindOf", def), object(names.into_iter().chain(flags)));
    Some(constant.doc(&format!("The `apiVersion` and `kind` of `{}`.", def.ident), def.deprecated))
}

/// The constant that lists a oneof's properties.
pub fn oneof_name(def: Planned<'_>, oneof: &Oneof) -> Code {
    word(format!("oneof{}", def.oneof_ident(oneof)))
}

fn values(def: Planned<'_>, of: &Enum) -> Code {
    let numbers = of.values.iter().map(|value| Some(entry(&value.name, word(value.number?))));
    let values = match numbers.collect::<Option<Vec<_>>>() {
        Some(numbers) => object(numbers),
        None => array(of.values.iter().map(|value| json(&of.json(value)))),
    };
    ts!("export const # = # as const;", prefixed("values", def), values)
}

/// `State.STATE_PAID` for a protobuf enum, and `Weave.Satin` where a JSON Schema names values.
fn named_values(def: Planned<'_>, of: &Enum) -> Option<Code> {
    // A constant of one of these names would hide a global that generated code uses.
    const GLOBALS: [&str; 5] = ["BigInt", "Infinity", "NaN", "Number", "Object"];
    let has_names = of.is_numbered() || of.values.iter().any(|value| value.label.is_some());
    let each = of.values.iter().map(|value| {
        let name = if of.is_numbered() { &value.name } else { def.rust_value(value) };
        entry(name, json(&of.json(value))).doc(&value.doc, value.deprecated)
    });
    (has_names && !GLOBALS.contains(&def.ident))
        .then(|| ts!("export const # = # as const;", prefixed("", def), object(each)).doc(&def.doc, def.deprecated))
}

fn defaults(scope: Scope, def: Planned<'_>, record: &Record) -> Option<Code> {
    let each = record.fields.iter().filter_map(|field| {
        let value = match def.default_of(field)? {
            Constant::Integer(integer) if is_digits(record, field) => text(&integer.to_string()),
            other => constant(scope, &field.ty, other, Int64::of(record))?,
        };
        Some((text(&property(field)), entry(&property(field), value)))
    });
    let (names, values): (Vec<Code>, Vec<Code>) = each.unzip();
    (!names.is_empty()).then(|| {
        let ty = rt!("Defaults<#, #>", prefixed("", def), union(names));
        let doc = format!("The schema's defaults for `{}`. Decoding does not fill them in.", def.ident);
        ts!("export const #: # = #;", prefixed("defaults", def), ty, object(values)).doc(&doc, false)
    })
}
