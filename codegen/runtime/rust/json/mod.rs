//! JSON.
//!
//! Every generated type implements serde's traits, and so works with `serde_json` or any other
//! self-describing format. The functions here do a little more than serde can: they take
//! [`Options`], and they see the text, so they keep every digit of an integer that a parser would round.
//!
//! # How it works
//!
//! A generated type only says where its parts are, through [`Json`]. One reader and one writer do
//! the rest for all types, so the generated code is short and has nothing generic to instantiate.
//! The reader is compiled once for each source: this module's own parser, and each serde format.

mod containers;
mod cursor;
mod de;
mod error;
mod escapes;
mod exact;
mod input;
mod macros;
mod members;
mod node;
mod nulls;
mod numbers;
mod outermost;
mod read;
mod read_record;
mod records;
mod ser;
mod shape;
mod text;
mod unions;

// Only for the types of these names.
mod enums;
mod loose;
mod nullable;
#[doc(hidden)]
pub use self::enums::*;

// Only for protobuf.
mod messages;
#[doc(hidden)]
pub use self::messages::*;

// Only for records that have `patternProperties`.
mod pattern;
#[doc(hidden)]
pub use self::pattern::Pattern;

#[doc(hidden)]
pub use self::{
    de::deserialize,
    macros::*,
    members::Writer,
    node::Node,
    read::{Pending, Reader},
    records::{Member, Member::*, Null, Oneof, Record, Rules, Storage},
    ser::serialize,
    shape::{Kinds, Leaf, List, Place, Slot, Tuple, TupleParts, View},
    unions::{Tag, Tagged, Union, Variant},
};
pub use self::{error::Error, shape::Json};
#[doc(hidden)]
pub use serde;

/// How to read JSON.
#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    ignore_unknown: bool,
}

impl Options {
    /// The defaults, which are what [`from_str`] uses.
    pub fn new() -> Self {
        Self::default()
    }

    /// Skips the unknown members and unknown enum names that canonical ProtoJSON refuses. Other
    /// JSON keeps them either way.
    #[must_use]
    pub fn ignore_unknown(mut self, ignore: bool) -> Self {
        self.ignore_unknown = ignore;
        self
    }

    /// Reads a value from JSON text.
    ///
    /// # Errors
    ///
    /// If the text is not JSON, or does not fit the type. The message names the path.
    pub fn from_str<T: Json + Default>(self, text: &str) -> serde_json::Result<T> {
        let mut value = T::default();
        self.read_into(&mut value, text)?;
        Ok(value)
    }

    /// As [`Self::from_str`], into a value that is still its default.
    #[doc(hidden)]
    pub fn read_into(self, value: &mut dyn Json, text: &str) -> serde_json::Result<()> {
        exact::read(self, value, text)
    }
}

/// Reads a value from JSON text, sooner than `serde_json::from_str` does.
///
/// # Errors
///
/// If the text is not JSON, or does not fit the type. The message names the path.
pub fn from_str<T: Json + Default>(text: &str) -> serde_json::Result<T> {
    Options::new().from_str(text)
}

/// Writes a value as compact JSON text: the same text as `serde_json::to_string`, but sooner.
///
/// # Errors
///
/// If a part of it has no JSON form, such as a NaN outside ProtoJSON.
pub fn to_string(value: &dyn Json) -> serde_json::Result<String> {
    match outermost::Incomplete::of(value.view()) {
        Some(object) => serde_json::to_string(&object),
        None => text::write(&value.view()),
    }
}

/// Whether the value holds, at any depth, a JSON member that its schema does not declare.
///
/// Protobuf has no number for such a member, so a conversion drops it.
pub fn has_unknown_members(value: &dyn Json) -> bool {
    ser::has_unknown_members(&value.view())
}
