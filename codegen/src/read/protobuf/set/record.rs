//! One message of a descriptor, as a list of fields.

use crate::read::protobuf::wire::{self, Value};

#[derive(Default)]
pub struct DescriptorFields<'a>(pub Vec<(u32, Value<'a>)>);

impl<'a> DescriptorFields<'a> {
    pub fn new(bytes: &'a [u8]) -> Result<Self, String> {
        wire::fields(bytes).collect::<Result<_, _>>().map(Self).map_err(|_| "its bytes are not protobuf".to_owned())
    }

    fn each(&self, wanted: u32) -> impl Iterator<Item = Value<'a>> {
        self.0.iter().filter(move |(number, _)| *number == wanted).map(|(_, value)| *value)
    }

    pub fn delimited(&self, number: u32) -> impl Iterator<Item = &'a [u8]> {
        self.each(number).filter_map(|value| if let Value::Delimited(bytes) = value { Some(bytes) } else { None })
    }

    /// The values of an `int32`, a bool or an enum.
    pub fn integers(&self, number: u32) -> impl Iterator<Item = i32> {
        self.each(number).flat_map(Value::varints).map(|value| value as i32)
    }

    pub fn integer(&self, number: u32) -> Option<i32> {
        self.integers(number).last()
    }

    pub fn is_true(&self, number: u32) -> bool {
        self.integer(number).is_some_and(|value| value != 0)
    }

    pub fn texts(&self, number: u32) -> impl Iterator<Item = String> {
        self.delimited(number).map(|bytes| String::from_utf8_lossy(bytes).into_owned())
    }

    pub fn text(&self, number: u32) -> Option<String> {
        self.texts(number).last()
    }
}
