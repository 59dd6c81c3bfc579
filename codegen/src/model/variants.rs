//! Enums and unions.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Type, is_default};

/// A set of named constants: strings in JSON Schema, numbers with names in protobuf.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Enum {
    /// Never empty. The first is the default.
    pub values: Vec<EnumValue>,
    /// The type has no room for an unlisted value. JSON refuses one; on the wire it is kept with
    /// the unknown fields. True for proto2 enums and for constants and union tags in JSON Schema.
    #[serde(default, skip_serializing_if = "is_default")]
    pub closed: bool,
}

impl Enum {
    /// Whether its values have numbers, as in protobuf.
    pub fn is_numbered(&self) -> bool {
        self.values.iter().any(|value| value.number.is_some())
    }
}

/// One constant of an [`Enum`].
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct EnumValue {
    /// Its JSON string.
    pub name: String,
    /// Present on every value of a protobuf enum, and on no other. No two values share one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub number: Option<i32>,
    /// Further names of the same number.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub deprecated: bool,
    #[serde(skip)]
    pub doc: String,
}

/// A JSON value of one of several types. [`Model::choice`](super::Model::choice) says which.
///
/// No union reaches itself without passing through an array or an object.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Union {
    /// The member whose value chooses between the object variants.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tag: Option<String>,
    /// At least two.
    pub variants: Vec<Variant>,
}

/// One alternative of a [`Union`].
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Variant {
    /// What the reader proposes to call it, as schema text in any case.
    pub name: String,
    #[serde(rename = "type")]
    pub ty: Type,
    /// The scalar values of [`Union::tag`] that choose it. The tag stays a member of the value.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<Value>,
    #[serde(skip)]
    pub doc: String,
}
