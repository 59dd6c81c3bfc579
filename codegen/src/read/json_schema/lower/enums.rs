//! The values of enums.

use indexmap::IndexMap;
use serde_json::Value;

use super::words::is_name;
use crate::{
    model::{Enum, EnumValue, Literals},
    read::json_schema::{
        form::{ListedValue, Strings},
        graph::{Graph, Node},
    },
};

/// Whether an enum of strings is closed for some reason other than being a `const`.
pub fn is_closed(graph: &Graph, strings: &Strings) -> bool {
    (strings.closes && strings.is_finite) || (graph.options.level.lone_values_are_constants && strings.is_single())
}

pub fn of_strings(graph: &Graph, strings: &Strings) -> Enum {
    let source = strings.source.filter(|_| graph.options.level.enums_of_any_scalar).map(|source| &graph[source]);
    let value = |(name, doc): (&String, &String)| EnumValue {
        name: name.clone(),
        label: source.and_then(|source| note(source, &source.notes.value_names, &name.as_str().into())),
        // The type says what a lone value would.
        doc: if strings.values.len() > 1 { doc.clone() } else { String::new() },
        ..EnumValue::default()
    };
    let closed = strings.is_constant || is_closed(graph, strings);
    Enum { of: Literals::String, values: strings.values.iter().map(value).collect(), closed, ..Enum::default() }
}

/// An enum of integers or of booleans.
pub fn of_constants(graph: &Graph, of: Literals, constants: &[ListedValue]) -> Enum {
    let mut values = IndexMap::new();
    for constant in constants {
        let name = constant.integer().map_or_else(|| constant.value.to_string(), |integer| integer.to_string());
        let source = naming_schema(graph, constant);
        // A schema for one value of several, as under `oneOf`, describes that value.
        let listed = source.assertions.get("enum").and_then(Value::as_array);
        let own = Some(&source.notes).filter(|_| constants.len() > 1 && listed.is_none_or(|listed| listed.len() == 1));
        let title = own.and_then(|notes| notes.title.clone()).filter(|title| is_name(title));
        let doc = note(source, &source.notes.values, &constant.value).or_else(|| Some(own?.doc()?.to_owned()));
        values.entry(name.clone()).or_insert(EnumValue {
            name,
            label: note(source, &source.notes.value_names, &constant.value).or(title),
            doc: doc.unwrap_or_default(),
            deprecated: own.is_some_and(|notes| notes.deprecated),
            ..EnumValue::default()
        });
    }
    Enum {
        of,
        closed: values.len() == 1 || graph.options.closed_enums,
        values: values.into_values().collect(),
        ..Enum::default()
    }
}

/// The schema that lists a constant. If that only narrows an enum which names its values, it is that enum's.
fn naming_schema<'g>(graph: &'g Graph, constant: &ListedValue) -> &'g Node {
    let own = &graph[constant.source];
    let bases = own.bases().flat_map(|base| [base].into_iter().chain(graph[base].only_refers_to()));
    let mut wider =
        bases.flat_map(|base| [base].into_iter().chain(graph[base].alternatives())).map(|schema| &graph[schema]);
    let names_it = |schema: &&Node| {
        schema.assertions.get("const") == Some(&constant.value)
            || note(schema, &schema.notes.value_names, &constant.value).is_some()
    };
    wider.find(|schema| own.notes.value_names.is_empty() && names_it(schema)).unwrap_or(own)
}

/// What a list that runs beside a schema's `enum` says of one value.
fn note(schema: &Node, notes: &[String], value: &Value) -> Option<String> {
    let listed = schema.assertions.get("enum").filter(|_| !notes.is_empty())?.as_array()?;
    notes.get(listed.iter().position(|each| each == value)?).filter(|text| !text.trim().is_empty()).cloned()
}
