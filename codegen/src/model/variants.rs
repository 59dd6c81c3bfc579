//! Enums and unions.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Field, Kind, Model, Scalar, Type, is_default};

/// A set of named constants: strings, integers or booleans in JSON Schema, numbers with names in protobuf.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Enum {
    #[serde(default, skip_serializing_if = "is_default")]
    pub of: Literals,
    /// Never empty.
    pub values: Vec<EnumValue>,
    /// The type cannot hold a value that is not listed. JSON refuses one; on the wire it is kept with the unknown
    /// fields. True for proto2 enums and for constants and union tags in JSON Schema.
    #[serde(default, skip_serializing_if = "is_default")]
    pub closed: bool,
    /// Numbers that must not be used, as inclusive ranges.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reserved: Vec<(i32, i32)>,
    /// Names that must not be used.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub reserved_names: Vec<String>,
    /// Its default is the empty string or zero, listed or not. Otherwise it is the first value.
    #[serde(default, skip_serializing_if = "is_default")]
    pub starts_empty: bool,
}

impl Enum {
    /// Whether no value of it needs to hold a string, as the unlisted values of an open string enum do.
    pub fn is_copy(&self) -> bool {
        self.closed || self.is_numbered() || self.of != Literals::String
    }

    /// The position of its default, if that is listed.
    pub fn default_position(&self) -> Option<usize> {
        let empty = if self.of == Literals::String { "" } else { "0" };
        if self.starts_empty { self.values.iter().position(|value| value.name == empty) } else { Some(0) }
    }
}

/// What an enum's values are in JSON.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Literals {
    #[default]
    String,
    /// Those that are listed are within 2^53 of zero.
    Integer,
    /// Only one of the two is listed, so the enum is closed.
    Boolean,
}

impl Literals {
    pub fn scalar(self) -> Scalar {
        match self {
            Self::String => Scalar::String,
            Self::Integer => Scalar::Integer,
            Self::Boolean => Scalar::Bool,
        }
    }
}

impl Enum {
    /// One of its values, as JSON has it.
    pub fn json(&self, value: &EnumValue) -> Value {
        match self.of {
            Literals::String => value.name.as_str().into(),
            Literals::Integer | Literals::Boolean => value.name.parse().unwrap_or_default(),
        }
    }

    /// Whether its values have numbers, as in protobuf.
    pub fn is_numbered(&self) -> bool {
        self.values.iter().any(|value| value.number.is_some())
    }
}

/// One constant of an [`Enum`].
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct EnumValue {
    /// Its JSON string, or the JSON text of an integer or a boolean.
    pub name: String,
    /// A name that the schema gives it, as in `x-enum-varnames`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label: Option<String>,
    /// Present on every value of a protobuf enum, and on no other. No two values share one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub number: Option<i32>,
    /// Other names of the same number.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub aliases: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub deprecated: bool,
    #[serde(skip)]
    pub doc: String,
}

/// A JSON value of one of several types. [`Model::variants_for`] says which.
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
    /// Set on the variant that takes every tag which no other variant lists. It holds the tags that mean this variant
    /// itself, perhaps none. TypeScript then types its tag so that the other variants can still be narrowed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fallback: Option<Vec<Value>>,
    #[serde(skip)]
    pub doc: String,
}

impl Variant {
    /// The values of the union's tag that stand for it. A value that is built in code has the first.
    pub fn own_tags(&self) -> &[Value] {
        self.fallback.as_deref().unwrap_or(&self.tags)
    }
}

impl Model {
    /// The field of a variant's record that holds the union's tag.
    pub fn tag_field<'a>(&'a self, union: &Union, variant: &'a Variant) -> Option<&'a Field> {
        self.object_record(&variant.ty)?.fields.iter().find(|field| Some(&field.name) == union.tag.as_ref())
    }

    /// Whether a variant's own type lets its tag be nothing but one of the variant's.
    pub fn fixes_tag(&self, union: &Union, variant: &Variant) -> bool {
        let Some(Type::Named(id)) = self.tag_field(union, variant).map(|field| self.resolve(&field.ty)) else {
            return false;
        };
        let Kind::Enum(listed) = &self.types[id].kind else { return false };
        listed.closed && listed.values.iter().all(|value| variant.tags.contains(&listed.json(value)))
    }
}
