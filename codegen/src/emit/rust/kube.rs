//! `kube::Resource`, `HasSpec` and `HasStatus` for the kinds that kube-rs can handle.

use proc_macro2::TokenStream;
use quote::quote;

use super::{
    mapped,
    scope::{Scope, ident},
};
use crate::{
    kubernetes,
    model::{Field, Kind, Presence, Resource, Type},
    plan::{Plan, Planned},
};

/// The crates that export the `ObjectMeta` which `kube::Resource` hands out.
const METADATA_CRATES: [&str; 3] = ["k8s_openapi", "kube", "kube_core"];

/// The impls for one module.
pub fn items(scope: &Scope<'_>) -> TokenStream {
    scope.generated().filter_map(|def| resource(scope, def)).collect()
}

/// Nothing, unless the kind's URL is known and its metadata is kube-rs's own.
fn resource(scope: &Scope<'_>, def: Planned<'_>) -> Option<TokenStream> {
    let Resource { group, version, kind, plural: Some(plural), namespaced: Some(namespaced), .. } =
        def.resource.as_ref()?
    else {
        return None;
    };
    let (read, edit) = accessors(def, metadata(scope.plan, def)?, &quote!(::kube_core::ObjectMeta));
    let (spec, status) = (has_spec(scope, def), has_status(scope, def));
    let name = ident(def.ident);
    let scope = ident(if *namespaced { "NamespaceResourceScope" } else { "ClusterResourceScope" });
    let names = [("kind", kind), ("group", group), ("version", version), ("plural", plural)].map(|(method, text)| {
        let method = ident(method);
        quote! {
            fn #method(_: &()) -> ::std::borrow::Cow<'_, str> {
                #text.into()
            }
        }
    });
    Some(quote! {
        impl ::kube_core::Resource for #name {
            type DynamicType = ();
            type Scope = ::kube_core::#scope;

            #(#names)*
            fn meta(&self) -> &::kube_core::ObjectMeta { #read }
            fn meta_mut(&mut self) -> &mut ::kube_core::ObjectMeta { #edit }
        }
        #spec
        #status
    })
}

fn metadata<'a>(plan: &Plan, def: Planned<'a>) -> Option<&'a Field> {
    let field = plain_field(def, "metadata")?;
    let Type::Named(id) = plan.resolve(&field.ty) else { return None };
    let path = plan.get(id).rust.mapped.as_ref()?;
    let root = path.trim_start_matches("::").split("::").next()?;
    (kubernetes::meta_name(id.as_str()) == Some("ObjectMeta") && METADATA_CRATES.contains(&root)).then_some(field)
}

/// The bodies of a method that reads a field and of one that edits it.
///
/// An optional field that is not set reads as an empty value of type `ty`, and gets one when it is edited.
fn accessors(def: Planned<'_>, field: &Field, ty: &TokenStream) -> (TokenStream, TokenStream) {
    let member = def.rust_field(field);
    let name = ident(&member.name);
    if field.presence != Presence::Optional {
        return (quote!(&self.#name), quote!(&mut self.#name));
    }
    let borrow = ident(if member.boxed { "as_deref" } else { "as_ref" });
    let read = quote! {
        static EMPTY: ::std::sync::OnceLock<#ty> = ::std::sync::OnceLock::new();
        self.#name.#borrow().unwrap_or_else(|| EMPTY.get_or_init(Default::default))
    };
    (read, quote!(self.#name.get_or_insert_with(Default::default)))
}

/// A field that is a plain value or an `Option`.
fn plain_field<'a>(def: Planned<'a>, name: &str) -> Option<&'a Field> {
    let Kind::Record(record) = def.kind else { return None };
    record
        .fields
        .iter()
        .find(|field| field.name == name && field.oneof.is_none() && !matches!(field.ty, Type::Nullable(_)))
}

fn has_spec(scope: &Scope<'_>, def: Planned<'_>) -> Option<TokenStream> {
    let may_lack_default = |field: &Field| mapped::placeholder(scope.plan, &field.ty, false).is_some();
    let field =
        plain_field(def, "spec").filter(|field| field.presence != Presence::Optional || !may_lack_default(field))?;
    let (name, ty) = (ident(def.ident), scope.ty(&field.ty, false));
    let (read, edit) = accessors(def, field, &ty);
    Some(quote! {
        impl ::kube_core::object::HasSpec for #name {
            type Spec = #ty;
            fn spec(&self) -> &#ty { #read }
            fn spec_mut(&mut self) -> &mut #ty { #edit }
        }
    })
}

/// `HasStatus` returns a `&mut Option`, so it is implemented only if `status` is optional.
fn has_status(scope: &Scope<'_>, def: Planned<'_>) -> Option<TokenStream> {
    let field = plain_field(def, "status").filter(|field| field.presence == Presence::Optional)?;
    let member = def.rust_field(field);
    let (name, status, ty) = (ident(def.ident), ident(&member.name), scope.ty(&field.ty, member.boxed));
    Some(quote! {
        impl ::kube_core::object::HasStatus for #name {
            type Status = #ty;
            fn status(&self) -> Option<&#ty> { self.#status.as_ref() }
            fn status_mut(&mut self) -> &mut Option<#ty> { &mut self.#status }
        }
    })
}

/// What the codecs know of a type whose values have an `apiVersion` and a `kind`.
pub fn stated_kind(def: Planned<'_>) -> Option<TokenStream> {
    let resource @ Resource { kind, refuses_others, .. } = def.def.stated_kind()?;
    let (api_version, is_custom) = (resource.api_version(), def.is_custom_resource());
    Some(quote! {
        rt::ResourceKind { api_version: #api_version, kind: #kind, refuses_others: #refuses_others, is_custom: #is_custom }
    })
}
