//! Protobuf codecs. Each message gets straight-line code, which JavaScript engines compile well.

mod choice;
mod read;
mod write;

use super::{
    scope::{Scope, builtin, has_envelope, is_message, prefixed},
    syntax::{Code, entry, function, member, object, rt, text, ts, word},
};
use crate::{
    model::{Builtin, Embedded, Enum, Field, Kind, Record, Scalar, Shape, Type, TypeId},
    plan::{
        Planned,
        typescript::{is_digits, property},
    },
};

pub fn items(scope: Scope, def: Planned<'_>) -> Vec<Code> {
    if !is_message(def) {
        return Vec::new();
    }
    let mut items = Vec::from(functions(def));
    match def.kind {
        Kind::Record(record) => {
            items.extend(has_envelope(def).then(|| envelope(def, record)).into_iter().flatten());
            items.extend([read::message(scope, def, record), write::message(scope, def, record)]);
            items.extend(record.cases().map(|cases| choice::split(scope, def, record, &cases)));
        }
        Kind::Builtin(which) => items.extend([("read", "Read"), ("write", "Write")].map(|(verb, ty)| {
            let ty = rt!("#<#>", word(ty), prefixed("", def));
            ts!("export const #: # = #;", prefixed(verb, def), ty, builtin(verb, *which))
        })),
        Kind::Enum(_) | Kind::Union(_) | Kind::Alias(_) => {}
    }
    items.extend(def.proto_name.as_ref().map(|name| descriptor(def, name)));
    items
}

fn functions(def: Planned<'_>) -> [Code; 2] {
    [
        decoder(def, "decode", rt!("decode(#, bytes)", prefixed("read", def))).doc("Reads protobuf.", def.deprecated),
        encoder(def, "encode", rt!("encode(#, value)", prefixed("write", def))).doc("Writes protobuf.", def.deprecated),
    ]
}

fn decoder(def: Planned<'_>, verb: &str, result: Code) -> Code {
    let result = if states_kind(def) { rt!("decoded(#, #)", prefixed("kindOf", def), result) } else { result };
    function(prefixed(verb, def), [ts!("bytes: Uint8Array")], prefixed("", def), vec![ts!("return #;", result)])
}

fn states_kind(def: Planned<'_>) -> bool {
    def.stated_kind().is_some() && def.typescript.mapped.is_none()
}

fn encoder(def: Planned<'_>, verb: &str, result: Code) -> Code {
    function(prefixed(verb, def), [ts!("value: #", prefixed("", def))], rt!("Bytes"), vec![ts!("return #;", result)])
}

fn envelope(def: Planned<'_>, record: &Record) -> [Code; 2] {
    let (read, write) = (prefixed("read", def), prefixed("write", def));
    let has_type = record.fields.iter().any(|field| field.proto.is_none() && field.name == "kind");
    let (unwrap, wrap) = match has_type {
        true if states_kind(def) => {
            let kind = rt!("withKind(#, value)", prefixed("kindOf", def));
            (rt!("unwrap(#, bytes)", read), rt!("wrap(#, value, #)", write, kind))
        }
        true => (rt!("unwrap(#, bytes)", read), rt!("wrap(#, value, value)", write)),
        false => (rt!("unwrapUntyped(#, bytes)", read), rt!("wrap(#, value, {})", write)),
    };
    [
        decoder(def, "unwrap", unwrap).doc("Reads protobuf in Kubernetes' envelope.", def.deprecated),
        encoder(def, "wrap", wrap).doc("Writes protobuf in Kubernetes' envelope.", def.deprecated),
    ]
}

fn descriptor(def: Planned<'_>, name: &str) -> Code {
    let parts = ["json", "read", "write"].map(|part| entry(part, prefixed(part, def)));
    let parts = object([entry("name", text(name))].into_iter().chain(parts));
    ts!("export const #: # = #;", prefixed("message", def), rt!("MessageType<#>", prefixed("", def)), parts)
}

/// How many values a field holds.
#[derive(Clone, Copy, PartialEq)]
enum Count {
    One,
    List,
    Map(Scalar),
}

/// What each of a field's values is on the wire.
#[derive(Clone, Copy)]
enum Element<'a> {
    Scalar(Scalar),
    /// A 64-bit integer that the program holds as a string.
    Digits(Scalar),
    Enum(&'a TypeId, &'a Enum),
    NullValue,
    Message(&'a TypeId),
}

/// A wire type, with its number.
#[derive(Clone, Copy, PartialEq)]
enum WireType {
    Varint = 0,
    Fixed64 = 1,
    Length = 2,
    Group = 3,
    Fixed32 = 5,
}

impl Element<'_> {
    /// The wire type of one value that is not a group.
    fn wire_type(self) -> WireType {
        match self {
            Element::Scalar(scalar) | Element::Digits(scalar) => match scalar {
                Scalar::Fixed32 | Scalar::Sfixed32 | Scalar::Float => WireType::Fixed32,
                Scalar::Fixed64 | Scalar::Sfixed64 | Scalar::Double => WireType::Fixed64,
                _ if scalar.is_delimited() => WireType::Length,
                _ => WireType::Varint,
            },
            Element::Enum(..) | Element::NullValue => WireType::Varint,
            Element::Message(_) => WireType::Length,
        }
    }
}

/// A field, reduced to what reading and writing it depend on.
struct WireField<'a> {
    count: Count,
    element: Element<'a>,
    /// JSON lets it be `null`, which the wire has no way to say.
    is_nullable: bool,
    /// The expression that holds it.
    place: Code,
}

impl<'a> WireField<'a> {
    fn new(scope: Scope<'a>, record: &Record, field: &'a Field) -> Self {
        let plan = scope.plan;
        let (ty, is_nullable) = match plan.resolve(&field.ty) {
            Type::Nullable(inner) => (plan.resolve(inner), true),
            other => (other, false),
        };
        let (count, item) = match ty {
            Type::List(item) => (Count::List, plan.resolve(item)),
            Type::Map(key, item) => (Count::Map(*key), plan.resolve(item)),
            other => (Count::One, other),
        };
        let element = match item {
            Type::Scalar(scalar) if is_digits(record, field) => Element::Digits(*scalar),
            Type::Scalar(scalar) => Element::Scalar(*scalar),
            Type::Named(id) => match &plan.types[id].kind {
                Kind::Enum(values) => Element::Enum(id, values),
                Kind::Builtin(Builtin::NullValue) => Element::NullValue,
                _ => Element::Message(id),
            },
            other => unreachable!("the merge gives no protobuf field the type {other:?}"),
        };
        let place = if record.shape == Shape::Bare { ts!("value") } else { member(ts!("value"), &property(field)) };
        Self { count, element, is_nullable, place }
    }
}

/// The reader's and the writer's method for a scalar.
fn method(scalar: Scalar) -> Code {
    word(format!("{scalar:?}").to_lowercase())
}

/// The field numbers that lead to an inlined message, which name it in `$unknown`.
fn place_of(embedded: &Embedded) -> String {
    let numbers: Vec<String> = embedded.within.iter().chain([&embedded.number]).map(u32::to_string).collect();
    format!("#{}", numbers.join("."))
}
