//! Emits TypeScript: one npm package, with a file for each module.

mod build;
mod constants;
mod driver;
mod escape;
mod json;
mod literal;
mod package;
pub(super) mod print;
mod runtime;
pub(super) mod scope;
mod service;
pub(super) mod syntax;
mod types;
mod validate;
mod wire;

use std::collections::{HashMap, HashSet};

use self::{
    print::Piece,
    scope::{Scope, is_message, module_path},
    syntax::{Code, call, pure, rt, text, ts, word},
};
use super::{Files, PIECE, Targets};
use crate::{
    diagnostic::{Diagnostic, Diagnostics},
    model::{Builtin, Kind, Type, TypeId},
    parallel,
    plan::{Plan, Planned},
    source::Origin,
};

pub fn emit(plan: &Plan, targets: &Targets) -> Files {
    let files = sources(plan);
    let around = [driver::files(plan, &files), package::files(plan, targets, &files)];
    files
        .into_iter()
        .chain(around.into_iter().flatten())
        .map(|(path, text)| (format!("typescript/{path}"), text))
        .collect()
}

/// The library alone, for a folder of another project. A note names the packages that the project must have.
pub fn library(plan: &Plan, diagnostics: &mut Diagnostics) -> Files {
    let packages: Vec<String> = validate::dependencies(plan).into_keys().collect();
    if !packages.is_empty() {
        let message = format!("the TypeScript validators need `npm install {}`", packages.join(" "));
        diagnostics.push(Diagnostic::note(&Origin::default(), message, ""));
    }
    sources(plan).into_iter().filter_map(|(path, text)| Some((path.strip_prefix("src/")?.to_owned(), text))).collect()
}

/// The files under the package's `src/`.
fn sources(plan: &Plan) -> Files {
    let documents = documents(plan);
    let modules = parallel::map(plan.types_by_module(), |(id, types)| {
        let path = module_path(&plan.layout.modules[id]);
        let text = print::join(&path, &module(Scope { plan, module: Some(id) }, &types, &documents));
        (path, text)
    });
    let mut files: Files = modules.into_iter().collect();
    files.extend([index(plan)].into_iter().chain(registry(plan)));
    files.extend(runtime::files(plan));
    if !plan.rules.is_empty() {
        files.extend(validate::emit(plan));
    }
    files
}

/// The types that can be asked for by name. One that only an operation's body has comes with the whole type of
/// that body, if the body takes other values too.
type Documents<'a> = HashMap<&'a TypeId, Option<&'a Type>>;

fn documents(plan: &Plan) -> Documents<'_> {
    let of_operations: HashSet<(&str, String)> =
        plan.operations.iter().flat_map(|each| each.entries().map(|name| (each.input.as_str(), name))).collect();
    let mut documents = Documents::new();
    for entry in &plan.entries {
        let Some(id) = entry.ty.named() else { continue };
        let is_body = entry.input.as_deref().is_some_and(|input| of_operations.contains(&(input, entry.name.clone())));
        let body = Some(&entry.ty).filter(|ty| is_body && !matches!(ty, Type::Named(_)));
        documents.entry(id).and_modify(|other| *other = body.filter(|_| *other == body)).or_insert(body);
    }
    documents
}

/// The types come first, since they are what a reader is after.
fn module(scope: Scope, types: &[Planned<'_>], documents: &Documents<'_>) -> Vec<Piece> {
    let each_type = |items: &(dyn Fn(Planned<'_>) -> Vec<Code> + Sync)| {
        parallel::map(types.chunks(PIECE), |some| {
            print::piece(&Vec::from_iter(some.iter().flat_map(|def| items(*def))))
        })
    };
    let declaration =
        |def: Planned<'_>| [types::declaration(scope, def)].into_iter().chain(constants::items(scope, def)).collect();
    let json = |def: Planned<'_>| {
        let is_document = documents.contains_key(def.id) || matches!(def.kind, Kind::Record(_) | Kind::Union(_));
        let body = documents.get(def.id).copied().flatten();
        let functions = is_document.then(|| json::functions(scope, def, body)).into_iter().flatten();
        [json::codec(scope, def)].into_iter().chain(functions).collect()
    };
    let services =
        scope.plan.services.iter().filter(|service| Some(scope.plan.service_module(service)) == scope.module);

    let mut pieces = each_type(&declaration);
    let sections: [(Code, Vec<Piece>); 3] = [
        (ts!("// Services"), services.map(|service| print::piece(&[service::definition(scope, service)])).collect()),
        (ts!("// JSON"), each_type(&json)),
        (ts!("// Protobuf"), each_type(&|def| wire::items(scope, def))),
    ];
    for (heading, section) in sections {
        if section.iter().any(|piece| !piece.text.is_empty()) {
            pieces.push(print::piece(&[heading]));
            pieces.extend(section);
        }
    }
    pieces
}

/// The package's root, which has each module as a namespace.
fn index(plan: &Plan) -> (String, String) {
    const PATH: &str = "src/index.ts";
    let modules = plan.layout.modules.values().map(|module| (module.alias.as_str(), module_path(module)));
    let exports = modules
        .chain([("runtime", print::RUNTIME.to_owned())])
        .map(|(alias, path)| ts!("export * as # from #;", word(alias), text(&print::specifier(PATH, &path))));
    (PATH.to_owned(), print::file(PATH, &[Code::Lines(exports.collect())]))
}

/// Every message, for the JSON form of `Any`.
fn registry(plan: &Plan) -> Option<(String, String)> {
    const PATH: &str = "src/registry.ts";
    plan.all().find(|def| matches!(def.kind, Kind::Builtin(Builtin::Any)))?;
    let scope = Scope { plan, module: None };
    let messages = plan.all().filter(|def| is_message(*def) && def.proto_name.is_some());
    let messages = call(rt!("createRegistry"), messages.map(|def| scope.item("message", def.id)));
    let registry = ts!("export const registry: # = #;", rt!("Registry"), pure(messages));
    let doc = "Every message in this package. Pass it as the `registry` option to convert an `Any` to or from JSON.";
    Some((PATH.to_owned(), print::file(PATH, &[registry.doc(doc, false)])))
}
