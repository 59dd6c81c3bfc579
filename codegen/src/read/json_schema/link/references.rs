//! Resolves references, dynamic ones included.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{Address, Linker, documents::Documents, index::RECURSIVE_ANCHOR, uris};
use crate::{
    diagnostic::{Diagnostic, did_you_mean},
    read::json_schema::graph::{FileId, NodeId},
    source::{
        Origin,
        pointer::{self, join},
    },
};

/// The outermost dynamic anchor of each name, on the way to a schema.
pub type DynamicScope = BTreeMap<String, Address>;

/// Each scope may copy every schema, so their number is bounded.
const MAX_SCOPES: usize = 256;

impl Linker<'_, '_> {
    /// The scope after entering the resource that a place is in.
    pub(super) fn enter(&mut self, scope: usize, file: FileId, pointer: &str) -> usize {
        let loaded = &self.documents.files[file.0];
        let anchors = &loaded.index.around(pointer).dynamic_anchors;
        if anchors.keys().all(|name| self.scopes[scope].contains_key(name)) {
            return scope;
        }
        let mut entered = self.scopes[scope].clone();
        for (name, pointer) in anchors {
            entered.entry(name.clone()).or_insert_with(|| Address { file, pointer: pointer.clone() });
        }
        if self.scopes.len() > MAX_SCOPES && !self.scopes.contains(&entered) {
            self.documents.diagnostics.error(
                &loaded.document.origin,
                format!("dynamic anchors combine in more than {MAX_SCOPES} ways"),
                "replace some `$dynamicAnchor`s and `$dynamicRef`s with `$anchor`s and `$ref`s",
            );
            return scope;
        }
        let (entered, is_new) = self.scopes.insert_full(entered);
        if is_new {
            // The node that is about to be made.
            self.openers.push(NodeId(self.graph.nodes.len()));
        }
        entered
    }

    /// The target of `$ref`, `$dynamicRef` or `$recursiveRef`. One with no target is noted.
    pub(super) fn follow(
        &mut self,
        from: NodeId,
        scope: usize,
        keyword: &str,
        reference: &str,
        at: &Origin,
    ) -> Option<NodeId> {
        let found = self.find(from, reference, at);
        let Address { file, pointer } = found.map_err(|problem| self.graph.dangling.push((from, problem))).ok()?;
        let name = match keyword {
            "$dynamicRef" => reference.split_once('#').map(|(_, name)| name),
            "$recursiveRef" => Some(RECURSIVE_ANCHOR),
            _ => None,
        };
        let anchors = &self.documents.files[file.0].index.around(&pointer).dynamic_anchors;
        let dynamic = name.filter(|name| anchors.get(*name) == Some(&pointer));
        let outermost = dynamic.and_then(|name| self.scopes[scope].get(name)).cloned();
        Some(self.target(outermost.unwrap_or(Address { file, pointer }), scope))
    }

    pub(super) fn find(&mut self, from: NodeId, reference: &str, at: &Origin) -> Result<Address, Diagnostic> {
        let from = &self.graph[from];
        find(&mut self.documents, &Address::of(from), reference, at)
    }
}

/// The place that a reference names, leaving dynamic scopes aside.
pub fn find(
    documents: &mut Documents<'_, '_>,
    from: &Address,
    reference: &str,
    at: &Origin,
) -> Result<Address, Diagnostic> {
    let (uri, fragment) = reference.split_once('#').unwrap_or((reference, ""));
    let (file, base) = documents.resolve(from.file, &from.pointer, uri, at)?;
    let loaded = &documents.files[file.0];
    let fragment = uris::unescape(fragment);
    // Each suggestion is a search through every name, so only the first misses get one.
    let suggests = documents.misses.get() < 100;
    let missing = |help| {
        documents.misses.update(|misses| misses + 1);
        Diagnostic::error(at, format!("`{reference}` does not exist"), help)
    };
    if !fragment.is_empty() && !fragment.starts_with('/') {
        let anchors = &loaded.index.around(&base).anchors;
        let help = || {
            let names: Vec<String> =
                anchors.keys().take_while(|_| suggests).map(|name| format!("{uri}#{name}")).collect();
            let otherwise = "declare that anchor, or start a JSON Pointer with `#/`";
            did_you_mean(reference, names.iter().map(String::as_str), otherwise)
        };
        return anchors
            .get(&*fragment)
            .map(|pointer| Address { file, pointer: pointer.clone() })
            .ok_or_else(|| missing(help()));
    }
    let exists = |pointer: &String| pointer::get(&loaded.document.value, pointer).is_some();
    // Tools that put an `$id` on every definition still point from the top of the file.
    let from_top = uri.is_empty().then(|| fragment.to_string());
    let pointer = [format!("{base}{fragment}")].into_iter().chain(from_top).find(exists);
    let root = || pointer::get(&loaded.document.value, &base).filter(|_| suggests).unwrap_or(&Value::Null);
    pointer.map(|pointer| Address { file, pointer }).ok_or_else(|| missing(remedy(root(), uri, &fragment)))
}

/// What to do about a pointer that leads nowhere.
fn remedy(root: &Value, uri: &str, pointer: &str) -> String {
    const HOLDERS: [&str; 3] = ["/$defs", "/definitions", "/components/schemas"];
    let parent = pointer::parent(pointer).unwrap_or_default();
    let key = pointer::last_step(pointer).unwrap_or_default();
    let closest = [parent].into_iter().chain(HOLDERS).find_map(|holder| {
        let keys = root.pointer(holder)?.as_object()?.keys();
        Some(join(holder, crate::diagnostic::closest(&key, keys.map(String::as_str))?))
    });
    match closest {
        Some(closest) => format!("change it to `{uri}#{closest}`"),
        None => "add that definition, or correct the reference".to_owned(),
    }
}
