//! The whole output as one file, for a build script to `include!`.
//!
//! Each crate's tree becomes a module, and what only works across crates is rewritten.

use std::collections::BTreeSet;

use proc_macro2::{Group, Ident, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::{Item, ItemMod, parse_quote};

use super::{
    library, print, runtime,
    scope::{crate_name, ident},
    tree::{Body, Builder, Content, Module},
};
use crate::{parallel, plan::Plan};

/// The features that are off unless asked for, because each needs further dependencies.
pub const EXTRAS: [&str; 6] = ["cel", "grpc", "jiff", "kube", "prost-types", "validate"];

/// A module for each library, and `runtime`. It can be included in any module, and has no cargo
/// features: all are on, but for those of [`EXTRAS`] that are not in `extras`.
pub fn single_module(plan: &Plan, extras: &[&str]) -> String {
    let types = plan.types_by_module();
    let libraries = plan.layout.libraries.keys().map(|key| (crate_name(plan, key), library::tree(plan, key, &types)));
    let (names, trees): (Vec<String>, Vec<Module<'_>>) =
        libraries.chain([("rt".to_owned(), runtime::tree(plan))]).unzip();
    let print = |(own, tree): (&String, &Module<'_>)| print::items(Inliner::new(plan, own, &names, extras).root(tree));
    let modules = parallel::map(names.iter().zip(&trees), print);
    print::sections(modules.iter().map(String::as_str))
}

/// Turns one crate into a module.
struct Inliner<'a> {
    extras: &'a [&'a str],
    /// The name by which the crate is known. It takes the place of `crate`.
    own: Ident,
    /// The names of all the crates, which every module passes down to its children.
    names: Vec<Ident>,
    /// What follows `crate::` in the config's own paths, where it means the user's crate.
    users: BTreeSet<&'a str>,
}

impl<'a> Inliner<'a> {
    fn new(plan: &'a Plan, own: &str, names: &[String], extras: &'a [&'a str]) -> Self {
        let paths = plan.all().flat_map(|def| def.rust.mapped.iter().chain(&def.rust.derives));
        let users = paths.filter_map(|path| path.strip_prefix("crate::")?.split("::").next()).collect();
        Self { extras, own: ident(own), names: names.iter().map(|name| ident(name)).collect(), users }
    }

    fn is_on(&self, feature: &str) -> bool {
        self.extras.contains(&feature) || !EXTRAS.contains(&feature)
    }

    fn root(&self, tree: &Module<'_>) -> TokenStream {
        let (name, own) = (ident(tree.name), &self.own);
        let content = self.content(tree).map(|content| self.rewrite(content));
        let mut module: ItemMod = parse_quote! {
            #[allow(dead_code, missing_docs, unreachable_pub, unused_imports, unused_macros)]
            #[allow(clippy::all, clippy::pedantic, rustdoc::broken_intra_doc_links)]
            pub mod #name { #content }
        };
        self.adapt_module(&mut module);
        let alias = (name != *own).then(|| quote!(use self::#name as #own;));
        quote!(#alias #module)
    }

    /// What goes between a module's braces, with its children written out. `None` leaves it out.
    fn content(&self, module: &Module<'_>) -> Option<TokenStream> {
        let generated = module.children.iter().filter(|child| !matches!(child.body, Body::Copied(_)));
        let generated = generated.filter(|child| child.features.iter().all(|feature| self.is_on(feature)));
        let write_out = |child: &Module<'_>| {
            let (heading, content) = (child.heading(), self.content(child)?);
            Some(quote!(#heading { #content }))
        };
        let children: TokenStream = generated.filter_map(write_out).collect();
        match &module.body {
            Body::Inline => (!children.is_empty()).then_some(children),
            Body::Built(Builder { units, piece }, _) => {
                piece(0..*units).map(|Content { attributes, items }| quote!(#attributes #items #children))
            }
            Body::Copied(support) => {
                let syn::File { attrs, items, .. } = support.syntax();
                let items = items.into_iter().map(|item| match item {
                    Item::Mod(ItemMod { attrs, vis, ident, content: None, .. }) => {
                        let child = module.children.iter().find(|child| ident == child.name);
                        let content = self.content(child.expect("a support module has a file"));
                        quote!(#(#attrs)* #vis mod #ident { #content })
                    }
                    other => other.into_token_stream(),
                });
                Some(quote!(#(#attrs)* #(#items)* #children))
            }
        }
    }

    fn adapt_module(&self, module: &mut ItemMod) {
        module.attrs.retain(|attribute| !attribute.path().is_ident("recursion_limit"));
        if let Some((_, items)) = &mut module.content {
            items.retain_mut(|item| self.adapt(item));
            let names = &self.names;
            items.insert(0, parse_quote!(use super::{#(#names),*};));
        }
    }

    /// Adapts an item, and says whether it is still wanted.
    fn adapt(&self, item: &mut Item) -> bool {
        match item {
            Item::Mod(module) if module.attrs.iter().any(is_never) => return false,
            Item::Mod(module) => self.adapt_module(module),
            Item::Macro(definition) => definition.attrs.retain(|attribute| !attribute.path().is_ident("macro_export")),
            Item::Use(import) => match &import.tree {
                syn::UseTree::Rename(rename) if rename.ident == "rt" => return false,
                // `macro_export` is removed above, and rustc refuses a `pub use` of such a macro.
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
                // A `crate` with no token after it is the one in `pub(crate)`, which stays.
                [TokenTree::Ident(word), _, ..] if word == "crate" => (1, self.own.to_token_stream()),
                [TokenTree::Punct(hash), TokenTree::Group(body), ..] if hash.as_char() == '#' && is_condition(body) => {
                    let body = self.settle(body.stream());
                    (2, if constant(body.clone()) == Some(true) { TokenStream::new() } else { quote!(#[#body]) })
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
                    if self.is_on(name.trim_matches('"')) { quote!(all()) } else { quote!(any()) }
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

/// The value of a condition that [`Inliner::settle`] has made `cfg(all())` or `cfg(any())`.
fn constant(attribute: TokenStream) -> Option<bool> {
    let outer = syn::parse2::<syn::MetaList>(attribute).ok().filter(|outer| outer.path.is_ident("cfg"))?;
    let inner = outer.parse_args::<syn::MetaList>().ok().filter(|inner| inner.tokens.is_empty())?;
    Some(inner.path.is_ident("all"))
}

fn is_never(attribute: &syn::Attribute) -> bool {
    constant(attribute.meta.to_token_stream()) == Some(false)
}
