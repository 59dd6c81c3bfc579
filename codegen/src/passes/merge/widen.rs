//! Widens a merged type, so that it also accepts what a second description of it does.

use crate::model::{Digits, Field, Kind, NullRule, Presence, Shape, TypeDef};

/// `other` is the same message, as merged with that description.
pub fn to_accept(def: &mut TypeDef, other: TypeDef) {
    def.resource = def.resource.take().or(other.resource);
    let (Kind::Record(record), Kind::Record(other)) = (&mut def.kind, other.kind) else { return };
    if record.shape != Shape::Object {
        return;
    }
    if other.json.null == NullRule::Remember && !record.json.canonical {
        record.json.null = NullRule::Remember;
    }
    for field in record.fields.iter_mut().filter(|field| field.proto.is_none()) {
        if !other.fields.iter().any(|each| each.name == field.name) {
            field.presence = Presence::Optional;
        }
    }
    for mut theirs in other.fields {
        let place = |field: &Field| field.proto.as_ref().map(|proto| (proto.within.clone(), proto.number));
        let is_same = |field: &&mut Field| {
            field.name == theirs.name || (theirs.proto.is_some() && place(field) == place(&theirs))
        };
        let Some(ours) = record.fields.iter_mut().find(is_same) else {
            theirs.presence = Presence::Optional;
            record.fields.push(theirs);
            continue;
        };
        if ours.presence == Presence::Required && theirs.presence != Presence::Required {
            (ours.presence, ours.proto) = (theirs.presence, theirs.proto);
        }
        if theirs.default.is_some() && ours.default != theirs.default {
            ours.default = None;
        }
        if ours.digits == Digits::Number && theirs.digits != Digits::Number {
            ours.digits = Digits::Either;
        }
    }
}
