//! `kube::Resource` for the kinds that kube-rs can handle.

use proc_macro2::TokenStream;
use quote::quote;

use super::scope::{Scope, ident};
use crate::{
    kubernetes,
    model::{Field, Kind, Presence, Resource, Type},
    plan::{Plan, Planned},
};

/// The crates that export the `ObjectMeta` which `kube::Resource` hands out.
const METADATA_CRATES: [&str; 3] = ["k8s_openapi", "kube", "kube_core"];

/// The impls for one module.
pub fn items(scope: &Scope<'_>) -> TokenStream {
    scope.generated().filter_map(|def| resource(scope.plan, def)).collect()
}

/// Nothing, unless the kind's URL is known and its metadata is kube-rs's own.
fn resource(plan: &Plan, def: Planned<'_>) -> Option<TokenStream> {
    let Resource { group, version, kind, plural: Some(plural), namespaced: Some(namespaced), .. } =
        def.resource.as_ref()?
    else {
        return None;
    };
    let metadata = accessors(def, metadata(plan, def)?);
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
            #metadata
        }
    })
}

fn metadata<'a>(plan: &Plan, def: Planned<'a>) -> Option<&'a Field> {
    let Kind::Record(record) = def.kind else { return None };
    let field = record.fields.iter().find(|field| field.name == "metadata" && field.oneof.is_none())?;
    let Type::Named(id) = plan.resolve(&field.ty) else { return None };
    let path = plan.get(id).rust.mapped.as_ref()?;
    let root = path.trim_start_matches("::").split("::").next()?;
    (kubernetes::meta_name(id.as_str()) == Some("ObjectMeta") && METADATA_CRATES.contains(&root)).then_some(field)
}

/// An object with no `metadata` member reads as one with an empty one, and gets one when written to.
fn accessors(def: Planned<'_>, field: &Field) -> TokenStream {
    let member = def.rust_field(field);
    let name = ident(&member.name);
    let (read, write) = if field.presence == Presence::Optional {
        let borrow = ident(if member.boxed { "as_deref" } else { "as_ref" });
        let read = quote! {
            static EMPTY: ::std::sync::OnceLock<::kube_core::ObjectMeta> = ::std::sync::OnceLock::new();
            self.#name.#borrow().unwrap_or_else(|| EMPTY.get_or_init(Default::default))
        };
        (read, quote!(self.#name.get_or_insert_with(Default::default)))
    } else {
        (quote!(&self.#name), quote!(&mut self.#name))
    };
    quote! {
        fn meta(&self) -> &::kube_core::ObjectMeta {
            #read
        }

        fn meta_mut(&mut self) -> &mut ::kube_core::ObjectMeta {
            #write
        }
    }
}

/// What the codecs know of a type whose values have an `apiVersion` and a `kind`.
pub fn stated_kind(def: Planned<'_>) -> Option<TokenStream> {
    let resource @ Resource { kind, refuses_others, .. } = def.def.stated_kind()?;
    let (api_version, is_custom) = (resource.api_version(), def.is_custom_resource());
    Some(quote! {
        rt::ResourceKind { api_version: #api_version, kind: #kind, refuses_others: #refuses_others, is_custom: #is_custom }
    })
}
