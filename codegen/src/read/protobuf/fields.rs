//! Turns fields and extensions into the model's fields.

use std::collections::{HashMap, HashSet};

use base64::prelude::{BASE64_STANDARD, Engine as _};
use prost_reflect::{Cardinality, ExtensionDescriptor, FieldDescriptor, Kind, Value as Constant};
use prost_types::{FieldDescriptorProto, field_descriptor_proto::Label};
use serde_json::Value;

use super::notes::Notes;
use crate::{
    diagnostic::{Diagnostic, Diagnostics},
    model::{Field, JsonRules, Presence, ProtoField, Scalar, Type, TypeId},
};

/// A field of the message's own.
pub fn declared(field: &FieldDescriptor, json: JsonRules, notes: &Notes<'_>) -> Result<Field, Diagnostic> {
    // Go writes a field under the name that it was declared with.
    let renamed = field.json_name() != lower_camel(field.name());
    let name = if json.canonical || renamed { field.json_name() } else { field.name() };
    let mut result = common(name, &field.kind(), field.cardinality(), field.path(), notes)?;
    if field.cardinality() == Cardinality::Optional && !field.supports_presence() {
        result.presence = Presence::Implicit;
    }
    if json.canonical && name != field.name() {
        result.aliases.push(field.name().to_owned());
    }
    result.oneof = field.containing_oneof().filter(|oneof| !oneof.is_synthetic()).map(|oneof| oneof.name().to_owned());
    result.default = default(field.field_descriptor_proto(), &field.kind(), json, || field.default_value());
    result.deprecated = is_deprecated(field.field_descriptor_proto());
    result.proto = Some(ProtoField {
        name: field.name().to_owned(),
        number: field.number(),
        required: field.is_required(),
        packed: is_packed(field.field_descriptor_proto(), &field.kind(), field.is_packed()),
        group: field.is_group(),
        ..ProtoField::default()
    });
    Ok(result)
}

/// An extension, as a field of the message that it extends.
pub fn extension(field: &ExtensionDescriptor, json: JsonRules, notes: &Notes<'_>) -> Result<Field, Diagnostic> {
    let name = format!("[{}]", field.full_name());
    let mut result = common(&name, &field.kind(), field.cardinality(), field.path(), notes)?;
    result.default = default(field.field_descriptor_proto(), &field.kind(), json, || field.default_value());
    result.deprecated = is_deprecated(field.field_descriptor_proto());
    result.proto = Some(ProtoField {
        name: field.full_name().to_owned(),
        number: field.number(),
        packed: is_packed(field.field_descriptor_proto(), &field.kind(), field.is_packed()),
        group: field.is_group(),
        extension: true,
        ..ProtoField::default()
    });
    Ok(result)
}

fn common(name: &str, kind: &Kind, label: Cardinality, path: &[i32], notes: &Notes<'_>) -> Result<Field, Diagnostic> {
    let origin = notes.origin(path);
    let Some(ty) = field_type(kind, label) else {
        let message = format!("`{name}` has a map's entry as its type, but is not a well-formed map");
        return Err(Diagnostic::error(&origin, message, "declare it as `map<KEY, VALUE>`"));
    };
    let presence = match label {
        Cardinality::Optional => Presence::Optional,
        Cardinality::Required => Presence::Required,
        Cardinality::Repeated => Presence::Implicit,
    };
    Ok(Field { doc: notes.doc(path), ..Field::new(name, ty, presence, origin) })
}

fn field_type(kind: &Kind, label: Cardinality) -> Option<Type> {
    match (kind, label) {
        (Kind::Message(entry), Cardinality::Repeated) if entry.is_map_entry() => {
            let Type::Scalar(key) = element(&entry.get_field(1)?.kind())? else { return None };
            let is_key = !matches!(key, Scalar::Float | Scalar::Double | Scalar::Bytes);
            is_key.then_some(Type::Map(key, Box::new(element(&entry.get_field(2)?.kind())?)))
        }
        (_, Cardinality::Repeated) => Some(Type::List(Box::new(element(kind)?))),
        _ => element(kind),
    }
}

