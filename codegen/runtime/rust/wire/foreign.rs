//! Types of prost crates, which the config uses in place of generated ones.
//!
//! On the wire such a type speaks for itself. It has no JSON, so it borrows that of its copy: the type that would
//! have been generated, which is kept privately in this crate. The two convert by way of their bytes.
#![allow(dead_code, unused_imports, unused_macros, reason = "a config may map only messages, or only enums")]

use prost::Message;

use super::{Form, Reader, Result, Value, Writer};

pub(crate) fn read<Own: Value + Message>(message: &mut impl Message, r: &mut Reader<'_>) -> Result {
    if r.form != Form::Group {
        return message.merge(r.delimited()?);
    }
    let mut copy = Own::default();
    copy.read(r)?;
    message.merge(copy.encode_to_vec().as_slice())
}

pub(crate) fn write<Own: Value + Message>(message: &impl Message, number: u32, w: &mut Writer<'_>) {
    let bytes = message.encode_to_vec();
    if w.form != Form::Group {
        return w.delimited(number, &bytes);
    }
    // prost writes every required field, so its bytes can be read.
    Own::decode(bytes.as_slice()).unwrap_or_default().write(number, w);
}

#[cfg(feature = "serde")]
pub(crate) mod json {
    use prost::Message;

    use crate::json::{Error, Json, Node, Reader, has_unknown_members};

    pub(crate) fn read<Own: Json + Default>(node: &Node<'_>, reader: &mut Reader) -> Result<Own, Error> {
        let mut copy = Own::default();
        reader.read_node(&mut copy, node, true)?;
        if has_unknown_members(&copy) {
            return Err(Error::new("a prost type has no place for an unknown member"));
        }
        Ok(copy)
    }

    pub(crate) fn message<To: Message + Default>(from: &impl Message) -> Result<To, Error> {
        To::decode(from.encode_to_vec().as_slice()).map_err(Error::new)
    }

    pub(crate) fn enumeration<To: TryFrom<i32>>(from: &(impl Into<i32> + Copy)) -> Result<To, Error> {
        let number = (*from).into();
        To::try_from(number).map_err(|_| Error::new(format_args!("the enum has no value {number}")))
    }
}

/// The JSON form of a type, which is that of its copy. `$convert` goes either way.
macro_rules! borrowed_json {
    ($ty:ty, $copy:ty, $convert:ident, |$value:ident| $is_zero:expr) => {
        #[cfg(feature = "serde")]
        impl $crate::json::Leaf for $ty {
            fn read(
                &mut self,
                node: &$crate::json::Node<'_>,
                reader: &mut $crate::json::Reader,
            ) -> Result<(), $crate::json::Error> {
                let copy: $copy = $crate::wire::foreign::json::read(node, reader)?;
                $crate::wire::foreign::json::$convert(&copy).map(|value| *self = value)
            }

            fn write(&self) -> Result<$crate::json::Node<'_>, $crate::json::Error> {
                $crate::json::Node::of(&$crate::wire::foreign::json::$convert::<$copy>(self)?, true)
            }

            fn may_round(&self) -> bool {
                true
            }

            fn is_zero(&self) -> bool {
                let $value = self;
                $is_zero
            }
        }

        #[cfg(feature = "serde")]
        $crate::json::shape!($ty, |this| $crate::json::View::Leaf(this), $crate::json::Place::Leaf(this));
    };
}

/// Makes a field type of a prost message, given its copy.
macro_rules! message {
    ($ty:ty, $copy:ty) => {
        impl $crate::wire::Value for $ty {
            const PACKABLE: bool = false;

            fn is_zero(&self) -> bool {
                *self == Self::default()
            }

            fn read(&mut self, r: &mut $crate::wire::Reader<'_>) -> $crate::wire::Result {
                $crate::wire::foreign::read::<$copy>(self, r)
            }

            fn write(&self, number: u32, w: &mut $crate::wire::Writer<'_>) {
                $crate::wire::foreign::write::<$copy>(self, number, w);
            }
        }

        $crate::wire::foreign::borrowed_json!($ty, $copy, message, |_message| false);
    };
}

/// Makes a field type of a prost enum, given its copy.
macro_rules! enumeration {
    ($ty:ty, $copy:ty) => {
        $crate::wire::enumeration!($ty);
        $crate::wire::foreign::borrowed_json!($ty, $copy, enumeration, |value| i32::from(*value) == 0);
    };
}

pub(crate) use {borrowed_json, enumeration, message};
