//! A parser of JSON text, as a source of [`Input`].
//!
//! It is there for speed alone, and explains nothing. When it or the reader fails, the text is read again through
//! serde_json, which has the last word. Rare escapes and all numbers but small integers are left to serde_json too.

use std::borrow::Cow;

use super::{
    Error, List, Node, Reader,
    de::numbers_are_maps,
    escapes::first_special,
    input::{Consume, Input, Items, Members, Target},
    numbers,
};

/// Less than serde_json's own limit, so that it decides about anything near that.
const MAX_DEPTH: usize = 100;
/// An integer of this many digits fits in an `i64`.
const SAFE_DIGITS: usize = 18;

/// Hands over the value that is the whole of a text.
pub(super) fn read(text: &str, consume: &mut Consume<'_>) -> Result<(), Error> {
    let mut cursor = Cursor { rest: text, depth: 0, is_at_first: false };
    cursor.value(consume)?;
    cursor.peek();
    if cursor.rest.is_empty() { Ok(()) } else { Err(give_up()) }
}

#[cold]
fn give_up() -> Error {
    Error::new("the text is left to serde_json")
}

/// A place in the text. It stands for the innermost array or object that is open there.
struct Cursor<'de> {
    /// The text that has not been read.
    rest: &'de str,
    depth: usize,
    /// Nothing has been read since the last bracket was opened.
    is_at_first: bool,
}

impl<'de> Cursor<'de> {
    /// The byte at the cursor, or zero at the end.
    #[inline(always)]
    fn byte(&self) -> u8 {
        if let [byte, ..] = self.rest.as_bytes() { *byte } else { 0 }
    }

    /// The same, after any white space.
    #[inline(always)]
    fn peek(&mut self) -> u8 {
        let byte = self.byte();
        if byte > b' ' { byte } else { self.pass_spaces() }
    }

    #[inline(never)]
    fn pass_spaces(&mut self) -> u8 {
        self.take_while(|byte| matches!(byte, b' ' | b'\n' | b'\t' | b'\r'));
        self.byte()
    }

    /// Passes over ASCII characters of some kind.
    #[inline]
    fn take_while(&mut self, is_wanted: impl Fn(u8) -> bool) -> &'de str {
        let count = self.rest.bytes().position(|byte| !is_wanted(byte)).unwrap_or(self.rest.len());
        let taken;
        (taken, self.rest) = self.rest.split_at(count);
        taken
    }

    /// Passes over a word or a mark that must be at the cursor.
    #[inline(always)]
    fn word(&mut self, word: &str) -> Result<(), Error> {
        self.rest = self.rest.strip_prefix(word).ok_or_else(give_up)?;
        Ok(())
    }

    /// The same for a mark that may come after white space.
    #[inline(always)]
    fn pass(&mut self, mark: &str) -> Result<(), Error> {
        self.peek();
        self.word(mark)
    }

    /// The string at the cursor, if it has no escape.
    #[inline(always)]
    fn plain_string(&mut self) -> Option<&'de str> {
        let rest = self.rest.strip_prefix('"')?;
        let (text, rest) = rest.split_at_checked(first_special(rest.as_bytes()))?;
        self.rest = rest.strip_prefix('"')?;
        Some(text)
    }

    /// The same for any string.
    #[inline(never)]
    fn escaped_string(&mut self) -> Result<String, Error> {
        let mut after = self.rest.as_bytes().get(1..).unwrap_or_default();
        while let [b'\\', _, later @ ..] = &after[first_special(after)..] {
            after = later;
        }
        let end = self.rest.len() - after.len() + first_special(after) + 1;
        let literal;
        (literal, self.rest) = self.rest.split_at_checked(end).ok_or_else(give_up)?;
        simple_escapes(literal).map_or_else(|| serde_json::from_str(literal).map_err(|_| give_up()), Ok)
    }

    /// An integer that is not negative and is sure to fit. For anything else, the cursor stays.
    #[inline]
    fn small_integer(&mut self) -> Option<i64> {
        let (bytes, mut count, mut value) = (self.rest.as_bytes(), 0, 0);
        while count < SAFE_DIGITS && bytes.get(count)?.is_ascii_digit() {
            value = value * 10 + i64::from(bytes[count] - b'0');
            count += 1;
        }
        if count == 0 || is_in_number(*bytes.get(count)?) || (bytes[0] == b'0' && count > 1) {
            return None;
        }
        self.rest = self.rest.get(count..)?;
        Some(value)
    }

    /// Any value but a string, an array or an object.
    #[inline(never)]
    fn scalar(&mut self) -> Result<Node<'static>, Error> {
        let literal = match self.byte() {
            b'n' => return self.word("null").map(|()| Node::Null),
            b't' => return self.word("true").map(|()| Node::Bool(true)),
            b'f' => return self.word("false").map(|()| Node::Bool(false)),
            _ => self.take_while(is_in_number),
        };
        if numbers_are_maps() {
            return numbers::parse(literal);
        }
        let number: serde_json::Number = literal.parse().map_err(|_| give_up())?;
        let integer = number.as_i64().map(Node::Int).or(number.as_u64().map(Node::Uint));
        integer.or(number.as_f64().map(Node::Float)).ok_or_else(give_up)
    }

    /// Passes an opening bracket, what `read` takes, and the closing bracket.
    #[inline(always)]
    fn nested(
        &mut self,
        [open, close]: [&str; 2],
        read: impl FnOnce(&mut Self) -> Result<(), Error>,
    ) -> Result<(), Error> {
        if self.depth == MAX_DEPTH {
            return Err(give_up());
        }
        self.word(open)?;
        (self.depth, self.is_at_first) = (self.depth + 1, true);
        read(self)?;
        (self.depth, self.is_at_first) = (self.depth - 1, false);
        self.pass(close)
    }

    /// Moves to the next item or member, if there is one before `close`.
    #[inline(always)]
    fn advance(&mut self, close: u8) -> Result<bool, Error> {
        if self.peek() == close {
            return Ok(false);
        }
        if self.is_at_first {
            self.is_at_first = false;
        } else {
            self.pass(",")?;
        }
        Ok(true)
    }

    fn value(&mut self, consume: &mut Consume<'_>) -> Result<(), Error> {
        match self.peek() {
            b'[' => self.nested(["[", "]"], |cursor| consume(Input::Array(cursor))),
            b'{' => self.nested(["{", "}"], |cursor| consume(Input::Object(cursor))),
            b'"' => consume(Input::Node(&Node::String(self.string()?))),
            _ => consume(Input::Node(&self.scalar()?)),
        }
    }

    #[inline(always)]
    fn string(&mut self) -> Result<Cow<'de, str>, Error> {
        match self.plain_string() {
            Some(text) => Ok(Cow::Borrowed(text)),
            None => self.escaped_string().map(Cow::Owned),
        }
    }

    #[inline(always)]
    fn read_into(&mut self, reader: &mut Reader, target: &mut Target<'_, '_>) -> Result<(), Error> {
        if let Some(text) = self.plain_string() {
            return target.string(reader, text);
        }
        match self.peek() {
            b'{' => self.nested(["{", "}"], |cursor| target.object(reader, cursor)),
            b'[' => self.nested(["[", "]"], |cursor| target.array(reader, cursor)),
            b't' => self.word("true").and_then(|()| target.bool(reader, true)),
            b'f' => self.word("false").and_then(|()| target.bool(reader, false)),
            _ => match self.small_integer() {
                Some(value) => target.integer(reader, value),
                None => self.read_other(reader, target),
            },
        }
    }

    #[inline(never)]
    fn read_other(&mut self, reader: &mut Reader, target: &mut Target<'_, '_>) -> Result<(), Error> {
        match (self.plain_string(), self.byte()) {
            (Some(text), _) => target.string(reader, text),
            (None, b'"') => target.owned_string(reader, self.escaped_string()?),
            (None, _) => target.read(reader, Input::Node(&self.scalar()?)),
        }
    }
}

