//! What stands beside a type: an enum's values, and a record's defaults, oneofs and constructor.

use super::{
    literal::{constant, instance, zeros},
    scope::{Scope, prefixed},
    syntax::{Code, array, entry, function, json, object, rt, text, ts, union, word},
    types::oneof_properties,
};
use crate::{
    model::{Enum, Kind, Oneof, Record, Shape},
    plan::{
        Planned,
        typescript::{is_optional, property},
    },
};

pub fn items(scope: Scope, def: Planned<'_>) -> Vec<Code> {
    match def.kind {
        _ if def.typescript.mapped.is_some() => Vec::new(),
        Kind::Enum(each) => [values(def, each)].into_iter().chain(named_values(def, each)).collect(),
        Kind::Record(record) if matches!(record.shape, Shape::Object | Shape::Choice) => {
            let oneofs = record.oneofs.iter().map(|oneof| {
                ts!("const # = #;", oneof_name(def, oneof), array(oneof_properties(record, oneof)))
                    .doc(&oneof.doc, false)
            });
            let create = record.json.canonical.then(|| create(scope, def, record));
            oneofs.chain(stated_kind(def)).chain(defaults(scope, def, record)).chain(create).collect()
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

/// `Weave.Satin`, where the schema names values.
fn named_values(def: Planned<'_>, of: &Enum) -> Option<Code> {
    of.values.iter().find(|value| value.label.is_some())?;
    let each = of
        .values
        .iter()
        .map(|value| entry(def.rust_value(value), json(&of.json(value))).doc(&value.doc, value.deprecated));
    Some(ts!("export const # = # as const;", prefixed("", def), object(each)).doc(&def.doc, def.deprecated))
}

fn defaults(scope: Scope, def: Planned<'_>, record: &Record) -> Option<Code> {
    let each = record.fields.iter().filter_map(|field| {
        let value = constant(scope, &field.ty, def.default_of(field)?, record.json.canonical)?;
        Some((text(&property(field)), entry(&property(field), value)))
    });
    let (names, values): (Vec<Code>, Vec<Code>) = each.unzip();
    (!names.is_empty()).then(|| {
        let ty = rt!("Defaults<#, #>", prefixed("", def), union(names));
        let doc = format!("The schema's defaults for `{}`. Decoding does not fill them in.", def.ident);
        ts!("export const #: # = #;", prefixed("defaults", def), ty, object(values)).doc(&doc, false)
    })
}

fn create(scope: Scope, def: Planned<'_>, record: &Record) -> Code {
    let name = prefixed("", def);
    let mut properties = zeros(scope, record, record.fields.iter().filter(|field| !is_optional(record, field)));
    properties.push(ts!("...fields"));
    let parameter = ts!("fields: # = #", rt!("Draft<#>", name), instance(record, Vec::new()));
    let body = vec![ts!("return #;", instance(record, properties))];
    function(prefixed("create", def), [parameter], name, body)
        .doc(&format!("Builds `{}`, with zeros for the fields that are not given.", def.ident), def.deprecated)
}
