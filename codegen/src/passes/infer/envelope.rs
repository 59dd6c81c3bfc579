//! Finds the messages that are Kubernetes kinds, such as `Pod`.
//!
//! Their JSON has the members `apiVersion` and `kind`, and their protobuf has no such fields. There the two travel in
//! an *envelope* around the message.

use std::collections::{HashMap, HashSet};

use super::{
    Sources, closeness,
    facts::{Basis, Fact},
    guesses::{About, Guesses},
    messages, short,
};
use crate::{
    diagnostic::Diagnostics,
    kubernetes::{has_prefix, meta_name},
    model::{Field, Inference, Kind, Model, Package, Presence, Record, Resource, Scalar, Type, TypeDef, TypeId},
    passes::layout::is_version,
};

/// The members in which JSON names a value's type. On the wire the envelope carries them.
pub const TYPE_MEMBERS: [&str; 2] = ["apiVersion", "kind"];
const TYPE_MEMBER_DOCS: [&str; 2] = ["The API group and version of this object.", "The name of this object's type."];

/// A message that travels in the envelope.
pub struct Enveloped {
    id: TypeId,
    /// It has `apiVersion` and `kind`. Otherwise its envelope leaves them empty.
    names_its_type: bool,
    basis: Basis,
}

/// Finds the kinds. This must run before embedded messages are flattened into their parents.
pub fn find(proto: &Model, sources: &Sources<'_>, diagnostics: &mut Diagnostics) -> Vec<Enveloped> {
    let survey = Survey::new(proto, sources);
    let judge = |(id, def, record): (&TypeId, &TypeDef, &Record)| match sources.stated.message(id) {
        Some((fact @ Fact::Kind, basis)) if has_type_member(record) => {
            let need = "it has a field called `apiVersion` or `kind` already";
            basis.refuse(&fact, &About(id, def, None).name(), need, diagnostics);
            None
        }
        Some((fact, basis)) => (fact == Fact::Kind).then(|| Enveloped { id: id.clone(), names_its_type: true, basis }),
        None if sources.is_go(id) && !has_type_member(record) => survey.judge(id, def, record),
        None => None,
    };
    messages(proto).filter_map(judge).collect()
}

struct Survey<'a> {
    sources: &'a Sources<'a>,
    /// The types that a message holds, other than as the items of their own list.
    held: HashSet<&'a TypeId>,
    /// The messages that have a definition, by short name.
    described: HashMap<&'a str, Vec<(&'a TypeId, &'a Record)>>,
}

impl<'a> Survey<'a> {
    fn new(proto: &'a Model, sources: &'a Sources<'a>) -> Self {
        let uses = proto.types.iter().flat_map(|(id, def)| def.uses().map(move |used| (id, used)));
        let held = uses.filter(|(id, used)| id.as_str().strip_suffix("List") != Some(used.as_str()));
        let mut described: HashMap<&str, Vec<_>> = HashMap::new();
        let is_described = |id| sources.is_go(id) && sources.evidence.definition(id).is_some();
        for (id, _, record) in messages(proto).filter(|(id, ..)| is_described(id)) {
            described.entry(short(id)).or_default().push((id, record));
        }
        Self { sources, held: held.map(|(_, used)| used).collect(), described }
    }

    fn judge(&self, id: &TypeId, def: &TypeDef, record: &Record) -> Option<Enveloped> {
        let found = |names_its_type, basis| Some(Enveloped { id: id.clone(), names_its_type, basis });
        let is_held = self.held.contains(id);
        let stands_alone = !is_held && has_prefix(id.as_str()) && version(def).is_some();

        if let Some(example) = self.described_like(id, record) {
            let basis = if example == id { Basis::Description } else { Basis::Likeness }(example.clone());
            if self.sources.evidence.definition(example).is_some_and(has_type_member) {
                return found(true, basis);
            }
            return if stands_alone && example == id { found(false, basis) } else { None };
        }
        let copies = || self.sources.evidence.objects(id).filter(|_| !has_prefix(id.as_str()));
        if let Some((copy, _)) = copies().find(|(_, object)| has_type_member(object)) {
            return found(true, Basis::Description(copy.clone()));
        } else if copies().next().is_some() && self.sources.level.follows_more_conventions {
            return None;
        }
        let is_template = is_held && ["Spec", "Template"].iter().any(|end| short(id).ends_with(end));
        let convention = if metadata(record).is_some() && !is_template {
            "it has standard metadata"
        } else if stands_alone {
            "no other message of its API holds it"
        } else if meta_name(id.as_str()).is_some_and(|name| name.ends_with("Options")) {
            "a request's options are a kind"
        } else {
            return None;
        };
        found(true, Basis::Convention(convention))
    }

