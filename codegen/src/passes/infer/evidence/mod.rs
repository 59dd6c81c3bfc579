//! What JSON descriptions show about messages.
//!
//! A message is described by the definition that has its id. Its fields' messages are then described
//! by the schemas of the matching members, and so on down. That is how a CRD, which names only its
//! root, describes every message below it.

mod gather;

use std::collections::{HashMap, HashSet};

use super::{closeness, declared_name, message, short};
use crate::{
    kubernetes,
    level::Level,
    model::{Field, Model, Record, Type, TypeId},
    passes::align::{Aligned, likeness::is_opaque},
};

/// How deep messages are embedded in each other, at most. Kubernetes itself needs two levels.
pub const MAX_EMBEDDING: usize = 4;

/// Where a protobuf field is in JSON.
#[derive(Clone, PartialEq)]
pub enum InJson {
    Member(String),
    /// It has no member. Its message's fields are members of the outer object.
    Inlined,
}

/// Where one description puts one field.
pub struct FieldEvidence {
    pub place: InJson,
    /// The message that declares the field.
    pub owner: TypeId,
    /// The message that is described: the owner, or one that embeds it.
    outer: TypeId,
    /// The description.
    pub seen_in: TypeId,
    /// The field was paired with the member only because the two are similar, or were the last ones left.
    pub is_uncertain: bool,
}

/// A schema that describes a scalar, or describes a message as anything but an object with members.
#[derive(Clone)]
pub struct ValueSchema {
    /// Without aliases or `null`.
    pub ty: Type,
    pub seen_in: TypeId,
}

/// Identifies a field across API versions: the short name of its message, its own name, and the short name of its type.
type FieldKey = (String, String, String);

fn key(owner: &TypeId, field: &Field) -> FieldKey {
    (short(owner).to_owned(), field.name.clone(), field.ty.named().map(short).unwrap_or_default().to_owned())
}

/// What the descriptions show, indexed by message and by field.
pub struct Evidence<'a> {
    json: &'a Model,
    aligned: &'a Aligned,
    level: Level,
    fields: HashMap<FieldKey, Vec<FieldEvidence>>,
    /// By short name, the messages that are arrays in JSON, each with the description that says so.
    arrays: HashMap<String, Vec<(TypeId, TypeId)>>,
    /// The descriptions of each message as an object with members.
    objects: HashMap<TypeId, Vec<TypeId>>,
    /// The other descriptions of each message, and those of each scalar field.
    values: HashMap<(TypeId, Option<String>), Vec<ValueSchema>>,
}

impl<'a> Evidence<'a> {
    pub fn gather(proto: &Model, json: &'a Model, aligned: &'a Aligned, go: &HashSet<TypeId>, level: Level) -> Self {
        let (fields, arrays, objects, values) = Default::default();
        let evidence = Self { json, aligned, level, fields, arrays, objects, values };
        gather::run(evidence, proto, go)
    }

    /// The best evidence on a field of `owner`, which is `outer` or is embedded in it. It may come from another API
    /// version.
    ///
    /// A gateway's document shows inlined messages as nested, so it counts least. On a tie inlining wins, since no
    /// schema does that by mistake.
    pub fn field(&self, outer: &TypeId, owner: &TypeId, field: &Field) -> Option<&FieldEvidence> {
        let seen = self.fields.get(&key(owner, field))?.iter().rev();
        seen.max_by_key(|each| {
            let nearness = (each.outer == *outer, closeness(&each.owner, owner), each.outer == each.owner);
            (!self.is_from_gateway(&each.seen_in) && each.owner == *owner, nearness, each.place == InJson::Inlined)
        })
    }

    /// The closest message of this name that is an array in JSON, and the description that says so.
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
        // Level 1 was released trusting a gateway's document here, so its types must not gain `apiVersion` and `kind`
        // now.
        let doubts_gateways = self.level.follows_more_conventions || kubernetes::has_prefix(id.as_str());
        self.json.types.get(id).filter(|_| !(doubts_gateways && self.is_from_gateway(id))).and_then(message)
    }

    /// The description that says most about a message that is no object, or about a scalar field.
    pub fn value(&self, id: &TypeId, field: Option<&Field>) -> Option<&ValueSchema> {
        let values = self.values.get(&(id.clone(), field.map(|field| declared_name(field).to_owned())))?;
        values.iter().min_by_key(|each| (self.is_from_gateway(&each.seen_in), is_opaque(self.json, &each.ty)))
    }

    /// A gateway's document is made from the .proto files, so it knows no more of Go's JSON than they do.
    pub fn is_from_gateway(&self, description: &TypeId) -> bool {
        self.aligned.from_gateways.contains(description)
    }
}
