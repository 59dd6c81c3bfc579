//! One library's crate.
//!
//! A module is a folder. Its `mod.rs` has the types and nothing else; each codec is a file of its
//! own under `codec/`, behind its feature.

use std::{
    collections::{BTreeMap, BTreeSet},
    ops::Range,
};

use proc_macro2::TokenStream;
use quote::quote;

use super::{
    descriptors, docs, features,
    files::{self, Printed},
    json, kube, manifest, message, readme, records, registry,
    scope::{Scope, ident},
    tree::{Body, Content, Module, Place},
    types, validate,
};
use crate::{
    emit::Files,
    model::{Kind, Package},
    plan::{Plan, Planned},
};

pub type TypesByModule<'a> = BTreeMap<&'a str, Vec<Planned<'a>>>;

/// A file that goes with a module's types, if it has any items.
struct Companion {
    name: &'static str,
    feature: Option<&'static str>,
    /// Its doc comment, if it is public and so built whole. The others sit under `codec`, hold only
    /// each type's impls, and are built a few types at a time.
    public: Option<&'static str>,
    items: fn(&Scope<'_>) -> TokenStream,
}

const COMPANIONS: &[Companion] = &[
    Companion { name: "debug", feature: None, public: None, items: records::debug_impls },
    Companion { name: "json", feature: Some("serde"), public: None, items: json::items },
    Companion { name: "proto", feature: Some("prost"), public: None, items: message::items },
    Companion { name: "kube", feature: Some("kube"), public: None, items: kube::items },
    Companion { name: "validate", feature: Some("validate"), public: None, items: validate::items },
    #[cfg(feature = "grpc")]
    Companion {
        name: "grpc",
        feature: Some("grpc"),
        public: Some(" gRPC clients and servers."),
        items: super::grpc::items,
    },
];

/// The crate's files, by path from its folder.
pub fn files(plan: &Plan, key: &str, types: &TypesByModule<'_>) -> Files {
    let Printed { mut files, features } = files::print(&tree(plan, key, types));
    let manifest = manifest::library(plan, key, &features);
    files.insert("README.md".to_owned(), readme::library(plan, key, &manifest));
    files.insert("Cargo.toml".to_owned(), manifest.to_string());
    files
}

/// The crate's modules.
pub fn tree<'a>(plan: &'a Plan, key: &'a str, types: &'a TypesByModule<'a>) -> Module<'a> {
    let own = plan.layout.modules.iter().filter(|(_, module)| module.library == key);
    let ids: BTreeMap<&[String], &str> = own.map(|(id, module)| (module.path.as_slice(), id.as_str())).collect();
    let scope = |path: &[String]| ids.get(path).map(|id| Declared { plan, id, types: &types[id] });
    let paths: BTreeSet<&[String]> =
        ids.keys().flat_map(|path| (1..=path.len()).map(|length| &path[..length])).collect();
    let gates = features::gates(plan, key);

    // In reverse order, every module comes before its parent.
    let mut children: BTreeMap<&[String], Vec<Module<'a>>> = BTreeMap::new();
    for (path, (name, parent)) in paths.into_iter().rev().filter_map(|path| Some((path, path.split_last()?))) {
        let declared = scope(path);
        let body = Declared::body(declared, Place::Folder, move || Content {
            attributes: docs::inner(&describe(declared.map_or(&[], |declared| declared.types))),
            items: TokenStream::new(),
        });
        let mut module = Module::public(name, body).behind(gates.get(path).copied());
        module.children.extend(children.remove(path).into_iter().flatten().rev());
        module.children.extend(declared.into_iter().flat_map(Declared::companions));
        children.entry(parent).or_default().push(module);
    }

    let declared = scope(&[]);
    let mut root = Module::public(key, Declared::body(declared, Place::Root, || root_content(plan, key)));
    root.children.extend(children.into_values().flatten().rev());
    root.children.extend(declared.into_iter().flat_map(Declared::companions));
    root.children.extend([
        Module::public("registry", Body::built(Place::File, || registry::library(plan, key)))
            .behind(["serde", "prost"]),
        Module::public("validate", Body::built(Place::File, || validate::library(plan, key))).behind(["validate"]),
        Module::private(descriptors::MODULE, Body::built(Place::File, || descriptors::module(plan, key)))
            .behind(["grpc"]),
    ]);
    root
}

/// What the plan puts in one module. A module that only holds others has none of this.
#[derive(Clone, Copy)]
struct Declared<'a> {
    plan: &'a Plan,
    id: &'a str,
    types: &'a [Planned<'a>],
}

