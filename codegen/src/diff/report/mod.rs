//! The result of a comparison, and the bump that it calls for.

mod markdown;
mod rows;
mod text;

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

pub(super) use self::rows::is_api_version;
use super::change::{Break, Change, Severity};
use crate::{diagnostic::count, plan::Plan};

/// Every change between two models. Its serde form is the JSON report.
#[derive(Debug, Serialize)]
pub struct Report {
    format: u32,
    bump: Bump,
    /// The old version after that bump.
    version: Option<String>,
    #[serde(skip)]
    old_version: String,
    /// How many changes break each kind of thing.
    breaks: BTreeMap<Break, usize>,
    changes: Vec<Change>,
    /// The files that are new, gone or different.
    changed_inputs: BTreeSet<String>,
    /// The tables of `schemaweld.toml` that give renamed types their old names.
    #[serde(skip_serializing_if = "String::is_empty")]
    keep_names: String,
    /// The changes as people are shown them.
    #[serde(skip)]
    rows: Vec<Change>,
    /// The kinds of thing that the project has.
    #[serde(skip)]
    kinds: BTreeSet<Break>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Bump {
    None,
    Patch,
    Minor,
    Major,
}

const KEEP_NAMES: &str = "To keep the old names, add this to the config:";

const SECTIONS: [(Severity, &str); 4] = [
    (Severity::Breaking, "Breaking changes"),
    (Severity::Unjudged, "Changes that diff cannot judge"),
    (Severity::Addition, "Additions"),
    (Severity::Neutral, "Other changes"),
];

impl Report {
    pub(super) fn new(
        old: &Plan,
        new: &Plan,
        kinds: BTreeSet<Break>,
        changes: Vec<Change>,
        keep_names: String,
    ) -> Self {
        let bump = match changes.iter().map(|change| change.severity).max() {
            Some(Severity::Breaking) => Bump::Major,
            Some(Severity::Addition) => Bump::Minor,
            None if old.inputs == new.inputs => Bump::None,
            _ => Bump::Patch,
        };
        let tally = |kind| (kind, changes.iter().filter(|change| change.breaks.contains(&kind)).count());
        let old_version = old.layout.project.npm.version.clone();
        let breaks = Break::ALL.map(tally).into();
        let names = old.inputs.keys().chain(new.inputs.keys());
        let changed_inputs = names.filter(|name| old.inputs.get(*name) != new.inputs.get(*name)).cloned().collect();
        let (version, rows) = (next_version(&old_version, bump), rows::folded(&changes));
        Self { format: 1, bump, version, old_version, breaks, changes, changed_inputs, keep_names, rows, kinds }
    }

    /// The changes, in the order of their subjects and members.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// Whether a change is more than an addition.
    pub fn is_breaking(&self) -> bool {
        self.bump == Bump::Major
    }

    /// Whether any change breaks this, even one that is only an addition.
    pub fn breaks(&self, kind: Break) -> bool {
        self.breaks[&kind] > 0
    }

    /// The report as `schemaweld diff --format json` prints it.
    pub fn to_json(&self) -> String {
        serde_json::to_string_pretty(self).expect("every key of a report is a string")
    }

    fn section(&self, severity: Severity) -> Vec<&Change> {
        self.rows.iter().filter(|change| change.severity == severity).collect()
    }

    /// What to say if there is no change to list.
    fn without_changes(&self) -> String {
        const SHOWN: usize = 5;
        let mut names: Vec<String> =
            self.changed_inputs.iter().take(SHOWN).map(|name| format!("`{}`", printable(name))).collect();
        names.extend(
            (self.changed_inputs.len() > SHOWN).then(|| format!("and {} more", self.changed_inputs.len() - SHOWN)),
        );
        match names.join(", ") {
            none if none.is_empty() => "No type or service changed.".to_owned(),
            names => format!(
                "{names} changed, but gives the same types and rules. `diff` cannot judge the rest, such as descriptions, \
                 comments and definitions that are not generated."
            ),
        }
    }

