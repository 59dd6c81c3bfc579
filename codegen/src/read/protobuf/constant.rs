//! What a literal means as a value of a scalar type.

use std::ops::RangeInclusive;

use super::tree::{Constant, Literal, LiteralKind};
use crate::model::Scalar;

/// Where a literal stands. Each place has its own spellings.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LiteralContext {
    /// After `default =`.
    Default,
    /// After an option's `=`.
    Option,
    /// Inside a message literal, which is in protobuf's text format.
    Message,
}

/// The literal's value, or else a description of what the type takes.
pub fn of(literal: &Literal, scalar: Scalar, place: LiteralContext) -> Result<Constant, String> {
    if let Some(range) = scalar.range() {
        return integer(literal, &range).map(Constant::Integer);
    }
    let (value, expected) = match scalar {
        Scalar::Bool => (boolean(literal, place).map(Constant::Bool), "`true` or `false`"),
        Scalar::Double => (float(literal, place).map(Constant::Float), "a number"),
        Scalar::Float => (float(literal, place).map(|value| Constant::Float(f64::from(value as f32))), "a number"),
        _ => match &literal.kind {
            LiteralKind::Bytes(bytes) if !literal.negative => return Ok(Constant::Bytes(bytes.clone())),
            _ => (None, "a string in quotes"),
        },
    };
    value.ok_or_else(|| expected.to_owned())
}

/// The literal as an integer in a range, or else a description of that range.
pub fn integer(literal: &Literal, range: &RangeInclusive<i128>) -> Result<i128, String> {
    let value = match &literal.kind {
        // An unsigned type takes no minus sign, even before a zero.
        LiteralKind::Integer(_) if literal.negative && *range.start() >= 0 => None,
        LiteralKind::Integer(digits) => magnitude(digits).map(i128::from),
        _ => None,
    };
    let value = value.map(|value| if literal.negative { -value } else { value }).filter(|value| range.contains(value));
    value.ok_or_else(|| format!("an integer from {} to {}", range.start(), range.end()))
}

fn magnitude(digits: &str) -> Option<u64> {
    match digits.as_bytes() {
        [b'0', b'x' | b'X', ..] => u64::from_str_radix(&digits[2..], 16).ok(),
        [b'0', ..] => u64::from_str_radix(digits, 8).ok(),
        _ => digits.parse().ok(),
    }
}

fn boolean(literal: &Literal, place: LiteralContext) -> Option<bool> {
    match (&literal.kind, place) {
        _ if literal.negative => None,
        (LiteralKind::Word(word), LiteralContext::Message) => match word.as_str() {
            "true" | "True" | "t" => Some(true),
            "false" | "False" | "f" => Some(false),
            _ => None,
        },
        (LiteralKind::Word(word), _) => word.parse().ok(),
        (_, LiteralContext::Message) => integer(literal, &(0..=1)).ok().map(|value| value == 1),
        _ => None,
    }
}

fn float(literal: &Literal, place: LiteralContext) -> Option<f64> {
    let value = match (&literal.kind, place) {
        (LiteralKind::Float(value), _) => *value,
        (LiteralKind::Integer(digits), _) if digits == "0" || !digits.starts_with('0') => digits.parse().ok()?,
        // The text format has no octal or hexadecimal floats.
        (LiteralKind::Integer(digits), LiteralContext::Default | LiteralContext::Option) => magnitude(digits)? as f64,
        // It has `inf`, `infinity` and `nan` in any case, as Rust does.
        (LiteralKind::Word(word), LiteralContext::Message) => word.parse().ok()?,
        (LiteralKind::Word(word), _) if word == "inf" || word == "nan" => word.parse().ok()?,
        _ => return None,
    };
    let is_integer_zero = matches!(literal.kind, LiteralKind::Integer(_)) && value == 0.0;
    let has_no_sign = place == LiteralContext::Option && (is_integer_zero || value.is_nan());
    Some(if literal.negative && !has_no_sign { -value } else { value })
}
