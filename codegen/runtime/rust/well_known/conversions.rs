//! Conversions to and from the types of `prost-types`, which have no place for unknown fields.

use super::{Any, Duration, Empty, FieldMask, Kind, ListValue, Struct, Timestamp, Value};
use crate::Unknown;

/// Both conversions of a message, given each field and a function that converts it either way.
macro_rules! convert {
    ($ty:ident { $($field:ident: $convert:expr),* }) => {
        impl From<prost_types::$ty> for $ty {
            fn from(theirs: prost_types::$ty) -> Self {
                Self { $($field: $convert(theirs.$field),)* unknown: Unknown::default() }
            }
        }

        impl From<$ty> for prost_types::$ty {
            fn from(ours: $ty) -> Self {
                Self { $($field: $convert(ours.$field),)* }
            }
        }
    };
}

convert!(Timestamp { seconds: same, nanos: same });
convert!(Duration { seconds: same, nanos: same });
convert!(Any { type_url: same, value: same });
convert!(FieldMask { paths: same });
convert!(Struct { fields: members });
convert!(ListValue { values: elements });
convert!(Value { kind: kind });

fn same<T>(value: T) -> T {
    value
}

fn members<A, B: From<A>, Map: FromIterator<(String, B)>>(members: impl IntoIterator<Item = (String, A)>) -> Map {
    members.into_iter().map(|(name, value)| (name, value.into())).collect()
}

fn elements<A, B: From<A>>(elements: Vec<A>) -> Vec<B> {
    elements.into_iter().map(Into::into).collect()
}

fn kind<A, B: From<A>>(kind: Option<A>) -> Option<B> {
    kind.map(Into::into)
}

macro_rules! convert_kind {
    ($from:ty, $to:ty) => {
        impl From<$from> for $to {
            fn from(kind: $from) -> Self {
                type Source = $from;
                match kind {
                    Source::NullValue(value) => Self::NullValue(value.into()),
                    Source::NumberValue(value) => Self::NumberValue(value),
                    Source::StringValue(value) => Self::StringValue(value),
                    Source::BoolValue(value) => Self::BoolValue(value),
                    Source::StructValue(value) => Self::StructValue(value.into()),
                    Source::ListValue(value) => Self::ListValue(value.into()),
                }
            }
        }
    };
}

convert_kind!(prost_types::value::Kind, Kind);
convert_kind!(Kind, prost_types::value::Kind);

/// prost's `Empty` is `()`.
impl From<()> for Empty {
    fn from((): ()) -> Self {
        Self::default()
    }
}

impl From<Empty> for () {
    fn from(_: Empty) -> Self {}
}
