//! Changes to OpenAPI's operations. A change inside one of their types is reported on that type.
//!
//! A call that old code made and that no longer works counts as old JSON that is not read.

use std::collections::HashMap;

use super::{
    Comparison,
    change::{Break, Changes, Detail, deprecation},
    data::Spelling,
    pairs::Matching,
};
use crate::model::{Content, Model, Operation, Payload, Presence, Type};

pub fn compare(comparison: &Comparison<'_>, changes: &mut Changes) {
    let operations = Matching::of(&comparison.old.operations, &comparison.new.operations)
        .by(|operation| Some((&operation.input, &operation.name)))
        .by(|operation| Some(&operation.name))
        .by(|operation| Some(route(operation)));
    for operation in operations.removed {
        let detail = Detail::new(format!("operation `{} {}` removed", operation.method, operation.path));
        changes.push(&operation.name, None, detail.breaks([Break::JsonOld]).breaks(Break::SOURCE));
    }
    for operation in operations.added {
        changes.push(
            &operation.name,
            None,
            Detail::addition(format!("new operation `{} {}`", operation.method, operation.path)),
        );
    }
    let types = [entry_types(comparison.old), entry_types(comparison.new)];
    for (old, new) in operations.both {
        Pair { comparison, types: &types, old, new }.compare(changes);
    }
}

/// The method and the path, without the names in its braces, which no request carries.
fn route(operation: &Operation) -> (bool, &str, Vec<&str>) {
    (operation.webhook, &operation.method, operation.path.split(['{', '}']).step_by(2).collect())
}

/// By input and name.
type EntryTypes<'a> = HashMap<(&'a str, &'a str), &'a Type>;

fn entry_types(model: &Model) -> EntryTypes<'_> {
    model.entries.iter().filter_map(|entry| Some(((entry.input.as_deref()?, entry.name.as_str()), &entry.ty))).collect()
}

/// One operation, before and after.
struct Pair<'a> {
    comparison: &'a Comparison<'a>,
    types: &'a [EntryTypes<'a>; 2],
    old: &'a Operation,
    new: &'a Operation,
}

impl Pair<'_> {
    fn compare(&self, changes: &mut Changes) {
        let (old, new, subject) = (self.old, self.new, self.new.name.as_str());
        if old.name != new.name {
            changes.push(subject, None, Detail::new(format!("renamed from `{}`", old.name)).breaks(Break::SOURCE));
        }
        if route(old) != route(new) {
            let text = format!("moved from `{} {}` to `{} {}`", old.method, old.path, new.method, new.path);
            changes.push(subject, None, Detail::new(text).breaks(Break::JSON));
        }
        changes.extend(subject, None, deprecation(old.deprecated, new.deprecated));
        changes.extend(subject, Some("parameters"), self.parameters());
        changes.extend(subject, Some("request"), self.payload(old.request.as_ref(), new.request.as_ref()));
        let added = new.responses.keys().filter(|status| !old.responses.contains_key(*status));
        for status in old.responses.keys().chain(added) {
            let details = self.payload(old.responses.get(status), new.responses.get(status));
            changes.extend(subject, Some(&format!("response/{status}")), details);
        }
    }

    fn parameters(&self) -> Vec<Detail> {
        let both =
            Matching::of(&self.old.parameters, &self.new.parameters).by(|parameter| Some(&parameter.member)).both;
        let moved = both.into_iter().filter(|(old, new)| old.location != new.location).map(|(old, new)| {
            Detail::new(format!("`{}` moved from the {} to the {}", new.name, old.location, new.location))
                .breaks(Break::JSON)
        });
        // The first parameters make a new type, and no report on a type says that they are needed.
        let record = self.types[1].get(&(&*self.new.input, &*format!("{}/parameters", self.new.name))).copied();
        let record =
            record.filter(|_| self.old.parameters.is_empty()).and_then(|ty| self.comparison.new.object_record(ty));
        let needed =
            record.into_iter().flat_map(|record| &record.fields).filter(|field| field.presence == Presence::Required);
        moved
            .chain(needed.map(|field| Detail::new(format!("now requires `{}`", field.name)).breaks([Break::JsonOld])))
            .collect()
    }

    fn payload(&self, old: Option<&Payload>, new: Option<&Payload>) -> Vec<Detail> {
        let (old, new) = match (old, new) {
            (Some(old), Some(new)) => (old, new),
            (Some(_), None) => return vec![Detail::new("removed").breaks([Break::JsonOld])],
            (None, Some(new)) if new.required => {
                return vec![Detail::new("new, and required").breaks([Break::JsonOld])];
            }
            (None, Some(_)) => return vec![Detail::addition("new")],
            (None, None) => return Vec::new(),
        };
        let mut details = Vec::from_iter(match (old.required, new.required) {
            (false, true) => Some(Detail::new("is now required").breaks([Break::JsonOld])),
            (true, false) => Some(Detail::addition("is now optional").caveat_if(true, Break::JsonNew)),
            _ => None,
        });
        let contents = Matching::of(&old.contents, &new.contents).by(|content| Some(&content.media_type));
        let removed =
            |content: &Content| Detail::new(format!("lost `{}`", content.media_type)).breaks([Break::JsonOld]);
        details.extend(contents.removed.into_iter().map(removed));
        details.extend(
            contents.added.into_iter().map(|content| Detail::addition(format!("gained `{}`", content.media_type))),
        );
        details.extend(contents.both.into_iter().filter_map(|(old, new)| self.content(old, new)));
        details
    }

    fn content(&self, old: &Content, new: &Content) -> Option<Detail> {
        let type_of = |side: usize, operation: &Operation, content: &Content| {
            let entry = content.entry.as_deref().and_then(|name| self.types[side].get(&(&*operation.input, name)));
            entry.map_or(Type::Any, |ty| (*ty).clone())
        };
        let (before, after, comparison) = (type_of(0, self.old, old), type_of(1, self.new, new), self.comparison);
        (!comparison.is_same_type(&before, &after)).then(|| {
            let spelling = Spelling::default();
            Detail::new(format!("`{}` changed {}", new.media_type, comparison.describe_change(&before, &after)))
                .breaks(comparison.source_breaks(&before, &after, spelling))
                .breaks_if(!comparison.old_data.reads_json(&before, &after, spelling), Break::JsonOld)
                .breaks_if(!comparison.new_data.reads_json(&after, &before, spelling), Break::JsonNew)
        })
    }
}
