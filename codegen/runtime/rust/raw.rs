//! JSON that protobuf holds as text.

use std::{fmt, str::FromStr};

/// Any JSON value, held as its text, as protobuf holds it. The default has no text, and is `null`.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct RawJson(Vec<u8>);

impl RawJson {
    /// Holds these bytes. If they are not JSON, the value has only a protobuf form.
    pub fn from_bytes(bytes: Vec<u8>) -> Self {
        Self(bytes)
    }

    /// The bytes that it holds.
    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    /// Holds a value, written as Go would write it.
    #[cfg(feature = "serde")]
    pub fn from_json(value: &impl serde::Serialize) -> serde_json::Result<Self> {
        go::to_bytes(value).map(Self)
    }

    /// Reads what it holds as any type, such as a generated one or `serde_json::Value`.
    #[cfg(feature = "serde")]
    pub fn to_json<T: serde::de::DeserializeOwned>(&self) -> serde_json::Result<T> {
        serde_json::from_slice(if self.0.is_empty() { b"null" } else { &self.0 })
    }
}

impl fmt::Debug for RawJson {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "RawJson({})", String::from_utf8_lossy(&self.0))
    }
}

/// A JSON number, held as its digits, as protobuf holds it. Two are equal if they are spelled alike.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct NumberText(
    /// A JSON number, or else empty, which Go reads as zero.
    String,
);

impl NumberText {
    /// Its digits, such as `1.5`.
    pub fn as_str(&self) -> &str {
        if self.0.is_empty() { "0" } else { &self.0 }
    }

    /// The nearest double.
    pub fn to_f64(&self) -> f64 {
        self.0.parse().unwrap_or_default()
    }

    /// There is none for NaN or an infinity.
    pub fn from_f64(value: f64) -> Option<Self> {
        value.is_finite().then(|| Self(go::spell_float(value)))
    }
}

impl From<i64> for NumberText {
    fn from(value: i64) -> Self {
        Self(value.to_string())
    }
}

impl FromStr for NumberText {
    type Err = serde_json::Error;

    fn from_str(text: &str) -> serde_json::Result<Self> {
        text.parse::<serde_json::Number>().map(|_| Self(text.to_owned()))
    }
}

impl fmt::Display for NumberText {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(formatter)
    }
}

#[cfg(feature = "prost")]
mod wire {
    use super::{NumberText, RawJson};
    use crate::wire::{Reader, Result, Value, Writer, error};

    impl Value for RawJson {
        const PACKABLE: bool = false;

        fn is_zero(&self) -> bool {
            self.0.is_empty()
        }

        fn read(&mut self, r: &mut Reader<'_>) -> Result {
            self.0.read(r)
        }

        fn write(&self, number: u32, w: &mut Writer<'_>) {
            self.0.write(number, w);
        }
    }

    impl Value for NumberText {
        const PACKABLE: bool = false;

        fn is_zero(&self) -> bool {
            self.as_str() == "0"
        }

        fn read(&mut self, r: &mut Reader<'_>) -> Result {
            let mut text = String::new();
            text.read(r)?;
            let parsed = if text.is_empty() { Ok(Self::default()) } else { text.parse() };
            *self = parsed.map_err(|_| error(format!("the text {text:?} is not a number")))?;
            Ok(())
        }

        fn write(&self, number: u32, w: &mut Writer<'_>) {
            self.0.write(number, w);
        }
    }
}

#[cfg(feature = "serde")]
mod json {
    use super::{NumberText, RawJson};
    use crate::json::{Error, Kinds, Leaf, Node, Reader};

    impl Leaf for RawJson {
        fn read(&mut self, node: &Node<'_>, _: &mut Reader) -> Result<(), Error> {
            Self::from_json(node).map(|read| *self = read).map_err(Error::new)
        }

        fn write(&self) -> Result<Node<'_>, Error> {
            self.to_json().map_err(|error| Error::new(format_args!("these bytes are not JSON: {error}")))
        }

        fn is_zero(&self) -> bool {
            self.0.is_empty()
        }
    }

    crate::json::leaf!(RawJson);

    impl Leaf for NumberText {
        fn read(&mut self, node: &Node<'_>, _: &mut Reader) -> Result<(), Error> {
            *self = match *node {
                Node::Int(value) => value.into(),
                Node::Uint(value) => Self(value.to_string()),
                Node::Float(value) => Self::from_f64(value).ok_or_else(|| Error::new("JSON has no NaN or infinity"))?,
                _ => return Err(node.mismatch("a number")),
            };
            Ok(())
        }

        fn write(&self) -> Result<Node<'_>, Error> {
            serde_json::from_str(self.as_str()).map_err(Error::new)
        }

        fn kinds(&self) -> Kinds {
            Kinds::NUMBER
        }

        fn is_zero(&self) -> bool {
            self.as_str() == "0"
        }
    }

    crate::json::leaf!(NumberText);
}

/// JSON text as Go's `encoding/json` writes it.
pub(crate) mod go {
    /// Go and JavaScript agree on when a number takes an exponent, and on how it is spelled.
    pub(crate) fn spell_float(value: f64) -> String {
        match value.abs() {
            1e21.. => format!("{value:e}").replace('e', "e+"),
            0.0 => "0".to_owned(),
            1e-6.. => value.to_string(),
            _ => format!("{value:e}"),
        }
    }

    #[cfg(feature = "serde")]
    pub(crate) fn to_bytes(value: &impl serde::Serialize) -> serde_json::Result<Vec<u8>> {
        let mut serializer = serde_json::Serializer::with_formatter(Vec::new(), Formatter);
        value.serialize(&mut serializer)?;
        Ok(serializer.into_inner())
    }

    #[cfg(feature = "serde")]
    struct Formatter;

    #[cfg(feature = "serde")]
    impl serde_json::ser::Formatter for Formatter {
        fn write_f64<W: ?Sized + std::io::Write>(&mut self, writer: &mut W, value: f64) -> std::io::Result<()> {
            writer.write_all(spell_float(value).as_bytes())
        }

        fn write_string_fragment<W: ?Sized + std::io::Write>(
            &mut self,
            writer: &mut W,
            text: &str,
        ) -> std::io::Result<()> {
            const ESCAPED: [char; 5] = ['<', '>', '&', '\u{2028}', '\u{2029}'];
            for piece in text.split_inclusive(ESCAPED) {
                match piece.strip_suffix(ESCAPED).zip(piece.chars().next_back()) {
                    Some((before, last)) => write!(writer, "{before}\\u{:04x}", u32::from(last))?,
                    None => writer.write_all(piece.as_bytes())?,
                }
            }
            Ok(())
        }
    }
}
