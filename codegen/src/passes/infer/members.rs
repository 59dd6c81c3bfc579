//! Renames fields to their JSON members, and flattens embedded messages into their parents.

use std::collections::HashSet;

use super::{
    Sources,
    conventions::{self, Embedding},
    embeddable,
    evidence::{InJson, MAX_EMBEDDING},
    facts::{Basis, Fact},
    guesses::{About, Guesses},
    messages,
};
use crate::{
    diagnostic::Diagnostics,
    model::{Embedded, Field, Inference, Kind, Model, Record, TypeId},
};

pub fn apply(proto: &mut Model, sources: &Sources<'_>, guesses: &mut Guesses, diagnostics: &mut Diagnostics) {
    let embedding = Embedding::survey(proto, sources);
    let mut flattener = Flattener { proto, sources, embedding, guesses, diagnostics };
    let flattened = messages(proto).map(|(id, _, record)| {
        let mut flat =
            Flat { taken: record.fields.iter().map(|field| field.name.clone()).collect(), ..Flat::default() };
        flattener.add_fields(&mut flat, &mut vec![id], record, &[]);
        (id.clone(), flat)
    });
    let changed: Vec<(TypeId, Flat)> = flattened.filter(|(_, flat)| !flat.inferred.is_empty()).collect();
    for (id, mut flat) in changed {
        let Some(def) = proto.types.get_mut(&id) else { continue };
        let Kind::Record(record) = &mut def.kind else { continue };
        flat.fields.iter_mut().for_each(|field| field.aliases.retain(|alias| !flat.taken.contains(alias)));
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

struct Flattener<'a> {
    proto: &'a Model,
    sources: &'a Sources<'a>,
    embedding: Embedding,
    guesses: &'a mut Guesses,
    diagnostics: &'a mut Diagnostics,
}

impl<'a> Flattener<'a> {
    /// Adds the fields of `record`. `owners` has the messages from the outermost down to it, and `within` the field
    /// numbers between them.
    fn add_fields(&mut self, flat: &mut Flat, owners: &mut Vec<&'a TypeId>, record: &'a Record, within: &[u32]) {
        let (outer, owner) = (owners[0], owners[owners.len() - 1]);
        for field in &record.fields {
            let about = About(owner, &self.proto.types[owner], Some(field));
            let mut moved = field.clone();
            let Some(wire) = &mut moved.proto else { continue };
            wire.within = within.to_vec();
            let Some((fact, basis)) = self.decide(outer, about, field) else {
                flat.fields.push(moved);
                continue;
            };
            match (&fact, embeddable(self.proto, field)) {
                (Fact::Name(name), _) if flat.taken.insert(name.clone()) => {
                    flat.inferred.push(basis.inference(format!("`{}` is `{name}` in JSON", field.name)));
                    self.guesses.follow(about, &fact, &basis);
                    moved.name.clone_from(name);
                }
                (Fact::Inlined, Some((id, inner)))
                    if within.len() < MAX_EMBEDDING && !owners.contains(&id) && flat.take_names(field, inner) =>
                {
                    flat.inferred.push(basis.inference(format!("`{}` is inlined in JSON", field.name)));
                    self.guesses.follow(about, &fact, &basis);
                    self.guesses.note_inlining(id, outer);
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
                (Fact::Name(_), _) => {
                    basis.refuse(&fact, &about.name(), "another field has that name", self.diagnostics)
                }
                (_, inner) => {
                    let need = match inner {
                        Some(_) => {
                            "its members would clash with those of the outer message, or it would be inlined in itself"
                        }
                        None => "it must be an optional message that is an object and has no oneof",
                    };
                    basis.refuse(&fact, &about.name(), need, self.diagnostics);
                }
            }
            flat.fields.push(moved);
        }
    }

    /// Whether a field is inlined or renamed, and why.
    fn decide(&mut self, outer: &TypeId, about: About<'_>, field: &Field) -> Option<(Fact, Basis)> {
        let About(owner, ..) = about;
        let stated = self.sources.stated.field(owner, field);
        let found = match (stated, self.sources.stated.name(owner, field)) {
            (Some(inlined @ (Fact::Inlined, _)), _) => Some(inlined),
            (_, Some(name)) => Some(name),
            // The config says what the field holds, and nothing of its name. So an inferred name still applies.
            (Some((stated, _)), None) => self
                .find(outer, about, field, &mut drop)
                .filter(|(fact, basis)| *fact != Fact::Inlined && !(stated == Fact::Plain && basis.is_guess())),
            (None, None) => {
                let mut doubts = Vec::new();
                let found = self.find(outer, about, field, &mut |doubt| doubts.push(doubt));
                doubts.into_iter().for_each(|doubt| self.guesses.doubt(about, doubt));
                found
            }
        };
        found.filter(|(fact, _)| !matches!(fact, Fact::Name(name) if *name == field.name))
    }

    /// As [`Self::decide`], without the config. `doubt` is called with a fact that may hold and is not applied.
    fn find(
        &self,
        outer: &TypeId,
        About(owner, def, _): About<'_>,
        field: &Field,
        doubt: &mut dyn FnMut(Fact),
    ) -> Option<(Fact, Basis)> {
        let Sources { evidence, level, .. } = self.sources;
        let is_go = self.sources.is_go(owner);
        let inner = embeddable(self.proto, field).map(|(id, _)| id).filter(|id| is_go && self.sources.is_go(id));
        let may_be_inlined = inner.is_some_and(|id| conventions::may_be_embedded(field, id));

        if let Some(seen) = evidence.field(outer, owner, field).filter(|each| is_go || each.owner == *owner) {
            let is_sure = seen.owner == *owner && !seen.is_uncertain;
            let basis = if is_sure { Basis::Description } else { Basis::Likeness }(seen.seen_in.clone());
            let InJson::Member(name) = &seen.place else { return Some((Fact::Inlined, basis)) };
            if seen.is_uncertain && !level.follows_more_conventions {
                doubt(Fact::Name(name.clone()));
                return None;
            }
            if may_be_inlined && *name == field.name && (!is_sure || evidence.is_from_gateway(&seen.seen_in)) {
                doubt(Fact::Inlined);
            }
            return Some((Fact::Name(name.clone()), basis));
        }
        if !is_go {
            return None;
        }
        let further =
            |id| self.embedding.convention_at_level_2(owner, def, field, id).filter(|_| level.follows_more_conventions);
        if let Some(convention) =
            inner.and_then(|id| self.embedding.convention(owner, field, id).or_else(|| further(id)))
        {
            return Some((Fact::Inlined, Basis::Convention(convention)));
        }
        let renamed = conventions::member_name(field).map(|(fact, convention)| (fact, Basis::Convention(convention)));
        if may_be_inlined {
            doubt(Fact::Inlined);
        } else if renamed.is_none() && conventions::may_be_renamed(field) {
            doubt(Fact::Name(String::new()));
        }
        renamed
    }
}

impl Flat {
    /// Replaces a field's name with those of its message's fields, if none of them is taken.
    fn take_names(&mut self, field: &Field, inner: &Record) -> bool {
        let free = inner.fields.iter().all(|each| each.name == field.name || !self.taken.contains(&each.name));
        if free {
            self.taken.remove(&field.name);
            self.taken.extend(inner.fields.iter().map(|each| each.name.clone()));
        }
        free
    }
}
