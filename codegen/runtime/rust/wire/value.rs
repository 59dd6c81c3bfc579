//! The types that a field can have.

use std::collections::BTreeMap;

use super::{Fields, Form, Reader, Result, Writer};

/// One value on the wire: a scalar, an enum or a message.
pub trait Value: Default {
    /// A list of these may be packed.
    const PACKABLE: bool;

    fn is_zero(&self) -> bool;

    /// Replaces a scalar with the current field's value, or merges that into a message.
    fn read(&mut self, r: &mut Reader<'_>) -> Result;

    fn write(&self, number: u32, w: &mut Writer<'_>);
}

impl<M: Fields + Default + PartialEq> Value for M {
    const PACKABLE: bool = false;

    fn is_zero(&self) -> bool {
        *self == Self::default()
    }

    #[inline]
    fn read(&mut self, r: &mut Reader<'_>) -> Result {
        r.read_nested(self)
    }

    #[inline]
    fn write(&self, number: u32, w: &mut Writer<'_>) {
        w.nested(number, self);
    }
}

impl Value for String {
    const PACKABLE: bool = false;

    #[inline]
    fn is_zero(&self) -> bool {
        self.is_empty()
    }

    fn read(&mut self, r: &mut Reader<'_>) -> Result {
        *self = r.text()?.to_owned();
        Ok(())
    }

    #[inline]
    fn write(&self, number: u32, w: &mut Writer<'_>) {
        w.delimited(number, self.as_bytes());
    }
}

impl Value for Vec<u8> {
    const PACKABLE: bool = false;

    #[inline]
    fn is_zero(&self) -> bool {
        self.is_empty()
    }

    fn read(&mut self, r: &mut Reader<'_>) -> Result {
        *self = r.delimited()?.to_vec();
        Ok(())
    }

    #[inline]
    fn write(&self, number: u32, w: &mut Writer<'_>) {
        w.delimited(number, self);
    }
}

macro_rules! numeric {
    ($($ty:ty { read: |$r:ident| $read:expr, write: |$value:ident, $number:ident, $w:ident| $write:expr, })*) => {$(
        impl Value for $ty {
            const PACKABLE: bool = true;

            /// Compares bits, since a negative zero is a value to keep.
            #[inline]
            fn is_zero(&self) -> bool {
                self.to_ne_bytes() == [0; size_of::<Self>()]
            }

            fn read(&mut self, $r: &mut Reader<'_>) -> Result {
                *self = $read;
                Ok(())
            }

            #[inline]
            fn write(&self, $number: u32, $w: &mut Writer<'_>) {
                let $value = *self;
                $write
            }
        }
    )*};
}

numeric! {
    i32 {
        read: |r| match r.form {
            Form::Fixed => r.fixed32()? as i32,
            Form::Zigzag => unzigzag((r.varint()? as u32).into()) as i32,
            _ => r.varint()? as i32,
        },
        write: |value, number, w| match w.form {
            Form::Fixed => w.fixed32(number, value as u32),
            _ => i64::from(value).write(number, w),
        },
    }
    i64 {
        read: |r| match r.form {
            Form::Fixed => r.fixed64()? as i64,
            Form::Zigzag => unzigzag(r.varint()?),
            _ => r.varint()? as i64,
        },
        write: |value, number, w| match w.form {
            Form::Fixed => w.fixed64(number, value as u64),
            Form::Zigzag => w.varint(number, ((value << 1) ^ (value >> 63)) as u64),
            _ => w.varint(number, value as u64),
        },
    }
    u32 {
        read: |r| if r.form == Form::Fixed { r.fixed32()? } else { r.varint()? as u32 },
        write: |value, number, w| match w.form {
            Form::Fixed => w.fixed32(number, value),
            _ => w.varint(number, value.into()),
        },
    }
    u64 {
        read: |r| if r.form == Form::Fixed { r.fixed64()? } else { r.varint()? },
        write: |value, number, w| match w.form {
            Form::Fixed => w.fixed64(number, value),
            _ => w.varint(number, value),
        },
    }
    f32 {
        read: |r| f32::from_bits(r.fixed32()?),
        write: |value, number, w| w.fixed32(number, value.to_bits()),
    }
    f64 {
        read: |r| f64::from_bits(r.fixed64()?),
        write: |value, number, w| w.fixed64(number, value.to_bits()),
    }
}

fn unzigzag(value: u64) -> i64 {
    (value >> 1) as i64 ^ -((value & 1) as i64)
}

impl Value for bool {
    const PACKABLE: bool = true;

    #[inline]
    fn is_zero(&self) -> bool {
        !*self
    }

    fn read(&mut self, r: &mut Reader<'_>) -> Result {
        *self = r.varint()? != 0;
        Ok(())
    }

    #[inline]
    fn write(&self, number: u32, w: &mut Writer<'_>) {
        w.varint(number, u64::from(*self));
    }
}

/// The home of a list or a map, which is an `Option` where JSON tells unset from empty.
pub trait List<C> {
    fn contents(&self) -> Option<&C>;
    fn fill(&mut self) -> &mut C;
}

impl<T> List<Self> for Vec<T> {
    fn contents(&self) -> Option<&Self> {
        Some(self)
    }

    fn fill(&mut self) -> &mut Self {
        self
    }
}

impl<K, V> List<Self> for BTreeMap<K, V> {
    fn contents(&self) -> Option<&Self> {
        Some(self)
    }

    fn fill(&mut self) -> &mut Self {
        self
    }
}

impl<C: Default> List<C> for Option<C> {
    fn contents(&self) -> Option<&C> {
        self.as_ref()
    }

    fn fill(&mut self) -> &mut C {
        self.get_or_insert_default()
    }
}
