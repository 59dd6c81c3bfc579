//! Chooses the library and module of a package. They follow from the package and the config, never from who uses it.

use std::collections::BTreeSet;

use super::versions::is_version;
use crate::{
    config::Config,
    diagnostic::Diagnostics,
    kubernetes,
    lookup::under,
    model::Package,
    passes::names::{case, reserved},
    plan::ModuleId,
};

/// The library of types that belong to a file rather than to a dotted package.
pub const FILES: &str = "types";

/// Folders of the output that are not libraries.
const NOT_LIBRARIES: [&str; 4] = ["runtime", "driver", "tests", "reference"];

const DOMAINS: [&str; 14] =
    ["ai", "app", "cloud", "co", "com", "de", "dev", "edu", "gov", "in", "io", "net", "org", "sh"];

/// A library's key, and a module's path in it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Home {
    pub library: String,
    pub path: Vec<String>,
}

impl Home {
    fn new<'a>(library: &str, path: impl IntoIterator<Item = &'a str>) -> Self {
        let path = path.into_iter().filter(|part| !matches!(*part, "" | "." | "..")).enumerate().map(module_name);
        Self { library: library_key(library), path: path.collect() }
    }

    pub fn id(&self) -> ModuleId {
        [&self.library].into_iter().chain(&self.path).map(String::as_str).collect::<Vec<_>>().join("/")
    }
}

pub fn of(package: &Package, config: &Config) -> Home {
    configured(package, config).unwrap_or_else(|| match package {
        Package::File(name) => Home::new(FILES, file_path(name)),
        Package::Dotted(name) => by_name(name, config.level().groups_get_crates),
    })
}

/// The key of the library that a package goes to, unless libraries that need each other are joined.
pub fn library_of(package: &Package, config: &Config) -> String {
    of(package, config).library
}

/// Whether a dotted name reads as a package's: it starts with a domain, or has a version after its first part.
pub fn is_domain_or_versioned(name: &str) -> bool {
    let parts: Vec<&str> = name.split('.').collect();
    parts.len() > 1
        && (parts[..2].iter().any(|part| DOMAINS.contains(part)) || parts[1..].iter().any(|part| is_version(part)))
}

/// Reports crates with unusable names, and prefixes that match nothing.
pub fn check_config(packages: &BTreeSet<&Package>, config: &Config, diagnostics: &mut Diagnostics) {
    for (key, settings) in &config.crates {
        let origin = config.at(&["crates", key]);
        if library_key(key) != key.replace('-', "_") && (key != "runtime" || !settings.packages.is_empty()) {
            diagnostics.error(&origin, format!("`{key}` cannot name a crate"), format!("write `{}`", library_key(key)));
        }
        for (index, prefix) in settings.packages.iter().enumerate() {
            if config.roots.is_empty() && !packages.iter().any(|package| under(package, prefix).is_some()) {
                let origin = origin.join("packages").join(&index.to_string());
                diagnostics.warning(&origin, format!("no type is in `{prefix}`"), "correct or remove this entry");
            }
        }
    }
}

/// The config's longest matching prefix decides.
fn configured(package: &Package, config: &Config) -> Option<Home> {
    let claims = config.crates.iter().flat_map(|(key, settings)| {
        settings.packages.iter().filter_map(move |prefix| Some((key, settings, prefix, under(package, prefix)?)))
    });
    let (key, settings, prefix, rest) = claims.min_by_key(|(.., rest)| rest.len())?;
    let mut path: Vec<&str> = match package {
        Package::File(_) if settings.packages.iter().filter(|each| is_file(each)).count() == 1 => Vec::new(),
        Package::File(name) => file_path(name),
        Package::Dotted(_) if *prefix == settings.packages[0] => Vec::new(),
        Package::Dotted(_) => {
            let parts: Vec<&str> = prefix.split('.').collect();
            parts[parts.iter().rposition(|part| !is_version(part)).unwrap_or(0)..].to_vec()
        }
    };
    path.extend(rest.split('.'));
    Some(Home::new(key, path))
}

fn is_file(name: &str) -> bool {
    crate::source::Format::of(name.as_ref()).is_some()
}

/// The API's own name is the first part that is not a domain or a code host.
fn by_name(name: &str, groups_get_crates: bool) -> Home {
    if let Some((api, path)) = kubernetes::community_api(name).filter(|_| groups_get_crates) {
        return Home::new(api, path);
    }
    if let Some(rest) = kubernetes::strip_prefix(name) {
        return Home::new("kubernetes", rest.split('.'));
    }
    let parts: Vec<&str> = name.split('.').collect();
    let (library, path) = match parts.as_slice() {
        ["github" | "gitlab", "com", _owner, repository, path @ ..] => (*repository, path),
        [domain, api, path @ ..] | [api, domain, path @ ..] if DOMAINS.contains(domain) => (*api, path),
        [api, path @ ..] => (*api, path),
        [] => (FILES, &[][..]),
    };
    Home::new(library, path.iter().copied())
}

/// `["parts", "line"]` for `parts/line.schema.json`.
fn file_path(name: &str) -> Vec<&str> {
    let stem = crate::source::stem(name);
    let path: Vec<&str> = stem.strip_suffix(".schema").unwrap_or(stem).split('/').collect();
    if path.iter().all(|part| matches!(*part, "" | "." | "..")) { vec!["schema"] } else { path }
}

fn module_name((depth, text): (usize, &str)) -> String {
    let name = case::snake(&case::cut(text));
    if reserved::is_path_word(&name, depth == 0) { name + "_" } else { name }
}

pub fn library_key(text: &str) -> String {
    let key = case::snake(&case::cut(text));
    if reserved::is_module_word(&key) || NOT_LIBRARIES.contains(&key.as_str()) { key + "_api" } else { key }
}
