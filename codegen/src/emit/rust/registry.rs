//! Registers a library's messages, so that an `Any` that holds one has a JSON form.

use quote::quote;

use super::{print, scope::ident};
use crate::model::{Builtin, Kind, Model, TypeDef};

/// A library's `registry` module. There is none unless it has messages and the model has `Any`.
pub fn library(model: &Model, key: &str) -> Option<String> {
    if !model.types.values().any(|def| matches!(def.kind, Kind::Builtin(Builtin::Any))) {
        return None;
    }
    let is_registered = |def: &&TypeDef| {
        let is_message = matches!(&def.kind, Kind::Record(record) if record.proto.is_some());
        is_message && def.custom.rust.is_none() && model.modules[&def.module].library == key
    };
    let register = |def: &TypeDef| {
        let module = &model.modules[&def.module];
        let (gate, steps, name) = (module.group.iter(), module.path.iter().map(|step| ident(step)), ident(&def.ident));
        quote!(#(#[cfg(feature = #gate)])* rt::well_known::register::<super #(::#steps)*::#name>();)
    };
    let calls: Vec<_> = model.types.values().filter(is_registered).map(register).collect();
    (!calls.is_empty()).then(|| {
        print::file(quote! {
            #![doc = " The types that an `Any` may hold."]

            #[doc = " Lets an `Any` that holds one of this crate's messages be read and written as JSON."]
            #[allow(deprecated)]
            pub fn register_types() { #(#calls)* }
        })
    })
}
