//! What the reader reads from: JSON text, any serde deserializer, or a value in memory.

use std::{borrow::Cow, mem::ManuallyDrop};

use super::{Error, Kinds, List, Node, Place, Reader};

/// A value that is about to be read.
pub(super) enum Input<'a, 'de> {
    /// A scalar, or anything that is already in memory.
    Node(&'a Node<'a>),
    Array(&'a mut dyn Items),
    Object(&'a mut dyn Members<'de>),
}

/// Takes one value.
pub(super) type Consume<'a> = dyn FnMut(Input<'_, '_>) -> Result<(), Error> + 'a;

/// What remains of an array.
pub(super) trait Items {
    /// Hands over the next item. False at the end.
    fn next_item(&mut self, consume: &mut Consume<'_>) -> Result<bool, Error>;

    /// Reads the next item onto the end of a list. False at the end.
    fn read_item(&mut self, reader: &mut Reader, list: &mut dyn List) -> Result<bool, Error> {
        self.next_item(&mut |input| reader.read(list.push()?, input))
    }
}

/// What remains of an object.
pub(super) trait Members<'de> {
    fn next_name(&mut self) -> Result<Option<Cow<'de, str>>, Error>;

    /// The next name, if the source can tell at once. Otherwise nothing is read, and [`Self::next_name`] decides.
    #[inline]
    fn quick_name(&mut self) -> Option<&'de str> {
        None
    }

    /// The string in the first member of this name, if the source can see it ahead without reading anything.
    fn string_ahead(&self, _name: &str) -> Option<&'de str> {
        None
    }

    /// Whether the source can tell at once that the object has no more members.
    #[inline]
    fn is_at_end(&self) -> bool {
        false
    }

    /// As [`Self::next_name`], in place, which is quicker than passing a name up. False at the end.
    fn read_name(&mut self, name: &mut Cow<'de, str>) -> Result<bool, Error> {
        Ok(self.next_name()?.map(|next| *name = next).is_some())
    }

    /// Hands over the value of the member that was just named.
    fn next_value(&mut self, consume: &mut Consume<'_>) -> Result<(), Error>;

    /// Reads that value into its place.
    fn read_value(&mut self, reader: &mut Reader, target: &mut Target<'_, '_>) -> Result<(), Error> {
        self.next_value(&mut |input| target.read(reader, input))
    }
}

/// Where a value goes.
///
/// A source reads the usual values into it by itself, with no call through a trait object on the way: a string into
/// a string, an object into a record and an array into a list. It gives all else to [`Target::read`].
pub(super) struct Target<'a, 'p> {
    place: &'a mut Place<'p>,
    /// A `null` is not read into the place. It sets `met_null`, and the caller decides what it means.
    leaves_null: bool,
    pub(super) met_null: bool,
}

impl<'a, 'p> Target<'a, 'p> {
    #[inline(always)]
    pub(super) fn new(place: &'a mut Place<'p>, leaves_null: bool) -> Self {
        Self { place, leaves_null, met_null: false }
    }

    #[inline(never)]
    pub(super) fn read(&mut self, reader: &mut Reader, input: Input<'_, '_>) -> Result<(), Error> {
        self.met_null = self.leaves_null && input.is_null();
        if self.met_null { Ok(()) } else { reader.read(std::mem::replace(self.place, Place::Null), input) }
    }

    #[inline(always)]
    pub(super) fn string(&mut self, reader: &mut Reader, text: &str) -> Result<(), Error> {
        let Place::String(string) = &mut *self.place else { return self.parse(reader, text) };
        set_text(string, text);
        Ok(())
    }

    pub(super) fn owned_string(&mut self, reader: &mut Reader, text: String) -> Result<(), Error> {
        let Place::String(string) = &mut *self.place else { return self.parse(reader, &text) };
        **string = text;
        Ok(())
    }

    #[inline(never)]
    fn parse(&mut self, reader: &mut Reader, text: &str) -> Result<(), Error> {
        // This node owns nothing, and dropping one is a call.
        let node = ManuallyDrop::new(text.into());
        match &mut *self.place {
            Place::Leaf(leaf) => leaf.read(&node, reader),
            _ => self.read(reader, Input::Node(&node)),
        }
    }

    #[inline(always)]
    pub(super) fn bool(&mut self, reader: &mut Reader, value: bool) -> Result<(), Error> {
        let Place::Bool(place) = &mut *self.place else { return self.read(reader, Input::Node(&Node::Bool(value))) };
        **place = value;
        Ok(())
    }

