//! The loop over one message's fields, and what it keeps track of.

use std::{cell::Cell, mem};

use prost::encoding::WireType;

use super::{Fields, Form, MAX_DEPTH, Result, error};
use crate::retained::Retained;

/// What errors call a field that has no name.
const UNNAMED: &str = "(unknown field)";

/// Facts about a whole decoding run.
#[derive(Default)]
pub(super) struct Run {
    /// Some message lacked an expected field, which a later occurrence may yet have supplied.
    pub(super) saw_absence: Cell<bool>,
    pub(super) deepest: Cell<u32>,
}

/// Reads one occurrence of one message.
pub struct Reader<'a> {
    pub(super) input: &'a [u8],
    /// The input from the current field's key on.
    pub(super) field_start: &'a [u8],
    pub(super) run: &'a Run,
    pub(super) depth: u32,
    pub(super) retained: Option<Box<Retained>>,
    pub(super) number: u32,
    pub(super) wire_type: WireType,
    pub(super) name: &'static str,
    pub(super) form: Form,
    pub(super) key_form: Form,
    /// The values ahead are a packed list, and have no keys.
    pub(super) packed: bool,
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
            retained: None,
            number: 0,
            wire_type: WireType::Varint,
            name: UNNAMED,
            form: Form::Usual,
            key_form: Form::Usual,
            packed: false,
            fresh: true,
            set_aside: false,
            has_other_type: false,
        }
    }

    /// A reader for what is nested in the current field.
    #[inline]
    pub(super) fn nested(&self, input: &'a [u8]) -> Result<Self> {
        let depth = self.depth + 1;
        if depth > MAX_DEPTH {
            return Err(too_deep());
        }
        self.run.deepest.set(self.run.deepest.get().max(depth));
        Ok(Self::new(input, self.run, depth))
    }

    /// Merges the current field's value into a message.
    pub(super) fn read_nested(&mut self, message: &mut dyn Fields) -> Result {
        super::fields::count(|| message.boxed_size())?;
        if self.form != Form::Group {
            let bytes = self.delimited()?;
            return self.nested(bytes)?.read_message(message, self.fresh, None);
        }
        self.expect(WireType::StartGroup)?;
        let mut group = self.nested(self.input)?;
        group.read_message(message, self.fresh, Some(self.number))?;
        self.input = group.input;
        Ok(())
    }

    /// Merges the input into a message: all of it, or up to the end tag of `group`.
    pub(super) fn read_message(&mut self, message: &mut dyn Fields, fresh: bool, group: Option<u32>) -> Result {
        if !fresh && message.unknown_part().wire().is_some() {
            self.retained = Some(Box::new(mem::take(message.unknown_part_mut().wire_mut())));
        }
        let outcome = self.read_fields(message.expected(), fresh, group, |r| message.read_field(r));
        if let Some(retained) = self.retained.take() {
            *message.unknown_part_mut().wire_mut() = *retained;
        }
        outcome.map_err(|error| self.locate(message.message_name(), error))
    }

    /// Reads a message whose fields stand directly in the record that holds it.
    pub fn embedded(
        &mut self,
        name: &'static str,
        expected: &[u32],
        read_field: &mut dyn FnMut(&mut Reader<'_>) -> Result,
    ) -> Result {
        self.name = name;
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
        inner.read_fields(expected, self.fresh, None, read_field).map_err(|error| inner.locate(name, error))?;
        if let Some(kept) = inner.retained.filter(|kept| !kept.is_empty()) {
            let retained = self.retained.get_or_insert_default();
            let (Ok(index) | Err(index)) = place(retained);
            retained.embedded.insert(index, (number, *kept));
        }
        Ok(())
    }

    #[inline(always)]
    fn read_fields(
        &mut self,
        expected: &[u32],
        fresh: bool,
        group: Option<u32>,
        mut read_field: impl FnMut(&mut Reader<'_>) -> Result,
    ) -> Result {
        if expected.is_empty() {
            while self.next_field(group)? {
                self.fresh = false;
                read_field(self)?;
            }
            return Ok(());
        }
        let mut seen = Seen::default();
        if !fresh {
            let absent = self.retained.as_mut().map(|retained| mem::take(&mut retained.absent)).unwrap_or_default();
            (0..expected.len()).filter(|&index| !absent.contains(&expected[index])).for_each(|index| seen.add(index));
        }
        while self.next_field(group)? {
            let index = expected.iter().position(|&number| number == self.number);
            self.fresh = index.is_some_and(|index| !seen.has(index));
            read_field(self)?;
            if let Some(index) = index.filter(|_| !self.set_aside) {
                seen.add(index);
            }
        }
        for index in (0..expected.len()).filter(|&index| !seen.has(index)) {
            self.retained.get_or_insert_default().absent.push(expected[index]);
            self.run.saw_absence.set(true);
        }
        Ok(())
    }

    /// Moves to the next field, if the input or `group` has one more.
    #[inline(always)]
    pub(super) fn next_field(&mut self, group: Option<u32>) -> Result<bool> {
        self.name = UNNAMED;
        if self.input.is_empty() {
            return if group.is_none() { Ok(false) } else { Err(error("a group has no end tag")) };
        }
        (self.form, self.key_form, self.set_aside) = (Form::Usual, Form::Usual, false);
        self.read_key()?;
        match self.wire_type {
            WireType::EndGroup if group == Some(self.number) => Ok(false),
            WireType::EndGroup => Err(error("an end tag matches no open group")),
            _ => Ok(true),
        }
    }

    #[cold]
    fn locate(&self, message: &'static str, mut error: prost::DecodeError) -> prost::DecodeError {
        error.push(message, self.name);
        error
    }
}

#[cold]
fn too_deep() -> prost::DecodeError {
    error(format!("messages nest more than {MAX_DEPTH} levels deep"))
}

/// A set of positions in a list of expected fields. It allocates only past the first 64.
#[derive(Default)]
struct Seen {
    first: u64,
    rest: Vec<usize>,
}

impl Seen {
    #[inline]
    fn has(&self, index: usize) -> bool {
        if index < 64 { self.first & (1 << index) != 0 } else { self.rest.contains(&index) }
    }

    #[inline]
    fn add(&mut self, index: usize) {
        if index < 64 {
            self.first |= 1 << index;
        } else if !self.has(index) {
            self.rest.push(index);
        }
    }
}
