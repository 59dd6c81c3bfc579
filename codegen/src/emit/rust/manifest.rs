//! Cargo manifests.

use std::{
    collections::{BTreeMap, BTreeSet},
    fmt,
};

use serde_json::{Value, json};
use toml_edit::{Array, DocumentMut, InlineTable, Item, Table};

use super::{features, runtime};
use crate::{
    emit::HEADER,
    plan::{Metadata, Plan},
};

/// The registry crates that generated code depends on.
fn registry_crate(name: &str) -> Value {
    match name {
        "base64" => json!({ "version": "0.23", "default-features": false, "features": ["std"] }),
        "bytes" => json!({ "version": "1" }),
        "cel" => json!({ "version": "0.15.1", "default-features": false, "features": ["chrono"] }),
        "chrono" => json!({ "version": "0.4.35", "default-features": false, "features": ["alloc"] }),
        "jiff" => json!({ "version": "0.2", "default-features": false }),
        "jsonschema" => json!({ "version": "0.66", "default-features": false }),
        "kube-core" => json!({ "version": "5" }),
        "prost" => json!({ "version": "0.14.2", "default-features": false, "features": ["std"] }),
        "prost-types" => json!({ "version": "0.14.2" }),
        "regex" => json!({ "version": "1.11" }),
        "regress" => json!({ "version": "0.12" }),
        "semver" => json!({ "version": "1" }),
        "serde" => json!({ "version": "1" }),
        "serde_json" => json!({ "version": "1", "features": ["float_roundtrip"] }),
        "tonic" | "tonic-prost" => json!({ "version": "0.14" }),
        _ => unreachable!("`{name}` is not a dependency of generated code"),
    }
}

/// One crate's `Cargo.toml`. It inherits nothing, so the crate can be copied anywhere.
pub struct Manifest {
    package: Table,
    /// What each feature turns on.
    pub features: BTreeMap<String, Vec<String>>,
    /// Each as Cargo spells it.
    pub dependencies: BTreeMap<String, Value>,
    /// The name of the program in `src/main.rs`, if there is one.
    pub binary: Option<&'static str>,
}

impl Manifest {
    /// A crate that users take.
    pub fn published(metadata: &Metadata) -> Self {
        let mut manifest = Self::named(&metadata.name, &metadata.version);
        let optional = [
            ("rust-version", metadata.rust_version.as_ref()),
            ("description", Some(&metadata.description)),
            ("license", metadata.license.as_ref()),
            ("repository", metadata.repository.as_ref()),
        ];
        for (key, value) in optional.into_iter().filter_map(|(key, value)| Some((key, value?))) {
            manifest.package[key] = toml_edit::value(value);
        }
        manifest.package["readme"] = toml_edit::value("README.md");
        manifest
    }

    /// A crate that only serves the workspace, such as the driver.
    pub fn private(name: &str) -> Self {
        let mut manifest = Self::named(name, "0.0.0");
        manifest.package["publish"] = toml_edit::value(false);
        manifest
    }

    fn named(name: &str, version: &str) -> Self {
        let package = Table::from_iter([("name", name), ("version", version), ("edition", "2024")]);
        Self { package, features: BTreeMap::new(), dependencies: BTreeMap::new(), binary: None }
    }

    /// Declares a feature, and adds to what it turns on.
    pub fn feature(&mut self, name: &str, enables: impl IntoIterator<Item = impl Into<String>>) {
        self.features.entry(name.to_owned()).or_default().extend(enables.into_iter().map(Into::into));
    }

    /// Depends on a registry crate, always or only with a feature.
    pub fn depend(&mut self, name: &str, feature: Option<&str>) {
        let mut spec = registry_crate(name);
        if let Some(feature) = feature {
            spec["optional"] = true.into();
            self.feature(feature, [format!("dep:{name}")]);
        }
        self.dependencies.insert(name.to_owned(), spec);
    }

    /// Depends on the support crate, as `rt`.
    pub fn depend_on_runtime(&mut self, plan: &Plan) -> &mut Value {
        let Metadata { name, version, .. } = &plan.layout.project.runtime;
        let spec = json!({ "package": name, "path": "../runtime", "version": version });
        self.dependencies.entry("rt".to_owned()).or_insert(spec)
    }

    /// Depends on a library.
    pub fn depend_on_library(&mut self, plan: &Plan, key: &str) -> &mut Value {
        let Metadata { name, version, .. } = &plan.layout.libraries[key].metadata;
        let spec = json!({ "path": format!("../{key}"), "version": version });
        self.dependencies.entry(name.clone()).or_insert(spec)
    }

    /// Adds the config's dependencies. One that is already there becomes the user's, and is no
    /// longer optional.
    pub fn depend_on_users(&mut self, plan: &Plan) {
        let own = &plan.layout.project.rust_dependencies;
        let mut mapped = plan.all().filter_map(|def| def.rust.mapped.as_deref().filter(|_| def.rust.is_prost));
        // This one goes with our own version of prost, so the config need not name it.
        let implied = mapped.any(|path| path.trim_start_matches("::").starts_with("prost_types::"));
        let implied = implied.then(|| ("prost-types".to_owned(), registry_crate("prost-types")));
        for (name, spec) in implied.iter().map(|(name, spec)| (name, spec)).chain(own) {
            let optional = format!("dep:{name}");
            self.features.values_mut().for_each(|enables| enables.retain(|each| *each != optional));
            self.dependencies.insert(name.clone(), spec.clone());
        }
    }
}

