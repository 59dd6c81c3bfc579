//! Functions on lists, sets, maps and optional values.
//!
//! Those whose names start with `__` are what the generator rewrites macros and optional syntax into.

use std::{cmp::Ordering, collections::HashMap, sync::Arc};

use ::cel::{
    Value,
    objects::{Key, Map, OptionalValue},
};

use super::library::{NO_OVERLOAD, Outcome, list, optional};

pub(super) const NAMES: &[&str] = &[
    "__at",
    "__entries",
    "__merge",
    "__sortByFirst",
    "__toList",
    "first",
    "isSorted",
    "last",
    "max",
    "min",
    "optional.unwrap",
    "sets.contains",
    "sets.equivalent",
    "sets.intersects",
    "sum",
    "unwrapOpt",
];

pub(super) fn call(name: &str, arguments: &[Value]) -> Outcome {
    let contains = |all: &[Value], some: &[Value]| some.iter().all(|item| all.contains(item));
    let index = |found: Option<usize>| Value::Int(found.map_or(-1, |index| index as i64));
    Ok(match (name, arguments) {
        ("__at", [container, key]) => optional(present(container).and_then(|container| at(container, key))),
        ("__entries", [Value::List(items)]) => list(items.iter().zip(0..).map(|(item, at)| pair(Value::Int(at), item))),
        ("__entries", [Value::Map(entries)]) => list(entries.map.iter().map(|(key, value)| pair(key.into(), value))),
        ("__merge", [Value::List(maps)]) => merge(maps)?,
        ("__sortByFirst", [Value::List(pairs)]) => sort_by_first(pairs)?,
        ("__toList", [value]) => list(present(value).cloned()),
        ("first", [Value::List(items)]) => optional(items.first().cloned()),
        ("last", [Value::List(items)]) => optional(items.last().cloned()),
        ("unwrapOpt" | "optional.unwrap", [Value::List(items)]) => list(items.iter().filter_map(present).cloned()),
        ("indexOf", [Value::List(items), wanted]) => index(items.iter().position(|item| item == wanted)),
        ("lastIndexOf", [Value::List(items), wanted]) => index(items.iter().rposition(|item| item == wanted)),
        ("isSorted", [Value::List(items)]) => items.is_sorted_by(|left, right| order(left, right).is_le()).into(),
        ("min", [Value::List(items)]) => items.iter().min_by(|a, b| order(a, b)).ok_or("the list is empty")?.clone(),
        ("max", [Value::List(items)]) => items.iter().max_by(|a, b| order(a, b)).ok_or("the list is empty")?.clone(),
        ("sum", [Value::List(items)]) => sum(items)?,
        ("sets.contains", [Value::List(all), Value::List(some)]) => contains(all, some).into(),
        ("sets.equivalent", [Value::List(a), Value::List(b)]) => (contains(a, b) && contains(b, a)).into(),
        ("sets.intersects", [Value::List(a), Value::List(b)]) => a.iter().any(|item| b.contains(item)).into(),
        _ => return Err(NO_OVERLOAD.into()),
    })
}

/// What an optional holds. Any other value stands for itself.
fn present(value: &Value) -> Option<&Value> {
    <&OptionalValue>::try_from(value).map_or(Some(value), OptionalValue::value)
}

fn at(container: &Value, key: &Value) -> Option<Value> {
    match (container, key) {
        (Value::List(items), Value::Int(index)) => items.get(usize::try_from(*index).ok()?).cloned(),
        (Value::Map(entries), _) => entries.get(&TryInto::<Key>::try_into(key.clone()).ok()?).cloned(),
        _ => None,
    }
}

fn pair(key: Value, value: &Value) -> Value {
    list([key, value.clone()])
}

fn order(left: &Value, right: &Value) -> Ordering {
    match (left, right) {
        (Value::Bytes(left), Value::Bytes(right)) => left.cmp(right),
        (Value::Float(left), Value::Float(right)) => (left + 0.0).total_cmp(&(right + 0.0)),
        _ => left.partial_cmp(right).unwrap_or(Ordering::Equal),
    }
}

fn sum(items: &[Value]) -> Outcome {
    let Some((first, others)) = items.split_first() else { return Ok(Value::Int(0)) };
    others.iter().try_fold(first.clone(), |sum, item| sum + item.clone()).map_err(|error| error.to_string())
}

fn merge(maps: &[Value]) -> Outcome {
    let mut merged = HashMap::new();
    for map in maps {
        let Value::Map(entries) = map else { return Err(NO_OVERLOAD.into()) };
        for (key, value) in entries.map.iter() {
            if merged.insert(key.clone(), value.clone()).is_some() {
                return Err(format!("the key {key} is given twice"));
            }
        }
    }
    Ok(Value::Map(Map { map: Arc::new(merged) }))
}

/// The second value of each pair, in the order of the first.
fn sort_by_first(pairs: &[Value]) -> Outcome {
    let split = |pair| at(pair, &Value::Int(0)).zip(at(pair, &Value::Int(1)));
    let mut pairs: Vec<(Value, Value)> = pairs.iter().map(split).collect::<Option<_>>().ok_or(NO_OVERLOAD)?;
    if pairs.windows(2).any(|two| std::mem::discriminant(&two[0].0) != std::mem::discriminant(&two[1].0)) {
        return Err("the keys to sort by differ in type".into());
    }
    pairs.sort_by(|(left, _), (right, _)| order(left, right));
    Ok(list(pairs.into_iter().map(|(_, value)| value)))
}
