//! Whether one model's decoders take another's JSON. What `validate` adds is in `rules`.

use std::collections::HashSet;

use super::{
    data::{Compatibility, Encoding, RecordField, Spelling},
    rules::matches,
};
use crate::model::{
    Builtin, Digits, Enum, Field, JsonKinds, Kind, Model, NullRule, Presence, Record, Rest, Scalar, Shape, Type,
};

impl Spelling {
    pub fn between(from: &Record, to: &Record) -> Self {
        Self { written: from.json.canonical, read: to.json.canonical }
    }

    /// As [`Self::between`], for a field that may quote its integers by itself.
    fn of_field(from: RecordField<'_>, to: RecordField<'_>) -> Self {
        let Self { written, read } = Self::between(from.record, to.record);
        Self {
            written: written || from.field.digits == Digits::Quoted,
            read: read || to.field.digits != Digits::Number,
        }
    }
}

impl Compatibility<'_> {
    pub fn reads_json(&self, from: &Type, to: &Type, spelling: Spelling) -> bool {
        match (from, to) {
            (Type::Named(a), Type::Named(b)) if self.is_pair(a, b) && spelling.written == spelling.read => true,
            (Type::Named(a), Type::Named(b)) => {
                let is_record = matches!(self.to.types[b].kind, Kind::Record(_));
                (is_record && self.is_pair(a, b))
                    || self.once(Encoding::Json(spelling), a, b, || self.reads_json_structure(from, to, spelling))
            }
            _ => self.reads_json_structure(from, to, spelling),
        }
    }

    /// As [`Self::reads_json`], but it looks inside even a pair.
    pub fn reads_json_structure(&self, from: &Type, to: &Type, spelling: Spelling) -> bool {
        let reads = |from: &Type, to: &Type| self.reads_json(from, to, spelling);
        match (View::of(self.from, from), View::of(self.to, to)) {
            (View::Message(a), View::Message(b)) => self.reads_json_record(a, b),
            (View::Message(a), _) => {
                let spelling = Spelling { written: a.json.canonical, ..spelling };
                a.values().all(|field| self.reads_json(&field.ty, to, spelling))
            }
            (View::Same(inner), View::Same(other)) => reads(inner, other),
            (View::Same(inner), _) => reads(inner, to),
            (_, View::Same(inner)) => reads(from, inner),
            (_, View::Plain(Type::Any) | View::Builtin(Builtin::Value) | View::Scalar(Scalar::RawJson)) => true,
            (View::Union(variants), _) => variants.into_iter().all(|variant| reads(variant, to)),
            (View::Plain(Type::Null), _) => self.to.json_kinds(to).has(JsonKinds::NULL),
            (View::Plain(Type::Nullable(inner)), _) => reads(&Type::Null, to) && reads(inner, to),
            (View::Plain(Type::Loose(inner)), View::Plain(Type::Loose(other))) => {
                self.from.json_kinds(inner) == self.to.json_kinds(other) && reads(inner, other)
            }
            (_, View::Plain(Type::Loose(inner))) => {
                !self.from.json_kinds(from).has(self.to.json_kinds(inner)) || reads(from, inner)
            }
            (_, View::Plain(Type::Nullable(inner))) => reads(from, inner),
            (_, View::Message(b)) => {
                let spelling = Spelling { read: b.json.canonical, ..spelling };
                b.values().any(|field| self.reads_json(from, &field.ty, spelling))
            }
            (View::Record(record), View::Union(_)) if let Some(mut chosen) = self.chosen_by_tag(record, to) => {
                chosen.any(|variant| reads(from, variant))
            }
            (_, View::Union(variants)) => variants.into_iter().any(|variant| reads(from, variant)),
            (View::Plain(Type::List(a)), View::Plain(Type::List(b))) => reads(a, b),
            (View::Plain(Type::Map(old_key, a)), View::Plain(Type::Map(key, b))) => {
                (*key == Scalar::String || holds(*old_key, *key)) && reads(a, b)
            }
            (View::Record(a), View::Record(b)) => self.reads_json_record(a, b),
            (View::Record(a), View::Plain(Type::Map(Scalar::String, b))) => {
                a.shape == Shape::Object && **b == Type::Any
            }
            (View::Enum(a), View::Enum(b)) => reads_enum(a, b),
            (View::Enum(a), View::Scalar(b)) => !a.is_numbered() && holds(a.of.scalar(), b),
            (View::Scalar(a), View::Enum(b)) => !b.closed && !b.is_numbered() && holds(a, b.of.scalar()),
            (View::Scalar(a), View::Scalar(b)) => reads_scalar(a, b, spelling),
            (View::Scalar(a), View::Builtin(Builtin::IntOrString)) => {
                holds(a, Scalar::String) || holds(a, Scalar::Int32)
            }
            (View::Builtin(a), View::Builtin(b)) => a == b,
            (View::Builtin(Builtin::Empty), View::Record(b)) => {
                b.shape == Shape::Object && b.fields.iter().all(|field| field.presence != Presence::Required)
            }
            (View::Record(a), View::Builtin(Builtin::Empty)) => a.json.canonical && a.fields.is_empty(),
            _ => false,
        }
    }

    /// The variants that a record's constant tag leaves. Trying the others would take quadratic time on a large union.
    fn chosen_by_tag(&self, from: &Record, to: &Type) -> Option<impl Iterator<Item = &Type>> {
        let Kind::Union(union) = &self.to.types[to.named()?].kind else { return None };
        let field = self.field_named(from, union.tag.as_ref()?)?;
        let Kind::Enum(listed) = &self.from.types[self.from.resolve(&field.ty).held()?].kind else { return None };
        let tag = listed.json(listed.values.first().filter(|_| listed.closed)?);
        let chosen =
            union.variants.iter().filter(move |variant| variant.tags.is_empty() || variant.tags.contains(&tag));
        Some(chosen.map(|variant| &variant.ty))
    }

    pub fn reads_json_record(&self, from: &Record, to: &Record) -> bool {
        if from.values().next().is_some() && to.values().next().is_some() {
            let reads = |a: &Field, b: &Field| self.reads_json(&a.ty, &b.ty, Spelling::between(from, to));
            return from.values().all(|written| to.values().any(|read| reads(written, read)));
        }
        let reads_field = |field| {
            let member = RecordField { record: from, field };
            match self.partner(member, to) {
                Some(field) => self.reads_json_field(member, RecordField { record: to, field }),
                None => self.keeps_json_member(member, to),
            }
        };
        let mut others = to.fields.iter().map(|field| RecordField { record: to, field });
        from.shape == to.shape
            && (from.json.canonical || !to.json.canonical)
            && from.fields.iter().all(reads_field)
            && others.all(|member| self.partner(member, from).is_some() || self.does_without_json_member(from, member))
            && self.reads_json_rest(from, to)
    }

    pub fn reads_json_field(&self, from: RecordField<'_>, to: RecordField<'_>) -> bool {
        let (written, read) = (from.field, to.field);
        let is_named = to.record.shape != Shape::Object || answers_to(read, &written.name);
        let is_present = read.presence != Presence::Required || written.presence == Presence::Required;
        let drops_zero =
            |member: RecordField<'_>| member.record.json.canonical && member.field.presence == Presence::Implicit;
        let keeps_null = matches!(self.to.null_rule(to.record, read), NullRule::Remember | NullRule::Value);
        let ty = match self.from.resolve(&written.ty) {
            Type::Nullable(inner) if keeps_null => inner,
            _ => &written.ty,
        };
        is_named
            && is_present
            && (drops_zero(from) || !drops_zero(to))
            && (keeps_null || self.from.null_rule(from.record, written) != NullRule::Remember)
            && !self.clashes_in_oneof(from, to, false)
            && self.reads_json(ty, &read.ty, Spelling::of_field(from, to))
    }

    /// The field of another record that takes the same member.
    fn partner<'r>(&self, member: RecordField<'_>, other: &'r Record) -> Option<&'r Field> {
        if member.record.shape == Shape::Object {
            return self.field_named(other, &member.field.name);
        }
        other.fields.get(member.record.fields.element_offset(member.field)?)
    }

    /// Whether a record that has no field for a member takes it all the same.
    pub fn keeps_json_member(&self, from: RecordField<'_>, to: &Record) -> bool {
        let spelling = Spelling::between(from.record, to);
        match rest_for(to, &from.field.name) {
            Some(rest) => self.reads_json(&from.field.ty, &rest.ty, spelling),
            None => !to.json.canonical && to.shape != Shape::Tuple && to.values().next().is_none(),
        }
    }

    /// Whether the reader accepts data from a writer that lacks this field.
    pub fn does_without_json_member(&self, from: &Record, to: RecordField<'_>) -> bool {
        let fits = |rest: &Rest| self.reads_json(&rest.ty, &to.field.ty, Spelling::between(from, to.record));
        to.field.presence != Presence::Required && rest_for(from, &to.field.name).is_none_or(fits)
    }

    /// Whether the members that no field names still fit.
    pub fn reads_json_rest(&self, from: &Record, to: &Record) -> bool {
        let reads = |a: &Type, b: &Rest| self.reads_json(a, &b.ty, Spelling::between(from, to));
        if from.rest.iter().map(|rest| &rest.pattern).eq(to.rest.iter().map(|rest| &rest.pattern)) {
            return from.rest.iter().zip(&to.rest).all(|(a, b)| reads(&a.ty, b));
        }
        if to.shape == Shape::Tuple {
            // One of the two has no tail, and so no more items.
            return from.rest.is_empty();
        }
        to.rest.iter().all(|rest| reads(&Type::Any, rest))
    }
}

