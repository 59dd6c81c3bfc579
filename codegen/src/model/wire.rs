//! Protobuf facts.

use serde::{Deserialize, Serialize};

use super::{Field, Presence, Record, is_default};

/// The protobuf side of a record.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Message {
    /// Message fields whose own fields stand directly in this record, as they do in JSON.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub embedded: Vec<Embedded>,
    /// Its extensions use the MessageSet wire format.
    #[serde(skip_serializing_if = "is_default")]
    pub message_set: bool,
    /// It can travel in Kubernetes' envelope, which carries the record's JSON-only `apiVersion`
    /// and `kind` fields. With no such fields, the envelope's type is empty.
    #[serde(skip_serializing_if = "is_default")]
    pub envelope: bool,
    /// The number of [`Cases::selector`](super::Cases::selector).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub selector: Option<u32>,
    /// The number of [`Cases::flag`](super::Cases::flag).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flag: Option<u32>,
    /// It or one of its fields has the options of protovalidate or protoc-gen-validate.
    #[serde(skip)]
    pub has_validation_options: bool,
    /// Field numbers that must not be used, as inclusive ranges.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub reserved: Vec<(u32, u32)>,
    /// Field names that must not be used.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub reserved_names: Vec<String>,
}

/// A message that is nested on the wire and inlined everywhere else.
///
/// It is written even when empty, unless it was absent when the value was read from the wire and
/// is still empty. Unknown fields inside it stay inside it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Embedded {
    pub name: String,
    pub number: u32,
    /// As [`ProtoField::within`].
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub within: Vec<u32>,
}

/// The protobuf side of a field.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ProtoField {
    /// Its declared name; for an extension, its full name.
    pub name: String,
    pub number: u32,
    /// The numbers of the [`Embedded`] messages that hold it, outermost first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub within: Vec<u32>,
    /// Bytes without it are an error.
    #[serde(skip_serializing_if = "is_default")]
    pub required: bool,
    /// A [required](super::Presence::Required) field whose zero stays off the wire, as in proto3.
    #[serde(skip_serializing_if = "is_default")]
    pub implicit: bool,
    /// Written packed. Both forms are always read.
    #[serde(skip_serializing_if = "is_default")]
    pub packed: bool,
    /// Delimited by start and end tags, not by a length.
    #[serde(skip_serializing_if = "is_default")]
    pub group: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub extension: bool,
    /// It declares a `json_name` that differs from the default one.
    #[serde(skip)]
    pub renamed: bool,
    /// JavaScript is to hold its 64-bit integers as strings.
    #[serde(skip_serializing_if = "is_default")]
    pub javascript_string: bool,
}

/// When a field is on the wire, and what it means if it is not.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WirePresence {
    /// Bytes without it are an error.
    Required,
    /// It is written if it is set.
    Optional,
    /// It is written unless it is zero or empty.
    SkipsZero,
    /// In memory it always has a value, so a missing one reads as zero. It is then not written until it changes.
    RemembersAbsence,
}

impl Field {
    /// There is none for a field that only JSON has.
    pub fn wire_presence(&self) -> Option<WirePresence> {
        let proto = self.proto.as_ref()?;
        let is_repeated = self.ty.is_repeated();
        Some(match self.presence {
            _ if proto.required => WirePresence::Required,
            Presence::Optional => WirePresence::Optional,
            Presence::Required if !proto.implicit && !is_repeated => WirePresence::RemembersAbsence,
            Presence::Required | Presence::Implicit => WirePresence::SkipsZero,
        })
    }
}

/// One field number of a message as it is on the wire.
#[derive(Debug)]
pub enum Slot<'a> {
    Field(&'a Field, &'a ProtoField),
    Embedded(&'a Embedded, Vec<Slot<'a>>),
}

impl Slot<'_> {
    pub fn number(&self) -> u32 {
        match self {
            Slot::Field(_, proto) => proto.number,
            Slot::Embedded(embedded, _) => embedded.number,
        }
    }
}

impl Record {
    /// What is on the wire, in the order in which it is written.
    pub fn slots(&self) -> Vec<Slot<'_>> {
        self.slots_within(&[])
    }

    fn slots_within(&self, path: &[u32]) -> Vec<Slot<'_>> {
        let fields = self.fields.iter().filter_map(|field| {
            let proto = field.proto.as_ref().filter(|proto| proto.within == path)?;
            Some(Slot::Field(field, proto))
        });
        let embedded = self.proto.iter().flat_map(|message| &message.embedded);
        let embedded = embedded
            .filter(|embedded| embedded.within == path)
            .map(|embedded| Slot::Embedded(embedded, self.slots_within(&[path, &[embedded.number]].concat())));
        let mut slots: Vec<Slot<'_>> = fields.chain(embedded).collect();
        slots.sort_by_key(Slot::number);
        slots
    }
}
