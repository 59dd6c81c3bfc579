//! Writes JSON text.
//!
//! Most of a document is names and strings with nothing to escape, and those are copied as they
//! are. Whatever has a spelling of its own is left to serde_json.

use serde::ser::{Error, Serialize};
use serde_json::Result;

use super::{
    List, Record, View,
    escapes::needs_escape,
    members::{Sink, each_member_by, each_tagged_member, put},
    ser::Output,
};
use crate::Unknown;

pub(super) fn write(view: &View<'_>) -> Result<String> {
    let mut text = Text { bytes: Vec::with_capacity(256), canonical: false, failure: None };
    text.value(view);
    text.bytes.pop();
    text.failure.map_or_else(|| String::from_utf8(text.bytes).map_err(Error::custom), Err)
}

/// Each value is written with a comma after it, which a closing bracket replaces.
struct Text {
    bytes: Vec<u8>,
    /// The record at hand is spelled in canonical ProtoJSON.
    canonical: bool,
    /// The first, if there were any.
    failure: Option<serde_json::Error>,
}

impl Text {
    fn value(&mut self, view: &View<'_>) {
        match *view {
            View::String(text) => self.quoted(text, b','),
            View::List(list) => self.array(list),
            View::Record(record, unknown) => self.object(record, unknown),
            View::Map(map) => self.braced(self.canonical, |text| map.each(&mut |name, view| put(text, &name, &view))),
            View::Tagged(tagged) => self.braced(false, |text| each_tagged_member(tagged, text)),
            _ => self.serialize(&Output { view, canonical: self.canonical }, b','),
        }
    }

    fn array(&mut self, list: &dyn List) {
        self.bytes.push(b'[');
        (0..list.count()).for_each(|index| self.value(&list.item(index)));
        self.close(b']');
    }

    fn object(&mut self, record: &dyn Record, unknown: &Unknown) {
        let rules = record.rules();
        self.braced(rules.canonical, |text| each_member_by(rules, record, unknown, text));
    }

    #[inline]
    fn braced(&mut self, canonical: bool, members: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.canonical, canonical);
        self.bytes.push(b'{');
        members(self);
        self.close(b'}');
        self.canonical = outer;
    }

    #[inline]
    fn close(&mut self, bracket: u8) {
        if self.bytes.last() == Some(&b',') {
            self.bytes.pop();
        }
        self.bytes.extend_from_slice(&[bracket, b',']);
    }

    #[inline(always)]
    fn quoted(&mut self, text: &str, after: u8) {
        if needs_escape(text.as_bytes()) {
            return self.serialize(&text, after);
        }
        self.bytes.push(b'"');
        self.bytes.extend_from_slice(text.as_bytes());
        self.bytes.extend_from_slice(&[b'"', after]);
    }

    #[inline(never)]
    fn serialize(&mut self, value: &impl Serialize, after: u8) {
        if let Err(error) = serde_json::to_writer(&mut self.bytes, value) {
            self.failure.get_or_insert(error);
        }
        self.bytes.push(after);
    }
}

impl Sink for Text {
    fn member(&mut self, name: &str, view: &View<'_>) {
        self.quoted(name, b':');
        self.value(view);
    }

    fn string(&mut self, name: &str, text: &str) {
        self.quoted(name, b':');
        self.quoted(text, b',');
    }

    fn bool(&mut self, name: &str, value: bool) {
        self.quoted(name, b':');
        self.bytes.extend_from_slice(if value { b"true," } else { b"false," });
    }

    fn narrow(&mut self, name: &str, value: i64) {
        self.quoted(name, b':');
        self.serialize(&value, b',');
    }

    fn list(&mut self, name: &str, list: &dyn List) {
        self.quoted(name, b':');
        self.array(list);
    }

    fn record(&mut self, name: &str, record: &dyn Record, unknown: &Unknown) {
        self.quoted(name, b':');
        self.object(record, unknown);
    }
}
