//! What JSON Schema definitions show about the fields of their messages.

use std::collections::{HashMap, HashSet};

use super::{closeness, definition, embeddable, kinds::TYPE_MEMBERS, message, messages, short};
use crate::model::{Field, Model, Record, Type, TypeId};

/// How deep messages are embedded in each other, at most. Kubernetes itself needs two levels.
pub const MAX_EMBEDDING: usize = 4;

/// Where a protobuf field is in JSON.
#[derive(Clone, PartialEq)]
pub enum Place {
    Member(String),
    /// Its message's own fields stand in for it.
    Inlined,
}

/// One definition's account of one field.
pub struct Sighting {
    pub place: Place,
    /// The message that declares the field.
    owner: TypeId,
    /// The definition: the owner's, or that of a message which embeds the owner.
    pub seen_in: TypeId,
}

/// What a field shares with its counterparts in other versions: its message's, its own and its type's name.
type Key = (String, String, String);

fn key(owner: &TypeId, field: &Field) -> Key {
    (short(owner).to_owned(), field.name.clone(), field.ty.named().map(short).unwrap_or_default().to_owned())
}

#[derive(Default)]
pub struct Evidence {
    fields: HashMap<Key, Vec<Sighting>>,
    /// By short name, the messages that are arrays in JSON, each with the definition that says so.
    arrays: HashMap<String, Vec<(TypeId, TypeId)>>,
    /// The messages that have an object as their own definition.
    pub objects: HashSet<TypeId>,
}

impl Evidence {
    pub fn gather(proto: &Model, json: &Model) -> Self {
        let mut evidence = Self::default();
        for (id, _, record) in messages(proto) {
            if let Some(object) = definition(json, id) {
                let unclaimed = object.fields.iter().map(|member| (member.name.as_str(), member)).collect();
                Comparison { proto, json, id, unclaimed, evidence: &mut evidence }.claim(id, record, 0);
                evidence.objects.insert(id.clone());
            } else if json.types.contains_key(id) {
                let ty = Type::Named(id.clone());
                evidence.note_array(json, &ty, &ty, id);
            }
        }
        evidence
    }

    /// The best account of a field of `owner`, as it stands in `outer`.
    pub fn field(&self, outer: &TypeId, owner: &TypeId, field: &Field) -> Option<&Sighting> {
        let sightings = self.fields.get(&key(owner, field))?.iter().rev();
        sightings.max_by_key(|each| (each.seen_in == *outer, closeness(&each.owner, owner), each.seen_in == each.owner))
    }

    /// The definition that shows this message, or its closest namesake, as an array.
    pub fn array(&self, id: &TypeId) -> Option<&TypeId> {
        let sightings = self.arrays.get(short(id))?.iter().rev();
        sightings.max_by_key(|(message, _)| closeness(message, id)).map(|(_, seen_in)| seen_in)
    }

    fn note_array(&mut self, json: &Model, described: &Type, declared: &Type, seen_in: &TypeId) {
        match (json.resolve(described), declared) {
            (Type::List(_), Type::Named(id)) => {
                self.arrays.entry(short(id).to_owned()).or_default().push((id.clone(), seen_in.clone()));
            }
            (Type::Nullable(inner) | Type::Loose(inner), _) => self.note_array(json, inner, declared, seen_in),
            (Type::List(ours), Type::List(theirs)) | (Type::Map(_, ours), Type::Map(_, theirs)) => {
                self.note_array(json, ours, theirs, seen_in);
            }
            _ => {}
        }
    }
}

/// One definition, as its members are shared out among the fields of its message.
struct Comparison<'a> {
    proto: &'a Model,
    json: &'a Model,
    id: &'a TypeId,
    unclaimed: HashMap<&'a str, &'a Field>,
    evidence: &'a mut Evidence,
}

impl<'a> Comparison<'a> {
    /// Exact names claim their members first, then names spelled otherwise, then embedded messages.
    fn claim(&mut self, owner: &TypeId, record: &'a Record, depth: usize) {
        let mut fields: Vec<&Field> = record.fields.iter().collect();
        fields.retain(|field| !self.claim_member(owner, field, &field.name));

        let mut loose: Vec<(String, &str)> = self.unclaimed.keys().map(|name| (letters(name), *name)).collect();
        loose.sort_unstable();
        let loose: HashMap<String, &str> = loose.into_iter().collect();
        fields.retain(|field| {
            !loose.get(&letters(&field.name)).is_some_and(|name| self.claim_member(owner, field, name))
        });

        for field in fields {
            let names = self.unclaimed.keys().filter(|name| !TYPE_MEMBERS.contains(name)).map(|name| letters(name));
            let names: HashSet<String> = names.collect();
            let Some((id, inner)) = embeddable(self.proto, field) else { continue };
            if !names.is_empty() && self.is_spread_over(id, &names, depth, &mut HashSet::new()) {
                self.note(owner, field, Place::Inlined);
                self.claim(id, inner, depth + 1);
            }
        }
    }

    fn claim_member(&mut self, owner: &TypeId, field: &Field, name: &str) -> bool {
        let Some(member) = self.unclaimed.remove(name) else { return false };
        self.evidence.note_array(self.json, &member.ty, &field.ty, self.id);
        self.note(owner, field, Place::Member(name.to_owned()));
        true
    }

    /// Whether most of a message's fields are among these members. The rest may be of a later release.
    fn is_spread_over(&self, id: &TypeId, names: &HashSet<String>, depth: usize, seen: &mut HashSet<TypeId>) -> bool {
        let Some(record) = message(&self.proto.types[id]) else { return false };
        if depth >= MAX_EMBEDDING || !seen.insert(id.clone()) {
            return false;
        }
        let found = record.fields.iter().filter(|field| {
            names.contains(&letters(&field.name))
                || embeddable(self.proto, field).is_some_and(|(id, _)| self.is_spread_over(id, names, depth + 1, seen))
        });
        found.count() * 2 > record.fields.len()
    }

    fn note(&mut self, owner: &TypeId, field: &Field, place: Place) {
        let sighting = Sighting { place, owner: owner.clone(), seen_in: self.id.clone() };
        self.evidence.fields.entry(key(owner, field)).or_default().push(sighting);
    }
}

/// A name without its case and punctuation, in which `aPIGroup` is `apiGroup` and `ref` is `$ref`.
fn letters(name: &str) -> String {
    name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect()
}
