//! A crate as a tree of modules. [`files`](super::files) and [`single`](super::single) print it.

use std::ops::Range;

use include_dir::Dir;
use proc_macro2::TokenStream;
use quote::quote;
use syn::{Item, UseTree};

use super::scope::ident;

/// One module, and those under it.
pub struct Module<'a> {
    pub name: &'a str,
    pub is_public: bool,
    /// The cargo features that must all be on for it to be built.
    pub features: Vec<&'a str>,
    pub body: Body<'a>,
    pub children: Vec<Module<'a>>,
}

/// What a module holds besides its children.
pub enum Body<'a> {
    /// Generated code.
    Built(Builder<'a>, Place),
    /// Nothing. It is written inside its parent, and left out if it has no children.
    Inline,
    /// A support file, which declares its own copied children.
    Copied(Support),
}

/// Builds a module's code, whole or a piece at a time.
///
/// Tokens cannot move between threads, so the thread that prints a piece also builds it.
pub struct Builder<'a> {
    /// How many units, such as types, the code can be split into.
    pub units: usize,
    /// The code for some of them. The module is left out if no piece has any.
    pub piece: Box<dyn Fn(Range<usize>) -> Option<Content> + Send + Sync + 'a>,
}

/// Where a generated module's file goes.
#[derive(Clone, Copy)]
pub enum Place {
    /// `lib.rs`.
    Root,
    /// `NAME/mod.rs`.
    Folder,
    /// `NAME.rs`.
    File,
}

/// A generated module's code. Its children's declarations go between the two parts.
#[derive(Default)]
pub struct Content {
    pub attributes: TokenStream,
    pub items: TokenStream,
}

/// A source file that ships with the output.
pub struct Support {
    /// From the crate's `src`.
    pub path: &'static str,
    pub text: &'static str,
    /// The modules that it declares and this output does without.
    pub left_out: Vec<&'static str>,
}

impl<'a> Module<'a> {
    pub fn public(name: &'a str, body: Body<'a>) -> Self {
        Self { name, is_public: true, features: Vec::new(), body, children: Vec::new() }
    }

    pub fn private(name: &'a str, body: Body<'a>) -> Self {
        Self { is_public: false, ..Self::public(name, body) }
    }

    pub fn behind(mut self, features: impl IntoIterator<Item = &'a str>) -> Self {
        self.features.extend(features);
        self
    }

    /// The crate whose source is in `folder`, less the modules that are not `wanted`. That takes a
    /// module's path, such as `json/pattern`.
    pub fn copied(folder: &Dir<'static>, root_file: &str, wanted: &dyn Fn(&str) -> bool) -> Self {
        let files = source_files(folder);
        let root = files.iter().find(|(path, _)| *path == root_file).expect("a crate has a root file");
        Self::copied_from("", *root, &files, wanted)
    }

    fn copied_from(
        own: &'static str,
        (path, text): SourceFile,
        all: &[SourceFile],
        wanted: &dyn Fn(&str) -> bool,
    ) -> Self {
        let (mut children, mut left_out) = (Vec::new(), Vec::new());
        for file in all.iter().filter(|(other, _)| *other != path) {
            let module = file.0.trim_end_matches(".rs").trim_end_matches("/mod");
            match split_module_path(module) {
                (parent, _) if parent != own => {}
                _ if wanted(module) => children.push(Self::copied_from(module, *file, all, wanted)),
                (_, name) => left_out.push(name),
            }
        }
        Self { children, ..Self::private(split_module_path(own).1, Body::Copied(Support { path, text, left_out })) }
    }

    /// `pub mod name`, without its condition.
    pub fn heading(&self) -> TokenStream {
        let (visibility, name) = (self.is_public.then(|| quote!(pub)), ident(self.name));
        quote!(#visibility mod #name)
    }
}

impl<'a> Body<'a> {
    pub fn built(place: Place, build: impl Fn() -> Option<Content> + Send + Sync + 'a) -> Self {
        Self::in_pieces(place, 0, move |_| build())
    }

    /// Each piece imports what it needs. Only the piece that starts at 0 may have attributes.
    pub fn in_pieces(
        place: Place,
        units: usize,
        piece: impl Fn(Range<usize>) -> Option<Content> + Send + Sync + 'a,
    ) -> Self {
        Self::Built(Builder { units, piece: Box::new(piece) }, place)
    }
}

/// A path and a text.
type SourceFile = (&'static str, &'static str);

fn source_files(folder: &Dir<'static>) -> Vec<SourceFile> {
    let own = folder.files().filter_map(|file| Some((file.path().to_str()?, file.contents_utf8()?)));
    own.filter(|(path, _)| path.ends_with(".rs")).chain(folder.dirs().flat_map(source_files)).collect()
}

/// The parent's path, and the module's name.
fn split_module_path(path: &str) -> (&str, &str) {
    path.rsplit_once('/').unwrap_or(("", path))
}

impl Support {
    /// Its syntax, without the declarations of the modules that are left out or any `use self::…` of them.
    pub fn syntax(&self) -> syn::File {
        let mut file = syn::parse_file(self.text).expect("support files are valid Rust");
        file.items.retain_mut(|item| match item {
            Item::Mod(module) => !self.leaves_out(&module.ident),
            Item::Use(syn::ItemUse { tree: UseTree::Path(start), .. }) if start.ident == "self" => {
                self.keep_present(&mut start.tree)
            }
            _ => true,
        });
        file
    }

    fn leaves_out(&self, module: &syn::Ident) -> bool {
        self.left_out.iter().any(|name| module == name)
    }

    /// Whether anything remains of what follows `use self::`.
    fn keep_present(&self, tree: &mut UseTree) -> bool {
        match tree {
            UseTree::Path(path) => !self.leaves_out(&path.ident),
            UseTree::Group(group) => {
                let items = std::mem::take(&mut group.items).into_iter();
                group.items = items.filter_map(|mut each| self.keep_present(&mut each).then_some(each)).collect();
                !group.items.is_empty()
            }
            UseTree::Name(_) | UseTree::Rename(_) | UseTree::Glob(_) => true,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_module_that_is_left_out_takes_its_exports_with_it() {
        let text = "mod a; #[cfg(unix)] pub mod b; pub use self::b::B; pub use self::{a::A, b::{C, D}}; use b::Other;";
        let file = Support { path: "lib.rs", text, left_out: vec!["b"] }.syntax();
        assert_eq!(prettyplease::unparse(&file), "mod a;\npub use self::a::A;\nuse b::Other;\n");
    }
}
