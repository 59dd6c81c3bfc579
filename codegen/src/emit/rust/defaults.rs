//! Accessors that fall back on a schema's defaults.

use base64::{Engine, engine::general_purpose::STANDARD};
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};
use serde_json::{Map, Value};

use super::{
    enums,
    scope::{Scope, ident},
    types::deprecated,
    unions,
};
use crate::model::{Enum, Field, Kind, Presence, Record, Scalar, Shape, Type, TypeId, Union};

/// How many values a default may be built from, counting the variants of unions that did not fit.
const BUDGET: usize = 1000;

/// A `FIELD_or_default` for each optional field whose default fits its type.
pub fn accessors(scope: &Scope<'_>, record: &Record) -> TokenStream {
    let optional = record.fields.iter().filter(|field| field.presence == Presence::Optional && field.oneof.is_none());
    optional.filter_map(|field| accessor(scope, field, field.default.as_ref()?)).collect()
}

fn accessor(scope: &Scope<'_>, field: &Field, default: &Value) -> Option<TokenStream> {
    // A first try in a scope of its own, so that a default which does not fit leaves no import.
    let value_in = |scope: &Scope<'_>| Builder { scope, budget: BUDGET }.value(&field.ty, field.boxed, default);
    let trial = Scope::new(scope.model, scope.id, scope.types);
    value_in(&trial)?;
    let (name, resolved) = (ident(&field.rust), scope.model.resolve(&field.ty));
    let is_mapped = field.ty.named().is_some_and(|id| scope.model.types[id].custom.rust.is_some());
    let (returns, body) = match (resolved, default) {
        _ if is_mapped || *resolved == Type::Null => return None,
        (Type::Scalar(Scalar::String), Value::String(text)) if !field.boxed => {
            (quote!(&str), quote!(self.#name.as_deref().unwrap_or(#text)))
        }
        _ => {
            let (returns, value) = (scope.ty(&field.ty, field.boxed), value_in(scope)?);
            let copy =
                !field.boxed && is_copy(scope, if let Type::Nullable(inner) = resolved { inner } else { resolved });
            let held = if copy { quote!(*value) } else { quote!(value.clone()) };
            let body = match &field.ty {
                Type::Nullable(_) => quote! {
                    match &self.#name {
                        rt::Nullable::Absent => #value,
                        rt::Nullable::Null => None,
                        rt::Nullable::Value(value) => Some(#held),
                    }
                },
                _ if copy => quote!(self.#name.unwrap_or(#value)),
                _ => quote!(match &self.#name { Some(value) => #held, None => #value }),
            };
            (returns, body)
        }
    };
    let (method, deprecated) =
        (format_ident!("{}_or_default", field.rust.trim_end_matches('_')), deprecated(field.deprecated));
    let doc = format!(" `{}`, or the schema's default if it is not set.", field.rust);
    let lints = has_fraction(default).then(|| quote!(#[allow(clippy::approx_constant)]));
    Some(quote!(#[doc = #doc] #deprecated #lints pub fn #method(&self) -> #returns { #body }))
}

/// Whether a linter could take a part of the value for a rough pi or its like.
fn has_fraction(value: &Value) -> bool {
    match value {
        Value::Number(number) => number.as_f64().is_some_and(|number| number.fract() != 0.0),
        Value::Array(items) => items.iter().any(has_fraction),
        Value::Object(members) => members.values().any(has_fraction),
        _ => false,
    }
}

fn is_copy(scope: &Scope<'_>, ty: &Type) -> bool {
    match scope.model.resolve(ty) {
        Type::Scalar(scalar) => !matches!(scalar, Scalar::String | Scalar::Bytes),
        Type::Named(id) => matches!(&scope.model.types[id].kind, Kind::Enum(values) if enums::is_copy(values)),
        _ => false,
    }
}

/// Spells JSON values as Rust expressions. `None` means that the value does not fit the type.
struct Builder<'s, 'a> {
    scope: &'s Scope<'a>,
    budget: usize,
}

impl Builder<'_, '_> {
    fn value(&mut self, ty: &Type, boxed: bool, value: &Value) -> Option<TokenStream> {
        self.budget = self.budget.checked_sub(1)?;
        Some(match (ty, value) {
            (Type::Any, _) => {
                let text = value.to_string();
                quote!(#text.parse::<rt::Value>().unwrap_or_default())
            }
            (Type::Null, Value::Null) => quote!(()),
            (Type::Nullable(_), Value::Null) => quote!(None),
            (Type::Nullable(inner), _) => self.value(inner, boxed, value).map(|inner| quote!(Some(#inner)))?,
            (Type::Loose(inner), _) => self.value(inner, boxed, value).map(|inner| quote!(rt::Loose::Typed(#inner)))?,
            (Type::List(inner), Value::Array(items)) => {
                let items = items.iter().map(|item| self.value(inner, false, item)).collect::<Option<Vec<_>>>()?;
                quote!(vec![#(#items),*])
            }
            (Type::Map(Scalar::String, inner), Value::Object(members)) => {
                let values = members.values().map(|each| self.value(inner, false, each)).collect::<Option<Vec<_>>>()?;
                let keys = members.keys();
                quote!([#((#keys.to_owned(), #values)),*].into())
            }
            (Type::Scalar(scalar), _) => scalar_value(*scalar, value)?,
            (Type::Named(id), _) if boxed => self.named(id, value).map(|inner| quote!(Box::new(#inner)))?,
            (Type::Named(id), _) => self.named(id, value)?,
            _ => return None,
        })
    }

    fn named(&mut self, id: &TypeId, value: &Value) -> Option<TokenStream> {
        let def = Some(&self.scope.model.types[id]).filter(|def| def.custom.rust.is_none())?;
        let tail = match &def.kind {
            Kind::Alias(alias) if !alias.recursive => return self.value(&alias.ty, false, value),
            Kind::Alias(alias) => self.value(&alias.ty, false, value).map(|inner| quote!((#inner)))?,
            Kind::Enum(values) => enum_value(values, value.as_str()?)?,
            Kind::Union(union) => self.variant(union, value)?,
            Kind::Record(record) => self.fields(record, value.as_object()?)?,
            Kind::Builtin(_) => return None,
        };
        let path = self.scope.path(id);
        Some(quote!(#path #tail))
    }

    fn variant(&mut self, union: &Union, value: &Value) -> Option<TokenStream> {
        let scope = self.scope;
        let trial = Scope::new(scope.model, scope.id, scope.types);
        let mut tried = Builder { scope: &trial, budget: self.budget };
        let variant = union.variants.iter().find(|variant| tried.value(&variant.ty, false, value).is_some());
        self.budget = tried.budget;
        let (variant, name) = variant.map(|variant| (variant, ident(&variant.ident)))?;
        let payload = self.value(&variant.ty, variant.boxed, value)?;
        Some(if unions::is_unit(variant) { quote!(::#name) } else { quote!(::#name(#payload)) })
    }

    fn fields(&mut self, record: &Record, members: &Map<String, Value>) -> Option<TokenStream> {
        let is_missing = |field: &Field| field.presence == Presence::Required && !members.contains_key(&field.name);
        if record.shape != Shape::Object || record.fields.iter().any(is_missing) {
            return None;
        }
        let field = |(name, value): (&String, &Value)| {
            let field = record.fields.iter().find(|field| field.name == *name && field.oneof.is_none())?;
            let value = match (&field.ty, field.presence) {
                (Type::Nullable(_), Presence::Optional) if value.is_null() => quote!(rt::Nullable::Null),
                (Type::Nullable(inner), Presence::Optional) => {
                    self.value(inner, field.boxed, value).map(|inner| quote!(rt::Nullable::Value(#inner)))?
                }
                (ty, Presence::Optional) => self.value(ty, field.boxed, value).map(|inner| quote!(Some(#inner)))?,
                (ty, _) => self.value(ty, field.boxed, value)?,
            };
            let name = ident(&field.rust);
            Some(quote!(#name: #value,))
        };
        let fields = members.iter().map(field).collect::<Option<TokenStream>>()?;
        Some(if fields.is_empty() { quote!(::default()) } else { quote!({ #fields ..Default::default() }) })
    }
}

fn enum_value(values: &Enum, text: &str) -> Option<TokenStream> {
    let listed = values.values.iter().find(|value| value.name == text || value.aliases.iter().any(|it| it == text));
    match listed.map(|value| ident(&value.ident)) {
        Some(name) => Some(quote!(::#name)),
        None => (!enums::is_copy(values)).then(|| quote!(::Unrecognized(#text.to_owned()))),
    }
}

fn scalar_value(scalar: Scalar, value: &Value) -> Option<TokenStream> {
    let (low, high): (i128, i128) = match scalar {
        Scalar::Bool => return value.as_bool().map(|flag| flag.to_token_stream()),
        Scalar::String => return value.as_str().map(|text| quote!(#text.to_owned())),
        Scalar::Bytes => {
            let bytes = Literal::byte_string(&STANDARD.decode(value.as_str()?).ok()?);
            return Some(quote!(#bytes.to_vec()));
        }
        Scalar::Float | Scalar::Double => return float_value(scalar, value),
        Scalar::Int32 | Scalar::Sint32 | Scalar::Sfixed32 => (i32::MIN.into(), i32::MAX.into()),
        Scalar::Uint32 | Scalar::Fixed32 => (0, u32::MAX.into()),
        Scalar::Integer | Scalar::Int64 | Scalar::Sint64 | Scalar::Sfixed64 => (i64::MIN.into(), i64::MAX.into()),
        Scalar::Uint64 | Scalar::Fixed64 => (0, u64::MAX.into()),
    };
    let number = match value {
        // ProtoJSON quotes 64-bit integers.
        Value::String(text) if scalar != Scalar::Integer => text.parse().ok()?,
        Value::Number(number) => number.as_i128().or_else(|| number.as_f64()?.to_string().parse().ok())?,
        _ => return None,
    };
    (low..=high).contains(&number).then(|| Literal::i128_unsuffixed(number).into_token_stream())
}

fn float_value(scalar: Scalar, value: &Value) -> Option<TokenStream> {
    let ty = super::scope::scalar_type(scalar);
    match value.as_str() {
        Some("NaN") => return Some(quote!(#ty::NAN)),
        Some("Infinity") => return Some(quote!(#ty::INFINITY)),
        Some("-Infinity") => return Some(quote!(#ty::NEG_INFINITY)),
        _ => {}
    }
    let number = value.as_f64()?;
    let text = if scalar == Scalar::Float { format!("{:?}", number as f32) } else { format!("{number:?}") };
    text.parse().ok().filter(|_| !text.ends_with("inf"))
}
