//! Applies the config's settings for packages and types.

use std::collections::BTreeMap;

use syn::parse::Parser;

use super::{
    cycles::held,
    lookup::{find, under},
};
use crate::{
    config::{Config, PackageSettings, ResourceSettings, Scope, TypeSettings},
    diagnostic::{Diagnostics, did_you_mean},
    model::{Custom, Kind, Model, Package, Resource, Type, TypeDef, TypeId, TypeScriptImport},
    source::Origin,
};

/// Each configured type's settings, and their place in the config.
pub type Chosen<'a> = BTreeMap<TypeId, (&'a TypeSettings, Origin)>;

pub fn run<'a>(model: &mut Model, config: &'a Config, diagnostics: &mut Diagnostics) -> Chosen<'a> {
    check_rust(&None, &config.rust.derives, &config.rust.attributes, &config.at(&["rust"]), diagnostics);
    for def in model.types.values_mut() {
        extend(&mut def.custom, &config.rust.derives, &config.rust.attributes);
    }
    // Shorter prefixes sort first, so the closest package has the last word.
    for (prefix, settings) in &config.packages {
        apply_package(model, prefix, settings, &config.at(&["packages", prefix]), diagnostics);
    }
    let mut chosen = Chosen::new();
    for (name, settings) in &config.types {
        let origin = config.at(&["types", name]);
        let Some(id) = find(model, name).cloned() else {
            let help = did_you_mean(name, model.types.keys().map(TypeId::as_str), "use an id from model.json");
            diagnostics.error(&origin, format!("there is no type `{name}`"), help);
            continue;
        };
        if let Some(def) = model.types.get_mut(&id) {
            apply_type(def, settings, config, &origin, diagnostics);
        }
        if chosen.insert(id.clone(), (settings, origin.clone())).is_some() {
            diagnostics.error(&origin, format!("`{id}` is configured under two names"), "join the two tables");
        }
    }
    chosen
}

/// Reports each message or service that needs the protobuf form of a type that is mapped away.
pub fn check_mapped(model: &Model, diagnostics: &mut Diagnostics) {
    let mut check = |owner: &str, custom: &Custom, used: &TypeId, origin: &Origin| {
        let mapped = &model.types[used].custom;
        let rust = mapped.rust.as_ref().filter(|_| custom.rust.is_none());
        let typescript = mapped.typescript.as_ref().filter(|_| custom.typescript.is_none()).map(|each| &each.module);
        if let Some(target) = rust.or(typescript) {
            let message =
                format!("`{owner}` needs `{used}` as protobuf, but it is mapped to `{target}`, which has none");
            diagnostics.error(
                origin,
                message,
                format!("remove the mapping, map `{owner}` too, or leave it out with `roots`"),
            );
        }
    };
    for (id, def) in &model.types {
        let Kind::Record(record) = &def.kind else { continue };
        for field in record.fields.iter().filter(|field| field.proto.is_some()) {
            field.ty.named().into_iter().for_each(|used| check(id.as_str(), &def.custom, used, &field.origin));
        }
    }
    for service in &model.services {
        for used in service.methods.iter().flat_map(|method| [&method.input, &method.output]) {
            check(&service.name, &Custom::default(), used, &service.origin);
        }
    }
}

fn apply_package(
    model: &mut Model,
    prefix: &str,
    settings: &PackageSettings,
    origin: &Origin,
    problems: &mut Diagnostics,
) {
    check_rust(&settings.rust, &settings.derives, &settings.attributes, origin, problems);
    let mut is_used = false;
    for def in model.types.values_mut() {
        let Some(rest) = under(&def.package, prefix) else { continue };
        is_used = true;
        extend(&mut def.custom, &settings.derives, &settings.attributes);
        if def.naming.depth > 0 {
            continue;
        }
        let name = declared_name(def);
        let below = rest.split('.').filter(|part| !part.is_empty());
        if let Some(module) = &settings.rust {
            let parts = below.clone().chain([name.as_str()]).map(|part| part.replace('-', "_"));
            def.custom.rust = Some(parts.fold(module.clone(), |path, part| format!("{path}::{part}")));
            check_rust(&def.custom.rust, &[], &[], origin, problems);
        }
        if let Some(module) = &settings.typescript {
            let module = below.fold(module.clone(), |path, part| format!("{path}/{part}"));
            def.custom.typescript = import(&format!("{module}#{name}"), origin, problems);
        }
    }
    if !is_used {
        let packages = model.types.values().map(|def| match &def.package {
            Package::Dotted(name) | Package::File(name) => name.as_str(),
        });
        problems.error(
            origin,
            format!("no type is in `{prefix}`"),
            did_you_mean(prefix, packages, "remove this table"),
        );
    }
}

