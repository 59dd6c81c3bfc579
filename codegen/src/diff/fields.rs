//! Changes to a record and its fields.

use super::{
    Comparison,
    change::{Break, Changes, Detail, deprecation},
    data::{RecordField, Spelling},
    pairs::{self, Matching},
    source::describe,
};
use crate::plan::typescript::is_digits;
use crate::{
    model::{Digits, Field, JsonRules, Message, NullRule, Presence, ProtoField, Record},
    plan::{Planned, typescript::property},
};

pub fn compare(
    comparison: &Comparison<'_>,
    owners: [Planned<'_>; 2],
    old: &Record,
    new: &Record,
    changes: &mut Changes,
) {
    let (records, subject) = (Records { comparison, owners, old, new }, owners[1].id.as_str());
    changes.extend(subject, None, records.json_rules());
    changes.extend(subject, None, old.proto.as_ref().zip(new.proto.as_ref()).into_iter().flat_map(framing));
    if let (Some(before), Some(after)) = (&old.proto, &new.proto) {
        let taken = new.fields.iter().filter_map(|field| Some(field.proto.as_ref()?.number.into()));
        changes.extend(subject, None, freed_numbers(&before.reserved, &after.reserved, taken));
    }
    changes.extend(subject, Some("*"), records.rest());
    let Matching { both, removed, added } = pairs::fields(old, new);
    for field in removed {
        changes.push(subject, Some(&field.name), records.removed(field));
    }
    for field in added {
        changes.push(subject, Some(&field.name), records.added(field));
    }
    for (before, after) in both {
        changes.extend(subject, Some(&after.name), records.changed(before, after));
    }
}

/// One record, before and after.
struct Records<'a> {
    comparison: &'a Comparison<'a>,
    /// The types that the two records define.
    owners: [Planned<'a>; 2],
    old: &'a Record,
    new: &'a Record,
}

impl Records<'_> {
    fn json_rules(&self) -> Option<Detail> {
        let Self { comparison, old, new, .. } = self;
        let detail = if old.shape != new.shape {
            Detail::new(format!("its JSON form changed from {:?} to {:?}", old.shape, new.shape).to_lowercase())
                .breaks(Break::SOURCE)
        } else if old.json != new.json {
            let detail = Detail::new(format!("now speaks {}, not {}", dialect(new.json), dialect(old.json)));
            // The two differ in whether 64-bit integers are `bigint` and lists may be left out.
            detail.breaks_if(old.json.canonical != new.json.canonical, Break::TypeScript)
        } else {
            return None;
        };
        let detail = detail.breaks_if(!comparison.old_data.reads_json_record(old, new), Break::JsonOld);
        Some(detail.breaks_if(!comparison.new_data.reads_json_record(new, old), Break::JsonNew))
    }

    fn rest(&self) -> Option<Detail> {
        let Self { comparison, old, new, .. } = self;
        let rests = Matching::of(&old.rest, &new.rest).by_each(
            |rest| Some((&rest.pattern, self.owners[0].rust_rest(rest))),
            |rest| Some((&rest.pattern, self.owners[1].rust_rest(rest))),
        );
        let is_same = old.rest.iter().map(|rest| &rest.pattern).eq(new.rest.iter().map(|rest| &rest.pattern))
            && rests.removed.is_empty()
            && rests.both.iter().all(|(a, b)| comparison.is_same_type(&a.ty, &b.ty));
        if is_same {
            return None;
        }
        let source = rests.both.iter().flat_map(|(a, b)| comparison.source_breaks(&a.ty, &b.ty, Spelling::default()));
        let detail = Detail::new("the types of the members that no field names changed")
            .breaks(source)
            .breaks(Break::SOURCE.into_iter().filter(|_| !rests.removed.is_empty()))
            .caveat_if(!rests.added.is_empty(), Break::Exhaustive)
            .breaks_if(!comparison.old_data.reads_json_rest(old, new), Break::JsonOld)
            .breaks_if(!comparison.new_data.reads_json_rest(new, old), Break::JsonNew);
        Some(detail)
    }

    fn removed(&self, field: &Field) -> Detail {
        let Self { comparison, old, new, .. } = self;
        let member = RecordField { record: old, field };
        let text = match &field.proto {
            Some(proto) if !is_reserved(new, proto) => format!("removed, and number {} is not reserved", proto.number),
            _ => "removed".to_owned(),
        };
        Detail::new(text)
            .breaks(Break::SOURCE)
            .breaks_if(!comparison.old_data.keeps_json_member(member, new), Break::JsonOld)
            .breaks_if(!comparison.new_data.does_without_json_member(new, member), Break::JsonNew)
            .breaks_if(!comparison.old_data.keeps_wire_field(field, new), Break::ProtoOld)
            .breaks_if(is_required_on_wire(field) && new.proto.is_some(), Break::ProtoNew)
    }

    fn added(&self, field: &Field) -> Detail {
        let Self { comparison, old, new, .. } = self;
        let member = RecordField { record: new, field };
        let is_required = field.presence == Presence::Required;
        let reserved = field.proto.as_ref().filter(|proto| is_reserved(old, proto));
        let has_reserved_name =
            old.proto.iter().zip(&field.proto).any(|(message, proto)| message.reserved_names.contains(&proto.name));
        let text = format!(
            "new {} field of type `{}`{}{}",
            if is_required { "required" } else { "optional" },
            describe(comparison.new, &field.ty),
            reserved.map(|proto| format!(", with the reserved number {}", proto.number)).unwrap_or_default(),
            if has_reserved_name { ", with a reserved name" } else { "" },
        );
        let is_refused = !comparison.new_data.keeps_json_member(member, old);
        Detail::addition(text)
            .breaks(Break::SOURCE.into_iter().filter(|_| is_required))
            .caveat_if(!is_required, Break::Exhaustive)
            .breaks_if(has_reserved_name || !comparison.old_data.does_without_json_member(old, member), Break::JsonOld)
            .caveat_if(is_refused, Break::JsonNew)
            .breaks_if(reserved.is_some() || (is_required_on_wire(field) && old.proto.is_some()), Break::ProtoOld)
            .breaks_if(!comparison.new_data.keeps_wire_field(field, old), Break::ProtoNew)
    }

    /// What changed about one field. Whether its data is still read is decided for the whole field, and noted on the
    /// first detail.
    fn changed(&self, old: &Field, new: &Field) -> Vec<Detail> {
        let facts = [
            self.ty(old, new),
            presence(old, new),
            self.names(old, new),
            self.oneof(old, new),
            digits(old, new),
            self.default(old, new),
        ];
        let mut details = facts.into_iter().flatten().chain(wire_facts(old, new));
        let first = details.next().map(|first| self.with_data_verdict(first, old, new));
        first.into_iter().chain(details).chain(deprecation(old.deprecated, new.deprecated)).collect()
    }

    fn with_data_verdict(&self, detail: Detail, old: &Field, new: &Field) -> Detail {
        let Comparison { old_data, new_data, .. } = self.comparison;
        let (old, new) = (RecordField { record: self.old, field: old }, RecordField { record: self.new, field: new });
        detail
            .breaks_if(!old_data.reads_json_field(old, new), Break::JsonOld)
            .breaks_if(!new_data.reads_json_field(new, old), Break::JsonNew)
            .breaks_if(!old_data.reads_wire_field(old, new), Break::ProtoOld)
            .breaks_if(!new_data.reads_wire_field(new, old), Break::ProtoNew)
    }

    fn ty(&self, old: &Field, new: &Field) -> Option<Detail> {
        let comparison = self.comparison;
        let (before, after) = (self.owners[0].rust_field(old), self.owners[1].rust_field(new));
        let is_boxed = before.boxed != after.boxed;
        if is_digits(self.old, old) != is_digits(self.new, new) && comparison.is_same_type(&old.ty, &new.ty) {
            return Some(Detail::new("has another `jstype`").breaks([Break::TypeScript]));
        }
        if comparison.is_same_type(&old.ty, &new.ty) {
            let text = if after.boxed { "is now boxed" } else { "is no longer boxed" };
            return is_boxed.then(|| Detail::new(text).breaks([Break::Rust]));
        }
        let detail = Detail::new(format!("changed {}", comparison.describe_change(&old.ty, &new.ty)));
        let source = comparison.source_breaks(&old.ty, &new.ty, Spelling::between(self.old, self.new));
        Some(detail.breaks(source).breaks_if(is_boxed, Break::Rust))
    }

    fn names(&self, old: &Field, new: &Field) -> Option<Detail> {
        let (before, after) = (&self.owners[0].rust_field(old).name, &self.owners[1].rust_field(new).name);
        let lost_alias = old.aliases.iter().find(|alias| **alias != new.name && !new.aliases.contains(alias));
        let text = if old.name != new.name {
            format!("renamed from `{}`", old.name)
        } else if before != after && old.oneof.is_some() == new.oneof.is_some() {
            format!("renamed in Rust from `{before}` to `{after}`")
        } else {
            format!("is no longer read from `{}`", lost_alias?)
        };
        let detail = Detail::new(text)
            .breaks_if(before != after, Break::Rust)
            .breaks_if(property(old) != property(new), Break::TypeScript)
            .breaks_if(lost_alias.is_some(), Break::JsonOld);
        Some(detail)
    }

    /// Data never holds a default, but the code offers it through an accessor, if it fits the field's type.
    fn default(&self, old: &Field, new: &Field) -> Option<Detail> {
        let (was_offered, is_offered) =
            (self.owners[0].default_of(old).is_some(), self.owners[1].default_of(new).is_some());
        let text = match (&old.default, &new.default) {
            (was, is) if was == is && was_offered == is_offered => return None,
            (_, Some(is)) if !is_offered => {
                format!("now has the default `{is}`, which does not fit its type and has no accessor")
            }
            (Some(was), Some(is)) if was != is => format!("now defaults to `{is}`, not `{was}`"),
            (_, Some(is)) => format!("now defaults to `{is}`"),
            (was, None) => format!("no longer defaults to `{}`", was.as_ref()?),
        };
        let detail = if is_offered && !was_offered { Detail::addition(text) } else { Detail::new(text) };
        Some(detail.breaks(Break::SOURCE.into_iter().filter(|_| was_offered && !is_offered)))
    }

    /// TypeScript keeps a oneof's fields flat, so a renamed oneof is Rust's concern alone.
    fn oneof(&self, old: &Field, new: &Field) -> Option<Detail> {
        let in_rust = |owner: Planned<'_>, record: &Record, field: &Field| {
            let oneof = record.oneofs.iter().find(|oneof| Some(&oneof.name) == field.oneof.as_ref())?;
            Some((oneof.name.clone(), owner.rust_oneof(oneof).to_owned(), owner.oneof_ident(oneof).to_owned()))
        };
        let detail = match (in_rust(self.owners[0], self.old, old), in_rust(self.owners[1], self.new, new)) {
            (before, after) if before == after => return None,
            (Some((name, ..)), None) => Detail::new(format!("left the oneof `{name}`")).breaks([Break::TypeScript]),
            (None, Some((name, ..))) => Detail::new(format!("joined the oneof `{name}`")).breaks([Break::TypeScript]),
            (_, after) => Detail::new(format!("its oneof is now `{}`", after?.2)),
        };
        Some(detail.breaks([Break::Rust]))
    }
}

