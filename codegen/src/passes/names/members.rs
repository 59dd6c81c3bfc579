//! Names what is inside one type.

use super::{
    Overrides, case, reserved,
    scope::{Claim, Scope},
};
use crate::model::{Enum, EnumValue, Field, Kind, Record, Rest, Service, Shape, TypeDef, Union};

pub fn name_type(def: &mut TypeDef, overrides: &mut Overrides<'_>) {
    match &mut def.kind {
        Kind::Record(record) => name_record(record, overrides),
        Kind::Enum(values) => name_enum(values, def.proto_name.as_deref(), overrides),
        Kind::Union(union) => name_union(union, overrides),
        Kind::Alias(_) | Kind::Builtin(_) => {}
    }
}

pub fn name_methods(service: &mut Service) {
    let claims: Vec<Claim> = service.methods.iter().map(|method| Claim::new(&method.name, 0)).collect();
    let rust = Scope::default().settle(&claims, method_ident);
    let typescript = Scope::default().settle(&claims, case::camel);
    for ((method, rust), typescript) in service.methods.iter_mut().zip(rust).zip(typescript) {
        (method.rust, method.typescript) = (rust, typescript);
    }
}

fn field_ident(text: &str) -> String {
    reserved::field(case::snake(text))
}

fn variant_ident(text: &str) -> String {
    reserved::variant(case::pascal(text))
}

/// A tonic client has these methods of its own.
fn method_ident(text: &str) -> String {
    const CLIENT: &str = "new connect clone with_origin with_interceptor send_compressed accept_compressed \
        max_decoding_message_size max_encoding_message_size";
    let ident = field_ident(text);
    if CLIENT.split(' ').any(|each| each == ident) { ident + "_call" } else { ident }
}

fn name_record(record: &mut Record, overrides: &mut Overrides<'_>) {
    let (canonical, shape) = (record.json.canonical, record.shape);
    for field in &mut record.fields {
        field.typescript = reserved::property(&field.name);
    }
    for oneof in &record.oneofs {
        let members = record.fields.iter_mut().filter(|field| field.oneof.as_ref() == Some(&oneof.name));
        let slots = members.map(|field| (field_claim(field, canonical), &mut field.rust));
        overrides.settle(slots.collect(), variant_ident);
    }
    let plain = record.fields.iter_mut().filter(|field| field.oneof.is_none());
    let plain = plain.map(|field| (field_claim(field, canonical), &mut field.rust));
    let oneofs = record.oneofs.iter_mut().map(|oneof| (Claim::new(&oneof.name, 0), &mut oneof.rust));
    let rest = record.rest.iter_mut().map(|rest| (rest_claim(rest, shape), &mut rest.rust));
    overrides.settle(plain.chain(oneofs).chain(rest).collect(), field_ident);
}

/// Where JSON names derive from protobuf's, the declared name is the one that people know.
fn field_claim(field: &Field, canonical: bool) -> Claim {
    let claim = Claim::new(&field.name, 0);
    match &field.proto {
        Some(proto) if proto.extension => {
            let last = proto.name.rsplit('.').next().unwrap_or_default();
            Claim { candidates: vec![last.to_owned(), proto.name.clone()], rank: 1, ..claim }
        }
        Some(proto) if canonical => Claim { candidates: vec![proto.name.clone()], ..claim },
        _ => claim,
    }
}

fn rest_claim(rest: &Rest, shape: Shape) -> Claim {
    let Some(pattern) = &rest.pattern else {
        let names =
            if shape == Shape::Tuple { ["rest", "rest items"] } else { ["additional properties", "other members"] };
        return Claim { key: "*".to_owned(), candidates: names.map(str::to_owned).to_vec(), rank: 2 };
    };
    let text = pattern.trim_start_matches('^');
    let literal = text.split(|each: char| !each.is_ascii_alphanumeric()).next().unwrap_or_default();
    let literal = (!literal.is_empty()).then(|| format!("{literal} properties"));
    Claim {
        key: pattern.clone(),
        candidates: literal.into_iter().chain(["pattern properties".to_owned()]).collect(),
        rank: 2,
    }
}

fn name_enum(values: &mut Enum, proto_name: Option<&str>, overrides: &mut Overrides<'_>) {
    let prefix = proto_name.and_then(|name| name.rsplit('.').next()).map(|name| case::words(name) + "_");
    let slots = values.values.iter_mut().map(|value| (value_claim(value, prefix.as_deref()), &mut value.ident));
    overrides.settle(slots.collect(), variant_ident);
}

/// Protobuf's values repeat their enum's name only because they share their parent's scope.
fn value_claim(value: &EnumValue, prefix: Option<&str>) -> Claim {
    let mut claim = Claim::new(&value.name, 0);
    if let Some(short) = prefix.and_then(|prefix| Some(case::words(&value.name).strip_prefix(prefix)?.to_owned()))
        && short.starts_with(|first: char| first.is_ascii_alphabetic())
    {
        claim.candidates.insert(0, short);
        claim.rank = 1;
    }
    claim
}

fn name_union(union: &mut Union, overrides: &mut Overrides<'_>) {
    let slots = union.variants.iter_mut().enumerate().map(|(rank, variant)| {
        let mut claim = Claim::new(&variant.name, rank);
        claim.candidates.extend(["other", "further"].map(|word| format!("{word} {}", variant.name)));
        (claim, &mut variant.ident)
    });
    overrides.settle(slots.collect(), variant_ident);
}
