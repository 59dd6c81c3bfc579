//! Reading keys and single values, and passing over fields that are not known.

use prost::encoding::{WireType, check_wire_type, decode_key, decode_varint, encode_key, encode_varint};

use super::{Reader, Result, error};

/// A key is a 32-bit varint. Other implementations refuse one that is padded past this length.
const MAX_KEY_LEN: usize = 5;

impl<'a> Reader<'a> {
    pub(super) fn read_key(&mut self) -> Result {
        (self.number, self.wire_type) = decode_key(&mut self.input)?;
        if self.field_start.len() - self.input.len() > MAX_KEY_LEN {
            return Err(error("a field's key is too long"));
        }
        Ok(())
    }

    #[inline]
    pub(super) fn expect(&mut self, wire_type: WireType) -> Result {
        if self.wire_type == wire_type || self.packed {
            return Ok(());
        }
        self.other_type(wire_type)
    }

    #[cold]
    fn other_type(&mut self, expected: WireType) -> Result {
        self.has_other_type = true;
        check_wire_type(expected, self.wire_type)
    }

    /// Keeps a field that failed to be read with the unknown ones, if it only had another wire type.
    #[cold]
    pub(super) fn recover(&mut self, name: &'static str, error: prost::DecodeError) -> Result {
        let outcome = if std::mem::take(&mut self.has_other_type) { self.unknown() } else { Err(error) };
        outcome.map_err(|error| self.blame(name, error))
    }

    #[inline]
    pub(super) fn varint(&mut self) -> Result<u64> {
        self.expect(WireType::Varint)?;
        split_varint(&mut self.input)
    }

    #[inline]
    pub(super) fn fixed32(&mut self) -> Result<u32> {
        self.expect(WireType::ThirtyTwoBit)?;
        self.array().map(u32::from_le_bytes)
    }

    #[inline]
    pub(super) fn fixed64(&mut self) -> Result<u64> {
        self.expect(WireType::SixtyFourBit)?;
        self.array().map(u64::from_le_bytes)
    }

    #[inline]
    fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (bytes, rest) = self.input.split_first_chunk().ok_or_else(|| error("the data is cut short"))?;
        self.input = rest;
        Ok(*bytes)
    }

    #[inline(always)]
    pub(super) fn delimited(&mut self) -> Result<&'a [u8]> {
        self.expect(WireType::LengthDelimited)?;
        split_delimited(&mut self.input)
    }

    #[inline(always)]
    pub(super) fn text(&mut self) -> Result<&'a str> {
        let bytes = self.delimited()?;
        match self.run.ascii.text_of(bytes) {
            Some(text) => Ok(text),
            None => std::str::from_utf8(bytes).map_err(|_| error("a string is not valid UTF-8")),
        }
    }

    /// How many length-delimited fields with the current key stand in a row, counting this one.
    pub(super) fn run_length(&self) -> usize {
        let (mut rest, mut count) = (self.input, 0);
        while split_delimited(&mut rest).is_ok() {
            count += 1;
            match short_varint(rest) {
                Some((key, after)) if key == self.number << 3 | WireType::LengthDelimited as u32 => rest = after,
                _ => break,
            }
        }
        count
    }

    /// The bytes of the current field that have been read so far.
    fn consumed(&self) -> &'a [u8] {
        &self.field_start[..self.field_start.len() - self.input.len()]
    }

    /// Keeps the current field as it is.
    pub fn unknown(&mut self) -> Result {
        self.skip()?;
        self.keep_consumed();
        Ok(())
    }

    pub(super) fn keep_consumed(&mut self) {
        let bytes = self.consumed();
        self.unknown_fields().extend_from_slice(bytes);
    }

    fn unknown_fields(&mut self) -> &mut Vec<u8> {
        self.mark_set_aside();
        &mut self.retained.get_or_insert_default().fields
    }

    pub(super) fn skip(&mut self) -> Result {
        match self.wire_type {
            WireType::Varint => self.varint().map(drop),
            WireType::ThirtyTwoBit => self.fixed32().map(drop),
            WireType::SixtyFourBit => self.fixed64().map(drop),
            WireType::StartGroup => {
                let mut group = self.nested_group()?;
                while group.next_field()? {
                    group.skip()?;
                }
                self.input = group.input;
                Ok(())
            }
            WireType::LengthDelimited | WireType::EndGroup => self.delimited().map(drop),
        }
    }

    /// Reads an enum. A number that it has no room for goes to the unknown fields.
    pub fn enumeration<E: TryFrom<i32>>(&mut self, value: &mut E) -> Result {
        let number = self.varint()?;
        match E::try_from(number as i32) {
            Ok(known) => *value = known,
            Err(_) => self.keep_varint(number),
        }
        Ok(())
    }

    fn keep_varint(&mut self, value: u64) {
        let number = self.number;
        let fields = self.unknown_fields();
        encode_key(number, WireType::Varint, fields);
        encode_varint(value, fields);
    }
}

/// A varint of one or two bytes, and what follows it.
#[inline]
pub(super) fn short_varint(input: &[u8]) -> Option<(u32, &[u8])> {
    match *input {
        [low @ ..0x80, ref rest @ ..] => Some((low.into(), rest)),
        [low, high @ ..0x80, ref rest @ ..] => Some((u32::from(low & 0x7f) | u32::from(high) << 7, rest)),
        _ => None,
    }
}

/// Takes a varint off the front of the input. Only a long one is worth a call to prost.
#[inline]
fn split_varint(input: &mut &[u8]) -> Result<u64> {
    let Some((value, rest)) = short_varint(input) else { return long_varint(input) };
    *input = rest;
    Ok(value.into())
}

#[inline(never)]
fn long_varint(input: &mut &[u8]) -> Result<u64> {
    decode_varint(input)
}

/// Takes a length and that many bytes off the front of the input.
#[inline(always)]
pub(super) fn split_delimited<'a>(input: &mut &'a [u8]) -> Result<&'a [u8]> {
    match short_varint(input).and_then(|(len, rest)| rest.split_at_checked(len as usize)) {
        Some((bytes, rest)) => {
            *input = rest;
            Ok(bytes)
        }
        None => split_long(input),
    }
}

#[inline(never)]
fn split_long<'a>(input: &mut &'a [u8]) -> Result<&'a [u8]> {
    let len = usize::try_from(decode_varint(input)?).unwrap_or(usize::MAX);
    let (bytes, rest) = input.split_at_checked(len).ok_or_else(|| error("a length runs past the end of the data"))?;
    *input = rest;
    Ok(bytes)
}
