//! Protobuf's well-known types, with their ProtoJSON forms.

mod any;
#[cfg(feature = "prost-types")]
mod conversions;
mod field_mask;
#[cfg(all(feature = "prost", feature = "serde"))]
mod registry;
mod time;
mod value;
#[cfg(feature = "serde")]
mod value_json;
mod wrappers;

#[cfg(all(feature = "prost", feature = "serde"))]
pub use self::registry::register;
pub use self::{
    any::Any,
    field_mask::FieldMask,
    time::{Duration, Timestamp},
    value::{Kind, ListValue, NullValue, Struct, Value},
    wrappers::{
        BoolValue, BytesValue, DoubleValue, Empty, FloatValue, Int32Value, Int64Value, StringValue, UInt32Value,
        UInt64Value,
    },
};
pub use crate::clock::TimeError;
