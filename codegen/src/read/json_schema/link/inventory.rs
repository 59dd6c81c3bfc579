//! What sort of document a file is, and where its schemas are.

use referencing::Draft;
use serde_json::Value;

use super::{
    dialect::{DEFINITIONS, Dialect, constrains},
    openapi::inline_schemas,
};
use crate::{
    diagnostic::{Diagnostic, Diagnostics},
    kubernetes::{crd, paths},
    level::Level,
    model::Resource,
    source::{Document, pointer::join},
};

/// A schema that a document offers by name.
#[derive(Clone)]
pub struct NamedSchema {
    /// Its key. The root has none.
    pub key: Option<String>,
    pub pointer: String,
    pub resource: Option<Resource>,
}

/// What sort of document one is, and the schemas that it offers by name.
pub struct Inventory {
    /// The dialect that the sort of document implies. A plain schema says its own.
    pub dialect: Option<Dialect>,
    pub offers: Vec<NamedSchema>,
    pub is_openapi: bool,
}

impl Inventory {
    /// Reads a document's layout. A CustomResourceDefinition's schemas are completed in place.
    pub fn of(document: &mut Document, level: Level, diagnostics: &mut Diagnostics) -> Self {
        let versions = crd::versions(document, level, diagnostics);
        if let Some(versions) = versions {
            let offer = |crd::Version { name, pointer, resource }| NamedSchema {
                key: Some(name),
                pointer,
                resource: Some(resource),
            };
            return Self {
                dialect: Some(Dialect::openapi(Draft::Draft4)),
                offers: versions.into_iter().map(offer).collect(),
                is_openapi: false,
            };
        }
        match diagnostics.take(openapi(document)).flatten() {
            Some((dialect, pointer)) => {
                paths::add_to_kinds(&mut document.value, pointer);
                Self { dialect: Some(dialect), offers: definitions(&document.value, pointer), is_openapi: true }
            }
            None => Self { dialect: None, offers: plain(&document.value), is_openapi: false },
        }
    }

    /// The places under which every schema of the document lies.
    pub fn roots(&self, document: &Value) -> Vec<String> {
        let offered = self.offers.iter().map(|offer| offer.pointer.clone());
        match self.dialect {
            // Only from OpenAPI 3.1 on can a schema in an operation have an `$id` or an anchor.
            Some(dialect) if dialect.draft > Draft::Draft4 => offered.chain(inline_schemas(document)).collect(),
            Some(_) => offered.collect(),
            None => vec![String::new()],
        }
    }
}

/// Whether a document looks like a schema, as opposed to data that was given by mistake.
pub fn is_schema(value: &Value) -> bool {
    const ANNOTATIONS: [&str; 7] = ["$comment", "default", "deprecated", "description", "examples", "id", "title"];
    let Some(keywords) = value.as_object() else { return value.is_boolean() };
    let is_telling = |key: &str| constrains(key) || DEFINITIONS.contains(&key) || ["$id", "$schema"].contains(&key);
    keywords.keys().any(|key| is_telling(key))
        || keywords.keys().all(|key| ANNOTATIONS.contains(&key.as_str()) || key.starts_with("x-"))
}

/// An OpenAPI document's dialect, and where it keeps its schemas.
fn openapi(document: &Document) -> Result<Option<(Dialect, &'static str)>, Diagnostic> {
    let value = &document.value;
    let is_version = |keyword: &&str| value[keyword].is_string() || value[keyword].is_number();
    let Some(keyword) = ["openapi", "swagger"].into_iter().find(is_version) else { return Ok(None) };
    // Unquoted in YAML, a version is a number.
    let version = value[keyword].as_str().map_or_else(|| value[keyword].to_string(), str::to_owned);
    let mut parts = version.split('.');
    Ok(Some(match (parts.next(), parts.next().unwrap_or("0")) {
        (Some("2"), _) => (Dialect::openapi(Draft::Draft4), "/definitions"),
        (Some("3"), "0") => (Dialect::openapi(Draft::Draft4), "/components/schemas"),
        (Some("3"), _) => {
            let named = value["jsonSchemaDialect"].as_str().and_then(Dialect::standard);
            (Dialect::openapi(named.map_or(Draft::Draft202012, |dialect| dialect.draft)), "/components/schemas")
        }
        _ => {
            let message = format!("OpenAPI {version} is not supported");
            return Err(Diagnostic::error(&document.origin.join(keyword), message, "use OpenAPI 2.0, 3.0, 3.1 or 3.2"));
        }
    }))
}

fn plain(value: &Value) -> Vec<NamedSchema> {
    let mut offers: Vec<NamedSchema> =
        DEFINITIONS.iter().flat_map(|keyword| definitions(value, &join("", keyword))).collect();
    let says_something = value.as_object().is_none_or(|keywords| keywords.keys().any(|keyword| constrains(keyword)));
    if says_something || offers.is_empty() {
        offers.insert(0, NamedSchema { key: None, pointer: String::new(), resource: None });
    }
    offers
}

fn definitions(document: &Value, pointer: &str) -> Vec<NamedSchema> {
    let entries = document.pointer(pointer).and_then(Value::as_object).into_iter().flatten();
    let schemas = entries.filter(|(key, value)| !is_comment(key, value));
    schemas
        .map(|(key, _)| NamedSchema { key: Some(key.clone()), pointer: join(pointer, key), resource: None })
        .collect()
}

/// Whether an entry of a map of schemas is a remark that someone left there.
pub fn is_comment(key: &str, value: &Value) -> bool {
    (key.starts_with("//") || ["$comment", "_comment"].contains(&key)) && !is_schema(value)
}
