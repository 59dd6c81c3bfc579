//! Type declarations.

use super::{
    escape::is_identifier,
    scope::{Scope, builtin, prefixed},
    syntax::{Code, Doc, array, json, operand, rt, text, ts, union, word},
};
use crate::{
    model::{
        Enum, Field, JsonKinds, Kind, Literals, NullRule, Oneof, Record, Rest, Scalar, Shape, Type, Union, Variant,
    },
    plan::{
        Planned,
        typescript::{is_digits, is_optional, property, scalar_type},
    },
};

/// The type checker multiplies out a record's oneofs. Past this many combinations, only the codecs
/// keep the remaining ones exclusive.
const MOST_COMBINATIONS: usize = 256;

/// A longer default is left out of its member's comment.
const LONGEST_DEFAULT: usize = 100;

pub fn declaration(scope: Scope, def: Planned<'_>) -> Code {
    let name = prefixed("", def);
    let alias = |ty: Code| ts!("export type # = #;", name, ty);
    let declaration = match (&def.typescript.mapped, def.kind) {
        (Some(mapped), _) => alias(ts!("import(#).#", text(&mapped.module), word(&mapped.name))),
        (None, Kind::Record(record)) => match record.shape {
            Shape::Object => object(scope, &name, record),
            Shape::Tuple => alias(tuple(scope, record)),
            Shape::Bare | Shape::Choice => {
                alias(union(record.values().map(|field| ty(scope, &field.ty, Int64::of(record)))))
            }
        },
        (None, Kind::Enum(values)) => alias(enumeration(values)),
        (None, Kind::Union(each)) => alias(union(each.variants.iter().map(|one| variant(scope, each, one)))),
        (None, Kind::Alias(other)) => alias(ty(scope, &other.ty, Int64::Either)),
        (None, Kind::Builtin(which)) => alias(builtin("", *which)),
    };
    declaration.doc(&def.doc, def.deprecated)
}

/// What holds a 64-bit integer. That depends on the record that it is in.
#[derive(Clone, Copy, PartialEq)]
pub enum Int64 {
    /// Always a `bigint`.
    BigInt,
    /// A `number` while that is exact, and else a `bigint`.
    Either,
}

impl Int64 {
    pub fn of(record: &Record) -> Self {
        if record.json.canonical { Self::BigInt } else { Self::Either }
    }

    /// Whether every value of a scalar is a `bigint`.
    pub fn is_bigint(self, scalar: Scalar) -> bool {
        self == Self::BigInt && scalar.is_64_bit()
    }
}

/// A type expression.
pub fn ty(scope: Scope, of: &Type, int64: Int64) -> Code {
    let inner = |inner| ty(scope, inner, int64);
    match of {
        Type::Any => rt!("JsonValue"),
        Type::Null => ts!("null"),
        Type::List(item) => ts!("#[]", operand(inner(item))),
        Type::Map(_, item) => ts!("{ [key: string]: # }", inner(item)),
        Type::Nullable(value) => union([inner(value), ts!("null")]),
        Type::Loose(value) => {
            let kinds = kind_names(scope.plan.json_kinds(value)).map(text);
            union([inner(value), rt!("Besides<#>", union(kinds))])
        }
        Type::Named(id) => scope.item("", id),
        Type::Scalar(Scalar::RawJson) => rt!("RawJson"),
        Type::Scalar(scalar) => match scalar_type(*scalar, int64 == Int64::BigInt) {
            [only] => word(only),
            several => union(several.iter().map(word)),
        },
    }
}

/// What the support code calls each of these kinds.
pub fn kind_names<'a>(kinds: JsonKinds) -> impl Iterator<Item = &'a str> {
    let names = JsonKinds::EACH.into_iter().zip(["null", "boolean", "number", "string", "array", "object"]);
    names.filter(move |(kind, _)| kinds.has(*kind)).map(|(_, name)| name)
}

