//! Turns any serde deserializer into [`Input`]. Nothing else on the reading side is generic.

use std::{borrow::Cow, fmt, mem::ManuallyDrop};

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::{Error, Json, Kinds, Node, Options, Reader};

/// How deep arrays and objects may nest. It is also serde_json's own limit.
const MAX_DEPTH: usize = 128;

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
}

/// What remains of an object.
pub(super) trait Members<'de> {
    fn next_name(&mut self) -> Result<Option<Cow<'de, str>>, Error>;

    /// As [`Self::next_name`], in place, which is quicker than passing a name up. False at the end.
    fn read_name(&mut self, name: &mut Cow<'de, str>) -> Result<bool, Error> {
        Ok(self.next_name()?.map(|next| *name = next).is_some())
    }

    /// Hands over the value of the member that was just named.
    fn next_value(&mut self, consume: &mut Consume<'_>) -> Result<(), Error>;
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

/// The body of every generated `Deserialize`: reads into a value that is still its default.
pub fn deserialize<'de, D: Deserializer<'de>>(value: &mut dyn Json, deserializer: D) -> Result<(), D::Error> {
    let mut reader = Reader::new(Options::new());
    read(deserializer, &mut |input| reader.read_outermost(value, input))
}

pub(super) fn read<'de, D: Deserializer<'de>>(deserializer: D, consume: &mut Consume<'_>) -> Result<(), D::Error> {
    Seed { consume, refusal: &mut None, depth: 0 }.deserialize(deserializer)
}

/// Visits one value. Serde's errors cannot be added to, so ours travels beside it in `refusal`.
struct Seed<'a, 'f> {
    consume: &'a mut Consume<'f>,
    refusal: &'a mut Option<Error>,
    depth: usize,
}

impl Seed<'_, '_> {
    #[inline]
    fn scalar<E: de::Error>(self, node: Node<'_>) -> Result<(), E> {
        // A scalar from the source owns nothing, and dropping a node is a call.
        let node = ManuallyDrop::new(node);
        (self.consume)(Input::Node(&node)).map_err(|error| self.refuse(error))
    }

    #[cold]
    fn refuse<E: de::Error>(self, error: Error) -> E {
        E::custom(self.refusal.insert(error))
    }

    #[inline]
    fn nested<A, E: de::Error>(&self, access: A) -> Result<Access<A, E>, E> {
        if self.depth >= MAX_DEPTH {
            return Err(E::custom(format_args!("the value is nested more than {MAX_DEPTH} levels deep")));
        }
        Ok(Access { access, broken: None, depth: self.depth + 1 })
    }

    #[inline]
    fn finish<E: de::Error>(self, result: Result<(), Error>, broken: Option<E>) -> Result<(), E> {
        result.map_err(|error| broken.unwrap_or_else(|| self.refuse(error)))
    }

    fn too_wide<E: de::Error>(self, number: impl fmt::Display) -> Result<(), E> {
        Err(self.refuse(Error::new(format_args!("the integer {number} is out of range for 64 bits"))))
    }
}

impl<'de> DeserializeSeed<'de> for Seed<'_, '_> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Seed<'_, '_> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a JSON value")
    }

    fn visit_unit<E: de::Error>(self) -> Result<(), E> {
        self.scalar(Node::Null)
    }

    fn visit_none<E: de::Error>(self) -> Result<(), E> {
        self.scalar(Node::Null)
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.deserialize(deserializer)
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.deserialize(deserializer)
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<(), E> {
        self.scalar(Node::Bool(value))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<(), E> {
        self.scalar(Node::Int(value))
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<(), E> {
        self.scalar(i64::try_from(value).map_or(Node::Uint(value), Node::Int))
    }

    fn visit_i128<E: de::Error>(self, value: i128) -> Result<(), E> {
        match (i64::try_from(value), u64::try_from(value)) {
            (Ok(value), _) => self.visit_i64(value),
            (_, Ok(value)) => self.visit_u64(value),
            _ => self.too_wide(value),
        }
    }

    fn visit_u128<E: de::Error>(self, value: u128) -> Result<(), E> {
        match u64::try_from(value) {
            Ok(value) => self.visit_u64(value),
            Err(_) => self.too_wide(value),
        }
    }

    fn visit_f64<E: de::Error>(self, value: f64) -> Result<(), E> {
        self.scalar(Node::Float(value))
    }

    #[inline]
    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        self.scalar(Node::String(Cow::Borrowed(text)))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, access: A) -> Result<(), A::Error> {
        let mut items = Elements(self.nested(access)?, std::marker::PhantomData);
        let result = (self.consume)(Input::Array(&mut items));
        self.finish(result, items.0.broken)
    }

    fn visit_map<A: MapAccess<'de>>(self, access: A) -> Result<(), A::Error> {
        let mut members = self.nested(access)?;
        let result = if numbers_are_maps() {
            members.number_or_object(self.consume)
        } else {
            (self.consume)(Input::Object(&mut members))
        };
        self.finish(result, members.broken)
    }
}

