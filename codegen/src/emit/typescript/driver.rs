//! The driver, which converts any generated type between formats.

use super::{
    json, print,
    scope::{Scope, has_envelope, is_message},
    syntax::{Code, Import, array, entry, object, rt, text, ts},
    validate::CEL_PATH,
};
use crate::{
    emit::{Files, HEADER},
    model::{Entry, JsonRules},
    plan::Plan,
};

const PROTOCOL: &str = include_str!("../../../runtime/typescript/driver/protocol.ts");

/// `library` is the rest of the package, which says whether there is a registry and a validator.
pub fn files(plan: &Plan, library: &Files) -> Files {
    let scope = Scope { plan, module: None };
    let from = |path: &str, alias: &str, name: &str| {
        Code::Imported(Import { path: path.to_owned(), alias: alias.to_owned() }, name.to_owned())
    };
    let if_present =
        |path: &str, alias: &str, name: &str| library.contains_key(path).then(|| entry(name, from(path, alias, name)));
    let protocol = |name: &str| from("driver/protocol.ts", "protocol", name);

    let entries = array(plan.entries.iter().map(|each| ts!("#(#)", protocol("entry"), row(scope, each))));
    let options = object(if_present("src/registry.ts", "registry", "registry"));
    let types = [
        ts!("export const types: #[] = #;", protocol("Entry"), entries),
        ts!("export const options: # = #;", rt!("JsonOptions"), options),
    ];

    let catalog = ["types", "options"].map(|name| entry(name, from("driver/types.ts", "catalog", name)));
    let validate =
        [CEL_PATH, "src/validate.ts"].into_iter().find_map(|path| if_present(path, "validate", "validateAt"));
    let catalog = object(catalog.into_iter().chain(validate));
    let answer = Code::Block(vec![ts!("return #(#, request);", protocol("answer"), catalog)]);
    let convert = ts!("export function convert(request: #): # #", protocol("Request"), protocol("Reply"), answer);
    let main = ts!("await #(#);", protocol("serve"), from("driver/convert.ts", "driver", "convert"));

    let printed = [("driver/types.ts", &types[..]), ("driver/convert.ts", &[convert]), ("driver/main.ts", &[main])];
    let printed = printed.map(|(path, items)| (path.to_owned(), print::file(path, items)));
    printed.into_iter().chain([("driver/protocol.ts".to_owned(), format!("// {HEADER}\n\n{PROTOCOL}"))]).collect()
}

fn row(scope: Scope, of: &Entry) -> Code {
    let mut parts = vec![entry("name", text(&of.name))];
    parts.extend(of.input.as_ref().map(|input| entry("input", text(input))));
    parts.extend(of.schema.as_ref().map(|schema| entry("schema", text(schema))));
    parts.push(entry("json", json::of(scope, &of.ty, JsonRules::PLAIN)));
    if let Some(def) = scope.definition(&of.ty) {
        let pairs = [(is_message(def), ["decode", "encode"]), (has_envelope(def), ["unwrap", "wrap"])];
        let verbs = pairs.into_iter().filter(|(has, _)| *has).flat_map(|(_, verbs)| verbs);
        parts.extend(verbs.map(|verb| entry(verb, scope.item(verb, def.id))));
    }
    object(parts)
}
