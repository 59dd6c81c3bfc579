//! Reads one schema's keywords into its node, in draft 2020-12's terms.

use indexmap::IndexMap;
use serde_json::{Map, Value};

use super::{
    Address, Linker, assertions,
    dialect::{DEFINITIONS, Holds, REFERENCES, constrains, holder},
    inventory::is_comment,
    openapi::Object,
    pattern,
};
use crate::{
    kubernetes::{extensions, server},
    read::json_schema::{
        graph::{Discriminator, Given, NodeId, Notes, Subschemas},
        name_patterns::names_in,
    },
    source::{
        Origin,
        pointer::{self, join},
    },
};

/// The schema that is being read.
struct WrittenSchema<'a> {
    node: NodeId,
    scope: usize,
    keywords: &'a Map<String, Value>,
    pointer: String,
    origin: Origin,
}

impl Linker<'_, '_> {
    pub(super) fn read_keywords(&mut self, node: NodeId, scope: usize) {
        let pointer = self.graph[node].pointer.clone();
        let loaded = &self.documents.files[self.graph[node].file.0];
        let (document, dialect) = (loaded.document.clone(), loaded.index.around(&pointer).dialect);
        let origin = document.origin.join_pointer(&pointer);
        let keywords = match pointer::get(&document.value, &pointer).unwrap_or(&Value::Null) {
            Value::Object(keywords) => keywords,
            Value::Bool(accepts) => return self.graph[node].never = !accepts,
            other => return self.documents.diagnostics.push(assertions::not_a_schema(other, &origin)),
        };
        let schema = WrittenSchema { node, scope, keywords, pointer, origin };
        let only_reference = dialect.ignores_siblings_of_ref() && keywords.contains_key("$ref");
        let is_parameter = self.parameters.contains(&Address::of(&self.graph[node]));
        for (keyword, value) in keywords.iter().filter(|(keyword, _)| !(is_parameter && *keyword == "required")) {
            let keyword = keyword.as_str();
            if DEFINITIONS.contains(&keyword) && !value.is_object() && !value.is_null() {
                self.wrong_shape(&schema, keyword, "a map of schemas");
            }
            // A YAML key with nothing after it is `null`, and means nothing.
            let is_blank = value.is_null() && !["const", "type", "$ref"].contains(&keyword);
            if constrains(keyword) && dialect.applies(keyword) && !is_blank && (!only_reference || keyword == "$ref") {
                self.read_keyword(&schema, keyword, value);
            }
        }
        let is_set = |keyword: &str| keywords.get(keyword) == Some(&Value::Bool(true));
        let discriminator = self.discriminator(&schema);
        let implies_type = self.graph.options.assumes_objects(dialect.openapi);
        let node = &mut self.graph[node];
        node.is_openapi = dialect.openapi;
        node.implies_type = implies_type && !extensions::keeps_unknown_members(keywords);
        node.nullable = dialect.openapi && (is_set("nullable") || is_set("x-nullable"));
        node.discriminator = discriminator.map(Box::new);
        let names = |(pattern, schema)| names_in(pattern).into_iter().flatten().map(move |name| (name, schema));
        node.spelled_out = node.entries("patternProperties").flat_map(names).collect();
        node.notes = notes(keywords);
        node.builtin = extensions::builtin(keywords);
        node.server_checks = keywords.get(server::CHECKS).and_then(Value::as_object).cloned();
        node.is_open = extensions::keeps_unknown_members(keywords);
        node.resource = node.resource.take().or_else(|| extensions::resource(keywords).map(Box::new));
        if extensions::is_int_or_string(keywords) && !only_reference {
            node.assertions.insert("type".to_owned(), vec!["integer", "string"].into());
        }
    }

