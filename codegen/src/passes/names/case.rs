//! Turns schema text into identifiers.

use std::borrow::Cow;

use heck::{ToSnakeCase, ToUpperCamelCase};
use sha2::{Digest, Sha256};

/// Where [`cut`] ends a name. Modules become files, whose names file systems cap.
const LONGEST: usize = 96;

/// `pod_ips` for `podIPs`. It may be empty, or start with a digit.
pub fn words(text: &str) -> String {
    let mut words = join_acronyms(&ascii(text)).to_snake_case();
    if !words.is_ascii() || words.is_empty() {
        words = spell_symbols(text).to_snake_case();
    }
    words
}

/// As [`words`], with one word for a text that has none.
pub fn nonempty_words(text: &str) -> String {
    Some(words(text)).filter(|words| !words.is_empty()).unwrap_or_else(|| "empty".to_owned())
}

/// The text, or the start of its words if they are very long.
pub fn cut(text: &str) -> Cow<'_, str> {
    // Short alphanumeric text cannot pass the limit even if every letter is a word, so it is not split.
    if 2 * text.len() <= LONGEST && text.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return text.into();
    }
    let words = words(text);
    if words.len() > LONGEST { words[..LONGEST].trim_end_matches('_').to_owned().into() } else { text.into() }
}

/// A snake-case identifier.
pub fn snake(text: &str) -> String {
    let words = nonempty_words(text);
    if words.starts_with(|first: char| first.is_ascii_digit()) { format!("n{words}") } else { words }
}

/// An upper-camel-case identifier. Numbers stay apart, so `1.10` and `11.0` differ.
pub fn pascal(text: &str) -> String {
    join(&Vec::from_iter(nonempty_words(text).split('_')))
}

/// As [`pascal`], for text that is already split into [`words`].
pub fn join(words: &[impl AsRef<str>]) -> String {
    let is_digit = |each: char| each.is_ascii_digit();
    let mut ident = String::new();
    for word in words.iter().map(AsRef::as_ref) {
        if word.starts_with(is_digit) {
            if ident.is_empty() {
                ident.push('V');
            } else if ident.ends_with(is_digit) {
                ident.push('_');
            }
        }
        ident.push_str(&word.to_upper_camel_case());
    }
    ident
}

/// `Rate2`, and `RateV1_2` for `RateV1`.
pub fn numbered(ident: &str, number: usize) -> String {
    format!("{ident}{}{number}", if ident.ends_with(|last: char| last.is_ascii_digit()) { "_" } else { "" })
}

/// A lower-camel-case identifier.
pub fn camel(text: &str) -> String {
    let mut ident = pascal(text);
    ident[..1].make_ascii_lowercase();
    ident
}

/// The text with its symbols as words, to tell `c++` from `c`.
pub fn spell_symbols(text: &str) -> String {
    let spell = |each: char| match symbol_name(each) {
        _ if each.is_ascii_alphanumeric() => each.to_string(),
        Some(name) => format!(" {name} "),
        None => format!(" u{:04x} ", u32::from(each)),
    };
    text.chars().map(spell).collect()
}

/// The text with its case as a word, to tell `ES5` from `es5`.
pub fn spell_case(text: &str) -> String {
    let case = if !text.chars().any(char::is_uppercase) {
        "lower"
    } else if !text.chars().any(char::is_lowercase) {
        "upper"
    } else if text.starts_with(char::is_uppercase) {
        "pascal"
    } else {
        "camel"
    };
    format!("{text} {case}")
}

/// A word that depends on `key` alone, for names that nothing else tells apart.
pub fn fingerprint(key: &str) -> String {
    let digest = Sha256::digest(key);
    format!("x{:02x}{:02x}{:02x}", digest[0], digest[1], digest[2])
}

/// Transliterates letters, and keeps the sign of a leading number.
fn ascii(text: &str) -> String {
    let text = deunicode::deunicode_with_tofu(text, " ");
    match text.strip_prefix('-') {
        Some(number) if number.starts_with(|first: char| first.is_ascii_digit()) => format!("minus {number}"),
        _ => text,
    }
}

/// Keeps an acronym whole before a plural `s` or a version: `IPs` and `IPv6` are one word each.
fn join_acronyms(text: &str) -> String {
    let bytes = text.as_bytes();
    let joined = |(at, &byte): (usize, &u8)| {
        let after_acronym = at >= 2 && bytes[at - 2..at].iter().all(u8::is_ascii_uppercase);
        let next = bytes.get(at + 1);
        match byte {
            b's' if after_acronym && !next.is_some_and(u8::is_ascii_lowercase) => "S ",
            b'v' if after_acronym && next.is_some_and(u8::is_ascii_digit) => "V",
            _ => &text[at..=at],
        }
    };
    bytes.iter().enumerate().map(joined).collect()
}

fn symbol_name(symbol: char) -> Option<&'static str> {
    const NAMES: &str = "!bang \"quote #hash $dollar %percent &and 'apostrophe (open )close *star +plus ,comma -minus \
        .dot /slash :colon ;semicolon <less =equal >greater ?question @at [bracket \\backslash ]unbracket ^caret \
        _underscore `backtick {brace |pipe }unbrace ~tilde";
    match symbol {
        ' ' => Some("space"),
        '\t' => Some("tab"),
        '\n' => Some("newline"),
        '\r' => Some("return"),
        _ => NAMES.split(' ').find_map(|entry| entry.strip_prefix(symbol)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cases_real_names() {
        let cases = [
            ("podIPs", "pod_ips", "PodIps"),
            ("nonResourceURLs", "non_resource_urls", "NonResourceUrls"),
            ("HTTPGetAction", "http_get_action", "HttpGetAction"),
            ("IPv6Address", "ipv6_address", "Ipv6Address"),
            ("$ref", "ref", "Ref"),
            ("größe", "grosse", "Grosse"),
            ("1.10", "n1_10", "V1_10"),
            ("-1x", "minus_1x", "Minus1x"),
            (">=", "greater_equal", "GreaterEqual"),
            ("", "empty", "Empty"),
            ("\u{0}", "u0000", "U0000"),
        ];
        for (text, field, name) in cases {
            assert_eq!((snake(text).as_str(), pascal(text).as_str()), (field, name));
        }
    }
}