fn presence(old: &Field, new: &Field) -> Option<Detail> {
    let text = match (old.presence, new.presence) {
        (before, after) if before == after => return None,
        (_, Presence::Required) => "is now required",
        (Presence::Required, _) => "is no longer required",
        (_, Presence::Implicit) => "no longer tells unset from zero",
        (_, Presence::Optional) => "now tells unset from zero",
    };
    let is_option = |field: &Field| field.presence == Presence::Optional;
    Some(Detail::new(text).breaks([Break::TypeScript]).breaks_if(is_option(old) != is_option(new), Break::Rust))
}

fn digits(old: &Field, new: &Field) -> Option<Detail> {
    let text = match new.digits {
        same if same == old.digits => return None,
        Digits::Number => "is no longer read from a string",
        Digits::Either => "is now written as a number, and read from a string too",
        Digits::Quoted => "is now written as a string",
    };
    Some(Detail::new(text))
}

fn wire_facts(old: &Field, new: &Field) -> Vec<Detail> {
    let (before, after) = match (&old.proto, &new.proto) {
        (Some(before), Some(after)) => (before, after),
        (Some(_), None) => return vec![Detail::new("is no longer in protobuf")],
        (None, Some(after)) => {
            return vec![Detail::addition(format!("is now in protobuf, as number {}", number(after)))];
        }
        (None, None) => return Vec::new(),
    };
    let mut texts = Vec::new();
    if number(before) != number(after) {
        texts.push(format!("its number changed from {} to {}", number(before), number(after)));
    }
    let flags = [
        ("required on the wire", before.required != after.required && old.presence == new.presence, after.required),
        ("packed", before.packed != after.packed && old.ty == new.ty, after.packed),
        ("a group", before.group != after.group, after.group),
    ];
    let flags = flags.into_iter().filter(|(_, differs, _)| *differs);
    texts.extend(flags.map(|(what, _, is_set)| format!("is {} {what}", if is_set { "now" } else { "no longer" })));
    texts.into_iter().map(Detail::new).collect()
}

