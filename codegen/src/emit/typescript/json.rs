//! JSON codecs. Each describes its type to the support code, which does the checking.

use super::{
    constants::oneof_name,
    literal::field_zero,
    scope::{Scope, builtin, prefixed},
    syntax::{Code, array, call, entry, function, json, object, pure, rt, text, ts, word},
    types::{Int64, kind_names, ty},
};
use crate::{
    model::{
        Digits, Enum, Field, JsonKinds, JsonRules, Kind, Literals, NullRule, Presence, Record, Scalar, Shape, Type,
        Union,
    },
    plan::{
        Planned,
        typescript::{is_digits, is_optional, keeps_unknown_fields, property},
    },
};

/// A type's codec. It reaches other generated codecs only on first use, so modules may import each other.
pub fn codec(scope: Scope, def: Planned<'_>) -> Code {
    let lazy = |codec: Code| pure(rt!("lazy(() => #)", codec));
    let codec = match def.kind {
        _ if def.typescript.mapped.is_some() => lazy(rt!("json")),
        Kind::Record(record) => match record.shape {
            Shape::Object if def.stated_kind().is_some() => pure(Code::Template(
                "#(#, #)",
                vec![rt!("resource"), prefixed("kindOf", def), pure(self::record(scope, def, record))],
            )),
            Shape::Object => pure(self::record(scope, def, record)),
            Shape::Tuple => {
                let positions = array(record.fields.iter().map(|field| of(scope, &field.ty, JsonRules::PLAIN)));
                let tail = record.rest.first().map(|rest| of(scope, &rest.ty, JsonRules::PLAIN));
                let required = record.fields.iter().filter(|field| field.presence == Presence::Required).count();
                let limits = match (tail, required) {
                    (tail, 0) => Vec::from_iter(tail),
                    (tail, _) => vec![tail.unwrap_or_else(|| ts!("undefined")), word(required)],
                };
                lazy(call(rt!("tuple"), [positions].into_iter().chain(limits)))
            }
            Shape::Bare => {
                let value = of(scope, &record.fields[0].ty, record.json);
                lazy(if keeps_unknown_fields(record) { rt!("bare(#)", value) } else { value })
            }
            Shape::Choice => {
                let cases = record.values().flat_map(|case| {
                    let kinds = kind_names(scope.plan.json_kinds(&case.ty));
                    kinds.map(move |kind| entry(kind, array([of(scope, &case.ty, JsonRules::PLAIN)])))
                });
                pure(rt!("union(() => (#))", object(cases)))
            }
        },
        Kind::Enum(values) => pure(enumeration(def, values)),
        Kind::Union(each) => pure(union(scope, each)),
        Kind::Alias(alias) if alias.ty.inner().is_none() && alias.ty.named().is_none() => {
            of(scope, &alias.ty, JsonRules::PLAIN)
        }
        Kind::Alias(alias) => lazy(of(scope, &alias.ty, JsonRules::PLAIN)),
        Kind::Builtin(which) => builtin("json", *which),
    };
    let head = vec![prefixed("json", def), rt!("Codec<#>", prefixed("", def)), Code::Hanging(Box::new(codec))];
    Code::Template("export const #: # = #;", head)
}

/// The functions that read and write a type as text, and as parsed data. `body` is the whole type of an
/// operation's body that has this type and also takes other values, such as `null`.
pub fn functions(scope: Scope, def: Planned<'_>, body: Option<&Type>) -> [Code; 4] {
    let (name, codec) = match body {
        Some(body) => (ty(scope, body, Int64::Either), of(scope, body, JsonRules::PLAIN)),
        None => (prefixed("", def), prefixed("json", def)),
    };
    let each = |verb: &str, input: &'static str, ty: Code, result: Code, doc: &str| {
        let parameters = [ts!("#: #", word(input), ty), ts!("options?: #", rt!("JsonOptions"))];
        let body = ts!("return #;", rt!("#(#, #, options)", word(verb), codec, word(input)));
        function(prefixed(verb, def), parameters, result, vec![body]).doc(doc, def.deprecated)
    };
    [
        each("parse", "text", ts!("string"), name.clone(), "Reads and checks JSON text."),
        each("stringify", "value", name.clone(), ts!("string"), "Writes JSON text."),
        each("fromJson", "json", ts!("unknown"), name.clone(), "Checks data that is already parsed."),
        each("toJson", "value", name, rt!("JsonValue"), "Gives plain JSON data."),
    ]
}

