//! Reads a value into its place.

use std::{borrow::Cow, collections::HashSet};

use base64::{
    Engine, alphabet,
    engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig},
};
use serde_json::Value;

use super::{
    Error, Json, Kinds, List, Node, Options, Place, Tuple,
    exact::Literals,
    input::{Chosen, Input, Items, Members, Replay, Target},
    numbers,
    shape::Map,
    unions::Trials,
};
use crate::memory;

/// The state of one reading.
pub struct Reader {
    options: Options,
    /// The record at hand is spelled in canonical ProtoJSON.
    pub(super) canonical: bool,
    /// In the record at hand, a map's entry may be `null`.
    pub(super) takes_null_entries: bool,
    /// The [outline](super::nulls) of those in the value that was just read.
    pub(super) nulls: Option<Value>,
    /// The outermost object is a custom resource, in which an integer-or-string has 64 bits.
    pub in_custom_resource: bool,
    pub(super) trials: Trials,
    met_wide_number: bool,
    /// This is the [second reading](super::exact) of a text.
    is_second: bool,
    literals: Literals,
}

/// A value that waits for a union or a oneof to say what type it is.
pub struct Pending<'a, 'de> {
    pub(super) reader: &'a mut Reader,
    pub(super) input: Input<'a, 'de>,
}

impl Pending<'_, '_> {
    /// Reads the value as the payload of this variant.
    #[inline]
    pub fn read<T: Json, U>(self, variant: impl FnOnce(T) -> U) -> Result<U, Error> {
        let mut slot = None;
        self.reader.read(T::place_in_slot(&mut slot), self.input)?;
        Ok(variant(slot.unwrap_or_else(T::blank)))
    }

    /// As [`Self::read`], into a union that exists, so that a large payload is moved only once.
    #[inline]
    pub fn set<T: Json, U>(self, union: &mut U, variant: impl FnOnce(T) -> U) -> Result<(), Error> {
        let mut slot = None;
        self.reader.read(T::place_in_slot(&mut slot), self.input)?;
        // Reading has filled the slot. Unwrapping it would move the payload again.
        if let Some(payload) = slot {
            *union = variant(payload);
        }
        Ok(())
    }

    /// The answer to a name that is no variant's.
    pub fn refuse<U>(self) -> Result<U, Error> {
        Err(Error::new("no such variant"))
    }
}

impl Reader {
    pub fn new(options: Options) -> Self {
        let (trials, literals) = Default::default();
        Self {
            options,
            canonical: false,
            takes_null_entries: false,
            nulls: None,
            in_custom_resource: false,
            trials,
            met_wide_number: false,
            is_second: false,
            literals,
        }
    }

    pub(super) fn second(options: Options, literals: Literals) -> Self {
        Self { is_second: true, literals, ..Self::new(options) }
    }

    pub fn ignores_unknown(&self) -> bool {
        self.options.ignore_unknown
    }

    /// Reads a node into a value. `canonical` chooses ProtoJSON's spelling for a bare scalar.
    pub fn read_node(&mut self, value: &mut dyn Json, node: &Node<'_>, canonical: bool) -> Result<(), Error> {
        let outer = std::mem::replace(&mut self.canonical, canonical);
        let result = self.read_afresh(value.place(), Input::Node(node));
        self.canonical = outer;
        result
    }

    /// Reads some of an object's members into a message, in ProtoJSON.
    pub fn read_members(&mut self, message: &mut dyn Json, members: &[&(Cow<'_, str>, Node<'_>)]) -> Result<(), Error> {
        let outer = std::mem::replace(&mut self.canonical, true);
        let result = self.read_afresh(message.place(), Input::Object(&mut Chosen(members)));
        self.canonical = outer;
        result
    }

    /// Reads the number of a protobuf enum's value.
    pub fn enum_number(&self, node: &Node<'_>) -> Result<i32, Error> {
        if node.kind() == Kinds::NUMBER { numbers::integer(node) } else { Err(node.mismatch("a name or a number")) }
    }

    pub(super) fn met_wide_number(&self) -> bool {
        self.met_wide_number
    }

    /// Reads into a place that may already hold a value. Only a record would keep any of it.
    pub(super) fn read_afresh(&mut self, mut place: Place<'_>, input: Input<'_, '_>) -> Result<(), Error> {
        if let Place::Record(record) = &mut place {
            record.reset();
        }
        self.read(place, input)?;
        // A box is counted where it cannot fail.
        memory::take(|| 0).map_err(Error::new)
    }

