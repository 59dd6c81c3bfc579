//! Lists what JSON and YAML inputs say that the model does not record, such as `readOnly`, a CRD's
//! printer columns or an operation's `security`. `diff` reports a change to it, and does not judge it.
//!
//! Descriptions and examples are left out, so that rewording a schema changes no line of the list.

use std::{
    collections::{BTreeMap, HashMap},
    path::PathBuf,
};

use serde_json::Value;

use crate::{
    digest,
    kubernetes::crd,
    load,
    model::{SCHEMA_KEYWORDS, SCHEMA_LIST_KEYWORDS, SCHEMA_MAP_KEYWORDS},
    plan::{Places, Unread},
    source::{Document, Format, Origin},
};

const PROSE: &str =
    "$comment description enumDescriptions example examples externalDocs markdownDescription summary title";
/// The keywords that hold no schema, and that the types or the rules record.
const IN_SCHEMAS: &str = "$anchor $dynamicAnchor $dynamicRef $id $recursiveAnchor $recursiveRef $ref $schema const default \
    dependentRequired deprecated discriminator enum exclusiveMaximum exclusiveMinimum id maxContains maxItems maxLength \
    maxProperties maximum minContains minItems minLength minProperties minimum multipleOf nullable pattern required type \
    uniqueItems x-kubernetes-group-version-kind x-kubernetes-int-or-string x-nullable";
/// The same for the keywords that count only in a CustomResourceDefinition.
const IN_CRD_SCHEMAS: &str = "format x-kubernetes-embedded-resource x-kubernetes-list-map-keys x-kubernetes-list-type \
    x-kubernetes-preserve-unknown-fields x-kubernetes-validations";
const IN_CRDS: &str = "deprecated deprecationWarning group kind name plural scope served storage version";
const IN_OPERATIONS: &str = "$ref deprecated in name operationId required tags";

/// Collects the list for each file.
pub struct Finder {
    /// The model has OpenAPI's operations.
    has_operations: bool,
    by_path: HashMap<PathBuf, Places>,
}

impl Finder {
    pub fn new(inputs: &[Document], has_operations: bool) -> Self {
        let mut finder = Self { has_operations, by_path: HashMap::new() };
        inputs.iter().for_each(|document| finder.add(document));
        finder
    }

    /// `files` are all that the reader read. Those that were only referred to are read again.
    pub fn finish(mut self, files: &BTreeMap<String, PathBuf>) -> Unread {
        let mut unread = Unread::new();
        for (name, path) in files.iter().filter(|(_, path)| Format::of(path) != Some(Format::Proto)) {
            if !self.by_path.contains_key(path) {
                load::documents(path, &Origin::default(), &mut drop).iter().flatten().for_each(|each| self.add(each));
            }
            unread.extend(
                self.by_path.remove(path).filter(|places| !places.is_empty()).map(|places| (name.clone(), places)),
            );
        }
        unread
    }

    fn add(&mut self, document: &Document) {
        let places = self.by_path.entry(document.path.clone()).or_default();
        DocumentWalk { places, path: Vec::new(), has_operations: self.has_operations, in_crd: false }
            .document(&document.value);
    }
}

struct DocumentWalk<'a> {
    places: &'a mut Places,
    path: Vec<String>,
    has_operations: bool,
    in_crd: bool,
}