/// What a type is to JSON, with its name taken off.
enum View<'a> {
    /// It is written exactly as another type.
    Same(&'a Type),
    Plain(&'a Type),
    Scalar(Scalar),
    Record(&'a Record),
    /// A message that is its one field, or one of its fields.
    Message(&'a Record),
    Enum(&'a Enum),
    Union(Vec<&'a Type>),
    Builtin(Builtin),
}

impl<'a> View<'a> {
    fn of(model: &'a Model, ty: &'a Type) -> Self {
        match ty {
            Type::Scalar(scalar) => Self::Scalar(*scalar),
            Type::Named(id) => match &model.types[id].kind {
                Kind::Alias(alias) => Self::Same(&alias.ty),
                Kind::Record(record) if record.values().next().is_some() => Self::Message(record),
                Kind::Record(record) => Self::Record(record),
                Kind::Enum(listed) => Self::Enum(listed),
                Kind::Union(union) => Self::Union(union.variants.iter().map(|variant| &variant.ty).collect()),
                Kind::Builtin(Builtin::Wrapper(scalar)) => Self::Scalar(*scalar),
                Kind::Builtin(builtin) => Self::Builtin(*builtin),
            },
            plain => Self::Plain(plain),
        }
    }
}

fn answers_to(field: &Field, name: &str) -> bool {
    field.name == name || field.aliases.iter().any(|alias| alias == name)
}

/// The [`Rest`] that takes a member which no field names.
fn rest_for<'a>(record: &'a Record, name: &str) -> Option<&'a Rest> {
    record.rest.iter().find(|rest| rest.pattern.as_deref().is_none_or(|pattern| matches(pattern, name) != Some(false)))
}

fn reads_enum(from: &Enum, to: &Enum) -> bool {
    let keeps_unlisted = from.closed || (!to.closed && from.is_numbered() == to.is_numbered());
    let names: HashSet<&String> =
        to.values.iter().flat_map(|value| value.aliases.iter().chain([&value.name])).collect();
    let takes_all = (!to.closed && !to.is_numbered()) || from.values.iter().all(|value| names.contains(&value.name));
    from.of == to.of && keeps_unlisted && takes_all
}

fn reads_scalar(from: Scalar, to: Scalar, spelling: Spelling) -> bool {
    let may_be_string = spelling.written && (from.is_64_bit() || from == Scalar::Integer || from.is_float());
    holds(from, to) && (spelling.read || !may_be_string)
}

/// Whether every value of one scalar is a value of another.
fn holds(from: Scalar, to: Scalar) -> bool {
    match (from.range(), to.range()) {
        (Some(_), Some(_)) => to.has_range_of(from),
        _ if from == Scalar::DateTime => holds(Scalar::String, to),
        _ if to == Scalar::DateTime => holds(from, Scalar::String),
        _ if to == Scalar::NumberText => from == to || from.is_float() || from.range().is_some(),
        (Some(_), None) => to == Scalar::Double && holds(from, Scalar::Integer),
        _ => from == to || matches!((from, to), (Scalar::Float, Scalar::Double) | (Scalar::Bytes, Scalar::String)),
    }
}
