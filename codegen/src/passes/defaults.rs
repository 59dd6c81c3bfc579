//! Turns each default that a schema gives into a value of its field's type.
//!
//! A union's variant is chosen as the decoders choose it. A default that does not fit gets no value.

use std::{cmp::Reverse, collections::BTreeMap};

use base64::{Engine, engine::general_purpose::STANDARD};
use serde_json::{Map, Value};

use crate::{
    model::{
        Builtin, Enum, Field, JsonKinds, Kind, Literals, Model, Presence, Record, Scalar, Shape, Type, Union, Variant,
    },
    plan::{Constant, Defaults, FieldValues},
};

/// How many variants may be tried for one default. Nested unions could otherwise take exponential time.
const MOST_TRIES: usize = 1000;

pub fn run(model: &Model) -> Defaults {
    Defaults {
        offered: fit_all(model, |field| field.default.as_ref()),
        initial: fit_all(model, |field| field.initial.as_ref()),
    }
}

fn fit_all(model: &Model, value_of: fn(&Field) -> Option<&Value>) -> FieldValues {
    let mut defaults = FieldValues::new();
    for (id, def) in &model.types {
        let Kind::Record(record) = &def.kind else { continue };
        let constants = record.fields.iter().enumerate().filter_map(|(position, field)| {
            Some((position, Fitter { model, tries: MOST_TRIES }.fit(&field.ty, value_of(field)?)?))
        });
        let constants: BTreeMap<usize, Constant> = constants.collect();
        if !constants.is_empty() {
            defaults.insert(id.clone(), constants);
        }
    }
    defaults
}

struct Fitter<'a> {
    model: &'a Model,
    tries: usize,
}

impl Fitter<'_> {
    fn fit(&mut self, ty: &Type, value: &Value) -> Option<Constant> {
        Some(match (ty, value) {
            (Type::Any, _) => Constant::Json(value.clone()),
            (Type::Null | Type::Nullable(_), Value::Null) => Constant::Null,
            (Type::Nullable(inner), _) => self.fit(inner, value)?,
            (Type::Loose(inner), _) => self.fit(inner, value).or_else(|| {
                (!self.model.json_kinds(inner).has(JsonKinds::of(value))).then(|| Constant::Json(value.clone()))
            })?,
            (Type::List(inner), Value::Array(items)) => {
                Constant::List(items.iter().map(|item| self.fit(inner, item)).collect::<Option<_>>()?)
            }
            (Type::Map(_, inner), Value::Object(members)) => {
                let entries = members.iter().map(|(key, each)| Some((key.clone(), self.fit(inner, each)?)));
                Constant::Map(entries.collect::<Option<_>>()?)
            }
            (Type::Scalar(each), _) => scalar(*each, value)?,
            (Type::Named(id), _) => match (&self.model.types[id].kind, value) {
                (Kind::Alias(alias), _) => self.fit(&alias.ty, value)?,
                (Kind::Enum(values), _) if values.of != Literals::String => {
                    Constant::Listed(values.values.iter().position(|listed| values.json(listed) == *value)?)
                }
                (Kind::Enum(values), Value::String(name)) => enum_value(values, name)?,
                (Kind::Union(union), _) => self.variant(union, value)?,
                (Kind::Record(record), Value::Object(members)) => self.record(record, members)?,
                (Kind::Record(record), Value::Array(items)) => self.tuple(record, items)?,
                (Kind::Builtin(which), _) => builtin(*which, value)?,
                _ => return None,
            },
            _ => return None,
        })
    }

    /// Follows the steps of [`Model::variants_for`].
    fn variant(&mut self, union: &Union, value: &Value) -> Option<Constant> {
        let mut candidates = self.model.variants_for(union, JsonKinds::of(value));
        match (&union.tag, value) {
            (Some(tag), Value::Object(members)) if members.contains_key(tag) => {
                let has_tag = |variant: &&Variant| variant.tags.contains(&members[tag]);
                let is_known = candidates.iter().any(has_tag);
                candidates.retain(|variant| if is_known { has_tag(variant) } else { variant.tags.is_empty() });
            }
            (None, Value::Object(members)) => candidates.sort_by_key(|variant| {
                let fields = self.model.object_record(&variant.ty).map_or(&[][..], |record| &record.fields);
                Reverse(fields.iter().filter(|field| members.contains_key(&field.name)).count())
            }),
            // No variant takes a string, but this one may be a number in quotes.
            (_, Value::String(_)) if candidates.is_empty() => candidates.extend(&union.variants),
            _ => {}
        }
        let mut unlisted = None;
        for variant in candidates {
            self.tries = self.tries.checked_sub(1)?;
            let Some(payload) = self.fit(&variant.ty, value) else { continue };
            let is_unlisted = matches!(payload, Constant::Unlisted(_));
            let constant = Constant::Variant(union.variants.element_offset(variant)?, Box::new(payload));
            if !is_unlisted {
                return Some(constant);
            }
            unlisted.get_or_insert(constant);
        }
        unlisted
    }

    fn record(&mut self, record: &Record, members: &Map<String, Value>) -> Option<Constant> {
        let mut required = record.fields.iter().filter(|field| field.presence == Presence::Required);
        if record.shape != Shape::Object || !required.all(|field| members.contains_key(&field.name)) {
            return None;
        }
        let fields = members.iter().map(|(name, value)| {
            let position = record.fields.iter().position(|field| field.name == *name)?;
            Some((position, self.fit(&record.fields[position].ty, value)?))
        });
        fields.collect::<Option<_>>().map(Constant::Record)
    }

    fn tuple(&mut self, record: &Record, items: &[Value]) -> Option<Constant> {
        if record.fields.get(items.len()).is_some_and(|next| next.presence == Presence::Required) {
            return None;
        }
        let mut types =
            record.fields.iter().map(|field| &field.ty).chain(record.rest.iter().map(|rest| &rest.ty).cycle());
        let items = items.iter().map(|item| self.fit(types.next()?, item));
        items.collect::<Option<_>>().filter(|_| record.shape == Shape::Tuple).map(Constant::Tuple)
    }
}

