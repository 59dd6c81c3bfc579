//! CustomResourceDefinitions: where their schemas are, and what an API server adds to them.

use serde_json::{Map, Value, json};

use super::extensions::is_set;
use crate::{
    diagnostic::{Diagnostic, Diagnostics},
    model::Resource,
    source::{Document, Origin},
};

/// The URI of [`metadata_schema`].
pub const METADATA_URI: &str = "urn:kubernetes:metadata";
const OBJECT_META: &str = "io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta";

/// One version of a custom resource.
pub struct Version {
    /// Its reversed group, version and kind.
    pub name: String,
    /// Where its schema is in the document.
    pub pointer: String,
    pub resource: Resource,
}

/// `ObjectMeta` and what it uses, which every custom resource has and no CRD describes.
pub fn metadata_schema() -> Value {
    serde_json::from_str(include_str!("metadata.json")).expect("the file is JSON")
}

/// The versions that a CRD or a list of CRDs defines, or `None` for any other document.
///
/// Each version's schema is completed in place.
pub fn versions(document: &mut Document, diagnostics: &mut Diagnostics) -> Option<Vec<Version>> {
    let is_definition = |object: &Value| object["kind"] == "CustomResourceDefinition";
    let items = document.value["items"].as_array().filter(|_| document.value["kind"].is_string());
    let listed = items.into_iter().flatten().enumerate().filter(|(_, item)| is_definition(item));
    let mut pointers: Vec<String> = listed.map(|(index, _)| format!("/items/{index}")).collect();
    pointers.extend(is_definition(&document.value).then(String::new));
    let mut versions = Vec::new();
    for pointer in &pointers {
        let origin = document.origin.join_pointer(pointer);
        let read = read(document.value.pointer_mut(pointer)?, pointer, &origin);
        versions.extend(diagnostics.take(read).into_iter().flatten());
    }
    (!pointers.is_empty()).then_some(versions)
}

fn read(definition: &mut Value, pointer: &str, origin: &Origin) -> Result<Vec<Version>, Diagnostic> {
    let missing = |path: &str| {
        let message = format!("this CustomResourceDefinition has no `{}`", path[1..].replace('/', "."));
        Diagnostic::error(&origin.join_pointer(path), message, "add it; an API server would refuse it too")
    };
    let text = |path: &str| definition.pointer(path).and_then(Value::as_str).map(str::to_owned);
    let resource = Resource {
        group: text("/spec/group").ok_or_else(|| missing("/spec/group"))?,
        version: String::new(),
        kind: text("/spec/names/kind").ok_or_else(|| missing("/spec/names/kind"))?,
        plural: text("/spec/names/plural"),
        namespaced: Some(text("/spec/scope").is_none_or(|scope| scope != "Cluster")),
    };
    // `apiextensions.k8s.io/v1beta1` may have one `version`, and one schema for all its versions.
    let spec = &mut definition["spec"];
    let shared = spec["validation"]["openAPIV3Schema"].clone();
    if spec["versions"].is_null() && spec["version"].is_string() {
        spec["versions"] = json!([{ "name": spec["version"] }]);
    }
    let listed =
        spec["versions"].as_array_mut().filter(|list| !list.is_empty()).ok_or_else(|| missing("/spec/versions"))?;
    let group: Vec<&str> = resource.group.rsplit('.').collect();
    let mut versions = Vec::new();
    for (index, version) in listed.iter_mut().enumerate() {
        let at = format!("/spec/versions/{index}");
        let name = version["name"].as_str().ok_or_else(|| missing(&format!("{at}/name")))?.to_owned();
        let written = [&version["schema"]["openAPIV3Schema"], &shared].into_iter().find(|schema| !schema.is_null());
        let mut schema = written.cloned().unwrap_or_else(|| json!({ "x-kubernetes-preserve-unknown-fields": true }));
        complete(&mut schema, true);
        version["schema"] = json!({ "openAPIV3Schema": schema });
        versions.push(Version {
            name: format!("{}.{name}.{}", group.join("."), resource.kind),
            pointer: format!("{pointer}{at}/schema/openAPIV3Schema"),
            resource: Resource { version: name, ..resource.clone() },
        });
    }
    Ok(versions)
}

/// Spells out in plain keywords what an API server takes a schema to mean.
fn complete(schema: &mut Value, is_root: bool) {
    let Some(schema) = schema.as_object_mut() else { return };
    for (keyword, value) in schema.iter_mut() {
        match (keyword.as_str(), value) {
            ("properties", Value::Object(members)) => members.values_mut().for_each(|member| complete(member, false)),
            ("additionalProperties" | "items", value) => complete(value, false),
            _ => {}
        }
    }
    if schema.get("x-kubernetes-list-type").is_some_and(|sort| sort == "set") {
        schema.insert("uniqueItems".to_owned(), true.into());
    }
    if is_root || is_set(schema, "x-kubernetes-embedded-resource") {
        schema.entry("type").or_insert_with(|| "object".into());
        if let Value::Object(members) = schema.entry("properties").or_insert_with(|| json!({})) {
            add_object_members(members);
        }
    }
}

fn add_object_members(members: &mut Map<String, Value>) {
    let mut metadata = json!({ "allOf": [{ "$ref": format!("{METADATA_URI}#/definitions/{OBJECT_META}") }] });
    let written = members.get("metadata").cloned().unwrap_or_default();
    if let Some(description) = written.get("description") {
        metadata["description"] = description.clone();
    }
    if written.get("properties").is_some() || written.get("required").is_some() {
        // Negated twice, a CRD's own limits on `name` are checked but leave the type alone.
        metadata["not"] = json!({ "not": written });
    }
    let mut completed = Map::new();
    completed.insert("apiVersion".to_owned(), json!({ "type": "string" }));
    completed.insert("kind".to_owned(), json!({ "type": "string" }));
    completed.insert("metadata".to_owned(), Value::Null);
    completed.append(members);
    completed["metadata"] = metadata;
    *members = completed;
}
