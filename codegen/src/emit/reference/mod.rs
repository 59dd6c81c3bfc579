//! Runs typify and prost-build on the same inputs, for the round-trip tests to compare with.
//!
//! The two languages share one model, so they can share a mistake. These generators do not share it.

mod prost;
mod tidy;
mod typify;

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::quote;
use serde_json::json;

use super::{
    Files, HEADER,
    rust::{print, scope},
    tests::{self, Smallest},
};
use crate::{
    config::Config,
    diagnostic::Diagnostics,
    inputs::Inputs,
    model::{TypeDef, TypeId},
    plan::Plan,
    read,
    source::Origin,
};

/// What another generator wrote.
struct Generated<'m> {
    items: Vec<syn::Item>,
    /// The path, among those items, of its counterpart to each of our types.
    paths: BTreeMap<&'m TypeId, TokenStream>,
}

/// One generator's share of the crate.
struct Peer<'m> {
    name: &'static str,
    /// The source of the module that compares with it.
    comparison: &'static str,
    /// The crate whose derives its types use.
    dependency: &'static str,
    generated: Generated<'m>,
}

pub fn emit(plan: &Plan, inputs: &Inputs, config: &Config, diagnostics: &mut Diagnostics) -> Files {
    let peers: Vec<Peer<'_>> =
        [run_prost(plan, inputs, config, diagnostics), run_typify(plan, diagnostics)].into_iter().flatten().collect();
    let smallest = Smallest::new(plan);
    let tests = tests::rust::tests(plan, |def| {
        let (ours, key) = (scope::ident(def.ident), def.id.as_str());
        let calls = peers.iter().filter_map(|peer| {
            let (theirs, module) = (peer.generated.paths.get(def.id)?, scope::ident(&format!("by_{}", peer.name)));
            let comparison = scope::ident(&format!("with_{}", peer.name));
            Some(quote!(crate::#comparison::compare::<ours::#ours, crate::#module::#theirs>(#key);))
        });
        Some(calls.collect::<TokenStream>()).filter(|calls| !calls.is_empty() && tests::is_tested(&smallest, def))
    });

    let mut files = Files::from([("src/types.rs".to_owned(), print::file(tests))]);
    let mut modules = TokenStream::new();
    let mut manifest = tests::rust::manifest(plan, "reference");
    let harness = json!({ "package": format!("{}-tests", plan.layout.project.name), "path": "../tests" });
    manifest.dependencies.insert("round_trip".to_owned(), harness);
    for Peer { name, comparison, dependency, generated: Generated { items, .. } } in peers {
        let (by, with) = (format!("by_{name}"), format!("with_{name}"));
        files.insert(format!("src/{by}.rs"), print::file(quote!(#![allow(warnings, clippy::all)] #(#items)*)));
        files.insert(format!("src/{with}.rs"), format!("// {HEADER}\n\n{comparison}"));
        let (by, with) = (scope::ident(&by), scope::ident(&with));
        modules.extend(quote!(mod #by; pub mod #with;));
        manifest.depend(dependency, None);
        manifest.dependencies.entry(dependency.to_owned()).or_default()["features"] = json!(["std", "derive"]);
    }
    let root = quote! {
        //! What typify and prost-build make of the same schemas, and tests that compare it with our types.
        #![cfg(test)]
        #modules
        mod types;
    };
    files.insert("src/lib.rs".to_owned(), print::file(root));
    files.insert("Cargo.toml".to_owned(), manifest.to_string());
    files.into_iter().map(|(path, text)| (format!("rust/reference/{path}"), text)).collect()
}

fn run_prost<'m>(plan: &'m Plan, inputs: &Inputs, config: &Config, diagnostics: &mut Diagnostics) -> Option<Peer<'m>> {
    let affected: Vec<&TypeDef> = plan.types.values().filter(|def| def.proto_name.is_some()).collect();
    let generated = attempt("prost-build", &affected, diagnostics, || {
        // The reader has already reported whatever is wrong with these files.
        prost::generate(plan, &read::protobuf::descriptor_set(inputs, config, &mut Diagnostics::default()))
    })?;
    let comparison = include_str!("../../../runtime/reference/with_prost.rs");
    Some(Peer { name: "prost", comparison, dependency: "prost", generated })
}

fn run_typify<'m>(plan: &'m Plan, diagnostics: &mut Diagnostics) -> Option<Peer<'m>> {
    let affected: Vec<&TypeDef> = plan.types.values().filter(|def| def.schema.is_some()).collect();
    let mut withheld = Vec::new();
    let generated = attempt("typify", &affected, diagnostics, || typify::generate(plan, &mut withheld));

    let mut by_file: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (id, reason) in withheld {
        by_file.entry(file_of(&plan.types[id])).or_default().push((id, reason));
    }
    for types in by_file.values() {
        let (id, reason) = &types[0];
        let others = if types.len() > 1 {
            format!(" and of {} more types in this file", types.len() - 1)
        } else {
            String::new()
        };
        let message = format!("typify cannot handle {reason}, so `reference` leaves out a part of `{id}`{others}");
        diagnostics.warning(&plan.types[*id].origin, message, HELP);
    }
    let comparison = include_str!("../../../runtime/reference/with_typify.rs");
    Some(Peer { name: "typify", comparison, dependency: "serde", generated: generated? })
}

const HELP: &str = "the other round-trip tests still cover it; leave `reference` out of `emit` to silence this";

/// Runs a generator if it has anything to do. If it fails, each input that it had gets a warning.
fn attempt<'m>(
    name: &str,
    affected: &[&TypeDef],
    diagnostics: &mut Diagnostics,
    run: impl FnOnce() -> Result<Generated<'m>, String>,
) -> Option<Generated<'m>> {
    affected.first()?;
    let warn = |error| {
        let inputs: BTreeMap<_, &Origin> = affected.iter().rev().map(|def| (file_of(def), &def.origin)).collect();
        for origin in inputs.into_values() {
            diagnostics.warning(
                origin,
                format!("`reference` has no {name} types for this input, because {error}"),
                HELP,
            );
        }
    };
    tidy::catch(run).map_err(warn).ok().filter(|generated| !generated.paths.is_empty())
}

fn file_of(def: &TypeDef) -> Option<&std::path::Path> {
    Some(&def.origin.locate()?.source.path)
}
