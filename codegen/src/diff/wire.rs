//! Whether one model's decoders take another's protobuf bytes.

use super::data::{Form, Member, Reader, crowds_oneof};
use crate::model::{Enum, Field, Kind, Model, ProtoField, Record, Scalar, Type, TypeId};

impl Reader<'_> {
    pub fn reads_wire(&self, from: &Type, to: &Type) -> bool {
        match (on_wire(self.from, from), on_wire(self.to, to)) {
            (Type::List(a), Type::List(b)) => self.reads_wire(a, b),
            (Type::Map(old_key, a), Type::Map(key, b)) => reads_scalar(*old_key, *key) && self.reads_wire(a, b),
            (single @ (Type::Scalar(_) | Type::Named(_)), Type::List(element)) => self.reads_wire(single, element),
            (Type::Scalar(a), Type::Scalar(b)) => reads_scalar(*a, *b),
            (Type::Named(a), Type::Named(b)) => self.reads_wire_named(a, b),
            (Type::Named(a), Type::Scalar(b)) => match &self.from.types[a].kind {
                Kind::Enum(_) => reads_scalar(Scalar::Int32, *b),
                _ => false,
            },
            (Type::Scalar(a), Type::Named(b)) => match &self.to.types[b].kind {
                Kind::Enum(listed) => !listed.closed && reads_scalar(*a, Scalar::Int32),
                _ => false,
            },
            (from, to) => from == to,
        }
    }

    pub fn reads_wire_named(&self, from: &TypeId, to: &TypeId) -> bool {
        self.is_pair(from, to) || self.once(Form::Wire, from, to, || self.reads_wire_structure(from, to))
    }

    /// As [`Self::reads_wire_named`], but it looks inside even a pair.
    pub fn reads_wire_structure(&self, from: &TypeId, to: &TypeId) -> bool {
        match (&self.from.types[from].kind, &self.to.types[to].kind) {
            (Kind::Record(from), Kind::Record(to)) => self.reads_message(from, to),
            (Kind::Enum(from), Kind::Enum(to)) => reads_enum(from, to),
            (Kind::Builtin(from), Kind::Builtin(to)) => from == to,
            _ => false,
        }
    }

    fn reads_message(&self, from: &Record, to: &Record) -> bool {
        let reads_field = |field: &Field| match same_number(field, to) {
            Some(other) => self.reads_wire_field(Member { record: from, field }, Member { record: to, field: other }),
            None => keeps_wire_field(field, to),
        };
        let is_required = |field: &&Field| field.proto.as_ref().is_some_and(|proto| proto.required);
        from.proto.as_ref().map(|message| message.message_set) == to.proto.as_ref().map(|message| message.message_set)
            && from.fields.iter().all(reads_field)
            && to.fields.iter().filter(is_required).all(|field| same_number(field, from).is_some())
    }

    pub fn reads_wire_field(&self, from: Member<'_>, to: Member<'_>) -> bool {
        match (&from.field.proto, &to.field.proto) {
            (Some(written), Some(read)) => {
                (written.number, &written.within, written.group) == (read.number, &read.within, read.group)
                    && (written.required || !read.required)
                    // A lone value that is passed on packed is no longer readable by its own writer.
                    && (!read.packed || matches!(on_wire(self.from, &from.field.ty), Type::List(_)))
                    && !crowds_oneof(from.field, to, |other| same_number(other, from.record))
                    && self.reads_wire(&from.field.ty, &to.field.ty)
            }
            (Some(_), None) => to.record.proto.is_none(),
            (None, Some(read)) => !read.required || from.record.proto.is_none(),
            (None, None) => true,
        }
    }
}

/// Whether a message that lacks this field keeps it as unknown, rather than taking it for another.
pub fn keeps_wire_field(field: &Field, to: &Record) -> bool {
    let is_embedded = |proto: &ProtoField| {
        let mut embedded = to.proto.iter().flat_map(|message| &message.embedded);
        embedded.any(|each| each.number == proto.number && each.within == proto.within)
    };
    // A field that was inlined from a message is lost to a reader that has a field for that message.
    let hides = |proto: &ProtoField| {
        let is_holder = |other: &ProtoField| proto.within.starts_with(&[&other.within[..], &[other.number]].concat());
        to.fields.iter().filter_map(|other| other.proto.as_ref()).any(is_holder)
    };
    field.proto.as_ref().is_none_or(|proto| same_number(field, to).is_none() && !is_embedded(proto) && !hides(proto))
}

fn same_number<'a>(field: &Field, other: &'a Record) -> Option<&'a Field> {
    let proto = field.proto.as_ref()?;
    let is_same = |other: &ProtoField| other.number == proto.number && other.within == proto.within;
    other.fields.iter().find(|field| field.proto.as_ref().is_some_and(is_same))
}

/// The type without the wrappers that only JSON sees.
fn on_wire<'a>(model: &'a Model, ty: &'a Type) -> &'a Type {
    match model.resolve(ty) {
        Type::Nullable(inner) | Type::Loose(inner) => on_wire(model, inner),
        other => other,
    }
}

fn reads_enum(from: &Enum, to: &Enum) -> bool {
    let is_listed = |number| to.values.iter().any(|value| value.number == number);
    !to.closed || (from.closed && from.values.iter().all(|value| is_listed(value.number)))
}

/// Whether every value comes out as it went in. Sharing a wire type is not enough: `int64` read
/// as `int32` is cut short, and `int32` read as `uint32` changes its sign.
fn reads_scalar(from: Scalar, to: Scalar) -> bool {
    use Scalar::{Bool, Bytes, Int32, Int64, NumberText, RawJson, Sint32, Sint64, String, Uint32, Uint64};
    from == to
        || matches!(
            (from, to),
            (Bool, Int32 | Int64 | Uint32 | Uint64)
                | (Int32, Int64)
                | (Uint32, Int64 | Uint64)
                | (Sint32, Sint64)
                | (String | RawJson | NumberText, Bytes)
                | (Bytes | String | NumberText, RawJson)
                | (NumberText, String)
        )
}
