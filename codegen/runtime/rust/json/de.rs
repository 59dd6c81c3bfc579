//! Makes any serde deserializer a source of [`Input`].
//!
//! It is generic over the deserializer and never over the type that is read, so it is compiled once for each format.

use std::{borrow::Cow, fmt, marker::PhantomData, mem::ManuallyDrop};

use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::{
    Error, Json, List, Node, Options, Reader,
    input::{Consume, Input, Items, Members, Target},
};

/// How deep arrays and objects may nest. It is also serde_json's own limit.
const MAX_DEPTH: usize = 128;

/// The body of every generated `Deserialize`: reads into a value that is still its default.
pub fn deserialize<'de, D: Deserializer<'de>>(value: &mut dyn Json, deserializer: D) -> Result<(), D::Error> {
    let mut reader = Reader::new(Options::new());
    read(deserializer, &mut |input| reader.read_outermost(value, input))
}

pub(super) fn read<'de, D: Deserializer<'de>>(deserializer: D, consume: &mut Consume<'_>) -> Result<(), D::Error> {
    Seed { taker: consume, state: &mut State::new(0) }.deserialize(deserializer)
}

/// Takes one value: a closure that takes any, or a [`Target`] with its reader.
trait Taker {
    fn take(&mut self, input: Input<'_, '_>) -> Result<(), Error>;

    fn string(&mut self, text: &str) -> Result<(), Error> {
        // This node owns nothing, and dropping one is a call.
        self.take(Input::Node(&ManuallyDrop::new(text.into())))
    }

    fn bool(&mut self, value: bool) -> Result<(), Error> {
        self.take(Input::Node(&Node::Bool(value)))
    }

    fn integer(&mut self, value: i64) -> Result<(), Error> {
        self.take(Input::Node(&Node::Int(value)))
    }

    fn array(&mut self, items: &mut impl Items) -> Result<(), Error> {
        self.take(Input::Array(items))
    }

    fn object<'de>(&mut self, members: &mut impl Members<'de>) -> Result<(), Error> {
        self.take(Input::Object(members))
    }
}

impl Taker for Consume<'_> {
    fn take(&mut self, input: Input<'_, '_>) -> Result<(), Error> {
        self(input)
    }
}

impl Taker for (&mut Reader, &mut Target<'_, '_>) {
    fn take(&mut self, input: Input<'_, '_>) -> Result<(), Error> {
        self.1.read(self.0, input)
    }

    #[inline(always)]
    fn string(&mut self, text: &str) -> Result<(), Error> {
        self.1.string(self.0, text)
    }

    #[inline]
    fn bool(&mut self, value: bool) -> Result<(), Error> {
        self.1.bool(self.0, value)
    }

    #[inline]
    fn integer(&mut self, value: i64) -> Result<(), Error> {
        self.1.integer(self.0, value)
    }

    #[inline]
    fn array(&mut self, items: &mut impl Items) -> Result<(), Error> {
        self.1.array(self.0, items)
    }

    #[inline]
    fn object<'de>(&mut self, members: &mut impl Members<'de>) -> Result<(), Error> {
        self.1.object(self.0, members)
    }
}

/// What the values of one array or object share.
struct State {
    depth: usize,
    /// Why one of them was refused. Serde's errors cannot be added to, so ours travels beside it.
    refusal: Option<Error>,
}

impl State {
    #[inline]
    fn new(depth: usize) -> Self {
        Self { depth, refusal: None }
    }

    #[cold]
    fn refuse<E: de::Error>(&mut self, error: Error) -> E {
        E::custom(self.refusal.insert(error))
    }
}

/// Visits one value.
struct Seed<'a, T: ?Sized> {
    taker: &'a mut T,
    state: &'a mut State,
}

impl<T: Taker + ?Sized> Seed<'_, T> {
    #[inline]
    fn take<E: de::Error>(self, with: impl FnOnce(&mut T) -> Result<(), Error>) -> Result<(), E> {
        with(self.taker).map_err(|error| self.state.refuse(error))
    }

    fn scalar<E: de::Error>(self, node: Node<'_>) -> Result<(), E> {
        self.take(|taker| taker.take(Input::Node(&node)))
    }

    #[inline]
    fn nested<A, E: de::Error>(&self, access: A) -> Result<Access<A, E>, E> {
        if self.state.depth >= MAX_DEPTH {
            return Err(E::custom(format_args!("the value is nested more than {MAX_DEPTH} levels deep")));
        }
        Ok(Access { access, broken: None, state: State::new(self.state.depth + 1) })
    }

    #[inline]
    fn finish<E: de::Error>(self, result: Result<(), Error>, broken: Option<E>) -> Result<(), E> {
        result.map_err(|error| broken.unwrap_or_else(|| self.state.refuse(error)))
    }

    fn too_wide<E: de::Error>(self, number: impl fmt::Display) -> Result<(), E> {
        Err(self.state.refuse(Error::new(format_args!("the integer {number} is out of range for 64 bits"))))
    }
}

