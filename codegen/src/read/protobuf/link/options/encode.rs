//! Encodes the value of an option, with its fields in the order of their numbers.

use super::{OptionMessage, SetField, Value};
use crate::{
    model::Scalar,
    read::protobuf::{
        link::{Field, Message, ValueType},
        tree::Constant,
        wire::{self, Value as Wire},
    },
    source::MAX_DEPTH,
};

pub(super) fn record(record: &OptionMessage<'_>) -> Vec<u8> {
    let mut out = Vec::new();
    record.0.values().for_each(|each| slot(each, &mut out));
    out
}

/// Whether a value is the zero of a field that has no presence.
pub(super) fn is_left_out(field: Field<'_>, value: &Value<'_>) -> bool {
    let is_zero = match value {
        Value::Constant(Constant::Bool(value)) => !value,
        Value::Constant(Constant::Integer(value)) => *value == 0,
        Value::Constant(Constant::Float(value)) => value.to_bits() == 0,
        Value::Constant(Constant::Bytes(bytes)) => bytes.is_empty(),
        _ => false,
    };
    is_zero && !field.is_repeated() && !field.has_presence() && !field.holder().is_map_entry()
}

fn slot(SetField { field, values, .. }: &SetField<'_>, out: &mut Vec<u8>) {
    let (number, mut packed) = (field.tree.number as u32, Vec::new());
    for value in values.iter().filter(|value| !is_left_out(*field, value)) {
        match value {
            Value::Constant(value) if field.is_packed() => constant(value, field.kind()).write_bare(&mut packed),
            Value::Constant(value) => constant(value, field.kind()).write(number, out),
            Value::Message(inner) if field.holder().is_message_set() => {
                let mut item = Vec::new();
                Wire::Varint(number.into()).write(2, &mut item);
                Wire::Delimited(&record(inner)).write(3, &mut item);
                Wire::Group(&item).write(1, out);
            }
            Value::Message(inner) if field.is_delimited() => Wire::Group(&record(inner)).write(number, out),
            Value::Message(inner) => Wire::Delimited(&record(inner)).write(number, out),
        }
    }
    if !packed.is_empty() {
        Wire::Delimited(&packed).write(number, out);
    }
}

fn constant<'a>(value: &'a Constant, kind: ValueType<'_>) -> Wire<'a> {
    match (value, kind) {
        (Constant::Bool(value), _) => Wire::Varint((*value).into()),
        (Constant::Bytes(bytes), _) => Wire::Delimited(bytes),
        (Constant::Word(word), _) => Wire::Delimited(word.as_bytes()),
        (Constant::Float(value), ValueType::Scalar(Scalar::Float)) => Wire::Fixed32((*value as f32).to_bits()),
        (Constant::Float(value), _) => Wire::Fixed64(value.to_bits()),
        (Constant::Integer(value), ValueType::Scalar(Scalar::Fixed32 | Scalar::Sfixed32)) => {
            Wire::Fixed32(*value as u32)
        }
        (Constant::Integer(value), ValueType::Scalar(Scalar::Fixed64 | Scalar::Sfixed64)) => {
            Wire::Fixed64(*value as u64)
        }
        (Constant::Integer(value), ValueType::Scalar(Scalar::Sint32 | Scalar::Sint64)) => {
            Wire::Varint(((value << 1) ^ (value >> 127)) as u64)
        }
        (Constant::Integer(value), _) => Wire::Varint(*value as u64),
    }
}

/// An encoded message without the fields, at any depth, that have `retention = RETENTION_SOURCE`.
pub fn retained(message: Message<'_>, bytes: &[u8]) -> Vec<u8> {
    retained_within(message, bytes, MAX_DEPTH)
}

fn retained_within(message: Message<'_>, bytes: &[u8], levels: usize) -> Vec<u8> {
    let mut out = Vec::new();
    for (number, value) in wire::fields(bytes).flatten() {
        let field = message.numbered(number);
        match (field.and_then(Field::message_type), value) {
            _ if field.is_some_and(|field| field.options().word("retention") == Some("RETENTION_SOURCE")) => {}
            (Some(inner), Wire::Delimited(bytes)) if levels > 0 => {
                Wire::Delimited(&retained_within(inner, bytes, levels - 1)).write(number, &mut out);
            }
            _ => value.write(number, &mut out),
        }
    }
    out
}
