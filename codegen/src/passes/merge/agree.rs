//! Whether a JSON Schema type and a protobuf type describe the same values.

use std::collections::HashSet;

use super::Sides;
use crate::model::{Builtin, Enum, JsonKinds, Kind, Model, Record, Scalar, Shape, Type, TypeId};

/// What an agreement depends on.
#[derive(Default)]
pub struct Findings {
    /// Inline JSON Schema objects, each with the message that stands in its place.
    pub inline: Vec<(TypeId, TypeId)>,
    /// The schema spells a number as only ProtoJSON does.
    pub protojson: bool,
    /// The schema has a 64-bit integer as a number, which ProtoJSON never writes.
    pub wide_number: bool,
}

impl Sides<'_> {
    pub(super) fn types_agree(self, json: &Type, proto: &Type, findings: &mut Findings) -> bool {
        if matches!((json, proto), (Type::Named(ours), Type::Named(theirs)) if ours == theirs) {
            return true;
        }
        match (self.json.resolve(json), proto) {
            (Type::Any, _) => true,
            (Type::Loose(inner), _) => self.types_agree(inner, proto, findings),
            (Type::List(ours), Type::List(theirs)) | (Type::Map(_, ours), Type::Map(_, theirs)) => {
                self.types_agree(ours, theirs, findings)
            }
            (Type::Named(ours), Type::Named(theirs)) if ours == theirs => true,
            (json, Type::Named(theirs)) => self.contents_agree(json, theirs, findings),
            (json, Type::Scalar(scalar)) => self.scalars_agree(json, *scalar, findings),
            _ => false,
        }
    }

    /// Compares a JSON Schema type, with its aliases resolved, to what a protobuf name stands for.
    pub(super) fn contents_agree(self, json: &Type, proto: &TypeId, findings: &mut Findings) -> bool {
        let described = if let Type::Named(id) = json { Some((id, &self.json.types[id])) } else { None };
        let kinds = self.json.json_kinds(json);
        match (described.map(|(_, def)| &def.kind), &self.proto.types[proto].kind) {
            (Some(Kind::Builtin(ours)), Kind::Builtin(theirs)) => ours == theirs,
            (Some(Kind::Record(object)), Kind::Builtin(Builtin::Any)) => {
                object.fields.is_empty() || object.fields.iter().any(|field| field.name == "@type")
            }
            (_, Kind::Builtin(_)) => kinds.has(self.proto.json_kinds(&Type::Named(proto.clone()))),
            (Some(Kind::Enum(ours)), Kind::Enum(theirs)) => has_all_values(theirs, ours),
            (_, Kind::Enum(_)) => kinds.has(JsonKinds::STRING),
            (_, Kind::Record(message)) if message.shape == Shape::Bare => self.lists_agree(json, message, findings),
            (Some(Kind::Record(object)), Kind::Record(_)) if object.shape == Shape::Object => {
                let inline = described.filter(|(_, def)| def.naming.depth > 0);
                findings.inline.extend(inline.map(|(id, _)| (id.clone(), proto.clone())));
                inline.is_some()
            }
            (None, Kind::Record(_)) => matches!(json, Type::Map(_, value) if **value == Type::Any),
            _ => false,
        }
    }

    /// Compares a list to a bare message. Bare elements are not opened, since they may be recursive.
    fn lists_agree(self, json: &Type, message: &Record, findings: &mut Findings) -> bool {
        let (Type::List(ours), Some(Type::List(theirs))) = (json, message.fields.first().map(|field| &field.ty)) else {
            return false;
        };
        let kinds = (self.json.json_kinds(ours), self.proto.json_kinds(theirs));
        kinds == (JsonKinds::ARRAY, JsonKinds::ARRAY) || self.types_agree(ours, theirs, findings)
    }

    fn scalars_agree(self, json: &Type, proto: Scalar, findings: &mut Findings) -> bool {
        let kinds = self.json.json_kinds(json);
        let is_wide = proto.is_64_bit();
        match proto {
            Scalar::Bool => kinds == JsonKinds::BOOL,
            Scalar::String | Scalar::Bytes => kinds == JsonKinds::STRING,
            _ if kinds == JsonKinds::NUMBER => {
                findings.wide_number |= is_wide;
                !matches!(json, Type::Scalar(ours) if ours.is_float() != proto.is_float())
            }
            _ => {
                let quoted = kinds == JsonKinds::NUMBER | JsonKinds::STRING || (is_wide && kinds == JsonKinds::STRING);
                findings.protojson |= quoted;
                quoted
            }
        }
    }
}

fn has_all_values(proto: &Enum, json: &Enum) -> bool {
    let names: HashSet<&String> =
        proto.values.iter().flat_map(|value| value.aliases.iter().chain([&value.name])).collect();
    json.values.iter().all(|value| names.contains(&value.name))
}

/// A type in a few words, for a message about a conflict.
pub fn describe(model: &Model, ty: &Type) -> String {
    match ty {
        Type::Named(id) if model.types[id].naming.depth == 0 || model.types[id].proto_name.is_some() => {
            format!("`{id}`")
        }
        _ => outline(model, ty),
    }
}

/// As [`describe`], but says what a name stands for.
pub fn outline(model: &Model, ty: &Type) -> String {
    match model.resolve(ty) {
        Type::Any => "any value".to_owned(),
        Type::Null => "null".to_owned(),
        Type::List(inner) => format!("a list of {}", element(model, inner)),
        Type::Map(_, inner) => format!("a map of {}", element(model, inner)),
        Type::Nullable(inner) => format!("{} or null", element(model, inner)),
        Type::Loose(inner) => element(model, inner),
        Type::Scalar(Scalar::Double) => "a floating-point number".to_owned(),
        Type::Scalar(scalar) => format!("`{scalar:?}`").to_lowercase(),
        Type::Named(id) => match &model.types[id].kind {
            Kind::Record(record) if record.proto.is_some() => "a message".to_owned(),
            Kind::Record(record) if record.shape == Shape::Tuple => "a tuple".to_owned(),
            Kind::Record(_) => "an object".to_owned(),
            Kind::Enum(values) => {
                let names: Vec<String> = values.values.iter().map(|value| format!("`{}`", value.name)).collect();
                format!("one of {}", names.join(", "))
            }
            Kind::Union(_) => "one of several types".to_owned(),
            Kind::Alias(_) | Kind::Builtin(_) => format!("`{id}`"),
        },
    }
}

/// An alias is named rather than opened, since it may contain itself.
fn element(model: &Model, ty: &Type) -> String {
    match ty {
        Type::Named(id) if matches!(model.types[id].kind, Kind::Alias(_)) => format!("`{id}`"),
        _ => describe(model, ty),
    }
}