    #[inline(always)]
    pub(super) fn integer(&mut self, reader: &mut Reader, value: i64) -> Result<(), Error> {
        match (&mut *self.place, i32::try_from(value)) {
            (Place::I32(place), Ok(narrow)) => **place = narrow,
            (Place::I64(place), _) => **place = value,
            _ => return self.read(reader, Input::Node(&Node::Int(value))),
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn array(&mut self, reader: &mut Reader, items: &mut impl Items) -> Result<(), Error> {
        match &mut *self.place {
            Place::List(list) => reader.list(*list, items, 0),
            _ => self.read(reader, Input::Array(items)),
        }
    }

    #[inline(always)]
    pub(super) fn object<'de>(&mut self, reader: &mut Reader, members: &mut impl Members<'de>) -> Result<(), Error> {
        match &mut *self.place {
            Place::Record(record) => reader.record(*record, members),
            _ => self.read(reader, Input::Object(members)),
        }
    }
}

/// Out of line, this is quicker than as a part of a record's long loop.
#[inline(never)]
fn set_text(string: &mut String, text: &str) {
    *string = text.to_owned();
}

impl Items for &mut (dyn Items + '_) {
    fn next_item(&mut self, consume: &mut Consume<'_>) -> Result<bool, Error> {
        (**self).next_item(consume)
    }

    fn read_item(&mut self, reader: &mut Reader, list: &mut dyn List) -> Result<bool, Error> {
        (**self).read_item(reader, list)
    }
}

impl<'de> Members<'de> for &mut (dyn Members<'de> + '_) {
    fn next_name(&mut self) -> Result<Option<Cow<'de, str>>, Error> {
        (**self).next_name()
    }

    fn string_ahead(&self, name: &str) -> Option<&'de str> {
        (**self).string_ahead(name)
    }

    fn next_value(&mut self, consume: &mut Consume<'_>) -> Result<(), Error> {
        (**self).next_value(consume)
    }

    fn read_value(&mut self, reader: &mut Reader, target: &mut Target<'_, '_>) -> Result<(), Error> {
        (**self).read_value(reader, target)
    }
}

impl<'a, 'de> Input<'a, 'de> {
    /// The same input, for a shorter time.
    pub(super) fn shorten<'b>(self) -> Input<'b, 'de>
    where
        'a: 'b,
    {
        match self {
            Input::Node(node) => Input::Node(node),
            Input::Array(items) => Input::Array(items),
            Input::Object(members) => Input::Object(members),
        }
    }

    pub(super) fn kind(&self) -> Kinds {
        match self {
            Input::Node(node) => node.kind(),
            Input::Array(_) => Kinds::ARRAY,
            Input::Object(_) => Kinds::OBJECT,
        }
    }

    pub(super) fn is_null(&self) -> bool {
        matches!(self, Input::Node(Node::Null))
    }

    #[cold]
    pub(super) fn mismatch(&self, expected: Kinds) -> Error {
        Error::new(format_args!("expected {}, found {}", expected.describe(), self.kind().describe()))
    }
}

impl Items for std::slice::Iter<'_, Node<'_>> {
    fn next_item(&mut self, consume: &mut Consume<'_>) -> Result<bool, Error> {
        self.next().map_or(Ok(false), |node| consume(Input::Node(node)).map(|()| true))
    }
}

/// Members that are in memory, then any that are still in the source.
pub(super) struct Replay<'a, 'de> {
    pub(super) held: &'a [(Cow<'a, str>, Node<'a>)],
    pub(super) rest: Option<&'a mut dyn Members<'de>>,
}

impl<'a, 'de: 'a> Members<'a> for Replay<'a, 'de> {
    fn next_name(&mut self) -> Result<Option<Cow<'a, str>>, Error> {
        match (self.held.first(), &mut self.rest) {
            (Some((name, _)), _) => Ok(Some(Cow::Borrowed(name))),
            (None, Some(rest)) => rest.next_name(),
            (None, None) => Ok(None),
        }
    }

    fn next_value(&mut self, consume: &mut Consume<'_>) -> Result<(), Error> {
        match (self.held.split_first(), &mut self.rest) {
            (Some(((_, node), later)), _) => {
                self.held = later;
                consume(Input::Node(node))
            }
            (None, Some(rest)) => rest.next_value(consume),
            (None, None) => Ok(()),
        }
    }

    fn read_value(&mut self, reader: &mut Reader, target: &mut Target<'_, '_>) -> Result<(), Error> {
        match (self.held, &mut self.rest) {
            ([], Some(rest)) => rest.read_value(reader, target),
            _ => self.next_value(&mut |input| target.read(reader, input)),
        }
    }
}

/// Some of the members of an object that is in memory.
pub(super) struct Chosen<'a>(pub(super) &'a [&'a (Cow<'a, str>, Node<'a>)]);

impl<'a> Members<'a> for Chosen<'a> {
    fn next_name(&mut self) -> Result<Option<Cow<'a, str>>, Error> {
        Ok(self.0.first().map(|(name, _)| Cow::Borrowed(&**name)))
    }

    fn next_value(&mut self, consume: &mut Consume<'_>) -> Result<(), Error> {
        let Some(((_, node), later)) = self.0.split_first() else { return Ok(()) };
        self.0 = later;
        consume(Input::Node(node))
    }
}
