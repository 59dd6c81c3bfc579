//! The enums of unions.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::TokenStream;
use quote::quote;

use super::{
    docs, mapped,
    scope::{Scope, ident, scalar_type},
    types::attributes,
};
use crate::{
    model::{Kind, Presence, Type, TypeDef, TypeId, Union, Variant},
    plan::{Plan, Planned},
};

/// Whether a variant has no payload.
pub fn is_unit(variant: &Variant) -> bool {
    variant.ty == Type::Null
}

pub fn items(scope: &Scope<'_>, def: Planned<'_>, union: &Union) -> TokenStream {
    let default = default_variant(scope.plan, def, union);
    let derives: &[&str] = if is_unit(default) { &["Debug", "Default"] } else { &["Debug"] };
    let (name, attributes) = (ident(def.ident), attributes(def, &def.doc, derives));
    let variants = union.variants.iter().map(|variant| {
        let member = def.rust_variant(variant);
        let (doc, name) = (docs::outer(&variant.doc), ident(&member.name));
        if is_unit(variant) {
            let default = std::ptr::eq(variant, default).then(|| quote!(#[default]));
            return quote!(#doc #default #name,);
        }
        let ty = scope.ty(&variant.ty, member.boxed);
        quote!(#doc #name(#ty),)
    });
    let default = (!is_unit(default)).then(|| {
        let variant = ident(&def.rust_variant(default).name);
        let value = mapped::placeholder(scope.plan, &default.ty, def.rust_variant(default).boxed);
        let value = value.unwrap_or_else(|| quote!(Default::default()));
        quote!(impl Default for #name { fn default() -> Self { Self::#variant(#value) } })
    });
    let conversions = convertible(scope.plan, union).into_iter().map(|variant| {
        let member = def.rust_variant(variant);
        let (case, ty) = (ident(&member.name), scope.ty(&variant.ty, false));
        let value = if member.boxed { quote!(Box::new(value)) } else { quote!(value) };
        quote!(impl From<#ty> for #name { fn from(value: #ty) -> Self { Self::#case(#value) } })
    });
    quote!(#attributes pub enum #name { #(#variants)* } #default #(#conversions)*)
}

/// The variants that get a `From`: those whose Rust type is surely no other variant's.
fn convertible<'a>(plan: &Plan, union: &'a Union) -> Vec<&'a Variant> {
    let Some(types) = union.variants.iter().map(|variant| identity(plan, &variant.ty)).collect::<Option<Vec<_>>>()
    else {
        return Vec::new();
    };
    let mut counts: BTreeMap<&str, usize> = BTreeMap::new();
    types.iter().for_each(|ty| *counts.entry(ty).or_default() += 1);
    let is_plain = |variant: &Variant| matches!(variant.ty, Type::Scalar(_) | Type::Named(_) | Type::List(_));
    let unique = union.variants.iter().zip(&types).filter(|(_, ty)| counts[ty.as_str()] == 1);
    unique.map(|(variant, _)| variant).filter(|variant| is_plain(variant)).collect()
}

/// Text that two types share if they are the same in Rust. A mapped type could be anything.
fn identity(plan: &Plan, ty: &Type) -> Option<String> {
    Some(match ty {
        Type::Named(id) => match plan.get(id).kind {
            _ if plan.get(id).rust.mapped.is_some() => return None,
            Kind::Alias(alias) if !alias.recursive => identity(plan, &alias.ty)?,
            Kind::Builtin(builtin) => format!("{builtin:?}"),
            _ => format!("named {id}"),
        },
        Type::Scalar(scalar) => scalar_type(*scalar).to_string(),
        Type::Any => "any".to_owned(),
        Type::Null => "null".to_owned(),
        Type::List(inner) => format!("list of {}", identity(plan, inner)?),
        Type::Map(_, inner) => format!("map of {}", identity(plan, inner)?),
        Type::Nullable(inner) => format!("nullable {}", identity(plan, inner)?),
        Type::Loose(inner) => format!("loose {}", identity(plan, inner)?),
    })
}

/// A variant whose default does not hold the union again.
///
/// Every variant that leads back to its union is boxed, so any other will do. If all are boxed,
/// it is the one with the shallowest default.
fn default_variant<'a>(plan: &Plan, def: Planned<'_>, union: &'a Union) -> &'a Variant {
    if let Some(variant) = union.variants.iter().find(|variant| !def.rust_variant(variant).boxed) {
        return variant;
    }
    let mut reached: BTreeSet<&TypeId> = BTreeSet::new();
    let mut waiting: Vec<&TypeId> = union.variants.iter().filter_map(|variant| built(&variant.ty)).collect();
    while let Some(id) = waiting.pop() {
        if reached.insert(id) {
            waiting.extend(default_parts(&plan.types[id]).into_iter().filter_map(built));
        }
    }
    let mut finite: BTreeSet<&TypeId> = BTreeSet::new();
    loop {
        let is_finite = |ty: &Type| built(ty).is_none_or(|id| finite.contains(id));
        if let Some(variant) = union.variants.iter().find(|variant| is_finite(&variant.ty)) {
            return variant;
        }
        let next = reached.difference(&finite).copied().filter(|id| match &plan.types[*id] {
            def @ TypeDef { kind: Kind::Union(_), .. } => default_parts(def).into_iter().any(is_finite),
            def => default_parts(def).into_iter().all(is_finite),
        });
        let next: Vec<&TypeId> = next.collect();
        if next.is_empty() {
            return &union.variants[0];
        }
        finite.extend(next);
    }
}

/// The named type whose default is part of this type's.
fn built(ty: &Type) -> Option<&TypeId> {
    match ty {
        Type::Named(id) => Some(id),
        Type::Loose(inner) => built(inner),
        _ => None,
    }
}

fn default_parts(def: &TypeDef) -> Vec<&Type> {
    match &def.kind {
        Kind::Record(record) => {
            record.fields.iter().filter(|field| field.presence != Presence::Optional).map(|field| &field.ty).collect()
        }
        _ => def.parts(),
    }
}
