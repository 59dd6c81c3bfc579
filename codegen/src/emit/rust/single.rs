//! The whole output as one file, for a build script to `include!`.
//!
//! It is made from the crates: each becomes a module, and what only works across crates is rewritten.

use std::collections::BTreeSet;

use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use rayon::prelude::*;
use syn::{Item, ItemMod, parse_quote};

use super::{
    crates, print,
    scope::{crate_ident, ident},
};
use crate::{
    emit::{Files, HEADER},
    plan::Plan,
};

/// The features that are off unless asked for, because each needs further dependencies.
pub const EXTRAS: [&str; 3] = ["grpc", "kube", "validate"];

/// A module for each library, and `runtime`. It can be included in any module, and has no cargo
/// features: all are on, but for those of [`EXTRAS`] that are not in `extras`.
pub fn single_module(plan: &Plan, extras: &[&str]) -> String {
    let files = crates(plan);
    let keys: Vec<&str> = plan.layout.libraries.keys().map(String::as_str).chain(["runtime"]).collect();
    let print = |key: &&str| print::items(Inliner::new(plan, &files, key, extras).root());
    let modules: Vec<String> = keys.par_iter().map(print).collect();
    format!("// {HEADER}\n\n{}", modules.join("\n"))
}

/// Turns one crate into a module.
struct Inliner<'a> {
    files: &'a Files,
    key: &'a str,
    extras: &'a [&'a str],
    /// The name by which the crate is known. It takes the place of `crate`.
    own: Ident,
    /// The names of all the crates, which every module passes down to its children.
    names: Vec<Ident>,
    /// What follows `crate::` in the config's own paths, where it means the user's crate.
    users: BTreeSet<&'a str>,
}

impl<'a> Inliner<'a> {
    fn new(plan: &'a Plan, files: &'a Files, key: &'a str, extras: &'a [&'a str]) -> Self {
        let own = if key == "runtime" { ident("rt") } else { crate_ident(plan, key) };
        let names = plan.layout.libraries.keys().map(|key| crate_ident(plan, key)).chain([ident("rt")]).collect();
        let paths = plan.all().flat_map(|def| def.rust.mapped.iter().chain(&def.rust.derives));
        let users = paths.filter_map(|path| path.strip_prefix("crate::")?.split("::").next()).collect();
        Self { files, key, extras, own, names, users }
    }

    fn root(&self) -> TokenStream {
        let (name, own) = (ident(self.key), &self.own);
        let mut module: ItemMod = parse_quote! {
            #[allow(dead_code, missing_docs, unreachable_pub, unused_imports, unused_macros)]
            #[allow(clippy::all, clippy::pedantic, rustdoc::broken_intra_doc_links)]
            pub mod #name;
        };
        self.fill(&mut module, &format!("{}/src", self.key));
        let alias = (name != *own).then(|| quote!(use self::#name as #own;));
        quote!(#alias #module)
    }

    /// Puts a module's file, and the files under it, in its place.
    fn fill(&self, module: &mut ItemMod, folder: &str) {
        let mut items = match module.content.take() {
            Some((_, items)) => items,
            None => {
                let paths = [format!("{folder}.rs"), format!("{folder}/mod.rs"), format!("{folder}/lib.rs")];
                let text = paths.iter().find_map(|path| self.files.get(path)).expect("every module has a file");
                let tokens = self.rewrite(text.parse().expect("the crates are valid Rust"));
                let file: syn::File = syn::parse2(tokens).expect("rewriting keeps the syntax valid");
                module.attrs.extend(file.attrs.into_iter().filter(|each| !each.path().is_ident("recursion_limit")));
                file.items
            }
        };
        items.retain_mut(|item| self.adapt(item, folder));
        let names = &self.names;
        items.insert(0, parse_quote!(use super::{#(#names),*};));
        (module.content, module.semi) = (Some((syn::token::Brace::default(), items)), None);
    }

    /// Adapts an item, and says whether it is still wanted.
    fn adapt(&self, item: &mut Item, folder: &str) -> bool {
        match item {
            Item::Mod(module) if module.attrs.iter().any(is_off) => return false,
            Item::Mod(module) => self.fill(module, &format!("{folder}/{}", module.ident)),
            Item::Macro(definition) => definition.attrs.retain(|attribute| !attribute.path().is_ident("macro_export")),
            Item::Use(import) => match &import.tree {
                syn::UseTree::Rename(rename) if rename.ident == "rt" => return false,
                // A macro that is not exported cannot be public.
                syn::UseTree::Rename(rename) if rename.ident.to_string().starts_with("__") => {
                    import.vis = parse_quote!(pub(crate));
                }
                _ => {}
            },
            _ => {}
        }
        true
    }

    /// Settles features and replaces `crate`. It works on tokens, so that it reaches into macros.
    fn rewrite(&self, tokens: TokenStream) -> TokenStream {
        let tokens: Vec<TokenTree> = tokens.into_iter().collect();
        let (mut rest, mut out) = (tokens.as_slice(), TokenStream::new());
        while let Some(first) = rest.first() {
            let (taken, replacement) = match rest {
                [TokenTree::Punct(dollar), TokenTree::Ident(word), ..]
                    if dollar.as_char() == '$' && word == "crate" =>
                {
                    (2, quote!(rt))
                }
                [TokenTree::Ident(word), _, _, TokenTree::Ident(next), ..]
                    if word == "crate" && self.users.contains(next.to_string().as_str()) =>
                {
                    (1, first.to_token_stream())
                }
                // With nothing after it, it is the word in `pub(crate)`.
                [TokenTree::Ident(word), _, ..] if word == "crate" => (1, self.own.to_token_stream()),
                [TokenTree::Punct(hash), TokenTree::Group(body), ..] if hash.as_char() == '#' && is_condition(body) => {
                    let body = self.settle(body.stream());
                    (2, if body.to_string() == "cfg (all ())" { TokenStream::new() } else { quote!(#[#body]) })
                }
                [TokenTree::Group(group), ..] => {
                    (1, Group::new(group.delimiter(), self.rewrite(group.stream())).into_token_stream())
                }
                _ => (1, first.to_token_stream()),
            };
            out.extend(replacement);
            rest = &rest[taken..];
        }
        out
    }

    /// Replaces each `feature = "name"` with a condition that is always true, or never.
    fn settle(&self, condition: TokenStream) -> TokenStream {
        let (mut tokens, mut out) = (condition.into_iter(), TokenStream::new());
        while let Some(token) = tokens.next() {
            out.extend(match token {
                TokenTree::Ident(word) if word == "feature" => {
                    let name = tokens.nth(1).map(|name| name.to_string()).unwrap_or_default();
                    let name = name.trim_matches('"');
                    if self.extras.contains(&name) || !EXTRAS.contains(&name) { quote!(all()) } else { quote!(any()) }
                }
                TokenTree::Group(group) => {
                    Group::new(group.delimiter(), self.settle(group.stream())).into_token_stream()
                }
                other => other.into(),
            });
        }
        out
    }
}

fn is_condition(attribute: &Group) -> bool {
    matches!(attribute.stream().into_iter().next(), Some(TokenTree::Ident(word)) if word == "cfg" || word == "cfg_attr")
}

fn is_off(attribute: &syn::Attribute) -> bool {
    attribute.meta.to_token_stream().to_string() == "cfg (any ())"
}
