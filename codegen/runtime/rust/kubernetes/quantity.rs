//! `Quantity`.

use std::{
    fmt,
    hash::{Hash, Hasher},
};

use crate::Unknown;

/// An amount such as `500m` or `1Gi`, spelled as it was given.
///
/// A JSON number stays a number in JSON. Protobuf has only the text, and equality compares only that:
/// `1Ki` and `1024` differ. The default is `0`, as in Go.
#[derive(Clone, Debug, Default)]
pub struct Quantity {
    text: Option<String>,
    is_number: bool,
    pub(crate) unknown: Unknown,
}

impl Quantity {
    /// Its spelling.
    pub fn as_str(&self) -> &str {
        self.text.as_deref().unwrap_or("0")
    }

    /// Whether JSON spells it as a number, and not as a string.
    pub fn is_number(&self) -> bool {
        self.is_number
    }
}

impl PartialEq for Quantity {
    fn eq(&self, other: &Self) -> bool {
        self.as_str() == other.as_str() && self.unknown == other.unknown
    }
}

impl Eq for Quantity {}

impl Hash for Quantity {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.as_str().hash(state);
    }
}

impl From<String> for Quantity {
    fn from(text: String) -> Self {
        Self { text: Some(text), ..Self::default() }
    }
}

impl From<&str> for Quantity {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<i64> for Quantity {
    fn from(number: i64) -> Self {
        Self { is_number: true, ..number.to_string().into() }
    }
}

impl fmt::Display for Quantity {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.as_str())
    }
}

#[cfg(feature = "prost")]
mod wire {
    use super::Quantity;
    use crate::wire::{Fields, Reader, Writer};

    impl Fields for Quantity {
        fn read_field(&mut self, r: &mut Reader<'_>) -> crate::wire::Result {
            if r.number() != 1 {
                return r.unknown();
            }
            self.is_number = false;
            r.optional("string", &mut self.text)
        }

        fn write_fields(&self, w: &mut Writer<'_>) {
            w.optional(1, &self.text);
        }
    }

    crate::wire::message!(Quantity, "k8s.io.apimachinery.pkg.api.resource", "Quantity");
}

#[cfg(feature = "serde")]
mod json {
    use super::{super::raw::json::spell_float, Quantity};
    use crate::json::{Error, Kinds, Leaf, Node, Reader};

    impl Leaf for Quantity {
        fn read(&mut self, node: &Node<'_>, _: &mut Reader) -> Result<(), Error> {
            let number = |text: String| Self { is_number: true, ..text.into() };
            *self = match node {
                Node::String(text) => text.as_ref().into(),
                Node::Int(value) => number(value.to_string()),
                Node::Uint(value) => number(value.to_string()),
                Node::Float(value) if value.is_finite() => number(spell_float(*value)),
                other => return Err(other.mismatch("a string or a finite number")),
            };
            Ok(())
        }

        fn write(&self) -> Result<Node<'_>, Error> {
            if self.is_number {
                serde_json::from_str(self.as_str()).map_err(Error::new)
            } else {
                Ok(self.as_str().into())
            }
        }

        fn kinds(&self) -> Kinds {
            Kinds::STRING.or(Kinds::NUMBER)
        }
    }

    crate::json::leaf!(Quantity);
}
