//! Writes `types.jsonl`: what the model says of each type, for the tests to build samples from.
//!
//! A type is one line, followed by an indented line for each of its values, members or variants.
//! `docs/testing.md` gives the keys.

use std::{collections::BTreeMap, fmt::Write};

use serde_json::{Value, json};

use super::{
    smallest::{Smallest, is_required},
    values::{self, LeafValue},
};
use crate::{
    kubernetes,
    model::{
        Builtin, Cases, Digits, Field, JsonKinds, Kind, NullRule, Presence, Record, Scalar, Shape, Slot, Type, Union,
        Variant, WirePresence,
    },
    pattern::Pattern,
    plan::{Plan, Planned},
};

pub fn describe(plan: &Plan, smallest: &Smallest<'_>) -> String {
    let mut describer = Describer { plan, smallest, shared: BTreeMap::new() };
    let testable = plan.all().filter(|def| smallest.has_value(def.id));
    let named: String = testable.map(|def| describer.definition(def)).collect();
    describer.shared.into_values().chain([named]).collect()
}

struct Describer<'m> {
    plan: &'m Plan,
    smallest: &'m Smallest<'m>,
    /// The lines for the scalars and other nameless types that are in use.
    shared: BTreeMap<String, String>,
}

impl Describer<'_> {
    fn definition(&mut self, def: Planned<'_>) -> String {
        let id = def.id;
        match def.kind {
            Kind::Enum(enumeration) => leaves(id.as_str(), values::enumeration(enumeration)),
            Kind::Builtin(builtin) => leaves(id.as_str(), values::builtin(*builtin)),
            Kind::Alias(alias) => {
                let part = json!({ "name": "alias", "of": self.ty(&alias.ty, false), "minimal": true });
                lines(json!({ "type": id, "kind": "choice" }), vec![part])
            }
            Kind::Union(union) => {
                let each = union.variants.iter().enumerate();
                let parts = each.filter_map(|(index, variant)| {
                    Some(json!({
                        "name": def.rust_variant(variant).name,
                        "of": self.ty(&variant.ty, false)?,
                        "tags": variant.tags,
                        "minimal": index == self.smallest.variant(id),
                        "ambiguous": self.is_ambiguous(union, variant),
                    }))
                });
                lines(json!({ "type": id, "kind": "choice", "tag": union.tag }), parts.collect())
            }
            Kind::Record(record) if let Some(choice) = record.cases() => self.choice(def, record, &choice),
            Kind::Record(record) => self.record(def, record),
        }
    }

    fn record(&mut self, def: Planned<'_>, record: &Record) -> String {
        let mut parts = Vec::new();
        self.slots(record, &record.slots(), &mut parts);
        let json_only =
            record.fields.iter().filter(|field| field.proto.is_none()).map(|field| self.member(record, field));
        let mut json_only: Vec<Option<Value>> = json_only.collect();
        json_only.extend(self.rest(record));
        match record.shape {
            Shape::Tuple => parts.extend(json_only.into_iter().map_while(|part| part)),
            Shape::Object | Shape::Bare | Shape::Choice => parts.extend(json_only.into_iter().flatten()),
        }
        for (name, text) in kubernetes::sample::fixed_members(&def) {
            let constant = self.constant(text.into());
            parts.iter_mut().filter(|part| part["name"] == name).for_each(|part| part["of"] = constant.clone());
        }
        if super::is_mapped(def) {
            // Another library's type need not keep all that the schema describes.
            parts.retain(|part| part["required"] == true || part["of"].is_null());
        }
        let envelope = record.proto.as_ref().filter(|message| message.envelope).map(|_| {
            let kubernetes::sample::Envelope { members, before, after } = kubernetes::sample::envelope(&def, record);
            json!({ "members": members, "before": hex(&before), "after": hex(&after) })
        });
        lines(
            json!({ "type": def.id, "kind": record.shape, "message": record.proto.is_some(), "envelope": envelope }),
            parts,
        )
    }

    /// A message whose JSON is just one of several fields. Each case is described as a message with only that field.
    fn choice(&mut self, def: Planned<'_>, record: &Record, choice: &Cases<'_>) -> String {
        let mut variants = Vec::new();
        for (position, case) in choice.cases.iter().enumerate() {
            let Some(mut value) = self.member(record, case) else { continue };
            let is_minimal = case.name == choice.otherwise.name;
            // In protobuf an empty list is the same as none, so with no other case set it is the list that is read.
            (value["required"], value["oneof"]) = (true.into(), Value::Null);
            value["nonzero"] =
                (case.wire_presence() == Some(WirePresence::SkipsZero) && case.ty.inner().is_none()).into();
            let parts = record.slots().into_iter().filter_map(|slot| match slot {
                Slot::Field(field, _) if field.name == case.name => Some(value.clone()),
                Slot::Field(field, proto) => {
                    let leaf = values::beside(choice, position, field)?;
                    let of = self.shared(&format!("{}/{} beside {}", def.id, field.name, case.name), || vec![leaf]);
                    Some(json!({ "name": field.name, "of": of, "required": true, "beside": true, "number": proto.number }))
                }
                Slot::Embedded(..) => None,
            });
            let (id, parts) = (format!("${}/{}", def.id, case.name), parts.collect());
            self.shared.insert(id.clone(), lines(json!({ "type": id, "kind": "bare", "message": true }), parts));
            variants.push(json!({ "name": case.name, "of": id, "minimal": is_minimal }));
        }
        lines(json!({ "type": def.id, "kind": "choice" }), variants)
    }

    /// The fields in wire order. An embedded message comes after its own fields, and wraps them.
    fn slots(&mut self, record: &Record, slots: &[Slot<'_>], parts: &mut Vec<Value>) {
        for slot in slots {
            match slot {
                Slot::Field(field, _) => parts.extend(self.member(record, field)),
                Slot::Embedded(embedded, inner) => {
                    self.slots(record, inner, parts);
                    parts.push(json!({ "name": embedded.name, "number": embedded.number, "within": embedded.within }));
                }
            }
        }
    }

    /// A field, unless no sample can hold it.
    fn member(&mut self, record: &Record, field: &Field) -> Option<Value> {
        let required = is_required(field) || record.shape == Shape::Bare;
        let mut ty = &field.ty;
        while let (Some(_), Type::Nullable(inner) | Type::Loose(inner)) = (&field.proto, ty) {
            ty = inner;
        }
        // The wire cannot tell an empty list, or the zero of a field with no presence, from none.
        let resolved = self.plan.resolve(ty);
        let nonzero = match resolved {
            Type::List(_) | Type::Map(..) => {
                !required && (field.proto.is_some() || field.presence == Presence::Implicit)
            }
            _ => matches!(field.wire_presence(), Some(WirePresence::SkipsZero | WirePresence::RemembersAbsence)),
        };
        if nonzero && !required && self.is_always_zero(resolved) {
            return None;
        }
        // A required list that is a message is on the wire even when its JSON was null.
        let is_always_written = required && field.proto.is_some() && matches!(resolved, Type::Named(_));
        let is_remembered = self.plan.null_rule(record, field) == NullRule::Remember;
        // In any other required member, `null` reads as a value that differs from type to type.
        let has_stand_in = required && self.plan.json_kinds(&field.ty) != JsonKinds::ARRAY;
        let takes_null = record.shape == Shape::Object && is_remembered && !is_always_written && !has_stand_in;
        let proto = field.proto.as_ref();
        let message_set = record.proto.as_ref().is_some_and(|message| message.message_set);
        Some(json!({
            "name": field.name,
            "of": self.ty(ty, record.json.canonical || field.digits == Digits::Quoted)?,
            "required": required,
            "nonzero": nonzero,
            "null": takes_null,
            "oneof": field.oneof,
            "number": proto.map(|proto| proto.number),
            "within": proto.map(|proto| &proto.within),
            "packed": proto.is_some_and(|proto| proto.packed),
            "group": proto.is_some_and(|proto| proto.group),
            "extension": proto.is_some_and(|proto| proto.extension),
            "item": message_set,
        }))
    }

    fn is_always_zero(&self, ty: &Type) -> bool {
        match ty {
            Type::Named(id) => match self.plan.get(id).kind {
                Kind::Enum(enumeration) => enumeration.values.iter().all(|value| value.number == Some(0)),
                kind => matches!(kind, Kind::Builtin(Builtin::NullValue)),
            },
            other => matches!(other.inner(), Some(Type::Named(id)) if !self.smallest.has_value(id)),
        }
    }

    /// A sample member for each map of further members, if one of a few common names matches its pattern.
    fn rest(&mut self, record: &Record) -> Vec<Option<Value>> {
        let patterns: Vec<_> = record.rest.iter().map(|rest| rest.pattern.as_deref()).collect();
        let compiled: Vec<_> = patterns.iter().map(|each| Pattern::new(each.unwrap_or("").to_owned().into())).collect();
        let takes = |name: &str| compiled.iter().position(|pattern| pattern.is_in(name) != Some(false));
        let is_free = |name: &str| {
            !record.fields.iter().any(|field| field.name == name || field.aliases.iter().any(|each| each == name))
        };
        let each = record.rest.iter().enumerate().map(|(index, rest)| {
            let literal: String =
                patterns[index].unwrap_or("other").chars().filter(|each| !"^$\\.*+?".contains(*each)).collect();
            let mut names = [literal.as_str(), "other", "OTHER", "1", "other member"].into_iter();
            let name = names.find(|name| takes(name) == Some(index) && is_free(name))?;
            Some(json!({ "name": name, "of": self.ty(&rest.ty, record.json.canonical)? }))
        });
        each.collect()
    }

    /// Whether a variant's value may rightly decode with members that its type does not name.
    fn is_ambiguous(&self, union: &Union, variant: &Variant) -> bool {
        let is_rival = |other: &&Variant| {
            let told_apart = !variant.tags.is_empty() && !variant.tags.iter().any(|tag| other.tags.contains(tag));
            !told_apart && self.plan.json_kinds(&other.ty).has(self.plan.json_kinds(&variant.ty))
        };
        let names_its_tag = match self.plan.resolve(&variant.ty) {
            Type::Named(id) => matches!(self.plan.get(id).kind,
                Kind::Record(record) if record.fields.iter().any(|field| Some(&field.name) == union.tag.as_ref())),
            _ => false,
        };
        union.variants.iter().filter(|other| !std::ptr::eq(*other, variant)).any(|other| is_rival(&other))
            || !(variant.tags.is_empty() || names_its_tag)
    }

    /// A type expression, unless the type has no value.
    fn ty(&mut self, ty: &Type, canonical: bool) -> Option<Value> {
        Some(match ty {
            Type::Named(id) => self.smallest.has_value(id).then(|| json!(id))?,
            Type::Scalar(scalar) => self.scalar(*scalar, canonical),
            Type::Null => self.constant(Value::Null),
            Type::Any => {
                let any = [json!("text"), json!(null), json!(-1.5), json!(i64::MAX), json!({ "a": [true, {}] })];
                self.shared("any", || values::json_only(any))
            }
            Type::List(inner) => match self.ty(inner, canonical) {
                Some(item) => json!({ "list": item }),
                None => self.constant(json!([])),
            },
            Type::Map(key, inner) => match self.ty(inner, canonical) {
                Some(value) => json!({ "map": [self.scalar(*key, canonical), value] }),
                None => self.constant(json!({})),
            },
            Type::Nullable(inner) => self.either(Some(Value::Null), inner, canonical)?,
            Type::Loose(inner) => {
                let others =
                    [(JsonKinds::BOOL, json!(true)), (JsonKinds::NUMBER, json!(7)), (JsonKinds::STRING, json!("text"))];
                let others = others.into_iter().chain([(JsonKinds::NULL, json!(null)), (JsonKinds::ARRAY, json!([]))]);
                let taken = self.plan.json_kinds(inner);
                let other = others.chain([(JsonKinds::OBJECT, json!({}))]).find(|(kind, _)| !taken.has(*kind));
                self.either(other.map(|(_, value)| value), inner, canonical)?
            }
        })
    }

    /// A constant, which minimal samples take, or a value of the inner type.
    fn either(&mut self, constant: Option<Value>, inner: &Type, canonical: bool) -> Option<Value> {
        match (constant.map(|value| self.constant(value)), self.ty(inner, canonical)) {
            (Some(constant), Some(inner)) => Some(json!({ "either": [constant, inner] })),
            (constant, inner) => constant.or(inner),
        }
    }

    fn scalar(&mut self, scalar: Scalar, canonical: bool) -> Value {
        let spelling = if canonical && values::has_canonical_spelling(scalar) { " in ProtoJSON" } else { "" };
        self.shared(&format!("{}{spelling}", format!("{scalar:?}").to_lowercase()), || {
            values::scalar(scalar, canonical)
        })
    }

    fn constant(&mut self, value: Value) -> Value {
        self.shared(&value.to_string(), || values::json_only([value]))
    }

    fn shared(&mut self, name: &str, make: impl FnOnce() -> Vec<LeafValue>) -> Value {
        let id = format!("${name}");
        self.shared.entry(id.clone()).or_insert_with(|| leaves(&id, make()));
        id.into()
    }
}

fn leaves(id: &str, leaves: Vec<LeafValue>) -> String {
    let part = |leaf: LeafValue| {
        let wire = leaf.wire.map(|(wire_type, bytes)| json!([wire_type, hex(&bytes)]));
        json!({ "json": leaf.json, "wire": wire, "zero": leaf.zero, "raw": leaf.raw })
    };
    lines(json!({ "type": id, "kind": "values" }), leaves.into_iter().map(part).collect())
}

/// Leaves out keys that are null, false or empty, except the key that holds a sample's JSON.
fn lines(head: Value, parts: Vec<Value>) -> String {
    let is_empty = |value: &Value| value.is_null() || *value == false || value.as_array().is_some_and(Vec::is_empty);
    let line = |mut value: Value| {
        if let Value::Object(keys) = &mut value {
            keys.retain(|key, value| key == "json" || !is_empty(value));
        }
        value
    };
    parts.into_iter().fold(format!("{}\n", line(head)), |mut text, part| {
        let _ = writeln!(text, "  {}", line(part));
        text
    })
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}
