//! How a type shows its parts to the reader and the writer.

use std::borrow::Cow;

use serde_json::Value;

use super::{
    Error, Node, Reader, Record,
    ser::tuple_items,
    unions::{Choice, TaggedRecord},
};
use crate::Unknown;

/// A type that has a JSON form: any generated type, and lists and maps of them.
pub trait Json {
    #[doc(hidden)]
    fn view(&self) -> View<'_>;

    #[doc(hidden)]
    fn place(&mut self) -> Place<'_>;

    /// A value to read into. Not every mapped type has a `Default`.
    #[doc(hidden)]
    fn blank() -> Self
    where
        Self: Sized;

    /// Makes room for a value in an empty slot. A mapped type needs no blank for that.
    #[doc(hidden)]
    #[inline]
    fn place_in_slot(slot: &mut Option<Self>) -> Place<'_>
    where
        Self: Sized,
    {
        *slot = Some(Self::blank());
        match slot {
            Some(value) => value.place(),
            None => Place::Null,
        }
    }

    /// The same at the end of a list.
    #[doc(hidden)]
    #[inline]
    fn place_in_list(list: &mut Vec<Self>) -> Place<'_>
    where
        Self: Sized,
    {
        let index = list.len();
        // Unlike `push`, this builds a large item where it belongs.
        list.resize_with(index + 1, Self::blank);
        list.as_mut_slice()[index].place()
    }
}

