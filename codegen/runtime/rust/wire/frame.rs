//! The state of reading one message: the field at hand, and those that have not come yet.

use std::{cell::Cell, mem};

use prost::{DecodeError, encoding::WireType};

use super::{Fields, Form, MAX_DEPTH, Result, ascii::Ascii, error, reader::short_varint};
use crate::retained::Retained;

/// What errors call a field that has no name.
const UNNAMED: &str = "(unknown field)";

/// Facts about a whole decoding run.
#[derive(Default)]
pub(super) struct Run {
    /// Some message may have lacked a required field, which a later occurrence may yet have supplied.
    pub(super) saw_absence: Cell<bool>,
    pub(super) deepest: Cell<u32>,
    pub(super) ascii: Ascii,
}

/// Reads one occurrence of one message.
pub struct Reader<'a> {
    pub(super) input: &'a [u8],
    /// The input from the current field's key on.
    pub(super) field_start: &'a [u8],
    pub(super) run: &'a Run,
    pub(super) depth: u32,
    /// The number in the end tag, if the message is a group.
    group: Option<u32>,
    /// An earlier occurrence of the message has been read.
    is_merging: bool,
    /// A bit for each expected field that has not come, by its number. Those past 63 are in `retained` from the start.
    missing: u64,
    pub(super) retained: Option<Box<Retained>>,
    /// The field that an error is about.
    pub(super) blamed: Option<&'static str>,
    pub(super) number: u32,
    pub(super) wire_type: WireType,
    pub(super) form: Form,
    pub(super) key_form: Form,
    /// The values ahead are a packed list, and have no keys.
    pub(super) packed: bool,
    /// The current field is expected, and had not come before.
    pub(super) was_missing: bool,
    /// The value about to be read has not been read before.
    pub(super) fresh: bool,
    /// The field's value went to the unknown fields.
    pub(super) set_aside: bool,
    /// The last error says only that the field has another wire type, and nothing of it has been read.
    pub(super) has_other_type: bool,
}

impl<'a> Reader<'a> {
    #[inline]
    pub(super) fn new(input: &'a [u8], run: &'a Run, depth: u32) -> Self {
        Self {
            input,
            field_start: input,
            run,
            depth,
            group: None,
            is_merging: false,
            missing: 0,
            retained: None,
            blamed: None,
            number: 0,
            wire_type: WireType::Varint,
            form: Form::Usual,
            key_form: Form::Usual,
            packed: false,
            was_missing: false,
            fresh: true,
            set_aside: false,
            has_other_type: false,
        }
    }

    /// A reader for what is nested in the current field.
    #[inline(always)]
    pub(super) fn nested(&self, input: &'a [u8]) -> Result<Self> {
        let depth = self.depth + 1;
        if depth > self.run.deepest.get() {
            if depth > MAX_DEPTH {
                return Err(too_deep());
            }
            self.run.deepest.set(depth);
        }
        Ok(Self::new(input, self.run, depth))
    }

    /// A reader for the group that the current field opens. It ends at that group's end tag.
    pub(super) fn nested_group(&self) -> Result<Self> {
        Ok(Self { group: Some(self.number), ..self.nested(self.input)? })
    }

    /// Merges the current field's value into a message.
    pub(super) fn read_nested(&mut self, message: &mut dyn Fields) -> Result {
        if self.form == Form::Group {
            return self.read_group(message);
        }
        let bytes = self.delimited()?;
        self.nested(bytes)?.read_message(message, self.fresh)
    }

    #[inline(never)]
    fn read_group(&mut self, message: &mut dyn Fields) -> Result {
        self.expect(WireType::StartGroup)?;
        let mut group = self.nested_group()?;
        group.read_message(message, self.fresh)?;
        self.input = group.input;
        Ok(())
    }

    /// Merges the input into a message: all of it, or up to the group's end tag.
    #[inline(always)]
    pub(super) fn read_message(&mut self, message: &mut dyn Fields, fresh: bool) -> Result {
        if !fresh {
            self.resume(message);
        }
        let outcome = message.read_fields(self);
        if self.retained.is_some() {
            self.store_retained(message);
        }
        outcome.map_err(|error| self.locate(message.message_name(), error))
    }

    fn resume(&mut self, message: &mut dyn Fields) {
        self.is_merging = true;
        if message.unknown_part().wire().is_some() {
            self.retained = Some(Box::new(mem::take(message.unknown_part_mut().wire_mut())));
        }
    }

    #[inline(never)]
    fn store_retained(&mut self, message: &mut dyn Fields) {
        if let Some(retained) = self.retained.take().filter(|retained| !retained.is_empty()) {
            self.run.saw_absence.set(self.run.saw_absence.get() || message.has_required());
            *message.unknown_part_mut().wire_mut() = *retained;
        }
    }

