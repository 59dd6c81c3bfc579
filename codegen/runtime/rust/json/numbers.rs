//! Numbers, which are never rounded without saying so.

use super::{Error, Node};

/// From here up, a double stands for more than one integer.
pub(super) const WIDE: f64 = 9_007_199_254_740_992.0;

/// The integer that a node spells, as one of type `T`. `1.0` and `1e3` are integers.
pub(super) fn integer<T: TryFrom<i128>>(node: &Node<'_>) -> Result<T, Error> {
    let out_of_range = |number: &dyn std::fmt::Debug| {
        Error::new(format_args!("the number {number:?} is out of range for {}", std::any::type_name::<T>()))
    };
    let value = match *node {
        Node::Int(value) => i128::from(value),
        Node::Uint(value) => i128::from(value),
        Node::Float(value) if value.fract() == 0.0 => digits(value).ok_or_else(|| out_of_range(&value))?,
        Node::Float(value) => return Err(Error::new(format_args!("expected an integer, found {value}"))),
        _ => return Err(node.mismatch("an integer")),
    };
    T::try_from(value).map_err(|_| out_of_range(&value))
}

/// The double that a node spells. With `exact`, an integer must come back as it was written.
pub(super) fn double(node: &Node<'_>, exact: bool) -> Result<f64, Error> {
    let integer = match *node {
        Node::Int(value) => i128::from(value),
        Node::Uint(value) => i128::from(value),
        Node::Float(value) if value.is_finite() => return Ok(value),
        Node::Float(_) => return Err(not_finite()),
        _ => return Err(node.mismatch("a number")),
    };
    let value = integer as f64;
    if exact && value.abs() >= WIDE && digits(value) != Some(integer) {
        return Err(rounded(&integer));
    }
    Ok(value)
}

pub(super) fn float(value: f64) -> Result<f32, Error> {
    let narrow = value as f32;
    if narrow.is_infinite() && value.is_finite() {
        return Err(Error::new(format_args!("the number {value:e} is out of range for f32")));
    }
    Ok(narrow)
}

/// The integer that a whole double is written as: its shortest digits, padded with zeros.
fn digits(value: f64) -> Option<i128> {
    if value.abs() < WIDE { Some(value as i128) } else { value.to_string().parse().ok() }
}

/// Reads the text of one JSON number, as ProtoJSON allows in a string.
pub(super) fn parse(text: &str) -> Result<Node<'static>, Error> {
    let is_number = text.trim() == text && text.parse::<serde_json::Number>().is_ok();
    let exact = without_zero_fraction(text);
    let integer = exact.parse().map(Node::Int).or_else(|_| exact.parse().map(Node::Uint));
    match (integer, text.parse::<f64>()) {
        (Ok(node), Ok(value)) if is_number && value.to_bits() != (-0.0_f64).to_bits() => Ok(node),
        (_, Ok(value)) if is_number && value.is_finite() => Ok(Node::Float(value)),
        _ => Err(Error::new(format_args!("expected a number in range, found {text:?}"))),
    }
}

fn without_zero_fraction(literal: &str) -> &str {
    match literal.split_once('.') {
        Some((whole, fraction)) if fraction.bytes().all(|digit| digit == b'0') => whole,
        _ => literal,
    }
}

/// The integers in valid JSON text that a parser turns into a double with other digits, each with
/// that double's bits, in the order of the bits.
pub(super) fn rounded_integers(text: &str) -> Vec<(u64, String)> {
    let (mut in_string, mut escaped) = (false, false);
    let outside_numbers = |letter: char| {
        let was_in_string = in_string;
        in_string ^= letter == '"' && !escaped;
        escaped = in_string && letter == '\\' && !escaped;
        was_in_string || !matches!(letter, '0'..='9' | '-' | '+' | '.' | 'e' | 'E')
    };
    let mut found: Vec<(u64, String)> = text
        .split(outside_numbers)
        .filter(|literal| literal.parse::<i64>().is_err() && literal.parse::<u64>().is_err())
        .map(without_zero_fraction)
        .filter(|literal| !literal.contains(['.', 'e', 'E']))
        .filter_map(|literal| Some((literal.parse::<f64>().ok()?, literal)))
        .filter(|(value, literal)| value.abs() >= WIDE && value.to_string() != *literal)
        .map(|(value, literal)| (value.to_bits(), literal.to_owned()))
        .collect();
    found.sort();
    found
}

#[cold]
pub(super) fn rounded(integer: &dyn std::fmt::Display) -> Error {
    Error::new(format_args!("the integer {integer} is out of range: a double cannot hold it exactly"))
}

#[cold]
pub(super) fn not_finite() -> Error {
    Error::new("JSON has no NaN or infinity")
}

/// The integer to write for a double, unless it has a fraction, is negative zero, or is so large
/// that it is written with an exponent.
pub(super) fn whole(value: f64) -> Option<i64> {
    let is_whole = value.fract() == 0.0 && value.abs() < 1e16 && value.to_bits() != (-0.0_f64).to_bits();
    is_whole.then_some(value as i64)
}
