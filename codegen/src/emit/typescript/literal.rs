//! Values written out in code: zeros, and a schema's defaults.

use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::{Map, Value};

use super::{
    scope::Scope,
    syntax::{Code, array, entry, is_safe, json, object, pure, rt, text, ts, word},
    types::{is_optional, is_wide, shadows_prototype},
};
use crate::model::{Builtin, Field, JsonKinds, Kind, Presence, Record, Scalar, Shape, Type, TypeId};

/// The value of a field that has none.
pub fn zero(scope: Scope, ty: &Type, canonical: bool) -> Code {
    zero_outside(scope, ty, canonical, &mut Vec::new()).unwrap_or_else(|| ts!("undefined as never"))
}

/// The properties of a record with these fields at their zeros.
pub fn zeros<'a>(scope: Scope, record: &Record, fields: impl Iterator<Item = &'a Field>) -> Vec<Code> {
    fields.map(|field| entry(&field.typescript, zero(scope, &field.ty, record.json.canonical))).collect()
}

/// An object literal for a record.
pub fn instance(record: &Record, properties: Vec<Code>) -> Code {
    if shadows_prototype(record) { rt!("withoutPrototype(#)", object(properties)) } else { object(properties) }
}

/// There is none for a type that cannot avoid holding one of the `open` types that enclose it.
fn zero_outside(scope: Scope, ty: &Type, canonical: bool, open: &mut Vec<TypeId>) -> Option<Code> {
    Some(match ty {
        Type::Any | Type::Null | Type::Nullable(_) => ts!("null"),
        Type::List(_) => ts!("[]"),
        Type::Map(..) => ts!("{}"),
        Type::Loose(inner) => zero_outside(scope, inner, canonical, open)?,
        Type::Scalar(scalar) => scalar_zero(*scalar, canonical),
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
    let def = &scope.model.types[id];
    Some(match &def.kind {
        _ if def.custom.typescript.is_some() => ts!("{} as #", scope.item("", id)),
        Kind::Record(record) if record.shape != Shape::Object => ts!("[]"),
        Kind::Record(record) if record.json.canonical => ts!("#()", scope.item("create", id)),
        Kind::Record(record) => {
            let required = record.fields.iter().filter(|field| !is_optional(record, field));
            let each =
                required.map(|field| Some(entry(&field.typescript, zero_outside(scope, &field.ty, false, open)?)));
            instance(record, each.collect::<Option<_>>()?)
        }
        Kind::Enum(values) => text(&values.values[0].name),
        Kind::Union(union) => {
            let zero = union.variants.iter().find_map(|variant| zero_outside(scope, &variant.ty, false, open))?;
            ts!("# as #", zero, scope.item("", id))
        }
        Kind::Alias(alias) => zero_outside(scope, &alias.ty, false, open)?,
        Kind::Builtin(builtin) => builtin_zero(*builtin),
    })
}

fn scalar_zero(scalar: Scalar, canonical: bool) -> Code {
    match scalar {
        Scalar::Bool => ts!("false"),
        Scalar::String => text(""),
        Scalar::Bytes => ts!("new Uint8Array()"),
        _ if is_wide(scalar) && canonical => ts!("0n"),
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
        Builtin::Wrapper(scalar) => scalar_zero(scalar, true),
    }
}

/// JSON as a value of a type, unless the type checker might refuse it as one.
pub fn typed(scope: Scope, ty: &Type, value: &Value, canonical: bool) -> Option<Code> {
    let inner = |ty, value| typed(scope, ty, value, canonical);
    match (ty, value) {
        (Type::Any, _) | (Type::Null | Type::Nullable(_), Value::Null) => Some(json(value)),
        (Type::Loose(ty), _) if !scope.model.json_kinds(ty).has(kind_of(value)) => Some(json(value)),
        (Type::Nullable(ty) | Type::Loose(ty), _) => inner(ty, value),
        (Type::List(ty), Value::Array(items)) => {
            items.iter().map(|item| inner(ty, item)).collect::<Option<Vec<_>>>().map(array)
        }
        (Type::Map(_, ty), Value::Object(members)) => {
            members.iter().map(|(key, item)| Some(entry(key, inner(ty, item)?))).collect::<Option<Vec<_>>>().map(object)
        }
        (Type::Scalar(scalar), _) => typed_scalar(*scalar, value, canonical),
        (Type::Named(id), _) => typed_named(scope, id, value),
        _ => None,
    }
}

fn typed_named(scope: Scope, id: &TypeId, value: &Value) -> Option<Code> {
    let def = &scope.model.types[id];
    match (&def.kind, value) {
        _ if def.custom.typescript.is_some() => None,
        (Kind::Alias(alias), _) => typed(scope, &alias.ty, value, false),
        (Kind::Enum(values), Value::String(name)) => {
            let listed = values.values.iter().find(|each| each.name == *name || each.aliases.contains(name));
            let is_open = !values.closed && values.values[0].number.is_none();
            listed.map(|each| text(&each.name)).or_else(|| is_open.then(|| text(name)))
        }
        // Trying several variants at each level of a nested value could take exponential time.
        (Kind::Union(union), _) => match scope.model.choice(union, kind_of(value)).as_slice() {
            [only] if only.tags.is_empty() => typed(scope, &only.ty, value, false),
            _ if value.is_object() || value.is_array() => None,
            several => several.iter().find_map(|variant| typed(scope, &variant.ty, value, false)),
        },
        (Kind::Record(record), Value::Object(members)) => typed_record(scope, record, members),
        (Kind::Record(record), Value::Array(items)) if record.shape == Shape::Tuple => {
            let types =
                record.fields.iter().map(|field| &field.ty).chain(record.rest.iter().map(|rest| &rest.ty).cycle());
            items
                .iter()
                .zip(types)
                .map(|(item, ty)| typed(scope, ty, item, false))
                .collect::<Option<Vec<_>>>()
                .map(array)
        }
        (Kind::Builtin(Builtin::IntOrString), Value::Number(_)) => typed_scalar(Scalar::Int32, value, false),
        (Kind::Builtin(Builtin::Quantity), Value::Number(_))
        | (Kind::Builtin(Builtin::IntOrString | Builtin::Quantity | Builtin::GoDuration), Value::String(_)) => {
            Some(json(value))
        }
        _ => None,
    }
}

fn typed_record(scope: Scope, record: &Record, members: &Map<String, Value>) -> Option<Code> {
    let is_plain = record.shape == Shape::Object && !record.json.canonical && record.oneofs.is_empty();
    let mut required = record.fields.iter().filter(|field| field.presence == Presence::Required);
    if !is_plain || shadows_prototype(record) || !required.all(|field| members.contains_key(&field.name)) {
        return None;
    }
    let properties = members.iter().map(|(name, value)| {
        let field = record.fields.iter().find(|field| field.name == *name)?;
        Some(entry(&field.typescript, typed(scope, &field.ty, value, false)?))
    });
    properties.collect::<Option<Vec<_>>>().map(object)
}

fn typed_scalar(scalar: Scalar, value: &Value, canonical: bool) -> Option<Code> {
    match (scalar, value) {
        (Scalar::Bool, Value::Bool(_)) | (Scalar::String, Value::String(_)) => Some(json(value)),
        (Scalar::Bytes, Value::String(digits)) => {
            Some(pure(ts!("new Uint8Array(#)", array(STANDARD.decode(digits).ok()?.into_iter().map(word)))))
        }
        (Scalar::Bool | Scalar::String | Scalar::Bytes, _) => None,
        (Scalar::Float | Scalar::Double, Value::String(name)) => {
            ["NaN", "Infinity", "-Infinity"].contains(&name.as_str()).then(|| word(name))
        }
        (Scalar::Float | Scalar::Double, Value::Number(number)) => match number.as_i128() {
            Some(integer) if !is_safe(integer) => Some(word(format!("{:e}", number.as_f64()?))),
            _ => Some(word(number)),
        },
        (_, Value::String(digits)) if canonical => typed_integer(scalar, digits.parse().ok()?, canonical),
        (_, Value::Number(number)) => {
            let whole =
                number.as_f64().filter(|each| each.fract() == 0.0 && each.abs() < 1e15).map(|each| each as i128);
            typed_integer(scalar, number.as_i128().or(whole)?, canonical)
        }
        _ => None,
    }
}

fn typed_integer(scalar: Scalar, integer: i128, canonical: bool) -> Option<Code> {
    if is_wide(scalar) && (canonical || !is_safe(integer)) {
        return Some(word(format!("{integer}n")));
    }
    is_safe(integer).then(|| word(integer))
}

fn kind_of(value: &Value) -> JsonKinds {
    match value {
        Value::Null => JsonKinds::NULL,
        Value::Bool(_) => JsonKinds::BOOL,
        Value::Number(_) => JsonKinds::NUMBER,
        Value::String(_) => JsonKinds::STRING,
        Value::Array(_) => JsonKinds::ARRAY,
        Value::Object(_) => JsonKinds::OBJECT,
    }
}
