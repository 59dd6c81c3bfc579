//! The `tests` crate: the harness, and a test for each type.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::{Formats, Smallest, is_tested};
use crate::{
    emit::{
        Files, HEADER,
        rust::{
            manifest::Manifest,
            print,
            scope::{ident, module_path},
        },
    },
    model::{Model, TypeDef, TypeId},
};

/// The harness's modules: what needs each, its name, its exports and its text.
const HARNESS: [(Formats, &str, &[&str], &str); 6] = [
    (Formats::Json, "description", &[], include_str!("../../../runtime/round_trip/rust/description.rs")),
    (Formats::Envelope, "envelope", &["envelope"], include_str!("../../../runtime/round_trip/rust/envelope.rs")),
    (
        Formats::Json,
        "json",
        &["Outcome", "each_sample", "json", "same_json", "write"],
        include_str!("../../../runtime/round_trip/rust/json.rs"),
    ),
    (
        Formats::Message,
        "message",
        &["message", "same_bytes"],
        include_str!("../../../runtime/round_trip/rust/message.rs"),
    ),
    (Formats::Json, "sample", &["Sample", "samples"], include_str!("../../../runtime/round_trip/rust/sample.rs")),
    (Formats::Json, "wire", &[], include_str!("../../../runtime/round_trip/rust/wire.rs")),
];

pub(super) fn emit(model: &Model, smallest: &Smallest<'_>) -> Files {
    let most = model.types.values().map(Formats::of).max().unwrap_or(Formats::Json);
    let needed = HARNESS.iter().filter(|(formats, ..)| *formats <= most);
    let modules = needed.clone().map(|(_, name, ..)| ident(name));
    let exports = needed.clone().filter(|(_, _, exports, _)| !exports.is_empty()).map(|(_, name, exports, _)| {
        let (name, exports) = (ident(name), exports.iter().map(|each| ident(each)));
        quote!(pub use self::#name::{#(#exports),*};)
    });
    let root = quote! {
        //! Round-trip tests. Samples are built from `types.jsonl`, not by the code under test.
        #(mod #modules;)*
        #[cfg(test)]
        mod types;
        #(#exports)*
    };
    let tests = tests(model, |id, def| {
        let (ty, key) = (ident(&def.ident), id.as_str());
        let checks: &[&str] = match Formats::of(def) {
            Formats::Json => &["json"],
            Formats::Message => &["message"],
            Formats::Envelope => &["message", "envelope"],
        };
        let checks = checks.iter().map(|check| ident(check));
        is_tested(smallest, id, def).then(|| quote!(#(crate::#checks::<ours::#ty>(#key);)*))
    });

    let mut manifest = manifest(model, "tests");
    if most >= Formats::Message {
        manifest.depend("prost", None);
    }
    let mut files = Files::from([
        ("Cargo.toml".to_owned(), manifest.to_string()),
        ("src/lib.rs".to_owned(), print::file(root)),
        ("src/types.rs".to_owned(), print::file(tests)),
    ]);
    files.extend(needed.map(|(_, name, _, text)| (format!("src/{name}.rs"), format!("// {HEADER}\n\n{text}"))));
    files.into_iter().map(|(path, text)| (format!("rust/tests/{path}"), text)).collect()
}

/// A module of tests for each module, and in it a test for each type that `body` gives one.
/// There, `ours` is the type's module.
pub fn tests(model: &Model, body: impl Fn(&TypeId, &TypeDef) -> Option<TokenStream>) -> TokenStream {
    let modules = model.types_by_module().into_iter().filter_map(|(module, types)| {
        let each = types.into_iter().filter_map(|(id, def)| {
            let (name, body) = (format_ident!("{}", def.ident), body(id, def)?);
            Some(quote!(#[test] fn #name() { #body }))
        });
        let (name, tests) = (ident(&model.modules[module].alias), each.collect::<TokenStream>());
        let ours = module_path(model, &model.modules[module]);
        (!tests.is_empty()).then(|| quote!(mod #name { use ::#ours as ours; #tests }))
    });
    quote! {
        #![allow(deprecated, non_snake_case, clippy::module_inception, reason = "each test has its type's name")]
        #(#modules)*
    }
}

/// The manifest of a crate of tests that has our types, in the folder `name`.
pub fn manifest(model: &Model, name: &str) -> Manifest {
    let mut manifest = Manifest::private(&format!("{}-{name}", model.project.name));
    manifest.depend_on_runtime(model);
    for key in model.libraries.keys() {
        manifest.depend_on_library(model, key);
    }
    manifest.depend("serde", None);
    manifest.depend("serde_json", None);
    manifest
}
