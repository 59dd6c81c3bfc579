//! How the model's types are spelled inside one module.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeSet,
};

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, quote};

use crate::{
    model::{Field, Presence, Record, Rest, Scalar, Shape, Type, TypeId},
    plan::{Module, Plan, Planned, rust},
};

/// The words that need `r#` to be identifiers.
const KEYWORDS: &[&str] = &[
    "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "do", "dyn", "else", "enum",
    "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let", "loop", "macro", "match", "mod", "move",
    "mut", "override", "priv", "pub", "ref", "return", "static", "struct", "trait", "true", "try", "type", "typeof",
    "unsafe", "unsized", "use", "virtual", "where", "while", "yield",
];

/// A name from the model as an identifier.
pub fn ident(name: &str) -> Ident {
    match KEYWORDS.binary_search(&name) {
        Ok(_) => Ident::new_raw(name, Span::call_site()),
        Err(_) => Ident::new(name, Span::call_site()),
    }
}

/// The identifier by which other crates know a library.
pub fn crate_ident(plan: &Plan, library: &str) -> Ident {
    ident(&crate_name(plan, library))
}

/// The same, as text.
pub fn crate_name(plan: &Plan, library: &str) -> String {
    plan.layout.libraries[library].metadata.name.replace('-', "_")
}

/// A module's path from outside its crate.
pub fn module_path(plan: &Plan, module: &Module) -> TokenStream {
    let (root, steps) = (crate_ident(plan, &module.library), module.path.iter().map(|step| ident(step)));
    quote!(#root #(::#steps)*)
}

/// A type's path from outside its crate.
pub fn type_path(plan: &Plan, id: &TypeId) -> TokenStream {
    let def = plan.get(id);
    let (module, name) = (module_path(plan, &plan.layout.modules[def.module]), ident(def.ident));
    quote!(#module::#name)
}

/// A type as it is spelled outside every library, where `rt` is the support crate.
pub fn outside_type(plan: &Plan, ty: &Type) -> TokenStream {
    spell(plan, ty, false, &|id| type_path(plan, id))
}

/// One file of one module, or a piece of that file. It notes the modules that it names, and imports exactly those.
pub struct Scope<'a> {
    pub plan: &'a Plan,
    /// The module's key in [`Layout::modules`](crate::plan::Layout::modules).
    pub id: &'a str,
    pub module: &'a Module,
    /// The module's types that this piece of the file is for, mapped and built-in ones too.
    pub types: &'a [Planned<'a>],
    named: RefCell<BTreeSet<&'a str>>,
    has_map: Cell<bool>,
}

impl<'a> Scope<'a> {
    pub fn new(plan: &'a Plan, id: &'a str, types: &'a [Planned<'a>]) -> Self {
        Self { plan, id, module: &plan.layout.modules[id], types, named: RefCell::default(), has_map: Cell::default() }
    }

    /// The module's types, less those that are mapped to existing ones.
    pub fn generated(&self) -> impl Iterator<Item = Planned<'a>> + use<'a> {
        self.types.iter().copied().filter(|def| def.rust.mapped.is_none())
    }

    /// A named type: `Pod`, or `core_v1::Pod`.
    pub fn path(&self, id: &TypeId) -> TokenStream {
        let def = self.plan.get(id);
        let name = ident(def.ident);
        if def.module == self.id {
            return name.into_token_stream();
        }
        self.named.borrow_mut().insert(def.module);
        let alias = ident(&self.plan.layout.modules[def.module].alias);
        quote!(#alias::#name)
    }

    /// A type, with the named type inside any `Nullable` or `Loose` in a `Box` if `boxed`.
    pub fn ty(&self, ty: &Type, boxed: bool) -> TokenStream {
        if std::iter::successors(Some(ty), |ty| ty.inner()).any(|ty| matches!(ty, Type::Map(..))) {
            self.has_map.set(true);
        }
        spell(self.plan, ty, boxed, &|id| self.path(id))
    }

    /// The type of a struct's field. For a member of a oneof, use [`Self::ty`].
    pub fn field_type(&self, field: &Field, boxed: bool) -> TokenStream {
        match (&field.ty, field.presence) {
            (Type::Nullable(inner), Presence::Optional) => {
                let inner = self.ty(inner, boxed);
                quote!(rt::Nullable<#inner>)
            }
            (ty, Presence::Optional) => {
                let inner = self.ty(ty, boxed);
                quote!(Option<#inner>)
            }
            (ty, Presence::Required | Presence::Implicit) => self.ty(ty, boxed),
        }
    }

    /// The type of the field that holds a [`Rest`].
    pub fn rest_type(&self, record: &Record, rest: &Rest) -> TokenStream {
        let inner = Box::new(rest.ty.clone());
        let ty = if record.shape == Shape::Tuple { Type::List(inner) } else { Type::Map(Scalar::String, inner) };
        self.ty(&ty, false)
    }

    /// The `use` items for the modules that have been named so far.
    pub fn imports(&self) -> TokenStream {
        let import = |id: &&str| {
            let module = &self.plan.layout.modules[*id];
            let steps = module.path.iter().map(|step| ident(step));
            let path = match module.library == self.module.library {
                true => quote!(crate #(::#steps)*),
                false => module_path(self.plan, module),
            };
            let alias = ident(&module.alias);
            if module.path.last() == Some(&module.alias) { quote!(use #path;) } else { quote!(use #path as #alias;) }
        };
        let map = self.has_map.get().then(|| {
            quote!(
                use std::collections::BTreeMap;
            )
        });
        map.into_iter().chain(self.named.borrow().iter().map(import)).collect()
    }
}

fn spell(plan: &Plan, ty: &Type, boxed: bool, path: &dyn Fn(&TypeId) -> TokenStream) -> TokenStream {
    let inner = |boxed| ty.inner().map(|inner| spell(plan, inner, boxed, path)).into_iter();
    match ty {
        Type::Any => quote!(rt::Value),
        Type::Null => quote!(()),
        Type::Scalar(Scalar::Bytes) if plan.layout.project.shared_bytes => quote!(rt::Bytes),
        Type::Scalar(scalar) => scalar_type(*scalar),
        Type::Named(id) if boxed => {
            let name = path(id);
            quote!(Box<#name>)
        }
        Type::Named(id) => path(id),
        Type::List(_) => inner(false).map(|item| quote!(Vec<#item>)).collect(),
        Type::Map(key, _) => {
            let key = scalar_type(*key);
            inner(false).map(|value| quote!(BTreeMap<#key, #value>)).collect()
        }
        Type::Nullable(_) => inner(boxed).map(|value| quote!(Option<#value>)).collect(),
        Type::Loose(_) => inner(boxed).map(|value| quote!(rt::Loose<#value>)).collect(),
    }
}

/// The Rust type of a scalar.
pub fn scalar_type(scalar: Scalar) -> TokenStream {
    rust::scalar_type(scalar).parse().expect("a scalar's type is valid Rust")
}