/// The codec of a type expression, under the rules of the record that it is in.
pub fn of(scope: Scope, ty: &Type, rules: JsonRules) -> Code {
    built_on(scope, ty, rules, &|each| scalar(each, rules))
}

/// As [`of`], with `value` as the codec of a scalar that is no map's key.
fn built_on(scope: Scope, ty: &Type, rules: JsonRules, value: &dyn Fn(Scalar) -> Code) -> Code {
    let inner = |inner| built_on(scope, inner, rules, value);
    match ty {
        Type::Any => rt!("json"),
        Type::Null => rt!("nothing"),
        Type::List(item) => rt!("list(#)", inner(item)),
        Type::Map(key, item) => {
            let key = match key {
                Scalar::String => None,
                Scalar::Bool => Some(rt!("booleanKey")),
                integer => Some(rt!("integerKey(#)", scalar(*integer, JsonRules::PLAIN))),
            };
            call(if rules.canonical { rt!("protoMap") } else { rt!("map") }, [inner(item)].into_iter().chain(key))
        }
        Type::Nullable(value) => rt!("nullable(#)", inner(value)),
        Type::Loose(value) => {
            let kinds = kind_names(scope.plan.json_kinds(value)).map(text);
            call(rt!("loose"), [inner(value)].into_iter().chain(kinds))
        }
        Type::Named(id) => scope.item("json", id),
        Type::Scalar(each) => value(*each),
    }
}

fn scalar(scalar: Scalar, rules: JsonRules) -> Code {
    let (plain, proto) = match scalar {
        Scalar::Bool => return rt!("boolean"),
        Scalar::String | Scalar::DateTime => return rt!("string"),
        Scalar::Bytes => return rt!("bytes"),
        Scalar::RawJson => return rt!("rawJson"),
        Scalar::NumberText => return rt!("numberText"),
        Scalar::Integer => return rt!("integer"),
        Scalar::Int32 | Scalar::Sint32 | Scalar::Sfixed32 => ("int32", "protoInt32"),
        Scalar::Uint32 | Scalar::Fixed32 => ("uint32", "protoUint32"),
        Scalar::Int64 | Scalar::Sint64 | Scalar::Sfixed64 => ("int64", "protoInt64"),
        Scalar::Uint64 | Scalar::Fixed64 => ("uint64", "protoUint64"),
        Scalar::Float => ("float", "protoFloat"),
        Scalar::Double => ("double", "protoDouble"),
    };
    rt!("#", word(if rules.canonical { proto } else { plain }))
}

fn record(scope: Scope, def: Planned<'_>, record: &Record) -> Code {
    // One line for each field, so that adding one changes no other line.
    let fields = record.fields.iter().map(|each| ts!("#,", entry(&property(each), field(scope, record, each))));
    let mut arguments = vec![Code::Template("() => (#)", vec![Code::Block(fields.collect())])];
    let mut extras = Vec::new();
    if !record.rest.is_empty() {
        let rests = record.rest.iter().map(|rest| {
            let pattern = rest.pattern.as_ref().map(|pattern| entry("matches", rt!("matcher(#)", text(pattern))));
            object(pattern.into_iter().chain([entry("codec", of(scope, &rest.ty, record.json))]))
        });
        extras.push(entry("rest", array(rests)));
    }
    if !record.oneofs.is_empty() {
        extras.push(entry("oneofs", array(record.oneofs.iter().map(|oneof| oneof_name(def, oneof)))));
    }
    if !extras.is_empty() {
        arguments.push(ts!("() => (#)", object(extras)));
    }
    let constructor = match record.json.null {
        _ if record.json.canonical => rt!("protoRecord"),
        // The support code names this rule after the API that has it.
        NullRule::Remember => rt!("kubernetesRecord"),
        _ => rt!("record"),
    };
    let template = if arguments.len() == 1 { "#(#)" } else { "#(#, #)" };
    arguments.insert(0, constructor);
    Code::Template(template, arguments)
}

