//! Validation.

use proc_macro2::TokenStream;

use super::scope::Scope;

pub fn items(_scope: &Scope<'_>) -> TokenStream {
    TokenStream::new()
}

pub fn library(_model: &crate::model::Model, _key: &str) -> Option<String> {
    None
}

pub const READY: bool = false;