impl fmt::Display for Manifest {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (default, others): (Vec<_>, Vec<_>) = self.features.iter().partition(|(name, _)| *name == "default");
        let features = default.into_iter().chain(others).map(|(name, enables)| (name, list(enables)));
        let dependencies = self.dependencies.iter().map(|(name, spec)| match spec.as_object() {
            Some(keys) if keys.len() == 1 && keys.contains_key("version") => (name, to_toml(&spec["version"])),
            _ => (name, to_toml(spec)),
        });
        let tables = [
            ("package", self.package.clone()),
            ("features", Table::from_iter(features)),
            ("dependencies", Table::from_iter(dependencies)),
        ];
        let mut document = document(tables);
        if let Some(name) = self.binary {
            let mut binary = Table::from_iter([("name", name), ("path", "src/main.rs")]);
            binary.extend([("test", false), ("doc", false)]);
            document["bin"] = Item::ArrayOfTables([binary].into_iter().collect());
        }
        formatter.write_str(&file(&document))
    }
}

fn document<const N: usize>(tables: [(&str, Table); N]) -> DocumentMut {
    let mut document = DocumentMut::new();
    for (name, table) in tables.into_iter().filter(|(_, table)| !table.is_empty()) {
        document[name] = Item::Table(table);
    }
    document
}

fn file(document: &DocumentMut) -> String {
    format!("# {HEADER}\n\n{document}")
}

/// An array, with a line for each item if it is long.
fn list(items: &[impl AsRef<str>]) -> Array {
    let mut array: Array = items.iter().map(AsRef::as_ref).collect();
    if items.iter().map(|item| item.as_ref().len() + 4).sum::<usize>() > 80 {
        array.iter_mut().for_each(|item| item.decor_mut().set_prefix("\n    "));
        array.set_trailing_comma(true);
        array.set_trailing("\n");
    }
    array
}

fn to_toml(value: &Value) -> toml_edit::Value {
    match value {
        Value::Bool(flag) => (*flag).into(),
        Value::String(text) => text.into(),
        Value::Array(items) => items.iter().map(to_toml).collect::<Array>().into(),
        Value::Object(keys) => keys.iter().map(|(key, value)| (key, to_toml(value))).collect::<InlineTable>().into(),
        Value::Null | Value::Number(_) => value.to_string().into(),
    }
}

pub fn workspace(members: &[&str]) -> String {
    let mut workspace = Table::from_iter([("resolver", "3")]);
    workspace["members"] = toml_edit::value(list(members));
    file(&document([("workspace", workspace)]))
}

/// A library's manifest, given the features that its modules are behind.
pub fn library(plan: &Plan, key: &str, used: &BTreeSet<&str>) -> Manifest {
    let library = &plan.layout.libraries[key];
    let mut manifest = Manifest::published(&library.metadata);
    manifest.depend_on_runtime(plan)["default-features"] = false.into();
    for sibling in &library.uses {
        manifest.depend_on_library(plan, sibling)["default-features"] = false.into();
    }

    manifest.feature("default", ["serde", "prost"]);
    for format in ["serde", "prost"] {
        let siblings = library.uses.iter().map(|used| plan.layout.libraries[used].metadata.name.as_str());
        manifest.feature(format, ["rt"].into_iter().chain(siblings).map(|name| format!("{name}/{format}")));
    }
    if used.contains("prost") {
        manifest.depend("prost", Some("prost"));
    }
    if used.contains("validate") {
        manifest.feature("validate", ["serde", "rt/validate"]);
        if plan.has_cel_rules() {
            manifest.feature("cel", ["validate", "rt/cel"]);
        }
    }
    if runtime::needs_kubernetes(plan) {
        manifest.feature("jiff", ["rt/jiff"]);
    }
    if runtime::needs_well_known(plan) {
        manifest.feature("prost-types", ["rt/prost-types"]);
    }
    if used.contains("grpc") {
        manifest.feature("grpc", ["prost"]);
        manifest.depend("tonic", Some("grpc"));
        manifest.depend("tonic-prost", Some("grpc"));
    }
    if used.contains("kube") {
        manifest.feature("kube", ["serde"]);
        manifest.feature("kube", manifest.features.contains_key("jiff").then_some("jiff"));
        manifest.depend("kube-core", Some("kube"));
    }
    add_groups(&mut manifest, plan, key);
    manifest.depend_on_users(plan);
    manifest
}

fn add_groups(manifest: &mut Manifest, plan: &Plan, key: &str) {
    for (group, needs) in features::needs(plan, key) {
        if let Some(group) = group {
            let spell = |(library, needed): features::Group<'_>| match library == key {
                true => needed.to_owned(),
                false => format!("{}/{needed}", plan.layout.libraries[library].metadata.name),
            };
            manifest.feature(group, needs.into_iter().map(spell));
            manifest.feature("default", [group]);
            continue;
        }
        for (library, needed) in needs.into_iter().filter(|(library, _)| *library != key) {
            match &mut manifest.depend_on_library(plan, library)["features"] {
                Value::Array(features) => features.push(needed.into()),
                none => *none = json!([needed]),
            }
        }
    }
}
