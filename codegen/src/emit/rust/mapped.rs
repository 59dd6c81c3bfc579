//! Types from other crates that stand in for generated ones.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::quote;
use serde_json::{Value, json};

use super::tree::Content;
use crate::{
    kubernetes::kube_rs,
    model::{Builtin, Kind, Literals, Presence, Scalar, Shape, Type},
    plan::Plan,
};

const EPOCH: &str = "1970-01-01T00:00:00Z";
/// Strings that the usual types for a string take: a time, a date, a number, a version, an address, a URL.
const TEXTS: [&str; 10] =
    ["", EPOCH, "1970-01-01", "00:00:00", "0", "0.0.0", "0.0.0.0", "::", "0.0.0.0:0", "about:blank"];
/// How far a sample follows required members.
const MAX_DEPTH: usize = 6;

/// The support traits' impls for mapped types. Rust's orphan rule means that they go in the support crate.
pub fn support(plan: &Plan) -> Option<Content> {
    let with_serde = plan.all().filter(|def| !def.rust.is_prost);
    let mut all = Vec::from_iter(with_serde);
    // Of several types with one path, the last counts.
    all.sort_by_key(|def| def.rust.placeholder.is_some());
    let paths = all.into_iter().filter_map(|def| Some((def.rust.mapped.as_deref()?.trim_start_matches("::"), def)));
    let paths: BTreeMap<&str, _> = paths.filter(|(path, _)| !is_covered(path)).collect();
    let each = paths.iter().map(|(path, def)| {
        let ty: syn::Type = syn::parse_str(path).expect("the config's paths were checked");
        let placeholder = if let Some(text) = &def.rust.placeholder {
            let value: syn::Expr = syn::parse_str(text).expect("the config's expressions were checked");
            quote!(impl crate::Placeholder for #ty { fn placeholder() -> Self { #value } })
        } else {
            let named = Type::Named(def.id.clone());
            let texts = if sample(plan, &named, "", 0).is_string() { &TEXTS[..] } else { &TEXTS[..2] };
            let mut samples = Vec::from_iter(texts.iter().map(|text| sample(plan, &named, text, 0).to_string()));
            samples.dedup();
            quote!(crate::placeholder!(#ty #(, #samples)*);)
        };
        quote! {
            #placeholder
            #[cfg(feature = "serde")]
            crate::json::mapped!(#ty);
        }
    });
    (!paths.is_empty()).then(|| Content {
        attributes: quote!(#![doc = " The existing types that the config uses in place of generated ones."]),
        items: each.collect(),
    })
}

/// Whether the support code already covers the type.
fn is_covered(path: &str) -> bool {
    let path = path.trim_start_matches("::");
    let outer = path.split('<').next().unwrap_or(path).trim();
    let name = if outer.starts_with("std::") { outer.rsplit("::").next().unwrap_or(outer) } else { outer };
    let covered =
        "bool i32 u32 i64 u64 f32 f64 String Vec Option Box BTreeMap serde_json::Value serde_json::value::Value";
    covered.split(' ').any(|each| each == name)
}

/// What a required field of this type starts with, if the type may have no `Default`.
pub fn placeholder(plan: &Plan, ty: &Type, boxed: bool) -> Option<TokenStream> {
    let value = match ty {
        Type::Loose(inner) => return placeholder(plan, inner, boxed).map(|value| quote!(rt::Loose::Typed(#value))),
        Type::Named(id) => match (&plan.get(id).rust.mapped, plan.get(id).kind) {
            (Some(path), _) if !plan.get(id).rust.is_prost && !is_covered(path) && !kube_rs::is_metadata(path) => {
                quote!(rt::Placeholder::placeholder())
            }
            (None, Kind::Alias(alias)) if !alias.recursive => placeholder(plan, &alias.ty, false)?,
            _ => return None,
        },
        _ => return None,
    };
    Some(if boxed { quote!(Box::new(#value)) } else { value })
}

/// The smallest JSON value that a type accepts, with this text for each string.
fn sample(plan: &Plan, ty: &Type, text: &str, depth: usize) -> Value {
    let inner = |ty: &Type| if depth < MAX_DEPTH { sample(plan, ty, text, depth + 1) } else { Value::Null };
    match ty {
        Type::Null | Type::Nullable(_) => Value::Null,
        Type::List(_) => json!([]),
        Type::Map(..) => json!({}),
        Type::Loose(ty) => inner(ty),
        Type::Scalar(Scalar::Bool) => json!(false),
        Type::Any | Type::Scalar(Scalar::String | Scalar::Bytes) => json!(text),
        Type::Scalar(Scalar::DateTime) => json!(EPOCH),
        Type::Scalar(_) => json!(0),
        Type::Named(id) => match plan.get(id).kind {
            Kind::Record(record) if record.shape == Shape::Object => {
                let required = record.fields.iter().filter(|field| field.presence == Presence::Required);
                required.map(|field| (field.name.as_str(), inner(&field.ty))).collect()
            }
            Kind::Record(_) => json!([]),
            Kind::Enum(values) if values.of == Literals::String => json!(values.values[0].name),
            Kind::Enum(values) => values.values[0].name.parse().unwrap_or_default(),
            Kind::Union(union) => inner(&union.variants[0].ty),
            Kind::Alias(alias) => inner(&alias.ty),
            Kind::Builtin(Builtin::Time | Builtin::MicroTime | Builtin::Timestamp) => json!(EPOCH),
            Kind::Builtin(Builtin::GoDuration | Builtin::Duration) => json!("0s"),
            Kind::Builtin(Builtin::IntOrString | Builtin::Quantity) => json!("0"),
            Kind::Builtin(_) => json!({}),
        },
    }
}
