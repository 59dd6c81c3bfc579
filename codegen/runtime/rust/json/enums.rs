//! The JSON forms of generated enums.

use super::{Error, Node, Reader};
use crate::UnlistedValue;

impl Reader {
    /// Reads the name of a JSON Schema enum's value.
    pub fn enum_name<'a>(&self, node: &'a Node<'_>) -> Result<&'a str, Error> {
        match node {
            Node::String(name) => Ok(name),
            other => Err(other.mismatch("a string")),
        }
    }

    /// Checks that an open enum may take a value that it does not list.
    pub fn allow_unlisted(&self, name: &str) -> Result<(), Error> {
        if self.trials.listed_only { Err(Error::new(UnlistedValue::new(&name, "a listed value"))) } else { Ok(()) }
    }
}

/// The JSON form of an enum of strings. An open one names its variant for unlisted values.
#[doc(hidden)]
#[macro_export]
macro_rules! __json_string_enum {
    ($ty:ty $(, $unlisted:ident)?) => {
        impl $crate::json::Leaf for $ty {
            fn read(
                &mut self,
                node: &$crate::json::Node<'_>,
                reader: &mut $crate::json::Reader,
            ) -> Result<(), $crate::json::Error> {
                *self = reader.enum_name(node)?.parse().map_err($crate::json::Error::new)?;
                $(if let Self::$unlisted(name) = self {
                    reader.allow_unlisted(name)?;
                })?
                Ok(())
            }

            fn write(&self) -> Result<$crate::json::Node<'_>, $crate::json::Error> {
                Ok(self.as_str().into())
            }

            fn kinds(&self) -> $crate::json::Kinds {
                $crate::json::Kinds::STRING
            }
        }

        $crate::json::leaf!($ty);
    };
}
pub use __json_string_enum as string_enum;

/// The JSON form of an enum of integers or booleans. It takes their type, `Node` variant and kind.
#[doc(hidden)]
#[macro_export]
macro_rules! __json_scalar_enum {
    ($ty:ty, $scalar:ty, $node:ident, $kind:ident) => {
        impl $crate::json::Leaf for $ty {
            fn read(
                &mut self,
                node: &$crate::json::Node<'_>,
                reader: &mut $crate::json::Reader,
            ) -> Result<(), $crate::json::Error> {
                let mut value = <$scalar>::default();
                reader.read_node(&mut value, node, false)?;
                *self =
                    <Self as ::std::convert::TryFrom<$scalar>>::try_from(value).map_err($crate::json::Error::new)?;
                Ok(())
            }

            fn write(&self) -> Result<$crate::json::Node<'_>, $crate::json::Error> {
                Ok($crate::json::Node::$node(<$scalar>::from(*self)))
            }

            fn kinds(&self) -> $crate::json::Kinds {
                $crate::json::Kinds::$kind
            }
        }

        $crate::json::leaf!($ty);
    };
}
pub use __json_scalar_enum as scalar_enum;

/// The JSON form of a protobuf enum: its name, or failing that its number.
#[doc(hidden)]
#[macro_export]
macro_rules! __json_proto_enum {
    ($ty:ty) => {
        impl $crate::json::Leaf for $ty {
            fn read(
                &mut self,
                node: &$crate::json::Node<'_>,
                reader: &mut $crate::json::Reader,
            ) -> Result<(), $crate::json::Error> {
                *self = match node {
                    $crate::json::Node::String(name) => {
                        name.parse().map_err(|error| $crate::json::Error::unknown_name(&error))?
                    }
                    _ => <Self as ::std::convert::TryFrom<i32>>::try_from(reader.enum_number(node)?)
                        .map_err(|error| $crate::json::Error::unknown_name(&error))?,
                };
                Ok(())
            }

            fn write(&self) -> Result<$crate::json::Node<'_>, $crate::json::Error> {
                let name: Option<&str> = self.as_str().into();
                Ok(name.map_or($crate::json::Node::Int(i32::from(*self).into()), Into::into))
            }

            fn kinds(&self) -> $crate::json::Kinds {
                $crate::json::Kinds::STRING
            }

            fn is_zero(&self) -> bool {
                i32::from(*self) == 0
            }
        }

        $crate::json::leaf!($ty);
    };
}
pub use __json_proto_enum as proto_enum;
