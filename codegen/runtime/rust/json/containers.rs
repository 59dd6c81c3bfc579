//! The JSON form of scalars and of the standard containers.

use std::{borrow::Cow, collections::BTreeMap, ops::Range};

use serde_json::Value;

use super::{
    Error, Json, List, Place, Slot, View,
    shape::{Map, OrNull, ReadEntry},
};
use crate::memory;

macro_rules! scalars {
    ($($ty:ty: $place:ident, |$value:ident| $view:expr;)*) => {$(
        impl Json for $ty {
            #[inline]
            fn blank() -> Self {
                Self::default()
            }

            #[inline]
            fn view(&self) -> View<'_> {
                let $value = self;
                $view
            }

            #[inline]
            fn place(&mut self) -> Place<'_> {
                Place::$place(self)
            }
        }
    )*};
}

scalars! {
    bool: Bool, |value| View::Bool(*value);
    i32: I32, |value| View::Narrow((*value).into());
    u32: U32, |value| View::Narrow((*value).into());
    i64: I64, |value| View::I64(*value);
    u64: U64, |value| View::U64(*value);
    f32: F32, |value| View::F32(*value);
    f64: F64, |value| View::F64(*value);
    String: String, |value| View::String(value);
    Vec<u8>: Bytes, |value| View::Bytes(value);
    Value: Value, |value| View::Value(value);
}

impl Json for () {
    #[inline]
    fn blank() {}

    fn view(&self) -> View<'_> {
        View::Null
    }

    fn place(&mut self) -> Place<'_> {
        Place::Null
    }
}

impl<T: Json> Json for Box<T> {
    #[inline]
    fn blank() -> Self {
        Box::new(T::blank())
    }

    fn view(&self) -> View<'_> {
        T::view(self)
    }

    fn place(&mut self) -> Place<'_> {
        // If this is past the limit, the next count fails too.
        let _ = memory::take(size_of::<T>);
        T::place(self)
    }
}

impl<T: Json> Json for Option<T> {
    #[inline]
    fn blank() -> Self {
        None
    }

    fn view(&self) -> View<'_> {
        self.get().unwrap_or(View::Null)
    }

    fn place(&mut self) -> Place<'_> {
        Place::Nullable(self)
    }
}

impl<T: Json> OrNull for Option<T> {
    fn set_null(&mut self) {
        *self = None;
    }

    fn fill(&mut self) -> Place<'_> {
        Slot::fill(self)
    }
}

// These are instantiated for every field's type, so they call nothing else that is generic.
impl<T: Json> Slot for Option<T> {
    #[allow(clippy::manual_map)]
    fn get(&self) -> Option<View<'_>> {
        match self {
            Some(value) => Some(value.view()),
            None => None,
        }
    }

    fn fill(&mut self) -> Place<'_> {
        T::place_in_slot(self)
    }

    fn clear(&mut self) {
        *self = None;
    }
}

impl<T: Json> Json for Vec<T> {
    #[inline]
    fn blank() -> Self {
        Self::new()
    }

    fn view(&self) -> View<'_> {
        View::List(self)
    }

    fn place(&mut self) -> Place<'_> {
        Place::List(self)
    }
}

/// A list of items of these sizes starts with room for one, since many such lists get no more. Smaller items waste
/// little. Larger ones are costly to move, so their list starts with more room and gives back what it does not use.
const MIDDLING: Range<usize> = 65..2048;

impl<T: Json> List for Vec<T> {
    fn count(&self) -> usize {
        self.len()
    }

    fn item(&self, index: usize) -> View<'_> {
        self.as_slice()[index].view()
    }

    fn push(&mut self) -> Result<Place<'_>, Error> {
        let index = self.len();
        count_item(index, size_of::<T>())?;
        if self.capacity() == 0 {
            *self = Vec::with_capacity(if MIDDLING.contains(&size_of::<T>()) { 1 } else { 4 });
        }
        Ok(T::place_in_list(self))
    }

    fn truncate(&mut self, length: usize) {
        Vec::truncate(self, length);
    }

    fn finish(&mut self) {
        if const { size_of::<T>() >= MIDDLING.end } {
            self.shrink_to_fit();
        }
    }
}

#[inline]
fn count_item(index: usize, size: usize) -> Result<(), Error> {
    memory::take(|| memory::item(index, size)).map_err(Error::new)
}

#[inline]
fn count_entry(count: usize, size: usize) -> Result<(), Error> {
    memory::take(|| memory::entry(count, size)).map_err(Error::new)
}

/// A map's key, which JSON always spells as a string.
pub trait Key: Ord + Sized {
    fn parse(name: &str) -> Result<Self, Error>;

    fn name(&self) -> Cow<'_, str>;
}

impl Key for String {
    fn parse(name: &str) -> Result<Self, Error> {
        Ok(name.to_owned())
    }

    fn name(&self) -> Cow<'_, str> {
        Cow::Borrowed(self)
    }
}

macro_rules! keys {
    ($($ty:ty)*) => {$(
        impl Key for $ty {
            fn parse(name: &str) -> Result<Self, Error> {
                let key = name.parse().ok().filter(|_| !name.starts_with('+'));
                key.ok_or_else(|| Error::new(concat!("expected a key of type ", stringify!($ty))))
            }

            fn name(&self) -> Cow<'_, str> {
                Cow::Owned(self.to_string())
            }
        }
    )*};
}

keys!(bool i32 u32 i64 u64);

impl<K: Key, T: Json> Json for BTreeMap<K, T> {
    #[inline]
    fn blank() -> Self {
        Self::new()
    }

    fn view(&self) -> View<'_> {
        View::Map(self)
    }

    fn place(&mut self) -> Place<'_> {
        Place::Map(self)
    }
}

impl<K: Key, T: Json> Map for BTreeMap<K, T> {
    fn count(&self) -> usize {
        self.len()
    }

    fn each(&self, visit: &mut dyn FnMut(Cow<'_, str>, View<'_>)) {
        for (key, value) in self {
            visit(key.name(), value.view());
        }
    }

    fn insert(&mut self, name: &str, read: &mut ReadEntry<'_>) -> Result<(), Error> {
        count_entry(self.len(), size_of::<T>())?;
        let (key, mut slot) = (K::parse(name)?, None);
        read(T::place_in_slot(&mut slot))?;
        if let Some(value) = slot {
            BTreeMap::insert(self, key, value);
        }
        Ok(())
    }

    fn clear(&mut self) {
        *self = Self::new();
    }
}