fn field(scope: Scope, record: &Record, field: &Field) -> Code {
    let mut arguments = vec![match record.digits(field) {
        _ if is_digits(record, field) => {
            built_on(scope, &field.ty, record.json, &|each| rt!("asDigits(#)", scalar(each, record.json)))
        }
        Digits::Number => of(scope, &field.ty, record.json),
        Digits::Either => {
            built_on(scope, &field.ty, record.json, &|each| rt!("quotable(#)", scalar(each, record.json)))
        }
        Digits::Quoted => built_on(scope, &field.ty, record.json, &|each| rt!("quoted(#)", scalar(each, record.json))),
    }];
    let (constructor, usual_rule) = match field.presence {
        _ if is_optional(record, field) => (rt!("optional"), record.json.null),
        Presence::Implicit => {
            arguments.push(field_zero(scope, record, field));
            (rt!("implicit"), record.json.null)
        }
        _ if record.json.null == NullRule::Remember => (rt!("required"), NullRule::Remember),
        _ => (rt!("required"), NullRule::Refuse),
    };

    let mut options = Vec::new();
    if field.name != property(field) {
        options.push(entry("name", text(&field.name)));
    }
    if !field.aliases.is_empty() {
        options.push(entry("aliases", array(field.aliases.iter().map(|alias| text(alias)))));
    }
    let rule = null_rule(scope.plan.null_rule(record, field));
    if rule != null_rule(usual_rule) {
        options.push(entry("null", text(rule)));
    }
    arguments.extend((!options.is_empty()).then(|| object(options)));
    call(constructor, arguments)
}

fn null_rule(rule: NullRule) -> &'static str {
    match rule {
        NullRule::Refuse | NullRule::Value => "type",
        NullRule::Remember => "remember",
        NullRule::Skip => "skip",
    }
}

fn enumeration(def: Planned<'_>, of: &Enum) -> Code {
    let values = prefixed("values", def);
    if !of.is_numbered() {
        return if of.closed {
            rt!("closedEnum(#)", values)
        } else if of.of == Literals::String {
            rt!("openEnum()")
        } else {
            rt!("openEnum(#)", scalar(of.of.scalar(), JsonRules::PLAIN))
        };
    }
    let aliases = of.values.iter().flat_map(|value| value.aliases.iter().zip(std::iter::repeat(value.number)));
    let aliases: Vec<Code> = aliases.filter_map(|(alias, number)| Some(entry(alias, word(number?)))).collect();
    let mut options = Vec::from_iter(of.closed.then(|| entry("closed", ts!("true"))));
    options.extend((!aliases.is_empty()).then(|| entry("aliases", object(aliases))));
    if options.is_empty() { rt!("protoEnum(#)", values) } else { rt!("protoEnum(#, #)", values, object(options)) }
}

fn union(scope: Scope, union: &Union) -> Code {
    let mut entries = Vec::from_iter(union.tag.as_ref().map(|tag| entry("tag", text(tag))));
    for (kind, name) in JsonKinds::EACH.into_iter().zip(kind_names(JsonKinds::ALL)) {
        let variants = scope.plan.variants_for(union, kind).into_iter().map(|variant| {
            let codec = of(scope, &variant.ty, JsonRules::PLAIN);
            if kind != JsonKinds::OBJECT || variant.tags.is_empty() {
                return codec;
            }
            call(rt!("tagged"), [codec].into_iter().chain(variant.tags.iter().map(json)))
        });
        let variants: Vec<Code> = variants.collect();
        entries.extend((!variants.is_empty()).then(|| entry(name, array(variants))));
    }
    rt!("union(() => (#))", object(entries))
}
