//! Changes to enums and unions.

use std::collections::{HashMap, HashSet};

use super::{
    Comparison,
    change::{Break, Changes, Detail, deprecation},
    data::Spelling,
    fields::freed_numbers,
    pairs::Matching,
    source::describe,
    types::whole_json_breaks,
};
use crate::{
    model::{Enum, EnumValue, Kind, Type, TypeId, Variant},
    plan::{Planned, rust::RustMember},
};

pub fn compare_enums(owners: [Planned<'_>; 2], old: &Enum, new: &Enum, changes: &mut Changes) {
    let subject = owners[1].id.as_str();
    let on_wire = old.is_numbered() && new.is_numbered();
    changes.extend(subject, None, openness(old, new, on_wire));
    let has_new_default = old.starts_empty != new.starts_empty && old.closed == new.closed;
    changes.extend(subject, None, has_new_default.then(|| Detail::new("has another `Default`").breaks([Break::Rust])));
    let numbers: HashSet<_> = new.values.iter().map(|value| value.number).collect();
    changes.extend(
        subject,
        None,
        freed_numbers(&old.reserved, &new.reserved, numbers.iter().flatten().map(|it| (*it).into())),
    );
    let names = [ValueNames::of(old), ValueNames::of(new)];

    let values = Matching::of(&old.values, &new.values).by(|value| Some(&value.name)).by(|value| value.number);
    for value in values.removed {
        let detail = Detail::new("value removed")
            .breaks(Break::SOURCE)
            .breaks_if(!names[1].takes(&value.name), Break::JsonOld)
            .breaks_if(on_wire && (new.closed || numbers.contains(&value.number)), Break::ProtoOld);
        changes.push(subject, Some(&value.name), detail);
    }
    for value in values.added {
        let reserves = |number: &i32| old.reserved.iter().any(|(first, last)| (*first..=*last).contains(number));
        let (reused, has_reserved_name) = (value.number.filter(reserves), old.reserved_names.contains(&value.name));
        let text = match (reused, has_reserved_name) {
            (Some(number), _) => format!("new value, with the reserved number {number}"),
            (None, true) => "new value, with a reserved name".to_owned(),
            (None, false) => "new value".to_owned(),
        };
        let detail = Detail::addition(text)
            .breaks_if(reused.is_some(), Break::ProtoOld)
            .breaks_if(has_reserved_name, Break::JsonOld)
            .caveat_if(true, Break::Exhaustive)
            .caveat_if(!names[0].takes(&value.name), Break::JsonNew)
            .caveat_if(on_wire && old.closed, Break::ProtoNew);
        changes.push(subject, Some(&value.name), detail);
    }
    for (before, after) in values.both {
        changes.extend(subject, Some(&after.name), changed_value(owners, &names, before, after));
    }
    for (name, detail) in moved_aliases(&names) {
        changes.push(subject, Some(name), detail);
    }
    if let (Some(before), Some(after)) = (old.values.first(), new.values.first())
        && on_wire
        && before.number != after.number
    {
        changes.push(subject, None, Detail::new(format!("now defaults to `{}`, not `{}`", after.name, before.name)));
    }
}

fn openness(old: &Enum, new: &Enum, on_wire: bool) -> Option<Detail> {
    if old.of != new.of {
        return Some(Detail::new("its values are of another JSON type").breaks(Break::JSON).breaks(Break::SOURCE));
    }
    if old.is_numbered() != new.is_numbered() {
        let text = if new.is_numbered() { "its values now have numbers" } else { "its values lost their numbers" };
        return Some(Detail::new(text).breaks(Break::JSON).breaks(Break::SOURCE));
    }
    let (text, json, proto) = match (old.closed, new.closed) {
        (false, true) => ("no longer holds unlisted values", Break::JsonOld, Break::ProtoOld),
        (true, false) => ("now holds unlisted values", Break::JsonNew, Break::ProtoNew),
        _ => return None,
    };
    let detail = Detail::new(text).breaks(Break::SOURCE).breaks([json]);
    // Old code keeps an unlisted number among its unknown fields, so the bytes survive it.
    Some(if new.closed { detail.breaks_if(on_wire, proto) } else { detail.caveat_if(on_wire, proto) })
}

fn changed_value(
    owners: [Planned<'_>; 2],
    [old, new]: &[ValueNames<'_>; 2],
    before: &EnumValue,
    after: &EnumValue,
) -> Vec<Detail> {
    let (was, is) = (owners[0].rust_value(before), owners[1].rust_value(after));
    let mut details = Vec::new();
    if before.name != after.name {
        let detail = Detail::new(format!("renamed from `{}`", before.name))
            .breaks([Break::TypeScript])
            .breaks_if(was != is, Break::Rust)
            .breaks_if(!new.takes(&before.name), Break::JsonOld)
            .breaks_if(!old.takes(&after.name), Break::JsonNew);
        details.push(detail);
    } else if was != is {
        let text = format!("renamed in Rust from `{was}` to `{is}`");
        details.push(Detail::new(text).breaks([Break::Rust]));
    }
    if let (Some(was), Some(is)) = (before.number, after.number)
        && was != is
    {
        details.push(Detail::new(format!("its number changed from {was} to {is}")).breaks(Break::PROTO));
    }
    for alias in before.aliases.iter().filter(|alias| !new.takes(alias)) {
        details.push(Detail::new(format!("lost the alias `{alias}`")).breaks([Break::JsonOld, Break::Rust]));
    }
    for alias in after.aliases.iter().filter(|alias| !old.takes(alias)) {
        details.push(Detail::addition(format!("gained the alias `{alias}`")));
    }
    details.extend(deprecation(before.deprecated, after.deprecated));
    details
}

/// The names that an enum reads, aliases included, each with its value.
struct ValueNames<'a> {
    values: HashMap<&'a str, &'a EnumValue>,
    keeps_others: bool,
}

impl<'a> ValueNames<'a> {
    fn of(listed: &'a Enum) -> Self {
        let names =
            |value: &'a EnumValue| value.aliases.iter().chain([&value.name]).map(move |name| (name.as_str(), value));
        Self {
            values: listed.values.iter().flat_map(names).collect(),
            keeps_others: !listed.closed && !listed.is_numbered(),
        }
    }

    /// An enum with numbers has nowhere to keep an unlisted name.
    fn takes(&self, name: &str) -> bool {
        self.keeps_others || self.values.contains_key(name)
    }
}

/// The names that are an alias on either side, and now stand for another number. JSON and code that use one change meaning.
fn moved_aliases<'a>([old, new]: &[ValueNames<'a>; 2]) -> impl Iterator<Item = (&'a str, Detail)> {
    old.values.iter().filter_map(|(name, was)| {
        let is =
            new.values.get(name).filter(|is| is.number != was.number && (was.name != *name || is.name != *name))?;
        let text = format!("now stands for number {}, not {}", is.number?, was.number?);
        Some((*name, Detail::new(text).breaks(Break::JSON).breaks(Break::PROTO).breaks([Break::Rust])))
    })
}

