//! `schemaweld.toml`: its keys and what they mean.
//!
//! The doc comments here are also the descriptions in the config's JSON Schema.

mod json;
mod load;

use std::{collections::BTreeMap, path::PathBuf};

use serde::Deserialize;
use serde_json::{Map, Value};

pub use self::json::JsonFacts;
use crate::{diagnostic::Diagnostic, level::Level, source::Origin};

/// The newest config format that this build reads.
pub const FORMAT: u32 = 1;
/// Where a config is looked for, in order.
pub const USUAL_PLACES: [&str; 2] = ["schemaweld.toml", "schemas/schemaweld.toml"];

/// What to read, and what to make of it. Paths are relative to the config file.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Config {
    /// The version of this file's format. Default: 1.
    pub format: Option<u32>,
    /// The API level of the generated code: 1, or 2 for better types. Default: 1.
    #[cfg_attr(feature = "cli", schemars(range(min = 1, max = 2)))]
    pub api: Option<u32>,
    /// The prefix of every crate's name, and the npm package's name. Default: `schemas`.
    pub name: Option<String>,
    /// Schema files, or folders of them.
    pub inputs: Vec<PathBuf>,
    /// Files and folders to leave out of the input folders. `*` stands for part of a name, and `**` for any folders.
    pub exclude: Vec<PathBuf>,
    /// Folders in which protobuf imports are looked up.
    pub include: Vec<PathBuf>,
    /// Local folders that stand for remote `$ref` targets, by URI prefix.
    pub ref_map: BTreeMap<String, PathBuf>,
    /// The output folder. Default: `generated`.
    pub out: Option<PathBuf>,
    /// What to emit. Default: `rust`, `typescript` and `tests`.
    pub emit: Option<Vec<Target>>,
    /// Keep only these types, services, operations or packages, and what they reach.
    pub roots: Vec<String>,
    /// Pairs of dotted prefixes that name the same types. At level 2, one may be the start of undotted keys.
    pub same_prefix: Vec<[String; 2]>,
    /// What messages look like in JSON, by protobuf package, where no schema says.
    pub json: BTreeMap<String, JsonFacts>,
    /// Give types to OpenAPI's request bodies, responses and parameters. Default: from API level 2 on.
    pub operations: Option<bool>,
    /// Take a schema that has `properties` or `items`, and no `type`, to accept only objects or arrays.
    /// Default: in OpenAPI, from API level 2 on.
    pub assume_objects: Option<bool>,
    /// Leave the enums of JSON Schema and OpenAPI no room for unlisted values. Decoding then refuses those.
    pub closed_enums: bool,
    /// Make `validate` check `format`.
    pub assert_formats: bool,
    /// The largest output, in fields and enum values, with a variant as two and a type as five. Default: 200,000, which
    /// takes about 3 GB to generate. API level 1 allows that much for each 4 GiB of memory.
    pub max_size: Option<usize>,
    /// Make warnings errors.
    pub deny_warnings: bool,
    /// What every generated package says about itself.
    pub metadata: Metadata,
    /// Settings for the Rust output.
    pub rust: Rust,
    /// Settings for the TypeScript output.
    pub typescript: TypeScript,
    /// Crates, by short name. `runtime` is the support crate.
    pub crates: BTreeMap<String, Crate>,
    /// Settings for a dotted package and the packages under it.
    pub packages: BTreeMap<String, PackageSettings>,
    /// Settings for one type, by its full name or its id in `model.json`.
    pub types: BTreeMap<String, TypeSettings>,
    /// Corrections to upstream schemas.
    pub patch: Vec<Patch>,
    #[serde(skip)]
    pub origin: Origin,
    /// The Rust output becomes a module of the user's own crate, which may implement traits for its types.
    #[serde(skip)]
    pub is_included: bool,
}

/// Something that can be emitted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum), value(rename_all = "lower"))]
#[non_exhaustive]
pub enum Target {
    /// A Cargo workspace with a crate for each API.
    Rust,
    /// An npm package.
    TypeScript,
    /// Round-trip tests for each language that is emitted.
    Tests,
    /// typify's and prost-build's types, for the Rust tests to compare with.
    Reference,
}

/// What a generated package says about itself.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Metadata {
    /// The whole package name. Only for a single package.
    pub name: Option<String>,
    /// Default: `0.1.0`.
    pub version: Option<String>,
    /// One line about the package.
    pub description: Option<String>,
    /// An SPDX expression.
    pub license: Option<String>,
    /// The URL of the source repository.
    pub repository: Option<String>,
    /// The minimum Rust version.
    pub rust_version: Option<String>,
    /// A file to ship as the README, in place of the generated one.
    pub readme: Option<PathBuf>,
}

/// Settings for the Rust output.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Rust {
    /// Further derives for every generated type.
    pub derives: Vec<String>,
    /// Further attributes for every generated type, each written as `#[...]`.
    pub attributes: Vec<String>,
    /// Take an object's metadata from `k8s-openapi`, so that the `kube` feature can implement kube-rs's traits.
    pub kube: bool,
    /// Dependencies that mapped types and derives need, as in `Cargo.toml`.
    pub dependencies: BTreeMap<String, Value>,
    /// The type of protobuf's `bytes`. Default: `Vec<u8>`.
    pub bytes: BytesType,
}

