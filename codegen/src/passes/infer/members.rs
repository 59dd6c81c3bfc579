//! Renames fields to their JSON members, and flattens embedded messages into their parents.

use std::collections::HashSet;

use super::{
    by_convention, by_definition, conventions, embeddable,
    evidence::{Evidence, MAX_EMBEDDING, Place},
    messages,
};
use crate::model::{Embedded, Field, Inference, Kind, Model, Record, Shape, TypeId};

pub fn apply(proto: &mut Model, evidence: &Evidence) {
    let witnesses = Witnesses { proto, evidence, embedded_types: conventions::embedded_types(proto) };
    let objects = messages(proto).filter(|(_, _, record)| record.shape == Shape::Object);
    let flattened = objects.map(|(id, _, record)| {
        let mut flat =
            Flat { taken: record.fields.iter().map(|field| field.name.clone()).collect(), ..Flat::default() };
        witnesses.add_fields(&mut flat, &mut vec![id], record, &[]);
        (id.clone(), flat)
    });
    let changed: Vec<(TypeId, Flat)> = flattened.filter(|(_, flat)| !flat.inferred.is_empty()).collect();
    for (id, flat) in changed {
        let Some(def) = proto.types.get_mut(&id) else { continue };
        let Kind::Record(record) = &mut def.kind else { continue };
        record.fields = flat.fields;
        record.proto.get_or_insert_default().embedded = flat.embedded;
        def.inferred.extend(flat.inferred);
    }
}

/// One message as JSON has it.
#[derive(Default)]
struct Flat {
    fields: Vec<Field>,
    embedded: Vec<Embedded>,
    inferred: Vec<Inference>,
    /// No change is made that would give two fields one name.
    taken: HashSet<String>,
}

struct Witnesses<'a> {
    proto: &'a Model,
    evidence: &'a Evidence,
    embedded_types: HashSet<TypeId>,
}

impl<'a> Witnesses<'a> {
    /// Adds the fields of the last of `owners`, which the others hold at the numbers in `within`.
    fn add_fields(&self, flat: &mut Flat, owners: &mut Vec<&'a TypeId>, record: &'a Record, within: &[u32]) {
        for field in &record.fields {
            let mut moved = field.clone();
            let Some(wire) = &mut moved.proto else { continue };
            wire.within = within.to_vec();
            match (self.place(owners[0], owners[owners.len() - 1], field), embeddable(self.proto, field)) {
                (Some((Place::Inlined, why)), Some((id, inner)))
                    if within.len() < MAX_EMBEDDING && !owners.contains(&id) && flat.take_names(field, inner) =>
                {
                    flat.inferred.push(why);
                    flat.embedded.push(Embedded {
                        name: wire.name.clone(),
                        number: wire.number,
                        within: within.to_vec(),
                    });
                    owners.push(id);
                    self.add_fields(flat, owners, inner, &[within, &[wire.number]].concat());
                    owners.pop();
                    continue;
                }
                (Some((Place::Member(name), why)), _) if flat.taken.insert(name.clone()) => {
                    flat.inferred.push(why);
                    moved.name = name;
                }
                _ => {}
            }
            flat.fields.push(moved);
        }
    }

    /// Where a field is in JSON, unless it is a member of the same name.
    fn place(&self, outer: &TypeId, owner: &TypeId, field: &Field) -> Option<(Place, Inference)> {
        let fact = |place: &Place| match place {
            Place::Member(name) => format!("`{}` is `{name}` in JSON", field.name),
            Place::Inlined => format!("`{}` is inlined in JSON", field.name),
        };
        if let Some(sighting) = self.evidence.field(outer, owner, field) {
            let unchanged = matches!(&sighting.place, Place::Member(name) if *name == field.name);
            return (!unchanged)
                .then(|| (sighting.place.clone(), by_definition(fact(&sighting.place), &sighting.seen_in)));
        }
        let (place, convention) = match embeddable(self.proto, field) {
            Some((id, _)) if conventions::is_part_of(owner, field, id) => {
                (Place::Inlined, "a type whose name extends its owner's, or the reverse, is embedded")
            }
            Some((id, _)) if self.embedded_types.contains(id) && conventions::is_named_after(field, id) => {
                (Place::Inlined, "comments show that Go embeds this type")
            }
            _ => conventions::member_name(field).map(|(name, convention)| (Place::Member(name), convention))?,
        };
        let why = by_convention(fact(&place), convention);
        Some((place, why))
    }
}

impl Flat {
    /// Trades a field's name for those of its message's fields, if they are all free.
    fn take_names(&mut self, field: &Field, inner: &Record) -> bool {
        let free = inner.fields.iter().all(|each| each.name == field.name || !self.taken.contains(&each.name));
        if free {
            self.taken.remove(&field.name);
            self.taken.extend(inner.fields.iter().map(|each| each.name.clone()));
        }
        free
    }
}