pub fn compare_unions(comparison: &Comparison<'_>, old_id: &TypeId, new_id: &TypeId, changes: &mut Changes) {
    let (Kind::Union(old), Kind::Union(new)) = (&comparison.old.types[old_id].kind, &comparison.new.types[new_id].kind)
    else {
        return;
    };
    let (subject, spelling) = (new_id.as_str(), Spelling::default());
    let (old_union, new_union) = (Type::Named(old_id.clone()), Type::Named(new_id.clone()));
    let old_is_refused = |variant: &Variant| !comparison.old_data.reads_json(&variant.ty, &new_union, spelling);
    let new_is_refused = |variant: &Variant| !comparison.new_data.reads_json(&variant.ty, &old_union, spelling);

    if old.tag != new.tag {
        let text = new
            .tag
            .as_ref()
            .map_or("is no longer chosen by a tag".to_owned(), |tag| format!("is now chosen by `{tag}`"));
        changes.push(subject, None, Detail::new(text).breaks(whole_json_breaks(comparison, old_id, new_id)));
    }
    let (old_owner, new_owner) = (comparison.old.get(old_id), comparison.new.get(new_id));
    let variants = Matching::of(&old.variants, &new.variants)
        .by_each(|variant| comparison.pairs.forward.get(variant.ty.named()?).copied(), |variant| variant.ty.named())
        .by_each(
            |variant| Some(&old_owner.rust_variant(variant).name),
            |variant| Some(&new_owner.rust_variant(variant).name),
        );
    for variant in variants.removed {
        let detail =
            Detail::new("variant removed").breaks(Break::SOURCE).breaks_if(old_is_refused(variant), Break::JsonOld);
        changes.push(subject, Some(&old_owner.rust_variant(variant).name), detail);
    }
    for variant in variants.added {
        let detail = Detail::addition(format!("new variant of type `{}`", describe(comparison.new, &variant.ty)))
            .caveat_if(true, Break::Exhaustive)
            .caveat_if(new_is_refused(variant), Break::JsonNew);
        changes.push(subject, Some(&new_owner.rust_variant(variant).name), detail);
    }
    for (before, after) in variants.both {
        let mut details = changed_variant(old_owner.rust_variant(before), new_owner.rust_variant(after));
        if !comparison.is_same_type(&before.ty, &after.ty) {
            let detail = Detail::new(format!("changed {}", comparison.describe_change(&before.ty, &after.ty)))
                .breaks(comparison.source_breaks(&before.ty, &after.ty, spelling))
                .breaks_if(old_is_refused(before), Break::JsonOld)
                .breaks_if(new_is_refused(after), Break::JsonNew);
            details.push(detail);
        }
        if before.fallback != after.fallback {
            details.push(Detail::new("the tags that stand for it changed").breaks([Break::TypeScript]));
        }
        if old.tag == new.tag {
            details.extend(tags(before, after));
        }
        changes.extend(subject, Some(&new_owner.rust_variant(after).name), details);
    }
}

fn changed_variant(old: &RustMember, new: &RustMember) -> Vec<Detail> {
    let renamed = (old.name != new.name).then(|| format!("renamed from `{}`", old.name));
    let boxed =
        (old.boxed != new.boxed).then(|| if new.boxed { "is now boxed" } else { "is no longer boxed" }.to_owned());
    renamed.into_iter().chain(boxed).map(|text| Detail::new(text).breaks([Break::Rust])).collect()
}

fn tags(old: &Variant, new: &Variant) -> Option<Detail> {
    let lacks = |variant: &Variant, other: &Variant| other.tags.iter().any(|tag| !variant.tags.contains(tag));
    let (lost, gained) = (lacks(new, old), lacks(old, new));
    let detail = Detail::addition("the tags that choose it changed");
    (lost || gained).then(|| detail.breaks_if(lost, Break::JsonOld).caveat_if(gained, Break::JsonNew))
}
