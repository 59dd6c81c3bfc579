//! Values written out in code: zeros, and a schema's defaults.

use super::{
    scope::Scope,
    syntax::{Code, array, entry, is_safe, json, object, pure, rt, text, ts, word},
    types::{Int64, shadows_prototype},
};
use crate::{
    model::{Builtin, Field, Kind, Record, Scalar, Shape, Type, TypeId},
    plan::{
        Constant,
        typescript::{is_digits, is_optional, property},
    },
};

/// The value of a field that has none.
pub fn zero(scope: Scope, ty: &Type, int64: Int64) -> Code {
    zero_outside(scope, ty, int64, &mut Vec::new()).unwrap_or_else(|| ts!("undefined as never"))
}

/// The zero of one of a record's fields.
pub fn field_zero(scope: Scope, record: &Record, field: &Field) -> Code {
    match field.ty {
        Type::Scalar(_) if is_digits(record, field) => text("0"),
        _ => zero(scope, &field.ty, Int64::of(record)),
    }
}

/// The properties of a record with these fields at their zeros.
pub fn zeros<'a>(scope: Scope, record: &Record, fields: impl Iterator<Item = &'a Field>) -> Vec<Code> {
    fields.map(|field| entry(&property(field), field_zero(scope, record, field))).collect()
}

/// An object literal for a record.
pub fn instance(record: &Record, properties: Vec<Code>) -> Code {
    if shadows_prototype(record) { rt!("withoutPrototype(#)", object(properties)) } else { object(properties) }
}

/// A zero inside the `open` types, whose own zeros are being built. A type that must hold one of those has none.
fn zero_outside(scope: Scope, ty: &Type, int64: Int64, open: &mut Vec<TypeId>) -> Option<Code> {
    Some(match ty {
        Type::Any | Type::Null | Type::Nullable(_) => ts!("null"),
        Type::List(_) => ts!("[]"),
        Type::Map(..) => ts!("{}"),
        Type::Loose(inner) => zero_outside(scope, inner, int64, open)?,
        Type::Scalar(scalar) => scalar_zero(*scalar, int64),
        Type::Named(id) if open.contains(id) => return None,
        Type::Named(id) => {
            open.push(id.clone());
            let zero = named_zero(scope, id, open);
            open.pop();
            zero?
        }
    })
}

fn named_zero(scope: Scope, id: &TypeId, open: &mut Vec<TypeId>) -> Option<Code> {
    let def = scope.plan.get(id);
    Some(match def.kind {
        _ if def.typescript.mapped.is_some() => ts!("{} as #", scope.item("", id)),
        Kind::Record(record) if record.shape == Shape::Tuple => {
            let required = record.fields.iter().filter(|field| !is_optional(record, field));
            array(
                required
                    .map(|field| zero_outside(scope, &field.ty, Int64::Either, open))
                    .collect::<Option<Vec<_>>>()?,
            )
        }
        Kind::Record(record) if record.shape != Shape::Object => {
            let field = record.cases().map_or(&record.fields[0], |choice| choice.otherwise);
            zero_outside(scope, &field.ty, Int64::of(record), open)?
        }
        Kind::Record(record) if record.json.canonical => ts!("#()", scope.item("create", id)),
        Kind::Record(record) => {
            let required = record.fields.iter().filter(|field| !is_optional(record, field));
            let each = required
                .map(|field| Some(entry(&property(field), zero_outside(scope, &field.ty, Int64::Either, open)?)));
            instance(record, each.collect::<Option<_>>()?)
        }
        Kind::Enum(values) => json(&values.json(&values.values[0])),
        Kind::Union(union) => {
            let zero =
                union.variants.iter().find_map(|variant| zero_outside(scope, &variant.ty, Int64::Either, open))?;
            ts!("# as #", zero, scope.item("", id))
        }
        Kind::Alias(alias) => zero_outside(scope, &alias.ty, Int64::Either, open)?,
        Kind::Builtin(builtin) => builtin_zero(*builtin),
    })
}

fn scalar_zero(scalar: Scalar, int64: Int64) -> Code {
    match scalar {
        Scalar::Bool => ts!("false"),
        Scalar::String | Scalar::DateTime => text(""),
        Scalar::Bytes | Scalar::RawJson => ts!("new Uint8Array()"),
        _ if int64.is_bigint(scalar) => ts!("0n"),
        _ => ts!("0"),
    }
}