/// The type of one value. A map's entry is not a value.
fn element(kind: &Kind) -> Option<Type> {
    Some(Type::Scalar(match kind {
        Kind::Message(message) if message.is_map_entry() => return None,
        Kind::Message(message) => return Some(Type::Named(TypeId::new(message.full_name()))),
        Kind::Enum(enumeration) => return Some(Type::Named(TypeId::new(enumeration.full_name()))),
        Kind::Double => Scalar::Double,
        Kind::Float => Scalar::Float,
        Kind::Int32 => Scalar::Int32,
        Kind::Int64 => Scalar::Int64,
        Kind::Uint32 => Scalar::Uint32,
        Kind::Uint64 => Scalar::Uint64,
        Kind::Sint32 => Scalar::Sint32,
        Kind::Sint64 => Scalar::Sint64,
        Kind::Fixed32 => Scalar::Fixed32,
        Kind::Fixed64 => Scalar::Fixed64,
        Kind::Sfixed32 => Scalar::Sfixed32,
        Kind::Sfixed64 => Scalar::Sfixed64,
        Kind::Bool => Scalar::Bool,
        Kind::String => Scalar::String,
        Kind::Bytes => Scalar::Bytes,
    }))
}

/// The linker settles packing before it interprets a text's options, so it gives only the default.
fn is_packed(field: &FieldDescriptorProto, kind: &Kind, by_default: bool) -> bool {
    let packable = field.label() == Label::Repeated && !matches!(kind, Kind::String | Kind::Bytes | Kind::Message(_));
    packable && field.options.as_ref().and_then(|options| options.packed).unwrap_or(by_default)
}

fn is_deprecated(field: &FieldDescriptorProto) -> bool {
    field.options.as_ref().is_some_and(|options| options.deprecated())
}

/// A declared default, spelled as the field is in JSON.
fn default(field: &FieldDescriptorProto, kind: &Kind, json: JsonRules, value: impl Fn() -> Constant) -> Option<Value> {
    field.default_value.as_ref()?;
    Some(match value() {
        Constant::Bool(value) => value.into(),
        Constant::I32(value) => value.into(),
        Constant::U32(value) => value.into(),
        Constant::I64(value) if json.canonical => value.to_string().into(),
        Constant::U64(value) if json.canonical => value.to_string().into(),
        Constant::I64(value) => value.into(),
        Constant::U64(value) => value.into(),
        // By way of its digits, so that 0.1 does not become 0.10000000149011612.
        Constant::F32(value) => float(value.to_string().parse().ok()?),
        Constant::F64(value) => float(value),
        Constant::String(value) => value.into(),
        Constant::Bytes(value) => BASE64_STANDARD.encode(value).into(),
        Constant::EnumNumber(number) => {
            let values = &kind.as_enum()?.enum_descriptor_proto().value;
            values.iter().find(|value| value.number() == number)?.name().into()
        }
        Constant::Message(_) | Constant::List(_) | Constant::Map(_) => return None,
    })
}

fn float(value: f64) -> Value {
    match value {
        f64::INFINITY => "Infinity".into(),
        f64::NEG_INFINITY => "-Infinity".into(),
        _ if value.is_nan() => "NaN".into(),
        _ => value.into(),
    }
}

/// The JSON name that protobuf gives a field which declares none.
fn lower_camel(name: &str) -> String {
    let mut words = name.split('_');
    let first = words.next().unwrap_or_default().chars();
    let rest =
        words.flat_map(|word| word.char_indices().map(|(at, c)| if at == 0 { c.to_ascii_uppercase() } else { c }));
    first.chain(rest).collect()
}

/// Reports extensions that share a number. The linker checks only a message's own fields.
pub fn check_numbers(fields: &[Field], diagnostics: &mut Diagnostics) {
    let mut seen = HashMap::new();
    for (field, proto) in fields.iter().filter_map(|field| Some((field, field.proto.as_ref()?))) {
        if let Some(first) = seen.insert(proto.number, field) {
            let message = format!("the extension number {} is already used", proto.number);
            let problem = Diagnostic::error(&field.origin, message, "give each extension a number of its own");
            diagnostics.push(problem.also(&first.origin, "first used here"));
        }
    }
}

/// A member belongs to the field whose JSON name it is, before any that was only declared so.
pub fn drop_taken_aliases(fields: &mut [Field]) {
    let names: HashSet<String> = fields.iter().map(|field| field.name.clone()).collect();
    fields.iter_mut().for_each(|field| field.aliases.retain(|alias| !names.contains(alias)));
}
