//! Writing fields.
//!
//! A value is walked once. A nested message is written after one byte that is left for its length,
//! and is moved along in the rare case that the length needs more.

use std::collections::BTreeMap;

use prost::encoding::{WireType, encode_varint, encoded_len_varint};

use super::{Fields, Form, List, Value, item};
use crate::retained::Retained;

/// The bytes of a whole message, and what was noticed while writing them.
#[derive(Default)]
pub(super) struct Output {
    pub(super) bytes: Vec<u8>,
    /// The message and name of the first `required` field that was absent when it was read.
    pub(super) missing: Option<(&'static str, &'static str)>,
    pub(super) has_unknown: bool,
}

impl Output {
    pub(super) fn write_message(&mut self, message: &dyn Fields) {
        let mut writer = Writer::new(self, message, message.unknown_part().wire());
        message.write_fields(&mut writer);
        writer.unknown_fields();
    }

    #[inline]
    fn varint(&mut self, value: u64) {
        if value < 0x80 { self.bytes.push(value as u8) } else { self.long_varint(value) }
    }

    fn long_varint(&mut self, value: u64) {
        if value < 0x4000 {
            self.bytes.extend_from_slice(&[value as u8 | 0x80, (value >> 7) as u8]);
        } else {
            encode_varint(value, &mut self.bytes);
        }
    }

    #[inline]
    fn key(&mut self, number: u32, wire_type: WireType) {
        self.varint(u64::from(number << 3 | wire_type as u32));
    }

    /// Starts a length-delimited field, and returns where its content begins.
    #[inline]
    fn open(&mut self, number: u32) -> usize {
        self.key(number, WireType::LengthDelimited);
        self.bytes.push(0);
        self.bytes.len()
    }

    #[inline]
    fn close(&mut self, start: usize) {
        let len = self.bytes.len() - start;
        if len < 0x80 { self.bytes[start - 1] = len as u8 } else { self.widen(start, len) }
    }

    fn widen(&mut self, start: usize, len: usize) {
        let extra = encoded_len_varint(len as u64) - 1;
        self.bytes.resize(start + len + extra, 0);
        self.bytes.copy_within(start..start + len, start + extra);
        encode_varint(len as u64, &mut &mut self.bytes[start - 1..]);
    }
}

/// Writes the fields of one message.
pub struct Writer<'a> {
    out: &'a mut Output,
    message: &'a dyn Fields,
    retained: Option<&'a Retained>,
    pub(super) form: Form,
    key_form: Form,
    /// The values are a packed list, and get no keys.
    packed: bool,
    /// This is an embedded message that was absent, so all of its fields were too.
    all_absent: bool,
}

impl<'a> Writer<'a> {
    #[inline]
    fn new(out: &'a mut Output, message: &'a dyn Fields, retained: Option<&'a Retained>) -> Self {
        Self { out, message, retained, form: Form::Usual, key_form: Form::Usual, packed: false, all_absent: false }
    }

