//! The part of the support crate that lets prost's types stand in messages and in JSON.
//!
//! Only the crate that has a trait may implement it for another crate's type. So the support crate does, and it
//! holds a private copy of each such type, with all that the copy reaches, to borrow its JSON from.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::TokenStream;
use quote::quote;

use super::{
    json, message,
    scope::{Scope, ident},
    tree::Content,
    types,
};
use crate::{
    model::{Builtin, Kind, TypeId},
    plan::{
        Plan, Planned,
        rust::{RustType, Traits},
    },
};

/// The module, if the config maps any type to one of prost's.
pub fn module(plan: &Plan) -> Option<Content> {
    let by_path: BTreeMap<&str, Planned<'_>> = (plan.all().filter(|def| def.rust.is_prost))
        .filter_map(|def| Some((def.rust.mapped.as_deref()?.trim_start_matches("::"), def)))
        .collect();
    let impls = by_path.values().filter_map(|def| {
        let path: syn::Type = syn::parse_str(def.rust.mapped.as_ref()?).expect("the config's paths were checked");
        let is_message = !matches!(def.kind, Kind::Enum(_) | Kind::Builtin(Builtin::NullValue));
        let kind = ident(if is_message { "message" } else { "enumeration" });
        let (module, name) = (ident(&plan.layout.modules[def.module].alias), ident(def.ident));
        Some(quote!(crate::wire::foreign::#kind!(#path, copies::#module::#name);))
    });
    let copies = reached(plan, by_path.values().map(|def| def.id).collect());
    let copies = copies.into_iter().map(|(id, types)| copy(plan, id, &types));
    (!by_path.is_empty()).then(|| Content {
        attributes: quote! {
            #![doc = " The types of prost crates that the config uses in place of generated ones."]
            #![allow(dead_code, deprecated, unused_imports, clippy::all)]
        },
        items: quote!(#(#impls)* mod copies { #(#copies)* }),
    })
}

/// These types and all that they hold, by module.
fn reached<'a>(plan: &'a Plan, mut open: Vec<&'a TypeId>) -> BTreeMap<&'a str, Vec<Planned<'a>>> {
    let mut seen = BTreeSet::new();
    while let Some(id) = open.pop() {
        if seen.insert(id) {
            open.extend(plan.types[id].uses());
        }
    }
    let mut modules: BTreeMap<_, Vec<_>> = BTreeMap::new();
    seen.into_iter().map(|id| plan.get(id)).for_each(|def| modules.entry(def.module).or_default().push(def));
    modules
}

/// One module's types, as they would be with no settings.
fn copy(plan: &Plan, id: &str, types: &[Planned<'_>]) -> TokenStream {
    let plain = |def: &Planned<'_>| RustType {
        mapped: None,
        traits: if matches!(def.kind, Kind::Enum(values) if values.is_copy()) { Traits::Copy } else { Traits::empty() },
        derives: Vec::new(),
        attributes: Vec::new(),
        ..def.rust.clone()
    };
    let rows: Vec<RustType> = types.iter().map(plain).collect();
    let types: Vec<Planned<'_>> = types.iter().zip(&rows).map(|(def, rust)| def.with_rust(rust)).collect();
    let scope = Scope::new(plan, id, &types);
    let (name, types) = (ident(&scope.module.alias), types::items(&scope));
    let (wire, json) = (message::items(&scope), json::items(&scope));
    quote! {
        pub mod #name {
            use std::collections::BTreeMap;
            use super::*;
            use crate as rt;
            #types
            #wire
            #[cfg(feature = "serde")]
            mod codec { use super::*; #json }
        }
    }
}
