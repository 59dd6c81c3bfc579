//! The type of a value whose schema describes only some kinds of JSON.

use serde_json::Value;

/// A value whose schema describes some kinds of JSON and lets the others through, as `properties`
/// does when there is no `type`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Loose<T> {
    /// A value of a kind that the schema describes.
    Typed(T),
    /// A value of any other kind.
    Other(Value),
}

impl<T> Loose<T> {
    /// The value, if it is of the described kind.
    pub fn typed(&self) -> Option<&T> {
        match self {
            Self::Typed(value) => Some(value),
            Self::Other(_) => None,
        }
    }

    /// The value, if it is of the described kind, for editing.
    pub fn typed_mut(&mut self) -> Option<&mut T> {
        match self {
            Self::Typed(value) => Some(value),
            Self::Other(_) => None,
        }
    }

    /// Takes the value, if it is of the described kind.
    pub fn into_typed(self) -> Option<T> {
        match self {
            Self::Typed(value) => Some(value),
            Self::Other(_) => None,
        }
    }
}

impl<T: Default> Default for Loose<T> {
    fn default() -> Self {
        Self::Typed(T::default())
    }
}

impl<T> From<T> for Loose<T> {
    fn from(value: T) -> Self {
        Self::Typed(value)
    }
}
