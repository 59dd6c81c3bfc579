//! Prints a tree of modules as a crate's files.

use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use quote::quote;
use rayon::prelude::*;

use super::{
    print,
    tree::{Body, Content, Module, Place},
};
use crate::emit::{Files, support_file};

/// A module that has been printed, with all that is under it.
#[derive(Default)]
pub struct Printed<'a> {
    /// By path from the crate's folder.
    pub files: Files,
    /// The cargo features that any of these modules is behind.
    pub features: BTreeSet<&'a str>,
}

/// A module that turned out to have code, and those of its children that did.
struct Present<'m, 'a> {
    module: &'m Module<'a>,
    /// Its file's path and text.
    file: Option<(String, String)>,
    children: Vec<Self>,
}

pub fn print<'a>(root: &Module<'a>) -> Printed<'a> {
    let (mut printed, mut pending) = (Printed::default(), Vec::from_iter(print_module(root, "src")));
    while let Some(Present { module, file, children }) = pending.pop() {
        printed.files.extend(file);
        printed.features.extend(&module.features);
        pending.extend(children);
    }
    printed
}

/// `folder` is where the module's children go.
fn print_module<'m, 'a>(module: &'m Module<'a>, folder: &str) -> Option<Present<'m, 'a>> {
    let print_child = |child: &'m Module<'a>| print_module(child, &format!("{folder}/{}", child.name));
    let children: Vec<Present<'_, '_>> = module.children.par_iter().filter_map(print_child).collect();
    let file = match &module.body {
        Body::Inline if children.is_empty() => return None,
        Body::Inline => None,
        Body::Built(build, place) => {
            let Content { attributes, items } = build()?;
            let (inline, apart): (Vec<_>, Vec<_>) = children.iter().partition(|child| child.file.is_none());
            let (inline, apart) = (inline.into_iter().map(declare), apart.into_iter().map(declare));
            let path = match place {
                Place::Root => format!("{folder}/lib.rs"),
                Place::Folder => format!("{folder}/mod.rs"),
                Place::File => format!("{folder}.rs"),
            };
            Some((path, print::file(quote!(#attributes #(#apart)* #items #(#inline)*))))
        }
        Body::Copied(support) => {
            let added = children.iter().filter(|child| !matches!(child.module.body, Body::Copied(_)));
            let added: TokenStream = added.map(declare).collect();
            let text = if support.left_out.is_empty() && added.is_empty() {
                support_file(support.text)
            } else {
                let syn::File { attrs, items, .. } = support.syntax();
                print::file(quote!(#(#attrs)* #added #(#items)*))
            };
            Some((format!("src/{}", support.path), text))
        }
    };
    Some(Present { module, file, children })
}

fn declare(present: &Present<'_, '_>) -> TokenStream {
    let condition = match present.module.features.as_slice() {
        [] => None,
        [feature] => Some(quote!(#[cfg(feature = #feature)])),
        features => Some(quote!(#[cfg(all(#(feature = #features),*))])),
    };
    let (heading, children) = (present.module.heading(), present.children.iter().map(declare));
    match present.file {
        Some(_) => quote!(#condition #heading;),
        None => quote!(#condition #heading { #(#children)* }),
    }
}
