//! The name, version, licence and so on of each generated crate, and of the npm package.

use std::collections::BTreeSet;

use super::{home::library_key, rust_version::Oldest};
use crate::{
    config::{self, BytesType, Config},
    diagnostic::{Diagnostics, did_you_mean},
    kubernetes::kube_rs,
    load,
    model::Model,
    plan::{Layout, Metadata, Project},
    source::Origin,
};

/// The project's name when the config gives none.
const DEFAULT_NAME: &str = "schemas";

pub fn fill(layout: &mut Layout, model: &Model, config: &Config, diagnostics: &mut Diagnostics) {
    let oldest = Oldest::of(model, config);
    let name = config.name.as_deref().unwrap_or(DEFAULT_NAME);
    if !is_package_name(name) {
        diagnostics.error(&config.at(&["name"]), format!("`{name}` cannot start a package's name"), NAME_HELP);
    }
    if config.metadata.name.is_some() {
        let help = "set the top-level `name`, or a name under [crates.KEY.metadata]";
        diagnostics.error(&config.at(&["metadata", "name"]), "packages cannot all have one name", help);
    }
    for (key, settings) in &config.crates {
        if key != "runtime" && settings.packages.is_empty() && !layout.libraries.contains_key(&library_key(key)) {
            let help = did_you_mean(key, layout.libraries.keys().map(String::as_str), "list its `packages`");
            diagnostics.error(&config.at(&["crates", key]), format!("there is no crate `{key}`"), help);
        }
    }

    let mut names: BTreeSet<String> = BTreeSet::from(["driver".to_owned()]);
    let mut for_crate = |key: &str, description: String| {
        let own = config.crates.iter().find(|(each, _)| each.replace('-', "_") == key);
        let (own, origin) = own
            .map(|(each, settings)| (settings.metadata.clone(), config.at(&["crates", each, "metadata"])))
            .unwrap_or_default();
        let metadata = resolve(
            &own,
            &origin,
            format!("{name}-{}", key.replace('_', "-")),
            description,
            &oldest,
            config,
            diagnostics,
        );
        if own.name.is_some() && !is_package_name(&metadata.name) || !names.insert(metadata.name.replace('-', "_")) {
            let message = format!("`{}` is taken, or cannot name a crate", metadata.name);
            diagnostics.error(&origin.join("name"), message, NAME_HELP);
        }
        metadata
    };
    let runtime = for_crate("runtime", format!("Support code for the generated {name} crates."));
    for (key, library) in &mut layout.libraries {
        library.metadata = for_crate(key, format!("The generated `{key}` library of {name}."));
    }

    let (own, origin) = (&config.typescript.metadata, config.at(&["typescript", "metadata"]));
    let mut npm = resolve(
        own,
        &origin,
        name.to_owned(),
        format!("The generated types and codecs of {name}."),
        &oldest,
        config,
        diagnostics,
    );
    npm.rust_version = None;
    if own.name.is_some() && !is_npm_name(&npm.name) {
        let help = "write it as `name` or `@scope/name`, in lower case";
        diagnostics.error(&origin.join("name"), format!("`{}` cannot name an npm package", npm.name), help);
    }
    layout.project = Project {
        name: name.to_owned(),
        api: config.api.filter(|level| *level != 1),
        runtime,
        npm,
        assert_formats: config.assert_formats,
        shared_bytes: config.rust.bytes == BytesType::Shared,
        trims_support: config.level().trims_support,
        rust_dependencies: rust_dependencies(config),
        npm_dependencies: config.typescript.dependencies.clone(),
    };
}

const NAME_HELP: &str = "use lower-case letters, digits and `-`, and start with a letter";

fn is_package_name(name: &str) -> bool {
    name.starts_with(|first: char| first.is_ascii_lowercase())
        && name.chars().all(|each| matches!(each, 'a'..='z' | '0'..='9' | '-' | '_'))
}

/// By npm's rules for a new package.
fn is_npm_name(name: &str) -> bool {
    let is_part = |part: &str| {
        !part.is_empty() && part.chars().all(|each| matches!(each, 'a'..='z' | '0'..='9' | '-' | '_' | '.'))
    };
    name.len() <= 214
        && match name.strip_prefix('@').and_then(|rest| rest.split_once('/')) {
            Some((scope, name)) => is_part(scope) && is_part(name) && !name.starts_with('.'),
            None => is_part(name) && !name.starts_with(['.', '_', '-']),
        }
}

/// A package's own settings, then the shared ones, then the defaults.
fn resolve(
    own: &config::Metadata,
    origin: &Origin,
    name: String,
    description: String,
    oldest: &Oldest,
    config: &Config,
    diagnostics: &mut Diagnostics,
) -> Metadata {
    let shared = &config.metadata;
    let pick = |get: fn(&config::Metadata) -> &Option<String>| get(own).clone().or_else(|| get(shared).clone());
    let place = |is_own: bool, key: &str| if is_own { origin.join(key) } else { config.at(&["metadata", key]) };

    let version = pick(|each| &each.version).unwrap_or_else(|| "0.1.0".to_owned());
    if let Err(error) = semver::Version::parse(&version) {
        let message = format!("`{version}` is not a version: {error}");
        diagnostics.error(&place(own.version.is_some(), "version"), message, "write it like `1.4.0`");
    }
    let rust_version =
        oldest.choose(pick(|each| &each.rust_version), &place(own.rust_version.is_some(), "rust-version"));
    let readme = own.readme.as_ref().or(shared.readme.as_ref());
    let readme = readme.and_then(|path| diagnostics.take(load::text(path, &place(own.readme.is_some(), "readme"))));
    Metadata {
        name: own.name.clone().unwrap_or(name),
        version,
        description: pick(|each| &each.description).unwrap_or(description),
        license: pick(|each| &each.license),
        repository: pick(|each| &each.repository),
        rust_version: diagnostics.take(rust_version),
        readme: readme.map(|source| source.text.clone()),
    }
}

fn rust_dependencies(config: &Config) -> std::collections::BTreeMap<String, serde_json::Value> {
    let for_kube = config.rust.kube.then(|| (kube_rs::CRATE.to_owned(), kube_rs::dependency()));
    for_kube.into_iter().chain(config.rust.dependencies.clone()).collect()
}
