//! The driver: a program that converts any generated type between its formats.

use proc_macro2::TokenStream;
use quote::quote;
use serde_json::json;

use super::{
    library::has_deprecated,
    manifest::Manifest,
    print, registry, runtime,
    scope::{crate_ident, outside_type},
};
use crate::{
    emit::Files,
    model::{Builtin, Entry, Kind, Model, Type},
};

const MAIN: &str = include_str!("../../../runtime/rust-driver/main.rs");
const PROTO: &str = include_str!("../../../runtime/rust-driver/proto.rs");
const ENVELOPE: &str = include_str!("../../../runtime/rust-driver/envelope.rs");

/// The formats that a type has. Each includes those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Formats {
    Json,
    Proto,
    Envelope,
}

/// The crate's files, by path from its folder.
pub fn files(model: &Model) -> Files {
    let formats: Vec<Formats> = model.entries.iter().map(|entry| formats(model, entry)).collect();
    let most = formats.iter().copied().max().unwrap_or(Formats::Json);
    let mut files = Files::from([("src/types.rs".to_owned(), print::file(types(model, &formats)))]);
    let mut left_out = Vec::new();
    for (needs, module, text) in [(Formats::Proto, "proto", PROTO), (Formats::Envelope, "envelope", ENVELOPE)] {
        if most >= needs {
            files.insert(format!("src/{module}.rs"), runtime::copy(text, &[]));
        } else {
            left_out.push(format!("mod {module};"));
        }
    }
    files.insert("src/main.rs".to_owned(), runtime::copy(MAIN, &left_out));
    files.insert("Cargo.toml".to_owned(), manifest(model, most));
    files
}

fn formats(model: &Model, entry: &Entry) -> Formats {
    let Type::Named(id) = &entry.ty else { return Formats::Json };
    let def = &model.types[id];
    match &def.kind {
        _ if def.custom.rust.is_some() => Formats::Json,
        Kind::Record(record) => match &record.proto {
            Some(message) if message.envelope => Formats::Envelope,
            Some(_) => Formats::Proto,
            None => Formats::Json,
        },
        Kind::Builtin(builtin) if *builtin != Builtin::NullValue && def.proto_name.is_some() => Formats::Proto,
        _ => Formats::Json,
    }
}

fn manifest(model: &Model, most: Formats) -> String {
    let mut manifest = Manifest::private(&format!("{}-driver", model.project.name));
    manifest.depend_on_runtime(model);
    for key in model.libraries.keys() {
        manifest.depend_on_library(model, key);
    }
    for key in model.entries.iter().filter_map(|entry| rule(model, entry)).map(|(library, _)| library) {
        manifest.depend_on_library(model, key)["features"] = json!(["validate"]);
    }
    manifest.depend("base64", None);
    manifest.depend("serde_json", None);
    if most >= Formats::Proto {
        manifest.depend("prost", None);
    }
    format!("{manifest}\n[[bin]]\nname = \"driver\"\npath = \"src/main.rs\"\ntest = false\ndoc = false\n")
}

/// The library and the name of the rule that an entry is validated by.
fn rule<'a>(model: &'a Model, entry: &'a Entry) -> Option<(&'a str, &'a str)> {
    Some((model.entry_library(entry)?, entry.schema.as_deref()?))
}

fn types(model: &Model, formats: &[Formats]) -> TokenStream {
    let entries = model.entries.iter().zip(formats).map(|(entry, formats)| {
        let (name, ty) = (&entry.name, outside_type(model, &entry.ty));
        let new = match formats {
            Formats::Json => quote!(json),
            Formats::Proto => quote!(proto::message),
            Formats::Envelope => quote!(envelope::object),
        };
        let input = entry.input.as_ref().map(|input| quote!(.input(#input)));
        let rule = rule(model, entry).map(|(library, rule)| {
            let library = crate_ident(model, library);
            quote!(.rule(#rule, #library))
        });
        quote!(Entry::new(#name, crate::#new::<#ty>) #input #rule)
    });
    let validated: std::collections::BTreeSet<&str> =
        model.entries.iter().filter_map(|entry| rule(model, entry)).map(|(library, _)| library).collect();
    let validated = validated.into_iter().map(|library| crate_ident(model, library));
    let registries = model.libraries.keys().filter(|key| registry::library(model, key).is_some());
    let registries = registries.map(|key| crate_ident(model, key));
    let deprecated = has_deprecated(model).then(|| quote!(#![allow(deprecated)]));
    quote! {
        #![doc = " The types that the driver answers for."]
        #deprecated
        use crate::Entry;
        pub static ENTRIES: &[Entry] = &[#(#entries),*];
        #[doc = " Makes every message known to `Any`."]
        pub fn register() {
            #(#registries::registry::register_types();)*
        }
        #(fn #validated(rule: &'static str, value: &serde_json::Value) -> Result<(), String> {
            #validated::validate::SCHEMAS.get(rule).validate_json(value).map_err(|error| error.to_string())
        })*
    }
}
