//! Finds the messages that are not objects in JSON, such as one that wraps a list.

use std::collections::HashSet;

use super::{
    Sources, conventions,
    evidence::ValueSchema,
    facts::{Basis, Fact},
    guesses::{About, Guesses},
    message, messages, reshape,
};
use crate::{
    diagnostic::Diagnostics,
    kubernetes,
    model::{Builtin, JsonKinds, JsonRules, Kind, Model, Record, Scalar, Type, TypeDef, TypeId},
    passes::align::likeness::is_opaque,
};

/// What a message is in JSON, and why.
struct Decision {
    id: TypeId,
    fact: Fact,
    basis: Basis,
}

pub fn apply(proto: &mut Model, sources: &Sources<'_>, guesses: &mut Guesses, diagnostics: &mut Diagnostics) {
    let found = messages(proto).filter_map(|(id, def, record)| {
        let (fact, basis) = decide(proto, sources, About(id, def, None), record, guesses)?;
        Some(Decision { id: id.clone(), fact, basis })
    });
    let mut pending: Vec<Decision> = found.collect();
    // What a message can be depends on what its fields' messages are, so those go first.
    loop {
        let waiting: HashSet<TypeId> = pending.iter().map(|decision| decision.id.clone()).collect();
        let is_ready = |decision: &Decision| {
            let mut held = proto.types[&decision.id].parts().into_iter().filter_map(Type::held);
            !held.any(|id| waiting.contains(id))
        };
        let ready: Vec<Decision>;
        (ready, pending) = pending.into_iter().partition(is_ready);
        if ready.is_empty() {
            break;
        }
        ready.into_iter().for_each(|decision| apply_one(proto, sources, decision, guesses, diagnostics));
    }
    for Decision { id, fact, basis } in pending {
        basis.refuse(
            &fact,
            &About(&id, &proto.types[&id], None).name(),
            "its JSON would be defined in terms of itself",
            diagnostics,
        );
    }
}

fn decide(
    proto: &Model,
    sources: &Sources<'_>,
    about: About<'_>,
    record: &Record,
    guesses: &mut Guesses,
) -> Option<(Fact, Basis)> {
    let About(id, def, _) = about;
    let evidence = &sources.evidence;
    if let Some(stated) = sources.stated.message(id) {
        return Some(stated).filter(|(fact, _)| !matches!(fact, Fact::Kind | Fact::Plain));
    }
    if evidence.objects(id).next().is_some() {
        return None;
    }
    let value = evidence.value(id, None);
    if let Some(described) = value.and_then(|value| by_description(proto, sources, about, record, value)) {
        return Some(described);
    }
    let is_empty_object = evidence.definition(id).is_some();
    if !sources.is_go(id) || is_empty_object {
        return None;
    }
    let is_described = evidence.has_members(id);
    if let Some((_, seen_in)) = evidence.array(id).filter(|_| !is_described && conventions::is_one_list(record)) {
        return Some((Fact::OneField, Basis::Likeness(seen_in.clone())));
    }
    let usual = conventions::non_object(def, record);
    let further = conventions::non_object_at_level_2(proto, id, def, record);
    match usual.clone().or(further.clone().filter(|_| sources.level.follows_more_conventions)) {
        Some((fact, convention)) if !is_described => Some((fact, Basis::Convention(convention))),
        _ => {
            let doubt =
                usual.or(further).map(|(fact, _)| fact).or_else(|| conventions::possible_non_object(id, record));
            doubt.into_iter().for_each(|fact| guesses.doubt(about, fact));
            None
        }
    }
}

