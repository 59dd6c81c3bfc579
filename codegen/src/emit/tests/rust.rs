//! The `tests` crate: the harness, and a test for each type.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};

use super::{Smallest, formats, is_tested, variants};
use crate::{
    emit::{
        Files,
        rust::{
            manifest::Manifest,
            print,
            scope::{ident, module_path},
        },
        support_file,
    },
    model::{Formats, Kind, Type},
    plan::{Plan, Planned},
};

/// The harness's modules: what needs each, its name, its exports and its text.
const HARNESS: [(Formats, &str, &[&str], &str); 6] = [
    (Formats::Json, "description", &[], include_str!("../../../runtime/round_trip/rust/description.rs")),
    (Formats::Envelope, "envelope", &["envelope"], include_str!("../../../runtime/round_trip/rust/envelope.rs")),
    (
        Formats::Json,
        "json",
        &["Outcome", "built", "each_sample", "json", "same_json", "write"],
        include_str!("../../../runtime/round_trip/rust/json.rs"),
    ),
    (
        Formats::Protobuf,
        "message",
        &["message", "same_bytes"],
        include_str!("../../../runtime/round_trip/rust/message.rs"),
    ),
    (Formats::Json, "sample", &["Sample", "samples"], include_str!("../../../runtime/round_trip/rust/sample.rs")),
    (Formats::Json, "wire", &[], include_str!("../../../runtime/round_trip/rust/wire.rs")),
];

pub(super) fn emit(plan: &Plan, smallest: &Smallest<'_>) -> Files {
    let most = plan.all().map(formats).max().unwrap_or(Formats::Json);
    let needed = HARNESS.iter().filter(|(needs, ..)| *needs <= most);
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
    let tests = tests(plan, |def| {
        let (ty, key) = (ident(def.ident), def.id.as_str());
        let checks: &[&str] = match formats(def) {
            Formats::Json => &["json"],
            Formats::Protobuf => &["message"],
            Formats::Envelope => &["message", "envelope"],
        };
        let checks = checks.iter().map(|check| ident(check));
        let built = built_variants(plan, smallest, def);
        is_tested(smallest, def).then(|| quote!(#(crate::#checks::<ours::#ty>(#key);)* #built))
    });

    let mut manifest = manifest(plan, "tests");
    if most >= Formats::Protobuf {
        manifest.depend("prost", None);
    }
    let mut files = Files::from([
        ("Cargo.toml".to_owned(), manifest.to_string()),
        ("src/lib.rs".to_owned(), print::file(root)),
        ("src/types.rs".to_owned(), print::file(tests)),
    ]);
    files.extend(needed.map(|(_, name, _, text)| (format!("src/{name}.rs"), support_file(text))));
    files.into_iter().map(|(path, text)| (format!("rust/tests/{path}"), text)).collect()
}

/// Checks that each variant of a union, built from its `Default`, reads back as itself.
fn built_variants(plan: &Plan, smallest: &Smallest<'_>, def: Planned<'_>) -> TokenStream {
    let Kind::Union(union) = def.kind else { return TokenStream::new() };
    let each = variants::distinct(plan, smallest, union).into_iter().map(|variant| {
        let (ty, name) = (ident(def.ident), ident(&def.rust_variant(variant).name));
        let payload = (variant.ty != Type::Null).then(|| quote!((Default::default())));
        quote!(crate::built(&ours::#ty::#name #payload);)
    });
    each.collect()
}

/// A module of tests for each module, and in it a test for each type that `body` gives one.
/// There, `ours` is the type's module.
pub fn tests(plan: &Plan, body: impl Fn(Planned<'_>) -> Option<TokenStream>) -> TokenStream {
    let modules = plan.types_by_module().into_iter().filter_map(|(module, types)| {
        let each = types.into_iter().filter_map(|def| {
            let (name, body) = (format_ident!("{}", def.ident), body(def)?);
            Some(quote!(#[test] fn #name() { #body }))
        });
        let (name, tests) = (ident(&plan.layout.modules[module].alias), each.collect::<TokenStream>());
        let ours = module_path(plan, &plan.layout.modules[module]);
        (!tests.is_empty()).then(|| quote!(mod #name { use ::#ours as ours; #tests }))
    });
    quote! {
        #![allow(deprecated, non_snake_case, clippy::module_inception, reason = "each test has its type's name")]
        #(#modules)*
    }
}

/// The manifest of a crate of tests that has our types, in the folder `name`.
pub fn manifest(plan: &Plan, name: &str) -> Manifest {
    let mut manifest = Manifest::private(&format!("{}-{name}", plan.layout.project.name));
    manifest.depend_on_runtime(plan);
    for key in plan.layout.libraries.keys() {
        manifest.depend_on_library(plan, key);
    }
    manifest.depend("serde", None);
    manifest.depend("serde_json", None);
    manifest
}
