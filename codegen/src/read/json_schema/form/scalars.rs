//! Sets of booleans, numbers and strings, as far as they bear on a type.

use std::rc::Rc;

use indexmap::IndexMap;
use serde_json::Value;

use crate::{
    model::Scalar,
    read::json_schema::graph::{Node, NodeId},
};

/// Past this, a double skips integers.
const SAFE: f64 = 9_007_199_254_740_991.0;
/// The least double that is certainly past `i64::MAX`, which itself rounds up to 2^63.
const PAST_SIGNED: f64 = 9_223_372_036_854_777_856.0;

/// The only booleans or numbers that are accepted, if they are listed. They can tag a union.
#[derive(Clone, Default)]
pub struct ListedValues {
    pub listed: Option<Rc<[ListedValue]>>,
    /// They become an enum if they can.
    pub wants_enum: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct ListedValue {
    pub value: Value,
    /// The schema that lists it.
    pub source: NodeId,
}

#[derive(Clone, Default)]
pub struct Number {
    pub is_integer: bool,
    /// The integer type that a `format` or the bounds call for.
    pub width: Option<Scalar>,
    /// Numbers outside that integer type are let through as well.
    pub has_others: bool,
    pub constants: ListedValues,
}

#[derive(Clone, Default)]
pub struct Strings {
    /// The listed values, each with its text.
    pub values: Rc<IndexMap<String, String>>,
    /// No other string is accepted.
    pub is_finite: bool,
    /// It was written as a `const`.
    pub is_constant: bool,
    /// The config closes enums, so [`Self::is_finite`] bears on the type.
    pub closes: bool,
    /// Their `format` is `date-time`, and that bears on the type.
    pub is_time: bool,
    /// The schema that lists the values, or the first of them.
    pub source: Option<NodeId>,
}

impl ListedValue {
    fn is_same(&self, other: &Self) -> bool {
        self.value == other.value || (self.value.is_number() && self.value.as_f64() == other.value.as_f64())
    }

    /// Its value, if that is an integer that both languages hold exactly.
    pub fn integer(&self) -> Option<i64> {
        self.value.as_f64().filter(|number| number.fract() == 0.0 && number.abs() <= SAFE).map(|number| number as i64)
    }
}

impl ListedValues {
    pub fn values(&self) -> Option<Vec<Value>> {
        Some(self.listed.as_ref()?.iter().map(|each| each.value.clone()).collect())
    }

    /// The one boolean that is accepted, if that is to be a type. Both together are a plain boolean.
    pub fn boolean_enum(&self) -> Option<&[ListedValue]> {
        let listed = self.listed.as_deref().filter(|_| self.wants_enum)?;
        listed.iter().all(|each| each.is_same(&listed[0])).then_some(&listed[..1])
    }

    pub fn and(&self, other: &Self) -> Option<Self> {
        let (Some(one), Some(others)) = (&self.listed, &other.listed) else {
            return Some(if self.listed.is_some() { self } else { other }.clone());
        };
        let both: Rc<[ListedValue]> =
            one.iter().filter(|one| others.iter().any(|other| one.is_same(other))).cloned().collect();
        match both.len() {
            0 => None,
            // The narrower of the two may have a named type.
            count if self.wants_enum && count < one.len() && count == others.len() => Some(other.clone()),
            _ => Some(Self { listed: Some(both), ..*self }),
        }
    }

    pub fn any<'a>(sets: impl Iterator<Item = &'a Self> + Clone) -> Self {
        let lists: Option<Vec<&[ListedValue]>> = sets.clone().map(|set| set.listed.as_deref()).collect();
        Self {
            listed: lists.map(|lists| lists.concat().into()),
            wants_enum: sets.into_iter().all(|set| set.wants_enum),
        }
    }
}

impl Number {
    /// The numbers that one schema's own keywords accept. `samples` are some that must fit.
    pub fn of(node: &Node, is_integer: bool, constants: ListedValues, samples: &[serde_json::Number]) -> Self {
        let listed: Vec<f64> = constants.values().iter().flatten().filter_map(Value::as_f64).collect();
        let bound = |keywords: [&str; 2]| keywords.iter().find_map(|keyword| node.assertions.get(*keyword)?.as_f64());
        let least = listed.iter().copied().reduce(f64::min).or(bound(["minimum", "exclusiveMinimum"]));
        let most = listed.iter().copied().reduce(f64::max).or(bound(["maximum", "exclusiveMaximum"]));
        let is_within = |low: f64, high: f64| least.into_iter().chain(most).all(|each| (low..=high).contains(&each));
        let is_natural = least.is_some_and(|least| least >= 0.0);
        let width = match node.assertions.get("format").and_then(Value::as_str) {
            _ if is_natural && most.is_some_and(|most| most >= PAST_SIGNED) => Some(Scalar::Uint64),
            Some("int32") if is_within(i32::MIN.into(), i32::MAX.into()) => Some(Scalar::Int32),
            Some("uint32") if is_within(0.0, u32::MAX.into()) => Some(Scalar::Uint32),
            Some("uint64") if is_within(0.0, f64::MAX) => Some(Scalar::Uint64),
            Some("int64" | "uint64") => Some(Scalar::Int64),
            _ if is_within(0.0, f64::MAX) && samples.iter().any(|each| each.is_u64() && !each.is_i64()) => {
                Some(Scalar::Uint64)
            }
            _ if samples.iter().filter_map(|each| each.as_f64()).any(|each| each.abs() > SAFE) => Some(Scalar::Int64),
            _ => (!is_within(-SAFE, SAFE)).then_some(Scalar::Int64),
        };
        let is_listed_whole =
            !listed.is_empty() && listed.iter().all(|each| each.fract() == 0.0 && each.abs() < PAST_SIGNED);
        Self { is_integer: is_integer || is_listed_whole, width, has_others: false, constants }
    }

