//! CustomResourceDefinitions: where their schemas are, and what an API server adds to them.

use serde_json::{Map, Value, json};

use super::{
    extensions::is_set,
    server::{CHECKS, Server},
};
use crate::{
    diagnostic::{Diagnostic, Diagnostics},
    level::Level,
    model::{Resource, Serving},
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

/// Where the schema of a version is written, by the version's dotted name, if the document defines it.
pub fn find_schema(document: &Value, name: &str) -> Option<String> {
    definitions(document).into_iter().find_map(|pointer| {
        let spec = &document.pointer(&pointer)?["spec"];
        let (group, kind) = (spec["group"].as_str()?, spec["names"]["kind"].as_str()?);
        let is_named =
            |version: &Value| version.as_str().is_some_and(|version| dotted_name(group, version, kind) == name);
        let index = spec["versions"].as_array().and_then(|list| list.iter().position(|each| is_named(&each["name"])));
        let own = index.map(|index| format!("{pointer}/spec/versions/{index}/schema/openAPIV3Schema"));
        let shared = (index.is_some() || is_named(&spec["version"]))
            .then(|| format!("{pointer}/spec/validation/openAPIV3Schema"));
        own.into_iter().chain(shared).find(|place| document.pointer(place).is_some())
    })
}

fn dotted_name(group: &str, version: &str, kind: &str) -> String {
    group.rsplit('.').chain([version, kind]).collect::<Vec<_>>().join(".")
}

/// Whether an object says that it is a CustomResourceDefinition.
pub fn is_definition(object: &Value) -> bool {
    object["kind"] == "CustomResourceDefinition"
}

/// The pointer of each CRD in a document, which may be a list of objects.
fn definitions(document: &Value) -> Vec<String> {
    let items = document["items"].as_array().filter(|_| document["kind"].is_string());
    let listed = items.into_iter().flatten().enumerate().filter(|(_, item)| is_definition(item));
    listed.map(|(index, _)| format!("/items/{index}")).chain(is_definition(document).then(String::new)).collect()
}

/// The versions that a CRD or a list of CRDs defines, or `None` for any other document.
///
/// Each version's schema is completed in place.
pub fn versions(document: &mut Document, level: Level, diagnostics: &mut Diagnostics) -> Option<Vec<Version>> {
    let pointers = definitions(&document.value);
    let mut versions = Vec::new();
    for pointer in &pointers {
        let origin = document.origin.join_pointer(pointer);
        let read = read(document.value.pointer_mut(pointer)?, pointer, &origin, level, diagnostics);
        versions.extend(diagnostics.take(read).into_iter().flatten());
    }
    (!pointers.is_empty()).then_some(versions)
}

fn read(
    definition: &mut Value,
    pointer: &str,
    origin: &Origin,
    level: Level,
    diagnostics: &mut Diagnostics,
) -> Result<Vec<Version>, Diagnostic> {
    let missing = |path: &str| {
        let message = format!("this CustomResourceDefinition has no `{}`", path[1..].replace('/', "."));
        Diagnostic::error(&origin.join_pointer(path), message, "add it; an API server would refuse it too")
    };
    let text = |path: &str| definition.pointer(path).and_then(Value::as_str).map(str::to_owned);
    for path in
        ["/spec/group", "/spec/names/kind"].into_iter().filter(|path| text(path).is_some_and(|it| it.contains("{{")))
    {
        let message = "this is a template, such as Helm's, so the types are named after its text";
        let help = "render the file first, as with `helm template`, and give the result";
        diagnostics.push(Diagnostic::caution(&origin.join_pointer(path), message, help));
    }
    let resource = Resource {
        group: text("/spec/group").ok_or_else(|| missing("/spec/group"))?,
        version: String::new(),
        kind: text("/spec/names/kind").ok_or_else(|| missing("/spec/names/kind"))?,
        plural: text("/spec/names/plural"),
        namespaced: Some(text("/spec/scope").is_none_or(|scope| scope != "Cluster")),
        ..Resource::default()
    };
    // `apiextensions.k8s.io/v1beta1` may have one `version`, and one schema for all its versions.
    let spec = &mut definition["spec"];
    let shared = spec["validation"]["openAPIV3Schema"].clone();
    let shared_subresources = spec["subresources"].clone();
    if spec["versions"].is_null() && spec["version"].is_string() {
        spec["versions"] = json!([{ "name": spec["version"], "storage": true }]);
    }
    let listed =
        spec["versions"].as_array_mut().filter(|list| !list.is_empty()).ok_or_else(|| missing("/spec/versions"))?;
    let (mut server, mut versions) = (Server::new(level, diagnostics), Vec::new());
    for (index, version) in listed.iter_mut().enumerate() {
        let at = format!("/spec/versions/{index}");
        let name = version["name"].as_str().ok_or_else(|| missing(&format!("{at}/name")))?.to_owned();
        let written = [&version["schema"]["openAPIV3Schema"], &shared].into_iter().find(|schema| !schema.is_null());
        let mut schema = written.cloned().unwrap_or_else(|| json!({ "x-kubernetes-preserve-unknown-fields": true }));
        let serving = serving(version, &shared_subresources);
        server.read(&mut schema, &origin.join_pointer(&format!("{at}/schema/openAPIV3Schema")), "");
        complete(&mut schema, true);
        if schema.is_object() {
            let scope = if resource.namespaced == Some(true) { "Namespaced" } else { "Cluster" };
            schema[CHECKS]["x-kubernetes-scope"] = scope.into();
            serving.deprecated.iter().for_each(|warning| deprecate(&mut schema, warning, level));
        }
        version["schema"] = json!({ "openAPIV3Schema": schema });
        versions.push(Version {
            name: dotted_name(&resource.group, &name, &resource.kind),
            pointer: format!("{pointer}{at}/schema/openAPIV3Schema"),
            resource: Resource { version: name, serving: Some(serving), ..resource.clone() },
        });
    }
    server.finish(&resource.kind);
    Ok(versions)
}

fn serving(version: &Value, shared_subresources: &Value) -> Serving {
    let subresources = version.get("subresources").unwrap_or(shared_subresources).as_object().into_iter().flatten();
    let mut subresources: Vec<String> = subresources.map(|(name, _)| name.clone()).collect();
    subresources.sort();
    let warning = version["deprecationWarning"].as_str().unwrap_or("This version is deprecated.");
    Serving {
        served: version["served"] != false,
        storage: version["storage"] == true,
        deprecated: (version["deprecated"] == true).then(|| warning.to_owned()),
        subresources,
    }
}

fn deprecate(schema: &mut Value, warning: &str, level: Level) {
    let description = schema["description"].as_str().unwrap_or_default();
    schema["description"] = format!("{description}\n\nDeprecated: {warning}").trim_start().into();
    if level.deprecates_versions {
        schema["deprecated"] = true.into();
    }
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
    if ["properties", "required", "x-kubernetes-validations"].iter().any(|keyword| written.get(keyword).is_some()) {
        // A CRD may restrict `metadata.name`. Under `not: {not: ...}`, `validate` checks that and the type stays
        // `ObjectMeta`.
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
