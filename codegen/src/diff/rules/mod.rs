//! Changes to what `validate` accepts.
//!
//! Whether one schema accepts all that another does cannot be decided in general. This compares
//! keyword by keyword, so a rule that is rewritten to mean the same may be reported as changed.

mod assertions;
mod walk;

use std::collections::HashSet;

use self::walk::{Scope, Walk};
use super::{
    Comparison,
    change::{Break, Changes, Detail},
    pairs, types,
};
use crate::model::{Kind, Model, Record, TypeId};

/// The most findings that one member is described with. Later ones count only if they are worse.
const MAX_TOLD: usize = 3;

/// How the set of valid documents changed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Effect {
    Tighter,
    Looser,
    Both,
}

/// One keyword that differs.
struct Finding {
    /// The member or enum value of the type that it is about.
    member: Option<String>,
    text: String,
    effect: Effect,
    /// The types show such a change too, so it may have been told already.
    is_structural: bool,
}

pub fn compare(comparison: &Comparison<'_>, changes: &mut Changes) {
    let Comparison { old, new, pairs, .. } = comparison;
    let mut owners = Vec::new();
    for (old_id, new_id) in &pairs.forward {
        if let (Some(before), Some(after)) = (&old.types[*old_id].schema, &new.types[*new_id].schema) {
            owners.push((new_id.to_string(), Some(*new_id), (before.as_str(), after.as_str())));
        }
    }
    for (before, after) in types::entries(comparison) {
        match (&before.schema, &after.schema) {
            (Some(a), Some(b)) => owners.push((types::entry_name(after), after.ty.named(), (a.as_str(), b.as_str()))),
            (Some(_), None) => changes.push(&types::entry_name(after), None, lost_schema()),
            (None, Some(_)) => changes.push(&types::entry_name(after), None, Detail::addition("gained `validate`")),
            (None, None) => {}
        }
    }
    let mut paired = HashSet::new();
    owners.retain(|(_, _, names)| paired.insert(*names));
    for (subject, id, (before, after)) in owners {
        let scope =
            Scope { old, new, paired: &paired, one_sided: id.map(|id| one_sided(comparison, id)).unwrap_or_default() };
        report(&subject, Walk::run(&scope, &old.rules[before], &new.rules[after]), changes);
    }
}

fn lost_schema() -> Detail {
    Detail::new("lost its JSON Schema, and with it `validate`").breaks(Break::SOURCE)
}

/// The fields that a type, or one inline in it, has on one side only. Undeclared, such a member
/// could be anything, so its rule comes and goes with it and is no news.
fn one_sided<'a>(comparison: &Comparison<'a>, id: &TypeId) -> HashSet<&'a str> {
    let prefix = format!("{}/", id.as_str());
    let from = TypeId::new(prefix.as_str());
    let inline =
        comparison.new.types.range::<TypeId, _>(&from..).take_while(|(id, _)| id.as_str().starts_with(&prefix));
    let ids = std::iter::once(id).chain(inline.filter(|(_, def)| def.schema.is_none()).map(|(id, _)| id));
    let records = ids.filter_map(|id| {
        Some((record(comparison.old, comparison.pairs.backward.get(id)?)?, record(comparison.new, id)?))
    });
    let fields = records.map(|(old, new)| pairs::fields(old, new)).flat_map(|fields| [fields.removed, fields.added]);
    fields.flatten().map(|field| field.name.as_str()).collect()
}

fn record<'a>(model: &'a Model, id: &TypeId) -> Option<&'a Record> {
    match &model.types[id].kind {
        Kind::Record(record) => Some(record),
        _ => None,
    }
}

fn report(subject: &str, mut findings: Vec<Finding>, changes: &mut Changes) {
    findings.sort_by(|a, b| a.member.cmp(&b.member));
    for group in findings.chunk_by(|a, b| a.member == b.member) {
        for (told, finding) in group.iter().enumerate() {
            let detail = Detail::addition(format!("`validate` {}", finding.text))
                .breaks_if(finding.effect != Effect::Looser, Break::JsonOld)
                .caveat_if(finding.effect != Effect::Tighter, Break::JsonNew);
            let member = finding.member.as_deref();
            if (!finding.is_structural && told < MAX_TOLD) || !changes.covers(subject, member, &detail) {
                changes.push(subject, member, detail);
            }
        }
    }
}
