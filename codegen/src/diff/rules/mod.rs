//! Changes to what `validate` accepts.
//!
//! Whether one schema accepts all that another does cannot be decided in general. This brings both
//! into one spelling and compares keyword by keyword, so a rule that is rebuilt to mean the same may
//! still be reported as changed.

mod assertions;
mod evaluated;
mod kubernetes;
mod overlap;
mod patterns;
mod simplify;
mod walk;

use std::collections::{BTreeSet, HashMap, HashSet};

use serde_json::Value;

pub use self::assertions::brief;
use self::walk::{Sides, Walk};
use super::{
    Comparison,
    change::{Break, Changes, Detail},
    pairs::{self, Matching},
    types,
};
use crate::{
    model::{ANY_PLACE, Kind, TypeId, rule_reference, subschemas},
    pattern::Pattern,
    plan::Rules,
};

static ANYTHING: Value = Value::Bool(true);

/// The most findings that one member is described with. Later ones count only if they are worse.
const MAX_REPORTED: usize = 3;

/// How the set of valid documents changed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Effect {
    Tighter,
    Looser,
    Both,
    /// The same documents are valid, and something else is done with them.
    Neutral,
    /// Probably nothing, but that cannot be shown.
    Unknown,
}

impl Effect {
    fn of(tighter: bool, looser: bool) -> Option<Self> {
        match (tighter, looser) {
            (false, false) => None,
            (true, false) => Some(Self::Tighter),
            (false, true) => Some(Self::Looser),
            (true, true) => Some(Self::Both),
        }
    }

    /// From one set of things that are allowed to another.
    fn between<T: Ord>(old: &BTreeSet<T>, new: &BTreeSet<T>) -> Option<Self> {
        Self::of(!old.is_subset(new), !new.is_subset(old))
    }
}

/// One keyword that differs.
struct Finding {
    /// The member or enum value of the type that it is about.
    member: Option<String>,
    /// How many members deep it is.
    depth: usize,
    text: String,
    effect: Effect,
    /// Comparing the types finds such a change too, so it may have been reported already.
    is_structural: bool,
}

pub fn compare(comparison: &Comparison<'_>, changes: &mut Changes) {
    let Comparison { old, new, pairs, .. } = comparison;
    let mut owners = Vec::new();
    for (old_id, new_id) in &pairs.forward {
        if let (Some(before), Some(after)) = (&old.types[*old_id].schema, &new.types[*new_id].schema) {
            owners.push((new_id.to_string(), Some((*old_id, *new_id)), (before.as_str(), after.as_str())));
        }
    }
    for (before, after) in types::entries(comparison) {
        match (&before.schema, &after.schema) {
            (Some(a), Some(b)) => owners.push((
                types::entry_name(after),
                before.ty.named().zip(after.ty.named()),
                (a.as_str(), b.as_str()),
            )),
            (Some(_), None) => changes.push(&types::entry_name(after), None, lost_schema()),
            (None, Some(_)) => changes.push(&types::entry_name(after), None, Detail::addition("gained `validate`")),
            (None, None) => {}
        }
    }
    let mut paired = HashSet::new();
    // A shared type's rule only lists those of its places, which are compared where they stand.
    owners.retain(|(_, _, (before, after))| !before.ends_with(ANY_PLACE) && !after.ends_with(ANY_PLACE));
    owners.retain(|(_, _, names)| paired.insert(*names));
    let (old, new) = (&simplify::rules(&old.rules), &simplify::rules(&new.rules));
    let unchanged = &unchanged(old, new);
    owners.retain(|(_, _, (before, after))| before != after || !unchanged.contains(after));
    for (subject, ids, (before, after)) in owners {
        let one_sided = ids.map(|ids| one_sided(comparison, &paired, ids)).unwrap_or_default();
        let sides = Sides { old, new, paired: &paired, unchanged, one_sided };
        let (before, after) = (&old[before], &new[after]);
        let opened = |rule: &Value, rules, other: &Value| {
            let has_only_base = rule.get("$ref").is_some() && other.get("$ref").is_none();
            has_only_base.then(|| simplify::with_base_inside(rule, rules)).flatten()
        };
        let (was, is) = (opened(before, old, after), opened(after, new, before));
        report(&subject, Walk::run(&sides, was.as_ref().unwrap_or(before), is.as_ref().unwrap_or(after)), changes);
    }
}

