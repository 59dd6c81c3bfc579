//! What has been decided for TypeScript: names, and the types that stand for the model's.

use std::{borrow::Cow, collections::HashMap};

use serde::{Deserialize, Serialize};

use super::ByType;
use crate::model::{Field, Presence, Record, Scalar, Shape, Type};

#[derive(Debug, Default)]
pub struct TypeScriptTable {
    pub types: ByType<TypeScriptType>,
    /// The methods of each service, by its full name. They are in lower camel case.
    pub methods: HashMap<String, Vec<String>>,
}

/// One type's row.
#[derive(Clone, Debug, Default)]
pub struct TypeScriptType {
    /// An existing type to re-export in place of a generated one.
    pub mapped: Option<TypeScriptImport>,
    /// For a message that has a `create` function, the name of the type that it takes.
    pub init: Option<String>,
}

/// `import type { name } from "module"`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TypeScriptImport {
    pub module: String,
    pub name: String,
}

/// A field's property, which may need quotes. `$unknown`, `$$unknown` and so on get one more `$`.
pub fn property(field: &Field) -> Cow<'_, str> {
    let name = &field.name;
    if name.starts_with('$') && name.trim_start_matches('$') == "unknown" {
        format!("${name}").into()
    } else {
        name.into()
    }
}

/// Whether a field's property may be missing. Outside ProtoJSON, a zero that is given differs from
/// one that is not, so an implicit field can be missing too.
pub fn is_optional(record: &Record, field: &Field) -> bool {
    match field.presence {
        _ if record.shape == Shape::Choice => true,
        Presence::Optional => true,
        Presence::Required => false,
        Presence::Implicit => !record.json.canonical,
    }
}

/// Whether a message's value has a place for unknown fields. One that is a scalar, a map or a choice has none.
pub fn keeps_unknown_fields(record: &Record) -> bool {
    record.shape == Shape::Object || matches!(record.fields[..], [Field { ty: Type::List(_), .. }])
}

/// Whether a field's 64-bit integers are strings of digits.
pub fn is_digits(record: &Record, field: &Field) -> bool {
    let element = if let Type::List(item) = &field.ty { item } else { &field.ty };
    field.proto.as_ref().is_some_and(|proto| proto.javascript_string)
        && matches!(element, Type::Scalar(scalar) if scalar.is_64_bit())
        && record.json.canonical
        && record.shape == Shape::Object
}

/// The members of the union that is a scalar's type. `canonical` says that its record speaks ProtoJSON.
pub fn scalar_type(scalar: Scalar, canonical: bool) -> &'static [&'static str] {
    match scalar {
        Scalar::Bool => &["boolean"],
        Scalar::String | Scalar::DateTime => &["string"],
        Scalar::Bytes => &["Uint8Array"],
        Scalar::RawJson => &["RawJson"],
        Scalar::NumberText => &["number", "bigint"],
        _ if scalar.is_64_bit() && canonical => &["bigint"],
        _ if scalar.is_64_bit() => &["number", "bigint"],
        _ => &["number"],
    }
}
