//! A schema's defaults: accessors that fall back on them, and `Default` impls that start with them.

use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};
use serde_json::Value;

use super::{
    mapped,
    records::{self, Member},
    scope::{Scope, ident, scalar_type},
    types::deprecated,
    unions,
};
use crate::{
    model::{Field, Kind, Presence, Record, Scalar, Shape, Type, TypeId},
    plan::{Constant, Planned},
};

/// A record's `Default`, unless the derived one gives the same.
pub fn default_impl(scope: &Scope<'_>, def: Planned<'_>, record: &Record) -> Option<TokenStream> {
    let initials = initials(scope, def, record);
    let placeholder = |field: &Field| {
        mapped::placeholder(scope.plan, &field.ty, def.rust_field(field).boxed)
            .filter(|_| field.presence != Presence::Optional)
    };
    let field = |field: &Field| {
        let initial = initials.iter().find(|(each, _)| each.name == field.name);
        let name = ident(&def.rust_field(field).name);
        initial
            .and_then(|(_, value)| field_value(scope, def, field, value))
            .or_else(|| placeholder(field).map(|value| quote!(#name: #value,)))
            .unwrap_or_else(|| quote!(#name: Default::default(),))
    };
    if initials.is_empty() && record.fields.iter().all(|field| placeholder(field).is_none()) {
        return None;
    }
    let member = |member: Member<'_>| match member {
        Member::Field(each) => field(each),
        Member::Oneof(oneof) => {
            let name = ident(def.rust_oneof(oneof));
            quote!(#name: None,)
        }
    };
    let (name, fields) = (ident(def.ident), records::members(record).into_iter().map(member));
    let unknown = (record.shape != Shape::Tuple).then_some("unknown");
    let others = def.rust.rests.iter().map(String::as_str).chain(unknown).map(ident);
    let has_fractions = initials.iter().any(|(field, _)| field.initial.as_ref().is_some_and(has_fraction));
    let lints = has_fractions.then(|| quote!(#[allow(clippy::approx_constant)]));
    Some(quote! {
        impl Default for #name {
            #lints
            fn default() -> Self { Self { #(#fields)* #(#others: Default::default(),)* } }
        }
    })
}

/// The fields that a record's `Default` sets to a value from the schema, each with that value.
pub fn initials<'a>(scope: &Scope<'_>, def: Planned<'a>, record: &'a Record) -> Vec<(&'a Field, &'a Constant)> {
    // A first try in a scope of its own, so that a value which Rust cannot spell leaves no import.
    let trial = Scope::new(scope.plan, scope.id, scope.types);
    let each = record.fields.iter().filter_map(|field| Some((field, def.initial_of(field)?)));
    each.filter(|(field, value)| !is_usual(scope, field, value) && field_value(&trial, def, field, value).is_some())
        .collect()
}

/// Whether a value is what a field's own `Default` gives.
fn is_usual(scope: &Scope<'_>, field: &Field, value: &Constant) -> bool {
    field.presence == Presence::Required
        && match (scope.plan.resolve(&field.ty), value) {
            (Type::Null | Type::Nullable(_), Constant::Null) => true,
            (Type::Scalar(_), Constant::Bool(false) | Constant::Integer(0) | Constant::Float(0.0)) => true,
            (Type::Scalar(_), Constant::String(text)) => text.is_empty(),
            (Type::List(_), Constant::List(items)) => items.is_empty(),
            (Type::Map(..), Constant::Map(entries)) => entries.is_empty(),
            (Type::Named(_), Constant::Record(fields)) => fields.is_empty(),
            (Type::Named(id), Constant::Listed(_)) => {
                matches!(scope.plan.get(id).kind, Kind::Enum(listed) if listed.closed && listed.values.len() == 1)
            }
            _ => false,
        }
}

/// A `FIELD_or_default` for each optional field whose default fits its type.
pub fn accessors(scope: &Scope<'_>, def: Planned<'_>, record: &Record) -> TokenStream {
    let optional = record.fields.iter().filter(|field| field.presence == Presence::Optional && field.oneof.is_none());
    optional.filter_map(|field| accessor(scope, def, field)).collect()
}

fn accessor(scope: &Scope<'_>, def: Planned<'_>, field: &Field) -> Option<TokenStream> {
    let (default, member) = (def.default_of(field)?, def.rust_field(field));
    // A first try in a scope of its own, so that a default which Rust cannot spell leaves no import.
    let value_in = |scope: &Scope<'_>| expression(scope, &field.ty, member.boxed, default);
    value_in(&Scope::new(scope.plan, scope.id, scope.types))?;
    let (name, resolved) = (ident(&member.name), scope.plan.resolve(&field.ty));
    let is_mapped = field.ty.named().is_some_and(|id| scope.plan.get(id).rust.mapped.is_some());
    let (returns, body) = match (resolved, default) {
        _ if is_mapped || *resolved == Type::Null => return None,
        (Type::Scalar(Scalar::String), Constant::String(text)) if !member.boxed => {
            (quote!(&str), quote!(self.#name.as_deref().unwrap_or(#text)))
        }
        _ => {
            let (returns, value) = (scope.ty(&field.ty, member.boxed), value_in(scope)?);
            let copy =
                !member.boxed && is_copy(scope, if let Type::Nullable(inner) = resolved { inner } else { resolved });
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
        (format_ident!("{}_or_default", member.name.trim_end_matches('_')), deprecated(field.deprecated));
    let doc = format!(" `{}`, or the schema's default if it is not set.", member.name);
    let lints = field.default.as_ref().is_some_and(has_fraction).then(|| quote!(#[allow(clippy::approx_constant)]));
    Some(quote!(#[doc = #doc] #deprecated #lints pub fn #method(&self) -> #returns { #body }))
}

/// Whether clippy's `approx_constant` could take a number in the value for a constant such as pi.
fn has_fraction(value: &Value) -> bool {
    match value {
        Value::Number(number) => number.as_f64().is_some_and(|number| number.fract() != 0.0),
        Value::Array(items) => items.iter().any(has_fraction),
        Value::Object(members) => members.values().any(has_fraction),
        _ => false,
    }
}

fn is_copy(scope: &Scope<'_>, ty: &Type) -> bool {
    match scope.plan.resolve(ty) {
        Type::Scalar(scalar) => !scalar.is_delimited(),
        Type::Named(id) => matches!(scope.plan.get(id).kind, Kind::Enum(values) if values.is_copy()),
        _ => false,
    }
}

/// A constant as an expression. There is none for one that holds a mapped type, a builtin, a tuple or a oneof.
fn expression(scope: &Scope<'_>, ty: &Type, boxed: bool, constant: &Constant) -> Option<TokenStream> {
    let inner = |ty: &Type, boxed: bool, constant: &Constant| expression(scope, ty, boxed, constant);
    Some(match (ty, constant) {
        (Type::Any, Constant::Json(value)) => {
            let text = value.to_string();
            quote!(#text.parse::<rt::Value>().unwrap_or_default())
        }
        (Type::Null, _) => quote!(()),
        (Type::Nullable(_), Constant::Null) => quote!(None),
        (Type::Nullable(ty), _) => inner(ty, boxed, constant).map(|value| quote!(Some(#value)))?,
        (Type::Loose(ty), _) => inner(ty, boxed, constant).map(|value| quote!(rt::Loose::Typed(#value)))?,
        (Type::List(ty), Constant::List(items)) => {
            let items = items.iter().map(|item| inner(ty, false, item)).collect::<Option<Vec<_>>>()?;
            quote!(vec![#(#items),*])
        }
        (Type::Map(Scalar::String, ty), Constant::Map(entries)) => {
            let values = entries.iter().map(|(_, each)| inner(ty, false, each)).collect::<Option<Vec<_>>>()?;
            let keys = entries.iter().map(|(key, _)| key);
            quote!([#((#keys.to_owned(), #values)),*].into())
        }
        (Type::Scalar(_), Constant::Bytes(bytes)) if scope.plan.layout.project.shared_bytes => {
            let bytes = Literal::byte_string(bytes);
            quote!(rt::Bytes::from_static(#bytes))
        }
        (Type::Scalar(scalar), _) => scalar_value(*scalar, constant)?,
        (Type::Named(id), _) if boxed => named(scope, id, constant).map(|value| quote!(Box::new(#value)))?,
        (Type::Named(id), _) => named(scope, id, constant)?,
        _ => return None,
    })
}

fn named(scope: &Scope<'_>, id: &TypeId, constant: &Constant) -> Option<TokenStream> {
    let def = Some(scope.plan.get(id)).filter(|def| def.rust.mapped.is_none())?;
    let tail = match (def.kind, constant) {
        (Kind::Alias(alias), _) if !alias.recursive => return expression(scope, &alias.ty, false, constant),
        (Kind::Alias(alias), _) => expression(scope, &alias.ty, false, constant).map(|value| quote!((#value)))?,
        (Kind::Enum(_), Constant::Listed(position)) => {
            let name = ident(&def.rust.members[*position].name);
            quote!(::#name)
        }
        (Kind::Enum(_), Constant::Unlisted(text)) => quote!(::Unrecognized(#text.to_owned())),
        (Kind::Union(union), Constant::Variant(position, payload)) => {
            let (variant, member) = (&union.variants[*position], &def.rust.members[*position]);
            let (name, payload) = (ident(&member.name), expression(scope, &variant.ty, member.boxed, payload)?);
            if unions::is_unit(variant) { quote!(::#name) } else { quote!(::#name(#payload)) }
        }
        (Kind::Record(_), Constant::Record(fields)) if fields.is_empty() => quote!(::default()),
        (Kind::Record(record), Constant::Record(fields)) => {
            let fields =
                fields.iter().map(|(position, value)| field_value(scope, def, &record.fields[*position], value));
            let fields = fields.collect::<Option<TokenStream>>()?;
            quote!({ #fields ..Default::default() })
        }
        _ => return None,
    };
    let path = scope.path(id);
    Some(quote!(#path #tail))
}

fn field_value(scope: &Scope<'_>, def: Planned<'_>, field: &Field, constant: &Constant) -> Option<TokenStream> {
    let member = def.rust_field(field);
    let value = |ty: &Type| expression(scope, ty, member.boxed, constant);
    let value = match (&field.ty, field.presence) {
        _ if field.oneof.is_some() => return None,
        (Type::Nullable(_), Presence::Optional) if *constant == Constant::Null => quote!(rt::Nullable::Null),
        (Type::Nullable(inner), Presence::Optional) => value(inner).map(|value| quote!(rt::Nullable::Value(#value)))?,
        (ty, Presence::Optional) => value(ty).map(|value| quote!(Some(#value)))?,
        (ty, _) => value(ty)?,
    };
    let name = ident(&member.name);
    Some(quote!(#name: #value,))
}

fn scalar_value(scalar: Scalar, constant: &Constant) -> Option<TokenStream> {
    Some(match constant {
        Constant::Bool(flag) => flag.to_token_stream(),
        Constant::String(text) if scalar == Scalar::DateTime => quote!(#text.into()),
        Constant::String(text) => quote!(#text.to_owned()),
        Constant::Bytes(bytes) => {
            let bytes = Literal::byte_string(bytes);
            quote!(#bytes.to_vec())
        }
        Constant::Integer(number) => Literal::i128_unsuffixed(*number).into_token_stream(),
        Constant::Float(number) => float_value(scalar, *number)?,
        _ => return None,
    })
}

fn float_value(scalar: Scalar, number: f64) -> Option<TokenStream> {
    let ty = scalar_type(scalar);
    match number {
        _ if number.is_nan() => Some(quote!(#ty::NAN)),
        f64::INFINITY => Some(quote!(#ty::INFINITY)),
        f64::NEG_INFINITY => Some(quote!(#ty::NEG_INFINITY)),
        _ if scalar == Scalar::Double => format!("{number:?}").parse().ok(),
        _ => format!("{:?}", number as f32).parse().ok().filter(|_| (number as f32).is_finite()),
    }
}