    /// The values of its enum, if it is to be one.
    pub fn integer_enum(&self) -> Option<&[ListedValue]> {
        let listed = self.constants.listed.as_deref().filter(|_| self.constants.wants_enum && !self.has_others)?;
        listed.iter().all(|each| each.integer().is_some()).then_some(listed)
    }

    pub fn is_same_type(&self, other: &Self) -> bool {
        let facts = |number: &Self| number.is_integer.then_some((number.width, number.has_others));
        facts(self) == facts(other) && self.integer_enum() == other.integer_enum()
    }

    pub fn and(&self, other: &Self) -> Option<Self> {
        let constants = self.constants.and(&other.constants)?;
        let exact = || [self, other].into_iter().filter(|each| !each.has_others);
        Some(match [self, other].into_iter().find(|each| each.has_others) {
            Some(lenient) if !exact().any(|each| each.is_integer) => Self { constants, ..lenient.clone() },
            _ => Self {
                is_integer: self.is_integer || other.is_integer,
                width: exact().find_map(|each| each.width),
                has_others: false,
                constants,
            },
        })
    }

    /// The union of some sets, each with whether its schema describes it.
    pub fn any<'a>(sets: impl Iterator<Item = (&'a Self, bool)> + Clone) -> Self {
        let described = || sets.clone().filter(|(_, is_described)| *is_described).map(|(number, _)| number);
        let is_wide = |width| matches!(width, Some(Scalar::Int64 | Scalar::Uint64));
        let wider =
            |one, other| if one == other { one } else { (is_wide(one) || is_wide(other)).then_some(Scalar::Int64) };
        let is_integer = described().next().is_some() && described().all(|number| number.is_integer);
        Self {
            is_integer,
            width: described().map(|number| number.width).reduce(wider).flatten(),
            has_others: is_integer && sets.clone().any(|(number, is_described)| !is_described || number.has_others),
            constants: ListedValues::any(sets.map(|(number, _)| &number.constants)),
        }
    }
}

impl Strings {
    /// Whether exactly one string is accepted.
    pub fn is_single(&self) -> bool {
        self.is_finite && self.values.len() == 1
    }

    pub fn is_same_type(&self, other: &Self) -> bool {
        self.is_single() == other.is_single()
            && (self.closes && self.is_finite) == (other.closes && other.is_finite)
            && self.is_time == other.is_time
            && self.source == other.source
            && (Rc::ptr_eq(&self.values, &other.values) || self.values.keys().eq(other.values.keys()))
    }

    pub fn and(&self, other: &Self) -> Option<Self> {
        if !(self.is_finite && other.is_finite) {
            let is_other_better = other.is_finite || (!self.is_finite && self.values.is_empty());
            let better = if is_other_better { other } else { self };
            return Some(Self {
                is_time: better.values.is_empty() && (self.is_time || other.is_time),
                ..better.clone()
            });
        }
        let both = self.values.iter().filter(|(value, _)| other.values.contains_key(*value));
        let both: IndexMap<String, String> = both.map(|(value, text)| (value.clone(), text.clone())).collect();
        match [self, other].into_iter().find(|each| each.values.len() == both.len()) {
            Some(narrower) => Some(narrower.clone()),
            None => (!both.is_empty()).then(|| Self { values: Rc::new(both), is_constant: false, ..other.clone() }),
        }
    }

    pub fn any<'a>(sets: impl Iterator<Item = &'a Self> + Clone) -> Self {
        let mut values = IndexMap::new();
        for (value, text) in sets.clone().flat_map(|set| set.values.iter()) {
            values.entry(value.clone()).or_insert_with(|| text.clone());
        }
        let is_finite = sets.clone().all(|set| set.is_finite);
        Self {
            is_constant: values.len() == 1 && sets.clone().all(|set| set.is_constant),
            closes: sets.clone().any(|set| set.closes),
            is_time: sets.clone().all(|set| set.is_time),
            source: sets.clone().find_map(|set| set.source),
            values: Rc::new(values),
            is_finite,
        }
    }
}
