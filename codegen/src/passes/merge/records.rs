//! Makes one record of a JSON object and a message.

use std::collections::{HashMap, HashSet};

use super::{
    Descriptions,
    agree::{Findings, NumberSpelling},
};
use crate::{
    diagnostic::Diagnostic,
    model::{Digits, Field, JsonRules, NullRule, Presence, Record, Shape, Type, TypeId, WirePresence},
};

impl<'a> Descriptions<'a> {
    /// The schema's members in its order, then the fields that only the message has.
    pub(super) fn record(self, id: &TypeId, object: &'a Record, message: &Record, findings: &mut Findings) -> Record {
        let (partners, wire_only) = pair(&object.fields, &message.fields);
        let mut json = if message.json == JsonRules::KUBERNETES { message.json } else { object.json };
        let (mut fields, mut quoted, mut has_wide_number) = (Vec::new(), Vec::new(), false);
        for (member, partner) in object.fields.iter().zip(partners) {
            let Some(declared) = partner else {
                if !is_declared_name(message, &member.name) {
                    let text = format!("`{id}.{}` has no protobuf field, so protobuf leaves it out", member.name);
                    let help = self.partner_advice(id, member, &wire_only);
                    findings.problems.push(Diagnostic::warning(&member.origin, text, help));
                    fields.push(member.clone());
                }
                continue;
            };
            let (ty, nullable) = self.without_null(&member.ty);
            if !self.types_agree(ty, &declared.ty, findings) {
                findings.problems.push(self.field_conflict(id, member, declared));
            }
            match findings.spelling.take() {
                Some(NumberSpelling::Quoted(scalar)) => quoted.push((fields.len(), scalar, member, declared)),
                Some(NumberSpelling::WideNumber) => has_wide_number = true,
                None => {}
            }
            // The wire has no null. It is remembered instead, so that JSON still survives.
            if nullable {
                json.null = NullRule::Remember;
            }
            let is_required = member.presence == Presence::Required && !nullable && declared.oneof.is_none();
            if !is_required && !findings.is_from_gateway && declared.wire_presence() == Some(WirePresence::Required) {
                let text = format!("`{id}.{}` is required in protobuf, so JSON must have it too", member.name);
                let warning = Diagnostic::warning(&member.origin, text, "add it to the schema's `required`");
                findings.problems.push(warning.also(&declared.origin, "protobuf requires it here"));
            }
            fields.push(field(member, declared, is_required));
        }
        fields.extend(wire_only.into_iter().cloned());

        if message.json.canonical && !has_wide_number && !quoted.is_empty() {
            json = JsonRules::PROTOJSON;
        }
        for (index, scalar, member, declared) in quoted.into_iter().filter(|_| !json.canonical) {
            if scalar.is_float() {
                findings.problems.push(self.field_conflict(id, member, declared));
            } else if declared.digits == Digits::Number {
                // Go writes a number, and refuses a string, whatever a gateway's document says.
                let writes_string = message.json.canonical && scalar.is_64_bit();
                fields[index].digits = if writes_string { Digits::Quoted } else { Digits::Either };
            }
        }
        if json.canonical {
            add_protobuf_names(&mut fields, message);
        }
        let rest = if json.canonical { Vec::new() } else { object.rest.clone() };
        let (proto, oneofs) = (message.proto.clone(), message.oneofs.clone());
        Record { shape: Shape::Object, json, fields, rest, proto, oneofs }
    }

    fn partner_advice(self, id: &TypeId, member: &Field, wire_only: &[&Field]) -> String {
        const ADVICE: &str = "use a schema and a .proto file of the same release";
        let kinds = self.json.json_kinds(&member.ty);
        let mut fields = wire_only.iter().filter(|field| kinds.has(self.proto.json_kinds(&field.ty)));
        let Some(field) = fields.find_map(|field| field.proto.as_ref().filter(|proto| proto.within.is_empty())) else {
            return ADVICE.to_owned();
        };
        let (package, message) = self.proto.types[id].proto_parts(id);
        let [package, name, member] =
            [package, &format!("{message}.{}", field.name), &member.name].map(toml::Value::from);
        format!(
            "{ADVICE}. If it is a field of another name, say so in the config:\n[json.{package}]\nnames.{name} = {member}"
        )
    }

    fn without_null(self, ty: &'a Type) -> (&'a Type, bool) {
        match self.json.resolve(ty) {
            Type::Nullable(inner) => (inner, true),
            _ => (ty, false),
        }
    }
}

/// ProtoJSON is read under both of a field's names, whichever one the schema lists. It refuses unknown members, so
/// this changes no document that was read before.
fn add_protobuf_names(fields: &mut [Field], message: &Record) {
    let number = |field: &Field| field.proto.as_ref().map(|proto| (proto.within.clone(), proto.number));
    let names = |field: &Field| Vec::from_iter([&field.name].into_iter().chain(&field.aliases).cloned());
    let mut declared: HashMap<_, _> =
        message.fields.iter().filter_map(|field| Some((number(field)?, names(field)))).collect();
    let mut taken: HashSet<String> = fields.iter().flat_map(names).collect();
    for field in fields {
        let own = number(field).and_then(|number| declared.remove(&number)).unwrap_or_default();
        field.aliases.extend(own.into_iter().filter(|name| taken.insert(name.clone())));
    }
}

/// Whether the .proto file has this name for a field that is inlined or renamed in JSON.
/// A schema that was made from that file lists it as a member.
fn is_declared_name(message: &Record, name: &str) -> bool {
    message.proto.iter().flat_map(|proto| &proto.embedded).any(|embedded| embedded.name == name)
        || message.fields.iter().filter_map(|field| field.proto.as_ref()).any(|proto| proto.name == name)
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

fn field(member: &Field, declared: &Field, required: bool) -> Field {
    let Some(mut proto) = declared.proto.clone() else {
        return Field { ty: declared.ty.clone(), ..member.clone() };
    };
    let repeated = declared.ty.is_repeated();
    let presence = match declared.presence {
        _ if required => Presence::Required,
        Presence::Implicit if repeated => Presence::Optional,
        presence => presence,
    };
    proto.implicit = required && declared.presence == Presence::Implicit && !repeated;
    Field {
        name: member.name.clone(),
        // The schema gives one name. Outside ProtoJSON, reading another as the same field would change documents.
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
