//! Finds the fields whose scalars JSON spells in its own way: JSON held as text, and quoted integers.

use super::{
    Sources,
    facts::{Basis, Fact},
    guesses::{About, Guesses},
    messages, reshape,
};
use crate::{
    diagnostic::Diagnostics,
    model::{Digits, Field, JsonKinds, Kind, Model, Scalar, Type, TypeDef},
};

pub fn apply(proto: &mut Model, sources: &Sources<'_>, guesses: &mut Guesses, diagnostics: &mut Diagnostics) {
    let mut changes = Vec::new();
    for (id, def, record) in messages(proto) {
        for (index, field) in record.fields.iter().enumerate() {
            let about = About(id, def, Some(field));
            let Some((fact, basis)) = decide(sources, about, field, guesses) else { continue };
            let mut changed = field.clone();
            match respell(&mut changed, &fact) {
                Ok(said) => {
                    guesses.follow(about, &fact, &basis);
                    changes.push((id.clone(), index, changed, basis.inference(format!("`{}` {said}", field.name))));
                }
                Err(need) => basis.refuse(&fact, &about.name(), need, diagnostics),
            }
        }
    }
    for (id, index, field, why) in changes {
        if let Some(TypeDef { kind: Kind::Record(record), inferred, .. }) = proto.types.get_mut(&id) {
            record.fields[index] = field;
            inferred.push(why);
        }
    }
}

fn decide(sources: &Sources<'_>, about: About<'_>, field: &Field, guesses: &mut Guesses) -> Option<(Fact, Basis)> {
    let About(id, ..) = about;
    if let Some(stated) = sources.stated.field(id, field) {
        return Some(stated).filter(|(fact, _)| matches!(fact, Fact::Raw | Fact::Number | Fact::Quoted));
    }
    let Type::Scalar(scalar) = field.ty.innermost() else { return None };
    let value = sources.evidence.value(id, Some(field));
    let kinds = value.map(|value| sources.json.json_kinds(&value.ty));
    // Go writes a number unless the field is tagged otherwise, whatever a gateway's document says.
    if scalar.is_64_bit() && sources.is_go(id) && kinds == Some(JsonKinds::STRING) {
        guesses.doubt(about, Fact::Quoted);
    }
    if *scalar != Scalar::Bytes {
        return None;
    }
    match value.zip(kinds) {
        Some((value, JsonKinds::NUMBER)) => return Some((Fact::Number, Basis::Description(value.seen_in.clone()))),
        Some((value, JsonKinds::ALL)) => {
            let counts = sources.is_go(id) || sources.level.schemas_reshape_any_message;
            return counts.then(|| (Fact::Raw, Basis::Description(value.seen_in.clone())));
        }
        Some((value, JsonKinds::STRING)) if !sources.evidence.is_from_gateway(&value.seen_in) => {}
        Some((_, JsonKinds::STRING)) | None if sources.is_go(id) => guesses.doubt(about, Fact::Raw),
        Some((_, JsonKinds::STRING)) | None => {}
        Some((value, _)) => return Some((Fact::Raw, Basis::Description(value.seen_in.clone()))),
    }
    None
}

/// Applies a fact, and puts it into words.
fn respell(field: &mut Field, fact: &Fact) -> Result<&'static str, &'static str> {
    match fact {
        Fact::Raw => reshape::hold(field, Scalar::RawJson).map(|()| "holds JSON as text"),
        Fact::Number => reshape::hold(field, Scalar::NumberText).map(|()| "holds a number as text"),
        _ if matches!(field.ty.innermost(), Type::Scalar(scalar) if scalar.is_64_bit()) => {
            field.digits = Digits::Quoted;
            Ok("is quoted in JSON")
        }
        _ => Err("it must hold 64-bit integers"),
    }
}
