//! Prints a tree of modules as a crate's files.

use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use quote::quote;

use super::{
    print::{self, Piece},
    tree::{Body, Builder, Content, Module, Place, Support},
};
use crate::{
    emit::{Files, PIECE, support_file},
    parallel,
};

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
    let (children, pieces): (Vec<Present<'_, '_>>, _) = parallel::join(
        || parallel::map(&module.children, print_child).into_iter().flatten().collect(),
        || if let Body::Built(builder, _) = &module.body { print_pieces(builder) } else { Vec::new() },
    );
    let file = match &module.body {
        Body::Inline if children.is_empty() => return None,
        Body::Inline => None,
        Body::Built(..) if pieces.is_empty() => return None,
        Body::Built(_, Place::Root) => Some((format!("{folder}/lib.rs"), built_file(&pieces, &children))),
        Body::Built(_, Place::Folder) => Some((format!("{folder}/mod.rs"), built_file(&pieces, &children))),
        Body::Built(_, Place::File) => Some((format!("{folder}.rs"), built_file(&pieces, &children))),
        Body::Copied(support) => Some((format!("src/{}", support.path), copied_file(support, &children))),
    };
    Some(Present { module, file, children })
}

fn print_pieces(Builder { units, piece }: &Builder<'_>) -> Vec<Piece> {
    let print = |index: usize| {
        let Content { attributes, items } = piece(index * PIECE..(index * PIECE + PIECE).min(*units))?;
        Some(print::piece(attributes, items))
    };
    parallel::map(0..units.div_ceil(PIECE).max(1), print).into_iter().flatten().collect()
}

fn built_file(pieces: &[Piece], children: &[Present<'_, '_>]) -> String {
    let declarations = |is_inline: bool| {
        print::items(children.iter().filter(|child| child.file.is_none() == is_inline).map(declare).collect())
    };
    let imports: BTreeSet<&str> = pieces.iter().flat_map(|piece| &piece.imports).map(String::as_str).collect();
    let (apart, imports, inline) = (declarations(false), String::from_iter(imports), declarations(true));
    let items = pieces.iter().map(|piece| &piece.items);
    let sections = [&pieces[0].attributes, &apart, &imports].into_iter().chain(items).chain([&inline]);
    print::sections(sections.map(String::as_str))
}

/// A support file is parsed only if its list of modules has to change.
fn copied_file(support: &Support, children: &[Present<'_, '_>]) -> String {
    let added = children.iter().filter(|child| !matches!(child.module.body, Body::Copied(_)));
    let added: TokenStream = added.map(declare).collect();
    if support.left_out.is_empty() && added.is_empty() {
        return support_file(support.text);
    }
    let syn::File { attrs, items, .. } = support.syntax();
    print::sections([print::attributes(attrs).as_str(), &print::items(added), &print::syntax(items)])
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