/// The text in a quoted string, if its only escapes are the three that scripts and prose are full of.
fn simple_escapes(literal: &str) -> Option<String> {
    let (mut rest, mut text) = (literal.strip_prefix('"')?, String::with_capacity(literal.len()));
    loop {
        let (plain, after) = rest.split_at_checked(first_special(rest.as_bytes()))?;
        text.push_str(plain);
        text.push(match after.as_bytes() {
            [b'"'] => return Some(text),
            [b'\\', b'n', ..] => '\n',
            [b'\\', b'"', ..] => '"',
            [b'\\', b'\\', ..] => '\\',
            _ => return None,
        });
        rest = &after[2..];
    }
}

#[inline]
fn is_in_number(byte: u8) -> bool {
    matches!(byte, b'0'..=b'9' | b'-' | b'+' | b'.' | b'e' | b'E')
}

impl Items for Cursor<'_> {
    fn next_item(&mut self, consume: &mut Consume<'_>) -> Result<bool, Error> {
        Ok(self.advance(b']')? && self.value(consume).map(|()| true)?)
    }

    #[inline(always)]
    fn read_item(&mut self, reader: &mut Reader, list: &mut dyn List) -> Result<bool, Error> {
        Ok(self.advance(b']')? && self.read_into(reader, &mut Target::new(&mut list.push()?, false)).map(|()| true)?)
    }
}

impl<'de> Members<'de> for Cursor<'de> {
    #[inline(never)]
    fn next_name(&mut self) -> Result<Option<Cow<'de, str>>, Error> {
        if let Some(name) = self.quick_name() {
            return Ok(Some(name.into()));
        }
        if !self.advance(b'}')? {
            return Ok(None);
        }
        self.peek();
        let name = self.string()?;
        self.pass(":").map(|()| Some(name))
    }

    /// A name with no escape in it and no white space around it.
    #[inline(always)]
    fn quick_name(&mut self) -> Option<&'de str> {
        let rest = if self.is_at_first { self.rest.strip_prefix('"') } else { self.rest.strip_prefix(",\"") }?;
        let (name, rest) = rest.split_at_checked(first_special(rest.as_bytes()))?;
        (self.rest, self.is_at_first) = (rest.strip_prefix("\":")?, false);
        Some(name)
    }

    /// It looks only past other plain strings.
    fn string_ahead(&self, wanted: &str) -> Option<&'de str> {
        let mut ahead = Self { ..*self };
        loop {
            let name = ahead.next_name().ok()??;
            ahead.peek();
            let text = ahead.plain_string()?;
            if name == wanted {
                return Some(text);
            }
        }
    }

    #[inline(always)]
    fn is_at_end(&self) -> bool {
        self.byte() == b'}'
    }

    fn next_value(&mut self, consume: &mut Consume<'_>) -> Result<(), Error> {
        self.value(consume)
    }

    #[inline(always)]
    fn read_value(&mut self, reader: &mut Reader, target: &mut Target<'_, '_>) -> Result<(), Error> {
        self.read_into(reader, target)
    }
}
