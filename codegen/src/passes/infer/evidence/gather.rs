//! Gathers the evidence, by walking each message and its description side by side.

use std::collections::{HashMap, HashSet};

use super::{Evidence, FieldEvidence, InJson, MAX_EMBEDDING, ValueSchema, key};
use crate::{
    kubernetes,
    model::{Field, JsonKinds, Kind, Model, Record, Shape, Type, TypeId},
    passes::{
        align::likeness::{are_alike, is_opaque, letters, may_describe},
        infer::{conventions, declared_name, embeddable, envelope::TYPE_MEMBERS, message, prose, short},
    },
};

/// Fills in an empty `evidence`. `go` has the messages that were generated from Go types.
pub fn run<'a>(evidence: Evidence<'a>, proto: &Model, go: &HashSet<TypeId>) -> Evidence<'a> {
    let Evidence { json, aligned, .. } = evidence;
    let mut gatherer = Gatherer { proto, json, go, evidence, pending: Vec::new(), seen: HashSet::new() };
    for (described, declared) in aligned.pairs(json, proto) {
        gatherer.message(&Type::Named(described.clone()), &declared, &described);
    }
    while let Some((ty, id, seen_in)) = gatherer.pending.pop() {
        gatherer.message(&ty, &id, &seen_in);
    }
    gatherer.evidence
}

/// Walks down from a message and its description to the messages inside it.
struct Gatherer<'a, 'p> {
    proto: &'p Model,
    json: &'a Model,
    go: &'p HashSet<TypeId>,
    evidence: Evidence<'a>,
    /// Schemas, each with the message that it stands for and the description that it is in.
    pending: Vec<(Type, TypeId, TypeId)>,
    seen: HashSet<(Type, TypeId)>,
}

impl<'a, 'p> Gatherer<'a, 'p> {
    fn field(&mut self, described: &Type, owner: &TypeId, field: &Field, seen_in: &TypeId) {
        let (mut described, mut declared) = (self.json.unwrapped(described), &field.ty);
        match (described, declared) {
            (Type::List(ours), Type::List(theirs)) | (Type::Map(_, ours), Type::Map(_, theirs)) => {
                (described, declared) = (self.json.unwrapped(ours), theirs);
            }
            // The schema takes any object, so the map's values may be anything too.
            (_, Type::Map(_, theirs)) if is_opaque(self.json, described) => {
                (described, declared) = (&Type::Any, theirs)
            }
            _ => {}
        }
        match declared {
            Type::Named(id) => self.pending.push((described.clone(), id.clone(), seen_in.clone())),
            Type::Scalar(_) => {
                let subject = (owner.clone(), Some(declared_name(field).to_owned()));
                let value = ValueSchema { ty: described.clone(), seen_in: seen_in.clone() };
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
            let is_known = kubernetes::has_prefix(id.as_str()) && self.evidence.is_from_gateway(description);
            if is_paired && !is_known {
                self.evidence.objects.entry(id.clone()).or_default().push(description.clone());
                self.object(description, object, id, record);
            }
            return;
        }
        if matches!(described, Type::List(_)) {
            self.evidence.arrays.entry(short(id).to_owned()).or_default().push((id.clone(), seen_in.clone()));
        }
        let value = ValueSchema { ty: described.clone(), seen_in: seen_in.clone() };
        self.evidence.values.entry((id.clone(), None)).or_default().push(value);
        self.contents(described, id, record, seen_in);
    }

    /// For a message that is not an object in JSON, walks on into the fields that its value may come from.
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
        let mut pairing = Pairing { gatherer: self, description, outer, may_differ, unclaimed, left_over };
        pairing.claim(id, record, 0);
        if is_go && !kubernetes::has_prefix(id.as_str()) {
            pairing.pair_left_over();
        }
    }
}

/// Pairs the members of one description with the fields of its message.
struct Pairing<'w, 'a, 'p> {
    gatherer: &'w mut Gatherer<'a, 'p>,
    description: &'w TypeId,
    outer: TypeId,
    /// Fields may be renamed and inlined.
    may_differ: bool,
    unclaimed: HashMap<&'a str, &'a Field>,
    /// The fields that have no member, each with its message.
    left_over: Vec<(&'p TypeId, &'p Field)>,
}

impl<'p> Pairing<'_, '_, 'p> {
    /// Pairs fields with members: first by exact name, then ignoring case and punctuation, then as embedded messages.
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
            match embeddable(self.gatherer.proto, field) {
                Some((id, inner))
                    if !names.is_empty() && self.is_spread_over(id, &names, depth, &mut HashSet::new()) =>
                {
                    self.note(owner, field, InJson::Inlined, false);
                    self.claim(id, inner, depth + 1);
                }
                _ => self.left_over.push((owner, field)),
            }
        }
    }

    fn claim_member(&mut self, owner: &TypeId, field: &Field, name: &str, is_uncertain: bool) -> bool {
        let Some(member) = self.unclaimed.remove(name) else { return false };
        self.gatherer.field(&member.ty, owner, field, self.description);
        self.note(owner, field, InJson::Member(name.to_owned()), is_uncertain);
        true
    }

    /// Whether most of a message's fields are among these members. The others may be from a later release.
    fn is_spread_over(&self, id: &TypeId, names: &HashSet<String>, depth: usize, seen: &mut HashSet<TypeId>) -> bool {
        let proto = self.gatherer.proto;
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

    /// Pairs the fields and members that are left. A Go field can have unrelated names in the two formats, but its
    /// comment is the same in both.
    fn pair_left_over(&mut self) {
        let (json, proto) = (self.gatherer.json, self.gatherer.proto);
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
                    ours.contains(&theirs) || theirs.contains(&ours) || is_same_object(self.gatherer, member, field);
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

    fn note(&mut self, owner: &TypeId, field: &Field, place: InJson, is_uncertain: bool) {
        if self.may_differ {
            let (outer, seen_in) = (self.outer.clone(), self.description.clone());
            let seen = FieldEvidence { place, owner: owner.clone(), outer, seen_in, is_uncertain };
            self.gatherer.evidence.fields.entry(key(owner, field)).or_default().push(seen);
        }
    }
}

/// Whether a member and a field both hold one kind of object.
fn is_same_object(gatherer: &Gatherer<'_, '_>, member: &Field, field: &Field) -> bool {
    let (Some(description), Some(id)) = (member.ty.named(), field.ty.named()) else { return false };
    let is_object =
        matches!(&gatherer.json.types[description].kind, Kind::Record(record) if record.shape == Shape::Object);
    is_object
        && gatherer.proto.json_kinds(&Type::Named(id.clone())) == JsonKinds::OBJECT
        && (description == id || are_alike(gatherer.json, description, gatherer.proto, id))
}