    #[inline]
    fn with(&mut self, key_form: Form, form: Form) -> Writer<'_> {
        Writer { out: self.out, key_form, form, ..*self }
    }

    /// The field, or the map's value, is a `sint32` or `sint64`.
    pub fn zigzag(&mut self) -> Writer<'_> {
        self.with(self.key_form, Form::Zigzag)
    }

    /// The field, or the map's value, is an integer of fixed width.
    pub fn fixed(&mut self) -> Writer<'_> {
        self.with(self.key_form, Form::Fixed)
    }

    /// The field is a group.
    pub fn group(&mut self) -> Writer<'_> {
        self.with(self.key_form, Form::Group)
    }

    /// As [`Self::zigzag`], for a map's key.
    pub fn zigzag_keys(&mut self) -> Writer<'_> {
        self.with(Form::Zigzag, self.form)
    }

    /// As [`Self::fixed`], for a map's key.
    pub fn fixed_keys(&mut self) -> Writer<'_> {
        self.with(Form::Fixed, self.form)
    }

    /// Writes a value, whatever it is.
    #[inline]
    pub fn value<T: Value>(&mut self, number: u32, value: &T) {
        value.write(number, self);
    }

    /// Writes a value if it is set.
    #[inline]
    pub fn optional<T: Value>(&mut self, number: u32, slot: &Option<T>) {
        if let Some(value) = slot {
            value.write(number, self);
        }
    }

    /// Writes a value unless it is zero.
    #[inline]
    pub fn implicit<T: Value>(&mut self, number: u32, value: &T) {
        if !value.is_zero() {
            value.write(number, self);
        }
    }

    /// Writes a value unless it was absent when it was read and is still zero.
    #[inline]
    pub fn plain<T: Value>(&mut self, number: u32, value: &T) {
        if !(self.was_absent(number) && value.is_zero()) {
            value.write(number, self);
        }
    }

    /// Notes the absence of a `required` field. Only a decoder acts on that.
    pub fn require(&mut self, number: u32, name: &'static str) {
        if !self.all_absent && self.was_absent(number) {
            self.out.missing.get_or_insert((self.message.message_name(), name));
        }
    }

    /// Writes a field for each element.
    #[inline]
    pub fn repeated<T: Value>(&mut self, number: u32, list: &impl List<Vec<T>>) {
        if let Some(list) = list.contents() {
            for value in list {
                value.write(number, self);
            }
        }
    }

    /// Writes all the elements in one field.
    pub fn packed<T: Value>(&mut self, number: u32, list: &impl List<Vec<T>>) {
        if list.contents().is_some_and(|list| !list.is_empty()) {
            let start = self.out.open(number);
            Writer { out: self.out, packed: true, ..*self }.repeated(number, list);
            self.out.close(start);
        }
    }

    /// Writes a map's entries in key order, each with both of its parts.
    #[inline]
    pub fn map<K: Value, V: Value>(&mut self, number: u32, map: &impl List<BTreeMap<K, V>>) {
        let Some(map) = map.contents() else { return };
        for (key, value) in map {
            let start = self.out.open(number);
            key.write(1, &mut self.with(Form::Usual, self.key_form));
            value.write(2, self);
            self.out.close(start);
        }
    }

    /// Writes an extension of a MessageSet, if it is set.
    pub fn item<T: Value>(&mut self, number: u32, slot: &Option<T>) {
        if let Some(value) = slot {
            self.out.key(item::GROUP, WireType::StartGroup);
            self.varint(item::TYPE_ID, number.into());
            value.write(item::MESSAGE, self);
            self.out.key(item::GROUP, WireType::EndGroup);
        }
    }

    /// Writes a message whose fields stand directly in the record that holds it.
    pub fn embedded(&mut self, number: u32, write_fields: &dyn Fn(&mut Writer<'_>)) {
        let all_absent = self.was_absent(number);
        let retained = self.retained.and_then(|retained| retained.embedded.iter().find(|inner| inner.0 == number));
        let before = self.out.bytes.len();
        let start = self.out.open(number);
        let mut inner = Writer { all_absent, ..Writer::new(self.out, self.message, retained.map(|inner| &inner.1)) };
        write_fields(&mut inner);
        inner.unknown_fields();
        if all_absent && self.out.bytes.len() == start {
            self.out.bytes.truncate(before);
        } else {
            self.out.close(start);
        }
    }

    #[inline]
    fn was_absent(&self, number: u32) -> bool {
        self.all_absent || self.retained.is_some_and(|retained| retained.absent.contains(&number))
    }

    #[inline]
    fn unknown_fields(&mut self) {
        if let Some(retained) = self.retained {
            self.out.bytes.extend_from_slice(&retained.fields);
            self.out.has_unknown |= retained.has_unknown();
        }
    }

    pub(super) fn nested(&mut self, number: u32, message: &dyn Fields) {
        if self.form == Form::Group {
            self.out.key(number, WireType::StartGroup);
            self.out.write_message(message);
            self.out.key(number, WireType::EndGroup);
        } else {
            let start = self.out.open(number);
            self.out.write_message(message);
            self.out.close(start);
        }
    }

    pub(crate) fn delimited(&mut self, number: u32, bytes: &[u8]) {
        self.out.key(number, WireType::LengthDelimited);
        self.out.varint(bytes.len() as u64);
        self.out.bytes.extend_from_slice(bytes);
    }

    pub(super) fn varint(&mut self, number: u32, value: u64) {
        self.numeric_key(number, WireType::Varint);
        self.out.varint(value);
    }

    pub(super) fn fixed32(&mut self, number: u32, value: u32) {
        self.numeric_key(number, WireType::ThirtyTwoBit);
        self.out.bytes.extend_from_slice(&value.to_le_bytes());
    }

    pub(super) fn fixed64(&mut self, number: u32, value: u64) {
        self.numeric_key(number, WireType::SixtyFourBit);
        self.out.bytes.extend_from_slice(&value.to_le_bytes());
    }

    #[inline]
    fn numeric_key(&mut self, number: u32, wire_type: WireType) {
        if !self.packed {
            self.out.key(number, wire_type);
        }
    }
}
