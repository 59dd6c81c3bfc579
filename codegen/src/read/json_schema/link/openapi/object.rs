//! A place in an OpenAPI document, or in a file that it refers to.

use std::{collections::HashSet, rc::Rc};

use serde_json::Value;

use crate::{
    read::json_schema::{
        graph::FileId,
        link::{Address, documents::Documents, references::find},
    },
    source::{
        Document, Origin,
        pointer::{self, join},
    },
};

#[derive(Clone)]
pub struct Object {
    pub place: Address,
    document: Rc<Document>,
}

impl Object {
    pub fn at(documents: &Documents<'_, '_>, place: Address) -> Self {
        Self { document: documents.files[place.file.0].document.clone(), place }
    }

    pub fn file(&self) -> FileId {
        self.place.file
    }

    /// `null` if there is nothing there.
    pub fn value(&self) -> &Value {
        pointer::get(&self.document.value, &self.place.pointer).unwrap_or(&Value::Null)
    }

    pub fn origin(&self) -> Origin {
        self.document.origin.join_pointer(&self.place.pointer)
    }

    pub fn child(&self, key: &str) -> Self {
        let place = Address { file: self.file(), pointer: join(&self.place.pointer, key) };
        Self { place, document: self.document.clone() }
    }

    /// A member, unless it is absent or `null`.
    pub fn get(&self, key: &str) -> Option<Self> {
        (!self.value()[key].is_null()).then(|| self.child(key))
    }

    /// A member that is a string with something in it.
    pub fn text(&self, key: &str) -> Option<&str> {
        self.value()[key].as_str().filter(|text| !text.trim().is_empty())
    }

    pub fn is_set(&self, key: &str) -> bool {
        self.value()[key] == true
    }

    /// The entries of a member that is a map.
    pub fn entries(&self, key: &str, documents: &mut Documents<'_, '_>) -> Vec<(String, Self)> {
        self.get(key).map(|map| map.members(documents)).unwrap_or_default()
    }

    /// Its own members. It may be a reference to them.
    pub fn members(self, documents: &mut Documents<'_, '_>) -> Vec<(String, Self)> {
        let Some(map) = self.resolve(documents) else { return Vec::new() };
        let keys = map.value().as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
        keys.map(|(key, _)| (key.clone(), map.child(key))).collect()
    }

    /// The items of a member that is a list.
    pub fn items(&self, key: &str, documents: &mut Documents<'_, '_>) -> Vec<Self> {
        let Some(list) = self.get(key).and_then(|list| list.follow(documents)) else { return Vec::new() };
        let Some(items) = list.value().as_array() else {
            documents.diagnostics.error(&list.origin(), format!("`{key}` is not a list"), "start each entry with `- `");
            return Vec::new();
        };
        (0..items.len()).map(|index| list.child(&index.to_string())).collect()
    }

    /// The object behind any `$ref`s. A value of another kind is reported.
    pub fn resolve(self, documents: &mut Documents<'_, '_>) -> Option<Self> {
        let object = self.follow(documents)?;
        if !object.value().is_object() {
            let help = "write one as the OpenAPI specification describes, or a `$ref` to one";
            documents.diagnostics.error(&object.origin(), "an object belongs here", help);
            return None;
        }
        Some(object)
    }

    fn follow(mut self, documents: &mut Documents<'_, '_>) -> Option<Self> {
        let mut seen = HashSet::new();
        while let Some(reference) = self.value()["$ref"].as_str() {
            let at = self.origin().join("$ref");
            if !seen.insert(self.place.clone()) {
                documents.diagnostics.error(&at, "this reference leads back to itself", "point it at a real object");
                return None;
            }
            let found = find(documents, &self.place, reference, &at);
            let place = documents.diagnostics.take(found)?;
            self = Self::at(documents, place);
        }
        Some(self)
    }
}