impl<'a> Declared<'a> {
    /// A module's own file: its `head`, and then its types.
    fn body(declared: Option<Self>, place: Place, head: impl Fn() -> Content + Send + Sync + 'a) -> Body<'a> {
        Body::in_pieces(place, declared.map_or(0, |declared| declared.types.len()), move |range| {
            let mut content = if range.start == 0 { head() } else { Content::default() };
            if let Some(scope) = declared.map(|declared| declared.scope(range)) {
                let items = types::items(&scope);
                content.items.extend([scope.imports(), items]);
            }
            Some(content)
        })
    }

    fn scope(self, range: Range<usize>) -> Scope<'a> {
        Scope::new(self.plan, self.id, &self.types[range])
    }

    fn companions(self) -> Vec<Module<'a>> {
        let module = |companion: &'static Companion| {
            let (count, build) = (self.types.len(), move |range| self.companion(companion, range));
            let module = match companion.public {
                Some(_) => Module::public(companion.name, Body::built(Place::File, move || build(0..count))),
                None => Module::private(companion.name, Body::in_pieces(Place::File, count, build)),
            };
            module.behind(companion.feature)
        };
        let (mut public, codecs): (Vec<_>, _) = COMPANIONS.iter().map(module).partition(|module| module.is_public);
        public.push(Module { children: codecs, ..Module::private("codec", Body::Inline) });
        public
    }

    fn companion(self, companion: &Companion, range: Range<usize>) -> Option<Content> {
        let scope = self.scope(range);
        let items = Some((companion.items)(&scope)).filter(|items| !items.is_empty())?;
        let (imports, steps) = (scope.imports(), scope.module.path.iter().map(|step| ident(step)));
        // A public companion may name only other modules' types.
        let allow = companion.public.map(|_| quote!(#[allow(unused_imports)]));
        Some(Content {
            attributes: companion.public.map(|doc| quote!(#![doc = #doc])).unwrap_or_default(),
            items: quote!(#allow use crate #(::#steps)* ::*; #imports #items),
        })
    }
}

/// Where a module's types come from.
fn describe(types: &[Planned<'_>]) -> String {
    let packages: BTreeSet<&Package> = types.iter().map(|each| &each.def.package).collect();
    let name = |package: &Package| match package {
        Package::Dotted(name) => docs::code(name),
        Package::File(name) => docs::code(crate::source::stem(name)),
    };
    let names: Vec<String> = packages.into_iter().map(name).collect();
    if names.is_empty() { String::new() } else { format!("The types of {}.", names.join(", ")) }
}

fn root_content(plan: &Plan, key: &str) -> Content {
    let doc = docs::inner(&plan.layout.libraries[key].metadata.description);
    let deprecated = has_deprecated(plan).then(|| quote!(#![allow(deprecated)]));
    let limit = recursion_limit(plan);
    let attributes = quote! {
        #doc
        #limit
        #![allow(clippy::large_enum_variant, clippy::module_inception, clippy::type_complexity)]
        #deprecated
    };
    let descriptor_set = descriptors::export(plan, key);
    Content { attributes, items: quote!(pub use rt as runtime; #descriptor_set) }
}

/// The compiler follows each chain of types that hold one another, by default for only 128 steps.
fn recursion_limit(plan: &Plan) -> Option<TokenStream> {
    (plan.types.len() > 24).then(|| quote!(#![recursion_limit = "16384"]))
}

/// Whether the generated code has to name something that is deprecated.
pub fn has_deprecated(plan: &Plan) -> bool {
    let in_service = plan.services.iter().any(|each| each.deprecated || each.methods.iter().any(|it| it.deprecated));
    in_service
        || plan.all().any(|def| match def.kind {
            _ if def.deprecated => true,
            Kind::Record(record) => record.fields.iter().any(|field| field.deprecated),
            Kind::Enum(values) => values.values.iter().any(|value| value.deprecated),
            Kind::Union(_) | Kind::Alias(_) | Kind::Builtin(_) => false,
        })
}
