//! `Empty`, and the messages that wrap one scalar.

use crate::Unknown;
#[cfg(feature = "serde")]
use crate::json::{self, Error, Kinds, Leaf, Node};
#[cfg(feature = "prost")]
use crate::wire::{self, Fields};

macro_rules! wrappers {
    ($($ty:ident, $name:literal: $scalar:ty, $kinds:ident $(, $derive:ident)*;)*) => {$(
        #[doc = concat!("A message that holds one `", stringify!($scalar), "`, and is spelled as that in JSON.")]
        #[derive(Clone, Debug, Default, PartialEq $(, $derive)*)]
        pub struct $ty {
            /// What it wraps.
            pub value: $scalar,
            /// Protobuf fields that the type does not declare.
            pub unknown: Unknown,
        }

        impl From<$scalar> for $ty {
            fn from(value: $scalar) -> Self {
                Self { value, unknown: Unknown::default() }
            }
        }

        impl From<$ty> for $scalar {
            fn from(wrapper: $ty) -> Self {
                wrapper.value
            }
        }

        #[cfg(feature = "prost")]
        impl Fields for $ty {
            fn read_field(&mut self, r: &mut wire::Reader<'_>) -> wire::Result {
                if r.number() == 1 { r.plain("value", &mut self.value) } else { r.unknown() }
            }

            fn write_fields(&self, w: &mut wire::Writer<'_>) {
                w.implicit(1, &self.value);
            }
        }

        #[cfg(feature = "prost")]
        wire::message!($ty, "google.protobuf", $name);

        #[cfg(feature = "serde")]
        impl Leaf for $ty {
            fn read(&mut self, node: &Node<'_>, reader: &mut json::Reader) -> Result<(), Error> {
                reader.read_node(&mut self.value, node, true)
            }

            fn write(&self) -> Result<Node<'_>, Error> {
                write_scalar(&self.value)
            }

            fn kinds(&self) -> Kinds {
                Kinds::$kinds
            }

            fn may_round(&self) -> bool {
                matches!(json::Json::view(&self.value), json::View::F32(_) | json::View::F64(_))
            }
        }

        #[cfg(feature = "serde")]
        json::leaf!($ty);
    )*};
}

wrappers! {
    BoolValue, "BoolValue": bool, BOOL, Eq, Hash;
    BytesValue, "BytesValue": Vec<u8>, STRING, Eq, Hash;
    DoubleValue, "DoubleValue": f64, NUMBER;
    FloatValue, "FloatValue": f32, NUMBER;
    Int32Value, "Int32Value": i32, NUMBER, Eq, Hash;
    Int64Value, "Int64Value": i64, NUMBER, Eq, Hash;
    StringValue, "StringValue": String, STRING, Eq, Hash;
    UInt32Value, "UInt32Value": u32, NUMBER, Eq, Hash;
    UInt64Value, "UInt64Value": u64, NUMBER, Eq, Hash;
}

#[cfg(feature = "serde")]
fn write_scalar(scalar: &dyn json::Json) -> Result<Node<'_>, Error> {
    match scalar.view() {
        json::View::Bool(value) => Ok(Node::Bool(value)),
        json::View::Narrow(value) => Ok(Node::Int(value)),
        json::View::String(text) => Ok(text.into()),
        _ => Node::of(scalar, true),
    }
}

/// A message with no fields.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Empty {
    /// Protobuf fields that the type does not declare.
    pub unknown: Unknown,
}

#[cfg(feature = "prost")]
impl Fields for Empty {
    fn read_field(&mut self, r: &mut wire::Reader<'_>) -> wire::Result {
        r.unknown()
    }

    fn write_fields(&self, _: &mut wire::Writer<'_>) {}
}

#[cfg(feature = "prost")]
wire::message!(Empty, "google.protobuf", "Empty");

#[cfg(feature = "serde")]
impl Leaf for Empty {
    fn read(&mut self, node: &Node<'_>, reader: &mut json::Reader) -> Result<(), Error> {
        let Node::Object(members) = node else { return Err(node.mismatch("an object")) };
        match members.first() {
            Some((name, _)) if !reader.ignores_unknown() => {
                Err(Error::new("the message has no such field").in_member(name))
            }
            _ => Ok(()),
        }
    }

    fn write(&self) -> Result<Node<'_>, Error> {
        Ok(Node::Object(Vec::new()))
    }

    fn kinds(&self) -> Kinds {
        Kinds::OBJECT
    }
}

#[cfg(feature = "serde")]
json::leaf!(Empty);
