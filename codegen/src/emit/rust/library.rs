//! The files of one library's crate.
//!
//! A module is a folder. Its `mod.rs` has the types and nothing else; each codec is a file of its
//! own under `codec/`, behind its feature.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::TokenStream;
use quote::quote;
use rayon::prelude::*;

use super::{
    docs, features, grpc, json, kube, manifest, message, print, readme, registry,
    scope::{Scope, ident},
    types, validate,
};
use crate::{
    emit::Files,
    model::{Kind, Package},
    plan::{Plan, Planned},
};

type TypesByModule<'a> = BTreeMap<&'a str, Vec<Planned<'a>>>;

/// A file that goes with a module's types, if it has any items.
struct Companion {
    name: &'static str,
    feature: &'static str,
    /// Its doc comment, if it is public. The others only hold impls, and sit under `codec`.
    public: Option<&'static str>,
    items: fn(&Scope<'_>) -> TokenStream,
}

const COMPANIONS: &[Companion] = &[
    Companion { name: "json", feature: "serde", public: None, items: json::items },
    Companion { name: "proto", feature: "prost", public: None, items: message::items },
    Companion { name: "kube", feature: "kube", public: None, items: kube::items },
    Companion { name: "validate", feature: "validate", public: None, items: validate::items },
    Companion { name: "grpc", feature: "grpc", public: Some(" gRPC clients and servers."), items: grpc::items },
];

/// The printed parts of one module.
#[derive(Default)]
struct Printed {
    doc: String,
    imports: String,
    types: String,
    companions: Vec<(&'static Companion, String)>,
}

/// The crate's files, by path from its folder.
pub fn files(plan: &Plan, key: &str, types: &TypesByModule<'_>) -> Files {
    let modules = plan.layout.modules.par_iter().filter(|(_, module)| module.library == key);
    let mut printed: BTreeMap<&[String], Printed> =
        modules.map(|(id, module)| (module.path.as_slice(), print_module(plan, id, &types[id.as_str()]))).collect();
    let ancestors: BTreeSet<&[String]> =
        printed.keys().flat_map(|path| (0..path.len()).map(|length| &path[..length])).collect();
    for path in ancestors.into_iter().chain([&[][..]]) {
        printed.entry(path).or_default();
    }

    let mut files = Files::new();
    let mut children: BTreeMap<&[String], TokenStream> = BTreeMap::new();
    let gates = features::gates(plan, key);
    for (path, (name, parent)) in printed.keys().filter_map(|path| Some((path, path.split_last()?))) {
        let (name, gate) = (ident(name), gates.get(path).map(|group| quote!(#[cfg(feature = #group)])));
        children.entry(parent).or_default().extend(quote!(#gate pub mod #name;));
    }
    let mut root = Some(root_items(plan, key, &mut files));
    for (path, module) in printed {
        let children = children.remove(path).unwrap_or_default();
        add_module(&mut files, path, module, children, root.take());
    }
    let manifest = manifest::library(plan, key, &files);
    files.insert("README.md".to_owned(), readme::library(plan, key, &manifest));
    files.insert("Cargo.toml".to_owned(), manifest.to_string());
    files
}

fn print_module(plan: &Plan, id: &str, types: &[Planned<'_>]) -> Printed {
    let print_types = || {
        let scope = Scope::new(plan, id, types);
        let items = print::items(types::items(&scope));
        (print::items(scope.imports()), items)
    };
    let print_companions = || {
        let print = |companion| Some((companion, print_companion(&Scope::new(plan, id, types), companion)?));
        COMPANIONS.par_iter().filter_map(print).collect()
    };
    let ((imports, printed), companions) = rayon::join(print_types, print_companions);
    Printed { doc: describe(types), imports, types: printed, companions }
}

fn print_companion(scope: &Scope<'_>, companion: &Companion) -> Option<String> {
    let items = (companion.items)(scope);
    if items.is_empty() {
        return None;
    }
    let (imports, steps) = (scope.imports(), scope.module.path.iter().map(|step| ident(step)));
    // A public companion may name only other modules' types.
    let head = companion.public.map(|doc| quote!(#![doc = #doc] #[allow(unused_imports)]));
    Some(print::file(quote!(#head use crate #(::#steps)* ::*; #imports #items)))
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

/// What only `lib.rs` has.
struct Root {
    attributes: TokenStream,
    items: TokenStream,
}

fn root_items(plan: &Plan, key: &str, files: &mut Files) -> Root {
    let mut items = quote!(
        pub use rt as runtime;
    );
    if let Some(text) = registry::library(plan, key) {
        files.insert("src/registry.rs".to_owned(), text);
        items.extend(quote!(
            #[cfg(all(feature = "serde", feature = "prost"))]
            pub mod registry;
        ));
    }
    if let Some(text) = validate::library(plan, key) {
        files.insert("src/validate.rs".to_owned(), text);
        items.extend(quote!(
            #[cfg(feature = "validate")]
            pub mod validate;
        ));
    }
    let doc = docs::inner(&plan.layout.libraries[key].metadata.description);
    let deprecated = has_deprecated(plan).then(|| quote!(#![allow(deprecated)]));
    let limit = recursion_limit(plan);
    let attributes = quote! {
        #doc
        #limit
        #![allow(clippy::large_enum_variant, clippy::module_inception, clippy::type_complexity)]
        #deprecated
    };
    Root { attributes, items }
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

fn add_module(files: &mut Files, path: &[String], module: Printed, mut children: TokenStream, root: Option<Root>) {
    let folder: String = path.iter().map(|step| format!("{step}/")).collect();
    let mut codecs = TokenStream::new();
    for (companion, text) in module.companions {
        let (name, feature) = (ident(companion.name), companion.feature);
        if companion.public.is_some() {
            children.extend(quote!(#[cfg(feature = #feature)] pub mod #name;));
            files.insert(format!("src/{folder}{name}.rs"), text);
        } else {
            codecs.extend(quote!(#[cfg(feature = #feature)] mod #name;));
            files.insert(format!("src/{folder}codec/{name}.rs"), text);
        }
    }
    let (name, head) = match root {
        Some(Root { attributes, items }) => ("lib", quote!(#attributes #children #items)),
        None => ("mod", docs::inner(&module.doc).into_iter().chain(children).collect()),
    };
    let codecs = if codecs.is_empty() { codecs } else { quote!(mod codec { #codecs }) };
    let parts = [print::file(head), module.imports, module.types, print::items(codecs)];
    let parts: Vec<&str> = parts.iter().map(|part| part.trim_end()).filter(|part| !part.is_empty()).collect();
    files.insert(format!("src/{folder}{name}.rs"), parts.join("\n\n") + "\n");
}
