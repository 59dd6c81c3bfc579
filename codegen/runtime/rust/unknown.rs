//! What a record keeps only so that nothing is lost.

use std::{
    cmp::Ordering,
    fmt,
    hash::{Hash, Hasher},
};

use serde_json::{Map, Value};

use crate::retained::Retained;

/// What a value was read with and has no field for. It is written back in the same format.
///
/// That is unknown JSON members and unknown protobuf fields, and also how unset fields were
/// spelled, such as a `null` in Kubernetes' JSON. Equality compares the data and not the spelling.
///
/// It is one pointer wide and allocates nothing while it is empty. Assign `Default::default()` to
/// drop what it holds.
#[derive(Clone, Default)]
pub struct Unknown(Option<Box<Kept>>);

#[derive(Clone, Default)]
pub(crate) struct Kept {
    pub(crate) members: Map<String, Value>,
    #[cfg(feature = "serde")]
    pub(crate) blanks: Vec<(String, Blank)>,
    /// Where the maps in its members had `null` entries.
    #[cfg(feature = "serde")]
    pub(crate) null_entries: Map<String, Value>,
    /// It is a Kubernetes object that was decoded without its `apiVersion` and `kind`, so it does not gain them.
    pub(crate) came_without_kind: bool,
    wire: Retained,
}

/// How JSON spelled a member that reads as unset.
#[cfg(feature = "serde")]
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Blank {
    Null,
    /// `null` in a required member, which has this JSON until it is changed.
    NullFor(String),
    Zero,
}

impl Unknown {
    /// Whether the record itself has no unknown member and no unknown field.
    pub fn is_empty(&self) -> bool {
        self.json().is_none() && self.fields().is_none()
    }

    /// The unknown JSON members, by name.
    pub fn members(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.json().into_iter().flatten().map(|(name, value)| (name.as_str(), value))
    }

    /// The unknown JSON member of this name.
    pub fn member(&self, name: &str) -> Option<&Value> {
        self.json()?.get(name)
    }

    /// The unknown JSON members, for editing. No name should be one that the record has a field for.
    pub fn members_mut(&mut self) -> &mut Map<String, Value> {
        &mut self.kept_mut().members
    }

    #[allow(dead_code, reason = "only the codecs call it, and each is behind a feature")]
    pub(crate) fn came_without_kind(&self) -> bool {
        self.kept().is_some_and(|kept| kept.came_without_kind)
    }

    pub(crate) fn kept(&self) -> Option<&Kept> {
        self.0.as_deref()
    }

    pub(crate) fn kept_mut(&mut self) -> &mut Kept {
        self.0.get_or_insert_default()
    }

    #[inline]
    pub(crate) fn wire(&self) -> Option<&Retained> {
        self.0.as_ref().map(|kept| &kept.wire)
    }

    #[allow(dead_code, reason = "only protobuf calls it, and not every output has protobuf")]
    pub(crate) fn wire_mut(&mut self) -> &mut Retained {
        &mut self.kept_mut().wire
    }

    fn json(&self) -> Option<&Map<String, Value>> {
        self.kept().map(|kept| &kept.members).filter(|members| !members.is_empty())
    }

    fn fields(&self) -> Option<&Retained> {
        self.wire().filter(|wire| wire.has_unknown())
    }
}

impl PartialEq for Unknown {
    fn eq(&self, other: &Self) -> bool {
        self.json() == other.json() && self.fields() == other.fields()
    }
}

impl Eq for Unknown {}

impl Ord for Unknown {
    /// Some order that agrees with equality, so that a record can derive one.
    fn cmp(&self, other: &Self) -> Ordering {
        if self.json() == other.json() {
            return self.fields().cmp(&other.fields());
        }
        let sorted_text = |members: &Map<String, Value>| {
            let mut object = Value::Object(members.clone());
            object.sort_all_objects();
            object.to_string()
        };
        self.json().map(sorted_text).cmp(&other.json().map(sorted_text))
    }
}

impl PartialOrd for Unknown {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Unknown {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.json(), self.fields()).hash(state);
    }
}

impl fmt::Debug for Unknown {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut tuple = formatter.debug_tuple("Unknown");
        if let Some(members) = self.json() {
            tuple.field(members);
        }
        if let Some(fields) = self.fields() {
            tuple.field(fields);
        }
        tuple.finish()
    }
}
