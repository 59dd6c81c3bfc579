//! A schema, with everything about its surroundings that changes what it means.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use referencing::{Draft, Error, Registry, Resolved, Resolver, Vocabulary, uri};
use serde_json::Value;

use crate::model::SchemaDocument;

/// For each dynamic anchor, the outermost resource that has declared it on the way to a schema.
pub type Scope = BTreeMap<String, String>;

/// The key in a [`Scope`] of draft 2019-09's one nameless anchor.
const RECURSIVE: &str = "";

#[derive(Clone)]
pub struct Place<'r> {
    pub schema: &'r Value,
    pub draft: Draft,
    pub scope: Scope,
    /// Its metaschema has the validation vocabulary.
    pub validates: bool,
    /// Its metaschema has the format-assertion vocabulary.
    pub asserts_formats: bool,
    /// The Kubernetes JSON rules apply.
    pub kubernetes: bool,
    resolver: Resolver<'r>,
}

impl Place<'_> {
    /// The URI of the resource that holds it.
    pub fn base(&self) -> String {
        self.resolver.base_uri().to_string()
    }
}

/// Finds places, and steps from one to the next.
pub struct Places<'r> {
    registry: &'r Registry<'r>,
    dynamic_anchors: BTreeSet<&'r str>,
    /// The base URIs of the documents under the Kubernetes rules.
    kubernetes: HashSet<String>,
}

impl<'r> Places<'r> {
    pub fn new(registry: &'r Registry<'r>, documents: &'r BTreeMap<String, SchemaDocument>) -> Self {
        // The built-in metaschemas declare `meta`.
        let mut dynamic_anchors = BTreeSet::from(["meta"]);
        let mut values: Vec<&Value> = documents.values().map(|document| &document.body).collect();
        while let Some(value) = values.pop() {
            match value {
                Value::Array(items) => values.extend(items),
                Value::Object(members) => {
                    dynamic_anchors.extend(members.get("$dynamicAnchor").and_then(Value::as_str));
                    values.extend(members.values());
                }
                _ => {}
            }
        }
        let marked = documents.iter().filter(|(_, document)| document.kubernetes);
        let roots = marked.filter_map(|(uri, _)| lookup(registry, uri).ok());
        let kubernetes = roots.map(|root| root.resolver().base_uri().to_string()).collect();
        Self { registry, dynamic_anchors, kubernetes }
    }

    /// The place that an absolute URI names, as a validation that starts there sees it.
    pub fn start(&self, uri: &str) -> Result<Place<'r>, Error> {
        let (schema, resolver, draft) = lookup(self.registry, uri)?.into_inner();
        Ok(self.enter(schema, resolver, draft, Scope::new()))
    }

    /// A schema that is written inside another.
    pub fn child(&self, parent: &Place<'r>, schema: &'r Value) -> Result<Place<'r>, Error> {
        let draft = Some(parent.draft.detect(schema)).filter(|draft| *draft != Draft::Unknown).unwrap_or(parent.draft);
        let resource = draft.create_resource_ref(schema);
        if resource.id().is_none() {
            return Ok(Place { schema, ..parent.clone() });
        }
        let place = self.enter(schema, parent.resolver.in_subresource(resource)?, draft, parent.scope.clone());
        Ok(Place { kubernetes: parent.kubernetes, ..place })
    }

    /// The target of a `$ref`, a `$dynamicRef` or a `$recursiveRef`.
    pub fn follow(&self, from: &Place<'r>, keyword: &str, reference: &str) -> Result<Place<'r>, Error> {
        let mut target = from.resolver.lookup(reference)?;
        let fragment = reference.split_once('#').map_or("", |(_, fragment)| fragment);
        let is_dynamic = match keyword {
            "$dynamicRef" => target.contents()["$dynamicAnchor"] == fragment,
            "$recursiveRef" => target.contents()["$recursiveAnchor"] == true,
            _ => false,
        };
        if is_dynamic && let Some(outermost) = from.scope.get(fragment) {
            target = lookup(self.registry, &format!("{outermost}#{fragment}"))?;
        }
        let (schema, resolver, draft) = target.into_inner();
        if resolver.base_uri() == from.resolver.base_uri() {
            return Ok(Place { schema, ..from.clone() });
        }
        Ok(self.enter(schema, resolver, draft, from.scope.clone()))
    }

    /// Enters the resource that `resolver` is based at.
    fn enter(&self, schema: &'r Value, resolver: Resolver<'r>, draft: Draft, mut scope: Scope) -> Place<'r> {
        let base = resolver.base_uri();
        let resolver = self.registry.resolver((*base).clone());
        let at =
            |fragment: &str| resolver.lookup(&format!("#{fragment}")).map_or(&Value::Null, |found| found.contents());
        let (mut validates, mut asserts_formats) = (true, false);
        if draft >= Draft::Draft201909 {
            let declared = self.dynamic_anchors.iter().copied().filter(|name| at(name)["$dynamicAnchor"] == *name);
            for name in declared.chain((at("")["$recursiveAnchor"] == true).then_some(RECURSIVE)) {
                scope.entry(name.to_owned()).or_insert_with(|| base.to_string());
            }
            let vocabularies = self.registry.find_vocabularies(draft, at(""));
            validates = vocabularies.contains(&Vocabulary::Validation);
            asserts_formats = vocabularies.contains(&Vocabulary::FormatAssertion);
        }
        let kubernetes = self.kubernetes.contains(base.as_str());
        Place { schema, draft, scope, validates, asserts_formats, kubernetes, resolver }
    }
}

fn lookup<'r>(registry: &'r Registry<'r>, absolute: &str) -> Result<Resolved<'r>, Error> {
    let document = absolute.split_once('#').map_or(absolute, |(document, _)| document);
    registry.resolver(uri::from_str(document)?).lookup(absolute)
}
