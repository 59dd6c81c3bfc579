//! Chooses a union's variant.
//!
//! A value is taken into memory only if several variants could take it. While those are tried,
//! each choice is remembered, so that nested unions never search the same value twice.

use std::{
    any::TypeId,
    borrow::Cow,
    collections::{HashMap, HashSet},
};

use super::{
    Error, Json, Kinds, Node, Pending, Reader, View,
    input::{Consume, Input, Members, Replay, Target},
    numbers,
    ser::Output,
};

/// An enum whose variants are the alternatives of a JSON value.
pub trait Union: Sized + 'static {
    /// The member whose value chooses between the object variants.
    const TAG: Option<&'static str> = None;
    const VARIANTS: &'static [Variant];

    /// Becomes this variant. After an error it is as it was.
    fn read(&mut self, variant: &str, value: Pending<'_, '_>) -> Result<(), Error>;

    fn value(&self) -> &dyn Json;
}

/// A tagged union whose variants could hold a tag that is not their own.
pub trait Tagged: Union {
    /// The variant's position in [`Union::VARIANTS`].
    fn position(&self) -> usize;

    fn view(&self) -> View<'_> {
        match self.value().view() {
            View::Record(record, _) if !record.rules().canonical => View::Tagged(self),
            other => other,
        }
    }
}

/// A [`Tagged`] union of any type.
pub trait TaggedRecord {
    /// The tag's name, the variant, and its value.
    fn parts(&self) -> (&'static str, &'static Variant, View<'_>);
}

impl<T: Tagged> TaggedRecord for T {
    fn parts(&self) -> (&'static str, &'static Variant, View<'_>) {
        (T::TAG.unwrap_or_default(), &T::VARIANTS[self.position()], self.value().view())
    }
}

/// What is known about a variant before it is tried.
pub struct Variant {
    name: &'static str,
    kinds: Kinds,
    tags: &'static [Tag],
    members: &'static [&'static str],
}

/// A value of a union's tag.
pub enum Tag {
    Null,
    Bool(bool),
    Number(f64),
    String(&'static str),
}

impl Variant {
    pub const fn new(name: &'static str, kinds: Kinds) -> Self {
        Self { name, kinds, tags: &[], members: &[] }
    }

    /// The values of the union's tag that choose it.
    #[must_use]
    pub const fn tags(self, tags: &'static [Tag]) -> Self {
        Self { tags, ..self }
    }

    /// The members that it has fields for.
    #[must_use]
    pub const fn members(self, members: &'static [&'static str]) -> Self {
        Self { members, ..self }
    }

    /// Its first tag, unless the given value is one of its tags.
    pub(super) fn replacement_tag(&self, given: &View<'_>) -> Option<View<'static>> {
        let is_own = match given {
            View::String(text) => self.has_tag(&(*text).into()),
            View::Leaf(leaf) => leaf.write().is_ok_and(|node| self.has_tag(&node)),
            other => Node::of_serde(&Output::new(other)).is_ok_and(|node| self.has_tag(&node)),
        };
        self.tags.first().filter(|_| !is_own).map(|tag| match *tag {
            Tag::Null => View::Null,
            Tag::Bool(value) => View::Bool(value),
            Tag::Number(value) => View::F64(value),
            Tag::String(text) => View::String(text),
        })
    }

    fn has_tag(&self, node: &Node<'_>) -> bool {
        self.tags.iter().any(|tag| match (tag, node) {
            (Tag::Null, Node::Null) => true,
            (Tag::Bool(tag), Node::Bool(value)) => tag == value,
            (Tag::String(tag), Node::String(text)) => tag == text,
            (Tag::Number(tag), _) => numbers::double(node, true).is_ok_and(|value| value == *tag),
            _ => false,
        })
    }
}

impl std::fmt::Display for Tag {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Tag::Null => formatter.write_str("null"),
            Tag::Bool(value) => value.fmt(formatter),
            Tag::Number(value) => value.fmt(formatter),
            Tag::String(text) => write!(formatter, "{text:?}"),
        }
    }
}

/// A [`Union`] of any type.
pub trait Choice {
    fn table(&self) -> Table;

    fn read(&mut self, variant: &str, value: Pending<'_, '_>) -> Result<(), Error>;
}

