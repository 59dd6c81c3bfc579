//! Applies the config's settings for packages and types.

use std::collections::HashMap;

use syn::parse::Parser;

use super::boxes;
use crate::{
    config::{Config, PackageSettings, ResourceSettings, Scope, TypeSettings},
    diagnostic::{Diagnostics, did_you_mean},
    kubernetes::kube_rs,
    lookup::{find, under},
    model::{Model, Package, Resource, TypeDef, TypeId},
    plan::typescript::TypeScriptImport,
    source::Origin,
};

/// What the config asks of one type.
#[derive(Clone, Debug, Default)]
pub struct Custom<'a> {
    /// The path of an existing Rust type to use instead.
    pub rust: Option<String>,
    /// That type is one of prost's.
    pub is_prost: bool,
    /// An existing TypeScript type to use instead.
    pub typescript: Option<TypeScriptImport>,
    pub derives: Vec<String>,
    pub attributes: Vec<String>,
    /// The fields or variants to box in Rust.
    pub boxed: Vec<&'a str>,
    /// Its own table in the config, and that table's place.
    pub settings: Option<(&'a TypeSettings, Origin)>,
}

/// What the config asks of every type.
pub struct Customs<'a>(HashMap<TypeId, Custom<'a>>);

impl<'a> Customs<'a> {
    pub fn of(&self, id: &TypeId) -> &Custom<'a> {
        &self.0[id]
    }

    pub fn of_mut(&mut self, id: &TypeId) -> &mut Custom<'a> {
        self.0.get_mut(id).expect("every type has a row")
    }
}

/// Gives each type's settings. It changes the model only to fill in [`TypeDef::resource`].
pub fn run<'a>(model: &mut Model, config: &'a Config, diagnostics: &mut Diagnostics) -> Customs<'a> {
    check_rust(&None, &config.rust.derives, &config.rust.attributes, &config.at(&["rust"]), diagnostics);
    let mut usual = Custom::default();
    extend(&mut usual, &config.rust.derives, &config.rust.attributes);
    let mut customs = Customs(model.types.keys().map(|id| (id.clone(), usual.clone())).collect());
    for (id, custom) in customs.0.iter_mut().filter(|_| config.rust.kube) {
        custom.rust = kube_rs::metadata_path(id.as_str());
    }
    // Shorter prefixes sort first, so a package's own settings overwrite those of the packages around it.
    for (prefix, settings) in &config.packages {
        apply_package(model, &mut customs, prefix, settings, &config.at(&["packages", prefix]), diagnostics);
    }
    for (name, settings) in &config.types {
        let origin = config.at(&["types", name]);
        let Some(id) = find(model, name).cloned() else {
            let help = did_you_mean(name, model.types.keys().map(TypeId::as_str), "use an id from model.json");
            diagnostics.error(&origin, format!("there is no type `{name}`"), help);
            continue;
        };
        let Some((def, custom)) = model.types.get_mut(&id).zip(customs.0.get_mut(&id)) else { continue };
        apply_type(def, custom, settings, config, &origin, diagnostics);
        if custom.settings.replace((settings, origin.clone())).is_some() {
            diagnostics.error(&origin, format!("`{id}` is configured under two names"), "join the two tables");
        }
    }
    customs
}

fn apply_package(
    model: &Model,
    customs: &mut Customs<'_>,
    prefix: &str,
    settings: &PackageSettings,
    origin: &Origin,
    problems: &mut Diagnostics,
) {
    check_rust(&settings.rust, &settings.derives, &settings.attributes, origin, problems);
    let mut is_used = false;
    for (id, def) in &model.types {
        let Some((rest, custom)) = under(&def.package, prefix).zip(customs.0.get_mut(id)) else { continue };
        is_used = true;
        extend(custom, &settings.derives, &settings.attributes);
        if def.naming.depth > 0 {
            continue;
        }
        let name = declared_name(def);
        let below = rest.split('.').filter(|part| !part.is_empty());
        if let Some(module) = &settings.rust {
            let parts = below.clone().chain([name.as_str()]).map(|part| part.replace('-', "_"));
            custom.rust = Some(parts.fold(module.clone(), |path, part| format!("{path}::{part}")));
            check_rust(&custom.rust, &[], &[], origin, problems);
        }
        if let Some(module) = &settings.typescript {
            let module = below.fold(module.clone(), |path, part| format!("{path}/{part}"));
            custom.typescript = import(&format!("{module}#{name}"), origin, problems);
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

fn apply_type<'a>(
    def: &mut TypeDef,
    custom: &mut Custom<'a>,
    settings: &'a TypeSettings,
    config: &Config,
    origin: &Origin,
    problems: &mut Diagnostics,
) {
    check_rust(&settings.rust, &settings.derives, &settings.attributes, origin, problems);
    extend(custom, &settings.derives, &settings.attributes);
    if settings.rust.is_some() {
        custom.rust.clone_from(&settings.rust);
    }
    if let Some(text) = &settings.placeholder {
        let origin = origin.join("placeholder");
        if custom.rust.is_none() {
            problems.error(&origin, "only a mapped type takes a placeholder", "set `rust` too, or remove this");
        } else if syn::parse_str::<syn::Expr>(text).is_err() {
            problems.error(
                &origin,
                "this is not a Rust expression",
                "write one such as `semver::Version::new(0, 0, 0)`",
            );
        }
    }
    if let Some(text) = &settings.typescript {
        custom.typescript = import(text, origin, problems);
    }
    for name in &settings.boxed {
        match boxes::members(def).into_iter().find(|(each, ty)| each == name && ty.held().is_some()) {
            Some(_) => custom.boxed.push(name),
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
            problems.error(
                &origin.join("resource"),
                "the schema lacks the group, version, plural or scope of this resource",
                help,
            );
        }
    }
}

/// Each fact comes from the type's settings, or else its schema, or else its package.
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
        ..known.cloned().unwrap_or_default()
    })
}

fn declared_name(def: &TypeDef) -> String {
    def.naming.candidates[0].replace(' ', "")
}

fn extend(custom: &mut Custom<'_>, derives: &[String], attributes: &[String]) {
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
