//! What JSON descriptions show about messages.
//!
//! A message is described by the definition that has its id. Its fields' messages are then described
//! by the schemas of the matching members, and so on down. That is how a CRD, which names only its
//! root, describes every message below it.

use std::collections::{HashMap, HashSet};

use super::{closeness, conventions, declared_name, embeddable, envelope::TYPE_MEMBERS, message, prose, short};
use crate::{
    kubernetes,
    level::Level,
    model::{Field, JsonKinds, Kind, Model, Record, Shape, Type, TypeId},
    passes::align::{
        Aligned,
        likeness::{are_alike, is_opaque, letters, may_describe},
    },
};

/// How deep messages are embedded in each other, at most. Kubernetes itself needs two levels.
pub const MAX_EMBEDDING: usize = 4;

/// Where a protobuf field is in JSON.
#[derive(Clone, PartialEq)]
pub enum Place {
    Member(String),
    /// Its message's own fields stand in for it.
    Inlined,
}

/// One description's account of one field.
pub struct Sighting {
    pub place: Place,
    /// The message that declares the field.
    pub owner: TypeId,
    /// The message that is described: the owner, or one that embeds it.
    outer: TypeId,
    /// The description.
    pub seen_in: TypeId,
    /// The field and the member are only alike, or were the last two left over.
    pub is_uncertain: bool,
}

/// A schema that stands for a message or a scalar, and is no object with members.
#[derive(Clone)]
pub struct Value {
    /// Without aliases or `null`.
    pub ty: Type,
    pub seen_in: TypeId,
}

/// What a field shares with its counterparts in other versions: its message's, its own and its type's name.
type Key = (String, String, String);

fn key(owner: &TypeId, field: &Field) -> Key {
    (short(owner).to_owned(), field.name.clone(), field.ty.named().map(short).unwrap_or_default().to_owned())
}

pub struct Evidence<'a> {
    json: &'a Model,
    aligned: &'a Aligned,
    level: Level,
    fields: HashMap<Key, Vec<Sighting>>,
    /// By short name, the messages that are arrays in JSON, each with the description that says so.
    arrays: HashMap<String, Vec<(TypeId, TypeId)>>,
    /// The descriptions of each message as an object with members.
    objects: HashMap<TypeId, Vec<TypeId>>,
    /// The other descriptions of each message, and those of each scalar field.
    values: HashMap<(TypeId, Option<String>), Vec<Value>>,
}

impl<'a> Evidence<'a> {
    pub fn gather(proto: &Model, json: &'a Model, aligned: &'a Aligned, go: &HashSet<TypeId>, level: Level) -> Self {
        let (fields, arrays, objects, values) = Default::default();
        let evidence = Self { json, aligned, level, fields, arrays, objects, values };
        let mut walk = Walk { proto, json, go, evidence, pending: Vec::new(), seen: HashSet::new() };
        for (described, declared) in aligned.pairs(json, proto) {
            walk.message(&Type::Named(described.clone()), &declared, &described);
        }
        while let Some((ty, id, seen_in)) = walk.pending.pop() {
            walk.message(&ty, &id, &seen_in);
        }
        walk.evidence
    }

    /// The best account of a field of `owner`, as it stands in `outer`. It may be a namesake's.
    ///
    /// A gateway's document nests a message that is really inlined, and nothing inlines one by mistake.
    pub fn field(&self, outer: &TypeId, owner: &TypeId, field: &Field) -> Option<&Sighting> {
        let sightings = self.fields.get(&key(owner, field))?.iter().rev();
        sightings.max_by_key(|each| {
            let nearness = (each.outer == *outer, closeness(&each.owner, owner), each.outer == each.owner);
            (!self.is_from_gateway(&each.seen_in) && each.owner == *owner, nearness, each.place == Place::Inlined)
        })
    }

    /// The message, or its closest namesake, that is an array in JSON, and the description that says so.
    pub fn array(&self, id: &TypeId) -> Option<&(TypeId, TypeId)> {
        self.arrays.get(short(id))?.iter().rev().max_by_key(|(message, _)| closeness(message, id))
    }

    /// Whether any description gives the message members, a gateway's included.
    pub fn has_members(&self, id: &TypeId) -> bool {
        self.objects.contains_key(id)
    }

    /// The descriptions of a message as an object, but for those that a gateway wrote.
    pub fn objects(&self, id: &TypeId) -> impl Iterator<Item = (&TypeId, &'a Record)> {
        let trusted = self.objects.get(id).into_iter().flatten().filter(|each| !self.is_from_gateway(each));
        trusted.filter_map(|each| Some((each, message(&self.json.types[each])?)))
    }

