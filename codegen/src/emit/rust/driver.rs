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
    model::{Entry, Formats, Type},
    plan::Plan,
};

const MAIN: &str = include_str!("../../../runtime/rust-driver/main.rs");
const PROTO: &str = include_str!("../../../runtime/rust-driver/proto.rs");
const ENVELOPE: &str = include_str!("../../../runtime/rust-driver/envelope.rs");

/// The crate's files, by path from its folder.
pub fn files(plan: &Plan) -> Files {
    let formats: Vec<Formats> = plan.entries.iter().map(|entry| formats(plan, entry)).collect();
    let most = formats.iter().copied().max().unwrap_or(Formats::Json);
    let mut files = Files::from([("src/types.rs".to_owned(), print::file(types(plan, &formats)))]);
    let mut left_out = Vec::new();
    for (needs, module, text) in [(Formats::Protobuf, "proto", PROTO), (Formats::Envelope, "envelope", ENVELOPE)] {
        if most >= needs {
            files.insert(format!("src/{module}.rs"), runtime::copy(text, &[]));
        } else {
            left_out.push(format!("mod {module};"));
        }
    }
    files.insert("src/main.rs".to_owned(), runtime::copy(MAIN, &left_out));
    files.insert("Cargo.toml".to_owned(), manifest(plan, most));
    files
}

fn formats(plan: &Plan, entry: &Entry) -> Formats {
    match &entry.ty {
        Type::Named(id) if plan.get(id).rust.mapped.is_none() => plan.types[id].formats(),
        _ => Formats::Json,
    }
}

fn manifest(plan: &Plan, most: Formats) -> String {
    let mut manifest = Manifest::private(&format!("{}-driver", plan.layout.project.name));
    manifest.depend_on_runtime(plan);
    for key in plan.layout.libraries.keys() {
        manifest.depend_on_library(plan, key);
    }
    for key in plan.entries.iter().filter_map(|entry| rule(plan, entry)).map(|(library, _)| library) {
        manifest.depend_on_library(plan, key)["features"] = json!(["validate"]);
    }
    manifest.depend("base64", None);
    manifest.depend("serde_json", None);
    if most >= Formats::Protobuf {
        manifest.depend("prost", None);
    }
    format!("{manifest}\n[[bin]]\nname = \"driver\"\npath = \"src/main.rs\"\ntest = false\ndoc = false\n")
}

/// The library and the name of the rule that an entry is validated by.
fn rule<'a>(plan: &'a Plan, entry: &'a Entry) -> Option<(&'a str, &'a str)> {
    Some((plan.entry_library(entry)?, entry.schema.as_deref()?))
}

fn types(plan: &Plan, formats: &[Formats]) -> TokenStream {
    let entries = plan.entries.iter().zip(formats).map(|(entry, formats)| {
        let (name, ty) = (&entry.name, outside_type(plan, &entry.ty));
        let new = match formats {
            Formats::Json => quote!(json),
            Formats::Protobuf => quote!(proto::message),
            Formats::Envelope => quote!(envelope::object),
        };
        let input = entry.input.as_ref().map(|input| quote!(.input(#input)));
        let rule = rule(plan, entry).map(|(library, rule)| {
            let library = crate_ident(plan, library);
            quote!(.rule(#rule, #library))
        });
        quote!(Entry::new(#name, crate::#new::<#ty>) #input #rule)
    });
    let validated: std::collections::BTreeSet<&str> =
        plan.entries.iter().filter_map(|entry| rule(plan, entry)).map(|(library, _)| library).collect();
    let validated = validated.into_iter().map(|library| crate_ident(plan, library));
    let registries = plan.layout.libraries.keys().filter(|key| registry::library(plan, key).is_some());
    let registries = registries.map(|key| crate_ident(plan, key));
    let deprecated = has_deprecated(plan).then(|| quote!(#![allow(deprecated)]));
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
