//! Whether a JSON Schema type and a protobuf type describe the same values.

use std::collections::HashSet;

use super::Descriptions;
use crate::{
    diagnostic::Diagnostic,
    model::{Builtin, Enum, JsonKinds, Kind, Record, Scalar, Shape, Type, TypeId},
    passes::align::likeness::{is_opaque, may_describe},
};

/// What comparing two descriptions of one type has shown.
#[derive(Default)]
pub struct Findings {
    /// The description was made from the .proto file by a gateway, which leaves out what is required.
    pub is_from_gateway: bool,
    /// The objects that describe a message under another name, each with that message.
    pub copies: Vec<(TypeId, TypeId)>,
    pub problems: Vec<Diagnostic>,
    /// How the schema spells the last number that was compared.
    pub spelling: Option<NumberSpelling>,
    /// The messages that are not objects and whose fields have been compared. One may hold itself.
    pub opened: HashSet<(Type, TypeId)>,
}

/// How a schema spells a number, where that decides its record's JSON rules.
#[derive(Clone, Copy, PartialEq)]
pub enum NumberSpelling {
    /// A 64-bit integer as a number, which ProtoJSON never writes.
    WideNumber,
    /// A string, or either a string or a number, as in ProtoJSON.
    Quoted(Scalar),
}

impl Descriptions<'_> {
    pub(super) fn types_agree(self, json: &Type, proto: &Type, findings: &mut Findings) -> bool {
        if matches!((json, proto), (Type::Named(ours), Type::Named(theirs)) if ours == theirs) {
            return true;
        }
        match (self.json.resolve(json), proto) {
            (Type::Any, _) | (_, Type::Scalar(Scalar::RawJson)) => true,
            (Type::Loose(inner), _) => self.types_agree(inner, proto, findings),
            (Type::List(ours), Type::List(theirs)) | (Type::Map(_, ours), Type::Map(_, theirs)) => {
                self.types_agree(ours, theirs, findings)
            }
            (Type::Named(ours), Type::Named(theirs)) if ours == theirs => true,
            (json, Type::Named(theirs)) => self.contents_agree(json, theirs, findings),
            (json, Type::Scalar(scalar)) => self.scalars_agree(json, *scalar, findings),
            (json, Type::Map(..)) => is_opaque(self.json, json),
            _ => false,
        }
    }

    /// Compares a JSON Schema type, with its aliases resolved, to what a protobuf name stands for.
    pub(super) fn contents_agree(self, json: &Type, proto: &TypeId, findings: &mut Findings) -> bool {
        let described = if let Type::Named(id) = json { Some(id) } else { None };
        let kinds = self.json.json_kinds(json);
        match (described.map(|id| &self.json.types[id].kind), &self.proto.types[proto].kind) {
            (Some(Kind::Builtin(ours)), Kind::Builtin(theirs)) => ours.may_stand_for(*theirs),
            (Some(Kind::Record(object)), Kind::Builtin(Builtin::Any)) => {
                let names_its_type = |name: &str| ["@type", "type_url", "typeUrl"].contains(&name);
                object.fields.is_empty() || object.fields.iter().any(|field| names_its_type(&field.name))
            }
            (Some(Kind::Enum(_)), Kind::Builtin(Builtin::NullValue)) => true,
            (_, Kind::Builtin(Builtin::Wrapper(scalar))) if scalar.is_64_bit() && kinds == JsonKinds::STRING => true,
            (_, Kind::Builtin(builtin)) => kinds.has(self.proto.builtin_kinds(*builtin)),
            (Some(Kind::Enum(ours)), Kind::Enum(theirs)) => has_all_values(theirs, ours),
            (_, Kind::Enum(_)) => kinds.has(JsonKinds::STRING),
            (ours, Kind::Record(message)) if message.shape != Shape::Object => {
                if !findings.opened.insert((json.clone(), proto.clone())) {
                    return true;
                }
                let outer = findings.spelling;
                let agrees =
                    ours.is_some_and(|ours| spells_out(ours, message)) || self.values_agree(json, message, findings);
                findings.spelling = outer;
                agrees
            }
            (Some(Kind::Record(object)), Kind::Record(_)) if object.shape == Shape::Object => {
                let copy = described.filter(|id| may_describe(self.json, id, self.proto, proto));
                findings.copies.extend(copy.map(|id| (id.clone(), proto.clone())));
                copy.is_some() || object.fields.is_empty()
            }
            (None, Kind::Record(_)) => is_opaque(self.json, json),
            _ => false,
        }
    }

    /// Compares a schema to a message that is its one field, or one of its fields.
    fn values_agree(self, json: &Type, message: &Record, findings: &mut Findings) -> bool {
        let Some(choice) = message.cases() else {
            return message.fields.iter().all(|field| self.types_agree(json, &field.ty, findings));
        };
        let variants = match json {
            Type::Named(id) if let Kind::Union(union) = &self.json.types[id].kind => {
                union.variants.iter().map(|variant| &variant.ty).collect()
            }
            _ => vec![json],
        };
        variants.into_iter().all(|variant| {
            let kinds = self.json.json_kinds(variant);
            let mut cases = choice.cases.iter().filter(|case| kinds.has(self.proto.json_kinds(&case.ty)));
            match (cases.next(), cases.next()) {
                (Some(only), None) => self.types_agree(variant, &only.ty, findings),
                // It takes several kinds, as `x-kubernetes-int-or-string` does.
                (first, _) => first.is_some() || kinds == JsonKinds::NULL,
            }
        })
    }

    fn scalars_agree(self, json: &Type, proto: Scalar, findings: &mut Findings) -> bool {
        let kinds = self.json.json_kinds(json);
        match proto {
            Scalar::Bool => kinds == JsonKinds::BOOL,
            // A time takes `null` too.
            Scalar::String | Scalar::Bytes => {
                kinds.difference(JsonKinds::NULL) == JsonKinds::STRING && !matches!(json, Type::Nullable(_))
            }
            Scalar::NumberText => kinds.has(JsonKinds::NUMBER),
            _ if kinds == JsonKinds::NUMBER => {
                findings.spelling = proto.is_64_bit().then_some(NumberSpelling::WideNumber);
                !matches!(json, Type::Scalar(ours) if ours.is_float() != proto.is_float())
            }
            _ => {
                let is_quoted =
                    kinds == JsonKinds::NUMBER | JsonKinds::STRING || (proto.is_64_bit() && kinds == JsonKinds::STRING);
                findings.spelling = is_quoted.then_some(NumberSpelling::Quoted(proto));
                is_quoted
            }
        }
    }
}

/// Whether a definition only lists a message's fields, as one that was made from the .proto file does.
fn spells_out(described: &Kind, message: &Record) -> bool {
    let Kind::Record(object) = described else { return false };
    let is_field = |name: &str| message.fields.iter().any(|field| field.name.eq_ignore_ascii_case(name));
    !object.fields.is_empty() && object.fields.iter().all(|member| is_field(&member.name))
}

fn has_all_values(proto: &Enum, json: &Enum) -> bool {
    let names: HashSet<&String> =
        proto.values.iter().flat_map(|value| value.aliases.iter().chain([&value.name])).collect();
    json.values.iter().all(|value| names.contains(&value.name))
}
