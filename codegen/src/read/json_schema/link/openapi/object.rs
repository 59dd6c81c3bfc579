//! A place in an OpenAPI document, or in a file that it refers to.

use std::{collections::HashSet, rc::Rc};

use serde_json::Value;

use crate::{
    read::json_schema::{
        graph::FileId,
        link::{Place, library::Library, references::find},
    },
    source::{Document, Origin, pointer::join},
};

#[derive(Clone)]
pub struct Object {
    pub place: Place,
    document: Rc<Document>,
}

impl Object {
    pub fn at(library: &Library<'_, '_>, place: Place) -> Self {
        Self { document: library.files[place.0.0].document.clone(), place }
    }

    pub fn file(&self) -> FileId {
        self.place.0
    }

    /// `null` if there is nothing there.
    pub fn value(&self) -> &Value {
        referencing::pointer(&self.document.value, &self.place.1).unwrap_or(&Value::Null)
    }

    pub fn origin(&self) -> Origin {
        self.document.origin.join_pointer(&self.place.1)
    }

    pub fn child(&self, key: &str) -> Self {
        Self { place: (self.file(), join(&self.place.1, key)), document: self.document.clone() }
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
    pub fn entries(&self, key: &str, library: &mut Library<'_, '_>) -> Vec<(String, Self)> {
        self.get(key).map(|map| map.members(library)).unwrap_or_default()
    }

    /// Its own members. It may be a reference to them.
    pub fn members(self, library: &mut Library<'_, '_>) -> Vec<(String, Self)> {
        let Some(map) = self.resolve(library) else { return Vec::new() };
        let keys = map.value().as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
        keys.map(|(key, _)| (key.clone(), map.child(key))).collect()
    }

    /// The items of a member that is a list.
    pub fn items(&self, key: &str, library: &mut Library<'_, '_>) -> Vec<Self> {
        let Some(list) = self.get(key).and_then(|list| list.follow(library)) else { return Vec::new() };
        let Some(items) = list.value().as_array() else {
            library.diagnostics.error(&list.origin(), format!("`{key}` is not a list"), "start each entry with `- `");
            return Vec::new();
        };
        (0..items.len()).map(|index| list.child(&index.to_string())).collect()
    }

    /// The object behind any `$ref`s. A value of another kind is reported.
    pub fn resolve(self, library: &mut Library<'_, '_>) -> Option<Self> {
        let object = self.follow(library)?;
        if !object.value().is_object() {
            let help = "write one as the OpenAPI specification describes, or a `$ref` to one";
            library.diagnostics.error(&object.origin(), "an object belongs here", help);
            return None;
        }
        Some(object)
    }

    fn follow(mut self, library: &mut Library<'_, '_>) -> Option<Self> {
        let mut seen = HashSet::new();
        while let Some(reference) = self.value()["$ref"].as_str() {
            let at = self.origin().join("$ref");
            if !seen.insert(self.place.clone()) {
                library.diagnostics.error(&at, "this reference leads back to itself", "point it at a real object");
                return None;
            }
            let found = find(library, &self.place, reference, &at);
            let place = library.diagnostics.take(found)?;
            self = Self::at(library, place);
        }
        Some(self)
    }
}