    pub(super) fn read(&mut self, place: Place<'_>, input: Input<'_, '_>) -> Result<(), Error> {
        match (place, input) {
            (Place::Record(record), Input::Object(mut members)) => self.record(record, &mut members),
            (Place::List(list), Input::Array(mut items)) => self.list(list, &mut items, 0),
            (Place::Tuple(tuple), Input::Array(items)) => self.tuple(tuple, items),
            (Place::Map(map), Input::Object(members)) => self.map(map, members),
            (Place::Union(union), input) => self.union(union, input),
            (Place::InDialect(value, canonical), input) => {
                let outer = std::mem::replace(&mut self.canonical, canonical);
                let result = self.read(value.place(), input);
                self.canonical = outer;
                result
            }
            (Place::Value(value), input) => self.value(input).map(|read| *value = read),
            (Place::Leaf(leaf), input) if !self.literals.rounded.is_empty() && leaf.may_round() => {
                let rounded = std::mem::take(&mut self.literals.rounded);
                let outcome = self.read(Place::Leaf(leaf), input);
                self.literals.rounded = rounded;
                outcome
            }
            (Place::Leaf(leaf), Input::Node(node)) => self.check(node).and_then(|()| leaf.read(node, self)),
            (Place::Leaf(leaf), input) => self.buffer(input).and_then(|node| leaf.read(&node, self)),
            (Place::Nullable(inner), Input::Node(Node::Null)) => {
                inner.set_null();
                Ok(())
            }
            (Place::Nullable(inner), input) => self.read(inner.fill(), input),
            (Place::Loose(loose), input) => {
                if loose.fill().kinds().has(input.kind()) {
                    self.read(loose.fill(), input)
                } else {
                    self.value(input).map(|read| loose.set_other(read))
                }
            }
            (place, Input::Node(Node::Array(items))) => self.read(place, Input::Array(&mut items.iter())),
            (place, Input::Node(Node::Object(held))) if self.is_second && !self.refuses_repeats(&place) => {
                self.read(place, Input::Object(&mut Chosen(&last_of_each_name(held))))
            }
            (place, Input::Node(Node::Object(held))) => {
                self.read(place, Input::Object(&mut Replay { held, rest: None }))
            }
            (place, Input::Node(node)) => self.scalar(place, node),
            (place, input) => Err(input.mismatch(place.kinds())),
        }
    }

    fn refuses_repeats(&self, place: &Place<'_>) -> bool {
        if let Place::Record(record) = place { record.rules().canonical } else { self.canonical }
    }

    fn scalar(&mut self, place: Place<'_>, node: &Node<'_>) -> Result<(), Error> {
        match (place, node) {
            (Place::Null, Node::Null) => {}
            (Place::Bool(value), Node::Bool(read)) => *value = *read,
            (Place::String(string), Node::String(text)) => *string = text.as_ref().to_owned(),
            (Place::Bytes(bytes), Node::String(text)) => *bytes = base64(text)?,
            (Place::I32(value), _) => *value = self.integer(node)?,
            (Place::U32(value), _) => *value = self.integer(node)?,
            (Place::I64(value), _) => *value = self.integer(node)?,
            (Place::U64(value), _) => *value = self.integer(node)?,
            (Place::F32(value), _) => *value = numbers::float(self.double(node)?)?,
            (Place::F64(value), _) => *value = self.double(node)?,
            (place, _) => return Err(Input::Node(node).mismatch(place.kinds())),
        }
        Ok(())
    }

    fn integer<T: TryFrom<i128>>(&mut self, node: &Node<'_>) -> Result<T, Error> {
        match node {
            Node::String(text) if self.canonical => numbers::parse_integer(text),
            // Every integer in range has been put back.
            Node::Float(value) if self.is_second && value.abs() >= numbers::WIDE => {
                numbers::integer::<T>(node).and(Err(numbers::inexact()))
            }
            _ => numbers::integer(node).and_then(|value| self.check(node).map(|()| value)),
        }
    }