fn framing((old, new): (&Message, &Message)) -> impl Iterator<Item = Detail> {
    let message_set =
        (old.message_set != new.message_set).then(|| Detail::new("its wire format changed").breaks(Break::PROTO));
    let envelope = match (old.envelope, new.envelope) {
        (true, false) => {
            Some(Detail::new("lost its envelope").breaks([Break::ProtoOld]).breaks(Break::SOURCE).outside_calls())
        }
        (false, true) => Some(Detail::addition("can now travel in an envelope")),
        _ => None,
    };
    let cases = ((old.selector, old.flag) != (new.selector, new.flag))
        .then(|| Detail::new("the wire shows in another way which of its fields is in use").breaks(Break::PROTO));
    message_set.into_iter().chain(envelope).chain(cases)
}

/// Numbers that are no longer reserved, and not taken yet. The next change could then reuse one unnoticed.
pub fn freed_numbers<N: Copy + Into<i64>>(
    old: &[(N, N)],
    new: &[(N, N)],
    taken: impl Iterator<Item = i64>,
) -> Option<Detail> {
    let widen = |ranges: &[(N, N)]| {
        ranges.iter().map(|(first, last)| ((*first).into(), (*last).into())).collect::<Vec<(i64, i64)>>()
    };
    let mut kept = widen(new);
    kept.extend(taken.map(|number| (number, number)));
    kept.sort_unstable();
    let first_free = |(first, last): (i64, i64)| {
        let free =
            kept.iter().fold(first, |free, (from, to)| if (*from..=*to).contains(&free) { to + 1 } else { free });
        (free <= last).then_some(free)
    };
    let free = widen(old).into_iter().find_map(first_free)?;
    Some(Detail::new(format!("no longer reserves number {free}")))
}

/// With the numbers of the messages that it is inlined from, as in `2.1`.
fn number(proto: &ProtoField) -> String {
    proto.within.iter().chain([&proto.number]).map(u32::to_string).collect::<Vec<_>>().join(".")
}

fn is_reserved(record: &Record, proto: &ProtoField) -> bool {
    let mut ranges = record.proto.iter().flat_map(|message| &message.reserved);
    proto.within.is_empty() && ranges.any(|(first, last)| (*first..=*last).contains(&proto.number))
}

fn is_required_on_wire(field: &Field) -> bool {
    field.proto.as_ref().is_some_and(|proto| proto.required)
}

fn dialect(rules: JsonRules) -> &'static str {
    match rules {
        JsonRules { canonical: true, .. } => "ProtoJSON",
        JsonRules { null: NullRule::Remember, .. } => "Kubernetes JSON",
        JsonRules { .. } => "plain JSON",
    }
}