impl<'de, T: Taker + ?Sized> DeserializeSeed<'de> for Seed<'_, T> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de, T: Taker + ?Sized> Visitor<'de> for Seed<'_, T> {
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
        self.take(|taker| taker.bool(value))
    }

    fn visit_i64<E: de::Error>(self, value: i64) -> Result<(), E> {
        self.take(|taker| taker.integer(value))
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<(), E> {
        match i64::try_from(value) {
            Ok(value) => self.visit_i64(value),
            Err(_) => self.scalar(Node::Uint(value)),
        }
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

    #[inline(always)]
    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        self.taker.string(text).map_err(|error| self.state.refuse(error))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, access: A) -> Result<(), A::Error> {
        let mut items = Elements(self.nested(access)?, PhantomData);
        let result = self.taker.array(&mut items);
        self.finish(result, items.0.broken)
    }

    fn visit_map<A: MapAccess<'de>>(self, access: A) -> Result<(), A::Error> {
        let mut members = self.nested(access)?;
        let result = if numbers_are_maps() {
            members.number_or_object(&mut |input| self.taker.take(input))
        } else {
            self.taker.object(&mut members)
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
    state: State,
}

impl<A, E: de::Error> Access<A, E> {
    #[cold]
    fn fail(&mut self, error: E) -> Error {
        if let Some(refusal) = self.state.refusal.take() {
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
        let text: String = self.access.next_value().map_err(|error| self.fail(error))?;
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

struct Elements<'de, A: SeqAccess<'de>>(Access<A, A::Error>, PhantomData<&'de ()>);

impl<'de, A: SeqAccess<'de>> Items for Elements<'de, A> {
    fn next_item(&mut self, consume: &mut Consume<'_>) -> Result<bool, Error> {
        let item = self.0.access.next_element_seed(Seed { taker: consume, state: &mut self.0.state });
        item.map(|item| item.is_some()).map_err(|error| self.0.fail(error))
    }

    #[inline]
    fn read_item(&mut self, reader: &mut Reader, list: &mut dyn List) -> Result<bool, Error> {
        let item = self.0.access.next_element_seed(Item { reader, list, state: &mut self.0.state });
        item.map(|item| item.is_some()).map_err(|error| self.0.fail(error))
    }
}

/// Visits a list's item. It gets its place only once serde has said that there is one.
struct Item<'a> {
    reader: &'a mut Reader,
    list: &'a mut dyn List,
    state: &'a mut State,
}

impl<'de> DeserializeSeed<'de> for Item<'_> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        let mut place = self.list.push().map_err(|error| self.state.refuse(error))?;
        let mut target = Target::new(&mut place, false);
        Seed { taker: &mut (self.reader, &mut target), state: self.state }.deserialize(deserializer)
    }
}

impl<'de, A: MapAccess<'de>> Members<'de> for Access<A, A::Error> {
    fn next_name(&mut self) -> Result<Option<Cow<'de, str>>, Error> {
        let mut name = Cow::Borrowed("");
        Ok(self.read_name(&mut name)?.then_some(name))
    }

    #[inline]
    fn read_name(&mut self, name: &mut Cow<'de, str>) -> Result<bool, Error> {
        match self.access.next_key_seed(Name(name)) {
            Ok(key) => Ok(key.is_some()),
            Err(error) => Err(self.fail(error)),
        }
    }

    fn next_value(&mut self, consume: &mut Consume<'_>) -> Result<(), Error> {
        self.access.next_value_seed(Seed { taker: consume, state: &mut self.state }).map_err(|error| self.fail(error))
    }

    #[inline]
    fn read_value(&mut self, reader: &mut Reader, target: &mut Target<'_, '_>) -> Result<(), Error> {
        let seed = Seed { taker: &mut (reader, target), state: &mut self.state };
        self.access.next_value_seed(seed).map_err(|error| self.fail(error))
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