impl DocumentWalk<'_> {
    fn document(&mut self, value: &Value) {
        if crd::is_definition(value) {
            self.in_crd = true;
            let kind = value["spec"]["names"]["kind"].as_str().unwrap_or_default();
            self.at(kind, |walk| walk.crd(&value["spec"]));
        } else if let Some(items) = value["items"].as_array().filter(|_| value["kind"].is_string()) {
            items.iter().filter(|item| crd::is_definition(item)).for_each(|item| self.document(item));
        } else if value.get("openapi").or(value.get("swagger")).is_some() {
            self.members(value, |walk, key, value| walk.openapi(key, value));
        } else {
            self.schema(value);
        }
    }

    fn schema(&mut self, schema: &Value) {
        if let Value::Array(list) = schema {
            // Positions shift between releases, so all alternatives are listed under one path.
            return list.iter().for_each(|each| self.schema(each));
        }
        self.members(schema, |walk, keyword, value| match keyword {
            _ if is_in(IN_SCHEMAS, keyword) || (walk.in_crd && is_in(IN_CRD_SCHEMAS, keyword)) => {}
            "format" if ["int32", "int64", "double", "float", "int-or-string"].iter().any(|each| value == each) => {}
            "$defs" | "definitions" | "dependencies" => walk.named(value, Self::schema),
            _ if SCHEMA_MAP_KEYWORDS.contains(&keyword) => walk.named(value, Self::schema),
            _ if SCHEMA_KEYWORDS.contains(&keyword) || SCHEMA_LIST_KEYWORDS.contains(&keyword) => walk.schema(value),
            // A reference can lead to a schema under any key.
            _ if keyword == "additionalItems" || (value.is_object() && !keyword.starts_with("x-")) => {
                walk.schema(value)
            }
            _ => walk.record(value),
        });
    }

    fn crd(&mut self, value: &Value) {
        self.members(value, |walk, key, value| match key {
            _ if is_in(IN_CRDS, key) => {}
            "openAPIV3Schema" => walk.schema(value),
            "versions" => walk.listed(value, Self::crd),
            "names" | "schema" | "validation" => walk.crd(value),
            "subresources" => walk.named(value, Self::crd),
            _ => walk.record(value),
        });
    }

    fn openapi(&mut self, key: &str, value: &Value) {
        match key {
            "info" | "openapi" | "swagger" | "tags" => {}
            "definitions" | "schemas" => self.named(value, Self::schema),
            "components" => self.members(value, Self::openapi),
            "paths" | "webhooks" if !self.has_operations => {
                self.named(value, |walk, item| walk.named(item, Self::record))
            }
            "parameters" | "requestBodies" | "responses" if !self.has_operations => self.named(value, Self::record),
            "paths" | "webhooks" | "parameters" | "requestBodies" | "responses" => self.named(value, Self::operation),
            _ => self.record(value),
        }
    }

    /// An operation, or anything in it.
    fn operation(&mut self, value: &Value) {
        let id = value["operationId"].as_str().map(str::to_owned);
        let length = self.path.len();
        self.path.extend(id);
        self.members(value, |walk, key, value| match key {
            _ if is_in(IN_OPERATIONS, key) || is_in(IN_SCHEMAS, key) => {}
            "schema" | "items" => walk.schema(value),
            "parameters" => walk.listed(value, Self::operation),
            _ if value.is_object() && !key.starts_with("x-") && !is_in("encoding headers links", key) => {
                walk.operation(value)
            }
            _ => walk.record(value),
        });
        self.path.truncate(length);
    }

    /// Visits the keywords of an object that are not prose.
    fn members(&mut self, value: &Value, visit: impl Fn(&mut Self, &str, &Value)) {
        for (key, member) in value.as_object().into_iter().flatten().filter(|(key, _)| !is_prose(key)) {
            self.at(key, |walk| visit(walk, key, member));
        }
    }

    /// Visits the members of an object whose keys are names.
    fn named(&mut self, value: &Value, visit: impl Fn(&mut Self, &Value)) {
        value.as_object().into_iter().flatten().for_each(|(name, member)| self.at(name, |walk| visit(walk, member)));
    }

    /// Visits the items of a list, each under its `name`.
    fn listed(&mut self, value: &Value, visit: impl Fn(&mut Self, &Value)) {
        for item in value.as_array().into_iter().flatten() {
            self.at(item["name"].as_str().unwrap_or("*"), |walk| visit(walk, item));
        }
    }

    fn at(&mut self, step: &str, visit: impl FnOnce(&mut Self)) {
        self.path.push(step.trim_start_matches('/').to_owned());
        visit(self);
        self.path.pop();
    }

    fn record(&mut self, value: &Value) {
        let text = digest::short(&without_prose(value, false).to_string());
        let said = self.places.entry(self.path.join("/")).or_default();
        if !said.split(" and ").any(|each| each == text) {
            *said = if said.is_empty() { text } else { digest::short(&format!("{said} and {text}")) };
        }
    }
}

fn is_in(words: &str, word: &str) -> bool {
    words.split(' ').any(|each| each == word)
}

fn is_prose(key: &str) -> bool {
    let is_about = |subject: &str| key.to_ascii_lowercase().contains(subject);
    is_in(PROSE, key) || (key.starts_with("x-") && ["description", "example", "sample"].into_iter().any(is_about))
}

/// The value without descriptions and examples, and with sorted keys. `are_names` says that its keys are member names,
/// not keywords.
fn without_prose(value: &Value, are_names: bool) -> Value {
    match value {
        Value::Array(items) => items.iter().map(|item| without_prose(item, false)).collect(),
        Value::Object(members) => {
            let kept: BTreeMap<_, _> = members.iter().filter(|(key, _)| are_names || !is_prose(key)).collect();
            kept.into_iter()
                .map(|(key, member)| (key, without_prose(member, !are_names && key == "properties")))
                .collect()
        }
        scalar => scalar.clone(),
    }
}
