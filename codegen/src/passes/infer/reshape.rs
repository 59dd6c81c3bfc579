//! Changes a message's record so that it is not an object in JSON, or says why it cannot be.

use super::message;
use crate::{
    kubernetes,
    model::{Field, JsonKinds, Kind, Model, Presence, Record, Scalar, Shape, Type, TypeId},
};

type Reshaped = Result<Record, &'static str>;

/// The message as its one field. `held` is set if that field's text is really JSON or a number.
pub fn bare(proto: &Model, record: &Record, held: Option<Scalar>) -> Reshaped {
    let mut record = Record { shape: Shape::Bare, ..record.clone() };
    let ([field], []) = (&mut record.fields[..], &record.oneofs[..]) else {
        return Err("it must have exactly one field, outside any oneof");
    };
    if field.ty.held().is_some_and(|id| message(&proto.types[id]).is_some()) {
        return Err("its one field is an object, so that field belongs in `inlined`");
    }
    held.map(|held| hold(field, held)).transpose()?;
    always_set(field);
    Ok(record)
}

/// Makes a field's text stand for the JSON that it holds.
pub fn hold(field: &mut Field, held: Scalar) -> Result<(), &'static str> {
    let element = match &mut field.ty {
        Type::List(element) | Type::Map(_, element) => &mut **element,
        single => single,
    };
    if !matches!(element, Type::Scalar(Scalar::Bytes | Scalar::String)) {
        return Err("it must hold `bytes` or a `string`");
    }
    (*element, field.default) = (Type::Scalar(held), None);
    Ok(())
}

/// Makes a field that is not repeated required. What is written to the wire does not change.
fn always_set(field: &mut Field) {
    if field.ty.inner().is_none() {
        let is_implicit = field.presence == Presence::Implicit;
        field.proto.iter_mut().for_each(|proto| proto.implicit = is_implicit);
        field.presence = Presence::Required;
    }
}

pub fn is_int_or_string(record: &Record) -> bool {
    has_selector(record) && is_integer(&record.fields[1].ty)
}

fn is_integer(ty: &Type) -> bool {
    matches!(ty, Type::Scalar(scalar) if scalar.range().is_some())
}

/// Whether the fields are a `type` that is 0 or 1, a boolean or a number, and a string.
fn has_selector(record: &Record) -> bool {
    let ([selector, first, second], []) = (&record.fields[..], &record.oneofs[..]) else { return false };
    selector.name.eq_ignore_ascii_case("type")
        && is_integer(&selector.ty)
        && matches!(first.ty, Type::Scalar(scalar) if !matches!(scalar, Scalar::String | Scalar::Bytes))
        && second.ty == Type::Scalar(Scalar::String)
}

/// The message as one of its fields.
pub fn choice(proto: &Model, id: &TypeId, record: &Record) -> Reshaped {
    let mut choice = Record { shape: Shape::Choice, ..record.clone() };
    let number = |field: &Field| field.proto.as_ref().map(|proto| proto.number);
    choice.fields.iter_mut().for_each(|field| field.default = None);
    if has_selector(record) {
        choice.fields.iter_mut().for_each(always_set);
        choice.proto.get_or_insert_default().selector = number(&record.fields[0]);
        return Ok(choice);
    }
    let mut taken = JsonKinds::default();
    for field in &record.fields {
        let kinds = proto.json_kinds(&field.ty);
        if !can_be_case(proto, field) {
            return Err("each field must be an optional boolean, number, string or object, or a list or a map");
        } else if taken.has(kinds) {
            return Err("two of its fields take the same kind of JSON value");
        }
        taken |= kinds;
    }
    if record.fields.iter().filter(|field| field.presence != Presence::Optional).count() > 1 {
        return Err("two of its fields are left off the wire when zero, so it cannot show which one is in use");
    }
    if record.fields.len() < 2 || choice.cases().is_none() {
        return Err("it needs two fields or more, and one of them must be a scalar, a list or a map");
    }
    let flag = record.fields.iter().find(|field| kubernetes::is_set_beside_other_cases(id.as_str(), &field.name));
    choice.proto.get_or_insert_default().flag = flag.and_then(number);
    Ok(choice)
}

/// Whether a value of the field can be told by its kind alone, in JSON and in every target.
fn can_be_case(proto: &Model, field: &Field) -> bool {
    let is_container = |record: &Record| record.shape == Shape::Bare && record.fields[0].ty.inner().is_some();
    field.presence != Presence::Required
        && match &field.ty {
            Type::Scalar(scalar) => *scalar != Scalar::Bytes,
            Type::Named(id) => {
                matches!(&proto.types[id].kind, Kind::Record(record) if record.shape == Shape::Object || is_container(record))
            }
            _ => true,
        }
}
