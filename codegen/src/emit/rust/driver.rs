//! The driver: a program that converts any generated type between its formats.

use std::collections::BTreeSet;

use include_dir::{Dir, include_dir};
use quote::quote;
use serde_json::json;

use super::{
    files,
    library::has_deprecated,
    manifest::Manifest,
    registry,
    scope::{crate_ident, outside_type},
    tree::{Body, Content, Module, Place},
};
use crate::{
    emit::Files,
    kubernetes::kube_rs,
    model::{Entry, Formats, Type},
    plan::Plan,
};

static SUPPORT: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/runtime/rust-driver");

/// The crate's files, by path from its folder.
pub fn files(plan: &Plan) -> Files {
    let formats: Vec<Formats> = plan.entries.iter().map(|entry| formats(plan, entry)).collect();
    let most = formats.iter().copied().max().unwrap_or(Formats::Json);
    let mut root = Module::copied(&SUPPORT, "main.rs", &|module| match module {
        "proto" => most >= Formats::Protobuf,
        "envelope" => most >= Formats::Envelope,
        _ => true,
    });
    root.children.push(Module::private("types", Body::built(Place::File, || Some(types(plan, &formats)))));
    let mut files = files::print(&root).files;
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
    let feature = if plan.has_cel_rules() { "cel" } else { "validate" };
    for key in validated_libraries(plan) {
        manifest.depend_on_library(plan, key)["features"] = json!([feature]);
    }
    manifest.depend("base64", None);
    manifest.depend("serde_json", None);
    if most >= Formats::Protobuf {
        manifest.depend("prost", None);
    }
    // k8s-openapi builds only when some program has chosen a version of Kubernetes.
    if plan.layout.project.rust_dependencies.get(kube_rs::CRATE) == Some(&kube_rs::dependency()) {
        let mut chosen = kube_rs::dependency();
        chosen["features"] = json!(["latest"]);
        manifest.dependencies.insert(kube_rs::CRATE.to_owned(), chosen);
    }
    manifest.binary = Some("driver");
    manifest.to_string()
}

/// The library and the name of the rule that an entry is validated by.
fn rule<'a>(plan: &'a Plan, entry: &'a Entry) -> Option<(&'a str, &'a str)> {
    Some((plan.entry_library(entry)?, entry.schema.as_deref()?))
}

fn validated_libraries(plan: &Plan) -> BTreeSet<&str> {
    plan.entries.iter().filter_map(|entry| rule(plan, entry)).map(|(library, _)| library).collect()
}

fn types(plan: &Plan, formats: &[Formats]) -> Content {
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
    let validated = validated_libraries(plan).into_iter().map(|library| crate_ident(plan, library));
    let registries = plan.layout.libraries.keys().filter(|key| registry::library(plan, key).is_some());
    let registries = registries.map(|key| crate_ident(plan, key));
    let deprecated = has_deprecated(plan).then(|| quote!(#![allow(deprecated)]));
    let attributes = quote!(#![doc = " The types that the driver answers for."] #deprecated);
    let items = quote! {
        use crate::Entry;
        pub static ENTRIES: &[Entry] = &[#(#entries),*];
        #[doc = " Makes every message known to `Any`."]
        pub fn register() {
            #(#registries::registry::register_types();)*
        }
        #(fn #validated(rule: &'static str, value: &serde_json::Value) -> Result<(), String> {
            #validated::validate::SCHEMAS.get(rule).validate_json(value).map_err(|error| error.to_string())
        })*
    };
    Content { attributes, items }
}