    fn read_keyword(&mut self, schema: &WrittenSchema<'_>, keyword: &str, value: &Value) {
        let is_tuple = schema.keywords.get("items").is_some_and(Value::is_array);
        match (keyword, value) {
            ("items", Value::Array(list)) => self.list(schema, keyword, "prefixItems", list),
            ("additionalItems", _) if is_tuple => self.one(schema, keyword, "items"),
            ("additionalItems", _) => {}
            ("dependencies", Value::Object(map)) => self.dependencies(schema, map),
            (_, Value::String(reference)) if REFERENCES.contains(&keyword) => {
                let target = self.follow(schema.node, schema.scope, keyword, reference, &schema.origin.join(keyword));
                self.graph[schema.node].references.extend(target);
            }
            _ if REFERENCES.contains(&keyword) => self.wrong_shape(schema, keyword, "a string; quote it in YAML"),
            _ if let Some((holds, known)) = holder(keyword) => match (holds, value) {
                (Holds::One, _) => self.one(schema, keyword, known),
                (Holds::List, Value::Array(list)) => self.list(schema, keyword, known, list),
                (Holds::List, _) => self.wrong_shape(schema, keyword, "a list of schemas"),
                (Holds::Map, Value::Object(map)) => self.map(schema, keyword, known, map.iter()),
                (Holds::Map, _) => self.wrong_shape(schema, keyword, "a map of schemas"),
            },
            _ => {
                let read = assertions::read(keyword, schema.keywords, &schema.origin, self.documents.diagnostics);
                self.graph[schema.node].assertions.extend(read.map(|value| (keyword.to_owned(), value)));
            }
        }
    }

    fn child(&mut self, schema: &WrittenSchema<'_>, pointer: String) -> NodeId {
        let child = self.node(Address { file: self.graph[schema.node].file, pointer }, schema.scope);
        self.graph[child].parent = Some(schema.node);
        child
    }

    fn one(&mut self, schema: &WrittenSchema<'_>, written: &str, keyword: &'static str) {
        let child = self.child(schema, join(&schema.pointer, written));
        self.graph[schema.node].subschemas.push((keyword, Subschemas::One(child)));
    }

    fn list(&mut self, schema: &WrittenSchema<'_>, written: &str, keyword: &'static str, list: &[Value]) {
        if !list.is_empty() {
            let pointer = join(&schema.pointer, written);
            let children = (0..list.len()).map(|index| self.child(schema, format!("{pointer}/{index}"))).collect();
            self.graph[schema.node].subschemas.push((keyword, Subschemas::List(children)));
        }
    }

