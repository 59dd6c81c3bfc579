//! Writes a value to any serde serializer.

use base64::{Engine, engine::general_purpose::STANDARD};
use serde::ser::{self, Serialize, SerializeMap, SerializeSeq, Serializer};
use serde_json::Value;

use super::{
    Json, List, Record, Slot, Tuple, View,
    de::numbers_are_maps,
    members::{Sink, each_member, each_member_by, each_tagged_member, put},
    numbers,
    outermost::Incomplete,
};
use crate::Unknown;

/// The body of every generated `Serialize`.
pub fn serialize<S: Serializer>(value: &dyn Json, serializer: S) -> Result<S::Ok, S::Error> {
    match Incomplete::of(value.view()) {
        Some(object) => object.serialize(serializer),
        None => Output::new(&value.view()).serialize(serializer),
    }
}

impl Serialize for Incomplete<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        object(serializer, false, None, |sink| self.each_member(sink))
    }
}

/// A tuple's items. There are none if a position is set after one that is not.
pub(super) fn tuple_items(tuple: &dyn Tuple) -> Option<Vec<View<'_>>> {
    let (required, optional, tail) = tuple.parts();
    let mut items: Vec<_> = required.into_iter().map(|each| Some(each.view())).collect();
    items.extend(optional.into_iter().map(Slot::get));
    items.extend(tail.into_iter().flat_map(|tail| (0..tail.count()).map(|index| Some(tail.item(index)))));
    while let Some(None) = items.last() {
        items.pop();
    }
    items.into_iter().collect()
}

pub(super) fn has_unknown_members(view: &View<'_>) -> bool {
    let mut found = false;
    match *view {
        View::Record(_, unknown) if unknown.members().next().is_some() => found = true,
        View::Record(record, unknown) => {
            each_member(record, unknown, &mut |_: &str, view: &View<'_>| found |= has_unknown_members(view))
        }
        View::Tagged(tagged) => found = has_unknown_members(&tagged.parts().2),
        View::Map(map) => map.each(&mut |_, view| found |= has_unknown_members(&view)),
        View::List(list) => found = (0..list.count()).any(|index| has_unknown_members(&list.item(index))),
        View::InDialect(value, _) => found = has_unknown_members(&value.view()),
        View::Tuple(tuple) => found = tuple_items(tuple).iter().flatten().any(has_unknown_members),
        _ => {}
    }
    found
}

/// A value, and the dialect of the record that it is in.
pub(super) struct Output<'a> {
    pub(super) view: &'a View<'a>,
    pub(super) canonical: bool,
}

impl<'a> Output<'a> {
    pub(super) fn new(view: &'a View<'a>) -> Self {
        Self { view, canonical: false }
    }
}

impl Serialize for Output<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let canonical = self.canonical;
        match *self.view {
            View::Null => serializer.serialize_unit(),
            View::Bool(value) => serializer.serialize_bool(value),
            View::I64(value) if canonical => serializer.collect_str(&value),
            View::U64(value) if canonical => serializer.collect_str(&value),
            View::Narrow(value) | View::I64(value) => serializer.serialize_i64(value),
            View::U64(value) => serializer.serialize_u64(value),
            View::F32(value) if value.is_finite() && (value.fract() != 0.0 || value.abs() > 1e7) => {
                serializer.serialize_f32(value)
            }
            View::F32(value) => double(value.into(), canonical, serializer),
            View::F64(value) => double(value, canonical, serializer),
            View::String(text) => serializer.serialize_str(text),
            View::Bytes(bytes) => serializer.serialize_str(&STANDARD.encode(bytes)),
            View::Value(value) if numbers_are_maps() => Portable(value).serialize(serializer),
            View::Value(value) => value.serialize(serializer),
            View::InDialect(value, canonical) => Output { view: &value.view(), canonical }.serialize(serializer),
            View::Leaf(leaf) => leaf.write().map_err(ser::Error::custom)?.serialize(serializer),
            View::List(list) => ListOutput { list, canonical }.serialize(serializer),
            View::Tuple(tuple) => {
                let gap = || ser::Error::custom("a tuple has a position that is set after one that is not");
                array(serializer, canonical, tuple_items(tuple).ok_or_else(gap)?.into_iter())
            }
            View::Map(map) => object(serializer, canonical, Some(map.count()), |sink| {
                map.each(&mut |name, view| put(sink, &name, &view))
            }),
            View::Tagged(tagged) => object(serializer, false, None, |sink| each_tagged_member(tagged, sink)),
            View::Record(record, unknown) => RecordOutput { record, unknown }.serialize(serializer),
        }
    }
}