    /// The message whose definition shows whether this one is a kind: itself, or else the closest one with the same
    /// name and fields.
    fn described_like(&self, id: &TypeId, record: &Record) -> Option<&'a TypeId> {
        let names = |record: &Record| record.fields.iter().map(|field| field.name.clone()).collect::<HashSet<_>>();
        let alike = self.described.get(short(id))?.iter().rev().filter(|(_, other)| names(other) == names(record));
        alike.map(|(other, _)| *other).max_by_key(|other| closeness(other, id))
    }
}

fn has_type_member(record: &Record) -> bool {
    record.fields.iter().any(|field| TYPE_MEMBERS.contains(&field.name.as_str()))
}

/// Which of the standard types a record has as its `metadata`.
fn metadata(record: &Record) -> Option<&str> {
    let Type::Named(id) = &record.fields.iter().find(|field| field.name == "metadata")?.ty else { return None };
    meta_name(id.as_str()).filter(|name| matches!(*name, "ObjectMeta" | "ListMeta"))
}

/// A package such as `io.k8s.api.apps.v1beta1`, as its API's part and its version.
fn version(def: &TypeDef) -> Option<(&str, &str)> {
    let Package::Dotted(package) = &def.package else { return None };
    let (api, version) = package.rsplit_once('.')?;
    is_version(version).then_some((api, version))
}

pub fn apply(proto: &mut Model, sources: &Sources<'_>, kinds: Vec<Enveloped>, guesses: &mut Guesses) {
    let json = sources.json;
    let groups = Groups::new(json);
    for Enveloped { id, names_its_type, basis } in kinds {
        let Some(def) = proto.types.get_mut(&id) else { continue };
        let resource = if json.types.contains_key(&id) { None } else { groups.resource(&id, def) };
        if super::message(def).is_none_or(has_type_member) {
            continue;
        }
        guesses.follow(About(&id, def, None), &Fact::Kind, &basis);
        let Kind::Record(record) = &mut def.kind else { continue };
        record.proto.get_or_insert_default().envelope = true;
        let fact = match names_its_type {
            true => "`apiVersion` and `kind` are in JSON, and on the wire in the envelope",
            false => "its envelope has an empty type",
        };
        def.inferred.push(basis.inference(fact.to_owned()));
        if names_its_type {
            let members = TYPE_MEMBERS.iter().zip(TYPE_MEMBER_DOCS).map(|(name, doc)| Field {
                doc: doc.to_owned(),
                ..Field::new(name, Type::Scalar(Scalar::String), Presence::Optional, def.origin.clone())
            });
            record.fields.splice(..0, members);
        }
        if let Some((resource, why)) = resource.filter(|_| metadata(record).is_some()) {
            def.resource = Some(resource);
            def.inferred.push(why);
        }
    }
}

/// The resources that definitions declare, by their packages without the version.
struct Groups<'a>(HashMap<&'a str, Vec<(&'a TypeId, &'a Resource)>>);

impl<'a> Groups<'a> {
    fn new(json: &'a Model) -> Self {
        let mut groups: HashMap<&str, Vec<_>> = HashMap::new();
        for (id, def) in json.types.iter().filter(|(id, _)| meta_name(id.as_str()).is_none()) {
            if let (Some(resource), Some((api, _))) = (&def.resource, version(def)) {
                groups.entry(api).or_default().push((id, resource));
            }
        }
        Self(groups)
    }

    /// A message's resource. Its package does not give its API group, so that is taken from another version of the API.
    fn resource(&self, id: &TypeId, def: &TypeDef) -> Option<(Resource, Inference)> {
        let (api, version) = version(def)?;
        let known = self.0.get(api)?;
        let (example, model) = known.iter().find(|(other, _)| short(other) == short(id)).or(known.first())?;
        let same_kind = if short(example) == short(id) { (*model).clone() } else { Resource::default() };
        let resource = Resource {
            group: model.group.clone(),
            version: version.to_owned(),
            kind: short(id).to_owned(),
            ..same_kind
        };
        Some((resource, Basis::Likeness((*example).clone()).inference(format!("its API group is `{}`", model.group))))
    }
}