    /// One line for each kind of break: what it is, and how it fares.
    fn verdicts(&self) -> impl Iterator<Item = (&'static str, String)> {
        let unjudged = self.rows.iter().filter(|row| row.breaks.contains(&Break::Unjudged)).count();
        let unjudged = (unjudged > 0)
            .then(|| ("Not judged", format!("{}, which may break any of these", count(unjudged, "change"))));
        let judged = self.kinds.iter().copied().filter(|kind| !matches!(kind, Break::Exhaustive | Break::Unjudged));
        let judged = judged.map(|kind| {
            let (title, fine) = match kind {
                Break::ProtoOld => ("Protobuf bytes, old data under new code", "stay readable"),
                Break::ProtoNew => ("Protobuf bytes, new data under old code", "stay readable"),
                Break::JsonOld => ("JSON documents, old data under new code", "stay readable"),
                Break::JsonNew => ("JSON documents, new data under old code", "stay readable"),
                Break::Grpc => ("gRPC calls", "still work"),
                Break::Requests => ("Requests to an API server", "still work"),
                Break::Rust => ("Rust source", "still compiles"),
                _ => ("TypeScript source", "still compiles"),
            };
            let rows = || self.rows.iter().filter(|row| row.breaks.contains(&kind));
            let verdict = match (rows().filter(|row| row.severity == Severity::Breaking).count(), rows().count()) {
                (0, 0) => fine.to_owned(),
                (0, all) => format!("{fine} until they use what is new ({})", count(all, "addition")),
                (_, all) => format!("broken by {}", count(all, "change")),
            };
            (title, verdict)
        });
        judged.chain(unjudged)
    }

    fn note(&self) -> Option<&'static str> {
        self.breaks(Break::Exhaustive).then_some(
            "A new field breaks only exhaustive struct literals and patterns; a new value, variant or method, \
             only exhaustive matches and server implementations.",
        )
    }

    fn suggestion(&self) -> String {
        let word = format!("{:?}", self.bump).to_lowercase();
        match &self.version {
            Some(version) if self.bump != Bump::None => format!("{word} ({} to {version})", self.old_version),
            _ => word,
        }
    }
}

/// What a change breaks, in few words.
fn labels(change: &Change) -> String {
    let has = |kind| change.breaks.contains(&kind);
    if [Break::Unjudged, Break::Exhaustive, Break::JsonOld, Break::JsonNew].into_iter().all(has) {
        return "perhaps anything".to_owned();
    }
    let data = |format: &str, old, new| match (has(old), has(new)) {
        (true, true) => Some(format!("old and new {format}")),
        (true, false) => Some(format!("old {format}")),
        (false, true) => Some(format!("new {format} under old code")),
        (false, false) => None,
    };
    let code = [
        (Break::Grpc, "gRPC calls"),
        (Break::Requests, "requests"),
        (Break::Rust, "Rust source"),
        (Break::TypeScript, "TypeScript source"),
        (Break::Exhaustive, "exhaustive code"),
    ];
    let data = [data("bytes", Break::ProtoOld, Break::ProtoNew), data("JSON", Break::JsonOld, Break::JsonNew)];
    let code = code.into_iter().filter(|(kind, _)| has(*kind)).map(|(_, label)| label.to_owned());
    data.into_iter().flatten().chain(code).collect::<Vec<_>>().join(", ")
}

/// Before 1.0, Cargo and npm both take the first number that is not zero as the major one.
fn next_version(version: &str, bump: Bump) -> Option<String> {
    let release = version.split(['-', '+']).next()?;
    let numbers: Vec<u64> = release.split('.').map(|part| part.parse().ok()).collect::<Option<_>>()?;
    let mut numbers: [u64; 3] = numbers.try_into().ok()?;
    let major = numbers.iter().position(|number| *number != 0).unwrap_or(2);
    let index = match bump {
        Bump::None => return Some(version.to_owned()),
        Bump::Major => major,
        Bump::Minor => 2.min(major + 1),
        Bump::Patch => 2,
    };
    numbers[index] = numbers[index].checked_add(1)?;
    numbers[index + 1..].fill(0);
    Some(numbers.map(|number| number.to_string()).join("."))
}

/// Schema text on one line, with nothing that a terminal would act on.
fn printable(text: &str) -> String {
    let escape = |character: char| {
        if character.is_control() { character.escape_default().collect() } else { character.to_string() }
    };
    text.chars().map(escape).collect()
}

#[cfg(test)]
mod tests {
    use super::{Bump, next_version};

    #[test]
    fn versions_follow_cargo_and_npm() {
        let next = |version| [Bump::Major, Bump::Minor, Bump::Patch].map(|bump| next_version(version, bump).unwrap());
        assert_eq!(next("1.4.2"), ["2.0.0", "1.5.0", "1.4.3"]);
        assert_eq!(next("0.4.2-rc.1"), ["0.5.0", "0.4.3", "0.4.3"]);
        assert_eq!(next("0.0.2"), ["0.0.3", "0.0.3", "0.0.3"]);
        assert_eq!(next_version("latest", Bump::Major), None);
    }
}