fn enum_value(values: &Enum, name: &String) -> Option<Constant> {
    match values.values.iter().position(|value| value.name == *name || value.aliases.contains(name)) {
        Some(position) => Some(Constant::Listed(position)),
        None => (!values.closed && !values.is_numbered()).then(|| Constant::Unlisted(name.clone())),
    }
}

fn builtin(which: Builtin, value: &Value) -> Option<Constant> {
    let fits = match (which, value) {
        (Builtin::IntOrString, Value::Number(_)) => scalar(Scalar::Int32, value).is_some(),
        (Builtin::Quantity, Value::Number(_)) => true,
        (Builtin::IntOrString | Builtin::Quantity | Builtin::GoDuration, Value::String(_)) => true,
        _ => false,
    };
    fits.then(|| Constant::Builtin(value.clone()))
}

fn scalar(scalar: Scalar, value: &Value) -> Option<Constant> {
    Some(match (scalar, value) {
        (Scalar::Bool, Value::Bool(flag)) => Constant::Bool(*flag),
        (Scalar::String | Scalar::DateTime, Value::String(text)) => Constant::String(text.clone()),
        (Scalar::Bytes, Value::String(text)) => Constant::Bytes(STANDARD.decode(text).ok()?),
        (Scalar::Float | Scalar::Double, Value::Number(number)) => Constant::Float(number.as_f64()?),
        (Scalar::Float | Scalar::Double, Value::String(text))
            if matches!(&**text, "NaN" | "Infinity" | "-Infinity") =>
        {
            Constant::Float(text.parse().ok()?)
        }
        (_, Value::Number(number)) => {
            integer(scalar, number.as_i128().or_else(|| number.as_f64()?.to_string().parse().ok())?)?
        }
        // ProtoJSON quotes 64-bit integers, and so do many OpenAPI documents.
        (_, Value::String(digits)) if scalar != Scalar::Integer => integer(scalar, digits.parse().ok()?)?,
        _ => return None,
    })
}

fn integer(scalar: Scalar, number: i128) -> Option<Constant> {
    let widest = if scalar == Scalar::Integer { Scalar::Int64 } else { scalar };
    widest.range()?.contains(&number).then_some(Constant::Integer(number))
}
