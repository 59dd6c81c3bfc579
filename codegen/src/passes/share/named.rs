//! Finds the copies of types that a schema names.

use std::collections::{BTreeMap, HashMap};

use heck::ToSnakeCase;

use super::{
    Copies, Unnamed,
    structure::{Structure, alike},
};
use crate::model::{Kind, Model, TypeDef, TypeId};

/// From this many members or values on, having the same structure is no coincidence.
const TELLING_SIZE: usize = 4;

pub(super) fn run(model: &mut Model, unnamed: &mut Unnamed) {
    let is_original = |id: &TypeId, def: &TypeDef| {
        let has_members = matches!(def.kind, Kind::Record(_) | Kind::Enum(_) | Kind::Union(_));
        has_members
            && def.naming.places.is_empty()
            && def.resource.is_none()
            && def.proto_name.is_none()
            && !def.deprecated
            && !unnamed.has(id)
    };
    if unnamed.ids.is_empty() {
        return;
    }
    let described = model.types.iter().filter(|(_, def)| def.proto_name.is_none());
    let structures: HashMap<&TypeId, Structure> = described.map(|(id, def)| (id, Structure::of(def))).collect();
    let mut originals: HashMap<&str, Vec<&TypeId>> = HashMap::new();
    for (id, _) in model.types.iter().filter(|(id, def)| is_original(id, def)) {
        originals.entry(&structures[id].text).or_default().push(id);
    }

    let (named, mut copies) = (NamedTypes { model, unnamed, structures: &structures }, Copies::default());
    for places in alike(model, unnamed) {
        let candidates = originals.get(structures[&places[0]].text.as_str()).map_or(&[][..], Vec::as_slice);
        let Some(original) = named.original(&places, candidates) else { continue };
        for place in places {
            if let Some(pairs) = named.pairs(&place, original) {
                copies.all.extend(pairs.into_iter().filter(|(inner, _)| !copies.outermost.contains_key(inner)));
                copies.outermost.insert(place, original.clone());
            }
        }
    }
    copies.apply(model, unnamed);
}

struct NamedTypes<'a> {
    model: &'a Model,
    unnamed: &'a Unnamed,
    structures: &'a HashMap<&'a TypeId, Structure>,
}

impl NamedTypes<'_> {
    /// The one named type that has these places' structure, and is plainly what they mean.
    fn original<'c>(&self, places: &[TypeId], candidates: &[&'c TypeId]) -> Option<&'c TypeId> {
        let has_structure = |candidate: &&TypeId| places.iter().all(|place| self.pairs(place, candidate).is_some());
        let same: Vec<&TypeId> = candidates.iter().copied().filter(has_structure).collect();
        let is_meant = |candidate: &&TypeId| {
            let naming = places.iter().filter(|place| names(&self.model.types[*place], &self.model.types[*candidate]));
            2 * naming.count() >= places.len()
        };
        match (&same[..], &Vec::from_iter(same.iter().copied().filter(is_meant))[..]) {
            (_, [only]) => Some(only),
            ([only], _) if size(&self.model.types[*only]) >= TELLING_SIZE => Some(only),
            _ => None,
        }
    }

    /// If a place has a named type's structure, each unnamed type in it with its counterpart.
    fn pairs(&self, place: &TypeId, original: &TypeId) -> Option<BTreeMap<TypeId, TypeId>> {
        let (mut pairs, mut pending) = (BTreeMap::new(), vec![(place, original)]);
        while let Some((copy, original)) = pending.pop() {
            if copy == original || pairs.get(copy) == Some(original) {
                continue;
            }
            let (ours, theirs) = (self.structures.get(copy)?, self.structures.get(original)?);
            if !self.unnamed.may_take_name(copy)
                || ours.text != theirs.text
                || defaults_differ(&self.model.types[copy], &self.model.types[original])
                || pairs.insert(copy.clone(), original.clone()).is_some()
            {
                return None;
            }
            pending.extend(ours.parts.iter().zip(&theirs.parts));
        }
        Some(pairs)
    }
}

/// Whether the named type would offer a default that the place contradicts.
fn defaults_differ(place: &TypeDef, named: &TypeDef) -> bool {
    let (Kind::Record(place), Kind::Record(named)) = (&place.kind, &named.kind) else { return false };
    named.fields.iter().filter(|field| field.default.is_some()).any(|field| {
        place.fields.iter().any(|own| own.name == field.name && own.default.is_some() && own.default != field.default)
    })
}

/// Whether a place's member or title ends as a type's name does, or the other way round, or both have one description.
fn names(place: &TypeDef, named: &TypeDef) -> bool {
    let words = |text: &str| format!("_{}", text.to_snake_case());
    let name = words(&named.naming.candidates[0]);
    let own = place.naming.places.iter().flat_map(|place| place.path.last().into_iter().chain(&place.title));
    let member_count = size(named);
    let is_alike = |own: String| own.ends_with(&name) || (name.ends_with(&own) && member_count > 1);
    own.map(|text| words(text)).any(is_alike) || (!named.doc.is_empty() && named.doc == place.doc)
}

fn size(def: &TypeDef) -> usize {
    match &def.kind {
        Kind::Record(record) => record.fields.len(),
        Kind::Enum(listed) => listed.values.len(),
        // Unions of plain strings, numbers and so on are often equal by coincidence, so only named variants count.
        Kind::Union(union) => union.variants.iter().filter(|variant| variant.ty.named().is_some()).count(),
        Kind::Alias(_) | Kind::Builtin(_) => 0,
    }
}
