//! What a message remembers of the bytes that it was read from.

/// The part of a protobuf message that its fields cannot hold.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Retained {
    /// Unknown fields, byte for byte and in their order.
    pub(crate) fields: Vec<u8>,
    /// The sorted numbers of plainly typed fields that were not on the wire.
    pub(crate) absent: Vec<u32>,
    /// The same for each embedded message, sorted by its number.
    pub(crate) embedded: Vec<(u32, Retained)>,
}

impl Retained {
    #[allow(dead_code, reason = "only protobuf calls it, and not every output has protobuf")]
    pub(crate) fn is_empty(&self) -> bool {
        self.fields.is_empty() && self.absent.is_empty() && self.embedded.is_empty()
    }

    /// Whether it holds data, and not only a note of what was absent.
    pub(crate) fn has_unknown(&self) -> bool {
        !self.fields.is_empty() || self.embedded.iter().any(|(_, inner)| inner.has_unknown())
    }
}
