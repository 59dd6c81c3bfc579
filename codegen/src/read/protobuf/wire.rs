//! Protobuf's binary format, as far as descriptors and options need it.

use prost::encoding::{WireType, decode_key, decode_varint, encode_key, encode_varint};

/// One value of one field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value<'a> {
    Varint(u64),
    Fixed32(u32),
    Fixed64(u64),
    Delimited(&'a [u8]),
    /// What is between its start and its end.
    Group(&'a [u8]),
}

/// The bytes are not a message.
#[derive(Debug)]
pub struct Malformed;

/// A message's fields with their numbers, in the order in which they are written.
pub fn fields(mut bytes: &[u8]) -> impl Iterator<Item = Result<(u32, Value<'_>), Malformed>> {
    std::iter::from_fn(move || {
        let field = (!bytes.is_empty()).then(|| field(&mut bytes).ok_or(Malformed))?;
        if field.is_err() {
            bytes = &[];
        }
        Some(field)
    })
}

fn field<'a>(bytes: &mut &'a [u8]) -> Option<(u32, Value<'a>)> {
    let (number, wire_type) = decode_key(bytes).ok()?;
    let value = if wire_type == WireType::StartGroup { group(bytes) } else { plain(wire_type, bytes) };
    Some((number, value?))
}

fn plain<'a>(wire_type: WireType, bytes: &mut &'a [u8]) -> Option<Value<'a>> {
    Some(match wire_type {
        WireType::Varint => Value::Varint(decode_varint(bytes).ok()?),
        WireType::ThirtyTwoBit => Value::Fixed32(u32::from_le_bytes(bytes.split_off(..4)?.try_into().ok()?)),
        WireType::SixtyFourBit => Value::Fixed64(u64::from_le_bytes(bytes.split_off(..8)?.try_into().ok()?)),
        WireType::LengthDelimited => {
            let length = usize::try_from(decode_varint(bytes).ok()?).ok()?;
            Value::Delimited(bytes.split_off(..length)?)
        }
        WireType::StartGroup | WireType::EndGroup => return None,
    })
}

fn group<'a>(bytes: &mut &'a [u8]) -> Option<Value<'a>> {
    let (start, mut open) = (*bytes, 1_usize);
    loop {
        let inside = &start[..start.len() - bytes.len()];
        match decode_key(bytes).ok()?.1 {
            WireType::EndGroup if open == 1 => return Some(Value::Group(inside)),
            WireType::EndGroup => open -= 1,
            WireType::StartGroup => open += 1,
            other => _ = plain(other, bytes)?,
        }
    }
}

impl<'a> Value<'a> {
    /// The one integer of a varint, or all those of a packed list.
    pub fn varints(self) -> impl Iterator<Item = u64> + 'a {
        let (single, mut packed): (_, &[u8]) = match self {
            Value::Varint(number) => (Some(number), &[]),
            Value::Delimited(bytes) => (None, bytes),
            _ => (None, &[]),
        };
        let next = move || if packed.is_empty() { None } else { decode_varint(&mut packed).ok() };
        single.into_iter().chain(std::iter::from_fn(next))
    }

    /// Appends the value as a field.
    pub fn write(self, number: u32, out: &mut Vec<u8>) {
        let wire_type = match self {
            Value::Varint(_) => WireType::Varint,
            Value::Fixed32(_) => WireType::ThirtyTwoBit,
            Value::Fixed64(_) => WireType::SixtyFourBit,
            Value::Delimited(_) => WireType::LengthDelimited,
            Value::Group(_) => WireType::StartGroup,
        };
        encode_key(number, wire_type, out);
        self.write_bare(out);
        if wire_type == WireType::StartGroup {
            encode_key(number, WireType::EndGroup, out);
        }
    }

    /// Appends the value with no key, as in a packed list.
    pub fn write_bare(self, out: &mut Vec<u8>) {
        match self {
            Value::Varint(number) => encode_varint(number, out),
            Value::Fixed32(number) => out.extend(number.to_le_bytes()),
            Value::Fixed64(number) => out.extend(number.to_le_bytes()),
            Value::Delimited(bytes) => {
                encode_varint(bytes.len() as u64, out);
                out.extend(bytes);
            }
            Value::Group(bytes) => out.extend(bytes),
        }
    }
}
