//! Turns fields and extensions into the model's fields.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use serde_json::Value;

use super::{
    docs,
    link::{self, ValueType},
    names,
    tree::Constant,
};
use crate::{
    diagnostic::{Diagnostic, Diagnostics},
    model::{Field, Presence, ProtoField, Scalar, Type, TypeId},
};

/// A message's own fields, and then its extensions.
pub fn of(message: link::Message<'_>, diagnostics: &mut Diagnostics) -> Vec<Field> {
    let all = message.fields().chain(extensions(message, diagnostics));
    all.map(|each| field(each, diagnostics)).collect()
}

/// In the order of their numbers. Of two from different files that share a number, the first is kept.
fn extensions<'p>(message: link::Message<'p>, diagnostics: &mut Diagnostics) -> Vec<link::Field<'p>> {
    let mut extensions: Vec<_> = message.extensions().collect();
    extensions.sort_by_cached_key(|extension| (extension.tree.number, extension.full_name()));
    extensions.dedup_by(|later, first| {
        let is_shared = later.tree.number == first.tree.number;
        // Unrelated custom options often share a number, and no generated code depends on them.
        if is_shared && !message.holds_options() {
            let problem =
                format!("`{}` has the number of `{}`, so it is left out", later.full_name(), first.full_name());
            let warning = Diagnostic::warning(&later.origin(), problem, "give each extension a number of its own");
            diagnostics.push(warning.also(&first.origin(), "first used here"));
        }
        is_shared
    });
    extensions
}

fn field(field: link::Field<'_>, diagnostics: &mut Diagnostics) -> Field {
    let declared = if field.is_extension() { field.full_name() } else { field.name().to_owned() };
    let renamed = field.tree.json_name.as_ref().is_some_and(|name| *name != names::json(field.name()));
    let name = if field.is_extension() { format!("[{declared}]") } else { field.json_name() };
    let presence = match field.has_presence() {
        true if field.is_required() => Presence::Required,
        true => Presence::Optional,
        false => Presence::Implicit,
    };
    let mut result = Field::new(&name, field_type(field), presence, field.origin());
    if name != declared && !field.is_extension() {
        result.aliases.push(declared.clone());
    }
    result.doc = docs::of(field.item);
    result.oneof = field.oneof().map(|oneof| oneof.name().to_owned());
    result.default = field.tree.default.as_ref().and_then(|value| diagnostics.take(default(field, value)));
    result.deprecated = field.options().is_true("deprecated");
    result.proto = Some(ProtoField {
        renamed,
        name: declared,
        number: field.tree.number as u32,
        required: presence == Presence::Required,
        packed: field.is_packed(),
        group: field.is_delimited(),
        extension: field.is_extension(),
        javascript_string: field.options().word("jstype") == Some("JS_STRING"),
        ..ProtoField::default()
    });
    result
}

fn field_type(field: link::Field<'_>) -> Type {
    let part = |name: &str| Some(field.map_entry()?.field(name)?.kind());
    match part("key").zip(part("value")) {
        Some((ValueType::Scalar(key), value)) => Type::Map(key, Box::new(element(value))),
        _ if field.is_repeated() => Type::List(Box::new(element(field.kind()))),
        _ => element(field.kind()),
    }
}

fn element(kind: ValueType<'_>) -> Type {
    match kind {
        ValueType::Scalar(scalar) => Type::Scalar(scalar),
        ValueType::Enum(enumeration) => Type::Named(TypeId::new(enumeration.full_name())),
        ValueType::Message(message) => Type::Named(TypeId::new(message.full_name())),
    }
}

/// A declared default, spelled as the field is in ProtoJSON.
fn default(field: link::Field<'_>, value: &Constant) -> Result<Value, Diagnostic> {
    Ok(match (value, field.kind()) {
        (Constant::Bool(value), _) => (*value).into(),
        (Constant::Integer(value), ValueType::Scalar(it)) if it.is_64_bit() => value.to_string().into(),
        (Constant::Integer(value), _) => u64::try_from(*value).map_or_else(|_| (*value as i64).into(), Value::from),
        // By way of its digits, so that 0.1 does not become 0.10000000149011612.
        (Constant::Float(value), ValueType::Scalar(Scalar::Float)) => {
            float((*value as f32).to_string().parse().unwrap_or(*value))
        }
        (Constant::Float(value), _) => float(*value),
        (Constant::Bytes(bytes), ValueType::Scalar(Scalar::Bytes)) => BASE64_STANDARD.encode(bytes).into(),
        (Constant::Bytes(bytes), _) => str::from_utf8(bytes).map(Value::from).map_err(|_| {
            let message = format!("the default of `{}` is not UTF-8 text, so it is left out", field.name());
            Diagnostic::warning(&field.origin(), message, "correct it, or make the field `bytes`")
        })?,
        // An alias stands for the first name of its number.
        (Constant::Word(word), kind) => {
            let first = if let ValueType::Enum(it) = kind {
                it.value(word).and_then(|value| it.numbered(value.tree.number.into()))
            } else {
                None
            };
            first.map_or(word.as_str(), |value| value.name()).into()
        }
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
