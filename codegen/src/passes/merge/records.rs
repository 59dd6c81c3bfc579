//! Makes one record of a JSON object and a message.

use std::collections::HashMap;

use super::{
    CONFLICT_HELP, Sides,
    agree::{Findings, describe},
};
use crate::{
    diagnostic::{Diagnostic, Diagnostics},
    model::{Field, JsonRules, NullRule, Presence, Record, Shape, Type, TypeId},
};

impl<'a> Sides<'a> {
    /// The schema's members in its order, then the fields that only the message has.
    pub(super) fn record(
        self,
        id: &TypeId,
        object: &'a Record,
        message: &Record,
        findings: &mut Findings,
        problems: &mut Diagnostics,
    ) -> Record {
        let (partners, wire_only) = pair(&object.fields, &message.fields);
        let mut json = if message.json == JsonRules::KUBERNETES { message.json } else { object.json };
        let mut fields = Vec::new();
        for (member, partner) in object.fields.iter().zip(partners) {
            let Some(declared) = partner else {
                let text = format!("`{id}.{}` has no protobuf field, so protobuf leaves it out", member.name);
                problems.warning(&member.origin, text, "use a schema and a .proto file of the same release");
                fields.push(member.clone());
                continue;
            };
            let (ty, nullable) = self.without_null(&member.ty);
            let clashed = numbers_clash(findings, message);
            let agreed = self.types_agree(ty, &declared.ty, findings);
            if !agreed || numbers_clash(findings, message) != clashed {
                problems.push(self.conflict(id, member, declared));
            }
            // The wire has no null. It is remembered instead, so that JSON still survives.
            if nullable {
                json.null = NullRule::Remember;
            }
            fields.push(field(id, member, declared, nullable, problems));
        }
        fields.extend(wire_only.into_iter().cloned());
        if findings.protojson {
            json = JsonRules::PROTOJSON;
        }
        let rest = if json.canonical { Vec::new() } else { object.rest.clone() };
        Record {
            shape: Shape::Object,
            json,
            fields,
            rest,
            proto: message.proto.clone(),
            oneofs: message.oneofs.clone(),
        }
    }

    fn without_null(self, ty: &'a Type) -> (&'a Type, bool) {
        match self.json.resolve(ty) {
            Type::Nullable(inner) => (inner, true),
            _ => (ty, false),
        }
    }

    fn conflict(self, id: &TypeId, member: &Field, declared: &Field) -> Diagnostic {
        let (ours, theirs) = (describe(self.json, &member.ty), describe(self.proto, &declared.ty));
        let message = format!("`{id}.{}` is {ours} in JSON Schema, but {theirs} in protobuf", member.name);
        Diagnostic::error(&member.origin, message, CONFLICT_HELP).also(&declared.origin, "protobuf declares it here")
    }
}

/// A record spells all of its numbers one way, and only a ProtoJSON message may quote them.
fn numbers_clash(findings: &Findings, message: &Record) -> bool {
    findings.protojson && (findings.wide_number || !message.json.canonical)
}

/// Each member's protobuf field, by JSON name or else by declared name, and the fields left over.
fn pair<'a>(members: &[Field], declared: &'a [Field]) -> (Vec<Option<&'a Field>>, Vec<&'a Field>) {
    let positions: HashMap<&str, usize> = members.iter().map(|member| member.name.as_str()).zip(0..).collect();
    let (mut partners, mut left_over) = (vec![None; members.len()], Vec::new());
    for field in declared {
        let mut names = std::iter::once(&field.name).chain(&field.aliases);
        match names.find_map(|name| positions.get(name.as_str())) {
            Some(&position) => partners[position] = Some(field),
            None => left_over.push(field),
        }
    }
    (partners, left_over)
}

fn field(id: &TypeId, member: &Field, declared: &Field, nullable: bool, problems: &mut Diagnostics) -> Field {
    let Some(mut proto) = declared.proto.clone() else {
        return Field { ty: declared.ty.clone(), ..member.clone() };
    };
    let required = member.presence == Presence::Required && !nullable && declared.oneof.is_none();
    let repeated = matches!(declared.ty, Type::List(_) | Type::Map(..));
    if proto.required && !required {
        let message = format!("`{id}.{}` is required in protobuf, so JSON must have it too", member.name);
        let warning = Diagnostic::warning(&member.origin, message, "add it to the schema's `required`");
        problems.push(warning.also(&declared.origin, "protobuf requires it here"));
    }
    let presence = match declared.presence {
        _ if required => Presence::Required,
        Presence::Implicit if repeated => Presence::Optional,
        presence => presence,
    };
    proto.implicit = required && declared.presence == Presence::Implicit && !repeated;
    Field {
        name: member.name.clone(),
        // The schema gives one name. Reading another as the same field would change documents.
        aliases: member.aliases.clone(),
        presence,
        proto: Some(proto),
        default: declared.default.clone().or_else(|| member.default.clone()),
        deprecated: member.deprecated || declared.deprecated,
        doc: if member.doc.is_empty() { declared.doc.clone() } else { member.doc.clone() },
        origin: member.origin.clone(),
        ..declared.clone()
    }
}
