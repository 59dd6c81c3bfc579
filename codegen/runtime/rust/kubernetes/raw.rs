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
                let raw = json::to_bytes(value)?;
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

/// JSON text as Go's `encoding/json` writes it.
#[cfg(feature = "serde")]
pub(super) mod json {
    use std::io::{self, Write};

    use serde_json::{Serializer, ser::Formatter};

    pub(super) fn to_bytes(value: &impl serde::Serialize) -> serde_json::Result<Vec<u8>> {
        let mut serializer = Serializer::with_formatter(Vec::new(), Go);
        value.serialize(&mut serializer)?;
        Ok(serializer.into_inner())
    }

    /// Go and JavaScript agree on when a number takes an exponent, and on how it is spelled.
    pub(crate) fn spell_float(value: f64) -> String {
        match value.abs() {
            1e21.. => format!("{value:e}").replace('e', "e+"),
            0.0 => "0".to_owned(),
            1e-6.. => value.to_string(),
            _ => format!("{value:e}"),
        }
    }

    struct Go;

    impl Formatter for Go {
        fn write_f64<W: ?Sized + Write>(&mut self, writer: &mut W, value: f64) -> io::Result<()> {
            writer.write_all(spell_float(value).as_bytes())
        }

        fn write_string_fragment<W: ?Sized + Write>(&mut self, writer: &mut W, fragment: &str) -> io::Result<()> {
            const ESCAPED: [char; 5] = ['<', '>', '&', '\u{2028}', '\u{2029}'];
            for piece in fragment.split_inclusive(ESCAPED) {
                match piece.strip_suffix(ESCAPED).zip(piece.chars().next_back()) {
                    Some((before, last)) => write!(writer, "{before}\\u{:04x}", u32::from(last))?,
                    None => writer.write_all(piece.as_bytes())?,
                }
            }
            Ok(())
        }
    }
}
