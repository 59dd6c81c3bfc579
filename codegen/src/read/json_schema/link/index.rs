//! Finds the `$id`s and anchors of a document.

use std::collections::{BTreeMap, HashMap};

use referencing::{Draft, Uri, uri};
use serde_json::Value;

use super::dialect::{DEFINITIONS, Dialect, Holds, holder};
use crate::source::pointer::{self, join};

/// The name under which `$recursiveAnchor` is kept among the dynamic anchors.
pub const RECURSIVE_ANCHOR: &str = "";

/// A schema with a base URI of its own, and everything under it that has none.
pub struct SchemaResource {
    pub pointer: String,
    pub uri: Uri<String>,
    pub dialect: Dialect,
    /// Pointers by name, those of dynamic anchors included.
    pub anchors: BTreeMap<String, String>,
    pub dynamic_anchors: BTreeMap<String, String>,
}

/// A document's resources. The first is its root.
pub struct ResourceIndex {
    pub resources: Vec<SchemaResource>,
    by_pointer: HashMap<String, usize>,
    by_uri: HashMap<String, usize>,
}

impl ResourceIndex {
    /// Indexes the schemas at `roots`, in a document that was read from `uri`.
    pub fn new(document: &Value, uri: &Uri<String>, dialect: Dialect, roots: &[String]) -> Self {
        let mut index = Self { resources: Vec::new(), by_pointer: HashMap::new(), by_uri: HashMap::new() };
        index.open("", uri.clone(), dialect);
        // OpenAPI 3.2's `$self` is to the document what `$id` is to a schema.
        let own = document["$self"].as_str().filter(|_| document.get("openapi").is_some());
        if let Some(own) = own.and_then(|own| uri::resolve_against(&uri.borrow(), &super::uris::escape(own)).ok()) {
            index.open("", own, dialect);
        }
        for pointer in roots {
            pointer::get(document, pointer).into_iter().for_each(|schema| index.visit(schema, pointer, 0));
        }
        index
    }

    /// The innermost resource that a place is in.
    pub fn around(&self, mut pointer: &str) -> &SchemaResource {
        while self.resources.len() > 1
            && let Some(parent) = pointer::parent(pointer)
        {
            if let Some(found) = self.by_pointer.get(pointer) {
                return &self.resources[*found];
            }
            pointer = parent;
        }
        &self.resources[0]
    }

    pub fn find(&self, uri: &str) -> Option<&SchemaResource> {
        self.by_uri.get(uri).map(|found| &self.resources[*found])
    }

    fn open(&mut self, pointer: &str, uri: Uri<String>, dialect: Dialect) -> usize {
        let at = *self.by_pointer.entry(pointer.to_owned()).or_insert(self.resources.len());
        self.by_uri.entry(uri.as_str().to_owned()).or_insert(at);
        let (anchors, dynamic_anchors) = Default::default();
        self.resources.truncate(at);
        self.resources.push(SchemaResource { pointer: pointer.to_owned(), uri, dialect, anchors, dynamic_anchors });
        at
    }

    fn visit(&mut self, schema: &Value, pointer: &str, mut at: usize) {
        let Some(keywords) = schema.as_object() else { return };
        if let Some((uri, dialect)) = self.identity(schema, pointer, at) {
            at = self.open(pointer, uri, dialect);
        }
        self.resources[at].note_anchors(schema, pointer);
        for (keyword, value) in keywords {
            let keyword = keyword.as_str();
            let here = || join(pointer, keyword);
            let holds = holder(keyword).map(|(holds, _)| holds);
            match value {
                Value::Array(list) if holds == Some(Holds::List) || keyword == "items" => {
                    let here = here();
                    list.iter().enumerate().for_each(|(index, each)| self.visit(each, &format!("{here}/{index}"), at));
                }
                Value::Object(map) if holds == Some(Holds::Map) || DEFINITIONS.contains(&keyword) => {
                    let here = here();
                    map.iter().for_each(|(key, each)| self.visit(each, &join(&here, key), at));
                }
                Value::Object(_) if holds == Some(Holds::One) => self.visit(value, &here(), at),
                _ => {}
            }
        }
    }

    /// The base URI and dialect that a schema sets, if it has an `$id`.
    fn identity(&self, schema: &Value, pointer: &str, around: usize) -> Option<(Uri<String>, Dialect)> {
        let around = &self.resources[around];
        let dialect = schema["$schema"].as_str().and_then(Dialect::standard).unwrap_or(around.dialect);
        let resource = dialect.draft.create_resource_ref(schema);
        // Whatever its draft, a root means its `$id` in either spelling, and beside a `$ref` too.
        let of_root =
            || ["$id", "id"].iter().find_map(|keyword| schema[keyword].as_str()).filter(|_| pointer.is_empty());
        let id = resource.id().or_else(of_root)?.split('#').next().filter(|id| !id.is_empty())?;
        let uri = uri::resolve_against(&around.uri.borrow(), &super::uris::escape(id)).ok()?;
        Some((uri, dialect))
    }
}

impl SchemaResource {
    fn note_anchors(&mut self, schema: &Value, pointer: &str) {
        let draft = self.dialect.draft;
        let classic = || Some(schema[draft.id_keyword()].as_str()?.split_once('#')?.1);
        let dynamic = match draft {
            Draft::Draft202012 => schema["$dynamicAnchor"].as_str(),
            Draft::Draft201909 if pointer == self.pointer && schema["$recursiveAnchor"] == true => {
                Some(RECURSIVE_ANCHOR)
            }
            _ => None,
        };
        for name in [schema["$anchor"].as_str(), classic(), dynamic].into_iter().flatten() {
            self.anchors.entry(name.to_owned()).or_insert_with(|| pointer.to_owned());
        }
        self.dynamic_anchors.extend(dynamic.map(|name| (name.to_owned(), pointer.to_owned())));
    }
}
