//! Numbers, which are never rounded without saying so.

use super::{Error, Node};

/// From here up, a double stands for more than one integer.
pub(super) const WIDE: f64 = 9_007_199_254_740_992.0;

/// A double keeps this many digits of any number.
const SURE_DIGITS: usize = 15;

/// The integer that a node spells, as one of type `T`. `1.0` and `1e3` are integers.
///
/// A large double with more digits than are sure is refused, since the parser may have changed them.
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
    let integer = T::try_from(value).map_err(|_| out_of_range(&value))?;
    match node {
        Node::Float(double)
            if double.abs() >= WIDE && value.abs().to_string().trim_end_matches('0').len() > SURE_DIGITS =>
        {
            Err(inexact())
        }
        _ => Ok(integer),
    }
}

/// The integer that the text of a JSON number spells, however it is written. None if it has a fraction, or is huge.
pub(super) fn exact_integer(literal: &str) -> Option<i128> {
    let (mantissa, exponent) = literal.split_once(['e', 'E']).unwrap_or((literal, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let all = format!("{whole}{fraction}");
    let significant = all.trim_end_matches('0');
    let zeros = i64::try_from(all.len() - significant.len()).ok()? - i64::try_from(fraction.len()).ok()?;
    let scale = u32::try_from(exponent.parse::<i64>().ok()?.checked_add(zeros)?).ok()?;
    significant.parse::<i128>().ok()?.checked_mul(10_i128.checked_pow(scale)?)
}

/// Whether the text of a JSON number has no more digits than a double is ever written with.
pub(super) fn fits_double(literal: &str) -> bool {
    let digits: String =
        literal.chars().take_while(|each| !matches!(each, 'e' | 'E')).filter(char::is_ascii_digit).collect();
    digits.trim_matches('0').len() <= 17
}

/// An integer as a node, if it has at most 64 bits.
pub(super) fn node(integer: i128) -> Option<Node<'static>> {
    integer.try_into().map(Node::Int).or_else(|_| integer.try_into().map(Node::Uint)).ok()
}

/// The integer in the text of one JSON number, as ProtoJSON allows in a string.
pub(super) fn parse_integer<T: TryFrom<i128>>(text: &str) -> Result<T, Error> {
    match parse(text)? {
        Node::Float(double) if double.abs() >= WIDE => match exact_integer(text).and_then(node) {
            Some(exact) => integer(&exact),
            None => integer::<T>(&Node::Float(double)).and(Err(inexact())),
        },
        other => integer(&other),
    }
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
pub(super) fn digits(value: f64) -> Option<i128> {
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

pub(super) fn without_zero_fraction(literal: &str) -> &str {
    match literal.split_once('.') {
        Some((whole, fraction)) if fraction.bytes().all(|digit| digit == b'0') => whole,
        _ => literal,
    }
}

#[cold]
pub(super) fn inexact() -> Error {
    Error::new("the number is not an exact integer; past 2^53, write one with no fraction or exponent")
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