    fn double(&mut self, node: &Node<'_>) -> Result<f64, Error> {
        match node {
            Node::String(text) if self.canonical => match text.as_ref() {
                "NaN" => Ok(f64::NAN),
                "Infinity" => Ok(f64::INFINITY),
                "-Infinity" => Ok(f64::NEG_INFINITY),
                text => numbers::double(&numbers::parse(text)?, false),
            },
            _ if self.canonical => numbers::double(node, false),
            Node::Int(value) => numbers::double(node, !self.literals.with_exponent.contains(&(*value).into())),
            Node::Uint(value) => numbers::double(node, !self.literals.with_exponent.contains(&(*value).into())),
            _ => self.check(node).and_then(|()| numbers::double(node, true)),
        }
    }

    /// Refuses a double that the parser is known to have made by rounding an integer.
    #[inline]
    fn check(&mut self, node: &Node<'_>) -> Result<(), Error> {
        match node {
            Node::Float(value) if value.abs() >= numbers::WIDE => {
                self.met_wide_number = true;
                self.literals.rounded.get(&value.to_bits()).map_or(Ok(()), |integer| Err(numbers::rounded(integer)))
            }
            _ => Ok(()),
        }
    }

    /// Whether an error only says that the value is to be left out.
    pub(super) fn skips(&self, error: &Error) -> bool {
        self.options.ignore_unknown && error.is_unknown_name()
    }

    /// `index` is that of the first item, for errors.
    #[inline(never)]
    pub(super) fn list(&mut self, list: &mut dyn List, items: &mut impl Items, mut index: usize) -> Result<(), Error> {
        if list.count() > 0 {
            list.truncate(0);
        }
        let mut nulls = None;
        loop {
            match items.read_item(self, list) {
                Ok(true) => self.take_nulls(|| (list.count() - 1).to_string(), &mut nulls),
                Ok(false) => break,
                Err(error) if self.skips(&error) => list.truncate(list.count() - 1),
                Err(error) => return Err(error.in_item(index)),
            }
            index += 1;
        }
        list.finish();
        if let Some(outline) = nulls {
            self.nulls = Some(Value::Object(outline));
        }
        Ok(())
    }

    fn tuple(&mut self, tuple: &mut dyn Tuple, mut items: &mut dyn Items) -> Result<(), Error> {
        let (required, mut optional, mut tail) = tuple.parts_mut();
        let (least, length) = (required.len(), required.len() + optional.len());
        optional.iter_mut().for_each(|slot| slot.clear());
        tail.iter_mut().for_each(|tail| tail.truncate(0));
        for (index, value) in required.into_iter().enumerate() {
            if !items
                .next_item(&mut |input| self.read_afresh(value.place(), input))
                .map_err(|error| error.in_item(index))?
            {
                return Err(Error::new(format_args!("expected at least {least} items, found {index}")));
            }
        }
        for (slot, index) in optional.into_iter().zip(least..) {
            if !items.next_item(&mut |input| self.read(slot.fill(), input)).map_err(|error| error.in_item(index))? {
                return Ok(());
            }
        }
        match tail {
            Some(tail) => self.list(tail, &mut items, length),
            None => {
                let mut refuse = |_: Input<'_, '_>| Err(Error::new(format_args!("expected at most {length} items")));
                items.next_item(&mut refuse).map(drop).map_err(|error| error.in_item(length))
            }
        }
    }

    fn map(&mut self, map: &mut dyn Map, members: &mut dyn Members<'_>) -> Result<(), Error> {
        map.clear();
        let mut nulls = None;
        while let Some(name) = members.next_name()? {
            self.entry(map, &name, members).map_err(|error| error.in_member(&name))?;
            self.take_nulls(|| name.into_owned(), &mut nulls);
        }
        self.nulls = nulls.map(Value::Object);
        Ok(())
    }

    pub(super) fn entry(&mut self, map: &mut dyn Map, name: &str, members: &mut dyn Members<'_>) -> Result<(), Error> {
        let (before, mut may_be_left_out) = (map.count(), false);
        let outcome = map.insert(name, &mut |mut place| {
            let mut target = Target::new(&mut place, self.takes_null_entries);
            members.read_value(self, &mut target)?;
            may_be_left_out = target.met_null;
            if may_be_left_out { self.read(place, Input::Node(&Node::Null)) } else { Ok(()) }
        });
        match outcome {
            Err(error) if self.skips(&error) => Ok(()),
            Err(_) if may_be_left_out => {
                self.nulls = Some(Value::Null);
                memory::take(|| memory::entry(1, size_of::<Value>())).map_err(Error::new)
            }
            Ok(()) if self.canonical && map.count() == before => Err(Error::new("the key is given twice")),
            result => result,
        }
    }