/// Whether a record has a property that every ordinary object inherits.
pub fn shadows_prototype(record: &Record) -> bool {
    const INHERITED: &str = "constructor hasOwnProperty isPrototypeOf propertyIsEnumerable toLocaleString toString \
        valueOf __proto__ __defineGetter__ __defineSetter__ __lookupGetter__ __lookupSetter__";
    record.fields.iter().any(|field| INHERITED.split(' ').any(|name| name == property(field)))
}

/// The properties of a oneof, as string literals.
pub fn oneof_properties(record: &Record, oneof: &Oneof) -> Vec<Code> {
    let fields = record.fields.iter().filter(|field| field.oneof.as_ref() == Some(&oneof.name));
    fields.map(|field| text(&property(field))).collect()
}

fn object(scope: Scope, name: &Code, record: &Record) -> Code {
    let mut members: Vec<Code> = record.fields.iter().map(|field| member(scope, record, field)).collect();
    members.extend(index_signatures(scope, record));
    if has_unknown_property(record) {
        members.push(ts!("$unknown?: #;", rt!("Unknown")));
    }

    let mut combinations = 1;
    let exclusive = record.oneofs.iter().map(|oneof| oneof_properties(record, oneof)).filter(|names| names.len() > 1);
    let exclusive = exclusive.take_while(|names| {
        let is_first = combinations == 1;
        combinations *= names.len();
        is_first || combinations <= MOST_COMBINATIONS
    });
    match exclusive.map(|names| rt!("OneOf<#>", union(names))).reduce(|left, right| ts!("# & #", left, right)) {
        Some(oneofs) => Code::Template("export type # = # & #;", vec![name.clone(), Code::Block(members), oneofs]),
        None => Code::Template("export interface # #", vec![name.clone(), Code::Block(members)]),
    }
}

/// Whether a record has the property `$unknown`.
fn has_unknown_property(record: &Record) -> bool {
    record.proto.is_some() || (record.json.null == NullRule::Remember && !record.fields.is_empty())
}

fn member(scope: Scope, record: &Record, field: &Field) -> Code {
    let ty = match &field.ty {
        Type::List(_) if is_digits(record, field) => ts!("string[]"),
        _ if is_digits(record, field) => ts!("string"),
        other => ty(scope, other, Int64::of(record)),
    };
    let parts = vec![Code::Property(property(field).into_owned()), ty];
    Code::Template(if is_optional(record, field) { "#?: #;" } else { "#: #;" }, parts).documented(field_doc(field))
}

fn field_doc(field: &Field) -> Doc {
    let default = field.default.as_ref().map(ToString::to_string).filter(|text| text.len() <= LONGEST_DEFAULT);
    Doc { text: field.doc.clone(), default, deprecated: field.deprecated }
}

/// The index signatures for members that no field names. TypeScript wants each to admit the fields that it matches too.
fn index_signatures(scope: Scope, record: &Record) -> Vec<Code> {
    if record.rest.is_empty() {
        let is_bare = record.fields.is_empty() && !has_unknown_property(record);
        return Vec::from_iter(is_bare.then(|| ts!("[member: string]: #;", rt!("JsonValue"))));
    }
    let signature = |prefix: &str, rests: &[Rest]| {
        let covered = || record.fields.iter().filter(|field| property(field).starts_with(prefix));
        let types = rests.iter().map(|rest| &rest.ty).chain(covered().map(|field| &field.ty));
        let mut types: Vec<Code> = types.map(|each| ty(scope, each, Int64::of(record))).collect();
        let has_unknown = prefix.is_empty() && has_unknown_property(record);
        types.extend(has_unknown.then(|| rt!("Unknown")));
        types.extend((has_unknown || covered().any(|field| is_optional(record, field))).then(|| ts!("undefined")));

        let is_anything = types.len() > 1 && rests.iter().any(|rest| *scope.plan.resolve(&rest.ty) == Type::Any);
        let key = if prefix.is_empty() { ts!("string") } else { ts!("`#${string}`", word(prefix)) };
        let docs: Vec<String> = rests.iter().map(rest_doc).filter(|doc| !doc.is_empty()).collect();
        ts!("[member: #]: #;", key, if is_anything { ts!("unknown") } else { union(types) })
            .doc(&docs.join("\n\n"), false)
    };

    let prefixes: Vec<&str> = record.rest.iter().filter_map(|rest| literal_prefix(rest.pattern.as_deref()?)).collect();
    let overlap = |prefix: &&str| prefixes.iter().filter(|other| other.starts_with(prefix)).count() > 1;
    if prefixes.len() < record.rest.len() || prefixes.iter().any(overlap) {
        return vec![signature("", &record.rest)];
    }
    prefixes.iter().zip(record.rest.chunks(1)).map(|(prefix, rest)| signature(prefix, rest)).collect()
}

