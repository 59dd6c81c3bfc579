//! Names what is inside one type.

use super::{
    case,
    namespace::{Claim, Namespace, Style},
    overrides::Overrides,
    reserved,
};
use crate::{
    diagnostic::{Diagnostic, Diagnostics},
    level::Level,
    model::{Enum, EnumValue, Field, Kind, Record, Rest, Service, Shape, TypeDef, Union},
    passes::customize::Custom,
};

/// The Rust names inside one type, in the model's order.
#[derive(Default)]
pub struct MemberNames {
    /// For fields, values or variants.
    pub members: Vec<String>,
    pub rests: Vec<String>,
    pub oneofs: Vec<String>,
}

pub fn in_rust(def: &TypeDef, custom: &Custom<'_>, level: Level, diagnostics: &mut Diagnostics) -> MemberNames {
    let chosen = custom.settings.as_ref().map(|(settings, origin)| (settings.rename.clone(), origin.join("rename")));
    let (rename, origin) = chosen.unwrap_or_default();
    let (mut names, mut overrides) =
        (MemberNames::default(), Overrides::new(rename, origin, style(level), diagnostics));
    match &def.kind {
        Kind::Record(record) => names = name_record(record, &mut overrides),
        Kind::Enum(values) => names.members = name_enum(values, def.proto_name.as_deref(), &mut overrides),
        Kind::Union(union) => names.members = name_union(union, &mut overrides),
        Kind::Alias(_) | Kind::Builtin(_) => {}
    }
    overrides.finish();
    names
}

pub fn rust_methods(service: &Service, level: Level) -> Vec<String> {
    name_methods(service, method_ident, level)
}

/// grpc-js puts each method on its client, where it would replace one that the client has already.
pub fn typescript_methods(service: &Service, level: Level, diagnostics: &mut Diagnostics) -> Vec<String> {
    if level.spares_client_methods {
        let spare = |text: &str| {
            let ident = case::camel(text);
            if is_client_method(&ident) { ident + "Call" } else { ident }
        };
        return name_methods(service, spare, level);
    }
    let names = name_methods(service, case::camel, level);
    for name in names.iter().filter(|name| is_client_method(name)) {
        let message = format!("in TypeScript, `{name}` of `{}` replaces a method of grpc-js's client", service.name);
        diagnostics.push(Diagnostic::note(&service.origin, message, format!("API level 2 names it `{name}Call`")));
    }
    names
}

fn is_client_method(ident: &str) -> bool {
    // An object with a `then` cannot be the result of a promise.
    const CLIENT: &str = "close getChannel waitForReady makeUnaryRequest makeClientStreamRequest \
        makeServerStreamRequest makeBidiStreamRequest checkOptionalUnaryResponseArguments checkMetadataAndOptions \
        constructor prototype then";
    CLIENT.split(' ').any(|each| each == ident)
}

fn name_methods(service: &Service, case: fn(&str) -> String, level: Level) -> Vec<String> {
    let claims: Vec<Claim> = service.methods.iter().map(|method| Claim::new(&method.name, 0)).collect();
    Namespace::default().settle(&claims, case, style(level))
}

fn style(level: Level) -> Style {
    if level.plain_names { Style::Members } else { Style::Capped }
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

fn name_record(record: &Record, overrides: &mut Overrides<'_>) -> MemberNames {
    let claims_in = |oneof: Option<&String>| {
        let fields = record.fields.iter().enumerate().filter(move |(_, field)| field.oneof.as_ref() == oneof);
        fields.map(|(position, field)| (position, field_claim(field, record.json.canonical))).unzip()
    };
    let mut members = vec![String::new(); record.fields.len()];
    let mut fill = |positions: Vec<usize>, names: Vec<String>| {
        positions.into_iter().zip(names).for_each(|(position, name)| members[position] = name);
    };
    for oneof in &record.oneofs {
        let (positions, claims) = claims_in(Some(&oneof.name));
        fill(positions, overrides.settle(claims, variant_ident));
    }
    let (positions, mut claims): (Vec<usize>, Vec<Claim>) = claims_in(None);
    claims.extend(record.oneofs.iter().map(|oneof| Claim::new(&oneof.name, 0)));
    claims.extend(record.rest.iter().map(|rest| rest_claim(rest, record.shape)));
    let mut names = overrides.settle(claims, field_ident);
    let rests = names.split_off(positions.len() + record.oneofs.len());
    let oneofs = names.split_off(positions.len());
    fill(positions, names);
    MemberNames { members, rests, oneofs }
}

/// In ProtoJSON the JSON name is derived, so a field is named after its name in the `.proto` file.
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

fn name_enum(values: &Enum, proto_name: Option<&str>, overrides: &mut Overrides<'_>) -> Vec<String> {
    let style = overrides.style;
    let prefix = proto_name.and_then(|name| name.rsplit('.').next()).map(|name| case::words(&style.text(name)) + "_");
    overrides
        .settle(values.values.iter().map(|value| value_claim(value, prefix.as_deref(), style)).collect(), variant_ident)
}

/// Asks for an enum value's name without `prefix`: `COLOR_RED` in the enum `Color` becomes `Red`.
fn value_claim(value: &EnumValue, prefix: Option<&str>, style: Style) -> Claim {
    let mut claim = Claim::new(&value.name, 0);
    claim.candidates.splice(0..0, value.label.clone());
    if let Some(short) =
        prefix.and_then(|prefix| Some(case::words(&style.text(&value.name)).strip_prefix(prefix)?.to_owned()))
        && short.starts_with(|first: char| first.is_ascii_alphabetic())
    {
        claim.candidates.insert(0, short);
        claim.rank = 1;
    }
    claim
}

fn name_union(union: &Union, overrides: &mut Overrides<'_>) -> Vec<String> {
    let claims = union.variants.iter().enumerate().map(|(rank, variant)| {
        let mut claim = Claim::new(&variant.name, rank);
        claim.candidates.extend(["other", "further"].map(|word| format!("{word} {}", variant.name)));
        claim
    });
    overrides.settle(claims.collect(), variant_ident)
}