/// The rules that are the same on both sides, with all that they reach.
fn unchanged<'a>(old: &Rules, new: &'a Rules) -> HashSet<&'a str> {
    let mut users: HashMap<&str, Vec<&str>> = HashMap::new();
    for (name, rule) in new {
        let mut schemas = vec![rule];
        while let Some(schema) = schemas.pop() {
            rule_reference(schema).into_iter().for_each(|used| users.entry(used).or_default().push(name));
            schemas.extend(subschemas(schema));
        }
    }
    let mut same: HashSet<&str> = new.keys().map(String::as_str).collect();
    let mut changed: Vec<&str> = same.iter().copied().filter(|name| old.get(*name) != new.get(*name)).collect();
    while let Some(name) = changed.pop() {
        if same.remove(name) {
            changed.extend(users.remove(name).unwrap_or_default());
        }
    }
    same
}

fn lost_schema() -> Detail {
    Detail::new("lost its JSON Schema, and with it `validate`").breaks(Break::SOURCE)
}

/// The fields that were added to a type or removed from it, and likewise for the types inside it whose rules are not
/// compared separately. Such a field's rule comes and goes with it, and needs no finding of its own.
fn one_sided<'a>(
    comparison: &Comparison<'a>,
    paired: &HashSet<(&str, &str)>,
    ids: (&'a TypeId, &'a TypeId),
) -> HashSet<&'a str> {
    let (mut names, mut seen, mut pending) = (HashSet::new(), HashSet::from([ids]), vec![ids]);
    while let Some((old, new)) = pending.pop() {
        let (old, new) = (&comparison.old.types[old], &comparison.new.types[new]);
        let mut inner = pairs::same_places(old, new);
        match (&old.kind, &new.kind) {
            (Kind::Record(old), Kind::Record(new)) => {
                let fields = pairs::fields(old, new);
                names.extend(fields.removed.iter().chain(&fields.added).map(|field| field.name.as_str()));
                inner.extend(old.rest.iter().zip(&new.rest).map(|(old, new)| (&old.ty, &new.ty)));
            }
            (Kind::Union(old), Kind::Union(new)) => {
                let variants = Matching::of(&old.variants, &new.variants)
                    .by_each(|old| comparison.pairs.forward.get(old.ty.named()?).copied(), |new| new.ty.named())
                    .by(|variant| Some(&variant.name));
                inner.extend(variants.both.into_iter().map(|(old, new)| (&old.ty, &new.ty)));
            }
            _ => {}
        }
        // A type may be shared on one side, and so stand behind an alias there.
        let behind = |(old, new)| comparison.old.resolve(old).named().zip(comparison.new.resolve(new).named());
        let is_compared = |(old, new): &(&TypeId, &TypeId)| {
            let rules = comparison.old.types[*old].schema.as_deref().zip(comparison.new.types[*new].schema.as_deref());
            rules.is_some_and(|rules| paired.contains(&rules))
        };
        pending.extend(inner.into_iter().filter_map(behind).filter(|ids| !is_compared(ids) && seen.insert(*ids)));
    }
    names
}

fn report(subject: &str, mut findings: Vec<Finding>, changes: &mut Changes) {
    findings.sort_by(|a, b| a.member.cmp(&b.member));
    for group in findings.chunk_by(|a, b| a.member == b.member) {
        for (reported, finding) in group.iter().enumerate() {
            let text = format!("`validate` {}", finding.text);
            let detail = match finding.effect {
                Effect::Neutral => Detail::new(text),
                Effect::Unknown => Detail::unjudged(text),
                effect => Detail::addition(text)
                    .breaks_if(effect != Effect::Looser, Break::JsonOld)
                    .caveat_if(effect != Effect::Tighter, Break::JsonNew),
            };
            let member = finding.member.as_deref();
            if (!finding.is_structural && finding.effect != Effect::Neutral && reported < MAX_REPORTED)
                || !changes.covers(subject, member, &detail)
            {
                changes.push(subject, member, detail);
            }
        }
    }
}

fn target<'a>(rules: &'a Rules, schema: &Value) -> &'a Value {
    rule_reference(schema).and_then(|name| rules.get(name)).unwrap_or(&ANYTHING)
}

fn list(keyword: Option<&Value>) -> &[Value] {
    keyword.and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

fn entries(keyword: Option<&Value>) -> impl Iterator<Item = (&String, &Value)> {
    keyword.and_then(Value::as_object).into_iter().flatten()
}

/// Whether a pattern is found in a text, unless finding out takes too much work.
pub fn matches(pattern: &str, text: &str) -> Option<bool> {
    Pattern::new(pattern.to_owned().into()).is_in(text)
}
