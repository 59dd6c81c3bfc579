//! The functions that build a message, and that get and set the case of a oneof.

use super::{
    constants::oneof_name,
    literal::{instance, zeros},
    scope::{Scope, prefixed},
    syntax::{Code, call, entry, function, object, rt, ts, union, word},
    types::oneof_properties,
};
use crate::{
    model::{Oneof, Record, Type},
    plan::{
        Planned,
        typescript::{is_optional, property},
    },
};

/// `OrderInit` and `createOrder`, for a message that has them.
pub fn create(scope: Scope, def: Planned<'_>, record: &Record) -> Vec<Code> {
    let Some(init) = def.typescript.init.as_ref().map(word) else { return Vec::new() };
    let nested = record.fields.iter().filter_map(|field| {
        let (ty, complete) = partial(scope, &field.ty)?;
        let property = property(field);
        Some((Code::Template("#: #;", vec![Code::Property(property.to_string()), ty]), entry(&property, complete)))
    });
    let (types, completions): (Vec<Code>, Vec<Code>) = nested.unzip();
    let name = prefixed("", def);
    let ty = if types.is_empty() { rt!("Init<#>", name) } else { rt!("Init<#, #>", name, Code::Block(types)) };

    let zeros = zeros(scope, record, record.fields.iter().filter(|field| !is_optional(record, field)));
    let nested = (!completions.is_empty()).then(|| object(completions));
    let body = call(rt!("create"), [instance(record, zeros), ts!("fields")].into_iter().chain(nested));
    let parameter = ts!("fields: # = #", init, instance(record, Vec::new()));
    let (takes, builds) = (
        format!("What `create{}` takes: any field may be left out, at any depth.", def.ident),
        format!("Builds `{}`, with zeros for the fields that are not given.", def.ident),
    );
    vec![
        Code::Template("export type # = #;", vec![init, ty]).doc(&takes, def.deprecated),
        function(prefixed("create", def), [parameter], name, vec![ts!("return #;", body)]).doc(&builds, def.deprecated),
    ]
}

/// For a field that holds messages which can be built: the type that it takes, and the function that completes it.
fn partial(scope: Scope, ty: &Type) -> Option<(Code, Code)> {
    Some(match ty {
        Type::Named(id) => {
            let init = scope.plan.get(id).typescript.init.clone()?;
            (scope.beside(id, init), scope.item("create", id))
        }
        Type::List(item) => {
            partial(scope, item).map(|(ty, each)| (ts!("readonly #[]", ty), rt!("eachItem(#)", each)))?
        }
        Type::Map(_, item) => {
            partial(scope, item).map(|(ty, each)| (ts!("{ [key: string]: # }", ty), rt!("eachValue(#)", each)))?
        }
        _ => return None,
    })
}

/// `getOrderPay` and `setOrderPay`.
pub fn oneof(def: Planned<'_>, record: &Record, oneof: &Oneof) -> [Code; 2] {
    let (ident, names) = (def.oneof_ident(oneof), oneof_name(def, oneof));
    let value = ts!("value: #", prefixed("", def));
    let case = rt!("Case<#, #>", prefixed("", def), union(oneof_properties(record, oneof)));
    let get = vec![ts!("return #;", rt!("getCase(value, #)", names))];
    let set = vec![ts!("#;", rt!("setCase(value, #, choice)", names))];
    [
        function(word(format!("get{ident}")), [value.clone()], case.clone(), get)
            .doc(&format!("Which field of `{}` is set, and its value.", oneof.name), def.deprecated),
        function(word(format!("set{ident}")), [value, ts!("choice: #", case)], ts!("void"), set)
            .doc(&format!("Sets one field of `{}`, and unsets the others.", oneof.name), def.deprecated),
    ]
}
