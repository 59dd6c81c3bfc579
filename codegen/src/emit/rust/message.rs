//! Protobuf impls.

use proc_macro2::TokenStream;

use super::scope::Scope;

pub fn items(_scope: &Scope<'_>) -> TokenStream {
    TokenStream::new()
}
