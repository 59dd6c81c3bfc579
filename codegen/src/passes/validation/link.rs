//! Gives each schema that a type or a reference names a rule of its own.

use std::collections::{BTreeMap, HashMap, VecDeque};

use percent_encoding::percent_decode_str;
use serde_json::{Map, Value, json};

use super::names::{self, Names};
use crate::{
    kubernetes,
    model::{RULE_PREFIX, SCHEMA_KEYWORDS, SCHEMA_LIST_KEYWORDS, SCHEMA_MAP_KEYWORDS, SchemaDocument},
};

/// The formats that both languages' validators check.
const FORMATS: [&str; 15] = [
    "date",
    "date-time",
    "duration",
    "email",
    "hostname",
    "ipv4",
    "ipv6",
    "json-pointer",
    "regex",
    "relative-json-pointer",
    "time",
    "uri",
    "uri-reference",
    "uri-template",
    "uuid",
];

/// A rule that has a name and is not yet written.
struct Pending<'m> {
    name: String,
    document: &'m str,
    schema: &'m Value,
    /// What stands in for the schema, if it is known by name.
    known: Option<Value>,
}

pub struct Linker<'m> {
    documents: &'m BTreeMap<String, SchemaDocument>,
    assert_formats: bool,
    names: Names,
    /// Rules' names, by the address of their schemas, since two may be spelled the same.
    named: HashMap<*const Value, String>,
    pending: VecDeque<Pending<'m>>,
}

impl<'m> Linker<'m> {
    pub fn new(documents: &'m BTreeMap<String, SchemaDocument>, assert_formats: bool) -> Self {
        Self { documents, assert_formats, names: Names::default(), named: HashMap::new(), pending: VecDeque::new() }
    }

    /// The name of the rule for the schema at an absolute URI. A new rule is named like `wanted`.
    pub fn rule_at(&mut self, uri: &str, wanted: &str) -> String {
        let (document, fragment) = uri.split_once('#').unwrap_or((uri, ""));
        let pointer = percent_decode_str(fragment).decode_utf8_lossy();
        let found = self.documents.get_key_value(document);
        let found = found.and_then(|(key, document)| Some((key, document.body.pointer(&pointer)?)));
        let (document, schema) = found.unwrap_or_else(|| unreachable!("the reader left {uri} dangling"));
        let name = self.named.entry(std::ptr::from_ref(schema)).or_insert_with(|| {
            let name = self.names.claim(wanted, uri);
            let known = wanted.rsplit(['#', '/']).next().and_then(kubernetes::rules::builtin);
            self.pending.push_back(Pending { name: name.clone(), document, schema, known });
            name
        });
        name.clone()
    }

    /// Writes every rule that was asked for, and those that they reach.
    pub fn finish(mut self) -> BTreeMap<String, Value> {
        let (mut rules, mut lenient) = (BTreeMap::new(), Vec::new());
        while let Some(Pending { name, document, schema, known }) = self.pending.pop_front() {
            lenient.extend(self.documents[document].kubernetes.then(|| name.clone()));
            rules.insert(name, known.unwrap_or_else(|| self.write(document, schema)));
        }
        kubernetes::rules::allow_nulls(&mut rules, &lenient);
        rules
    }

    fn write(&mut self, document: &str, schema: &Value) -> Value {
        let Some(keywords) = schema.as_object() else { return schema.clone() };
        let each = keywords.iter().filter_map(|(keyword, value)| {
            let linked = self.keyword(document, keyword, value)?;
            Some((keyword.clone(), linked))
        });
        let rule: Map<String, Value> = each.collect();
        if rule.is_empty() { Value::Bool(true) } else { rule.into() }
    }

    /// A keyword's value in a rule, unless it checks nothing.
    fn keyword(&mut self, document: &str, keyword: &str, value: &Value) -> Option<Value> {
        Some(match (keyword, value) {
            ("$defs", _) => return None,
            ("format", Value::String(name)) if !self.assert_formats || !FORMATS.contains(&name.as_str()) => {
                return None;
            }
            ("$ref", Value::String(target)) => {
                let uri = if target.starts_with('#') { format!("{document}{target}") } else { target.clone() };
                format!("{RULE_PREFIX}{}", self.rule_at(&uri, &names::for_uri(&uri))).into()
            }
            (_, schema) if SCHEMA_KEYWORDS.contains(&keyword) => self.subschema(document, schema),
            (_, Value::Array(list)) if SCHEMA_LIST_KEYWORDS.contains(&keyword) => {
                list.iter().map(|schema| self.subschema(document, schema)).collect()
            }
            (_, Value::Object(map)) if SCHEMA_MAP_KEYWORDS.contains(&keyword) => {
                map.iter().map(|(key, schema)| (key.clone(), self.subschema(document, schema))).collect()
            }
            _ => value.clone(),
        })
    }

    /// A schema inside another: a reference if it has a rule of its own, or else written out.
    fn subschema(&mut self, document: &str, schema: &Value) -> Value {
        match self.named.get(&std::ptr::from_ref(schema)) {
            Some(name) => json!({ "$ref": format!("{RULE_PREFIX}{name}") }),
            None => self.write(document, schema),
        }
    }
}
