//! Seeded edits to a .proto text. Most keep it nearly valid, so that they reach the rules behind the grammar.

use fastrand::Rng;

const WORDS: &str = "message enum service rpc returns stream extend extensions reserved oneof map group option import \
    public weak package optional required repeated to max export local default json_name true false inf nan infinity \
    int32 uint32 sint64 fixed64 uint64 float double bool string bytes features packed deprecated allow_alias lazy \
    IMPLICIT EXPLICIT LEGACY_REQUIRED OPEN CLOSED PACKED EXPANDED DELIMITED NONE STRICT LOCAL_ALL key value _ a A a_b aB";
const NUMBERS: &str = "0 1 2 -1 -0 00 017 08 0x1F 0x 1. .5 1e3 1e 1e39 1e400 0.1 1f 19000 19999 536870911 536870912 \
    2147483646 2147483647 2147483648 -2147483648 -2147483649 4294967295 4294967296 9223372036854775808 \
    -9223372036854775808 18446744073709551615 18446744073709551616 0x10000000000000000";
const STRINGS: &str = r#""" 'a' "a""b" "[a]" "\0" "\x41\101\n" "\u00e9" "\ud83d\ude00" "\U0001F600" "\q" "\400" "é" ".t.A"
    "proto2" "proto3" "2023" "2024" "b.proto""#;
const SYMBOLS: &str = r#"; , . = : - + { } [ ] ( ) < > / /* */ // " \ é"#;
const FIRST_LINES: [&str; 5] =
    ["", r#"syntax = "proto2";"#, r#"syntax = "proto3";"#, r#"edition = "2023";"#, r#"edition = "2024";"#];

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Word,
    Number,
    String,
    Symbol,
    /// Spaces, or a line comment.
    Gap,
}

/// The text with one to three edits, which may borrow from another text.
pub fn text(rng: &mut Rng, text: &str, other: &str) -> String {
    let (mut tokens, other) = (split(text), split(other));
    for _ in 0..[1, 1, 1, 2, 3][rng.usize(..5)] {
        edit(rng, &mut tokens, &other);
    }
    tokens.concat()
}

/// The bytes with a few of them changed, dropped or repeated.
pub fn bytes(rng: &mut Rng, bytes: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    for _ in 0..rng.usize(1..4) {
        let Some(at) = rng.choice(0..bytes.len()) else { break };
        match rng.u8(..8) {
            0 => _ = bytes.remove(at),
            1 => bytes.insert(at, bytes[at]),
            2 | 3 => bytes[at] ^= 1 << rng.u8(..8),
            4 | 5 => bytes[at] = rng.u8(..20),
            _ => bytes[at] = rng.u8(..),
        }
    }
    bytes
}

fn edit<'a>(rng: &mut Rng, tokens: &mut Vec<&'a str>, other: &[&'a str]) {
    let Some(at) = pick(rng, tokens, |class| class != Class::Gap) else { return };
    let (own, class) = (statement(tokens, at), class(tokens[at]));
    match rng.u8(..16) {
        0 => _ = tokens.remove(at),
        1 => _ = tokens.splice(at..at, [invent(rng, [Class::Word, Class::Symbol, class]), " "]),
        2..=5 => tokens[at] = invent(rng, [class]),
        6..=8 => tokens[at] = pick(rng, tokens, |each| each == class).map_or("", |from| tokens[from]),
        9 => _ = tokens.drain(own),
        10 | 11 => {
            let copied = pick(rng, tokens, |_| true).map(|from| tokens[statement(tokens, from)].to_vec());
            tokens.splice(own.start..own.start, copied.unwrap_or_default());
        }
        12 | 13 => {
            let copied = pick(rng, other, |_| true).map(|from| other[statement(other, from)].to_vec());
            tokens.splice(own.end..own.end, copied.unwrap_or_default());
        }
        14 => {
            // Another field's options.
            let start = rng.choice((0..other.len()).filter(|at| other[*at] == "[").collect::<Vec<_>>()).unwrap_or(0);
            let options = other[start..].split_inclusive(|token| *token == "]").next().unwrap_or_default();
            tokens.splice(own.end - 1..own.end - 1, options.iter().copied());
        }
        _ => {
            let first = tokens.iter().position(|token| matches!(*token, "syntax" | "edition"));
            tokens.splice(first.map_or(0..0, |at| statement(tokens, at)), rng.choice(FIRST_LINES));
        }
    }
}

/// The tokens of the statement around one, with its block if it has one.
fn statement(tokens: &[&str], at: usize) -> std::ops::Range<usize> {
    let start = tokens[..at].iter().rposition(|token| matches!(*token, ";" | "{" | "}")).map_or(0, |end| end + 1);
    let mut depth = 0;
    let length = tokens[at..].iter().position(|token| {
        depth += i32::from(*token == "{") - i32::from(*token == "}");
        depth <= 0 && matches!(*token, ";" | "}")
    });
    start..length.map_or(tokens.len(), |length| at + length + 1)
}

fn pick(rng: &mut Rng, tokens: &[&str], wanted: impl Fn(Class) -> bool) -> Option<usize> {
    rng.choice((0..tokens.len()).filter(|at| wanted(class(tokens[*at]))).collect::<Vec<_>>())
}

/// A token of one of some classes.
fn invent<const N: usize>(rng: &mut Rng, classes: [Class; N]) -> &'static str {
    let list = match classes[rng.usize(..N)] {
        Class::Word => WORDS,
        Class::Number => NUMBERS,
        Class::String => STRINGS,
        Class::Symbol | Class::Gap => SYMBOLS,
    };
    rng.choice(list.split_whitespace().collect::<Vec<_>>()).unwrap_or_default()
}

fn class(token: &str) -> Class {
    match token.as_bytes() {
        [] | [b' ' | b'\t' | b'\n', ..] | [b'/', b'/', ..] => Class::Gap,
        [b'0'..=b'9', ..] => Class::Number,
        [b'"', ..] => Class::String,
        [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => Class::Word,
        _ => Class::Symbol,
    }
}

/// Roughly the text's tokens, and what is between them.
fn split(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let end = match class(text) {
            Class::Word | Class::Number => text.find(|it: char| !it.is_ascii_alphanumeric() && it != '_'),
            Class::String => text[1..].find('"').map(|at| at + 2),
            Class::Gap if first == '/' => text.find('\n'),
            Class::Gap | Class::Symbol => Some(first.len_utf8()),
        };
        let (token, rest) = text.split_at(end.unwrap_or(text.len()));
        tokens.push(token);
        text = rest;
    }
    tokens
}