impl<T: Union> Choice for T {
    fn table(&self) -> Table {
        Table { id: TypeId::of::<T>(), tag: T::TAG, variants: T::VARIANTS }
    }

    fn read(&mut self, variant: &str, value: Pending<'_, '_>) -> Result<(), Error> {
        Union::read(self, variant, value)
    }
}

#[derive(Clone, Copy)]
pub struct Table {
    id: TypeId,
    tag: Option<&'static str>,
    variants: &'static [Variant],
}

impl Table {
    pub(super) fn kinds(self) -> Kinds {
        self.variants.iter().fold(Kinds::NONE, |kinds, variant| kinds.or(variant.kinds))
    }

    fn taking(self, kind: Kinds) -> impl Iterator<Item = &'static Variant> {
        self.variants.iter().filter(move |variant| variant.kinds.has(kind))
    }

    /// The variants that a value of the tag leaves.
    fn tagged(self, tag: &str, value: &Node<'_>) -> Result<Vec<&'static Variant>, Error> {
        let mut left: Vec<_> = self.taking(Kinds::OBJECT).filter(|variant| variant.has_tag(value)).collect();
        if left.is_empty() {
            left.extend(self.taking(Kinds::OBJECT).filter(|variant| variant.tags.is_empty()));
        }
        if left.is_empty() {
            let tags: Vec<String> = self.variants.iter().flat_map(|variant| variant.tags).map(Tag::to_string).collect();
            let found = serde_json::to_string(value).unwrap_or_default();
            return Err(Error::new(format_args!("expected {}, found {found}", tags.join(" or "))).in_member(tag));
        }
        Ok(left)
    }

    /// The variants to try on a value, in order.
    fn candidates(self, node: &Node<'_>) -> Result<Vec<&'static Variant>, Error> {
        if let Some((tag, value)) = self.tag.and_then(|tag| Some((tag, node.member(tag)?))) {
            return self.tagged(tag, value);
        }
        let (None, Node::Object(members)) = (self.tag, node) else { return Ok(self.taking(node.kind()).collect()) };
        let names: HashSet<&str> = members.iter().map(|(name, _)| name.as_ref()).collect();
        // Those with fields for more of the members go first. A call to `sort` would add much to the time of a build.
        let (mut candidates, mut counts) = (Vec::new(), Vec::new());
        for variant in self.taking(Kinds::OBJECT) {
            let count = variant.members.iter().filter(|name| names.contains(*name)).count();
            let index = counts.partition_point(|earlier| *earlier >= count);
            candidates.insert(index, variant);
            counts.insert(index, count);
        }
        Ok(candidates)
    }
}

/// What is known while variants are being tried.
#[derive(Default)]
pub(super) struct Trials {
    depth: usize,
    /// Open enums take only the values that they list.
    pub(super) listed_only: bool,
    /// The outcome for a node's address, a union and `listed_only`.
    outcomes: HashMap<(usize, TypeId, bool), Result<&'static str, Error>>,
}

/// The members of an object whose tag has chosen a variant. It is too late for another value of the tag to count.
struct AfterTag<'a, 'de> {
    members: &'a mut dyn Members<'de>,
    tag: &'a str,
    value: &'a Node<'a>,
    is_at_tag: bool,
}

impl<'de> Members<'de> for AfterTag<'_, 'de> {
    fn next_name(&mut self) -> Result<Option<Cow<'de, str>>, Error> {
        self.members.next_name().inspect(|name| self.is_at_tag = name.as_deref() == Some(self.tag))
    }

    fn next_value(&mut self, consume: &mut Consume<'_>) -> Result<(), Error> {
        if !self.is_at_tag {
            return self.members.next_value(consume);
        }
        self.members.next_value(&mut |input| match input {
            Input::Node(node) if node == self.value => consume(input),
            _ => Err(Error::new("the tag is given twice")),
        })
    }

    fn read_value(&mut self, reader: &mut Reader, target: &mut Target<'_, '_>) -> Result<(), Error> {
        if self.is_at_tag {
            self.next_value(&mut |input| target.read(reader, input))
        } else {
            self.members.read_value(reader, target)
        }
    }
}

