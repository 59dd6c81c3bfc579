//! Which kinds of JSON value a type takes, and so how a union chooses its variant.

use serde_json::Value;

use super::{Builtin, Kind, Model, Record, Scalar, Shape, Type, Union, Variant};

bitflags::bitflags! {
    /// A set of the six kinds of JSON value.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct JsonKinds: u8 {
        const NULL = 1;
        const BOOL = 1 << 1;
        const NUMBER = 1 << 2;
        const STRING = 1 << 3;
        const ARRAY = 1 << 4;
        const OBJECT = 1 << 5;
    }
}

impl JsonKinds {
    pub const ALL: Self = Self::all();
    pub const EACH: [Self; 6] = [Self::NULL, Self::BOOL, Self::NUMBER, Self::STRING, Self::ARRAY, Self::OBJECT];

    /// The kind of one value.
    pub fn of(value: &Value) -> Self {
        match value {
            Value::Null => Self::NULL,
            Value::Bool(_) => Self::BOOL,
            Value::Number(_) => Self::NUMBER,
            Value::String(_) => Self::STRING,
            Value::Array(_) => Self::ARRAY,
            Value::Object(_) => Self::OBJECT,
        }
    }

    /// Whether the two sets share a kind.
    pub fn has(self, other: Self) -> bool {
        self.intersects(other)
    }
}

impl Model {
    /// The kinds of JSON value that a type is written as.
    pub fn json_kinds(&self, ty: &Type) -> JsonKinds {
        match ty {
            Type::Any | Type::Loose(_) => JsonKinds::ALL,
            Type::Null => JsonKinds::NULL,
            Type::List(_) => JsonKinds::ARRAY,
            Type::Map(..) => JsonKinds::OBJECT,
            Type::Nullable(inner) => self.json_kinds(inner) | JsonKinds::NULL,
            Type::Scalar(Scalar::Bool) => JsonKinds::BOOL,
            Type::Scalar(Scalar::String | Scalar::Bytes | Scalar::DateTime) => JsonKinds::STRING,
            Type::Scalar(Scalar::RawJson) => JsonKinds::ALL,
            Type::Scalar(_) => JsonKinds::NUMBER,
            Type::Named(id) => match &self.types[id].kind {
                Kind::Record(record) => match record.shape {
                    Shape::Object => JsonKinds::OBJECT,
                    Shape::Tuple => JsonKinds::ARRAY,
                    Shape::Bare | Shape::Choice => record.values().map(|field| self.json_kinds(&field.ty)).collect(),
                },
                Kind::Enum(listed) => self.json_kinds(&Type::Scalar(listed.of.scalar())),
                Kind::Alias(alias) => self.json_kinds(&alias.ty),
                Kind::Union(union) => union.variants.iter().map(|variant| self.json_kinds(&variant.ty)).collect(),
                Kind::Builtin(builtin) => self.builtin_kinds(*builtin),
            },
        }
    }

    pub fn builtin_kinds(&self, builtin: Builtin) -> JsonKinds {
        match builtin {
            Builtin::IntOrString | Builtin::Quantity => JsonKinds::NUMBER | JsonKinds::STRING,
            Builtin::Time | Builtin::MicroTime => JsonKinds::STRING | JsonKinds::NULL,
            Builtin::RawExtension | Builtin::FieldsV1 | Builtin::Value => JsonKinds::ALL,
            Builtin::GoDuration | Builtin::Timestamp | Builtin::Duration | Builtin::FieldMask => JsonKinds::STRING,
            Builtin::Any | Builtin::Struct | Builtin::Empty => JsonKinds::OBJECT,
            Builtin::ListValue => JsonKinds::ARRAY,
            Builtin::NullValue => JsonKinds::NULL,
            Builtin::Wrapper(scalar) => self.json_kinds(&Type::Scalar(scalar)),
        }
    }

    /// The type that describes a value which is not `null`, behind any aliases and wrappers.
    pub fn unwrapped<'a>(&'a self, ty: &'a Type) -> &'a Type {
        match self.resolve(ty) {
            Type::Nullable(inner) | Type::Loose(inner) => self.unwrapped(inner),
            other => other,
        }
    }

    /// The record that takes a type's objects.
    pub fn object_record<'a>(&'a self, ty: &'a Type) -> Option<&'a Record> {
        match self.unwrapped(ty) {
            Type::Named(id) => match &self.types[id].kind {
                Kind::Record(record) if record.shape == Shape::Object => Some(record),
                _ => None,
            },
            _ => None,
        }
    }

    /// The variants that may take a value of one JSON kind, in the schema's order.
    ///
    /// Every language chooses among them in the same way:
    ///
    /// 1. If the union has a tag and the object has that member, only the variants with that tag value remain, or
    ///    failing those the ones with no tags. If none remain, the error names the tag.
    /// 2. If the union has no tag, an object is tried first on the variants whose fields name the most of its members.
    ///    A map or a [`Rest`](super::Rest) counts as naming none.
    /// 3. The first that decodes is taken, except that an open enum takes an unlisted value only if no later variant
    ///    decodes it. If only one variant remains, its error is reported.
    pub fn variants_for<'a>(&self, union: &'a Union, kind: JsonKinds) -> Vec<&'a Variant> {
        union.variants.iter().filter(|variant| self.json_kinds(&variant.ty).has(kind)).collect()
    }
}