fn builtin_zero(builtin: Builtin) -> Code {
    match builtin {
        Builtin::IntOrString => ts!("0"),
        Builtin::Quantity => text("0"),
        Builtin::GoDuration => text("0s"),
        Builtin::Time | Builtin::MicroTime | Builtin::RawExtension | Builtin::FieldsV1 => ts!("null"),
        Builtin::Value | Builtin::NullValue => ts!("null"),
        Builtin::Any => ts!("{ typeUrl: \"\", value: new Uint8Array() }"),
        Builtin::Timestamp | Builtin::Duration => ts!("{ seconds: 0n, nanos: 0 }"),
        Builtin::FieldMask => ts!("{ paths: [] }"),
        Builtin::Struct | Builtin::Empty => ts!("{}"),
        Builtin::ListValue => ts!("[]"),
        Builtin::Wrapper(scalar) => scalar_zero(scalar, Int64::BigInt),
    }
}

/// A constant as an expression, unless the type checker might refuse it.
pub fn constant(scope: Scope, ty: &Type, value: &Constant, int64: Int64) -> Option<Code> {
    let inner = |ty, value| constant(scope, ty, value, int64);
    match (ty, value) {
        (Type::Any | Type::Loose(_), Constant::Json(value)) => Some(json(value)),
        (Type::Null | Type::Nullable(_), Constant::Null) => Some(ts!("null")),
        (Type::Nullable(ty) | Type::Loose(ty), _) => inner(ty, value),
        (Type::List(ty), Constant::List(items)) => {
            items.iter().map(|item| inner(ty, item)).collect::<Option<Vec<_>>>().map(array)
        }
        (Type::Map(_, ty), Constant::Map(entries)) => {
            entries.iter().map(|(key, item)| Some(entry(key, inner(ty, item)?))).collect::<Option<Vec<_>>>().map(object)
        }
        (Type::Scalar(scalar), _) => scalar_constant(*scalar, value, int64),
        (Type::Named(id), _) => named_constant(scope, id, value),
        _ => None,
    }
}

fn named_constant(scope: Scope, id: &TypeId, value: &Constant) -> Option<Code> {
    let def = scope.plan.get(id);
    match (def.kind, value) {
        _ if def.typescript.mapped.is_some() => None,
        (Kind::Alias(alias), _) => constant(scope, &alias.ty, value, Int64::Either),
        (Kind::Enum(values), Constant::Listed(position)) => Some(json(&values.json(&values.values[*position]))),
        (Kind::Enum(_), Constant::Unlisted(name)) => Some(text(name)),
        (Kind::Union(union), Constant::Variant(position, payload)) if union.variants[*position].fallback.is_none() => {
            constant(scope, &union.variants[*position].ty, payload, Int64::Either)
        }
        (Kind::Record(record), Constant::Record(fields)) => record_constant(scope, record, fields),
        (Kind::Record(record), Constant::Tuple(items)) => {
            let types =
                record.fields.iter().map(|field| &field.ty).chain(record.rest.iter().map(|rest| &rest.ty).cycle());
            let items = items.iter().zip(types).map(|(item, ty)| constant(scope, ty, item, Int64::Either));
            items.collect::<Option<Vec<_>>>().map(array)
        }
        (Kind::Builtin(_), Constant::Builtin(value)) => Some(json(value)),
        _ => None,
    }
}

fn record_constant(scope: Scope, record: &Record, fields: &[(usize, Constant)]) -> Option<Code> {
    if record.json.canonical || !record.oneofs.is_empty() || shadows_prototype(record) {
        return None;
    }
    let properties = fields.iter().map(|(position, value)| {
        let field = &record.fields[*position];
        Some(entry(&property(field), constant(scope, &field.ty, value, Int64::Either)?))
    });
    properties.collect::<Option<Vec<_>>>().map(object)
}

fn scalar_constant(scalar: Scalar, value: &Constant, int64: Int64) -> Option<Code> {
    Some(match value {
        Constant::Bool(flag) => word(flag),
        Constant::String(string) => text(string),
        Constant::Bytes(bytes) => pure(ts!("new Uint8Array(#)", array(bytes.iter().map(word)))),
        Constant::Integer(integer) if int64.is_bigint(scalar) || (scalar.is_64_bit() && !is_safe(*integer)) => {
            word(format!("{integer}n"))
        }
        Constant::Integer(integer) if is_safe(*integer) => word(integer),
        Constant::Float(f64::INFINITY) => ts!("Infinity"),
        Constant::Float(f64::NEG_INFINITY) => ts!("-Infinity"),
        Constant::Float(number) if number.fract() == 0.0 && is_safe(*number as i128) => word(number),
        Constant::Float(number) => word(format!("{number:?}")),
        _ => return None,
    })
}
