//! What `validate` checks against.

use std::collections::BTreeMap;

use serde_json::Value;

use super::Plan;
use crate::{
    kubernetes::server,
    model::{rule_reference, subschemas},
};

/// The model's schemas that are in use, by name.
///
/// Each is a draft 2020-12 schema with no annotations. It has a `format` only where that is to be checked.
/// One from a CustomResourceDefinition also has the keywords of [`kubernetes::server`](crate::kubernetes::server).
pub type Rules = BTreeMap<String, Value>;

impl Plan {
    /// Whether some rule is a CustomResourceDefinition's, and so needs the checks of an API server.
    pub fn has_server_rules(&self) -> bool {
        self.rules.values().any(server::is_structural)
    }

    /// Whether `validate` can check some CEL rule.
    pub fn has_cel_rules(&self) -> bool {
        self.has_server_rules() && self.rules.values().any(server::has_programs)
    }

    /// The rules that a library's types and entries reach.
    pub fn library_rules(&self, library: &str) -> BTreeMap<&str, &Value> {
        let types = self.all().filter(|def| def.library() == library);
        let entries = self.entries.iter().filter(|entry| self.entry_library(entry) == Some(library));
        let roots = types.map(|each| &each.def.schema).chain(entries.map(|entry| &entry.schema));

        let mut names: Vec<&str> = roots.filter_map(Option::as_deref).collect();
        let mut reached = BTreeMap::new();
        while let Some(name) = names.pop() {
            let rule = &self.rules[name];
            let mut schemas = if reached.insert(name, rule).is_none() { vec![rule] } else { Vec::new() };
            while let Some(schema) = schemas.pop() {
                names.extend(rule_reference(schema));
                schemas.extend(subschemas(schema));
            }
        }
        reached
    }
}
