//! Structs, and the enums of their oneofs.

use proc_macro2::TokenStream;
use quote::quote;

use super::{
    choices, defaults, docs, schemars,
    scope::{Scope, ident},
    types::{attributes, deprecated},
};
use crate::{
    model::{Field, Kind, Oneof, Record, Rest, Shape},
    plan::{Planned, rust::RustMember},
};

/// One field of a struct, other than a typed rest.
pub enum Member<'a> {
    Field(&'a Field),
    Oneof(&'a Oneof),
}

/// A struct's fields in order. A oneof stands where its first case does.
pub fn members(record: &Record) -> Vec<Member<'_>> {
    let mut waiting: Vec<&Oneof> = record.oneofs.iter().collect();
    let member = |field| match field {
        &Field { oneof: None, .. } => Some(Member::Field(field)),
        Field { oneof: Some(name), .. } => {
            let index = waiting.iter().position(|oneof| oneof.name == *name)?;
            Some(Member::Oneof(waiting.remove(index)))
        }
    };
    record.fields.iter().filter_map(member).collect()
}

pub fn cases<'a>(record: &'a Record, oneof: &'a Oneof) -> impl Iterator<Item = &'a Field> {
    record.fields.iter().filter(|field| field.oneof.as_ref() == Some(&oneof.name))
}

pub fn items(scope: &Scope<'_>, def: Planned<'_>, record: &Record) -> TokenStream {
    let default = defaults::default_impl(scope, def, record);
    let derives = [("Debug", record.shape == Shape::Tuple), ("Default", default.is_none())];
    let derives: Vec<&str> = derives.into_iter().filter_map(|(name, is_derived)| is_derived.then_some(name)).collect();
    let (skipped, flattened) = (schemars::attribute(def, quote!(skip)), schemars::attribute(def, quote!(flatten)));
    let (name, attributes) = (ident(def.ident), attributes(def, &def.doc, &derives));
    let (mut fields, mut enums) = (TokenStream::new(), TokenStream::new());
    for member in members(record) {
        match member {
            Member::Field(field) => {
                let RustMember { name, boxed } = def.rust_field(field);
                let (head, name, ty) = (field_attributes(field), ident(name), scope.field_type(field, *boxed));
                let described = schemars::field(scope, def, field);
                fields.extend(quote!(#head #described pub #name: #ty,));
            }
            Member::Oneof(oneof) => {
                let (doc, name, ty) =
                    (docs::outer(&oneof.doc), ident(def.rust_oneof(oneof)), ident(def.oneof_ident(oneof)));
                fields.extend(quote!(#doc #flattened pub #name: Option<#ty>,));
                enums.extend(oneof_enum(scope, def, record, oneof));
            }
        }
    }
    let rests = record.rest.iter().map(|rest| rest_field(scope, def, record, rest));
    let unknown = (record.shape != Shape::Tuple).then(|| {
        quote! {
            #[doc = " What was read and has no field here."]
            #skipped
            pub unknown: rt::Unknown,
        }
    });
    let mut accessors = defaults::accessors(scope, def, record);
    accessors.extend(record.cases().map(|choice| choices::methods(scope, def, record, &choice)));
    let accessors = (!accessors.is_empty()).then(|| quote!(impl #name { #accessors }));
    quote!(#attributes pub struct #name { #fields #(#rests)* #unknown } #default #accessors #enums)
}

/// `Debug` for each of a module's structs that has an `unknown`.
pub fn debug_impls(scope: &Scope<'_>) -> TokenStream {
    let each = scope.generated().filter_map(|def| {
        let Kind::Record(record) = def.kind else { return None };
        let named = members(record).into_iter().map(|member| match member {
            Member::Field(field) => def.rust_field(field).name.as_str(),
            Member::Oneof(oneof) => def.rust_oneof(oneof),
        });
        let (name, fields) = (ident(def.ident), named.chain(def.rust.rests.iter().map(String::as_str)).map(ident));
        (record.shape != Shape::Tuple).then(|| quote!(rt::debug!(#name #(, #fields)*);))
    });
    each.collect()
}

fn field_attributes(field: &Field) -> TokenStream {
    let mut attributes = match &field.default {
        Some(value) => docs::outer(&format!("{}\n\nDefault: {}", field.doc, docs::code(&value.to_string()))),
        None => docs::outer(&field.doc),
    };
    attributes.extend(deprecated(field.deprecated));
    attributes
}

fn rest_field(scope: &Scope<'_>, def: Planned<'_>, record: &Record, rest: &Rest) -> TokenStream {
    let what = match &rest.pattern {
        _ if record.shape == Shape::Tuple => "The items after those.".to_owned(),
        Some(pattern) => format!("The other members whose names match {}.", docs::code(pattern)),
        None => "All other members.".to_owned(),
    };
    let doc = docs::outer(&format!("{what}\n\n{}", rest.doc));
    let (name, ty) = (ident(def.rust_rest(rest)), scope.rest_type(record, rest));
    let flattened = schemars::attribute(def, quote!(flatten));
    quote!(#doc #flattened pub #name: #ty,)
}

fn oneof_enum(scope: &Scope<'_>, def: Planned<'_>, record: &Record, oneof: &Oneof) -> TokenStream {
    let doc = format!("The cases of `{}::{}`.", def.ident, def.rust_oneof(oneof));
    let (name, attributes) = (ident(def.oneof_ident(oneof)), attributes(def, &doc, &["Debug"]));
    let variants = cases(record, oneof).map(|field| {
        let RustMember { name, boxed } = def.rust_field(field);
        let (head, name, ty) = (field_attributes(field), ident(name), scope.ty(&field.ty, *boxed));
        let renamed = schemars::renamed(def, &field.name, &def.rust_field(field).name);
        quote!(#head #renamed #name(#ty),)
    });
    quote!(#attributes pub enum #name { #(#variants)* })
}
