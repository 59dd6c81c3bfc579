//! The schemas' defaults, as values of their fields' types.

use std::collections::{BTreeMap, HashMap};

use serde_json::Value;

use crate::model::TypeId;

/// Values for fields: for each record, those that fit, by the field's position.
pub type FieldValues = HashMap<TypeId, BTreeMap<usize, Constant>>;

#[derive(Debug)]
pub struct Defaults {
    /// Each [`Field::default`](crate::model::Field::default).
    pub offered: FieldValues,
    /// Each [`Field::initial`](crate::model::Field::initial).
    pub initial: FieldValues,
}

/// A value that is known to fit a type, with every choice inside it made.
///
/// It does not name that type, so a reader needs both. An alias, `Nullable` or `Loose` has its inner type's constant.
#[derive(Clone, Debug, PartialEq)]
pub enum Constant {
    /// A value of `Null`, or the `null` of a `Nullable`.
    Null,
    /// A value of `Any`, or one that a `Loose` lets through.
    Json(Value),
    Bool(bool),
    String(String),
    Bytes(Vec<u8>),
    Integer(i128),
    Float(f64),
    List(Vec<Constant>),
    Map(Vec<(String, Constant)>),
    /// The position of an enum's value.
    Listed(usize),
    /// A string that an open enum does not list.
    Unlisted(String),
    /// The position of a union's variant, and its value.
    Variant(usize, Box<Constant>),
    /// The position and the value of each field that is given.
    Record(Vec<(usize, Constant)>),
    /// A tuple's positions, then its tail.
    Tuple(Vec<Constant>),
    /// The JSON of a builtin that is spelled as a number or a string.
    Builtin(Value),
}
