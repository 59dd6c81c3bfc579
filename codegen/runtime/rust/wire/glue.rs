//! [`prost::Message`] in terms of [`Fields`].

use std::cell::Cell;

use super::{Fields, Reader, Record, Result, Writer, error, frame::Run, writer::Output};
use crate::Unknown;

/// Whether a message holds, at any depth, protobuf fields that its schema does not declare.
///
/// JSON has no names for them, so a conversion to JSON drops them.
pub fn has_unknown_fields(message: &impl Fields) -> bool {
    with_output(message, |output| output.has_unknown)
}

/// The largest buffer that a thread keeps for its next message.
const MAX_SCRATCH: usize = 256 << 10;

thread_local! {
    static SCRATCH: Cell<Vec<u8>> = const { Cell::new(Vec::new()) };
}

/// Encodes a message into a reused buffer, since its length is not known beforehand.
fn with_output<T>(message: &dyn Fields, then: impl FnOnce(&mut Output) -> T) -> T {
    let mut output = Output { bytes: SCRATCH.try_with(Cell::take).unwrap_or_default(), ..Output::default() };
    output.write_message(message);
    let result = then(&mut output);
    if output.bytes.capacity() <= MAX_SCRATCH {
        output.bytes.clear();
        // This fails only while the thread is ending, when there is no next message.
        let _ = SCRATCH.try_with(|scratch| scratch.set(output.bytes));
    }
    result
}

/// The methods of [`prost::Message`].
#[doc(hidden)]
pub mod prost_impl {
    use prost::{
        EncodeError, Message,
        bytes::{Buf, BufMut},
        encoding::{DecodeContext, WireType, decode_key, decode_varint, encode_key, encode_varint},
    };

    use super::{
        super::{MAX_DEPTH, ascii::Ascii},
        Fields, MAX_SCRATCH, Reader, Result, Run, error, with_output,
    };

    pub fn encode_to_vec(message: &dyn Fields) -> Vec<u8> {
        with_output(message, |output| {
            if output.bytes.capacity() > MAX_SCRATCH { std::mem::take(&mut output.bytes) } else { output.bytes.clone() }
        })
    }

    pub fn encoded_len(message: &dyn Fields) -> usize {
        with_output(message, |output| output.bytes.len())
    }

    pub fn encode_raw(message: &dyn Fields, buf: &mut impl BufMut) {
        with_output(message, |output| buf.put_slice(&output.bytes));
    }

    pub fn encode(message: &dyn Fields, buf: &mut impl BufMut) -> std::result::Result<(), EncodeError> {
        with_output(message, |output| Encoded(&output.bytes).encode(buf))
    }

    /// Merges all of `buf`. A message that is `fresh` has had nothing read into it or set on it.
    pub fn merge(message: &mut dyn Fields, fresh: bool, mut buf: impl Buf) -> Result {
        let len = buf.remaining();
        if buf.chunk().len() < len {
            return merge_slice(message, fresh, &buf.copy_to_bytes(len), 0).map(drop);
        }
        merge_slice(message, fresh, buf.chunk(), 0)?;
        buf.advance(len);
        Ok(())
    }

    pub fn merge_length_delimited(message: &mut dyn Fields, fresh: bool, mut buf: impl Buf) -> Result {
        let len = checked_len(decode_varint(&mut buf)?, &buf)?;
        merge(message, fresh, buf.take(len))
    }

    /// Merges a whole message that stands `depth` levels deep, and returns the depth it reached.
    pub(crate) fn merge_slice(message: &mut dyn Fields, fresh: bool, bytes: &[u8], depth: u32) -> Result<u32> {
        let run = Run { ascii: Ascii::of(bytes), ..Run::default() };
        Reader::new(bytes, &run, depth).read_message(message, fresh)?;
        if fresh && message.resource().is_some() {
            message.unknown_part_mut().kept_mut().came_without_kind = true;
        }
        // A message may be split over several occurrences, so only the end shows what is missing.
        let missing = run.saw_absence.get().then(|| with_output(message, |output| output.missing));
        if let Some((owner, name)) = missing.flatten() {
            let mut missing = error("a required field is missing");
            missing.push(owner, name);
            return Err(missing);
        }
        Ok(run.deepest.get().max(depth))
    }

    /// Merges one field. prost calls this for a message inside one that it derived, and gives no
    /// sign of where the message ends, so `required` fields go unchecked there.
    pub fn merge_field(message: &mut dyn Fields, number: u32, wire_type: WireType, buf: &mut impl Buf) -> Result {
        let field = copy_field(number, wire_type, buf)?;
        Reader::new(&field, &Run::default(), 0).read_message(message, false)
    }

    /// Takes a field whose key has been read out of a buffer that may not be contiguous.
    fn copy_field(mut number: u32, mut wire_type: WireType, buf: &mut impl Buf) -> Result<Vec<u8>> {
        let mut field = Vec::new();
        let mut open_groups = 0_u32;
        loop {
            encode_key(number, wire_type, &mut field);
            let mut len = 0;
            match wire_type {
                WireType::Varint => encode_varint(decode_varint(buf)?, &mut field),
                WireType::ThirtyTwoBit => len = 4,
                WireType::SixtyFourBit => len = 8,
                WireType::LengthDelimited => {
                    len = decode_varint(buf)?;
                    encode_varint(len, &mut field);
                }
                WireType::StartGroup => open_groups += 1,
                WireType::EndGroup => open_groups = open_groups.saturating_sub(1),
            }
            let len = checked_len(len, buf)?;
            field.put(Buf::take(&mut *buf, len));
            // Reading the copy refuses groups that are too deep or do not match.
            if open_groups == 0 || open_groups > MAX_DEPTH {
                return Ok(field);
            }
            (number, wire_type) = decode_key(buf)?;
        }
    }

