//! Checks the keywords that hold no schema, and rewrites their older spellings.

use indexmap::IndexSet;
use serde_json::{Map, Value};

use super::{
    dialect::{BOUNDS, COUNTS},
    pattern,
};
use crate::{
    diagnostic::{Diagnostic, Diagnostics, closest},
    model::TYPE_NAMES,
    source::Origin,
};

/// The value that a keyword has in draft 2020-12, unless it has no effect or is wrong.
pub fn read(
    keyword: &str,
    schema: &Map<String, Value>,
    origin: &Origin,
    diagnostics: &mut Diagnostics,
) -> Option<Value> {
    let value = &schema[keyword];
    let is_set = |keyword: &str| schema.get(keyword) == Some(&Value::Bool(true));
    let (fits, wanted) = match (keyword, value) {
        ("type", _) => return diagnostics.take(types(value, &origin.join(keyword))),
        ("pattern", Value::String(text)) => {
            return pattern::read(text, &origin.join(keyword), diagnostics).map(Value::from);
        }
        // In draft 4 and OpenAPI 3.0, the exclusive keywords are flags on the inclusive ones.
        ("minimum", Value::Number(_)) if is_set("exclusiveMinimum") => return None,
        ("maximum", Value::Number(_)) if is_set("exclusiveMaximum") => return None,
        ("exclusiveMinimum", Value::Bool(set)) => return schema.get("minimum").filter(|_| *set).cloned(),
        ("exclusiveMaximum", Value::Bool(set)) => return schema.get("maximum").filter(|_| *set).cloned(),
        ("required", Value::Bool(set)) => {
            if *set {
                let help = "list the member under `required` in the object that holds it";
                diagnostics.warning(&origin.join(keyword), "`required: true` has had no effect since draft 3", help);
            }
            return None;
        }
        ("required", Value::Array(names)) if is_string_list(value) => {
            let names: IndexSet<&str> = names.iter().filter_map(Value::as_str).collect();
            return (!names.is_empty()).then(|| names.into_iter().collect());
        }
        ("required", _) => (false, "a list of member names"),
        ("dependentRequired", _) => {
            (value.as_object().is_some_and(|map| map.values().all(is_string_list)), "a map of lists of member names")
        }
        ("enum", _) => (value.is_array(), "a list of values"),
        ("format" | "pattern", _) => (value.is_string(), "a string"),
        ("uniqueItems", _) => (value.is_boolean(), "true or false"),
        ("multipleOf", _) => (value.as_f64().is_some_and(|step| step > 0.0), "a number above zero"),
        _ if BOUNDS.contains(&keyword) => (value.is_number(), "a number"),
        _ if COUNTS.contains(&keyword) => {
            (value.as_f64().is_some_and(|count| count >= 0.0 && count.fract() == 0.0), "a whole number, zero or more")
        }
        _ => (true, "any value"),
    };
    if !fits {
        diagnostics.push(wrong_shape(keyword, schema, origin, wanted));
    }
    fits.then(|| value.clone())
}

fn types(value: &Value, origin: &Origin) -> Result<Value, Diagnostic> {
    let written = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
    let name = |value: &Value| match value {
        // What YAML makes of an unquoted `null`.
        Value::Null => Ok("null"),
        // OpenAPI 2's type for a download.
        Value::String(name) if name == "file" => Ok("string"),
        _ => TYPE_NAMES.into_iter().find(|name| value == name).ok_or_else(|| unknown_type(value, origin)),
    };
    let names: IndexSet<&str> = written.iter().map(name).collect::<Result<_, _>>()?;
    if names.is_empty() {
        return Err(Diagnostic::error(origin, "`type` lists no type", "list at least one, or remove `type`"));
    }
    Ok(names.into_iter().collect())
}

fn unknown_type(value: &Value, origin: &Origin) -> Diagnostic {
    let written = value.as_str().map_or_else(|| describe(value).to_owned(), str::to_owned);
    let meant = match written.to_lowercase().as_str() {
        "bool" => Some("boolean"),
        "int" | "long" => Some("integer"),
        "float" | "double" => Some("number"),
        "str" | "text" => Some("string"),
        "dict" | "map" => Some("object"),
        "list" => Some("array"),
        other => closest(other, TYPE_NAMES).filter(|_| value.is_string()),
    };
    let help = match meant {
        Some(meant) => format!("change it to `{meant}`"),
        None => format!("use one of {}, or remove `type` to allow any value", TYPE_NAMES.join(", ")),
    };
    let message =
        if value.is_string() { format!("`{written}` is not a type") } else { format!("`type` cannot be {written}") };
    Diagnostic::error(origin, message, help)
}

pub fn is_string_list(value: &Value) -> bool {
    value.as_array().is_some_and(|list| list.iter().all(Value::is_string))
}

pub fn wrong_shape(keyword: &str, schema: &Map<String, Value>, origin: &Origin, wanted: &str) -> Diagnostic {
    let found = match &schema[keyword] {
        Value::Number(number) => number.to_string(),
        Value::Array(_) => "this list".to_owned(),
        Value::Object(_) => "this object".to_owned(),
        other => describe(other).to_owned(),
    };
    Diagnostic::error(&origin.join(keyword), format!("`{keyword}` cannot be {found}"), format!("make it {wanted}"))
}

pub fn not_a_schema(value: &Value, origin: &Origin) -> Diagnostic {
    let help = match value.as_str() {
        Some(name) if TYPE_NAMES.contains(&name) => format!("write `{{\"type\": \"{name}\"}}`"),
        _ => "write an object of keywords; `{}` allows any value".to_owned(),
    };
    Diagnostic::error(origin, format!("a schema belongs here, and this is {}", describe(value)), help)
}

fn describe(value: &Value) -> &'static str {
    match value {
        Value::Null => "null",
        Value::Bool(_) => "a boolean",
        Value::Number(_) => "a number",
        Value::String(_) => "a string",
        Value::Array(_) => "a list",
        Value::Object(_) => "an object",
    }
}
