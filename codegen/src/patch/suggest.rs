//! Writes the patch that would give a schema another type.

use serde_json::{Map, Value};

use super::document::DEFINITIONS;
use crate::{
    load,
    source::{Origin, pointer},
};

/// The keywords that say what type a schema is.
const TYPE_KEYWORDS: [&str; 11] = [
    "$ref",
    "type",
    "format",
    "enum",
    "items",
    "properties",
    "additionalProperties",
    "allOf",
    "anyOf",
    "oneOf",
    "x-kubernetes-int-or-string",
];

/// The keywords that give the schema at a place its type, as its file has them.
pub fn type_keywords(place: &Origin) -> Option<Value> {
    let (path, index, pointer) = place.pointer()?;
    let documents = load::documents(path, place, &mut drop).ok()?;
    let keywords = documents.get(index)?.value.pointer(pointer)?.as_object()?.clone();
    Some(
        keywords
            .into_iter()
            .filter(|(keyword, _)| TYPE_KEYWORDS.contains(&keyword.as_str()))
            .collect::<Map<_, _>>()
            .into(),
    )
}

/// The config lines that replace those keywords with `wanted`. There are none if TOML cannot spell them.
pub fn patch(place: &Origin, wanted: &Value) -> Option<String> {
    let (path, _, at) = place.pointer()?;
    let in_definitions = DEFINITIONS.iter().find_map(|holder| at.strip_prefix(holder));
    let (key, target) = match &in_definitions.map(pointer::steps).unwrap_or_default()[..] {
        [definition] => ("schema", definition.clone()),
        [definition, keyword, member] if keyword == "properties" => ("field", format!("{definition}.{member}")),
        _ => ("schema", format!("{}#{at}", path.file_name()?.to_string_lossy())),
    };
    let toml = |value: &Value| toml::Value::try_from(value).ok();
    let (target, expect, set) = (toml::Value::from(target), toml(&type_keywords(place)?)?, toml(wanted)?);
    let why = "\"The other description has the right type.\"";
    Some(format!("[[patch]]\n{key} = {target}\nexpect = {expect}\nset = {set}\nwhy = {why}"))
}