/// What a message is in JSON, given that a schema describes it as something other than an object with members.
fn by_description(
    proto: &Model,
    sources: &Sources<'_>,
    About(id, ..): About<'_>,
    record: &Record,
    ValueSchema { ty, seen_in }: &ValueSchema,
) -> Option<(Fact, Basis)> {
    let described = |fact| Some((fact, Basis::Description(seen_in.clone())));
    if is_opaque(sources.json, ty) {
        // A schema that takes anything is weak evidence: its author may just not have described the member.
        let counts =
            sources.is_go(id) || sources.level.schemas_reshape_any_message || sources.json.types.contains_key(id);
        if counts && conventions::wraps_bytes(proto, record) {
            return described(if record.fields[0].ty.named().is_some() { Fact::OneField } else { Fact::Raw });
        }
        let fact = conventions::choice(proto, id, record).filter(|_| counts && *ty == Type::Any)?;
        return Some((fact, Basis::Likeness(seen_in.clone())));
    }
    let kinds = sources.json.json_kinds(ty);
    match &record.fields[..] {
        [field] => match &field.ty {
            Type::Scalar(Scalar::String | Scalar::Bytes) if kinds == JsonKinds::NUMBER => described(Fact::Number),
            Type::Scalar(Scalar::Bytes) if kinds != JsonKinds::STRING => described(Fact::Raw),
            _ => described(Fact::OneField),
        },
        _ if reshape::is_int_or_string(record) => described(Fact::IntOrString),
        _ => reshape::choice(proto, id, record).ok().and_then(|_| described(Fact::OneOf)),
    }
}

fn apply_one(
    proto: &mut Model,
    sources: &Sources<'_>,
    decision: Decision,
    guesses: &mut Guesses,
    problems: &mut Diagnostics,
) {
    let Decision { id, fact, basis } = decision;
    let def = &proto.types[&id];
    let (about, Some(record)) = (About(&id, def, None), message(def)) else { return };
    let reshaped = match fact {
        Fact::OneField => reshape::bare(proto, record, None),
        Fact::Raw => reshape::bare(proto, record, Some(Scalar::RawJson)),
        Fact::Number => reshape::bare(proto, record, Some(Scalar::NumberText)),
        Fact::IntOrString if !reshape::is_int_or_string(record) => Err("it needs a `type`, an integer and a string"),
        _ => reshape::choice(proto, &id, record),
    };
    let mut reshaped = match reshaped {
        Ok(reshaped) => reshaped,
        Err(need) => return basis.refuse(&fact, &about.name(), need, problems),
    };
    reshaped.json = json_rules(sources, &id, &reshaped, &basis);
    guesses.follow(about, &fact, &basis);
    if sources.is_go(&id) && !conventions::is_one_list(record) {
        name_as_members(&mut reshaped);
    }

    let is_raw_extension = fact == Fact::Raw && sources.is_go(&id) && conventions::is_raw_extension(record);
    let said = match fact {
        Fact::OneField if conventions::is_one_list(record) => "it is a bare array in JSON",
        Fact::OneField => "it is its one field in JSON",
        Fact::Raw => "it is JSON held as bytes",
        Fact::Number => "it is a number held as text",
        _ => "it is one of its fields in JSON",
    };
    let Some(TypeDef { kind, inferred, .. }) = proto.types.get_mut(&id) else { return };
    *kind = if is_raw_extension { Kind::Builtin(Builtin::RawExtension) } else { Kind::Record(reshaped) };
    inferred.push(basis.inference(said.to_owned()));
}

/// These fields are not JSON members, but the generated code needs names for them. They get those that members would.
fn name_as_members(record: &mut Record) {
    let mut taken: HashSet<String> = record.fields.iter().map(|field| field.name.clone()).collect();
    for field in &mut record.fields {
        if let Some((Fact::Name(name), _)) = conventions::member_name(field)
            && taken.insert(name.clone())
        {
            field.name = name;
        }
    }
}

/// The JSON rules of a message that is not an object. If it is one 64-bit integer, it is written as a string when the
/// config, its description or else its package says so.
fn json_rules(sources: &Sources<'_>, id: &TypeId, record: &Record, basis: &Basis) -> JsonRules {
    let unquoted = if sources.is_go(id) { JsonRules::KUBERNETES } else { JsonRules::PLAIN };
    let [field] = &record.fields[..] else { return unquoted };
    if !matches!(field.ty.innermost(), Type::Scalar(scalar) if scalar.is_64_bit()) {
        return unquoted;
    }
    let is_quoted = match (sources.stated.field(id, field), sources.evidence.value(id, Some(field))) {
        (Some((fact, _)), _) => fact == Fact::Quoted,
        (None, Some(value)) if !basis.is_guess() && !kubernetes::has_prefix(id.as_str()) => {
            sources.json.json_kinds(&value.ty).has(JsonKinds::STRING)
        }
        (None, _) => record.json.canonical,
    };
    if is_quoted { JsonRules::PROTOJSON } else { unquoted }
}
