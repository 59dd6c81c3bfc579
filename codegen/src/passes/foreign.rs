//! Checks the existing types that the config maps generated ones to, where protobuf needs them.
//!
//! If a generated message or a service holds a mapped Rust type, that type is taken to be one that prost generated. A
//! mapping that cannot be such a type is an error.

use std::collections::BTreeSet;

use heck::{ToSnakeCase, ToUpperCamelCase};

use super::customize::{Custom, Customs};
use crate::{
    config::Config,
    diagnostic::Diagnostics,
    kubernetes::kube_rs,
    lookup::under,
    model::{Builtin, Kind, Model, TypeDef, TypeId},
    source::Origin,
};

pub fn run(model: &Model, customs: &mut Customs<'_>, config: &Config, diagnostics: &mut Diagnostics) {
    let (mut types, mut packages) = (BTreeSet::new(), BTreeSet::new());
    for Need { name, owner, used, origin } in needs(model) {
        let (def, mapped) = (&model.types[used], customs.of(used));
        let owner = owner.map(|owner| customs.of(owner));
        let rust = mapped.rust.as_ref().filter(|_| owner.is_none_or(|owner| owner.rust.is_none()));
        // The support code has a codec of its own for the metadata that kube-rs needs.
        let rust = rust.filter(|path| !kube_rs::is_metadata(path));
        let typescript = mapped.typescript.as_ref().filter(|_| owner.is_none_or(|owner| owner.typescript.is_none()));
        if let Some(target) = rust.filter(|path| !could_be_prost(def, path)).or(typescript.map(|it| &it.module)) {
            let message =
                format!("`{name}` needs `{used}` as protobuf, but it is mapped to `{target}`, which has none");
            let help = format!("remove the mapping, map `{name}` too, or leave it out with `roots`");
            diagnostics.error(origin, message, help);
        } else if rust.is_some() {
            types.insert(used);
            packages.extend(mapped_package(def, mapped, config).map(|(prefix, _)| prefix));
        }
    }
    for (id, def) in &model.types {
        let custom = customs.of_mut(id);
        match mapped_package(def, custom, config).filter(|(prefix, _)| packages.contains(prefix)) {
            Some((prefix, module)) if could_be_prost(def, &format!("{module}::")) => {
                custom.rust = prost_path(def, prefix, module);
                custom.is_prost = custom.rust.is_some();
            }
            _ => custom.is_prost = types.contains(id),
        }
    }
}

/// A message's field or a service's method, which needs a type on the wire.
struct Need<'a> {
    name: &'a str,
    owner: Option<&'a TypeId>,
    used: &'a TypeId,
    origin: &'a Origin,
}

fn needs(model: &Model) -> Vec<Need<'_>> {
    let mut needs = Vec::new();
    for (id, def) in &model.types {
        let Kind::Record(record) = &def.kind else { continue };
        for field in record.fields.iter().filter(|field| field.proto.is_some()) {
            let need = |used| Need { name: id.as_str(), owner: Some(id), used, origin: &field.origin };
            needs.extend(field.ty.named().map(need));
        }
    }
    for service in &model.services {
        let used = service.methods.iter().flat_map(|method| [&method.input, &method.output]);
        needs.extend(used.map(|used| Need { name: &service.name, owner: None, used, origin: &service.origin }));
    }
    needs
}

/// Whether a mapped type can be one that prost generated. Such a type holds only what is on the wire, so it cannot
/// replace one that a JSON Schema describes too. Some crates are also known to have none.
fn could_be_prost(def: &TypeDef, path: &str) -> bool {
    let has_json_only = matches!(&def.kind, Kind::Record(it) if it.fields.iter().any(|field| field.proto.is_none()));
    let krate = path.trim_start_matches("::").split_once("::").map(|(krate, _)| krate);
    let is_other = krate.is_none_or(|krate| ["std", "core", "alloc", "serde_json", "k8s_openapi"].contains(&krate));
    def.proto_name.is_some() && def.schema.is_none() && !has_json_only && !is_other
}

/// The prefix and the module of the closest package that is mapped, unless the type has a mapping of its own.
fn mapped_package<'c>(def: &TypeDef, custom: &Custom<'_>, config: &'c Config) -> Option<(&'c str, &'c str)> {
    if custom.settings.as_ref().is_some_and(|(settings, _)| settings.rust.is_some()) {
        return None;
    }
    // Shorter prefixes sort first.
    let mut enclosing = config.packages.iter().rev().filter(|(prefix, _)| under(&def.package, prefix).is_some());
    enclosing.find_map(|(prefix, settings)| Some((prefix.as_str(), settings.rust.as_deref()?)))
}

/// Where prost-build puts a type: each package and each message around it is a module.
fn prost_path(def: &TypeDef, prefix: &str, module: &str) -> Option<String> {
    // `prost_types` has none of these, so the support code's own stay.
    if module.ends_with("prost_types") && matches!(def.kind, Kind::Builtin(Builtin::Empty | Builtin::Wrapper(_))) {
        return None;
    }
    let mut declared = def.proto_name.as_ref()?.rsplit('.');
    let name = declared.next()?.to_upper_camel_case();
    let messages: Vec<&str> = declared.take(def.naming.depth).collect();
    let packages = under(&def.package, prefix)?.to_owned();
    let modules = packages.split('.').filter(|part| !part.is_empty()).chain(messages.into_iter().rev());
    let steps = modules.map(ToSnakeCase::to_snake_case).chain([name]).map(|step| match step.as_str() {
        "self" | "Self" | "super" | "crate" | "extern" => format!("{step}_"),
        _ if step.starts_with(|first: char| first.is_ascii_digit()) || step.is_empty() => format!("_{step}"),
        _ if step == "gen" || syn::parse_str::<syn::Ident>(&step).is_err() => format!("r#{step}"),
        _ => step,
    });
    Some(steps.fold(module.to_owned(), |path, step| format!("{path}::{step}")))
}