    fn map<'v>(
        &mut self,
        schema: &WrittenSchema<'_>,
        written: &str,
        keyword: &'static str,
        entries: impl Iterator<Item = (&'v String, &'v Value)>,
    ) {
        let pointer = join(&schema.pointer, written);
        let mut children = IndexMap::new();
        for (key, value) in entries.filter(|(key, value)| !is_comment(key, value)) {
            if keyword == "properties" && key == "$ref" && value.is_string() {
                let properties = Address { file: self.graph[schema.node].file, pointer: pointer.clone() };
                children.extend(self.borrowed_members(properties, schema.scope));
                continue;
            }
            let name = match keyword {
                "patternProperties" => {
                    pattern::read(key, &schema.origin.join(written).join(key), self.documents.diagnostics)
                }
                _ => Some(key.clone()),
            };
            children.extend(name.map(|name| (name, self.child(schema, join(&pointer, key)))));
        }
        let subschemas = &mut self.graph[schema.node].subschemas;
        match subschemas.iter_mut().find(|(each, _)| *each == keyword) {
            Some((_, Subschemas::Map(earlier))) => earlier.extend(children),
            _ => subschemas.push((keyword, Subschemas::Map(children))),
        }
    }

    /// The members behind `properties: {$ref: ...}`. That is not JSON Schema, but OpenAPI's bundlers accept it.
    fn borrowed_members(&mut self, properties: Address, scope: usize) -> Vec<(String, NodeId)> {
        let members = Object::at(&self.documents, properties).members(&mut self.documents);
        let member = |(name, Object { place, .. }): (String, Object)| {
            let id = place.pointer.trim_start_matches('/').to_owned();
            let given = Given { file: place.file, names: vec![name.clone(), id.clone()], id, is_optional: true };
            let node = self.target(place, scope);
            if self.graph[node].key.is_none() {
                self.graph[node].given.get_or_insert_with(|| Box::new(given));
            }
            (name, node)
        };
        members.into_iter().map(member).collect()
    }

    /// `dependencies` is now two keywords.
    fn dependencies(&mut self, schema: &WrittenSchema<'_>, map: &Map<String, Value>) {
        let (names, schemas): (Vec<_>, Vec<_>) = map.iter().partition(|(_, value)| value.is_array());
        if !schemas.is_empty() {
            self.map(schema, "dependencies", "dependentSchemas", schemas.into_iter());
        }
        if !names.iter().all(|(_, list)| assertions::is_string_list(list)) {
            self.wrong_shape(schema, "dependencies", "a map of schemas or of lists of member names");
        } else if !names.is_empty() {
            let names = names.into_iter().map(|(key, list)| (key.clone(), list.clone())).collect();
            self.graph[schema.node].assertions.insert("dependentRequired".to_owned(), Value::Object(names));
        }
    }

    fn discriminator(&mut self, schema: &WrittenSchema<'_>) -> Option<Discriminator> {
        let written = schema.keywords.get("discriminator")?;
        let member = written.as_str().or(written["propertyName"].as_str())?.to_owned();
        let at = schema.origin.join("discriminator");
        let mapping = written["mapping"].as_object().into_iter().flatten().filter_map(|(tag, target)| {
            Some((tag.clone(), self.mapped(schema, target.as_str()?, &at.join("mapping").join(tag))?))
        });
        let mapping = mapping.collect();
        let fallback = written["defaultMapping"]
            .as_str()
            .and_then(|target| self.mapped(schema, target, &at.join("defaultMapping")));
        Some(Discriminator { member, mapping, fallback })
    }

    /// The schema that a discriminator names by a reference, or by a component's bare key.
    fn mapped(&mut self, schema: &WrittenSchema<'_>, target: &str, at: &Origin) -> Option<NodeId> {
        let by_key = format!("#{}", join("/components/schemas", target));
        let is_key = !target.contains(['#', '/']) && self.find(schema.node, &by_key, at).is_ok();
        self.follow(schema.node, schema.scope, "$ref", if is_key { &by_key } else { target }, at)
    }

    fn wrong_shape(&mut self, schema: &WrittenSchema<'_>, keyword: &str, wanted: &str) {
        self.documents.diagnostics.push(assertions::wrong_shape(keyword, schema.keywords, &schema.origin, wanted));
    }
}

/// The annotations, under their standard names and those that editors have made usual.
fn notes(keywords: &Map<String, Value>) -> Notes {
    let first = |names: &[&str]| names.iter().find_map(|name| keywords.get(*name));
    let text = |names: &[&str]| Some(first(names)?.as_str().filter(|text| !text.trim().is_empty())?.to_owned());
    let is_set = |name: &str| keywords.get(name) == Some(&Value::Bool(true));
    let list = |names: &[&str]| first(names).and_then(Value::as_array).into_iter().flatten();
    let texts = |names: &[&str]| list(names).map(|text| text.as_str().unwrap_or_default().to_owned()).collect();
    let samples = ["default", "example"].into_iter().filter_map(|name| keywords.get(name));
    Notes {
        title: text(&["title"]),
        description: text(&["description", "markdownDescription"]),
        default: keywords.get("default").cloned(),
        deprecated: is_set("deprecated") || keywords.contains_key("deprecationMessage"),
        values: texts(&["enumDescriptions", "markdownEnumDescriptions", "x-enum-descriptions"]),
        value_names: texts(&["x-enum-varnames", "x-enumNames", "x-enum-names", "tsEnumNames"]),
        numbers: samples.chain(list(&["examples"])).filter_map(Value::as_number).cloned().collect(),
        is_one_way: is_set("readOnly") || is_set("writeOnly"),
        tag: text(&["x-discriminator-value", "x-ms-discriminator-value"]),
    }
}
