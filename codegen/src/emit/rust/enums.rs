//! Enums of constants, and their conversions to and from names and numbers.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

use super::{
    docs,
    scope::ident,
    types::{attributes, deprecated},
};
use crate::{
    model::{Enum, EnumValue},
    plan::Planned,
};

pub fn is_copy(values: &Enum) -> bool {
    values.closed || values.is_numbered()
}

pub fn items(def: Planned<'_>, values: &Enum) -> TokenStream {
    let derives = ["Clone", "Copy", "Debug", "Default", "PartialEq", "Eq", "Hash"];
    let derives: Vec<&str> = derives.into_iter().filter(|name| *name != "Copy" || is_copy(values)).collect();
    let (name, attributes) = (ident(def.ident), attributes(def, &def.doc, &derives));
    let variants = values.values.iter().enumerate().map(|(index, value)| variant(def, value, index == 0));
    let unlisted = (!values.closed).then(|| {
        let payload = if values.is_numbered() { quote!(i32) } else { quote!(String) };
        quote! {
            #[doc = " A value that the schema does not list."]
            Unrecognized(#payload),
        }
    });
    let (writing, parsing) = (to_text(def, values), from_text(def, values));
    let numbers = values.is_numbered().then(|| numbers(def, values));
    quote!(#attributes pub enum #name { #(#variants)* #unlisted } #writing #parsing #numbers)
}

fn variant(def: Planned<'_>, value: &EnumValue, is_default: bool) -> TokenStream {
    let doc = match value.number {
        _ if !value.doc.is_empty() => value.doc.clone(),
        Some(number) => docs::code(&format!("{} = {number}", value.name)),
        None => docs::code(&serde_json::Value::from(value.name.as_str()).to_string()),
    };
    let (doc, name, deprecated) = (docs::outer(&doc), ident(def.rust_value(value)), deprecated(value.deprecated));
    let default = is_default.then(|| quote!(#[default]));
    quote!(#doc #default #deprecated #name,)
}

fn to_text(def: Planned<'_>, values: &Enum) -> TokenStream {
    let name = &ident(def.ident);
    let variants = values.values.iter().map(|value| ident(def.rust_value(value)));
    let texts = values.values.iter().map(|value| &value.name);
    let (as_str, display) = if values.is_numbered() && !values.closed {
        let as_str = quote! {
            #[doc = " The value's name in the schema, if it has one."]
            pub fn as_str(&self) -> Option<&'static str> {
                match self { #(Self::#variants => Some(#texts),)* Self::Unrecognized(_) => None }
            }
        };
        (
            as_str,
            quote!(match self.as_str() {
                Some(name) => f.pad(name),
                None => i32::from(*self).fmt(f),
            }),
        )
    } else {
        let (lifetime, unlisted) = match values.closed {
            true => (Some(quote!('static)), None),
            false => (None, Some(quote!(Self::Unrecognized(text) => text,))),
        };
        let as_str = quote! {
            #[doc = " The value as JSON spells it."]
            pub fn as_str(&self) -> &#lifetime str {
                match self { #(Self::#variants => #texts,)* #unlisted }
            }
        };
        (as_str, quote!(f.pad(self.as_str())))
    };
    quote! {
        impl #name { #as_str }
        impl std::fmt::Display for #name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result { #display }
        }
    }
}

fn from_text(def: Planned<'_>, values: &Enum) -> TokenStream {
    let name = &ident(def.ident);
    let arms = values.values.iter().map(|value| {
        let (variant, text, aliases) = (ident(def.rust_value(value)), &value.name, &value.aliases);
        quote!(#text #(| #aliases)* => Ok(Self::#variant),)
    });
    let (error, otherwise) = if is_copy(values) {
        let expected = expected(name, values);
        (quote!(rt::UnlistedValue), quote!(Err(rt::UnlistedValue::new(&text, #expected))))
    } else {
        (quote!(std::convert::Infallible), quote!(Ok(Self::Unrecognized(text.to_owned()))))
    };
    quote! {
        impl std::str::FromStr for #name {
            type Err = #error;
            fn from_str(text: &str) -> Result<Self, #error> {
                match text { #(#arms)* _ => #otherwise }
            }
        }
    }
}

/// What an error says that the enum takes.
fn expected(name: &Ident, values: &Enum) -> String {
    if values.is_numbered() || values.values.len() > 8 {
        return format!("a value of {name}");
    }
    let texts: Vec<String> = values.values.iter().map(|value| format!("{:?}", value.name)).collect();
    texts.join(" or ")
}

fn numbers(def: Planned<'_>, values: &Enum) -> TokenStream {
    let name = &ident(def.ident);
    let variants: Vec<Ident> = values.values.iter().map(|value| ident(def.rust_value(value))).collect();
    let numbers: Vec<Literal> =
        values.values.iter().filter_map(|value| value.number).map(Literal::i32_unsuffixed).collect();
    let unlisted = (!values.closed).then(|| quote!(#name::Unrecognized(number) => number,));
    let from_number = if values.closed {
        let expected = expected(name, values);
        quote! {
            impl std::convert::TryFrom<i32> for #name {
                type Error = rt::UnlistedValue;
                fn try_from(number: i32) -> Result<Self, rt::UnlistedValue> {
                    match number {
                        #(#numbers => Ok(Self::#variants),)*
                        _ => Err(rt::UnlistedValue::new(&number, #expected)),
                    }
                }
            }
        }
    } else {
        quote! {
            impl From<i32> for #name {
                fn from(number: i32) -> Self {
                    match number { #(#numbers => Self::#variants,)* _ => Self::Unrecognized(number) }
                }
            }
        }
    };
    quote! {
        #from_number
        impl From<#name> for i32 {
            fn from(value: #name) -> Self {
                match value { #(#name::#variants => #numbers,)* #unlisted }
            }
        }
    }
}
