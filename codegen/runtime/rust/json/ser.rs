//! Writes a value to any serde serializer.

use base64::{Engine, engine::general_purpose::STANDARD};
use serde::ser::{self, Serialize, SerializeMap, SerializeSeq, Serializer};
use serde_json::Value;

use super::{
    Json, Record, Slot, Tuple, View, de::numbers_are_maps, nulls, numbers, outermost::Incomplete, records::Cases,
    shape::Map, text::Text, unions::TaggedRecord,
};
use crate::{
    Unknown,
    unknown::{Blank, Kept},
};

/// The body of every generated `Serialize`.
pub fn serialize<S: Serializer>(value: &dyn Json, serializer: S) -> Result<S::Ok, S::Error> {
    match Incomplete::of(value.view()) {
        Some(object) => object.serialize(serializer),
        None => Output::new(&value.view()).serialize(serializer),
    }
}

impl Serialize for Incomplete<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        object(serializer, false, None, |visit| self.each_member(visit))
    }
}

/// Takes one member of an object.
pub(super) type Visit<'a> = dyn FnMut(&str, &View<'_>) + 'a;

/// Where a record's members go. Text has a case of its own, which saves it an indirect call.
pub(super) enum Sink<'a> {
    Text { text: &'a mut Text, canonical: bool },
    Other(&'a mut Visit<'a>),
}

impl Sink<'_> {
    #[inline]
    pub(super) fn put(&mut self, name: &str, view: &View<'_>) {
        match self {
            Sink::Text { text, canonical } => text.member(name, view, *canonical),
            Sink::Other(visit) => visit(name, view),
        }
    }
}

/// Takes a record's members.
pub struct Writer<'a> {
    sink: Sink<'a>,
    /// The members that were read as blank, less those that have been written.
    blanks: Vec<&'a (String, Blank)>,
    /// The members whose 64-bit integers are in quotes, although the record is not ProtoJSON.
    quoted: &'static [&'static str],
}

// The generic methods do no more than look at the field, since each type instantiates them.
impl<'a> Writer<'a> {
    pub fn optional(&mut self, name: &str, slot: &impl Slot) {
        if let Some(view) = &slot.get() {
            self.present(name, view);
        }
    }

    pub fn required(&mut self, name: &str, value: &impl Json) {
        self.plain(name, &value.view(), true);
    }

    pub fn implicit(&mut self, name: &str, value: &impl Json) {
        self.plain(name, &value.view(), false);
    }

    pub fn quote(&mut self, names: &'static [&'static str]) {
        self.quoted = names;
    }

    #[inline(never)]
    fn present(&mut self, name: &str, view: &View<'_>) {
        self.take_blank(name);
        self.put(name, view);
    }

    #[inline]
    fn put(&mut self, name: &str, view: &View<'_>) {
        if self.quoted.is_empty() { self.sink.put(name, view) } else { self.put_quoted(name, view) }
    }

    #[cold]
    fn put_quoted(&mut self, name: &str, view: &View<'_>) {
        match self.quoted.contains(&name).then(|| serde_json::to_value(Output { view, canonical: true })) {
            Some(Ok(quoted)) => self.sink.put(name, &View::Value(&quoted)),
            _ => self.sink.put(name, view),
        }
    }

    fn plain(&mut self, name: &str, view: &View<'_>, required: bool) {
        match self.take_blank(name) {
            None if !required && view.is_zero() => {}
            Some(Blank::Null) if view.is_zero() => self.sink.put(name, &View::Null),
            Some(Blank::NullFor(default)) if is_written_as(view, default) => self.sink.put(name, &View::Null),
            _ => self.put(name, view),
        }
    }

    pub fn oneof(&mut self, cases: &dyn Cases) {
        if let Some((name, view)) = &cases.get() {
            self.present(name, view);
        }
    }

    pub fn rest(&mut self, map: &dyn Map) {
        map.each(&mut |name, view| self.sink.put(&name, &view));
    }

    #[inline]
    fn take_blank(&mut self, name: &str) -> Option<&'a Blank> {
        if self.blanks.is_empty() { None } else { self.find_blank(name) }
    }

    #[cold]
    fn find_blank(&mut self, name: &str) -> Option<&'a Blank> {
        let index = self.blanks.iter().position(|(blank, _)| blank == name)?;
        Some(&self.blanks.remove(index).1)
    }
}

