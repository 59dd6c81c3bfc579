//! Applies the config's patches, and reports the ones that no longer apply.
//!
//! A JSON Schema is patched as a document, before it is read, so that its types and `validate`
//! see the same schema.

mod document;
mod message;
pub mod suggest;

use serde_json::{Map, Value};

use crate::{
    config::{Config, Patch},
    diagnostic::{Diagnostic, Diagnostics},
    model::Model,
    source::{Document, Origin},
};

/// The config's patches, and what became of each.
pub struct Patches<'a> {
    config: &'a Config,
    outcomes: Vec<PatchResult>,
}

enum PatchResult {
    /// Nothing has the patch's name.
    Missing,
    /// Upstream already says what the patch sets.
    Needless(Origin),
    /// Upstream says neither what the patch expects nor what it sets.
    Changed(Origin, Map<String, Value>),
    /// The patch has a key that protobuf fields do not.
    Unknown(String),
    Applied,
}

impl PatchResult {
    /// `current` gives the value that upstream has for a keyword.
    fn of(patch: &Patch, origin: Origin, current: impl Fn(&str) -> Option<Value>) -> Self {
        let holds =
            |keywords: &Map<String, Value>| keywords.iter().all(|(key, value)| current(key).as_ref() == Some(value));
        if holds(&patch.set) && patch.removed().all(|key| current(key).is_none()) {
            return Self::Needless(origin);
        }
        let added = patch.set.keys().filter(|key| !patch.expect.contains_key(*key));
        let is_unset = |key: &String| current(key).is_none_or(|value| key == "required" && value == false);
        if holds(&patch.expect) && added.clone().all(is_unset) {
            return Self::Applied;
        }
        Self::Changed(
            origin,
            patch.expect.keys().chain(added).filter_map(|key| Some((key.clone(), current(key)?))).collect(),
        )
    }
}

impl Patch {
    /// The keywords that it takes away.
    fn removed(&self) -> impl Iterator<Item = &String> {
        self.expect.keys().filter(|key| !self.set.contains_key(*key))
    }

    fn target(&self) -> String {
        self.schema.iter().chain(&self.field).map(String::as_str).collect::<Vec<_>>().join(".")
    }
}

impl<'a> Patches<'a> {
    pub fn new(config: &'a Config) -> Self {
        Self { config, outcomes: config.patch.iter().map(|_| PatchResult::Missing).collect() }
    }

    /// Corrects a document as it was read, before any dialect is resolved.
    pub fn apply_to_document(&mut self, document: &mut Document) {
        for (patch, outcome) in self.config.patch.iter().zip(&mut self.outcomes) {
            if let Some(new) = document::apply(patch, document)
                && !matches!(outcome, PatchResult::Applied)
            {
                *outcome = new;
            }
        }
    }

    /// Corrects the protobuf fields that patches name, where no JSON Schema has that name.
    pub fn apply_to_messages(&mut self, model: &mut Model) {
        for (patch, outcome) in self.config.patch.iter().zip(&mut self.outcomes) {
            if matches!(outcome, PatchResult::Missing) {
                *outcome = message::apply(patch, model).unwrap_or(PatchResult::Missing);
            }
        }
    }

    /// Reports each patch that did not apply.
    pub fn finish(self, diagnostics: &mut Diagnostics) {
        // A file that could not be read may well hold what a patch names.
        let is_complete = !diagnostics.has_errors();
        for (index, (patch, outcome)) in self.config.patch.iter().zip(self.outcomes).enumerate() {
            let (origin, target) = (self.config.at(&["patch", &index.to_string()]), patch.target());
            let error = |message: String, help: &str| Diagnostic::error(&origin, message, help);
            diagnostics.push(match outcome {
                _ if target.is_empty() => error("this patch names nothing".into(), "give it a `field` or a `schema`"),
                _ if patch.why.trim().is_empty() => {
                    error("this patch gives no reason".into(), "say in `why` what is wrong upstream")
                }
                PatchResult::Missing if is_complete => error(
                    format!("the patch's target `{target}` does not exist"),
                    "correct its name, or remove the patch",
                ),
                PatchResult::Needless(upstream) => {
                    error(format!("the patch of `{target}` is no longer needed"), "remove it")
                        .also(&upstream, "upstream already says this")
                }
                PatchResult::Changed(upstream, found) => {
                    let message =
                        format!("the patch of `{target}` no longer applies: upstream has {}", Value::Object(found));
                    error(message, "remove the patch if upstream is right now, or else update `expect`")
                        .also(&upstream, "upstream")
                }
                PatchResult::Unknown(key) => {
                    let help = "set `required` to true or false, or `json_name` to a name that no other field has";
                    error(format!("cannot patch `{key}` in this way on the protobuf field `{target}`"), help)
                }
                PatchResult::Missing | PatchResult::Applied => continue,
            });
        }
    }
}
