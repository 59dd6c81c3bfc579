//! Messages whose JSON is the value of one of their fields, such as Kubernetes' `IntOrString`.

use super::{Field, Presence, Record, Shape, Type};

/// The fields of a [`Shape::Choice`]. Each that can be the JSON value is a *case*, and no two cases take the same kind
/// of value.
///
/// Reading JSON sets the case that takes the value's kind. Which case is written is decided so:
///
/// 1. A selector holds the case's position. Any other number is an error.
/// 2. Otherwise it is the first case that is set and not zero or empty. An object is never zero.
/// 3. Failing that it is the first that is set, and failing that the zero of `otherwise`.
#[derive(Debug)]
pub struct Cases<'a> {
    /// A field that holds the position of the case in use, as `type` does in `IntOrString`.
    pub selector: Option<&'a Field>,
    /// Without a selector, scalars come last, since Go writes those even when they are not in use.
    pub cases: Vec<&'a Field>,
    /// The case to use when none is set: one whose zero is left off the wire, or else the first scalar.
    pub otherwise: &'a Field,
    /// A boolean case that Go also sets to `true` whenever another case is in use.
    pub flag: Option<&'a Field>,
}

impl Record {
    /// The fields whose value can stand for the whole record in JSON. An object and a tuple have none.
    pub fn values(&self) -> impl Iterator<Item = &Field> {
        let selector = self.cases().and_then(|choice| choice.selector).map(|selector| &selector.name);
        let fields = if matches!(self.shape, Shape::Bare | Shape::Choice) { &self.fields[..] } else { &[] };
        fields.iter().filter(move |field| Some(&field.name) != selector)
    }

    /// There are none unless the record is a choice.
    pub fn cases(&self) -> Option<Cases<'_>> {
        let message = self.proto.as_ref().filter(|_| self.shape == Shape::Choice)?;
        let number = |field: &Field| field.proto.as_ref().map(|proto| proto.number);
        let numbered =
            |wanted: Option<u32>| self.fields.iter().find(|field| wanted.is_some() && number(field) == wanted);
        let is_scalar = |field: &&Field| matches!(field.ty, Type::Scalar(_));

        let mut cases: Vec<&Field> = self.fields.iter().filter(|field| number(field) != message.selector).collect();
        cases.sort_by_key(is_scalar);
        let always_set = cases.iter().copied().find(|field| field.presence != Presence::Optional);
        let otherwise = always_set.or_else(|| cases.iter().copied().find(is_scalar))?;
        Some(Cases { selector: numbered(message.selector), cases, otherwise, flag: numbered(message.flag) })
    }
}
