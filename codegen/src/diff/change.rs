//! What a change is, and the kinds of thing that it can break.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

/// Something that a change can break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Break {
    /// Old protobuf bytes under new code.
    ProtoOld,
    /// New protobuf bytes under old code.
    ProtoNew,
    /// Old JSON documents under new code.
    JsonOld,
    /// New JSON documents under old code.
    JsonNew,
    /// Calls between old and new gRPC peers.
    Grpc,
    /// Rust source.
    Rust,
    /// TypeScript source.
    TypeScript,
    /// Only code that lists every field, variant or method.
    Exhaustive,
}

impl Break {
    pub(crate) const ALL: [Self; 8] = [
        Self::ProtoOld,
        Self::ProtoNew,
        Self::JsonOld,
        Self::JsonNew,
        Self::Grpc,
        Self::Rust,
        Self::TypeScript,
        Self::Exhaustive,
    ];
    pub(crate) const PROTO: [Self; 2] = [Self::ProtoOld, Self::ProtoNew];
    pub(crate) const JSON: [Self; 2] = [Self::JsonOld, Self::JsonNew];
    pub(crate) const SOURCE: [Self; 2] = [Self::Rust, Self::TypeScript];

    /// Its name in `--fail-on` and in the JSON report.
    pub fn name(self) -> &'static str {
        match self {
            Self::ProtoOld => "proto-old",
            Self::ProtoNew => "proto-new",
            Self::JsonOld => "json-old",
            Self::JsonNew => "json-new",
            Self::Grpc => "grpc",
            Self::Rust => "rust",
            Self::TypeScript => "typescript",
            Self::Exhaustive => "exhaustive",
        }
    }
}

impl Serialize for Break {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// How much a change matters, least first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// It breaks nothing and offers nothing new.
    #[default]
    Neutral,
    /// It allows more. Old code may refuse data that makes use of it.
    Addition,
    /// Data or code that worked may stop working.
    Breaking,
}

/// One fact that differs between the two models.
#[derive(Clone, Debug)]
pub struct Detail {
    text: String,
    severity: Severity,
    breaks: BTreeSet<Break>,
}

impl Detail {
    /// Neutral until it is said to break something.
    pub fn new(text: impl Into<String>) -> Self {
        Self { text: text.into(), severity: Severity::Neutral, breaks: BTreeSet::new() }
    }

    pub fn addition(text: impl Into<String>) -> Self {
        Self { severity: Severity::Addition, ..Self::new(text) }
    }

    pub fn breaks(mut self, kinds: impl IntoIterator<Item = Break>) -> Self {
        for kind in kinds {
            self.severity = Severity::Breaking;
            self.breaks.insert(kind);
        }
        self
    }

    pub fn breaks_if(self, condition: bool, kind: Break) -> Self {
        self.breaks(condition.then_some(kind))
    }

    /// Records a break that comes with any addition, and so does not make it a breaking change.
    pub fn caveat_if(mut self, condition: bool, kind: Break) -> Self {
        self.breaks.extend(condition.then_some(kind));
        self
    }
}

/// Everything that changed about one type, service or package, or about one of its members.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// The type's id, or the name of the service or the package.
    #[serde(rename = "type")]
    pub subject: String,
    /// The field, value, variant or method, if the change is to one.
    #[serde(rename = "field")]
    pub member: Option<String>,
    /// How much it matters.
    pub severity: Severity,
    /// What changed, in words.
    pub description: String,
    /// What it can break.
    pub breaks: BTreeSet<Break>,
}

/// Gathers details into one change for each place.
#[derive(Default)]
pub struct Changes(BTreeMap<(String, Option<String>), Change>);

impl Changes {
    pub fn push(&mut self, subject: &str, member: Option<&str>, detail: Detail) {
        let (subject, member) = (subject.to_owned(), member.map(str::to_owned));
        let change = self.0.entry((subject.clone(), member.clone()));
        let change = change.or_insert_with(|| Change { subject, member, ..Change::default() });
        if !change.description.is_empty() {
            change.description.push_str("; ");
        }
        change.description.push_str(&detail.text);
        change.severity = change.severity.max(detail.severity);
        change.breaks.extend(detail.breaks);
    }

    pub fn extend(&mut self, subject: &str, member: Option<&str>, details: impl IntoIterator<Item = Detail>) {
        details.into_iter().for_each(|detail| self.push(subject, member, detail));
    }

    /// Whether this place already has a verdict at least as bad.
    pub fn covers(&self, subject: &str, member: Option<&str>, detail: &Detail) -> bool {
        let change = self.0.get(&(subject.to_owned(), member.map(str::to_owned)));
        change.is_some_and(|change| change.severity >= detail.severity && change.breaks.is_superset(&detail.breaks))
    }

    pub fn finish(self) -> Vec<Change> {
        self.0.into_values().collect()
    }
}

/// The note for something that has gained or lost its deprecation.
pub fn deprecation(old: bool, new: bool) -> Option<Detail> {
    (old != new).then(|| Detail::new(if new { "is now deprecated" } else { "is no longer deprecated" }))
}