/// A value, as the writer sees it.
#[derive(Clone, Copy)]
pub enum View<'a> {
    Null,
    Bool(bool),
    /// An integer of 32 bits, which is a number in every dialect.
    Narrow(i64),
    I64(i64),
    U64(u64),
    F32(f32),
    F64(f64),
    String(&'a str),
    Bytes(&'a [u8]),
    Value(&'a Value),
    Leaf(&'a dyn Leaf),
    List(&'a dyn List),
    Map(&'a dyn Map),
    Tuple(&'a dyn Tuple),
    Record(&'a dyn Record, &'a Unknown),
    /// A record that is a variant of a union, and is written with that variant's tag.
    Tagged(&'a dyn TaggedRecord),
    /// A value that says for itself whether its numbers are spelled as in ProtoJSON.
    InDialect(&'a dyn Json, bool),
}

/// Where the reader puts a value.
pub enum Place<'a> {
    Null,
    Bool(&'a mut bool),
    I32(&'a mut i32),
    U32(&'a mut u32),
    I64(&'a mut i64),
    U64(&'a mut u64),
    F32(&'a mut f32),
    F64(&'a mut f64),
    String(&'a mut String),
    Bytes(&'a mut Vec<u8>),
    Value(&'a mut Value),
    Leaf(&'a mut dyn Leaf),
    List(&'a mut dyn List),
    Map(&'a mut dyn Map),
    Tuple(&'a mut dyn Tuple),
    Record(&'a mut dyn Record),
    Union(&'a mut dyn Choice),
    Nullable(&'a mut dyn OrNull),
    Loose(&'a mut dyn OrOther),
    /// As [`View::InDialect`].
    InDialect(&'a mut dyn Json, bool),
}

/// A set of the six kinds of JSON value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Kinds(u8);

impl Kinds {
    pub const NULL: Self = Self(1);
    pub const BOOL: Self = Self(2);
    pub const NUMBER: Self = Self(4);
    pub const STRING: Self = Self(8);
    pub const ARRAY: Self = Self(16);
    pub const OBJECT: Self = Self(32);
    pub const ALL: Self = Self(63);
    pub(super) const NONE: Self = Self(0);

    #[must_use]
    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(super) fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// The kinds in words, such as "a string or an array".
    pub(super) fn describe(self) -> String {
        let words = ["null", "a boolean", "a number", "a string", "an array", "an object"];
        let present = words.into_iter().zip(0..).filter(|(_, bit)| self.has(Self(1 << bit)));
        present.map(|(word, _)| word).collect::<Vec<_>>().join(" or ")
    }
}

/// A type that reads and writes a whole JSON value itself: an enum, a built-in or a mapped type.
pub trait Leaf {
    /// Replaces `self` with what the node says.
    fn read(&mut self, node: &Node<'_>, reader: &mut Reader) -> Result<(), Error>;

    fn write(&self) -> Result<Node<'_>, Error>;

    /// The kinds of value that it reads.
    fn kinds(&self) -> Kinds {
        Kinds::ALL
    }

    /// Whether it takes an integer that a double would round, as ProtoJSON does.
    fn may_round(&self) -> bool {
        false
    }

    /// Whether a field with no presence leaves this value out.
    fn is_zero(&self) -> bool {
        false
    }
}

/// An optional member.
pub trait Slot {
    fn get(&self) -> Option<View<'_>>;

    /// Sets the member to its default, ready to be read into.
    fn fill(&mut self) -> Place<'_>;

    fn clear(&mut self);
}

/// A value that may be `null`.
pub trait OrNull {
    fn set_null(&mut self);

    fn fill(&mut self) -> Place<'_>;
}

/// A `Loose` value: one of its own type, or any other JSON.
pub trait OrOther {
    fn set_other(&mut self, value: Value);

    fn fill(&mut self) -> Place<'_>;
}

/// A list.
pub trait List {
    fn count(&self) -> usize;

    fn item(&self, index: usize) -> View<'_>;

    fn push(&mut self) -> Result<Place<'_>, Error>;

    fn truncate(&mut self, length: usize);

    /// Says that no more items come.
    fn finish(&mut self);
}

/// A map.
pub trait Map {
    fn count(&self) -> usize;

    fn each(&self, visit: &mut dyn FnMut(Cow<'_, str>, View<'_>));

    /// Adds an entry, or replaces it, once its value has been read.
    fn insert(&mut self, name: &str, read: &mut ReadEntry<'_>) -> Result<(), Error>;

    fn clear(&mut self);
}

/// Reads a map's value into the place that the map made for it.
pub type ReadEntry<'a> = dyn FnMut(Place<'_>) -> Result<(), Error> + 'a;

/// An array whose leading positions each have a type of their own.
pub trait Tuple {
    fn parts(&self) -> TupleParts<&dyn Json, &dyn Slot, &dyn List>;

    fn parts_mut(&mut self) -> TupleParts<&mut dyn Json, &mut dyn Slot, &mut dyn List>;
}

/// A tuple's required positions, its optional ones, and its tail if it can have more items.
pub type TupleParts<Required, Optional, Tail> = (Vec<Required>, Vec<Optional>, Option<Tail>);

impl View<'_> {
    /// Whether a field with no presence leaves this value out.
    pub(super) fn is_zero(&self) -> bool {
        match *self {
            View::Bool(value) => !value,
            View::Narrow(value) | View::I64(value) => value == 0,
            View::U64(value) => value == 0,
            View::F32(value) => value.to_bits() == 0,
            View::F64(value) => value.to_bits() == 0,
            View::String(text) => text.is_empty(),
            View::Bytes(bytes) => bytes.is_empty(),
            View::Leaf(leaf) => leaf.is_zero(),
            View::List(list) => list.count() == 0,
            View::Map(map) => map.count() == 0,
            View::Tuple(tuple) => tuple_items(tuple).is_some_and(|items| items.is_empty()),
            View::InDialect(value, _) => value.view().is_zero(),
            View::Null | View::Value(_) | View::Record(..) | View::Tagged(_) => false,
        }
    }
}

impl Place<'_> {
    /// The kinds of value that belong here.
    pub(super) fn kinds(self) -> Kinds {
        match self {
            Place::Null => Kinds::NULL,
            Place::Bool(_) => Kinds::BOOL,
            Place::I32(_) | Place::U32(_) | Place::I64(_) | Place::U64(_) => Kinds::NUMBER,
            Place::F32(_) | Place::F64(_) => Kinds::NUMBER,
            Place::String(_) | Place::Bytes(_) => Kinds::STRING,
            Place::List(_) | Place::Tuple(_) => Kinds::ARRAY,
            Place::Map(_) | Place::Record(_) => Kinds::OBJECT,
            Place::Value(_) | Place::Loose(_) => Kinds::ALL,
            Place::Leaf(leaf) => leaf.kinds(),
            Place::InDialect(value, _) => value.place().kinds(),
            Place::Union(union) => union.table().kinds(),
            Place::Nullable(inner) => inner.fill().kinds().or(Kinds::NULL),
        }
    }
}
