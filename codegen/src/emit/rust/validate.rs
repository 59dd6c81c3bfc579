//! `Validate` impls, and the schemas behind them.

use proc_macro2::TokenStream;
use quote::quote;

use super::{
    rules,
    scope::{Scope, ident},
    tree::Content,
};
use crate::{
    model::{Alias, Kind},
    plan::Plan,
};

/// An impl for each type that a module declares. An alias of another type cannot have its own.
pub fn items(scope: &Scope<'_>) -> TokenStream {
    if scope.plan.rules.is_empty() {
        return TokenStream::new();
    }
    let declared = scope
        .generated()
        .filter(|def| !matches!(def.kind, Kind::Builtin(_) | Kind::Alias(Alias { recursive: false, .. })));
    let each = declared.map(|def| {
        let (name, rule) = (ident(def.ident), def.def.schema.iter());
        quote! {
            impl rt::Validate for #name {
                #(const SCHEMA: Option<rt::Schema> = Some(crate::validate::SCHEMAS.get(#rule));)*
            }
        }
    });
    each.collect()
}

/// A library's `validate` module, if it has schemas.
pub fn library(plan: &Plan, library: &str) -> Option<Content> {
    let document = rules::document(plan, library)?;
    let (schemas, verdict) = schemas(plan);
    let longest = document.split('"').map(|rest| rest.len() - rest.trim_start_matches('#').len()).max()?;
    let fence = "#".repeat(longest + 1);
    let literal = match fence.len() {
        ..=255 => format!("r{fence}\"{document}\"{fence}").parse().ok()?,
        _ => proc_macro2::Literal::string(&document),
    };
    let attributes = quote!(#![doc = " The JSON Schemas that this crate's types are validated against."]);
    let items = quote! {
        pub use rt::{Schema, Validate, Violation, Violations};

        /// The schemas, by the names that they have below. An alias has no [`Validate`] impl of its
        /// own, so this is the way to validate one.
        pub static SCHEMAS: rt::Schemas = #schemas;
        #verdict

        const DOCUMENT: &str = #literal;
    };
    Some(Content { attributes, items })
}

/// The expression that makes a library's schemas, and any items that it needs.
fn schemas(plan: &Plan) -> (TokenStream, TokenStream) {
    if !plan.has_server_rules() {
        return (quote!(rt::Schemas::new(DOCUMENT)), TokenStream::new());
    }
    let with_cel = plan.has_cel_rules().then(|| {
        quote! {
            #[cfg(feature = "cel")]
            use rt::server::verdict_with_cel as verdict;
            #[cfg(not(feature = "cel"))]
        }
    });
    (quote!(rt::Schemas::with_verdict(DOCUMENT, Some(verdict))), quote!(#with_cel use rt::server::verdict;))
}
