//! A crate's descriptor set, for gRPC's server reflection.

use indexmap::IndexSet;
use proc_macro2::Literal;
use quote::quote;

use super::tree::Content;
use crate::plan::Plan;

/// The private module that holds it.
pub const MODULE: &str = "file_descriptor_set";
/// How many bytes stand on one line of the literal.
const LINE: usize = 64;

/// The set's encoded files, each once. A library with no services has none.
fn files<'a>(plan: &'a Plan, key: &str) -> IndexSet<&'a [u8]> {
    let own = plan.services.iter().filter(|service| plan.layout.modules[plan.service_module(service)].library == key);
    own.flat_map(|service| &service.descriptors).map(AsRef::as_ref).collect()
}

pub fn module(plan: &Plan, key: &str) -> Option<Content> {
    let files = files(plan, key);
    let lines = files.iter().flat_map(|file| file.chunks(LINE)).map(|bytes| {
        // Rust skips the spaces at the start of a continued line.
        format!("\\\n    {}", bytes.escape_ascii().to_string().replace(' ', "\\x20"))
    });
    let literal: Literal = format!("b\"{}\"", lines.collect::<String>()).parse().expect("the bytes are escaped");
    (!files.is_empty()).then(|| Content {
        items: quote! {
            #[doc = " An encoded `FileDescriptorSet` of this crate's services and all that their files import."]
            #[doc = ""]
            #[doc = " `tonic-reflection` takes it in `register_encoded_file_descriptor_set`."]
            pub const FILE_DESCRIPTOR_SET: &[u8] = #literal;
        },
        ..Content::default()
    })
}

/// What the crate's root says to offer it.
pub fn export(plan: &Plan, key: &str) -> Option<proc_macro2::TokenStream> {
    let module = super::scope::ident(MODULE);
    (!files(plan, key).is_empty()).then(|| quote!(#[cfg(feature = "grpc")] pub use self::#module::FILE_DESCRIPTOR_SET;))
}