/// Whether some crate in the build turned on serde_json's `arbitrary_precision`, under which a
/// number holds its text and most numbers arrive as a map with one private member.
pub(super) const fn numbers_are_maps() -> bool {
    size_of::<serde_json::Number>() == size_of::<String>()
}

/// An array or an object in the source. A fault of the source itself is kept in `broken`, so that
/// the caller gets it unchanged.
struct Access<A, E> {
    access: A,
    broken: Option<E>,
    depth: usize,
}

impl<A, E: de::Error> Access<A, E> {
    #[cold]
    fn fail(&mut self, refusal: Option<Error>, error: E) -> Error {
        if let Some(refusal) = refusal {
            return refusal.placed_by(&error);
        }
        self.broken = Some(error);
        Error::new("the source failed")
    }
}

impl<'de, A: MapAccess<'de>> Access<A, A::Error> {
    fn number_or_object(&mut self, consume: &mut Consume<'_>) -> Result<(), Error> {
        let first = self.next_name()?;
        if first.as_deref() != Some("$serde_json::private::Number") {
            return consume(Input::Object(&mut Peeked { first: Some(first), rest: self }));
        }
        let text: String = self.access.next_value().map_err(|error| self.fail(None, error))?;
        consume(Input::Node(&super::numbers::parse(&text)?))
    }
}

struct Peeked<'a, 'de> {
    first: Option<Option<Cow<'de, str>>>,
    rest: &'a mut dyn Members<'de>,
}

impl<'de> Members<'de> for Peeked<'_, 'de> {
    fn next_name(&mut self) -> Result<Option<Cow<'de, str>>, Error> {
        self.first.take().map_or_else(|| self.rest.next_name(), Ok)
    }

    fn next_value(&mut self, consume: &mut Consume<'_>) -> Result<(), Error> {
        self.rest.next_value(consume)
    }
}

struct Elements<'de, A: SeqAccess<'de>>(Access<A, A::Error>, std::marker::PhantomData<&'de ()>);

impl<'de, A: SeqAccess<'de>> Items for Elements<'de, A> {
    fn next_item(&mut self, consume: &mut Consume<'_>) -> Result<bool, Error> {
        let mut refusal = None;
        match self.0.access.next_element_seed(Seed { consume, refusal: &mut refusal, depth: self.0.depth }) {
            Ok(item) => Ok(item.is_some()),
            Err(error) => Err(self.0.fail(refusal, error)),
        }
    }
}

impl<'de, A: MapAccess<'de>> Members<'de> for Access<A, A::Error> {
    fn next_name(&mut self) -> Result<Option<Cow<'de, str>>, Error> {
        let mut name = Cow::Borrowed("");
        Ok(self.read_name(&mut name)?.then_some(name))
    }

    #[inline(never)]
    fn read_name(&mut self, name: &mut Cow<'de, str>) -> Result<bool, Error> {
        match self.access.next_key_seed(Name(name)) {
            Ok(key) => Ok(key.is_some()),
            Err(error) => Err(self.fail(None, error)),
        }
    }

    fn next_value(&mut self, consume: &mut Consume<'_>) -> Result<(), Error> {
        let mut refusal = None;
        let result = self.access.next_value_seed(Seed { consume, refusal: &mut refusal, depth: self.depth });
        result.map_err(|error| self.fail(refusal, error))
    }
}

/// Visits a member's name. YAML may spell one as a number or a boolean.
struct Name<'a, 'de>(&'a mut Cow<'de, str>);

impl<'de> Name<'_, 'de> {
    #[inline]
    fn set<E>(self, name: Cow<'de, str>) -> Result<(), E> {
        *self.0 = name;
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for Name<'_, 'de> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl<'de> Visitor<'de> for Name<'_, 'de> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a member's name")
    }

    #[inline]
    fn visit_borrowed_str<E>(self, name: &'de str) -> Result<(), E> {
        self.set(Cow::Borrowed(name))
    }

    fn visit_str<E>(self, name: &str) -> Result<(), E> {
        self.set(Cow::Owned(name.to_owned()))
    }

    fn visit_string<E>(self, name: String) -> Result<(), E> {
        self.set(Cow::Owned(name))
    }

    fn visit_bool<E>(self, name: bool) -> Result<(), E> {
        self.set(Cow::Owned(name.to_string()))
    }

    fn visit_i64<E>(self, name: i64) -> Result<(), E> {
        self.set(Cow::Owned(name.to_string()))
    }

    fn visit_u64<E>(self, name: u64) -> Result<(), E> {
        self.set(Cow::Owned(name.to_string()))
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
