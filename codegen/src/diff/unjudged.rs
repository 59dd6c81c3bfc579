//! Changes that `diff` cannot judge. It reports them, and never passes them in silence.
//!
//! A fact of the model that is not listed here is one that nothing compares, so a change to it is
//! taken to break everything. What the inputs say beyond the model changes no generated code, so a
//! change to that is only named.

use std::collections::{BTreeSet, HashMap, HashSet};

use serde_json::Value;

use super::{
    Comparison,
    change::{Changes, Detail, Severity},
    pairs::Matching,
    report::is_api_version,
    rules::brief,
};
use crate::{plan::Places, stored};

/// The keys of `model.json` whose changes are compared, by the place of the object that has them.
/// A key that has a row of its own is looked into. `*` is any key of a map.
const COMPARED: &[(&str, &str)] = &[
    ("", "format project inputs languages unread libraries modules types services operations entries rules"),
    (
        "types",
        "ident module package proto_name schema inferred stands_for deprecated traits custom builtin resource alias record enum union",
    ),
    ("types/resource", "group version kind plural namespaced serving refuses_others"),
    ("types/resource/serving", "served storage deprecated subresources"),
    ("types/alias", "type recursive"),
    ("types/record", "shape json proto fields rest oneofs"),
    ("types/record/json", "null canonical"),
    ("types/record/proto", "embedded message_set envelope selector flag reserved reserved_names"),
    (
        "types/record/fields",
        "name aliases type presence digits proto oneof default initial deprecated rust typescript boxed",
    ),
    ("types/record/fields/proto", "name number within required implicit packed group extension"),
    ("types/record/rest", "pattern type rust"),
    ("types/record/oneofs", "name rust ident"),
    ("types/enum", "of values closed starts_empty reserved reserved_names"),
    ("types/enum/values", "name label number aliases deprecated ident"),
    ("types/union", "tag variants"),
    ("types/union/variants", "name type tags fallback ident boxed"),
    ("services", "name package methods deprecated ident module"),
    ("services/methods", "name input output client_streaming server_streaming deprecated rust typescript"),
    ("operations", "name input method path webhook parameters request responses deprecated"),
    ("operations/parameters", "name in member"),
    ("operations/request", "required contents"),
    ("operations/request/contents", "media_type entry"),
    ("operations/responses", "*"),
    ("operations/responses/*", "required contents"),
    ("operations/responses/*/contents", "media_type entry"),
    ("entries", "name input type schema"),
];

/// Changes to facts of the model that nothing else compares.
pub fn compare_facts(comparison: &Comparison<'_>, changes: &mut Changes) {
    let Comparison { old, new, pairs, .. } = comparison;
    let [mut before, mut after] = [old, new].map(|plan| stored::to_value(plan));
    let mut facts = Facts { changes, skips_new_keys: old.unread.is_none() != new.unread.is_none() };
    let (old_types, new_types) = (before["types"].take(), after["types"].take());
    for (was, is) in &pairs.forward {
        facts.compare("types", &[is.as_str()], &old_types[was.as_str()], &new_types[is.as_str()]);
    }
    facts.compare("", &[], &before, &after);
}

struct Facts<'a> {
    changes: &'a mut Changes,
    /// One file is the first release's, which recorded fewer facts.
    skips_new_keys: bool,
}

impl Facts<'_> {
    /// `names` are the subject, and then the member.
    fn compare(&mut self, place: &str, names: &[&str], old: &Value, new: &Value) {
        let Some((_, compared)) = COMPARED.iter().find(|(each, _)| *each == place).filter(|_| old != new) else {
            return;
        };
        if let (Value::Array(old), Value::Array(new)) = (old, new) {
            let key =
                |item: &'_ Value| ["name", "input", "in", "media_type", "pattern"].map(|key| item[key].to_string());
            for (old, new) in Matching::of(old, new).by(|item| Some(key(item))).by(|item| item.get("name")).both {
                self.compare(place, &[names, new["name"].as_str().as_slice()].concat(), old, new);
            }
        }
        let (Value::Object(old_keys), Value::Object(new_keys)) = (old, new) else { return };
        for key in old_keys.keys().chain(new_keys.keys()).collect::<BTreeSet<_>>() {
            let (was, is) = (&old[key], &new[key]);
            if let Some(step) = compared.split(' ').find(|each| each == key || *each == "*") {
                self.compare(format!("{place}/{step}").trim_start_matches('/'), names, was, is);
            } else if was != is && !(self.skips_new_keys && (was.is_null() || is.is_null())) {
                let text =
                    format!("its `{key}` changed from `{}` to `{}`, which `diff` cannot judge", brief(was), brief(is));
                self.changes.push(
                    names.first().unwrap_or(&stored::FILE_NAME),
                    names.get(1).copied(),
                    Detail::unknown(text),
                );
            }
        }
    }
}