impl Reader {
    pub(super) fn union(&mut self, union: &mut dyn Choice, input: Input<'_, '_>) -> Result<(), Error> {
        let table = union.table();
        let mut takers = table.taking(input.kind());
        let Some(first) = takers.next() else { return Err(input.mismatch(table.kinds())) };
        match (table.tag.filter(|_| input.kind() == Kinds::OBJECT), input) {
            (None, input) if takers.next().is_none() => self.variant(union, first.name, input),
            (Some(tag), Input::Object(members)) => self.seek_tag(union, tag, members),
            (_, Input::Node(node)) => self.choose(union, node),
            (_, input) => self.buffer(input).and_then(|node| self.choose(union, &node)),
        }
    }

    fn variant(&mut self, union: &mut dyn Choice, name: &str, input: Input<'_, '_>) -> Result<(), Error> {
        union.read(name, Pending { reader: self, input: input.shorten() })
    }

    /// Holds only the members up to the tag, if the tag leaves one variant.
    fn seek_tag(&mut self, union: &mut dyn Choice, tag: &str, members: &mut dyn Members<'_>) -> Result<(), Error> {
        if let Some(value) = &members.string_ahead(tag).map(Node::from) {
            let mut chosen = union.table().taking(Kinds::OBJECT).filter(|variant| variant.has_tag(value));
            if let (Some(only), None) = (chosen.next(), chosen.next()) {
                let mut members = AfterTag { members, tag, value, is_at_tag: false };
                return self.variant(union, only.name, Input::Object(&mut members));
            }
        }
        let mut held: Vec<(Cow<'_, str>, Node<'_>)> = Vec::new();
        while let Some(name) = members.next_name()? {
            let value = self.gather(members, Self::buffer).map_err(|error| error.in_member(&name))?;
            let left = if name == tag { union.table().tagged(tag, &value)? } else { Vec::new() };
            held.push((name, value));
            if let [only] = left[..] {
                let mut rest = AfterTag { members, tag, value: &held[held.len() - 1].1, is_at_tag: false };
                let mut replay = Replay { held: &held, rest: Some(&mut rest) };
                return self.variant(union, only.name, Input::Object(&mut replay));
            }
        }
        self.choose(union, &Node::Object(held))
    }

    fn choose(&mut self, union: &mut dyn Choice, node: &Node<'_>) -> Result<(), Error> {
        let key = (std::ptr::from_ref(node).addr(), union.table().id, self.trials.listed_only);
        if let Some(outcome) = self.trials.outcomes.get(&key) {
            return outcome.clone().and_then(|name| self.variant(union, name, Input::Node(node)));
        }
        self.trials.depth += 1;
        let outcome = self.search(union, node);
        self.trials.depth -= 1;
        if self.trials.depth == 0 {
            // The nodes may be dropped now, and their addresses used again. `clear` would keep a large table,
            // and go through all of it after each later value.
            self.trials.outcomes = HashMap::new();
        } else {
            self.trials.outcomes.insert(key, outcome.clone());
        }
        outcome.map(drop)
    }

    fn search(&mut self, union: &mut dyn Choice, node: &Node<'_>) -> Result<&'static str, Error> {
        let candidates = union.table().candidates(node)?;
        if node.kind() == Kinds::STRING && !self.trials.listed_only {
            self.trials.listed_only = true;
            let outcome = self.first_fit(union, &candidates, node);
            self.trials.listed_only = false;
            if outcome.is_ok() {
                return outcome;
            }
        }
        self.first_fit(union, &candidates, node)
    }

    /// Reports only the failure that got furthest, since all of them together can be exponential.
    fn first_fit(
        &mut self,
        union: &mut dyn Choice,
        candidates: &[&Variant],
        node: &Node<'_>,
    ) -> Result<&'static str, Error> {
        let mut furthest: Option<(&str, Error)> = None;
        for variant in candidates {
            match self.variant(union, variant.name, Input::Node(node)) {
                Ok(()) => return Ok(variant.name),
                Err(error) if candidates.len() == 1 => return Err(error),
                Err(error) if furthest.as_ref().is_some_and(|(_, best)| best.depth() >= error.depth()) => {}
                Err(error) => furthest = Some((variant.name, error)),
            }
        }
        Err(furthest.map_or_else(|| Error::new("the value fits no variant"), |(name, error)| error.in_variant(name)))
    }
}
