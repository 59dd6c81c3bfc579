//! What a change is, and the kinds of thing that it can break.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

/// Something that a change can break.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    /// Requests to an API server for a resource kind.
    Requests,
    /// Perhaps anything: `diff` cannot judge the change.
    Unjudged,
}

impl Break {
    pub(crate) const ALL: [Self; 10] = [
        Self::ProtoOld,
        Self::ProtoNew,
        Self::JsonOld,
        Self::JsonNew,
        Self::Grpc,
        Self::Rust,
        Self::TypeScript,
        Self::Exhaustive,
        Self::Requests,
        Self::Unjudged,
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
            Self::Requests => "requests",
            Self::Unjudged => "unjudged",
        }
    }
}

impl Serialize for Break {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

/// How much a change matters, least first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Severity {
    /// It breaks nothing and offers nothing new.
    #[default]
    Neutral,
    /// It changes no generated code, and `diff` cannot judge what else it does.
    Unjudged,
    /// It allows more. Old code may refuse data that makes use of it.
    Addition,
    /// Data or code that worked may stop working.
    Breaking,
}

/// One fact that differs between the two models.
#[derive(Clone, Debug)]
pub struct Detail {
    text: String,
    /// Its severity if it breaks nothing.
    least: Severity,
    breaks: BTreeSet<Break>,
    /// The breaks that come with any addition, and so do not make it a breaking change.
    caveats: BTreeSet<Break>,
    /// What it does to protobuf bytes shows in a gRPC call.
    is_in_calls: bool,
}

impl Detail {
    /// Neutral until it is said to break something.
    pub fn new(text: impl Into<String>) -> Self {
        let (breaks, caveats) = Default::default();
        Self { text: text.into(), least: Severity::Neutral, breaks, caveats, is_in_calls: true }
    }

    pub fn addition(text: impl Into<String>) -> Self {
        Self { least: Severity::Addition, ..Self::new(text) }
    }

    /// A change that leaves the generated code as it is, and that cannot be judged.
    pub fn unjudged(text: impl Into<String>) -> Self {
        Self { least: Severity::Unjudged, ..Self::new(text) }.caveat_if(true, Break::Unjudged)
    }

    /// A change to the model that cannot be judged.
    pub fn unknown(text: impl Into<String>) -> Self {
        Self::new(text).breaks(Break::ALL)
    }

    pub fn breaks(mut self, kinds: impl IntoIterator<Item = Break>) -> Self {
        self.breaks.extend(kinds);
        self
    }

    pub fn breaks_if(self, condition: bool, kind: Break) -> Self {
        self.breaks(condition.then_some(kind))
    }

    /// Records a break that comes with any addition, and so does not make it a breaking change.
    pub fn caveat_if(mut self, condition: bool, kind: Break) -> Self {
        self.caveats.extend(condition.then_some(kind));
        self
    }

    /// It is about a message's name or its envelope, neither of which a call carries.
    pub fn outside_calls(self) -> Self {
        Self { is_in_calls: false, ..self }
    }

    fn severity(&self) -> Severity {
        if self.breaks.is_empty() { self.least } else { Severity::Breaking }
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
pub struct Changes {
    /// The kinds of thing that the project has, and so can break.
    kinds: BTreeSet<Break>,
    by_place: BTreeMap<(String, Option<String>), Change>,
    /// The types with a change that calls can notice, each with whether that is a break or only a caveat.
    changed_bytes: BTreeSet<(bool, String)>,
}

impl Changes {
    pub fn new(kinds: BTreeSet<Break>) -> Self {
        Self { kinds, by_place: BTreeMap::new(), changed_bytes: BTreeSet::new() }
    }

    pub fn has(&self, kind: Break) -> bool {
        self.kinds.contains(&kind)
    }

    pub fn push(&mut self, subject: &str, member: Option<&str>, mut detail: Detail) {
        // Such a detail is about a box, a derive or a name that only Rust has.
        if detail.breaks.iter().eq(&[Break::Rust]) && !self.has(Break::Rust) {
            return;
        }
        for (kinds, is_breaking) in [(&mut detail.breaks, true), (&mut detail.caveats, false)] {
            kinds.retain(|kind| self.has(*kind));
            if detail.is_in_calls && Break::PROTO.iter().any(|kind| kinds.contains(kind)) {
                self.changed_bytes.insert((is_breaking, subject.to_owned()));
            }
        }
        let (subject, member) = (subject.to_owned(), member.map(str::to_owned));
        let change = self.by_place.entry((subject.clone(), member.clone()));
        let change = change.or_insert_with(|| Change { subject, member, ..Change::default() });
        if !change.description.is_empty() {
            change.description.push_str("; ");
        }
        change.description.push_str(&detail.text);
        change.severity = change.severity.max(detail.severity());
        change.breaks.extend(detail.breaks.into_iter().chain(detail.caveats));
    }

    pub fn extend(&mut self, subject: &str, member: Option<&str>, details: impl IntoIterator<Item = Detail>) {
        details.into_iter().for_each(|detail| self.push(subject, member, detail));
    }

    /// Whether this place already has a verdict at least as bad.
    pub fn covers(&self, subject: &str, member: Option<&str>, detail: &Detail) -> bool {
        self.by_place.get(&(subject.to_owned(), member.map(str::to_owned))).is_some_and(|change| {
            change.severity >= detail.severity() && change.breaks.is_superset(&(&detail.breaks | &detail.caveats))
        })
    }

    /// The ids of the types whose bytes break, or else of those with a caveat about their bytes.
    pub fn with_changed_bytes(&self, is_breaking: bool) -> impl Iterator<Item = &str> {
        self.changed_bytes.iter().filter(move |(each, _)| *each == is_breaking).map(|(_, id)| id.as_str())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Change> {
        self.by_place.values()
    }

    pub fn finish(self) -> Vec<Change> {
        self.by_place.into_values().collect()
    }
}

/// The note for something that has gained or lost its deprecation.
pub fn deprecation(old: bool, new: bool) -> Option<Detail> {
    (old != new).then(|| Detail::new(if new { "is now deprecated" } else { "is no longer deprecated" }))
}
