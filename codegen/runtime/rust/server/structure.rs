//! A CustomResourceDefinition's schema, which gives each place in a value exactly one schema.

use serde_json::Value;

use crate::Violation;

/// The schema of one place.
#[derive(Clone, Copy)]
pub(super) struct Structure<'a> {
    rules: &'a Value,
    pub(super) keywords: &'a Value,
}

/// A part of a value, with its schema and its JSON Pointer.
pub(super) struct Place<'a> {
    pub(super) structure: Structure<'a>,
    pub(super) value: &'a Value,
    pub(super) path: &'a str,
}

impl Place<'_> {
    /// A violation at the JSON Pointer `below`, which starts here.
    pub(super) fn violation(&self, below: &str, message: impl Into<String>) -> Violation {
        Violation { path: format!("{}{below}", self.path), message: message.into() }
    }
}

impl<'a> Structure<'a> {
    /// Steps past references, the `if` and `else` that let a value be `null`, and the double `not` around `metadata`.
    pub(super) fn new(rules: &'a Value, schema: &'a Value) -> Self {
        let inner = |schema: &&'a Value| match reference(schema) {
            Some(name) => rules.get(name),
            None => schema
                .get("else")
                .filter(|_| schema["if"]["type"] == "null")
                .or(schema["not"].get("not").filter(|_| schema.get("type").is_none())),
        };
        Self { rules, keywords: std::iter::successors(Some(schema), inner).take(64).last().unwrap_or(schema) }
    }

    pub(super) fn is_set(self, keyword: &str) -> bool {
        self.keywords[keyword] == true
    }

    pub(super) fn is_structural(self) -> bool {
        self.is_set("x-kubernetes-structural")
    }

    /// The names of the schemas that a shared type stands for, if a CustomResourceDefinition has one of them.
    pub(super) fn places(self) -> Vec<&'a str> {
        let only_any_of =
            self.keywords.as_object().filter(|keywords| keywords.len() == 1).map(|_| &self.keywords["anyOf"]);
        let places = only_any_of.and_then(Value::as_array).map_or(&[][..], Vec::as_slice);
        let is_custom = places.iter().any(|place| Self::new(self.rules, place).is_structural());
        places.iter().map(reference).collect::<Option<_>>().filter(|_| is_custom).unwrap_or_default()
    }

    /// Whether the value is a whole object, with an `apiVersion`, a `kind` and `metadata`.
    pub(super) fn is_resource(self) -> bool {
        self.keywords["x-kubernetes-scope"].is_string() || self.is_set("x-kubernetes-embedded-resource")
    }

    pub(super) fn properties(self) -> impl Iterator<Item = (&'a String, Self)> {
        let declared = self.keywords["properties"].as_object().into_iter().flatten();
        declared.map(move |(name, schema)| (name, Self::new(self.rules, schema)))
    }

    /// The schema of a member that is declared by name.
    pub(super) fn property(self, name: &str) -> Option<Self> {
        self.child(&self.keywords["properties"][name])
    }

    /// The schema of a member, whether it is declared by name or is a map's entry.
    pub(super) fn member(self, name: &str) -> Option<Self> {
        self.property(name).or_else(|| self.child(&self.keywords["additionalProperties"]))
    }

    pub(super) fn items(self) -> Option<Self> {
        self.child(&self.keywords["items"])
    }

    fn child(self, schema: &'a Value) -> Option<Self> {
        schema.is_object().then(|| Self::new(self.rules, schema))
    }

    /// Visits every place that has a schema and is not `null`, outermost first.
    pub(super) fn visit(self, value: &Value, path: &mut String, visit: &mut dyn FnMut(&Place<'_>)) {
        if value.is_null() {
            return;
        }
        visit(&Place { structure: self, value, path });
        let length = path.len();
        let mut enter = |name: &str, structure: Option<Self>, child: &Value| {
            path.push_str(&step(name));
            structure.inspect(|structure| structure.visit(child, path, visit));
            path.truncate(length);
        };
        match value {
            Value::Object(members) => members.iter().for_each(|(name, member)| enter(name, self.member(name), member)),
            Value::Array(items) => {
                items.iter().enumerate().for_each(|(index, item)| enter(&index.to_string(), self.items(), item));
            }
            _ => {}
        }
    }
}

fn reference(schema: &Value) -> Option<&str> {
    schema["$ref"].as_str()?.strip_prefix("#/$defs/")
}

/// One step of a JSON Pointer.
pub(super) fn step(name: &str) -> String {
    format!("/{}", name.replace('~', "~0").replace('/', "~1"))
}
