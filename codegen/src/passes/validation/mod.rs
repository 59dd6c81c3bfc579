//! Links the schema documents into the rules that `validate` checks against.
//!
//! Drafts, base URIs, anchors, dynamic scopes and vocabularies are all settled here, once. Each
//! language's validator then sees one flat table in one draft, so the two cannot resolve a
//! reference differently, and neither has a reason to fetch anything.

mod keywords;
mod link;
mod names;
mod place;
#[cfg(test)]
mod tests;

use referencing::{Registry, Retrieve, Uri};
use serde_json::Value;

use self::link::Linker;
use crate::{
    diagnostic::Diagnostics,
    model::{Draft, Model, SchemaDocument},
    source::Origin,
};

pub fn run(model: &mut Model, diagnostics: &mut Diagnostics) {
    let mut documents = std::mem::take(&mut model.schemas);
    if documents.is_empty() {
        return;
    }
    let uris: Vec<String> = documents.keys().cloned().collect();
    documents.values_mut().for_each(|document| drop_unread_metaschema(document, &uris));
    let resources = documents.iter().map(|(uri, each)| (uri, draft(each.draft).create_resource_ref(&each.body)));
    let registry = match Registry::new().retriever(Unread).extend(resources).and_then(|builder| builder.prepare()) {
        Ok(registry) => registry,
        Err(error) => {
            let message = format!("the schemas cannot be linked for `validate`: {error}");
            return diagnostics.error(&Origin::default(), message, "correct that `$id` or `$ref`");
        }
    };

    let mut linker = Linker::new(&registry, &documents, model.project.assert_formats, diagnostics);
    let origins: Vec<Origin> = model
        .entries
        .iter()
        .map(|entry| entry.ty.named().and_then(|id| model.types.get(id)))
        .map(|def| def.map(|def| def.origin.clone()).unwrap_or_default())
        .collect();
    for (id, def) in &mut model.types {
        def.schema = def.schema.take().and_then(|uri| linker.root(&uri, id.as_str(), &def.origin));
    }
    for (entry, origin) in model.entries.iter_mut().zip(&origins) {
        let name = entry.input.as_ref().map_or_else(|| entry.name.clone(), |file| format!("{file}#{}", entry.name));
        entry.schema = entry.schema.take().and_then(|uri| linker.root(&uri, &name, origin));
    }
    model.rules = linker.finish();
}

fn draft(draft: Draft) -> referencing::Draft {
    match draft {
        Draft::V4 => referencing::Draft::Draft4,
        Draft::V6 => referencing::Draft::Draft6,
        Draft::V7 => referencing::Draft::Draft7,
        Draft::V2019 => referencing::Draft::Draft201909,
        Draft::V2020 => referencing::Draft::Draft202012,
    }
}

/// The reader has settled the draft, so `$schema` matters only if it can switch vocabularies off.
fn drop_unread_metaschema(document: &mut SchemaDocument, uris: &[String]) {
    let Some(body) = document.body.as_object_mut() else { return };
    let metaschema = body.get("$schema").and_then(Value::as_str).map(|uri| uri.trim_end_matches('#'));
    if document.draft < Draft::V2019 || !metaschema.is_some_and(|wanted| uris.iter().any(|uri| uri == wanted)) {
        body.shift_remove("$schema");
    }
}

/// Stands in for documents that the reader did not load, because no type reaches them.
struct Unread;

impl Retrieve for Unread {
    fn retrieve(&self, _: &Uri<String>) -> Result<Value, Box<dyn std::error::Error + Send + Sync>> {
        Ok(Value::Bool(true))
    }
}