/// Hands over every member of a record, in the order in which they are written.
#[inline]
pub(super) fn each_member<'a>(record: &dyn Record, unknown: &'a Unknown, sink: Sink<'a>) {
    let Some(kept) = unknown.kept() else { return record.write(&mut Writer { sink, blanks: Vec::new(), quoted: &[] }) };
    if kept.null_entries.is_empty() {
        write_members(record, kept, sink)
    } else {
        nulls::each_member(record, kept, sink)
    }
}

#[cold]
fn is_written_as(view: &View<'_>, text: &str) -> bool {
    serde_json::to_string(&Output::new(view)).is_ok_and(|written| written == text)
}

pub(super) fn write_members<'a>(record: &dyn Record, kept: &'a Kept, sink: Sink<'a>) {
    let mut writer = Writer { sink, blanks: kept.blanks.iter().collect(), quoted: &[] };
    record.write(&mut writer);
    for (name, _) in writer.blanks {
        writer.sink.put(name, &View::Null);
    }
    for (name, value) in &kept.members {
        writer.sink.put(name, &View::Value(value));
    }
}

/// As [`each_member`], but a tag that would choose another variant, or none, gives way to the variant's own.
pub(super) fn each_tagged_member(tagged: &dyn TaggedRecord, visit: &mut Visit<'_>) {
    let (tag, variant, View::Record(record, unknown)) = tagged.parts() else { return };
    let mut visit = |name: &str, view: &View<'_>| match (name == tag).then(|| variant.replacement_tag(view)).flatten() {
        Some(own) => visit(name, &own),
        None => visit(name, view),
    };
    each_member(record, unknown, Sink::Other(&mut visit));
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
            each_member(record, unknown, Sink::Other(&mut |_, view| found |= has_unknown_members(view)))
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
    #[inline]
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
            View::List(list) => array(serializer, canonical, (0..list.count()).map(|index| list.item(index))),
            View::Tuple(tuple) => {
                let gap = || ser::Error::custom("a tuple has a position that is set after one that is not");
                array(serializer, canonical, tuple_items(tuple).ok_or_else(gap)?.into_iter())
            }
            View::Map(map) => {
                object(serializer, canonical, Some(map.count()), |sink| map.each(&mut |name, view| sink(&name, &view)))
            }
            View::Tagged(tagged) => object(serializer, false, None, |sink| each_tagged_member(tagged, sink)),
            View::Record(record, unknown) => object(serializer, record.rules().canonical, None, |sink| {
                each_member(record, unknown, Sink::Other(sink))
            }),
        }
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

fn array<'a, S: Serializer>(
    serializer: S,
    canonical: bool,
    items: impl ExactSizeIterator<Item = View<'a>>,
) -> Result<S::Ok, S::Error> {
    let mut array = serializer.serialize_seq(Some(items.len()))?;
    for view in items {
        array.serialize_element(&Output { view: &view, canonical })?;
    }
    array.end()
}

fn object<S: Serializer>(
    serializer: S,
    canonical: bool,
    length: Option<usize>,
    members: impl FnOnce(&mut Visit<'_>),
) -> Result<S::Ok, S::Error> {
    let mut object = serializer.serialize_map(length)?;
    let mut failure = None;
    members(&mut |name, view| {
        let result = match view {
            _ if failure.is_some() => return,
            View::String(text) => object.serialize_entry(name, *text),
            View::Bool(value) => object.serialize_entry(name, value),
            View::Narrow(value) => object.serialize_entry(name, value),
            _ => object.serialize_entry(name, &Output { view, canonical }),
        };
        if let Err(error) = result {
            failure = Some(error);
        }
    });
    failure.map_or_else(|| object.end(), Err)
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