fn apply_type(
    def: &mut TypeDef,
    settings: &TypeSettings,
    config: &Config,
    origin: &Origin,
    problems: &mut Diagnostics,
) {
    check_rust(&settings.rust, &settings.derives, &settings.attributes, origin, problems);
    extend(&mut def.custom, &settings.derives, &settings.attributes);
    if settings.rust.is_some() {
        def.custom.rust.clone_from(&settings.rust);
    }
    if let Some(text) = &settings.typescript {
        def.custom.typescript = import(text, origin, problems);
    }
    for name in &settings.boxed {
        match boxable(def).into_iter().find(|(each, ty, _)| *each == name && held(ty).is_some()) {
            Some((.., boxed)) => *boxed = true,
            None => {
                let help = "name a field or a variant that holds a named type, outside any list or map";
                problems.error(&origin.join("boxed"), format!("`{name}` cannot be boxed"), help);
            }
        }
    }
    if let Some(wanted) = &settings.resource {
        def.resource = resource(def, wanted, config);
        if def.resource.is_none() {
            let help = "set `group`, `version`, `plural` and `scope` here";
            problems.error(&origin.join("resource"), "the schema does not say all that a resource needs", help);
        }
    }
}

fn boxable(def: &mut TypeDef) -> Vec<(&String, &Type, &mut bool)> {
    match &mut def.kind {
        Kind::Record(record) => record.fields.iter_mut().map(|each| (&each.name, &each.ty, &mut each.boxed)).collect(),
        Kind::Union(union) => union.variants.iter_mut().map(|each| (&each.name, &each.ty, &mut each.boxed)).collect(),
        Kind::Enum(_) | Kind::Alias(_) | Kind::Builtin(_) => Vec::new(),
    }
}

/// The config's facts, then the schema's, then the package's.
fn resource(def: &TypeDef, wanted: &ResourceSettings, config: &Config) -> Option<Resource> {
    let known = def.resource.as_ref();
    let mut packages = config.packages.iter().rev().filter(|(prefix, _)| under(&def.package, prefix).is_some());
    let group = wanted.group.as_ref().or(known.map(|each| &each.group));
    let last_part = match &def.package {
        Package::Dotted(name) => name.rsplit('.').next(),
        Package::File(_) => None,
    };
    Some(Resource {
        group: group.or_else(|| packages.find_map(|(_, each)| each.group.as_ref()))?.clone(),
        version: wanted.version.as_deref().or(known.map(|each| each.version.as_str())).or(last_part)?.to_owned(),
        kind: wanted.kind.clone().or(known.map(|each| each.kind.clone())).unwrap_or_else(|| declared_name(def)),
        plural: Some(wanted.plural.clone().or_else(|| known?.plural.clone())?),
        namespaced: Some(wanted.scope.map(|scope| scope == Scope::Namespaced).or_else(|| known?.namespaced)?),
    })
}

fn declared_name(def: &TypeDef) -> String {
    def.naming.candidates[0].replace(' ', "")
}

fn extend(custom: &mut Custom, derives: &[String], attributes: &[String]) {
    for (list, more) in [(&mut custom.derives, derives), (&mut custom.attributes, attributes)] {
        for each in more {
            if !list.contains(each) {
                list.push(each.clone());
            }
        }
    }
}

fn import(text: &str, origin: &Origin, diagnostics: &mut Diagnostics) -> Option<TypeScriptImport> {
    let is_ident = |name: &str| {
        name.starts_with(|first: char| !first.is_ascii_digit())
            && name.chars().all(|each| each.is_ascii_alphanumeric() || matches!(each, '_' | '$'))
    };
    let parts = text.rsplit_once('#').filter(|(module, name)| !module.is_empty() && is_ident(name));
    if parts.is_none() {
        let message = format!("`{text}` does not name a TypeScript type");
        diagnostics.error(&origin.join("typescript"), message, "write it as `module#Name`");
    }
    parts.map(|(module, name)| TypeScriptImport { module: module.to_owned(), name: name.to_owned() })
}

fn check_rust(
    path: &Option<String>,
    derives: &[String],
    attributes: &[String],
    origin: &Origin,
    problems: &mut Diagnostics,
) {
    for (key, text) in path.iter().map(|each| ("rust", each)).chain(derives.iter().map(|each| ("derives", each))) {
        if syn::Path::parse_mod_style.parse_str(text).is_err() {
            problems.error(
                &origin.join(key),
                format!("`{text}` is not a Rust path"),
                "write it like `some_crate::Name`",
            );
        }
    }
    for text in attributes.iter().filter(|text| syn::Attribute::parse_outer.parse_str(text).is_err()) {
        problems.error(
            &origin.join("attributes"),
            format!("`{text}` is not an attribute"),
            "write it like `#[must_use]`",
        );
    }
}
