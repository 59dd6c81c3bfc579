//! Random JSON Schemas.

use fastrand::Rng;
use serde_json::{Map, Value, json};

use super::{
    documents::any,
    text::{self, pick},
};

const TYPES: [&str; 7] = ["string", "integer", "number", "boolean", "null", "object", "array"];

struct Maker<'a> {
    rng: &'a mut Rng,
    is_draft7: bool,
    names: Vec<&'static str>,
}

/// A root and a few definitions that refer to each other.
pub fn document(rng: &mut Rng) -> Value {
    let (is_draft7, names) = (rng.bool(), text::type_names(rng, 3));
    let mut maker = Maker { rng, is_draft7, names: names.clone() };
    let definitions: Map<String, Value> =
        names.iter().enumerate().map(|(index, name)| (name.to_string(), maker.schema(2, index))).collect();
    let mut root = maker.schema(3, names.len());
    if !root.is_object() {
        root = json!({ "allOf": [root] });
    }
    root["$schema"] = if is_draft7 {
        "http://json-schema.org/draft-07/schema#"
    } else {
        "https://json-schema.org/draft/2020-12/schema"
    }
    .into();
    root[maker.definitions()] = definitions.into();
    root
}

impl Maker<'_> {
    fn definitions(&self) -> &'static str {
        if self.is_draft7 { "definitions" } else { "$defs" }
    }

    /// In place, a schema may refer only to the first `earlier` definitions, so that no loop is empty.
    fn schema(&mut self, depth: usize, earlier: usize) -> Value {
        let mut schema = match self.rng.u8(..if depth == 0 { 8 } else { 20 }) {
            0 if self.rng.u8(..3) == 0 => return self.rng.bool().into(),
            0..=5 => self.scalar(),
            6 | 7 if earlier == 0 => self.scalar(),
            6 | 7 => json!({ "$ref": format!("#/{}/{}", self.definitions(), pick(self.rng, &self.names[..earlier])) }),
            8..=13 => self.object(depth - 1),
            14 | 15 => self.array(depth - 1),
            16 => self.tagged(depth - 1),
            _ => self.applicator(depth - 1, earlier),
        };
        if depth > 0 && self.rng.u8(..4) == 0 {
            join(&mut schema, self.applicator(depth - 1, earlier));
        }
        match self.rng.u8(..12) {
            0 => schema["description"] = text::prose(self.rng).into(),
            1 => schema["title"] = text::type_names(self.rng, 1)[0].into(),
            2 => schema["default"] = any(self.rng, 1),
            _ => {}
        }
        schema
    }

    /// A schema for a member or an item, where recursion is fine.
    fn inner(&mut self, depth: usize) -> Value {
        self.schema(depth, self.names.len())
    }

    fn scalar(&mut self) -> Value {
        let rng = &mut *self.rng;
        match rng.u8(..12) {
            0 => json!({ "enum": rng.choose_multiple(["a", "A", "b", "", "+", "1"], 3) }),
            1 => json!({ "enum": [any(rng, 1), "other"] }),
            2 => json!({ "const": any(rng, 1) }),
            3 => json!({ "type": rng.choose_multiple(TYPES, 2) }),
            4 => json!({ "type": pick(rng, &["integer", "number"]), "minimum": 0, "maximum": 7 }),
            5 => json!({ "type": "string", "pattern": "^[ab]", "maxLength": 1 }),
            6 => json!({ "minLength": 1 }),
            _ => json!({ "type": pick(rng, &TYPES[..4]) }),
        }
    }

    fn typed(&mut self, name: &str) -> Value {
        match self.rng.u8(..6) {
            0 => json!({}),
            1 => json!({ "type": [name, pick(self.rng, &["null", "string"])] }),
            _ => json!({ "type": name }),
        }
    }

    fn object(&mut self, depth: usize) -> Value {
        let mut schema = self.typed("object");
        for _ in 0..self.rng.u8(..4) {
            let name = text::member(self.rng);
            schema["properties"][name] = self.inner(depth);
        }
        let names = schema["properties"].as_object().cloned().unwrap_or_default();
        schema["required"] = names.keys().filter(|_| self.rng.u8(..3) == 0).cloned().collect();
        schema["properties"] = names.into();
        match self.rng.u8(..10) {
            0 => schema["additionalProperties"] = false.into(),
            1 | 2 => schema["additionalProperties"] = self.inner(depth),
            3 if !self.is_draft7 => schema["unevaluatedProperties"] = self.inner(0),
            _ => {}
        }
        while self.rng.u8(..5) == 0 {
            let pattern = pick(self.rng, &["^x-", "^[a-z]+$", "a", ".*"]);
            schema["patternProperties"][pattern] = self.inner(depth);
        }
        schema
    }

    fn array(&mut self, depth: usize) -> Value {
        let mut schema = self.typed("array");
        let (positions, tail) = if self.is_draft7 { ("items", "additionalItems") } else { ("prefixItems", "items") };
        if self.rng.u8(..3) > 0 {
            schema["items"] = self.inner(depth);
            return schema;
        }
        schema[positions] = json!([self.inner(depth), self.inner(0)]);
        if self.rng.bool() {
            schema[tail] = self.inner(0);
        }
        schema
    }

    fn tagged(&mut self, depth: usize) -> Value {
        let variants = ["a", "b", "A"].map(|tag| {
            let mut variant = self.object(depth);
            variant["properties"]["kind"] =
                if self.rng.bool() { json!({ "const": tag }) } else { json!({ "enum": [tag] }) };
            variant
        });
        json!({ pick(self.rng, &["oneOf", "anyOf"]): variants })
    }

    fn applicator(&mut self, depth: usize, earlier: usize) -> Value {
        let mut branch = || match self.rng.u8(..6) {
            0 => json!({ "required": [text::member(self.rng)] }),
            1 | 2 => self.object(depth),
            _ => self.schema(depth, earlier),
        };
        let [one, two, three] = [branch(), branch(), branch()];
        match self.rng.u8(..9) {
            0 | 1 => json!({ "allOf": [one, two] }),
            2 | 3 => json!({ "anyOf": [one, two, three] }),
            4 | 5 => json!({ "oneOf": [one, two] }),
            6 => json!({ "if": one, "then": two, "else": three }),
            7 => json!({ if self.is_draft7 { "dependencies" } else { "dependentSchemas" }: { "kind": one } }),
            _ => json!({ "not": one }),
        }
    }
}

fn join(schema: &mut Value, more: Value) {
    if let (Value::Object(schema), Value::Object(more)) = (schema, more) {
        schema.extend(more);
    }
}
