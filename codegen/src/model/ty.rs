//! Type expressions.

use std::{borrow::Borrow, fmt, ops::RangeInclusive, sync::Arc};

use serde::{Deserialize, Serialize};

/// A named type's key. It follows from the type's own place in its schema, so it survives a bump.
///
/// - A protobuf type or a dotted key: that dotted name. A merged type keeps its JSON Schema key.
/// - An undotted key or a root: `file#key` or `file#`, with the file's portable name.
/// - An inline type: its owner's id, then `/` and the steps to it (`file#Order/lines/item`).
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct TypeId(Arc<str>);

impl TypeId {
    pub fn new(text: impl Into<Arc<str>>) -> Self {
        Self(text.into())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl Borrow<str> for TypeId {
    fn borrow(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for TypeId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

/// The type of a field, a variant or an element.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Type {
    /// Any JSON value. Also what a `false` schema decodes as: only `validate` refuses it.
    Any,
    /// Only JSON's `null`.
    Null,
    List(Box<Type>),
    /// The key is [`Scalar::String`] unless protobuf says otherwise.
    Map(Scalar, Box<Type>),
    /// The inner type, which does not take `null` itself, or `null`.
    Nullable(Box<Type>),
    /// For a schema that describes some kinds of JSON value and lets the others through, such as
    /// `properties` with no `type`. A value of a kind that the inner type takes must decode as the
    /// inner type. Any other value is kept as it is.
    Loose(Box<Type>),
    Named(TypeId),
    #[serde(untagged)]
    Scalar(Scalar),
}

/// A scalar. Those with protobuf names carry their wire encoding too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Scalar {
    Bool,
    String,
    /// Base64 in JSON. Only protobuf gives it: `format: byte` alone stays a string.
    Bytes,
    /// JSON Schema's plain integer: `i64` in Rust, a safe integer `number` in TypeScript.
    Integer,
    Int32,
    Sint32,
    Sfixed32,
    Uint32,
    Fixed32,
    Int64,
    Sint64,
    Sfixed64,
    Uint64,
    Fixed64,
    Float,
    /// Also JSON Schema's `number`. There, an integer that a double cannot hold is an error.
    Double,
    /// Any JSON value, which protobuf holds as its text.
    RawJson,
    /// A JSON number, which protobuf holds as its digits.
    NumberText,
    /// A string that is meant to be an RFC 3339 time, and is kept as it is spelled. Only JSON Schema gives it.
    DateTime,
}

impl Scalar {
    /// The values of an integer. A plain integer's are those that every target holds exactly.
    pub fn range(self) -> Option<RangeInclusive<i128>> {
        const SAFE: i128 = (1 << 53) - 1;
        Some(match self {
            Self::Integer => -SAFE..=SAFE,
            Self::Int32 | Self::Sint32 | Self::Sfixed32 => i32::MIN.into()..=i32::MAX.into(),
            Self::Uint32 | Self::Fixed32 => 0..=u32::MAX.into(),
            Self::Int64 | Self::Sint64 | Self::Sfixed64 => i64::MIN.into()..=i64::MAX.into(),
            Self::Uint64 | Self::Fixed64 => 0..=u64::MAX.into(),
            Self::Bool | Self::Float | Self::Double => return None,
            Self::String | Self::Bytes | Self::RawJson | Self::NumberText | Self::DateTime => return None,
        })
    }

    /// Whether both are integers, and every value of `other` is one of its own.
    pub fn has_range_of(self, other: Self) -> bool {
        let ranges = self.range().zip(other.range());
        ranges.is_some_and(|(own, other)| own.contains(other.start()) && own.contains(other.end()))
    }

    /// Whether it is an integer with more digits than a double holds.
    pub fn is_64_bit(self) -> bool {
        self.range().is_some_and(|range| *range.end() >= i64::MAX.into())
    }

    /// Whether the wire has it as a length and that many bytes.
    pub fn is_delimited(self) -> bool {
        matches!(self, Self::String | Self::Bytes | Self::RawJson | Self::NumberText | Self::DateTime)
    }

    pub fn is_float(self) -> bool {
        matches!(self, Self::Float | Self::Double)
    }
}

impl Type {
    /// The named type that this is, perhaps nullable or loose. A list or a map of one does not count.
    pub fn held(&self) -> Option<&TypeId> {
        match self {
            Type::Named(id) => Some(id),
            Type::Nullable(inner) | Type::Loose(inner) => inner.held(),
            _ => None,
        }
    }

    /// Whether it is a list or a map, which protobuf writes as a repeated field.
    pub fn is_repeated(&self) -> bool {
        matches!(self, Type::List(_) | Type::Map(..))
    }

    /// The element of a list or map, or what a wrapper wraps.
    pub fn inner(&self) -> Option<&Type> {
        match self {
            Type::List(inner) | Type::Map(_, inner) | Type::Nullable(inner) | Type::Loose(inner) => Some(inner),
            Type::Any | Type::Null | Type::Named(_) | Type::Scalar(_) => None,
        }
    }

    /// The type at the bottom of any lists, maps and wrappers.
    pub fn innermost(&self) -> &Type {
        self.inner().map_or(self, Type::innermost)
    }

    /// The named type at the bottom of any lists, maps and wrappers.
    pub fn named(&self) -> Option<&TypeId> {
        match self {
            Type::Named(id) => Some(id),
            other => other.inner()?.named(),
        }
    }

    /// As [`Self::named`], for rewriting.
    pub fn named_mut(&mut self) -> Option<&mut TypeId> {
        match self {
            Type::Named(id) => Some(id),
            Type::List(inner) | Type::Map(_, inner) | Type::Nullable(inner) | Type::Loose(inner) => inner.named_mut(),
            Type::Any | Type::Null | Type::Scalar(_) => None,
        }
    }
}
