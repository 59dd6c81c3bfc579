//! What makes a derived `schemars::JsonSchema` describe a type's JSON, and not its Rust fields.

use std::collections::BTreeMap;

use proc_macro2::TokenStream;
use quote::quote;

use super::{
    scope::{Scope, ident},
    tree::Content,
    types::builtin_name,
};
use crate::{
    model::{Builtin, Field, JsonKinds, Kind, Literals, Presence, Scalar, Shape, Type},
    plan::{Plan, Planned, rust::Traits},
};

/// A `#[schemars(...)]` attribute, if the type derives the trait.
pub fn attribute(def: Planned<'_>, settings: TokenStream) -> Option<TokenStream> {
    def.rust.traits.contains(Traits::JsonSchema).then(|| quote!(#[schemars(#settings)]))
}

pub fn renamed(def: Planned<'_>, in_json: &str, in_rust: &str) -> Option<TokenStream> {
    attribute(def, quote!(rename = #in_json)).filter(|_| in_json != in_rust)
}

/// The attribute for a type as a whole.
pub fn layout(def: Planned<'_>) -> Option<TokenStream> {
    let settings = match def.kind {
        Kind::Union(_) => quote!(untagged),
        Kind::Enum(values) if values.of == Literals::Integer => quote!(with = "i64"),
        Kind::Enum(values) if values.of == Literals::Boolean => quote!(with = "bool"),
        Kind::Record(record) if record.shape != Shape::Object => quote!(with = "rt::Value"),
        _ => return None,
    };
    attribute(def, settings)
}

pub fn field(scope: &Scope<'_>, def: Planned<'_>, field: &Field) -> TokenStream {
    let member = def.rust_field(field);
    let has_stand_in = match (&field.ty, field.presence) {
        (Type::Nullable(_), Presence::Optional) | (_, Presence::Implicit) => true,
        (ty, _) => *ty == Type::Scalar(Scalar::Bytes),
    };
    let stand_in = (has_stand_in && def.rust.traits.contains(Traits::JsonSchema)).then(|| {
        let ty = if field.ty == Type::Scalar(Scalar::Bytes) { &Type::Scalar(Scalar::String) } else { &field.ty };
        let is_optional = field.presence != Presence::Required && !matches!(ty, Type::Nullable(_));
        let ty = if is_optional { Type::Nullable(Box::new(ty.clone())) } else { ty.clone() };
        let path = scope.ty(&ty, member.boxed).to_string().replace(' ', "");
        quote!(#[schemars(with = #path)])
    });
    renamed(def, &field.name, &member.name).into_iter().chain(stand_in).collect()
}

/// The impls for the support code's own types, if a type that derives the trait holds any.
pub fn support(plan: &Plan) -> Option<Content> {
    let mut impls = BTreeMap::new();
    for def in plan.all().filter(|def| def.rust.traits.contains(Traits::JsonSchema)) {
        if let Kind::Builtin(builtin) = def.kind {
            let (module, name) = builtin_name(*builtin);
            let (module, ty) = (ident(module), ident(name));
            impls.insert(
                name,
                implement(quote!(), quote!(crate::#module::#ty), name, builtin_schema(plan, def, *builtin)),
            );
        }
        for ty in def.def.parts().into_iter().flat_map(|ty| std::iter::successors(Some(ty), |ty| ty.inner())) {
            let (name, generics, schema) = match ty {
                Type::Loose(_) => ("Loose", quote!(<T>), quote!(true)),
                Type::Scalar(Scalar::RawJson) => ("RawJson", quote!(), quote!(true)),
                Type::Scalar(Scalar::NumberText) => ("NumberText", quote!(), quote!({ "type": "number" })),
                Type::Scalar(Scalar::DateTime) => {
                    ("DateTime", quote!(), quote!({ "type": "string", "format": "date-time" }))
                }
                _ => continue,
            };
            let ty = ident(name);
            impls.insert(name, implement(generics.clone(), quote!(crate::#ty #generics), name, schema));
        }
    }
    (!impls.is_empty()).then(|| Content {
        attributes: quote!(#![doc = " `schemars::JsonSchema` for this crate's types."]),
        items: impls.into_values().collect(),
    })
}

fn builtin_schema(plan: &Plan, def: Planned<'_>, builtin: Builtin) -> TokenStream {
    match builtin {
        Builtin::IntOrString | Builtin::Quantity => quote!({ "x-kubernetes-int-or-string": true }),
        Builtin::Time | Builtin::MicroTime | Builtin::Timestamp => quote!({ "type": "string", "format": "date-time" }),
        Builtin::RawExtension | Builtin::FieldsV1 => {
            quote!({ "type": "object", "x-kubernetes-preserve-unknown-fields": true })
        }
        _ if plan.json_kinds(&Type::Named(def.id.clone())) == JsonKinds::STRING => quote!({ "type": "string" }),
        _ => quote!(true),
    }
}

fn implement(generics: TokenStream, ty: TokenStream, name: &str, schema: TokenStream) -> TokenStream {
    quote! {
        impl #generics ::schemars::JsonSchema for #ty {
            fn inline_schema() -> bool { true }
            fn schema_name() -> ::std::borrow::Cow<'static, str> { #name.into() }
            fn json_schema(_: &mut ::schemars::SchemaGenerator) -> ::schemars::Schema { ::schemars::json_schema!(#schema) }
        }
    }
}
