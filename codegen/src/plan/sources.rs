//! What `diff` needs to know about a run beyond its model.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Plan;

/// What the inputs say that the model does not record, by each file's portable name.
pub type Unread = BTreeMap<String, Places>;

/// Each place in a file, with its value as JSON text if that is short, or else with `#` and a hash.
pub type Places = BTreeMap<String, String>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    Rust,
    TypeScript,
}

impl Plan {
    /// A plan that names no language may be used with any.
    pub fn has_language(&self, language: Language) -> bool {
        self.languages.is_empty() || self.languages.contains(&language)
    }
}