    /// The message's own definition, if that is an object and can show whether the message is a kind.
    pub fn definition(&self, id: &TypeId) -> Option<&'a Record> {
        // At level 1 a kind's two fields may not appear where a gateway's document has kept them away.
        let doubts_gateways = self.level.follows_more_conventions || kubernetes::strip_prefix(id.as_str()).is_some();
        self.json.types.get(id).filter(|_| !(doubts_gateways && self.is_from_gateway(id))).and_then(message)
    }

    /// The description that says most about a message that is no object, or about a scalar field.
    pub fn value(&self, id: &TypeId, field: Option<&Field>) -> Option<&Value> {
        let values = self.values.get(&(id.clone(), field.map(|field| declared_name(field).to_owned())))?;
        values.iter().min_by_key(|each| (self.is_from_gateway(&each.seen_in), is_opaque(self.json, &each.ty)))
    }

    /// A gateway's document is made from the .proto files, so it knows no more of Go's JSON than they do.
    pub fn is_from_gateway(&self, description: &TypeId) -> bool {
        self.aligned.from_gateways.contains(description)
    }
}

/// Goes down both models side by side.
struct Walk<'a, 'p> {
    proto: &'p Model,
    json: &'a Model,
    go: &'p HashSet<TypeId>,
    evidence: Evidence<'a>,
    /// Schemas, each with the message that it stands for and the description that it is in.
    pending: Vec<(Type, TypeId, TypeId)>,
    seen: HashSet<(Type, TypeId)>,
}

impl<'a, 'p> Walk<'a, 'p> {
    fn field(&mut self, described: &Type, owner: &TypeId, field: &Field, seen_in: &TypeId) {
        let (mut described, mut declared) = (self.json.unwrapped(described), &field.ty);
        match (described, declared) {
            (Type::List(ours), Type::List(theirs)) | (Type::Map(_, ours), Type::Map(_, theirs)) => {
                (described, declared) = (self.json.unwrapped(ours), theirs);
            }
            // An object with no stated members says of a map's values what it says of any member.
            (_, Type::Map(_, theirs)) if is_opaque(self.json, described) => {
                (described, declared) = (&Type::Any, theirs)
            }
            _ => {}
        }
        match declared {
            Type::Named(id) => self.pending.push((described.clone(), id.clone(), seen_in.clone())),
            Type::Scalar(_) => {
                let subject = (owner.clone(), Some(declared_name(field).to_owned()));
                let value = Value { ty: described.clone(), seen_in: seen_in.clone() };
                self.evidence.values.entry(subject).or_default().push(value);
            }
            _ => {}
        }
    }

    fn message(&mut self, described: &Type, id: &TypeId, seen_in: &TypeId) {
        let described = self.json.unwrapped(described);
        let Some((id, def)) = self.proto.types.get_key_value(id) else { return };
        let Some(record) = message(def) else { return };
        if !self.seen.insert((described.clone(), id.clone())) {
            return;
        }
        if let Type::Named(description) = described
            && let Some(object) = message(&self.json.types[description]).filter(|object| !object.fields.is_empty())
        {
            let is_paired = description == seen_in || may_describe(self.json, description, self.proto, id);
            let is_known =
                kubernetes::strip_prefix(id.as_str()).is_some() && self.evidence.is_from_gateway(description);
            if is_paired && !is_known {
                self.evidence.objects.entry(id.clone()).or_default().push(description.clone());
                self.object(description, object, id, record);
            }
            return;
        }
        if matches!(described, Type::List(_)) {
            self.evidence.arrays.entry(short(id).to_owned()).or_default().push((id.clone(), seen_in.clone()));
        }
        let value = Value { ty: described.clone(), seen_in: seen_in.clone() };
        self.evidence.values.entry((id.clone(), None)).or_default().push(value);
        self.contents(described, id, record, seen_in);
    }

    /// Goes on into the fields that a value which is no object may stand for.
    fn contents(&mut self, described: &Type, id: &TypeId, record: &Record, seen_in: &TypeId) {
        if let [field] = &record.fields[..] {
            if !is_opaque(self.json, described) || conventions::wraps_bytes(self.proto, record) {
                self.field(described, id, field, seen_in);
            }
        } else if let Type::Named(union) = described
            && let Kind::Union(union) = &self.json.types[union].kind
        {
            for variant in &union.variants {
                let kinds = self.json.json_kinds(&variant.ty);
                let case = record.fields.iter().find(|field| self.proto.json_kinds(&field.ty) == kinds);
                case.into_iter().for_each(|field| self.field(&variant.ty, id, field, seen_in));
            }
        }
    }

    fn object(&mut self, description: &TypeId, object: &'a Record, id: &'p TypeId, record: &'p Record) {
        let is_go = self.go.contains(id);
        let may_differ = is_go || self.evidence.level.schemas_reshape_any_message;
        let unclaimed = object.fields.iter().map(|member| (member.name.as_str(), member)).collect();
        let (outer, left_over) = (id.clone(), Vec::new());
        let mut comparison = Comparison { walk: self, description, outer, may_differ, unclaimed, left_over };
        comparison.claim(id, record, 0);
        if is_go && kubernetes::strip_prefix(id.as_str()).is_none() {
            comparison.pair_left_over();
        }
    }
}

/// One description, as its members are shared out among the fields of its message.
struct Comparison<'w, 'a, 'p> {
    walk: &'w mut Walk<'a, 'p>,
    description: &'w TypeId,
    outer: TypeId,
    /// Fields may be renamed and inlined.
    may_differ: bool,
    unclaimed: HashMap<&'a str, &'a Field>,
    /// The fields that have no member, each with its message.
    left_over: Vec<(&'p TypeId, &'p Field)>,
}

