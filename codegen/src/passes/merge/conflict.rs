//! The errors for descriptions that cannot both be right.

use serde_json::{Value, json};

use super::Descriptions;
use crate::{
    diagnostic::Diagnostic,
    model::{Field, JsonKinds, Kind, Scalar, Type, TypeId},
    patch::suggest,
    source::Origin,
};

impl Descriptions<'_> {
    pub(super) fn type_conflict(self, json: &TypeId, proto: &TypeId) -> Diagnostic {
        let [ours, theirs] = [json, proto].map(|id| Type::Named(id.clone()));
        let (said, declared) = (self.json.describe_contents(&ours), self.proto.describe_contents(&theirs));
        let message = format!("`{proto}` is {said} in JSON Schema, but {declared} in protobuf");
        self.conflict(message, &self.json.types[json].origin, &self.proto.types[proto].origin, &theirs)
    }

    pub(super) fn field_conflict(self, id: &TypeId, member: &Field, declared: &Field) -> Diagnostic {
        let (ours, theirs) = (self.json.describe(&member.ty), self.proto.describe(&declared.ty));
        let message = format!("`{id}.{}` is {ours} in JSON Schema, but {theirs} in protobuf", member.name);
        self.conflict(message, &member.origin, &declared.origin, &declared.ty)
    }

    fn conflict(self, message: String, described: &Origin, declared: &Origin, ty: &Type) -> Diagnostic {
        let advice = "if the type writes its own JSON, say so in the config's `[json]` table; if the schema is wrong, \
            correct it";
        let help = match suggest::patch(described, &self.schema(ty)) {
            Some(patch) => format!("{advice}, or patch it:\n{patch}"),
            None => advice.to_owned(),
        };
        Diagnostic::error(described, message, help).also(declared, "protobuf declares it here")
    }

    /// The least that a schema must say to agree with a protobuf type.
    fn schema(self, ty: &Type) -> Value {
        match ty {
            Type::List(item) => json!({ "type": "array", "items": self.schema(item) }),
            Type::Map(_, value) => json!({ "type": "object", "additionalProperties": self.schema(value) }),
            Type::Scalar(Scalar::Bytes) => json!({ "type": "string", "format": "byte" }),
            Type::Scalar(scalar) if scalar.is_64_bit() => json!({ "type": "integer", "format": "int64" }),
            Type::Scalar(scalar) if scalar.range().is_some() => json!({ "type": "integer" }),
            Type::Named(id) if let Kind::Enum(listed) = &self.proto.types[id].kind => {
                json!({ "type": "string", "enum": Vec::from_iter(listed.values.iter().map(|value| &value.name)) })
            }
            _ => {
                let kinds = JsonKinds::EACH.into_iter().zip(["null", "boolean", "number", "string", "array", "object"]);
                let taken = kinds.filter(|(kind, _)| self.proto.json_kinds(ty).has(*kind)).map(|(_, name)| name);
                match taken.collect::<Vec<_>>()[..] {
                    [only] if only != "array" => json!({ "type": only }),
                    _ => json!({}),
                }
            }
        }
    }
}
