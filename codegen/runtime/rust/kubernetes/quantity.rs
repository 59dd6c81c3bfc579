//! `Quantity`.

use std::{
    cmp::Ordering,
    fmt,
    hash::{Hash, Hasher},
    str::FromStr,
};

use super::amount::{Amount, QuantityError, Spelling, TOO_MANY_DIGITS};
use crate::Unknown;

/// An amount such as `500m` or `1Gi`, spelled as it was given.
///
/// A JSON number stays a number in JSON. Protobuf has only the text, and equality compares only that:
/// `1Ki` and `1024` differ. To compare or add what they stand for, take the [`value`](Self::value).
/// The default is `0`, as in Go.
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

    /// Its exact value. Decoding keeps any text, so this is where one that is not a quantity shows.
    pub fn value(&self) -> Result<Amount, QuantityError> {
        self.as_str().trim().parse()
    }

    /// The same quantity as Go writes it: `1.5Gi` becomes `1536Mi`, and `0.5` becomes `500m`.
    pub fn canonical(&self) -> Result<Self, QuantityError> {
        let text = self.as_str().trim();
        let spelling = Spelling::of(text)?;
        Ok(if spelling.is_kept_by_go() { text.into() } else { spelling.amount()?.into() })
    }

    /// The exact sum, in canonical spelling.
    pub fn checked_add(&self, other: &Self) -> Result<Self, QuantityError> {
        self.value()?.checked_add(other.value()?).map(Self::from).ok_or(TOO_MANY_DIGITS)
    }

    /// The exact difference, in canonical spelling.
    pub fn checked_sub(&self, other: &Self) -> Result<Self, QuantityError> {
        self.value()?.checked_sub(other.value()?).map(Self::from).ok_or(TOO_MANY_DIGITS)
    }
}

impl FromStr for Quantity {
    type Err = QuantityError;

    /// Keeps the spelling. Unlike `from`, it refuses text that is not a quantity.
    fn from_str(text: &str) -> Result<Self, QuantityError> {
        text.parse::<Amount>().map(|_| text.into())
    }
}

impl From<Amount> for Quantity {
    fn from(amount: Amount) -> Self {
        amount.to_string().into()
    }
}

impl Ord for Quantity {
    /// By value, and equal values by their spelling, since `==` tells those apart. Text that is no quantity is first.
    fn cmp(&self, other: &Self) -> Ordering {
        (self.value().ok(), self.as_str(), &self.unknown).cmp(&(other.value().ok(), other.as_str(), &other.unknown))
    }
}

impl PartialOrd for Quantity {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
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
    use super::Quantity;
    use crate::json::{Error, Kinds, Leaf, Node, Reader};
    use crate::raw::go::spell_float;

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
