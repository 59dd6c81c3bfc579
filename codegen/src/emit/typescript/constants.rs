//! What stands beside a type: an enum's values, and a record's defaults, oneofs and constructor.

use super::{
    literal::{instance, typed, zeros},
    scope::{Scope, prefixed},
    syntax::{Code, array, entry, function, object, rt, text, ts, union, word},
    types::{is_optional, oneof_properties},
};
use crate::model::{Enum, Kind, Oneof, Record, Shape, TypeDef};

pub fn items(scope: Scope, def: &TypeDef) -> Vec<Code> {
    match &def.kind {
        _ if def.custom.typescript.is_some() => Vec::new(),
        Kind::Enum(each) => vec![values(def, each)],
        Kind::Record(record) if record.shape == Shape::Object => {
            let oneofs = record.oneofs.iter().map(|oneof| {
                ts!("const # = #;", oneof_name(oneof), array(oneof_properties(record, oneof))).doc(&oneof.doc, false)
            });
            let create = record.json.canonical.then(|| create(scope, def, record));
            oneofs.chain(defaults(scope, def, record)).chain(create).collect()
        }
        _ => Vec::new(),
    }
}

/// The constant that lists a oneof's properties.
pub fn oneof_name(oneof: &Oneof) -> Code {
    word(format!("oneof{}", oneof.ident))
}

fn values(def: &TypeDef, of: &Enum) -> Code {
    let numbers = of.values.iter().map(|value| Some(entry(&value.name, word(value.number?))));
    let values = match numbers.collect::<Option<Vec<_>>>() {
        Some(numbers) => object(numbers),
        None => array(of.values.iter().map(|value| text(&value.name))),
    };
    ts!("export const # = # as const;", prefixed("values", def), values)
}

fn defaults(scope: Scope, def: &TypeDef, record: &Record) -> Option<Code> {
    let each = record.fields.iter().filter_map(|field| {
        let value = typed(scope, &field.ty, field.default.as_ref()?, record.json.canonical)?;
        Some((text(&field.typescript), entry(&field.typescript, value)))
    });
    let (names, values): (Vec<Code>, Vec<Code>) = each.unzip();
    (!names.is_empty()).then(|| {
        let ty = rt!("Defaults<#, #>", prefixed("", def), union(names));
        let doc = format!("The schema's defaults for `{}`. Decoding does not fill them in.", def.ident);
        ts!("export const #: # = #;", prefixed("defaults", def), ty, object(values)).doc(&doc, false)
    })
}

fn create(scope: Scope, def: &TypeDef, record: &Record) -> Code {
    let name = prefixed("", def);
    let mut properties = zeros(scope, record, record.fields.iter().filter(|field| !is_optional(record, field)));
    properties.push(ts!("...fields"));
    let parameter = ts!("fields: # = #", rt!("Draft<#>", name), instance(record, Vec::new()));
    let body = vec![ts!("return #;", instance(record, properties))];
    function(prefixed("create", def), [parameter], name, body)
        .doc(&format!("Builds `{}`, with zeros for the fields that are not given.", def.ident), def.deprecated)
}
