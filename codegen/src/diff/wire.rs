//! Whether one model's decoders take another's protobuf bytes.

use std::collections::HashSet;

use super::data::{Compatibility, Encoding, RecordField};
use crate::model::{Builtin, Enum, Field, Kind, Model, ProtoField, Record, Scalar, Type, TypeId};

impl Compatibility<'_> {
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
        self.is_pair(from, to) || self.once(Encoding::Wire, from, to, || self.reads_wire_structure(from, to))
    }

    /// As [`Self::reads_wire_named`], but it looks inside even a pair.
    pub fn reads_wire_structure(&self, from: &TypeId, to: &TypeId) -> bool {
        match (&self.from.types[from].kind, &self.to.types[to].kind) {
            (Kind::Record(from), Kind::Record(to)) => self.reads_message(from, to),
            (Kind::Enum(from), Kind::Enum(to)) => reads_enum(from, to),
            (Kind::Builtin(from), Kind::Builtin(to)) => {
                from == to || fields_of(*from).is_some_and(|it| Some(it) == fields_of(*to))
            }
            (Kind::Builtin(from), Kind::Record(to)) => {
                fields_of(*from).is_some_and(|from| self.reads_builtin(&from, to))
            }
            (Kind::Record(from), Kind::Builtin(to)) => {
                fields_of(*to).is_some_and(|to| self.reads_as_builtin(from, &to))
            }
            _ => false,
        }
    }

    fn reads_builtin(&self, from: &[Type], to: &Record) -> bool {
        let read: Vec<(&Type, &Field)> =
            from.iter().zip(1..).filter_map(|(ty, number)| Some((ty, self.field_numbered(to, &[number])?))).collect();
        let is_in_the_way = |proto: &ProtoField| {
            let is_written = *proto.within.first().unwrap_or(&proto.number) as usize <= from.len();
            proto.required || (is_written && (proto.group || proto.packed || !proto.within.is_empty()))
        };
        read.iter().all(|(ty, field)| self.reads_wire(ty, &field.ty) && (field.oneof.is_none() || read.len() == 1))
            && !to.fields.iter().filter_map(|field| field.proto.as_ref()).any(is_in_the_way)
    }

    /// Most built-in types have nowhere to keep a field that they do not know. `Empty` has.
    fn reads_as_builtin(&self, from: &Record, to: &[Type]) -> bool {
        let reads = |field: &Field, proto: &ProtoField| {
            let ty =
                to.get((proto.number as usize).wrapping_sub(1)).filter(|_| proto.within.is_empty() && !proto.group);
            ty.is_some_and(|ty| self.reads_wire(&field.ty, ty))
        };
        to.is_empty() || from.fields.iter().all(|field| field.proto.as_ref().is_none_or(|proto| reads(field, proto)))
    }

    fn reads_message(&self, from: &Record, to: &Record) -> bool {
        let reads_field = |field: &Field| match self.same_number(field, to) {
            Some(other) => {
                self.reads_wire_field(RecordField { record: from, field }, RecordField { record: to, field: other })
            }
            None => self.keeps_wire_field(field, to),
        };
        let is_required = |field: &&Field| field.proto.as_ref().is_some_and(|proto| proto.required);
        from.proto.as_ref().map(|message| message.message_set) == to.proto.as_ref().map(|message| message.message_set)
            && from.fields.iter().all(reads_field)
            && to.fields.iter().filter(is_required).all(|field| self.same_number(field, from).is_some())
    }

    pub fn reads_wire_field(&self, from: RecordField<'_>, to: RecordField<'_>) -> bool {
        match (&from.field.proto, &to.field.proto) {
            (Some(written), Some(read)) => {
                (written.number, &written.within, written.group) == (read.number, &read.within, read.group)
                    && (written.required || !read.required)
                    // A reader that repeats and packs a single value writes bytes that the first writer cannot read.
                    && (!read.packed || matches!(on_wire(self.from, &from.field.ty), Type::List(_)))
                    && !self.clashes_in_oneof(from, to, true)
                    && self.reads_wire(&from.field.ty, &to.field.ty)
            }
            (Some(_), None) => to.record.proto.is_none(),
            (None, Some(read)) => !read.required || from.record.proto.is_none(),
            (None, None) => true,
        }
    }

    /// Whether a message that lacks this field keeps it as unknown, rather than taking it for another.
    pub fn keeps_wire_field(&self, field: &Field, to: &Record) -> bool {
        let is_embedded = |proto: &ProtoField| {
            let mut embedded = to.proto.iter().flat_map(|message| &message.embedded);
            embedded.any(|each| each.number == proto.number && each.within == proto.within)
        };
        // A field that was inlined from a message is lost to a reader that has a field for that message.
        let is_hidden = |proto: &ProtoField| {
            (1..=proto.within.len()).any(|length| self.field_numbered(to, &proto.within[..length]).is_some())
        };
        field
            .proto
            .as_ref()
            .is_none_or(|proto| self.same_number(field, to).is_none() && !is_embedded(proto) && !is_hidden(proto))
    }
}

/// The types of a built-in message's fields, from number 1 on, if they are all scalars.
fn fields_of(builtin: Builtin) -> Option<Vec<Type>> {
    let scalars = |scalars: &[Scalar]| scalars.iter().copied().map(Type::Scalar).collect();
    Some(match builtin {
        Builtin::Empty => Vec::new(),
        Builtin::Timestamp | Builtin::Duration => scalars(&[Scalar::Int64, Scalar::Int32]),
        Builtin::Any => scalars(&[Scalar::String, Scalar::Bytes]),
        Builtin::FieldMask => vec![Type::List(Box::new(Type::Scalar(Scalar::String)))],
        Builtin::Wrapper(scalar) => scalars(&[scalar]),
        _ => return None,
    })
}

/// The type without the wrappers that only JSON sees.
fn on_wire<'a>(model: &'a Model, ty: &'a Type) -> &'a Type {
    match model.resolve(ty) {
        Type::Nullable(inner) | Type::Loose(inner) => on_wire(model, inner),
        other => other,
    }
}

fn reads_enum(from: &Enum, to: &Enum) -> bool {
    let listed: HashSet<_> = to.values.iter().map(|value| value.number).collect();
    !to.closed || (from.closed && from.values.iter().all(|value| listed.contains(&value.number)))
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
