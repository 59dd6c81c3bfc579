//! The form that a schema's own keywords give it, leaving aside the schemas that it combines.

use std::rc::Rc;

use serde_json::Value;

use super::{
    Form, Leaf, LeafShape, Parts,
    scalars::{ListedValue, ListedValues, Number, Strings},
};
use crate::read::json_schema::{
    graph::{Node, NodeId},
    options::ReadOptions,
};

/// The keywords that apply to one kind of value.
struct KindKeywords {
    name: &'static str,
    has: fn(&Value) -> bool,
    /// Those that show that the author had this kind in mind.
    describing: &'static [&'static str],
    /// The others.
    limiting: &'static [&'static str],
}

const KINDS: [KindKeywords; 6] = [
    KindKeywords { name: "null", has: Value::is_null, describing: &[], limiting: &[] },
    KindKeywords { name: "boolean", has: Value::is_boolean, describing: &[], limiting: &[] },
    KindKeywords {
        name: "number",
        has: Value::is_number,
        describing: &["exclusiveMaximum", "exclusiveMinimum", "maximum", "minimum", "multipleOf"],
        limiting: &[],
    },
    KindKeywords {
        name: "string",
        has: Value::is_string,
        describing: &["maxLength", "minLength", "pattern"],
        limiting: &["format"],
    },
    KindKeywords {
        name: "array",
        has: Value::is_array,
        describing: &["contains", "items", "prefixItems", "unevaluatedItems"],
        limiting: &["maxItems", "minItems", "uniqueItems"],
    },
    KindKeywords {
        name: "object",
        has: Value::is_object,
        describing: &["additionalProperties", "patternProperties", "properties", "required", "unevaluatedProperties"],
        limiting: &["dependentRequired", "dependentSchemas", "maxProperties", "minProperties", "propertyNames"],
    },
];

pub fn form(id: NodeId, node: &Node, options: ReadOptions) -> Form {
    let mut types: Vec<&str> = node.strings("type").collect();
    // Older Kubernetes documents leave `type` off their objects.
    if types.is_empty() && node.has(&["properties"]) && node.is_kubernetes_definition {
        types.push("object");
    }
    let position = |kind: &KindKeywords| {
        types.iter().position(|name| *name == kind.name || (*name, kind.name) == ("integer", "number"))
    };
    let mut kinds: Vec<&KindKeywords> =
        KINDS.iter().filter(|kind| !node.never && (types.is_empty() || position(kind).is_some())).collect();
    kinds.sort_by_key(|kind| position(kind));
    Form::new(kinds.into_iter().filter_map(|kind| leaf(id, node, kind, &types, options)).collect())
}

fn leaf(id: NodeId, node: &Node, kind: &KindKeywords, types: &[&str], options: ReadOptions) -> Option<Leaf> {
    let listed = listed(node).map(|values| values.iter().enumerate().filter(|(_, value)| (kind.has)(value)));
    let listed: Option<Vec<(usize, &Value)>> = listed.map(Iterator::collect);
    if listed.as_ref().is_some_and(Vec::is_empty) {
        return None;
    }
    let has_keywords = node.has(kind.describing);
    let is_integer = kind.name == "number" && types.contains(&"integer") && !types.contains(&"number");
    let constant = |(_, value): &(usize, &Value)| ListedValue { value: (*value).clone(), source: id };
    let constants = || ListedValues {
        listed: listed.as_ref().map(|listed| listed.iter().map(constant).collect()),
        wants_enum: options.level.enums_of_any_scalar,
    };
    let samples = if options.level.samples_widen_integers { &node.notes.numbers[..] } else { &[] };
    let parts = || Parts { schemas: has_keywords.then_some(id).into_iter().collect(), choices: Vec::new() };
    let shape = match kind.name {
        "null" => LeafShape::Null,
        "boolean" => LeafShape::Bool(constants()),
        "number" => LeafShape::Number(Number::of(node, is_integer, constants(), samples)),
        "string" => LeafShape::String(match listed.as_deref() {
            Some(listed) => strings(id, node, listed, options.closed_enums),
            None => {
                let is_time = node.assertions.get("format").is_some_and(|format| format == "date-time");
                Strings {
                    is_time: is_time && options.level.date_time_is_a_time && !types.is_empty(),
                    ..Strings::default()
                }
            }
        }),
        "array" => LeafShape::Array(parts()),
        _ => LeafShape::Object(parts()),
    };
    Some(Leaf {
        is_described: has_keywords || listed.is_some() || !types.is_empty(),
        takes_all: !(has_keywords || listed.is_some() || is_integer || node.has(kind.limiting)),
        ..Leaf::new(shape)
    })
}

fn listed(node: &Node) -> Option<&[Value]> {
    let constant = node.assertions.get("const").map(std::slice::from_ref);
    constant.or_else(|| node.assertions.get("enum")?.as_array().map(Vec::as_slice))
}

fn strings(id: NodeId, node: &Node, listed: &[(usize, &Value)], closes: bool) -> Strings {
    // A schema for one value, as under `oneOf`, describes that value.
    let own = node.notes.doc().filter(|_| listed.len() == 1 && !node.is_named());
    let text = |index: usize| node.notes.values.get(index).map(String::as_str).or(own).unwrap_or_default().to_owned();
    let values = listed.iter().filter_map(|(index, value)| Some((value.as_str()?.to_owned(), text(*index))));
    Strings {
        values: Rc::new(values.collect()),
        is_finite: true,
        closes,
        is_time: false,
        is_constant: node.has(&["const"]),
        source: Some(id),
    }
}