    /// Reads a message whose fields stand directly in the record that holds it.
    pub fn embedded(
        &mut self,
        name: &'static str,
        expected: &[u32],
        read_field: &mut dyn FnMut(&mut Reader<'_>) -> Result,
    ) -> Result {
        self.read_embedded(name, expected, read_field).map_err(|error| self.blame(name, error))
    }

    fn read_embedded(
        &mut self,
        name: &'static str,
        expected: &[u32],
        read_field: &mut dyn FnMut(&mut Reader<'_>) -> Result,
    ) -> Result {
        if self.wire_type != WireType::LengthDelimited {
            return self.unknown();
        }
        let bytes = self.delimited()?;
        let mut inner = self.nested(bytes)?;
        let number = self.number;
        let place = |retained: &Retained| retained.embedded.binary_search_by_key(&number, |(number, _)| *number);
        inner.retained = self.retained.as_mut().and_then(|retained| {
            let index = place(retained).ok()?;
            Some(Box::new(retained.embedded.remove(index).1))
        });
        inner.is_merging = !self.was_missing;
        inner.expect_fields(expected);
        while inner.next_field().map_err(|error| inner.locate(name, error))? {
            read_field(&mut inner).map_err(|error| inner.locate(name, error))?;
        }
        if let Some(kept) = inner.retained.filter(|kept| !kept.is_empty()) {
            let retained = self.retained.get_or_insert_default();
            let (Ok(index) | Err(index)) = place(retained);
            retained.embedded.insert(index, (number, *kept));
        }
        Ok(())
    }

    /// Starts a message, given the sorted numbers of the fields whose absence is remembered.
    #[inline]
    pub fn expect_fields(&mut self, numbers: &[u32]) {
        match numbers.last() {
            None => {}
            Some(..64) if !self.is_merging => self.missing = bits(numbers),
            Some(_) => self.expect_any(numbers),
        }
    }

    #[inline(never)]
    fn expect_any(&mut self, numbers: &[u32]) {
        if !self.is_merging {
            self.retained.get_or_insert_default().absent = numbers.to_vec();
        }
        if let Some(retained) = &mut self.retained {
            let low = retained.absent.partition_point(|number| *number < 64);
            self.missing = bits(retained.absent.drain(..low).as_slice());
        }
    }

    /// Moves to the next field, if the input or the group has one more.
    #[inline]
    pub fn next_field(&mut self) -> Result<bool> {
        if self.input.is_empty() && self.group.is_none() {
            if self.missing != 0 {
                self.keep_missing();
            }
            return Ok(false);
        }
        (self.field_start, self.form, self.key_form, self.set_aside) = (self.input, Form::Usual, Form::Usual, false);
        // Nearly every field has a number below 64, and is a varint or has a length.
        match short_varint(self.input) {
            Some((key @ 8..512, rest)) if key & 5 == 0 => {
                self.wire_type = if key & 2 == 0 { WireType::Varint } else { WireType::LengthDelimited };
                (self.number, self.input) = (key >> 3, rest);
                self.note_low_number();
                Ok(true)
            }
            _ => self.any_next_field(),
        }
    }

    #[inline]
    fn note_low_number(&mut self) {
        self.was_missing = self.missing & 1 << self.number != 0;
        self.missing &= !(1 << self.number);
    }

    #[inline(never)]
    fn any_next_field(&mut self) -> Result<bool> {
        if self.input.is_empty() {
            return Err(error("a group has no end tag"));
        }
        self.read_key()?;
        match self.wire_type {
            WireType::EndGroup if self.group == Some(self.number) => {
                self.keep_missing();
                return Ok(false);
            }
            WireType::EndGroup => return Err(error("an end tag matches no open group")),
            _ if self.number < 64 => self.note_low_number(),
            _ => {
                let absent = self.retained.as_mut().map(|retained| &mut retained.absent);
                let found = absent.and_then(|absent| Some(absent.remove(absent.binary_search(&self.number).ok()?)));
                self.was_missing = found.is_some();
            }
        }
        Ok(true)
    }

    /// Says that the current field went to the unknown fields, so it still has not come.
    pub(super) fn mark_set_aside(&mut self) {
        self.set_aside = true;
        if !mem::take(&mut self.was_missing) {
            return;
        }
        if self.number < 64 {
            self.missing |= 1 << self.number;
        } else {
            let absent = &mut self.retained.get_or_insert_default().absent;
            absent.insert(absent.partition_point(|number| *number < self.number), self.number);
        }
    }

    #[inline(never)]
    fn keep_missing(&mut self) {
        let missing = mem::take(&mut self.missing);
        if missing != 0 {
            let numbers = (0..u64::BITS - missing.leading_zeros()).filter(|number| missing >> number & 1 == 1);
            self.retained.get_or_insert_default().absent.splice(..0, numbers);
        }
    }

    /// Names the field that an error is about.
    #[cold]
    pub(super) fn blame(&mut self, name: &'static str, error: DecodeError) -> DecodeError {
        self.blamed = Some(name);
        error
    }

    #[cold]
    fn locate(&self, message: &'static str, mut error: DecodeError) -> DecodeError {
        error.push(message, self.blamed.unwrap_or(UNNAMED));
        error
    }
}

/// A bit for each number. They are all below 64.
#[inline]
fn bits(numbers: &[u32]) -> u64 {
    numbers.iter().fold(0, |bits, number| bits | 1 << number)
}

#[cold]
fn too_deep() -> DecodeError {
    error(format!("messages nest more than {MAX_DEPTH} levels deep"))
}
