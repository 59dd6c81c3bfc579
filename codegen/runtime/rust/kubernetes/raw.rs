//! `RawExtension` and `FieldsV1`.

use crate::Unknown;
#[cfg(feature = "serde")]
use crate::json::{Error, Leaf, Node, Reader};

macro_rules! raw {
    ($(#[$doc:meta])* $ty:ident, $package:literal, $name:literal) => {
        $(#[$doc])*
        ///
        /// It holds the JSON as text, as protobuf does. The default holds none, and is `null`.
        #[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $ty {
            raw: Option<Vec<u8>>,
            pub(crate) unknown: Unknown,
        }

        impl $ty {
            /// Holds these bytes. If they are not JSON, the value has only a protobuf form.
            pub fn from_bytes(raw: Vec<u8>) -> Self {
                Self { raw: Some(raw), unknown: Unknown::default() }
            }

            /// The bytes that it holds.
            pub fn as_bytes(&self) -> &[u8] {
                self.raw.as_deref().unwrap_or_default()
            }

            /// Holds a value, written as Go would write it.
            #[cfg(feature = "serde")]
            pub fn from_json(value: &impl serde::Serialize) -> serde_json::Result<Self> {
                let raw = crate::raw::go::to_bytes(value)?;
                Ok(if raw == b"null" { Self::default() } else { Self::from_bytes(raw) })
            }

            /// Reads what it holds as any type, such as a generated one or `serde_json::Value`.
            #[cfg(feature = "serde")]
            pub fn to_json<T: serde::de::DeserializeOwned>(&self) -> serde_json::Result<T> {
                serde_json::from_slice(if self.as_bytes().is_empty() { b"null" } else { self.as_bytes() })
            }
        }

        #[cfg(feature = "prost")]
        impl crate::wire::Fields for $ty {
            fn read_field(&mut self, r: &mut crate::wire::Reader<'_>) -> crate::wire::Result {
                if r.number() == 1 { r.optional("raw", &mut self.raw) } else { r.unknown() }
            }

            fn write_fields(&self, w: &mut crate::wire::Writer<'_>) {
                w.optional(1, &self.raw);
            }
        }

        #[cfg(feature = "prost")]
        crate::wire::message!($ty, $package, $name);

        #[cfg(feature = "serde")]
        impl Leaf for $ty {
            fn read(&mut self, node: &Node<'_>, _: &mut Reader) -> Result<(), Error> {
                Self::from_json(node).map(|read| *self = read).map_err(Error::new)
            }

            fn write(&self) -> Result<Node<'_>, Error> {
                self.to_json().map_err(|error| Error::new(format_args!("a {} does not hold JSON: {error}", $name)))
            }
        }

        #[cfg(feature = "serde")]
        crate::json::leaf!($ty);
    };
}

raw! {
    /// An object of any kind, inside another.
    RawExtension, "k8s.io.apimachinery.pkg.runtime", "RawExtension"
}

raw! {
    /// The set of fields that a manager owns.
    FieldsV1, "k8s.io.apimachinery.pkg.apis.meta.v1", "FieldsV1"
}
