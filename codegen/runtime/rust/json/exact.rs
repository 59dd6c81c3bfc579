//! Reads JSON text exactly, where one pass through serde cannot.
//!
//! serde shows a number only after its parser has made a double of it, and shows a member before it
//! is known whether a later one has the same name. So text for which that matters is read once
//! more, from a tree in which the numbers are as they were written.

use std::collections::{HashMap, HashSet};

use super::{Error, Json, Node, Options, Reader, cursor, de, input::Input, numbers};
use crate::memory;

/// What a second reading knows about the text.
#[derive(Default)]
pub(super) struct Literals {
    /// The integers past 64 bits that a double rounds, by that double's bits.
    pub(super) rounded: HashMap<u64, String>,
    /// The large integers that are written with an exponent, as doubles are, and so may be rounded to one.
    pub(super) with_exponent: HashSet<i128>,
}

/// Tries the quick parser, then serde_json, which words and places a fault, and then the tree.
pub(super) fn read(options: Options, value: &mut dyn Json, text: &str) -> serde_json::Result<()> {
    let is_exact = |reader: &Reader| !(reader.met_wide_number() && literals(text).any(is_misread));
    let (mut reader, allowance) = (Reader::new(options), memory::Allowance::now());
    if cursor::read(text, &mut |input| reader.read_outermost(value, input)).is_ok() && is_exact(&reader) {
        return Ok(());
    }
    allowance.restore();
    let (mut reader, mut source) = (Reader::new(options), serde_json::Deserializer::from_str(text));
    let first = de::read(&mut source, &mut |input| reader.read_outermost(value, input)).and_then(|()| source.end());
    if first.is_ok() && is_exact(&reader) {
        return first;
    }
    let mut tree: Node<'_> = match serde_json::from_str(text) {
        Ok(tree) => tree,
        Err(error) => return first.and(Err(error)),
    };
    let mut known = Literals::default();
    restore(&mut tree, &mut literals(text), &mut known);
    match (Reader::second(options, known).read_outermost(value, Input::Node(&tree)), first) {
        (Ok(()), _) => Ok(()),
        // The same fault, which the first reading can also give a line and a column for.
        (Err(second), Err(first)) if is_same(&first, &second) => Err(first),
        (Err(second), _) => Err(serde::de::Error::custom(second)),
    }
}

fn is_same(first: &serde_json::Error, second: &Error) -> bool {
    first.to_string().starts_with(&second.to_string())
}

/// The numbers in valid JSON text, in order.
fn literals(text: &str) -> impl Iterator<Item = &str> {
    let (mut in_string, mut escaped) = (false, false);
    let is_outside_numbers = move |letter: char| {
        let was_in_string = in_string;
        in_string ^= letter == '"' && !escaped;
        escaped = in_string && letter == '\\' && !escaped;
        was_in_string || !matches!(letter, '0'..='9' | '-' | '+' | '.' | 'e' | 'E')
    };
    // `true` and `false` leave an `e`.
    text.split(is_outside_numbers).filter(|literal| !["", "e"].contains(literal))
}

/// Whether the parser makes a large double of this number that is written with other digits.
fn is_misread(literal: &str) -> bool {
    let is_plain = literal.parse::<i64>().is_ok() || literal.parse::<u64>().is_ok();
    let double = literal.parse::<f64>().unwrap_or_default();
    !is_plain
        && double.abs() >= numbers::WIDE
        && (numbers::exact_integer(literal) != numbers::digits(double) || is_rounded_integer(literal, double))
}

/// Whether a number is written as an integer, with no exponent, and the double is written differently.
fn is_rounded_integer(literal: &str, double: f64) -> bool {
    let whole = numbers::without_zero_fraction(literal);
    !whole.contains(['.', 'e', 'E']) && double.to_string() != whole
}

/// Puts back each 64-bit integer that the parser made a double of.
fn restore(node: &mut Node<'_>, literals: &mut dyn Iterator<Item = &str>, known: &mut Literals) {
    match node {
        Node::Array(items) => items.iter_mut().for_each(|item| restore(item, literals, known)),
        Node::Object(members) => members.iter_mut().for_each(|(_, member)| restore(member, literals, known)),
        Node::Float(double) if double.abs() >= numbers::WIDE => {
            let (double, literal) = (*double, literals.next().unwrap_or_default());
            if let Some((integer, exact)) =
                numbers::exact_integer(literal).and_then(|it| Some((it, numbers::node(it)?)))
            {
                known.with_exponent.extend(literal.contains(['e', 'E']).then_some(integer));
                *node = exact;
            } else if is_rounded_integer(literal, double) {
                known.rounded.insert(double.to_bits(), numbers::without_zero_fraction(literal).to_owned());
            }
        }
        Node::Int(_) | Node::Uint(_) | Node::Float(_) => _ = literals.next(),
        Node::Null | Node::Bool(_) | Node::String(_) => {}
    }
}
