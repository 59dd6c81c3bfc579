//! Lists a record's members, as they are to be written.

use super::{
    Json, Record, Rules, Slot, View, nulls,
    records::Cases,
    ser::Output,
    shape::{List, Map},
    unions::TaggedRecord,
};
use crate::{Unknown, unknown::Blank};

/// Takes an object's members. The usual kinds of value have methods of their own, so that a format need not ask again.
pub(super) trait Sink {
    fn member(&mut self, name: &str, view: &View<'_>);

    fn string(&mut self, name: &str, text: &str) {
        self.member(name, &View::String(text));
    }

    fn bool(&mut self, name: &str, value: bool) {
        self.member(name, &View::Bool(value));
    }

    fn narrow(&mut self, name: &str, value: i64) {
        self.member(name, &View::Narrow(value));
    }

    fn list(&mut self, name: &str, list: &dyn List) {
        self.member(name, &View::List(list));
    }

    fn record(&mut self, name: &str, record: &dyn Record, unknown: &Unknown) {
        self.member(name, &View::Record(record, unknown));
    }
}

impl<F: FnMut(&str, &View<'_>)> Sink for F {
    fn member(&mut self, name: &str, view: &View<'_>) {
        self(name, view);
    }
}

/// Takes a record's fields.
pub struct Writer<'a> {
    sink: &'a mut dyn Sink,
    /// How the members that read as unset were spelled.
    blanks: &'a [(String, Blank)],
}

// The generic methods do no more than look at the field, since each type instantiates them.
impl Writer<'_> {
    #[inline]
    pub fn optional(&mut self, name: &str, slot: &impl Slot) {
        if let Some(view) = &slot.get() {
            self.put(name, view);
        }
    }

    #[inline]
    pub fn required(&mut self, name: &str, value: &impl Json) {
        let view = &value.view();
        if self.blanks.is_empty() { self.put(name, view) } else { self.plain(name, view, true) }
    }

    #[inline]
    pub fn implicit(&mut self, name: &str, value: &impl Json) {
        self.plain(name, &value.view(), false);
    }

    pub fn oneof(&mut self, cases: &dyn Cases) {
        if let Some((name, view)) = &cases.get() {
            self.put(name, view);
        }
    }

    pub fn rest(&mut self, map: &dyn Map) {
        map.each(&mut |name, view| self.put(&name, &view));
    }

    #[inline]
    fn put(&mut self, name: &str, view: &View<'_>) {
        put(self.sink, name, view);
    }

    #[inline(never)]
    fn plain(&mut self, name: &str, view: &View<'_>, is_required: bool) {
        let is_written_as = |text: &str| serde_json::to_string(&Output::new(view)).is_ok_and(|written| written == text);
        match self.blanks.iter().find(|(blank, _)| blank == name).map(|(_, blank)| blank) {
            None if !is_required && view.is_zero() => {}
            Some(Blank::Null) if view.is_zero() => self.put(name, &View::Null),
            Some(Blank::NullFor(default)) if is_written_as(default) => self.put(name, &View::Null),
            _ => self.put(name, view),
        }
    }
}

/// Where the kind of value is known at compile time, this becomes one call.
#[inline]
pub(super) fn put(sink: &mut (impl Sink + ?Sized), name: &str, view: &View<'_>) {
    match *view {
        View::String(text) => sink.string(name, text),
        View::Bool(value) => sink.bool(name, value),
        View::Narrow(value) => sink.narrow(name, value),
        View::List(list) => sink.list(name, list),
        View::Record(record, unknown) => sink.record(name, record, unknown),
        _ => sink.member(name, view),
    }
}

/// Hands over every member of a record, in the order in which they are written.
pub(super) fn each_member(record: &dyn Record, unknown: &Unknown, sink: &mut dyn Sink) {
    each_member_by(record.rules(), record, unknown, sink);
}

/// The same for a caller that already has the record's rules.
#[inline]
pub(super) fn each_member_by(rules: &Rules, record: &dyn Record, unknown: &Unknown, sink: &mut dyn Sink) {
    if unknown.kept().is_none() && rules.written_quoted.is_empty() {
        record.write(&mut Writer { sink, blanks: &[] });
    } else {
        each_respelled_member(record, unknown, sink);
    }
}

#[inline(never)]
fn each_respelled_member(record: &dyn Record, unknown: &Unknown, sink: &mut dyn Sink) {
    match unknown.kept().map(|kept| &kept.null_entries).filter(|outline| !outline.is_empty()) {
        Some(outline) => nulls::restore_in(outline, sink, &mut |sink| with_kept_members(record, unknown, sink)),
        None => with_kept_members(record, unknown, sink),
    }
}

/// The fields, then the `null`s of those that are still unset, then the unknown members.
fn with_kept_members(record: &dyn Record, unknown: &Unknown, sink: &mut dyn Sink) {
    let (blanks, quoted) = (unknown.kept().map_or(&[][..], |kept| &kept.blanks), record.rules().written_quoted);
    let mut unwritten: Vec<&str> = blanks.iter().map(|(name, _)| name.as_str()).collect();
    let mut fields = |name: &str, view: &View<'_>| {
        unwritten.retain(|blank| *blank != name);
        match quoted.contains(&name).then(|| serde_json::to_value(Output { view, canonical: true })) {
            Some(Ok(quoted)) => sink.member(name, &View::Value(&quoted)),
            _ => put(sink, name, view),
        }
    };
    record.write(&mut Writer { sink: &mut fields, blanks });
    unwritten.into_iter().for_each(|name| sink.member(name, &View::Null));
    unknown.members().for_each(|(name, value)| sink.member(name, &View::Value(value)));
}

/// As [`each_member`], but a tag that would choose another variant, or none, gives way to the variant's own.
pub(super) fn each_tagged_member(tagged: &dyn TaggedRecord, sink: &mut dyn Sink) {
    let (tag, variant, View::Record(record, unknown)) = tagged.parts() else { return };
    each_member(record, unknown, &mut |name: &str, view: &View<'_>| {
        let own = (name == tag).then(|| variant.replacement_tag(view)).flatten();
        put(sink, name, own.as_ref().unwrap_or(view));
    });
}
