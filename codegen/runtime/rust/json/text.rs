//! Writes JSON text.
//!
//! Most of a document is names and strings with nothing to escape, and those are copied as they
//! are. Whatever has a spelling of its own is left to serde_json.

use serde::ser::{Error, Serialize};
use serde_json::Result;

use super::{
    View,
    ser::{Output, Sink, each_member, each_tagged_member},
};

pub(super) fn write(view: &View<'_>) -> Result<String> {
    let mut text = Text { bytes: Vec::with_capacity(256), failure: None };
    text.value(view, false);
    text.failure.map_or_else(|| String::from_utf8(text.bytes).map_err(Error::custom), Err)
}

pub(super) struct Text {
    bytes: Vec<u8>,
    /// The first, if there were any.
    failure: Option<serde_json::Error>,
}

impl Text {
    #[inline(always)]
    fn value(&mut self, view: &View<'_>, canonical: bool) {
        match view {
            View::String(text) => self.string(text),
            View::Bool(true) => self.bytes.extend_from_slice(b"true"),
            View::Bool(false) => self.bytes.extend_from_slice(b"false"),
            View::List(_) | View::Map(_) | View::Record(..) | View::Tagged(_) => self.container(view, canonical),
            View::Narrow(value) => self.serialize(value),
            _ => self.serialize(&Output { view, canonical }),
        }
    }

    #[inline(never)]
    fn container(&mut self, view: &View<'_>, canonical: bool) {
        let (open, close) = if matches!(view, View::List(_)) { (b'[', b']') } else { (b'{', b'}') };
        self.bytes.push(open);
        match *view {
            View::List(list) => (0..list.count()).for_each(|index| {
                self.value(&list.item(index), canonical);
                self.bytes.push(b',');
            }),
            View::Map(map) => map.each(&mut |name, view| self.member(&name, &view, canonical)),
            View::Record(record, unknown) => {
                let canonical = record.rules().canonical;
                each_member(record, unknown, Sink::Text { text: self, canonical });
            }
            View::Tagged(tagged) => each_tagged_member(tagged, &mut |name, view| self.member(name, view, false)),
            _ => {}
        }
        match self.bytes.last_mut() {
            Some(last @ b',') => *last = close,
            _ => self.bytes.push(close),
        }
    }

    pub(super) fn member(&mut self, name: &str, view: &View<'_>, canonical: bool) {
        self.string(name);
        self.bytes.push(b':');
        self.value(view, canonical);
        self.bytes.push(b',');
    }

    #[inline(always)]
    fn string(&mut self, text: &str) {
        if needs_escape(text.as_bytes()) {
            return self.serialize(&text);
        }
        self.bytes.push(b'"');
        self.bytes.extend_from_slice(text.as_bytes());
        self.bytes.push(b'"');
    }

    #[inline(never)]
    fn serialize(&mut self, value: &impl Serialize) {
        if let Err(error) = serde_json::to_writer(&mut self.bytes, value) {
            self.failure.get_or_insert(error);
        }
    }
}

/// Whether there is a control character, a quote or a backslash. It looks at eight bytes at once.
#[inline]
fn needs_escape(bytes: &[u8]) -> bool {
    const ONES: u64 = u64::MAX / 255;
    let below = |word: u64, limit: u64| word.wrapping_sub(ONES * limit) & !word & (ONES * 0x80);
    let is_special =
        |word: u64| below(word, 0x20) | below(word ^ (ONES * 0x22), 1) | below(word ^ (ONES * 0x5c), 1) != 0;
    let Some(last) = bytes.last_chunk() else {
        return is_special(bytes.iter().fold(ONES * 0x20, |word, byte| word << 8 | u64::from(*byte)));
    };
    let mut rest = bytes;
    while let Some((word, later)) = rest.split_first_chunk() {
        if is_special(u64::from_ne_bytes(*word)) {
            return true;
        }
        rest = later;
    }
    is_special(u64::from_ne_bytes(*last))
}
