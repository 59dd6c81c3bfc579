//! Reading a field into its place in a record. Each method takes the name that errors give it.

use std::{collections::BTreeMap, mem};

use prost::encoding::{MAX_TAG, WireType};

use super::{Fields, Form, List, Reader, Result, Value, error, item};
use crate::memory;

impl Reader<'_> {
    /// The number of the field that the reader stands at.
    #[inline]
    pub fn number(&self) -> u32 {
        self.number
    }

    /// Whether this occurrence of the message has no more fields.
    #[inline]
    pub fn is_at_end(&self) -> bool {
        self.input.is_empty()
    }

    /// The field, or the map's value, is a `sint32` or `sint64`.
    pub fn zigzag(&mut self) -> &mut Self {
        self.form = Form::Zigzag;
        self
    }

    /// The field, or the map's value, is an integer of fixed width.
    pub fn fixed(&mut self) -> &mut Self {
        self.form = Form::Fixed;
        self
    }

    /// The field is a group.
    pub fn group(&mut self) -> &mut Self {
        self.form = Form::Group;
        self
    }

    /// As [`Self::zigzag`], for a map's key.
    pub fn zigzag_keys(&mut self) -> &mut Self {
        self.key_form = Form::Zigzag;
        self
    }

    /// As [`Self::fixed`], for a map's key.
    pub fn fixed_keys(&mut self) -> &mut Self {
        self.key_form = Form::Fixed;
        self
    }

    /// Reads into a value that is always there.
    #[inline]
    pub fn plain<T: Value>(&mut self, name: &'static str, value: &mut T) -> Result {
        self.fresh = self.was_missing;
        self.value(name, value)
    }

    #[inline]
    fn value<T: Value>(&mut self, name: &'static str, value: &mut T) -> Result {
        match value.read(self) {
            Ok(()) => Ok(()),
            Err(error) => self.recover(name, error),
        }
    }

    /// Reads into a value that may be unset.
    #[inline]
    pub fn optional<T: Value>(&mut self, name: &'static str, slot: &mut Option<T>) -> Result {
        let fresh = slot.is_none();
        self.fresh = fresh;
        self.value(name, slot.get_or_insert_default())?;
        if self.set_aside && fresh {
            *slot = None;
        }
        Ok(())
    }

    /// The current field's value, unless it has another wire type.
    pub fn single<T: Value>(&mut self, name: &'static str) -> Result<Option<T>> {
        let mut value = None;
        self.optional(name, &mut value).map(|()| value)
    }

    /// Sets a oneof to one of its variants.
    pub fn variant<T: Value, O>(&mut self, name: &'static str, oneof: &mut Option<O>, variant: fn(T) -> O) -> Result {
        self.fresh = true;
        let mut value = T::default();
        self.value(name, &mut value)?;
        if !self.set_aside {
            *oneof = Some(variant(value));
        }
        Ok(())
    }

    /// Adds to a list, whether the field is packed or not.
    #[inline]
    pub fn repeated<T: Value>(&mut self, name: &'static str, list: &mut impl List<Vec<T>>) -> Result {
        let list = list.fill();
        if self.wire_type == WireType::LengthDelimited {
            if T::PACKABLE {
                return self.packed_elements(name, &mut |r| r.element(name, list));
            }
            // Elements can be large, so spare capacity is costly and so is moving them to grow.
            if list.capacity() == 0 {
                *list = Vec::with_capacity(self.run_length().min(MAX_RESERVED / size_of::<T>().max(1)));
            }
        }
        self.element(name, list)
    }

    #[inline]
    fn element<T: Value>(&mut self, name: &'static str, list: &mut Vec<T>) -> Result {
        (self.fresh, self.set_aside) = (true, false);
        let index = list.len();
        self.count_item(name, index, size_of::<T>())?;
        list.resize_with(index + 1, T::default);
        self.value(name, &mut list[index])?;
        if self.set_aside {
            list.truncate(index);
        }
        Ok(())
    }

    #[inline]
    fn count_item(&mut self, name: &'static str, index: usize, size: usize) -> Result {
        count(|| memory::item(index, size)).map_err(|error| self.blame(name, error))
    }

    fn packed_elements(&mut self, name: &'static str, element: &mut dyn FnMut(&mut Self) -> Result) -> Result {
        let elements = self.delimited().map_err(|error| self.blame(name, error))?;
        let rest = mem::replace(&mut self.input, elements);
        self.packed = true;
        while !self.input.is_empty() {
            element(self)?;
        }
        (self.input, self.packed) = (rest, false);
        Ok(())
    }

    /// Adds an entry to a map. The last entry with a key wins.
    pub fn map<K: Value + Ord, V: Value>(&mut self, name: &'static str, map: &mut impl List<BTreeMap<K, V>>) -> Result {
        self.read_entry(map).map_err(|error| self.blame(name, error))
    }

    fn read_entry<K: Value + Ord, V: Value>(&mut self, map: &mut impl List<BTreeMap<K, V>>) -> Result {
        if self.wire_type != WireType::LengthDelimited {
            return self.unknown();
        }
        let (mut key, mut value) = (K::default(), V::default());
        let has_value = self.entry(&mut |r| key.read(r), &mut |r| value.read(r))?;
        if !has_value && !V::PACKABLE {
            // A missing message is an empty one, which may lack required fields.
            let mut empty = Reader::new(&[0], self.run, self.depth);
            empty.wire_type = WireType::LengthDelimited;
            value.read(&mut empty)?;
        }
        if !self.set_aside {
            let map = map.fill();
            count(|| memory::entry(map.len(), size_of::<V>()))?;
            map.insert(key, value);
        }
        Ok(())
    }

    /// Reads a map's entry, and says whether it had a value. If a part of it does not fit, the whole is unknown.
    fn entry(&mut self, key: &mut ReadPart<'_>, value: &mut ReadPart<'_>) -> Result<bool> {
        let bytes = self.delimited()?;
        let mut entry = self.nested(bytes)?;
        let (mut is_unlisted, mut has_other_type) = (false, false);
        while entry.next_field()? {
            let outcome = match entry.number {
                1 => {
                    entry.form = self.key_form;
                    key(&mut entry)
                }
                2 => {
                    entry.form = self.form;
                    value(&mut entry).map(|()| (is_unlisted, entry.fresh) = (entry.set_aside, false))
                }
                _ => entry.skip(),
            };
            if let Err(error) = outcome {
                entry.recover("", error)?;
                has_other_type = true;
            }
        }
        if is_unlisted || has_other_type {
            self.keep_consumed();
        }
        Ok(!entry.fresh)
    }

    /// Reads one item of a MessageSet as the extension that its type id names.
    pub fn item(&mut self, set: &mut impl Fields) -> Result {
        if self.wire_type != WireType::StartGroup {
            return self.unknown();
        }
        let mut group = self.nested_group()?;
        let (mut type_id, mut payload) = (None, None);
        while group.next_field()? {
            match (group.number, group.wire_type) {
                (item::TYPE_ID, WireType::Varint) => type_id = u32::try_from(group.varint()?).ok(),
                (item::MESSAGE, WireType::LengthDelimited) => {
                    payload = Some(group.input);
                    group.delimited()?;
                }
                _ => group.skip()?,
            }
        }
        self.input = group.input;
        let (Some(number @ 2..=MAX_TAG), Some(payload)) = (type_id, payload) else {
            self.keep_consumed();
            return Ok(());
        };
        let mut extension = self.nested(payload)?;
        (extension.number, extension.wire_type) = (number, WireType::LengthDelimited);
        let outcome = set.read_field(&mut extension);
        self.blamed = extension.blamed;
        if extension.set_aside {
            self.keep_consumed();
        }
        outcome
    }
}

/// Counts memory against the caller's limit.
#[inline]
pub(super) fn count(bytes: impl FnOnce() -> usize) -> Result {
    memory::take(bytes).map_err(|exceeded| error(exceeded.to_string()))
}

/// The most bytes that a list reserves ahead of its elements being read.
const MAX_RESERVED: usize = 1 << 20;

type ReadPart<'a> = dyn FnMut(&mut Reader<'_>) -> Result + 'a;