    fn checked_len(len: u64, buf: &impl Buf) -> Result<usize> {
        let len = usize::try_from(len).ok().filter(|&len| len <= buf.remaining());
        len.ok_or_else(|| error("a length runs past the end of the data"))
    }

    /// Finished bytes as a message, because only prost can make an [`EncodeError`].
    struct Encoded<'a>(&'a [u8]);

    impl Message for Encoded<'_> {
        fn encode_raw(&self, buf: &mut impl BufMut) {
            buf.put_slice(self.0);
        }

        fn encoded_len(&self) -> usize {
            self.0.len()
        }

        fn merge_field(&mut self, _: u32, _: WireType, _: &mut impl Buf, _: DecodeContext) -> Result {
            Err(error("encoded bytes cannot be merged into"))
        }

        fn clear(&mut self) {
            self.0 = &[];
        }
    }
}

impl<M: Record> Record for Box<M> {
    fn message_name(&self) -> &'static str {
        M::message_name(self)
    }

    fn unknown_part(&self) -> &Unknown {
        M::unknown_part(self)
    }

    fn unknown_part_mut(&mut self) -> &mut Unknown {
        M::unknown_part_mut(self)
    }

    fn read_fields(&mut self, r: &mut Reader<'_>) -> Result {
        super::fields::count(size_of::<M>)?;
        M::read_fields(self, r)
    }
}

impl<M: Fields> Fields for Box<M> {
    fn expected(&self) -> &'static [u32] {
        M::expected(self)
    }

    fn has_required(&self) -> bool {
        M::has_required(self)
    }

    fn read_field(&mut self, r: &mut Reader<'_>) -> Result {
        M::read_field(self, r)
    }

    fn write_fields(&self, w: &mut Writer<'_>) {
        M::write_fields(self, w);
    }
}

/// Implements `prost::Message` and `prost::Name` for a type with [`Fields`], given its package and
/// its name in that package.
#[doc(hidden)]
#[macro_export]
macro_rules! __wire_message {
    ($ty:ty, $package:literal, $name:literal) => {
        impl $crate::wire::Record for $ty {
            fn message_name(&self) -> &'static str {
                $name
            }

            fn unknown_part(&self) -> &$crate::Unknown {
                &self.unknown
            }

            fn unknown_part_mut(&mut self) -> &mut $crate::Unknown {
                &mut self.unknown
            }

            fn read_fields(&mut self, r: &mut $crate::wire::Reader<'_>) -> $crate::wire::Result {
                r.expect_fields($crate::wire::Fields::expected(self));
                while r.next_field()? {
                    $crate::wire::Fields::read_field(self, r)?;
                }
                Ok(())
            }
        }

        impl ::prost::Name for $ty {
            const PACKAGE: &'static str = $package;
            const NAME: &'static str = $name;
        }

        impl ::prost::Message for $ty {
            fn encode_raw(&self, buf: &mut impl ::prost::bytes::BufMut) {
                $crate::wire::prost_impl::encode_raw(self, buf);
            }

            fn encode(&self, buf: &mut impl ::prost::bytes::BufMut) -> Result<(), ::prost::EncodeError> {
                $crate::wire::prost_impl::encode(self, buf)
            }

            #[inline]
            fn encode_to_vec(&self) -> Vec<u8> {
                $crate::wire::prost_impl::encode_to_vec(self)
            }

            #[inline]
            fn encoded_len(&self) -> usize {
                $crate::wire::prost_impl::encoded_len(self)
            }

            fn decode(buf: impl ::prost::bytes::Buf) -> Result<Self, ::prost::DecodeError> {
                let mut message = <Self as Default>::default();
                $crate::wire::prost_impl::merge(&mut message, true, buf)?;
                Ok(message)
            }

            fn merge(&mut self, buf: impl ::prost::bytes::Buf) -> Result<(), ::prost::DecodeError> {
                let fresh = $crate::wire::Value::is_zero(self);
                $crate::wire::prost_impl::merge(self, fresh, buf)
            }

            fn merge_length_delimited(&mut self, buf: impl ::prost::bytes::Buf) -> Result<(), ::prost::DecodeError> {
                let fresh = $crate::wire::Value::is_zero(self);
                $crate::wire::prost_impl::merge_length_delimited(self, fresh, buf)
            }

            fn merge_field(
                &mut self,
                number: u32,
                wire_type: ::prost::encoding::WireType,
                buf: &mut impl ::prost::bytes::Buf,
                _: ::prost::encoding::DecodeContext,
            ) -> Result<(), ::prost::DecodeError> {
                $crate::wire::prost_impl::merge_field(self, number, wire_type, buf)
            }

            #[inline]
            fn clear(&mut self) {
                *self = Default::default();
            }
        }
    };
}

/// Makes a field type of an enum that converts to and from `i32`.
#[doc(hidden)]
#[macro_export]
macro_rules! __wire_enumeration {
    ($ty:ty) => {
        impl $crate::wire::Value for $ty {
            const PACKABLE: bool = true;

            fn is_zero(&self) -> bool {
                i32::from(*self) == i32::from(<Self as Default>::default())
            }

            fn read(&mut self, r: &mut $crate::wire::Reader<'_>) -> $crate::wire::Result {
                r.enumeration(self)
            }

            fn write(&self, number: u32, w: &mut $crate::wire::Writer<'_>) {
                w.value(number, &i32::from(*self));
            }
        }
    };
}

#[doc(hidden)]
pub use __wire_enumeration as enumeration;
#[doc(hidden)]
pub use __wire_message as message;