/// A Rust type for protobuf's `bytes`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
pub enum BytesType {
    /// A buffer of its own.
    #[default]
    #[serde(rename = "Vec<u8>")]
    Owned,
    /// A buffer that its clones share.
    #[serde(rename = "bytes::Bytes")]
    Shared,
}

/// Settings for the TypeScript output.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct TypeScript {
    /// A folder of your own project, such as `src/gen`, to get the library alone. There is then no
    /// npm package, and so no TypeScript driver or tests.
    pub out: Option<PathBuf>,
    /// What the npm package says about itself.
    pub metadata: Metadata,
    /// Dependencies that mapped types need, as in `package.json`.
    pub dependencies: BTreeMap<String, String>,
}

/// One crate, which is also one folder of the npm package.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Crate {
    /// Dotted package prefixes or file names whose types go here. The first prefix, and a file
    /// that is the only one listed, fill the crate's root; the others get modules of their own.
    pub packages: Vec<String>,
    /// What this crate says about itself.
    pub metadata: Metadata,
}

/// Settings for a package.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct PackageSettings {
    /// Which JSON its types speak.
    pub json: Option<JsonStyle>,
    /// An existing Rust module to take its types from.
    pub rust: Option<String>,
    /// An existing TypeScript module to take its types from.
    pub typescript: Option<String>,
    /// The API group of its resource kinds.
    pub group: Option<String>,
    /// Further derives for its types.
    pub derives: Vec<String>,
    /// Further attributes for its types, each written as `#[...]`.
    pub attributes: Vec<String>,
}

/// A JSON dialect.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum JsonStyle {
    /// The JSON that Kubernetes writes.
    Kubernetes,
    /// Canonical ProtoJSON for protos, and the schema's own rules for JSON Schema.
    Canonical,
}

/// Settings for one type.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct TypeSettings {
    /// Its name in both languages.
    pub name: Option<String>,
    /// Rust names for its fields, enum values or variants, by their names in `model.json`.
    pub rename: BTreeMap<String, String>,
    /// Keep it a type of its own, though other places have its structure. For API level 2.
    pub apart: bool,
    /// Fields or variants to box in Rust.
    pub boxed: Vec<String>,
    /// The path of an existing Rust type to use instead.
    pub rust: Option<String>,
    /// A Rust expression of that type, for a required field to start with if the type has no `Default`.
    pub placeholder: Option<String>,
    /// An existing TypeScript type to use instead, as `module#Name`.
    pub typescript: Option<String>,
    /// Further derives.
    pub derives: Vec<String>,
    /// Further attributes, each written as `#[...]`.
    pub attributes: Vec<String>,
    /// How an API server knows this kind, where no CRD says.
    pub resource: Option<ResourceSettings>,
}

/// How an API server knows a kind.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct ResourceSettings {
    /// Default: what the schema or the package's `group` says.
    pub group: Option<String>,
    /// Default: the last part of the package.
    pub version: Option<String>,
    /// Default: the type's name in its schema.
    pub kind: Option<String>,
    /// The name in URLs, such as `workflows`.
    pub plural: Option<String>,
    /// Whether objects live in a namespace.
    pub scope: Option<Scope>,
}

/// Where a kind's objects live.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
pub enum Scope {
    /// In a namespace.
    Namespaced,
    /// In the cluster as a whole.
    Cluster,
}

/// A correction to a schema. The run fails once the schema no longer needs it.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct Patch {
    /// The member to correct, as `Definition.member`. With `schema`, the member's path from there.
    pub field: Option<String>,
    /// The schema to correct, as a definition's key or as `file#/json/pointer`.
    pub schema: Option<String>,
    /// The keywords that upstream has now. For a field, `required` is true or false.
    #[serde(default)]
    pub expect: Map<String, Value>,
    /// The keywords to set. Those in `expect` and not here are removed.
    #[serde(default)]
    pub set: Map<String, Value>,
    /// Why upstream is wrong.
    pub why: String,
}

impl Config {
    pub fn max_size(&self) -> usize {
        const STATED: usize = 200_000;
        self.max_size
            .unwrap_or_else(|| if self.level().fixes_max_size { STATED } else { crate::memory::scaled(STATED) })
    }

    /// The options of the chosen API level.
    pub fn level(&self) -> Level {
        self.api.and_then(Level::numbered).unwrap_or(Level::ONE)
    }

    /// Refuses an API level that this build does not have.
    pub fn check_level(&self) -> Result<(), Diagnostic> {
        let Some(number) = self.api.filter(|number| Level::numbered(*number).is_none()) else { return Ok(()) };
        let help = format!("choose a level from 1 to {}, or install a newer schemaweld", Level::NEWEST.number);
        Err(Diagnostic::error(&self.at(&["api"]), format!("there is no API level {number}"), help))
    }

    /// The place of a key in the config file, for a diagnostic: `["types", name, "rust"]`.
    pub fn at(&self, keys: &[&str]) -> Origin {
        keys.iter().fold(self.origin.clone(), |origin, key| origin.join(key))
    }
}
