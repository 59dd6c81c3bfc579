//! The protobuf wire format.
//!
//! Use messages through [`prost::Message`]. The hidden items here are what generated code
//! implements it with: one line for each field in [`Fields`], and a macro for the rest.

mod ascii;
mod fields;
pub(crate) mod foreign;
mod frame;
mod glue;
#[cfg(feature = "kube-metadata")]
mod kube_metadata;
mod reader;
mod value;
mod writer;

use prost::DecodeError;

// A glob, because the macros are not public in a build script's single module.
pub use self::glue::*;
#[doc(hidden)]
pub use self::{
    frame::Reader,
    value::{List, Value},
    writer::Writer,
};
use crate::Unknown;

/// How many messages, groups and map entries may nest inside a message that is being read.
pub const MAX_DEPTH: u32 = 100;

/// The outcome of reading.
#[doc(hidden)]
pub type Result<T = ()> = std::result::Result<T, DecodeError>;

/// A message whose codec schemaweld wrote.
///
/// Nothing here is generic, so each message's codec is compiled once, whatever buffers it meets.
pub trait Fields: Record {
    /// The sorted numbers of the fields whose absence is remembered or is an error.
    #[doc(hidden)]
    fn expected(&self) -> &'static [u32]
    where
        Self: Sized,
    {
        &[]
    }

    /// Whether the absence of some field is an error.
    #[doc(hidden)]
    fn has_required(&self) -> bool {
        false
    }

    /// The kind of Kubernetes object that it is, if it has an `apiVersion` and a `kind`.
    #[doc(hidden)]
    fn resource(&self) -> Option<crate::ResourceKind> {
        None
    }

    /// Reads the field that the reader stands at. It is compiled into the loop of [`Record::read_fields`].
    #[doc(hidden)]
    fn read_field(&mut self, r: &mut Reader<'_>) -> Result
    where
        Self: Sized;

    /// Writes the known fields, in number order.
    #[doc(hidden)]
    fn write_fields(&self, w: &mut Writer<'_>);
}

/// The part of a message that `message!` writes.
#[doc(hidden)]
pub trait Record {
    fn message_name(&self) -> &'static str;
    fn unknown_part(&self) -> &Unknown;
    fn unknown_part_mut(&mut self) -> &mut Unknown;
    /// Reads one occurrence of the message. Each message has this loop to itself, so a field costs no indirect call.
    fn read_fields(&mut self, r: &mut Reader<'_>) -> Result;
}

/// Which of its type's encodings a field uses.
#[derive(Clone, Copy, Default, PartialEq)]
enum Form {
    #[default]
    Usual,
    /// `sint32` and `sint64`.
    Zigzag,
    /// `fixed32`, `sfixed64` and their like.
    Fixed,
    /// A message between start and end tags.
    Group,
}

/// The field numbers of the MessageSet format.
mod item {
    pub const GROUP: u32 = 1;
    pub const TYPE_ID: u32 = 2;
    pub const MESSAGE: u32 = 3;
}

#[cold]
#[allow(deprecated, reason = "prost has no other way to describe a decoding error")]
pub(crate) fn error(description: impl Into<std::borrow::Cow<'static, str>>) -> DecodeError {
    DecodeError::new(description)
}
