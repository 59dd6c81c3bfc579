//! Where types live in the output, and what the output's packages are called.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::model::{Package, TypeDef, TypeId, is_default};

/// The output's packages and modules.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Layout {
    pub project: Project,
    pub libraries: BTreeMap<String, Library>,
    pub modules: BTreeMap<ModuleId, Module>,
    /// The module that holds each package's types and services.
    #[serde(skip)]
    pub homes: BTreeMap<Package, ModuleId>,
    /// The types that are not in their package's module, which `model.json` can say of any type.
    #[serde(skip)]
    pub apart: BTreeMap<TypeId, ModuleId>,
}

impl Layout {
    /// The module that holds a type.
    pub fn module_of(&self, id: &TypeId, def: &TypeDef) -> &str {
        self.apart.get(id).unwrap_or_else(|| &self.homes[&def.package])
    }
}

/// Facts about the output as a whole.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Project {
    /// The prefix of every package name.
    pub name: String,
    /// The API level, if it is not 1. It is only a record: every difference is a fact of the model.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub api: Option<u32>,
    /// The Rust support crate, which every library depends on.
    pub runtime: Metadata,
    /// The one npm package.
    pub npm: Metadata,
    /// `validate` checks `format` too.
    #[serde(skip_serializing_if = "is_default")]
    pub assert_formats: bool,
    /// Rust holds `bytes` as `bytes::Bytes`, and not as `Vec<u8>`.
    #[serde(skip_serializing_if = "is_default")]
    pub shared_bytes: bool,
    /// The support code has only the parts that these types use. Otherwise some parts are always there.
    #[serde(skip_serializing_if = "is_default")]
    pub trims_support: bool,
    /// Further dependencies of every library, each as Cargo spells it, for mapped types and derives.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub rust_dependencies: BTreeMap<String, Value>,
    /// Further npm dependencies, for mapped types.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub npm_dependencies: BTreeMap<String, String>,
}

/// What a crate or the npm package says about itself.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Metadata {
    /// The whole package name, such as `acme-kubernetes`.
    pub name: String,
    pub version: String,
    pub description: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub license: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repository: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rust_version: Option<String>,
    /// The user's own README text, in place of the generated one.
    #[serde(skip)]
    pub readme: Option<String>,
}

/// One API: a crate in Rust, a folder in TypeScript. Libraries never depend on each other in a cycle.
///
/// Its key is a snake-case identifier, and never `runtime`, `driver`, `tests` or `reference`.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Library {
    #[serde(flatten)]
    pub metadata: Metadata,
    /// The libraries whose types it mentions.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub uses: BTreeSet<String>,
}

/// A library's key, then the module's path, joined with `/`.
pub type ModuleId = String;

/// A module that holds types or services. Its ancestors need not be in the model.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Module {
    pub library: String,
    /// Snake-case ASCII identifiers that are not Rust keywords. Empty for the root.
    pub path: Vec<String>,
    /// A short identifier to import it as, such as `core_v1`. No two modules share one, and it is
    /// no child's name in a module that uses it.
    pub alias: String,
    /// The cargo feature that turns it on, if its library has several API groups.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group: Option<String>,
    /// The other modules whose types it mentions.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub uses: BTreeSet<ModuleId>,
}
