//! `Value` and the types that it is made of: JSON data as protobuf messages.

use std::collections::BTreeMap;

use crate::Unknown;

/// Any JSON value. With the `serde` feature, `serde_json::from_value` and `to_value` convert it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Value {
    /// What it holds. A value that holds nothing is `null` in JSON.
    pub kind: Option<Kind>,
    /// Protobuf fields that the type does not declare.
    pub unknown: Unknown,
}

/// What a [`Value`] holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// `null`.
    NullValue(NullValue),
    /// A number. One that is not finite has no JSON form.
    NumberValue(f64),
    /// A string.
    StringValue(String),
    /// `true` or `false`.
    BoolValue(bool),
    /// An object.
    StructValue(Struct),
    /// An array.
    ListValue(ListValue),
}

/// A JSON object.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Struct {
    /// Its members.
    pub fields: BTreeMap<String, Value>,
    /// Protobuf fields that the type does not declare.
    pub unknown: Unknown,
}

/// A JSON array.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ListValue {
    /// Its elements.
    pub values: Vec<Value>,
    /// Protobuf fields that the type does not declare.
    pub unknown: Unknown,
}

/// JSON's `null`, which is an enum on the wire.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum NullValue {
    /// The only value that is declared.
    #[default]
    NullValue,
    /// Any other number. It too is `null` in JSON.
    Unrecognized(i32),
}

impl From<i32> for NullValue {
    fn from(number: i32) -> Self {
        if number == 0 { Self::NullValue } else { Self::Unrecognized(number) }
    }
}

impl From<NullValue> for i32 {
    fn from(value: NullValue) -> Self {
        match value {
            NullValue::NullValue => 0,
            NullValue::Unrecognized(number) => number,
        }
    }
}

impl From<Kind> for Value {
    fn from(kind: Kind) -> Self {
        Self { kind: Some(kind), unknown: Unknown::default() }
    }
}

macro_rules! value_from {
    ($($ty:ty => $variant:ident,)*) => {$(
        impl From<$ty> for Value {
            fn from(value: $ty) -> Self {
                Kind::$variant(value.into()).into()
            }
        }
    )*};
}

value_from! {
    NullValue => NullValue,
    f64 => NumberValue,
    String => StringValue,
    &str => StringValue,
    bool => BoolValue,
    Struct => StructValue,
    ListValue => ListValue,
}

impl From<BTreeMap<String, Value>> for Struct {
    fn from(fields: BTreeMap<String, Value>) -> Self {
        Self { fields, unknown: Unknown::default() }
    }
}

impl From<Vec<Value>> for ListValue {
    fn from(values: Vec<Value>) -> Self {
        Self { values, unknown: Unknown::default() }
    }
}

#[cfg(feature = "prost")]
mod wire {
    use super::{Kind, ListValue, NullValue, Struct, Value};
    use crate::wire::{Fields, Reader, Writer};

    impl Fields for Value {
        fn read_field(&mut self, r: &mut Reader<'_>) -> crate::wire::Result {
            match (r.number(), &mut self.kind) {
                (1, kind) => r.variant("null_value", kind, Kind::NullValue),
                (2, kind) => r.variant("number_value", kind, Kind::NumberValue),
                (3, kind) => r.variant("string_value", kind, Kind::StringValue),
                (4, kind) => r.variant("bool_value", kind, Kind::BoolValue),
                (5, Some(Kind::StructValue(value))) => r.plain("struct_value", value),
                (5, kind) => r.variant("struct_value", kind, Kind::StructValue),
                (6, Some(Kind::ListValue(value))) => r.plain("list_value", value),
                (6, kind) => r.variant("list_value", kind, Kind::ListValue),
                _ => r.unknown(),
            }
        }

        fn write_fields(&self, w: &mut Writer<'_>) {
            match &self.kind {
                Some(Kind::NullValue(value)) => w.value(1, value),
                Some(Kind::NumberValue(value)) => w.value(2, value),
                Some(Kind::StringValue(value)) => w.value(3, value),
                Some(Kind::BoolValue(value)) => w.value(4, value),
                Some(Kind::StructValue(value)) => w.value(5, value),
                Some(Kind::ListValue(value)) => w.value(6, value),
                None => {}
            }
        }
    }

    impl Fields for Struct {
        fn read_field(&mut self, r: &mut Reader<'_>) -> crate::wire::Result {
            if r.number() == 1 { r.map("fields", &mut self.fields) } else { r.unknown() }
        }

        fn write_fields(&self, w: &mut Writer<'_>) {
            w.map(1, &self.fields);
        }
    }

    impl Fields for ListValue {
        fn read_field(&mut self, r: &mut Reader<'_>) -> crate::wire::Result {
            if r.number() == 1 { r.repeated("values", &mut self.values) } else { r.unknown() }
        }

        fn write_fields(&self, w: &mut Writer<'_>) {
            w.repeated(1, &self.values);
        }
    }

    crate::wire::message!(Value, "google.protobuf", "Value");
    crate::wire::message!(Struct, "google.protobuf", "Struct");
    crate::wire::message!(ListValue, "google.protobuf", "ListValue");
    crate::wire::enumeration!(NullValue);
}
