//! Registers a library's messages, so that an `Any` that holds one has a JSON form.

use quote::quote;

use super::{scope::ident, tree::Content};
use crate::{
    model::{Builtin, Kind},
    plan::{Plan, Planned},
};

/// A library's `registry` module. There is none unless it has messages and the model has `Any`.
pub fn library(plan: &Plan, key: &str) -> Option<Content> {
    if !plan.all().any(|def| matches!(def.kind, Kind::Builtin(Builtin::Any))) {
        return None;
    }
    let is_registered = |def: &Planned<'_>| {
        let is_message = matches!(def.kind, Kind::Record(record) if record.proto.is_some());
        is_message && def.rust.mapped.is_none() && def.library() == key
    };
    let register = |def: Planned<'_>| {
        let module = &plan.layout.modules[def.module];
        let (gate, steps, name) = (module.group.iter(), module.path.iter().map(|step| ident(step)), ident(def.ident));
        quote!(#(#[cfg(feature = #gate)])* rt::well_known::register::<super #(::#steps)*::#name>();)
    };
    let calls: Vec<_> = plan.all().filter(is_registered).map(register).collect();
    (!calls.is_empty()).then(|| Content {
        attributes: quote!(#![doc = " The types that an `Any` may hold."]),
        items: quote! {
            #[doc = " Lets an `Any` that holds one of this crate's messages be read and written as JSON."]
            #[allow(deprecated)]
            pub fn register_types() { #(#calls)* }
        },
    })
}
