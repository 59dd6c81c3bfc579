//! Emits TypeScript: one npm package, with a file for each module.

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

use std::collections::BTreeSet;

use rayon::prelude::*;

use self::{
    scope::{Scope, is_message, module_path},
    syntax::{Code, call, pure, rt, text, ts, word},
};
use super::{Files, Targets};
use crate::model::{Builtin, Kind, Model, TypeDef, TypeId};

pub fn emit(model: &Model, targets: &Targets) -> Files {
    let asked_for: BTreeSet<&TypeId> = model.entries.iter().filter_map(|entry| entry.ty.named()).collect();
    let modules = model.types_by_module().into_par_iter().map(|(id, types)| {
        let path = module_path(&model.modules[id]);
        let text = print::file(&path, &module(Scope { model, module: Some(id) }, &types, &asked_for));
        (path, text)
    });
    let mut files: Files = modules.collect();
    files.extend([index(model)].into_iter().chain(registry(model)));
    files.extend(runtime::files(model));
    if !model.rules.is_empty() {
        files.extend(validate::emit(model));
    }

    let around = [driver::files(model, &files), package::files(model, targets, &files)];
    files
        .into_iter()
        .chain(around.into_iter().flatten())
        .map(|(path, text)| (format!("typescript/{path}"), text))
        .collect()
}

/// The types come first, since they are what a reader is after.
fn module(scope: Scope, types: &[(&TypeId, &TypeDef)], asked_for: &BTreeSet<&TypeId>) -> Vec<Code> {
    let declarations = types.par_iter().map(|(_, def)| {
        [types::declaration(scope, def)].into_iter().chain(constants::items(scope, def)).collect::<Vec<_>>()
    });
    let json = types.par_iter().map(|(id, def)| {
        let is_document = asked_for.contains(id) || matches!(def.kind, Kind::Record(_) | Kind::Union(_));
        [json::codec(scope, def)].into_iter().chain(is_document.then(|| json::functions(def)).into_iter().flatten())
    });
    let services = scope.model.services.iter().filter(|service| Some(service.module.as_str()) == scope.module);

    let mut items: Vec<Code> = declarations.flatten().collect();
    let sections: [(Code, Vec<Code>); 3] = [
        (ts!("// Services"), services.map(|service| service::definition(scope, service)).collect()),
        (ts!("// JSON"), json.flatten_iter().collect()),
        (ts!("// Protobuf"), types.par_iter().flat_map_iter(|(_, def)| wire::items(scope, def)).collect()),
    ];
    for (heading, section) in sections.into_iter().filter(|(_, section)| !section.is_empty()) {
        items.push(heading);
        items.extend(section);
    }
    items
}

/// The package's root, which has each module as a namespace.
fn index(model: &Model) -> (String, String) {
    const PATH: &str = "src/index.ts";
    let modules = model.modules.values().map(|module| (module.alias.as_str(), module_path(module)));
    let exports = modules
        .chain([("runtime", print::RUNTIME.to_owned())])
        .map(|(alias, path)| ts!("export * as # from #;", word(alias), text(&print::specifier(PATH, &path))));
    (PATH.to_owned(), print::file(PATH, &[Code::Lines(exports.collect())]))
}

/// Every message, for the JSON form of `Any`.
fn registry(model: &Model) -> Option<(String, String)> {
    const PATH: &str = "src/registry.ts";
    model.types.values().find(|def| matches!(def.kind, Kind::Builtin(Builtin::Any)))?;
    let scope = Scope { model, module: None };
    let messages = model.types.iter().filter(|(_, def)| is_message(def) && def.proto_name.is_some());
    let messages = call(rt!("createRegistry"), messages.map(|(id, _)| scope.item("message", id)));
    let registry = ts!("export const registry: # = #;", rt!("Registry"), pure(messages));
    let doc = "Every message in this package. Pass it as the `registry` option to convert an `Any` to or from JSON.";
    Some((PATH.to_owned(), print::file(PATH, &[registry.doc(doc, false)])))
}
