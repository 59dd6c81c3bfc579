//! The type definitions of one module.

use proc_macro2::TokenStream;
use quote::quote;
use syn::parse::Parser;

use super::{
    docs, enums, records, schemars,
    scope::{Scope, ident},
    unions,
};
use crate::{
    model::{Alias, Builtin, Kind, Scalar},
    plan::{Planned, rust::Traits},
};

pub fn items(scope: &Scope<'_>) -> TokenStream {
    scope.types.iter().map(|def| item(scope, *def)).collect()
}

fn item(scope: &Scope<'_>, def: Planned<'_>) -> TokenStream {
    if let Some(path) = &def.rust.mapped {
        return mapped(def, path);
    }
    match def.kind {
        Kind::Record(record) => records::items(scope, def, record),
        Kind::Enum(values) => enums::items(def, values),
        Kind::Union(union) => unions::items(scope, def, union),
        Kind::Alias(inner) => alias(scope, def, inner),
        Kind::Builtin(builtin) => {
            let (module, name) = builtin_name(*builtin);
            let (module, own) = (ident(module), ident(name));
            re_export(def, &quote!(rt::#module::#own), name)
        }
    }
}

/// A type's doc comment, derives and other attributes. `own` has `Debug` and `Default` if they are derived.
pub fn attributes(def: Planned<'_>, doc: &str, own: &[&str]) -> TokenStream {
    const ALWAYS: [&str; 4] = ["Clone", "Debug", "Default", "PartialEq"];
    let standard = ["Clone", "Copy", "Debug", "Default", "PartialEq", "Eq", "PartialOrd", "Ord", "Hash"];
    let has = |name: &&str| match Traits::from_name(name) {
        Some(each) => def.rust.traits.contains(each),
        None => own.contains(name) || matches!(*name, "Clone" | "PartialEq"),
    };
    let json_schema = def.rust.traits.contains(Traits::JsonSchema).then_some("schemars::JsonSchema");
    let is_new =
        |path: &&str| Traits::of_path(path).is_empty() && !ALWAYS.contains(&path.rsplit("::").next().unwrap_or(path));
    let more = def.rust.derives.iter().map(String::as_str).filter(is_new);
    let parse = |text: &str| syn::parse_str::<syn::Path>(text).expect("the config's derives were checked");
    let (standard, more) =
        (standard.into_iter().filter(has).map(ident), json_schema.into_iter().chain(more).map(parse));
    let parse =
        |text: &String| syn::Attribute::parse_outer.parse_str(text).expect("the config's attributes were checked");
    let attributes = def.rust.attributes.iter().flat_map(parse);
    let (doc, deprecated, layout) = (docs::outer(doc), deprecated(def.deprecated), schemars::layout(def));
    quote!(#doc #[derive(#(#standard),* #(, #more)*)] #layout #(#attributes)* #deprecated)
}

pub fn deprecated(is_deprecated: bool) -> Option<TokenStream> {
    is_deprecated.then(|| quote!(#[deprecated]))
}

fn alias(scope: &Scope<'_>, def: Planned<'_>, alias: &Alias) -> TokenStream {
    let (name, ty) = (ident(def.ident), scope.ty(&alias.ty, false));
    if alias.recursive {
        let attributes = attributes(def, &def.doc, &["Debug", "Default"]);
        return quote!(#attributes pub struct #name(pub #ty););
    }
    let (doc, deprecated) = (docs::outer(&def.doc), deprecated(def.deprecated));
    quote!(#doc #deprecated pub type #name = #ty;)
}

fn mapped(def: Planned<'_>, path: &str) -> TokenStream {
    let ty: syn::Type = syn::parse_str(path).expect("the config's paths were checked");
    match path.rsplit_once("::") {
        Some((_, last)) if !path.contains('<') => re_export(def, &quote!(#ty), last),
        _ => {
            let (doc, name) = (docs::outer(&def.doc), ident(def.ident));
            quote!(#doc pub type #name = #ty;)
        }
    }
}

fn re_export(def: Planned<'_>, path: &TokenStream, own_name: &str) -> TokenStream {
    let name = ident(def.ident);
    if def.ident == own_name { quote!(pub use #path;) } else { quote!(pub use #path as #name;) }
}

/// A builtin's module and name in the support crate.
pub fn builtin_name(builtin: Builtin) -> (&'static str, &'static str) {
    let name = match builtin {
        Builtin::IntOrString => return ("kubernetes", "IntOrString"),
        Builtin::Quantity => return ("kubernetes", "Quantity"),
        Builtin::Time => return ("kubernetes", "Time"),
        Builtin::MicroTime => return ("kubernetes", "MicroTime"),
        Builtin::GoDuration => return ("kubernetes", "Duration"),
        Builtin::RawExtension => return ("kubernetes", "RawExtension"),
        Builtin::FieldsV1 => return ("kubernetes", "FieldsV1"),
        Builtin::Any => "Any",
        Builtin::Timestamp => "Timestamp",
        Builtin::Duration => "Duration",
        Builtin::FieldMask => "FieldMask",
        Builtin::Struct => "Struct",
        Builtin::Value => "Value",
        Builtin::ListValue => "ListValue",
        Builtin::NullValue => "NullValue",
        Builtin::Empty => "Empty",
        Builtin::Wrapper(Scalar::Bool) => "BoolValue",
        Builtin::Wrapper(Scalar::String | Scalar::NumberText | Scalar::DateTime) => "StringValue",
        Builtin::Wrapper(Scalar::Bytes | Scalar::RawJson) => "BytesValue",
        Builtin::Wrapper(Scalar::Int32 | Scalar::Sint32 | Scalar::Sfixed32) => "Int32Value",
        Builtin::Wrapper(Scalar::Uint32 | Scalar::Fixed32) => "UInt32Value",
        Builtin::Wrapper(Scalar::Integer | Scalar::Int64 | Scalar::Sint64 | Scalar::Sfixed64) => "Int64Value",
        Builtin::Wrapper(Scalar::Uint64 | Scalar::Fixed64) => "UInt64Value",
        Builtin::Wrapper(Scalar::Float) => "FloatValue",
        Builtin::Wrapper(Scalar::Double) => "DoubleValue",
    };
    ("well_known", name)
}
