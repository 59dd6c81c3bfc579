//! Messages that are one of their fields in JSON: their constructors, and their JSON impls.

use heck::ToSnakeCase;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

use super::{
    json::{kinds, oneof_impl},
    records::{self, Member},
    scope::{Scope, ident, scalar_type},
};
use crate::{
    model::{Cases, Field, Presence, Record, Scalar, Type},
    plan::{Plan, Planned},
};

/// A constructor for each case. Where a selector says which is in use, each has an accessor too.
pub fn methods(scope: &Scope<'_>, def: Planned<'_>, record: &Record, choice: &Cases<'_>) -> TokenStream {
    let each = choice.cases.iter().enumerate().map(|(position, case)| {
        let (name, ty, position) = (member(def, case), scope.ty(&case.ty, false), Literal::usize_unsuffixed(position));
        let (constructor, accessor) = (method("from", def, case), method("as", def, case));
        let selector = choice.selector.map(|selector| member(def, selector));
        let flag = choice.flag.filter(|flag| flag.name != case.name).map(|flag| set(def, record, flag, quote!(true)));
        let value = if def.rust_field(case).boxed { quote!(Box::new(value)) } else { quote!(value) };
        let (value, selected) = (set(def, record, case, value), selector.iter().map(|name| quote!(#name: #position,)));
        let docs = [format!(" The value that is its `{name}` in JSON."), format!(" Its `{name}`, if that is in use.")];
        let [made, read] = docs.map(|doc| doc.replace("r#", ""));
        let accessor = selector.as_ref().map(|selector| {
            let ty = if case.ty == Type::Scalar(Scalar::String) { quote!(&str) } else { ty.clone() };
            let borrow = (case.ty == Type::Scalar(Scalar::String)).then(|| quote!(&));
            quote! {
                #[doc = #read]
                pub fn #accessor(&self) -> Option<#ty> { (self.#selector == #position).then_some(#borrow self.#name) }
            }
        });
        quote! {
            #[doc = #made]
            pub fn #constructor(value: #ty) -> Self { Self { #(#selected)* #flag #value ..Self::default() } }
            #accessor
        }
    });
    each.collect()
}

fn member(def: Planned<'_>, field: &Field) -> Ident {
    ident(&def.rust_field(field).name)
}

fn method(verb: &str, def: Planned<'_>, case: &Field) -> Ident {
    format_ident!("{verb}_{}", def.rust_field(case).name.to_snake_case())
}

/// The part of a struct literal that sets a field.
fn set(def: Planned<'_>, record: &Record, field: &Field, value: TokenStream) -> TokenStream {
    let name = member(def, field);
    match record.oneofs.iter().find(|oneof| field.oneof.as_ref() == Some(&oneof.name)) {
        Some(oneof) => {
            let (place, cases) = (ident(def.rust_oneof(oneof)), ident(def.oneof_ident(oneof)));
            quote!(#place: Some(#cases::#name(#value)),)
        }
        None if field.presence == Presence::Optional => quote!(#name: Some(#value),),
        None if name == value.to_string() => quote!(#name,),
        None => quote!(#name: #value,),
    }
}

/// To the support code, a choice is a union with a variant for each case.
pub fn json(plan: &Plan, def: Planned<'_>, record: &Record, choice: &Cases<'_>) -> TokenStream {
    let name = ident(def.ident);
    let texts: Vec<&String> = choice.cases.iter().map(|case| &case.name).collect();
    let taken = choice.cases.iter().map(|case| kinds(plan.json_kinds(&case.ty)));
    let constructors = choice.cases.iter().map(|case| method("from", def, case));
    let (value, oneofs) =
        (value(def, record, choice), record.oneofs.iter().map(|oneof| oneof_impl(def, record, oneof)));
    quote! {
        json::choice!(#name);
        impl json::Union for #name {
            const VARIANTS: &'static [json::Variant] = &[#(json::Variant::new(#texts, #taken)),*];
            fn read(&mut self, variant: &str, value: json::Pending) -> Result<(), json::Error> {
                match variant { #(#texts => value.set(self, Self::#constructors),)* _ => value.refuse() }
            }
            fn value(&self) -> &dyn json::Json { #value }
        }
        #(#oneofs)*
    }
}

/// The case that is written.
fn value(def: Planned<'_>, record: &Record, choice: &Cases<'_>) -> TokenStream {
    if let Some(selector) = choice.selector {
        let (selector, cases) = (member(def, selector), choice.cases.iter().map(|case| member(def, case)));
        let positions = (0..choice.cases.len()).map(Literal::usize_unsuffixed);
        return quote!(match self.#selector { #(#positions => &self.#cases,)* _ => &json::NoCase });
    }
    let position = |field: &Field| choice.cases.iter().position(|case| case.name == field.name);
    let mut members = records::members(record);
    members.sort_by_key(|member| match member {
        Member::Field(field) => position(field),
        Member::Oneof(oneof) => records::cases(record, oneof).filter_map(position).min(),
    });
    let cases = members.into_iter().map(|each| match each {
        Member::Field(field) => {
            let (name, is_optional) = (member(def, field), field.presence == Presence::Optional);
            if is_optional { quote!(json::if_set(&self.#name)) } else { quote!(json::if_not_zero(&self.#name)) }
        }
        Member::Oneof(oneof) => {
            let name = ident(def.rust_oneof(oneof));
            quote!(json::if_in_oneof(&self.#name))
        }
    });
    let name = member(def, choice.otherwise);
    let otherwise = match (&choice.otherwise.ty, choice.otherwise.presence) {
        (Type::Scalar(Scalar::Bool), Presence::Optional) => quote!(&false),
        (Type::Scalar(Scalar::String), Presence::Optional) => quote!(const { &String::new() }),
        (Type::Scalar(number), Presence::Optional) => {
            let zero = syn::LitInt::new(&format!("0_{}", scalar_type(*number)), proc_macro2::Span::call_site());
            quote!(&#zero)
        }
        _ => quote!(&self.#name),
    };
    quote!(json::chosen(&[#(#cases),*], #otherwise))
}
