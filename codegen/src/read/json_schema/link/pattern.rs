//! Regular expressions, in the one syntax that both languages read: ECMA-262 with the `u` flag.

use regress::Regex;

use crate::{diagnostic::Diagnostics, source::Origin};

/// Spellings from Go, Python and POSIX, and what they mean.
const OUTSIDE_CLASS: [(&str, &str); 4] = [("(?P<", "(?<"), (r"\A", "^"), (r"\z", "$"), (r"\Z", "$")];
const INSIDE_CLASS: [(&str, &str); 8] = [
    ("[:alnum:]", "0-9A-Za-z"),
    ("[:alpha:]", "A-Za-z"),
    ("[:digit:]", "0-9"),
    ("[:lower:]", "a-z"),
    ("[:space:]", r"\s"),
    ("[:upper:]", "A-Z"),
    ("[:word:]", r"\w"),
    ("[:xdigit:]", "0-9A-Fa-f"),
];

/// A pattern, respelled if the `u` flag would refuse it. One that is beyond that is reported.
pub fn read(pattern: &str, origin: &Origin, diagnostics: &mut Diagnostics) -> Option<String> {
    let Err(error) = compile(pattern) else { return Some(pattern.to_owned()) };
    let respelled = respell(pattern);
    if compile(&respelled).is_ok() {
        return Some(respelled);
    }
    let has_flags = |(at, _): (usize, &str)| pattern[at + 2..].starts_with(['i', 'm', 's', 'x', 'U']);
    if pattern.match_indices("(?").any(has_flags) {
        let message = "this pattern sets flags, which ECMA-262 cannot, so it is taken to match anything";
        diagnostics.warning(origin, message, "spell the flags out, as in `[Aa]` for `(?i)a`");
        return Some(String::new());
    }
    let message = format!("this is not a regular expression: {}", error.to_string().to_lowercase());
    diagnostics.error(origin, message, "write it in ECMA-262 (JavaScript) syntax");
    None
}

fn compile(pattern: &str) -> Result<Regex, regress::Error> {
    Regex::with_flags(pattern, "u")
}

/// Drops needless escapes and adds missing ones, both of which most engines let pass.
fn respell(mut rest: &str) -> String {
    let mut respelled = String::new();
    let (mut in_class, mut after_set) = (false, false);
    while let Some(first) = rest.chars().next() {
        let second = rest.chars().nth(1);
        let spellings = if in_class { &INSIDE_CLASS[..] } else { &OUTSIDE_CLASS[..] };
        let (length, text) = match (first, second) {
            _ if let Some((from, to)) = spellings.iter().find(|(from, _)| rest.starts_with(from)) => {
                (from.len(), (*to).to_owned())
            }
            ('\\', Some('p' | 'P' | 'u')) if rest[2..].starts_with('{') => {
                whole(rest, rest.find('}').map_or(2, |end| end + 1))
            }
            ('\\', Some(escaped)) if is_escapable(escaped, in_class) => whole(rest, 2),
            ('\\', Some(plain)) => (1 + plain.len_utf8(), plain.to_string()),
            ('-', _) if in_class && (after_set || starts_with_set(&rest[1..])) => (1, r"\-".to_owned()),
            ('{', _) if !in_class && let Some(length) = quantifier_length(rest) => whole(rest, length),
            ('{' | '}' | ']', _) if !in_class => (1, format!("\\{first}")),
            _ => {
                in_class = first == '[' || (in_class && first != ']');
                whole(rest, first.len_utf8())
            }
        };
        after_set = starts_with_set(rest);
        respelled.push_str(&text);
        rest = &rest[length..];
    }
    respelled
}

fn whole(text: &str, length: usize) -> (usize, String) {
    (length, text[..length].to_owned())
}

fn is_escapable(character: char, in_class: bool) -> bool {
    character.is_ascii_alphanumeric() || r"^$\.*+?()[]{}|/".contains(character) || (in_class && character == '-')
}

/// Whether the text starts with an escape that stands for many characters, so cannot bound a range.
fn starts_with_set(text: &str) -> bool {
    text.strip_prefix('\\').is_some_and(|escape| escape.starts_with(['d', 'D', 's', 'S', 'w', 'W', 'p', 'P']))
}

fn quantifier_length(text: &str) -> Option<usize> {
    let inside = &text[1..];
    let end = inside.find(|each: char| !each.is_ascii_digit() && each != ',')?;
    (inside.starts_with(|first: char| first.is_ascii_digit()) && inside[end..].starts_with('}')).then_some(end + 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn respells_what_lenient_engines_accept() {
        for (written, meant) in [
            (r"^a\-b\_c\:[a\-z]$", r"^a-b_c:[a\-z]$"),
            (r"^\${{.*}}a{2,3}]$", r"^\$\{\{.*\}\}a{2,3}\]$"),
            (r"[\w-.]\p{L}\é", r"[\w\-.]\p{L}é"),
            (r"\A(?P<word>[[:alpha:]_]+)\z", r"^(?<word>[A-Za-z_]+)$"),
        ] {
            assert_eq!(respell(written), meant);
            assert!(compile(meant).is_ok(), "{meant}");
        }
    }
}
