//! Enums of constants, and their conversions to and from names and numbers.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, quote};

use super::{
    docs, schemars,
    scope::{ident, scalar_type},
    types::{attributes, deprecated},
};
use crate::{
    model::{Enum, EnumValue, Literals},
    plan::Planned,
};

pub fn items(def: Planned<'_>, values: &Enum) -> TokenStream {
    let default = values.default_position();
    let derives: &[&str] = if default.is_some() { &["Debug", "Default"] } else { &["Debug"] };
    let (name, attributes) = (ident(def.ident), attributes(def, &def.doc, derives));
    let skipped = schemars::attribute(def, quote!(skip));
    let variants =
        values.values.iter().enumerate().map(|(index, value)| variant(def, values, value, Some(index) == default));
    let unlisted = (!values.closed).then(|| {
        let payload = if values.is_numbered() { quote!(i32) } else { scalar_type(values.of.scalar()) };
        quote! {
            #[doc = " A value that the schema does not list."]
            #skipped
            Unrecognized(#payload),
        }
    });
    let conversions = match values.of {
        Literals::String if values.is_numbered() => {
            [to_text(def, values), from_text(def, values), numbers(def, values, &quote!(i32))].into()
        }
        Literals::String => vec![to_text(def, values), from_text(def, values)],
        Literals::Integer | Literals::Boolean => {
            let scalar = scalar_type(values.of.scalar());
            let display = quote! {
                impl std::fmt::Display for #name {
                    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result { #scalar::from(*self).fmt(f) }
                }
            };
            vec![numbers(def, values, &scalar), display]
        }
    };
    let default = default.is_none().then(|| {
        quote! {
            impl Default for #name {
                #[doc = " None of the listed values, so that a program never states one by accident."]
                fn default() -> Self { Self::Unrecognized(Default::default()) }
            }
        }
    });
    quote!(#attributes pub enum #name { #(#variants)* #unlisted } #default #(#conversions)*)
}

fn variant(def: Planned<'_>, values: &Enum, value: &EnumValue, is_default: bool) -> TokenStream {
    let doc = match value.number {
        _ if !value.doc.is_empty() && values.of != Literals::String => {
            format!("{}: {}", docs::code(&value.name), value.doc)
        }
        _ if !value.doc.is_empty() => value.doc.clone(),
        Some(number) => docs::code(&format!("{} = {number}", value.name)),
        None => docs::code(&values.json(value).to_string()),
    };
    let (doc, name, deprecated) = (docs::outer(&doc), ident(def.rust_value(value)), deprecated(value.deprecated));
    let default = is_default.then(|| quote!(#[default]));
    let renamed = schemars::renamed(def, &value.name, def.rust_value(value)).filter(|_| values.of == Literals::String);
    quote!(#doc #default #deprecated #renamed #name,)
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
    let (error, otherwise) = if values.is_copy() {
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
    let text = |value: &EnumValue| {
        if values.of == Literals::String { format!("{:?}", value.name) } else { value.name.clone() }
    };
    let texts: Vec<String> = values.values.iter().map(text).collect();
    texts.join(" or ")
}

/// Conversions to and from the scalar that stands for each value.
fn numbers(def: Planned<'_>, values: &Enum, scalar: &TokenStream) -> TokenStream {
    let name = &ident(def.ident);
    let variants: Vec<Ident> = values.values.iter().map(|value| ident(def.rust_value(value))).collect();
    let literal = |value: &EnumValue| match value.number.map(i64::from).or(values.json(value).as_i64()) {
        Some(number) => Literal::i64_unsuffixed(number).into_token_stream(),
        None => (values.json(value) == true).into_token_stream(),
    };
    let numbers: Vec<TokenStream> = values.values.iter().map(literal).collect();
    let unlisted = (!values.closed).then(|| quote!(#name::Unrecognized(number) => number,));
    let from_number = if values.closed {
        let expected = expected(name, values);
        quote! {
            impl std::convert::TryFrom<#scalar> for #name {
                type Error = rt::UnlistedValue;
                fn try_from(number: #scalar) -> Result<Self, rt::UnlistedValue> {
                    match number {
                        #(#numbers => Ok(Self::#variants),)*
                        _ => Err(rt::UnlistedValue::new(&number, #expected)),
                    }
                }
            }
        }
    } else {
        quote! {
            impl From<#scalar> for #name {
                fn from(number: #scalar) -> Self {
                    match number { #(#numbers => Self::#variants,)* _ => Self::Unrecognized(number) }
                }
            }
        }
    };
    quote! {
        #from_number
        impl From<#name> for #scalar {
            fn from(value: #name) -> Self {
                match value { #(#name::#variants => #numbers,)* #unlisted }
            }
        }
    }
}