/// Changes to what the inputs say and the model does not record. This comes after all that can be judged.
pub fn compare_inputs(comparison: &Comparison<'_>, changes: &mut Changes) {
    let Comparison { old, new, .. } = comparison;
    let files = Matching::of(&old.inputs, &new.inputs).by(|(name, _)| Some(name));
    // A file that has another name now.
    let files = if files.removed.len() == 1 && files.added.len() == 1 { files.in_order() } else { files };
    let (reported, nothing) = (Reported::of(changes), Places::new());
    for ((old_name, old_hash), (name, hash)) in files.both {
        let (Some(before), Some(after)) = (&old.unread, &new.unread) else {
            let text = "changed, and one model.json is from a release that recorded less, such as no CEL rules";
            changes.extend(name, None, (old_hash != hash && old.unread != new.unread).then(|| Detail::unjudged(text)));
            continue;
        };
        if old_hash == hash {
            continue;
        }
        let (before, after) = (before.get(old_name).unwrap_or(&nothing), after.get(name).unwrap_or(&nothing));
        for place in before.keys().chain(after.keys()).collect::<BTreeSet<_>>() {
            let text = match (before.get(place), after.get(place)) {
                (was, is) if was == is => continue,
                (Some(was), Some(is)) if is_shown(was) && is_shown(is) => format!("changed from `{was}` to `{is}`"),
                (Some(_), Some(_)) => "changed".to_owned(),
                _ if reported.covers(place) => continue,
                (None, Some(is)) if is_shown(is) => format!("is new, with the value `{is}`"),
                (None, _) => "is new".to_owned(),
                (Some(_), None) => "is gone".to_owned(),
            };
            changes.push(name, Some(place), Detail::unjudged(text));
        }
    }
}

/// Whether it is the value itself, and not its hash.
fn is_shown(said: &str) -> bool {
    !said.starts_with('#')
}

/// The types and members that have an addition or a break reported already, by the last part of the type's name.
/// Keywords that come or go with one of them need no row of their own.
struct Reported {
    members: HashMap<String, HashSet<String>>,
    /// Each type as a whole, with the version in its name if it has one.
    types: HashSet<(String, Option<String>)>,
}

impl Reported {
    fn of(changes: &Changes) -> Self {
        let mut reported = Self { members: HashMap::new(), types: HashSet::new() };
        for change in changes.iter().filter(|change| change.severity >= Severity::Addition) {
            let mut steps = change.subject.rsplit('#').next().unwrap_or_default().split('/');
            let mut parts = steps.next().unwrap_or_default().rsplit('.');
            let (owner, version) =
                (parts.next().unwrap_or_default().to_owned(), parts.next().filter(|it| is_api_version(it)));
            match change.member.as_deref().or(steps.next_back()) {
                Some(member) => _ = reported.members.entry(owner).or_default().insert(member.to_owned()),
                None => _ = reported.types.insert((owner, version.map(str::to_owned))),
            }
        }
        reported
    }

    fn covers(&self, place: &str) -> bool {
        let steps: Vec<&str> = place.split(['/', '.']).collect();
        let versions = steps.iter().filter(|step| is_api_version(step)).map(|step| Some((*step).to_owned()));
        let versions: Vec<_> = versions.chain([None]).collect();
        // The types of a file's root have no name of their own in a place.
        steps.iter().chain(&[""]).any(|owner| {
            let members = self.members.get(*owner);
            members.is_some_and(|members| steps.iter().any(|step| members.contains(*step)))
                || (!owner.is_empty()
                    && versions.iter().any(|version| self.types.contains(&((*owner).to_owned(), version.clone()))))
        })
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::diff::Break;

    #[test]
    fn a_fact_that_nothing_compares_breaks_everything() {
        let record = |fact: Value| json!({ "record": { "fields": [{ "name": "a", "type": "bool", "proto": fact }] } });
        let mut changes = Changes::new(Break::ALL.into());
        let mut facts = Facts { changes: &mut changes, skips_new_keys: false };
        facts.compare("types", &["Known"], &record(json!({ "number": 1 })), &record(json!({ "number": 2 })));
        facts.compare(
            "types",
            &["Novel"],
            &record(json!({ "number": 1 })),
            &record(json!({ "number": 1, "lazy": true })),
        );
        facts.compare("", &[], &json!({ "topics": [1] }), &json!({ "topics": [2] }));

        let changes = changes.finish();
        let places: Vec<_> = changes.iter().map(|change| (change.subject.as_str(), change.member.as_deref())).collect();
        assert_eq!(places, [("Novel", Some("a")), ("model.json", None)]);
        assert_eq!(changes[0].description, "its `lazy` changed from `null` to `true`, which `diff` cannot judge");
        assert_eq!((changes[0].severity, changes[0].breaks.len()), (Severity::Breaking, Break::ALL.len()));
    }
}