    /// Reads any JSON value.
    pub(super) fn value(&mut self, input: Input<'_, '_>) -> Result<Value, Error> {
        match input {
            Input::Node(Node::Array(items)) => self.value(Input::Array(&mut items.iter())),
            Input::Node(Node::Object(held)) if self.is_second => {
                self.value(Input::Object(&mut Chosen(&last_of_each_name(held))))
            }
            Input::Node(Node::Object(held)) => self.value(Input::Object(&mut Replay { held, rest: None })),
            Input::Node(node) => self.check(node).and_then(|()| node.to_value()),
            Input::Array(items) => self.gather_items(items, Self::value).map(Value::Array),
            Input::Object(members) => {
                let members = self.gather_members(members, Self::value)?.into_iter();
                Ok(Value::Object(members.map(|(name, value)| (name.into_owned(), value)).collect()))
            }
        }
    }

    /// Takes a value into memory, so that it can be looked at more than once.
    pub(super) fn buffer(&mut self, input: Input<'_, '_>) -> Result<Node<'static>, Error> {
        match input {
            Input::Node(node) => self.check(node).map(|()| node.to_static()),
            Input::Array(items) => self.gather_items(items, Self::buffer).map(Node::Array),
            Input::Object(members) => {
                let members = self.gather_members(members, Self::buffer)?.into_iter();
                Ok(Node::Object(members.map(|(name, node)| (Cow::Owned(name.into_owned()), node)).collect()))
            }
        }
    }

    fn gather_items<T>(&mut self, items: &mut dyn Items, read: Gather<T>) -> Result<Vec<T>, Error> {
        let mut all = Vec::new();
        loop {
            let more = items.next_item(&mut |input| {
                memory::take(|| memory::item(all.len(), size_of::<T>())).map_err(Error::new)?;
                read(self, input).map(|item| all.push(item))
            });
            if !more.map_err(|error| error.in_item(all.len()))? {
                return Ok(all);
            }
        }
    }

    fn gather_members<'de, T: Default>(
        &mut self,
        members: &mut dyn Members<'de>,
        read: Gather<T>,
    ) -> Result<Vec<(Cow<'de, str>, T)>, Error> {
        let mut all = Vec::new();
        while let Some(name) = members.next_name()? {
            memory::take(|| memory::entry(all.len(), size_of::<T>())).map_err(Error::new)?;
            let value = self.gather(members, read).map_err(|error| error.in_member(&name))?;
            all.push((name, value));
        }
        Ok(all)
    }

    /// Reads the value of the member that was just named.
    pub(super) fn gather<T: Default>(&mut self, members: &mut dyn Members<'_>, read: Gather<T>) -> Result<T, Error> {
        let mut value = T::default();
        members.next_value(&mut |input| read(self, input).map(|read| value = read))?;
        Ok(value)
    }
}

type Gather<T> = fn(&mut Reader, Input<'_, '_>) -> Result<T, Error>;

fn last_of_each_name<'a, 'n>(members: &'a [(Cow<'n, str>, Node<'n>)]) -> Vec<&'a (Cow<'n, str>, Node<'n>)> {
    let mut seen: HashSet<&str> = HashSet::new();
    let mut last: Vec<_> = members.iter().rev().filter(|(name, _)| seen.insert(name)).collect();
    last.reverse();
    last
}

/// ProtoJSON takes either alphabet, with or without padding.
fn base64(text: &str) -> Result<Vec<u8>, Error> {
    const LENIENT: GeneralPurposeConfig = GeneralPurposeConfig::new()
        .with_decode_padding_mode(DecodePaddingMode::Indifferent)
        .with_decode_allow_trailing_bits(true);
    static STANDARD: GeneralPurpose = GeneralPurpose::new(&alphabet::STANDARD, LENIENT);
    static URL_SAFE: GeneralPurpose = GeneralPurpose::new(&alphabet::URL_SAFE, LENIENT);
    let engine = if text.contains(['-', '_']) { &URL_SAFE } else { &STANDARD };
    engine.decode(text).map_err(|error| Error::new(format_args!("expected base64: {error}")))
}