fn rest_doc(rest: &Rest) -> String {
    let pattern = rest.pattern.as_deref().filter(|pattern| literal_prefix(pattern).is_none());
    let pattern = pattern.map(|pattern| format!("Members whose names match `{pattern}`. ")).unwrap_or_default();
    (pattern + &rest.doc).trim().to_owned()
}

/// `x-` for the pattern `^x-`. It has only characters that are safe in a template literal.
fn literal_prefix(pattern: &str) -> Option<&str> {
    let prefix = pattern.strip_prefix('^')?;
    let prefix = prefix.strip_suffix(".*").unwrap_or(prefix);
    let is_literal = prefix.bytes().all(|each| each.is_ascii_alphanumeric() || each == b'-' || each == b'_');
    (is_literal && !prefix.is_empty()).then_some(prefix)
}

fn tuple(scope: Scope, record: &Record) -> Code {
    let is_labelled = record.fields.iter().all(|field| is_identifier(&property(field)));
    let positions = record.fields.iter().map(|field| {
        let ty = ty(scope, &field.ty, Int64::Either);
        let position = match (is_labelled, is_optional(record, field)) {
            (true, true) => ts!("#?: #", word(property(field)), ty),
            (true, false) => ts!("#: #", word(property(field)), ty),
            (false, true) => ts!("#?", operand(ty)),
            (false, false) => ty,
        };
        position.documented(field_doc(field))
    });
    let tail = record.rest.iter().map(|rest| {
        let item = operand(ty(scope, &rest.ty, Int64::Either));
        if is_labelled { ts!("...rest: #[]", item) } else { ts!("...#[]", item) }
    });
    array(positions.chain(tail))
}

fn enumeration(values: &Enum) -> Code {
    let listed = values.values.iter().map(|value| {
        let doc = if value.doc.is_empty() { value.label.as_deref().unwrap_or_default() } else { &value.doc };
        json(&values.json(value)).doc(doc, value.deprecated)
    });
    let unlisted = match values.of {
        _ if values.is_numbered() => ts!("number"),
        // A plain `string` would swallow the literals, and editors would stop suggesting them.
        Literals::String => ts!("(string & {})"),
        Literals::Integer | Literals::Boolean => rt!("UnlistedInteger"),
    };
    union(listed.chain((!values.closed).then_some(unlisted)))
}

/// A variant's type, with its tag made a literal where its record does not do that already.
fn variant(scope: Scope, of: &Union, variant: &Variant) -> Code {
    let plain = ty(scope, &variant.ty, Int64::Either);
    let (Some(tag), Some(Planned { kind: Kind::Record(record), .. })) = (&of.tag, scope.definition(&variant.ty)) else {
        return plain;
    };
    let field = scope.plan.tag_field(of, variant);
    let is_literal =
        scope.plan.fixes_tag(of, variant) && field.is_some_and(|field| scope.definition(&field.ty).is_some());
    if is_literal || (variant.tags.is_empty() && variant.fallback.is_none()) {
        return plain;
    }
    let tags = variant.own_tags().iter().map(json).chain(variant.fallback.is_some().then(|| rt!("UnlistedTag")));
    let name = Code::Property(field.map_or_else(|| tag.clone(), |field| property(field).into_owned()));
    let template =
        if field.is_some_and(|field| !is_optional(record, field)) { "(# & { #: # })" } else { "(# & { #?: # })" };
    Code::Template(template, vec![plain, name, union(tags)])
}