struct ListOutput<'a> {
    list: &'a dyn List,
    canonical: bool,
}

impl Serialize for ListOutput<'_> {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        array(serializer, self.canonical, (0..self.list.count()).map(|index| self.list.item(index)))
    }
}

struct RecordOutput<'a> {
    record: &'a dyn Record,
    unknown: &'a Unknown,
}

impl Serialize for RecordOutput<'_> {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rules = self.record.rules();
        object(serializer, rules.canonical, None, |sink| each_member_by(rules, self.record, self.unknown, sink))
    }
}

/// A value whose numbers every format understands. Under serde_json's `arbitrary_precision`, a number
/// writes itself as a private struct that only serde_json does.
struct Portable<'a>(&'a Value);

impl Serialize for Portable<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Value::Array(items) => serializer.collect_seq(items.iter().map(Portable)),
            Value::Object(members) => {
                serializer.collect_map(members.iter().map(|(name, value)| (name, Portable(value))))
            }
            Value::Number(number) => match (number.as_i64(), number.as_u64(), number.as_f64()) {
                (Some(value), ..) => serializer.serialize_i64(value),
                (_, Some(value), _) => serializer.serialize_u64(value),
                (.., Some(value)) if numbers::fits_double(&number.to_string()) => serializer.serialize_f64(value),
                // Only a caller can have put in more digits than that, and only serde_json can write them.
                _ => number.serialize(serializer),
            },
            other => other.serialize(serializer),
        }
    }
}

#[inline]
fn array<'a, S: Serializer>(
    serializer: S,
    canonical: bool,
    items: impl ExactSizeIterator<Item = View<'a>>,
) -> Result<S::Ok, S::Error> {
    let mut array = serializer.serialize_seq(Some(items.len()))?;
    for view in items {
        match view {
            View::String(text) => array.serialize_element(text),
            View::Record(record, unknown) => array.serialize_element(&RecordOutput { record, unknown }),
            _ => array.serialize_element(&Output { view: &view, canonical }),
        }?;
    }
    array.end()
}

#[inline]
fn object<S: Serializer>(
    serializer: S,
    canonical: bool,
    length: Option<usize>,
    members: impl FnOnce(&mut Object<S::SerializeMap>),
) -> Result<S::Ok, S::Error> {
    let mut object = Object { entries: serializer.serialize_map(length)?, canonical, failure: None };
    members(&mut object);
    object.failure.map_or_else(|| object.entries.end(), Err)
}

/// An object that is being written.
struct Object<M: SerializeMap> {
    entries: M,
    canonical: bool,
    /// Once a member has failed, no more are written.
    failure: Option<M::Error>,
}

impl<M: SerializeMap> Object<M> {
    #[inline(always)]
    fn entry(&mut self, name: &str, value: &(impl Serialize + ?Sized)) {
        if self.failure.is_some() {
            return;
        }
        if let Err(error) = self.entries.serialize_key(name).and_then(|()| self.entries.serialize_value(value)) {
            self.failure = Some(error);
        }
    }
}

impl<M: SerializeMap> Sink for Object<M> {
    fn member(&mut self, name: &str, view: &View<'_>) {
        self.entry(name, &Output { view, canonical: self.canonical });
    }

    fn string(&mut self, name: &str, text: &str) {
        self.entry(name, text);
    }

    fn bool(&mut self, name: &str, value: bool) {
        self.entry(name, &value);
    }

    fn narrow(&mut self, name: &str, value: i64) {
        self.entry(name, &value);
    }

    fn list(&mut self, name: &str, list: &dyn List) {
        self.entry(name, &ListOutput { list, canonical: self.canonical });
    }

    fn record(&mut self, name: &str, record: &dyn Record, unknown: &Unknown) {
        self.entry(name, &RecordOutput { record, unknown });
    }
}

/// Writes a whole number with no fraction, as most JSON writers do.
pub(super) fn double<S: Serializer>(value: f64, canonical: bool, serializer: S) -> Result<S::Ok, S::Error> {
    match value {
        _ if value.is_finite() => match numbers::whole(value) {
            Some(whole) => serializer.serialize_i64(whole),
            None => serializer.serialize_f64(value),
        },
        _ if !canonical => Err(ser::Error::custom(numbers::not_finite())),
        f64::INFINITY => serializer.serialize_str("Infinity"),
        f64::NEG_INFINITY => serializer.serialize_str("-Infinity"),
        _ => serializer.serialize_str("NaN"),
    }
}
