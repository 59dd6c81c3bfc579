//! Functions for regular expressions and named formats.

use std::{
    collections::HashMap,
    sync::{LazyLock, Mutex, PoisonError},
};

use ::cel::Value;
use regex::Regex;

use super::{
    super::{formats, names::Name},
    go_regex::{Syntax, respell},
    library::{NO_OVERLOAD, Object, Outcome, list, optional},
};

pub(super) const NAMES: &[&str] = &[
    "find",
    "findAll",
    "format.byte",
    "format.date",
    "format.datetime",
    "format.dns1035Label",
    "format.dns1035LabelPrefix",
    "format.dns1123Label",
    "format.dns1123LabelPrefix",
    "format.dns1123Subdomain",
    "format.dns1123SubdomainPrefix",
    "format.labelValue",
    "format.named",
    "format.qualifiedName",
    "format.uri",
    "format.uuid",
    "matches",
    "validate",
];

/// A pattern may come from the data, so only so many are kept compiled.
const MAX_PATTERNS: usize = 256;

pub(super) fn call(name: &str, arguments: &[Value]) -> Outcome {
    let find_all = |text: &str, pattern: &str, most: i64| -> Outcome {
        Ok(list(
            regex(pattern)?.find_iter(text).take(most.try_into().unwrap_or(usize::MAX)).map(|found| found.as_str()),
        ))
    };
    Ok(match (name, arguments) {
        ("matches", [Value::String(text), Value::String(pattern)]) => regex(pattern)?.is_match(text).into(),
        ("find", [Value::String(text), Value::String(pattern)]) => {
            regex(pattern)?.find(text).map_or("", |found| found.as_str()).into()
        }
        ("findAll", [Value::String(text), Value::String(pattern)]) => find_all(text, pattern, -1)?,
        ("findAll", [Value::String(text), Value::String(pattern), Value::Int(most)]) => find_all(text, pattern, *most)?,
        ("format.named", [Value::String(format)]) => optional(named(&format!("format.{format}"))),
        ("validate", [format, Value::String(text)]) => match Object::of(format) {
            Some(Object::Format(format)) => optional(problem(format, text).map(|problem| list([problem]))),
            _ => return Err(NO_OVERLOAD.into()),
        },
        (_, []) => named(name).ok_or(NO_OVERLOAD)?,
        _ => return Err(NO_OVERLOAD.into()),
    })
}

fn regex(pattern: &str) -> Result<Regex, String> {
    static COMPILED: LazyLock<Mutex<HashMap<String, Regex>>> = LazyLock::new(Mutex::default);
    let mut compiled = COMPILED.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(regex) = compiled.get(pattern) {
        return Ok(regex.clone());
    }
    let regex = Regex::new(&respell(pattern, Syntax::Rust)).map_err(|_| format!("{pattern:?} is not a pattern"))?;
    if compiled.len() >= MAX_PATTERNS {
        compiled.clear();
    }
    compiled.insert(pattern.to_owned(), regex.clone());
    Ok(regex)
}

/// The format that a function such as `format.uri` gives.
fn named(function: &str) -> Option<Value> {
    let format = function.strip_prefix("format.").filter(|format| *format != "named" && NAMES.contains(&function))?;
    Some(Object::Format(format.to_owned()).into_value())
}

fn problem(format: &str, text: &str) -> Option<String> {
    let name = match format {
        "dns1035Label" => Name::Rfc1035Label,
        "dns1035LabelPrefix" => Name::Rfc1035LabelPrefix,
        "dns1123Label" => Name::Label,
        "dns1123LabelPrefix" => Name::LabelPrefix,
        "dns1123Subdomain" => Name::Subdomain,
        "dns1123SubdomainPrefix" => Name::SubdomainPrefix,
        "labelValue" => Name::LabelValue,
        "qualifiedName" => Name::Qualified,
        _ => return (!formats::fits(format, text)).then(|| format!("is not a valid {format}")),
    };
    name.problem(text).map(str::to_owned)
}