impl<'p> Comparison<'_, '_, 'p> {
    /// Exact names claim their members first, then names spelled otherwise, then embedded messages.
    fn claim(&mut self, owner: &'p TypeId, record: &'p Record, depth: usize) {
        let mut fields: Vec<&Field> = record.fields.iter().collect();
        fields.retain(|field| {
            ![&field.name].into_iter().chain(&field.aliases).any(|name| self.claim_member(owner, field, name, false))
        });
        if !self.may_differ {
            return;
        }

        let mut loose: Vec<(String, &str)> = self.unclaimed.keys().map(|name| (letters(name), *name)).collect();
        loose.sort_unstable();
        let loose: HashMap<String, &str> = loose.into_iter().collect();
        fields.retain(|field| {
            !loose.get(&letters(&field.name)).is_some_and(|name| self.claim_member(owner, field, name, false))
        });

        for field in fields {
            let names = self.unclaimed.keys().filter(|name| !TYPE_MEMBERS.contains(name)).map(|name| letters(name));
            let names: HashSet<String> = names.collect();
            match embeddable(self.walk.proto, field) {
                Some((id, inner))
                    if !names.is_empty() && self.is_spread_over(id, &names, depth, &mut HashSet::new()) =>
                {
                    self.note(owner, field, Place::Inlined, false);
                    self.claim(id, inner, depth + 1);
                }
                _ => self.left_over.push((owner, field)),
            }
        }
    }

    fn claim_member(&mut self, owner: &TypeId, field: &Field, name: &str, is_uncertain: bool) -> bool {
        let Some(member) = self.unclaimed.remove(name) else { return false };
        self.walk.field(&member.ty, owner, field, self.description);
        self.note(owner, field, Place::Member(name.to_owned()), is_uncertain);
        true
    }

    /// Whether most of a message's fields are among these members. The rest may be of a later release.
    fn is_spread_over(&self, id: &TypeId, names: &HashSet<String>, depth: usize, seen: &mut HashSet<TypeId>) -> bool {
        let proto = self.walk.proto;
        let Some(record) = message(&proto.types[id]) else { return false };
        if depth >= MAX_EMBEDDING || !seen.insert(id.clone()) {
            return false;
        }
        let found = record.fields.iter().filter(|field| {
            names.contains(&letters(&field.name))
                || embeddable(proto, field).is_some_and(|(id, _)| self.is_spread_over(id, names, depth + 1, seen))
        });
        found.count() * 2 > record.fields.len()
    }

    /// A Go field can have unrelated names in the two formats. Its comment is the same in both.
    fn pair_left_over(&mut self) {
        let (json, proto) = (self.walk.json, self.walk.proto);
        let words = |doc: &str| letters(&prose(doc));
        let mut pairs = Vec::new();
        let members = self.unclaimed.values().filter(|member| !TYPE_MEMBERS.contains(&member.name.as_str()));
        let members: Vec<&Field> = members.copied().collect();
        let are_last = (members.len(), self.left_over.len()) == (1, 1);
        for (owner, field) in &self.left_over {
            for member in &members {
                let (ours, theirs) = (letters(&member.name), letters(&field.name));
                let has_same_text = !words(&field.doc).is_empty() && words(&member.doc) == words(&field.doc);
                let is_alike =
                    ours.contains(&theirs) || theirs.contains(&ours) || is_same_object(self.walk, member, field);
                if json.json_kinds(&member.ty).has(proto.json_kinds(&field.ty))
                    && (has_same_text || is_alike || (are_last && member.ty == field.ty))
                {
                    pairs.push((*owner, *field, member.name.as_str(), !has_same_text));
                }
            }
        }
        pairs.sort_by_key(|(_, field, name, is_uncertain)| (*is_uncertain, &field.name, *name));
        for (owner, field, name, is_uncertain) in pairs.iter().copied() {
            let rivals =
                pairs.iter().filter(|other| other.3 <= is_uncertain && (other.1.name == field.name || other.2 == name));
            if rivals.count() == 1 {
                self.claim_member(owner, field, name, is_uncertain);
            }
        }
    }

    fn note(&mut self, owner: &TypeId, field: &Field, place: Place, is_uncertain: bool) {
        if self.may_differ {
            let (outer, seen_in) = (self.outer.clone(), self.description.clone());
            let sighting = Sighting { place, owner: owner.clone(), outer, seen_in, is_uncertain };
            self.walk.evidence.fields.entry(key(owner, field)).or_default().push(sighting);
        }
    }
}

/// Whether a member and a field both hold one kind of object.
fn is_same_object(walk: &Walk<'_, '_>, member: &Field, field: &Field) -> bool {
    let (Some(description), Some(id)) = (member.ty.named(), field.ty.named()) else { return false };
    let is_object = matches!(&walk.json.types[description].kind, Kind::Record(record) if record.shape == Shape::Object);
    is_object
        && walk.proto.json_kinds(&Type::Named(id.clone())) == JsonKinds::OBJECT
        && (description == id || are_alike(walk.json, description, walk.proto, id))
}
