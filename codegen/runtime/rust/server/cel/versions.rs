//! Functions on quantities and semantic versions, which share the ones that compare.

use ::cel::Value;
use semver::{BuildMetadata, Version};

use super::library::{Measure, NO_OVERLOAD, Object, Outcome};
use crate::kubernetes::{Amount, amount::Spelling};

pub(super) const NAMES: &[&str] = &[
    "add",
    "asApproximateFloat",
    "asInteger",
    "compareTo",
    "isGreaterThan",
    "isInteger",
    "isLessThan",
    "isQuantity",
    "isSemver",
    "major",
    "minor",
    "patch",
    "quantity",
    "semver",
    "sign",
    "sub",
];

pub(super) fn call(name: &str, arguments: &[Value]) -> Outcome {
    let normalizes = arguments.get(1) == Some(&Value::Bool(true));
    let object = |index: usize| arguments.get(index).and_then(Object::of);
    let order = || match (object(0), object(1)) {
        (Some(Object::Quantity(left)), Some(Object::Quantity(right))) => Ok(left.amount.cmp(&right.amount)),
        (Some(Object::Semver(left)), Some(Object::Semver(right))) => Ok(left.cmp(right)),
        _ => Err(NO_OVERLOAD),
    };
    Ok(match (name, arguments, object(0)) {
        ("quantity", [Value::String(text)], _) => Object::Quantity(quantity(text)?).into_value(),
        ("isQuantity", [Value::String(text)], _) => quantity(text).is_ok().into(),
        ("semver", [Value::String(text), ..], _) => Object::Semver(version(text, normalizes)?).into_value(),
        ("isSemver", [Value::String(text), ..], _) => version(text, normalizes).is_ok().into(),
        ("compareTo", ..) => Value::Int(order()? as i64),
        ("isGreaterThan", ..) => order()?.is_gt().into(),
        ("isLessThan", ..) => order()?.is_lt().into(),
        ("major", _, Some(Object::Semver(version))) => Value::Int(version.major as i64),
        ("minor", _, Some(Object::Semver(version))) => Value::Int(version.minor as i64),
        ("patch", _, Some(Object::Semver(version))) => Value::Int(version.patch as i64),
        (_, [_, rest @ ..], Some(Object::Quantity(measure))) => of_quantity(name, *measure, rest)?,
        _ => return Err(NO_OVERLOAD.into()),
    })
}

fn quantity(text: &str) -> Result<Measure, String> {
    let measure = Spelling::of(text).and_then(|spelling| {
        Ok(Measure { amount: spelling.amount()?, is_integer: spelling.go_scale().is_some_and(|scale| scale >= 0) })
    });
    measure.map_err(|error| error.to_string())
}

fn of_quantity(name: &str, measure: Measure, arguments: &[Value]) -> Outcome {
    let integer = measure.amount.to_i64().filter(|_| measure.is_integer);
    Ok(match (name, arguments) {
        ("sign", []) => Value::Int(measure.amount.cmp(&Amount::default()) as i64),
        ("isInteger", []) => integer.is_some().into(),
        ("asInteger", []) => Value::Int(integer.ok_or("cannot convert value to integer")?),
        ("asApproximateFloat", []) => Value::Float(measure.amount.to_f64()),
        ("add" | "sub", [other]) => {
            let other = match (other, Object::of(other)) {
                (Value::Int(whole), _) => Measure { amount: Amount::from(*whole), is_integer: true },
                (_, Some(Object::Quantity(other))) => *other,
                _ => return Err(NO_OVERLOAD.into()),
            };
            let term = if name == "add" { other.amount } else { -other.amount };
            let amount = measure.amount.checked_add(term).ok_or("the result has too many digits")?;
            Object::Quantity(Measure { amount, is_integer: measure.is_integer && other.is_integer }).into_value()
        }
        _ => return Err(NO_OVERLOAD.into()),
    })
}

fn version(text: &str, normalizes: bool) -> Result<Version, String> {
    let parsed = if normalizes { Version::parse(&normalize(text)) } else { Version::parse(text) };
    parsed.map(|version| Version { build: BuildMetadata::EMPTY, ..version }).map_err(|error| error.to_string())
}

/// Drops a leading `v` and leading zeros, and fills in a missing minor or patch number.
fn normalize(text: &str) -> String {
    let unpadded = |part: &str| match part.trim_start_matches('0') {
        _ if part.is_empty() => String::new(),
        rest if rest.starts_with(|first: char| first.is_ascii_digit()) => rest.to_owned(),
        rest => format!("0{rest}"),
    };
    let mut parts: Vec<String> = text.strip_prefix('v').unwrap_or(text).splitn(3, '.').map(unpadded).collect();
    parts.resize(3, "0".to_owned());
    parts.join(".")
}
