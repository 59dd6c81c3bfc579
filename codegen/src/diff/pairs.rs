//! Works out which new thing each old one has become.

use std::{
    collections::{BTreeMap, HashMap},
    hash::Hash,
};

use super::shared;
use crate::{
    model::{Field, Kind, Model, Record, Shape, Type, TypeDef, TypeId},
    plan::Plan,
};

/// For each type of one model, the same type in the other, if it is there.
pub type Partners<'a> = BTreeMap<&'a TypeId, &'a TypeId>;

/// Types paired one to one. A wrong guess costs a longer report, never a wrong verdict, since
/// the two halves of every pair are compared in full.
pub struct Pairs<'a> {
    pub forward: Partners<'a>,
    pub backward: Partners<'a>,
}

impl<'a> Pairs<'a> {
    pub fn new(old: &'a Plan, new: &'a Plan) -> Self {
        let mut pairs = Self { forward: Partners::new(), backward: Partners::new() };
        let mut pending = shared::with_common_places(old, new);
        pending.retain(|(old, new)| pairs.add(old, new));
        let removed = old.all().filter(|each| !pairs.forward.contains_key(each.id));
        let mut types = Matching::of(removed, new.all().filter(|each| !pairs.backward.contains_key(each.id)))
            .by(|each| Some(each.id))
            .by(|each| each.def.proto_name.as_ref())
            .by(|each| Some((each.module, each.ident)))
            // An undotted key's id starts with its file's name.
            .by(|each| Some(each.id.as_str().split_once('#')?.1));
        pending
            .extend(types.both.drain(..).map(|(old, new)| (old.id, new.id)).filter(|(old, new)| pairs.add(old, new)));
        pairs.follow(old, new, pending);

        types.removed.retain(|each| !pairs.forward.contains_key(each.id));
        types.added.retain(|each| !pairs.backward.contains_key(each.id));
        let moved = types.by(|each| Some((each.ident, member_names(each.def)))).by(|each| member_names(each.def));
        let mut pending: Vec<_> = moved.both.into_iter().map(|(old, new)| (old.id, new.id)).collect();
        pending.retain(|(old, new)| pairs.add(old, new));
        pairs.follow(old, new, pending);
        pairs
    }

    fn add(&mut self, old: &'a TypeId, new: &'a TypeId) -> bool {
        let is_free = !self.forward.contains_key(old) && !self.backward.contains_key(new);
        if is_free {
            self.forward.insert(old, new);
            self.backward.insert(new, old);
        }
        is_free
    }

    /// Pairs a type that has gone with the new one that the same field now holds.
    fn follow(&mut self, old: &'a Model, new: &'a Model, mut pending: Vec<(&'a TypeId, &'a TypeId)>) {
        while let Some((old_id, new_id)) = pending.pop() {
            for (before, after) in same_places(&old.types[old_id], &new.types[new_id]) {
                if let (Some(before), Some(after)) = (before.named(), after.named())
                    && is_same_kind(&old.types[before], &new.types[after])
                    && self.add(before, after)
                {
                    pending.push((before, after));
                }
            }
        }
    }
}

pub fn same_places<'a>(old: &'a TypeDef, new: &'a TypeDef) -> Vec<(&'a Type, &'a Type)> {
    match (&old.kind, &new.kind) {
        (Kind::Record(old), Kind::Record(new)) => {
            fields(old, new).both.into_iter().map(|(old, new)| (&old.ty, &new.ty)).collect()
        }
        (Kind::Alias(old), Kind::Alias(new)) => vec![(&old.ty, &new.ty)],
        _ => Vec::new(),
    }
}

fn is_same_kind(old: &TypeDef, new: &TypeDef) -> bool {
    std::mem::discriminant(&old.kind) == std::mem::discriminant(&new.kind)
}

/// The names of a type's members, if they are enough to know it by.
fn member_names(def: &TypeDef) -> Option<Vec<&str>> {
    let names: Vec<&str> = match &def.kind {
        Kind::Record(record) => record.fields.iter().map(|field| field.name.as_str()).collect(),
        Kind::Enum(listed) => listed.values.iter().map(|value| value.name.as_str()).collect(),
        _ => Vec::new(),
    };
    (names.len() > 1).then_some(names)
}

/// Fields are the same if their names are, or else their numbers; in a tuple, their positions.
pub fn fields<'a>(old: &'a Record, new: &'a Record) -> Matching<&'a Field> {
    let matching = Matching::of(&old.fields, &new.fields);
    if old.shape == Shape::Tuple && new.shape == Shape::Tuple {
        return matching.in_order();
    }
    matching
        .by(|field| field.proto.as_ref().map(|proto| &proto.name))
        .by(|field| Some(&field.name))
        .by(|field| field.proto.as_ref().map(|proto| (&proto.within, proto.number)))
}

/// Two lists, sorted into pairs and what is left of each.
pub struct Matching<T> {
    pub both: Vec<(T, T)>,
    pub removed: Vec<T>,
    pub added: Vec<T>,
}

impl<T: Copy> Matching<T> {
    pub fn of(old: impl IntoIterator<Item = T>, new: impl IntoIterator<Item = T>) -> Self {
        Self { both: Vec::new(), removed: old.into_iter().collect(), added: new.into_iter().collect() }
    }

    /// Pairs what is left by a key, where just one item on each side has it.
    pub fn by<K: Hash + Eq>(self, key: impl Fn(T) -> Option<K>) -> Self {
        self.by_each(&key, &key)
    }

    /// As [`Self::by`], for keys that each side works out in its own way.
    pub fn by_each<K: Hash + Eq>(mut self, old: impl Fn(T) -> Option<K>, new: impl Fn(T) -> Option<K>) -> Self {
        let (olds, news) = (unique(&self.removed, &old), unique(&self.added, &new));
        let partner = |key: Option<K>| {
            let key = key?;
            olds.get(&key)?.and(*news.get(&key)?)
        };
        self.removed.retain(|item| {
            let found = partner(old(*item));
            self.both.extend(found.map(|found| (*item, found)));
            found.is_none()
        });
        self.added.retain(|item| partner(new(*item)).is_none());
        self
    }

    /// Pairs what is left by position.
    pub fn in_order(mut self) -> Self {
        let length = self.removed.len().min(self.added.len());
        self.both.extend(self.removed.drain(..length).zip(self.added.drain(..length)));
        self
    }
}

/// Each key's item, or `None` for a key that several have.
fn unique<T: Copy, K: Hash + Eq>(items: &[T], key: impl Fn(T) -> Option<K>) -> HashMap<K, Option<T>> {
    let mut index = HashMap::new();
    for (key, item) in items.iter().filter_map(|item| Some((key(*item)?, *item))) {
        index.entry(key).and_modify(|only| *only = None).or_insert(Some(item));
    }
    index
}
