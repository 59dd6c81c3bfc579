//! Reads the fields of encoded options by their names.

use super::item::Item;
use crate::read::protobuf::wire::{self, Value};

/// An encoded message, with its type.
#[derive(Clone, Copy, Default)]
pub struct Values<'p> {
    message: Option<Item<'p>>,
    bytes: &'p [u8],
}

impl<'p> Values<'p> {
    pub(super) fn new(message: Option<Item<'p>>, bytes: &'p [u8]) -> Self {
        Self { message, bytes }
    }

    fn field(self, name: &str) -> Option<super::Field<'p>> {
        self.message?.member(name)?.as_field()
    }

    fn each(self, name: &str) -> impl Iterator<Item = Value<'p>> + use<'p> {
        let wanted = self.field(name).map(|field| field.tree.number);
        let fields = wire::fields(self.bytes).flatten();
        fields.filter(move |(number, _)| Some(i64::from(*number)) == wanted).map(|(_, value)| value)
    }

    pub fn has(self, name: &str) -> bool {
        self.each(name).next().is_some()
    }

    pub fn numbers(self, name: &str) -> impl Iterator<Item = i64> + use<'p> {
        self.each(name).flat_map(Value::varints).map(|number| number as i64)
    }

    pub fn number(self, name: &str) -> Option<i64> {
        self.numbers(name).last()
    }

    pub fn is_true(self, name: &str) -> bool {
        self.number(name).is_some_and(|number| number != 0)
    }

    /// The name of an enum field's value.
    pub fn word(self, name: &str) -> Option<&'p str> {
        let super::ValueType::Enum(enumeration) = self.field(name)?.kind() else { return None };
        Some(enumeration.numbered(self.number(name)?)?.name())
    }

    pub fn text(self, name: &str) -> Option<&'p str> {
        if let Value::Delimited(bytes) = self.each(name).last()? { str::from_utf8(bytes).ok() } else { None }
    }

    pub fn messages(self, name: &str) -> impl Iterator<Item = Self> + use<'p> {
        let message = self.field(name).and_then(super::Field::message_type).map(|message| message.item);
        self.each(name).filter_map(move |value| match value {
            Value::Delimited(bytes) => Some(Self { message, bytes }),
            _ => None,
        })
    }

    /// A message field. If it is not set, nothing in it is.
    pub fn message(self, name: &str) -> Self {
        self.messages(name).last().unwrap_or_default()
    }
}
