//! Prints tokens as source text.

use std::collections::BTreeSet;

use proc_macro2::TokenStream;
use syn::{AttrStyle, Attribute, ImplItem, Item, TraitItem, Visibility};

use crate::emit::HEADER;

/// A whole file, under the header that marks it as generated.
pub fn file(tokens: TokenStream) -> String {
    let syn::File { attrs, items, .. } = parse(tokens);
    sections([attributes(attrs).as_str(), &syntax(items)])
}

/// A file of printed sections, under the header and with a blank line between each two.
pub fn sections<'a>(sections: impl IntoIterator<Item = &'a str>) -> String {
    let header = format!("// {HEADER}\n");
    let mut all = vec![header.as_str()];
    sections.into_iter().filter(|section| !section.is_empty()).for_each(|section| all.push(section));
    all.join("\n")
}

/// Items, with a blank line between each two.
pub fn items(tokens: TokenStream) -> String {
    syntax(parse(tokens).items)
}

/// A part of a file, printed by itself so that its syntax tree can be dropped at once.
pub struct Piece {
    pub attributes: String,
    /// Its private `use` items. Another piece of the same file may have the same ones.
    pub imports: BTreeSet<String>,
    pub items: String,
}

pub fn piece(inner_attributes: TokenStream, items: TokenStream) -> Piece {
    let mut items = parse(items).items;
    let is_import = |item: &mut Item| matches!(item, Item::Use(syn::ItemUse { vis: Visibility::Inherited, .. }));
    let imports = items.extract_if(.., is_import).map(|import| unparse(Vec::new(), vec![import])).collect();
    Piece { attributes: attributes(parse(inner_attributes).attrs), imports, items: syntax(items) }
}

/// A file's doc comment and then, after a blank line, its other attributes.
pub fn attributes(all: Vec<Attribute>) -> String {
    let groups: [Vec<_>; 2] = all.into_iter().partition(|attribute| attribute.path().is_ident("doc")).into();
    let groups = groups.into_iter().filter(|group| !group.is_empty());
    groups.map(|group| unparse(group, Vec::new())).collect::<Vec<_>>().join("\n")
}

/// As [`items`], for items that are already parsed.
pub fn syntax(mut items: Vec<Item>) -> String {
    space_items(&mut items);
    unparse(Vec::new(), items)
}

fn parse(tokens: TokenStream) -> syn::File {
    syn::parse2(tokens).expect("emitters build only valid syntax")
}

fn unparse(attrs: Vec<Attribute>, items: Vec<Item>) -> String {
    prettyplease::unparse(&syn::File { attrs, items, ..parse(TokenStream::new()) })
}

/// Puts blank lines into the tree. prettyplease adds none itself, but prints an empty verbatim item as one.
fn space_items(items: &mut Vec<Item>) {
    let blank = || Item::Verbatim(TokenStream::new());
    for item in items.iter_mut() {
        match item {
            Item::Mod(syn::ItemMod { attrs, content: Some((_, items)), .. }) => {
                space_items(items);
                if !items.is_empty() && attrs.iter().any(|attribute| matches!(attribute.style, AttrStyle::Inner(_))) {
                    items.insert(0, blank());
                }
            }
            Item::Impl(block) => {
                let are_types = |a: &ImplItem, b: &ImplItem| matches!((a, b), (ImplItem::Type(_), ImplItem::Type(_)));
                separate(&mut block.items, || ImplItem::Verbatim(TokenStream::new()), are_types);
            }
            Item::Trait(block) => separate(&mut block.items, || TraitItem::Verbatim(TokenStream::new()), |_, _| false),
            _ => {}
        }
    }
    separate(items, blank, |first, second| match (first, second) {
        (Item::Use(first), Item::Use(second)) => {
            let is_private = |import: &syn::ItemUse| matches!(import.vis, Visibility::Inherited);
            is_private(first) && is_private(second) && second.attrs.is_empty()
        }
        (Item::Mod(first), Item::Mod(second)) => {
            first.content.is_none() && second.content.is_none() && second.attrs.is_empty()
        }
        _ => false,
    });
}

/// Puts a `blank` between each two items that do not stay `together`.
fn separate<T>(items: &mut Vec<T>, blank: impl Fn() -> T, together: impl Fn(&T, &T) -> bool) {
    if items.len() < 2 {
        return;
    }
    for item in std::mem::replace(items, Vec::with_capacity(2 * items.len())) {
        if items.last().is_some_and(|last| !together(last, &item)) {
            items.push(blank());
        }
        items.push(item);
    }
}

#[cfg(test)]
mod tests {
    use quote::quote;

    use super::*;

    #[test]
    fn blank_lines_go_between_items_and_never_into_a_string() {
        let text: proc_macro2::Literal = "\"\n}\nfn f();\n\"".parse().unwrap();
        let printed = items(
            quote!(use a; use b; mod m { impl T for U { type A = (); type B = (); fn f() {} } } const C: &str = #text;),
        );
        let expected = "use a;\nuse b;\n\nmod m {\n    impl T for U {\n        type A = ();\n        type B = ();\n\n        \
                        fn f() {}\n    }\n}\n\nconst C: &str = \"\n}\nfn f();\n\";\n";
        assert_eq!(printed, expected);
    }
}
