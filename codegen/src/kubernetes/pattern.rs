//! A CustomResourceDefinition's `pattern`, which is in Go's syntax, as ECMA-262.

#[path = "../../runtime/rust/server/cel/go_regex.rs"]
mod go_regex;

use regex_syntax::hir::{Class, Hir, HirKind, Look};

use self::go_regex::{Syntax, escaped, respell};

/// A pattern that matches the same texts under the `u` flag. `None` if Go would refuse this one.
pub fn translate(pattern: &str) -> Option<String> {
    let parsed = regex_syntax::parse(&respell(pattern, Syntax::Rust)).ok()?;
    let respelled = respell(pattern, Syntax::JavaScript);
    let sets_flags = respelled.match_indices("(?").any(|(at, _)| !respelled[at..].starts_with("(?:"));
    let is_usable = !sets_flags && regress::Regex::with_flags(&respelled, "u").is_ok();
    Some(if is_usable { respelled } else { print(&parsed) })
}

/// Parsing has applied the flags, so that `(?i)a` is already `[Aa]`.
fn print(pattern: &Hir) -> String {
    match pattern.kind() {
        HirKind::Empty => String::new(),
        HirKind::Literal(bytes) => String::from_utf8_lossy(&bytes.0).chars().map(escaped).collect(),
        HirKind::Class(Class::Unicode(class)) => class_of(class.iter().map(|range| (range.start(), range.end()))),
        HirKind::Class(Class::Bytes(class)) => {
            class_of(class.iter().map(|range| (range.start().into(), range.end().into())))
        }
        HirKind::Look(look) => match look {
            Look::Start => "^",
            Look::End => "$",
            Look::StartLF | Look::StartCRLF => r"(?<![^\n])",
            Look::EndLF | Look::EndCRLF => r"(?![^\n])",
            Look::WordAsciiNegate => r"\B",
            _ => r"\b",
        }
        .to_owned(),
        HirKind::Repetition(repeated) => {
            let most = repeated.max.map(|most| most.to_string()).unwrap_or_default();
            format!("(?:{}){{{},{most}}}", print(&repeated.sub), repeated.min)
        }
        HirKind::Capture(group) => print(&group.sub),
        HirKind::Concat(parts) => parts.iter().map(print).collect(),
        HirKind::Alternation(parts) => format!("(?:{})", parts.iter().map(print).collect::<Vec<_>>().join("|")),
    }
}

fn class_of(ranges: impl Iterator<Item = (char, char)>) -> String {
    let range = |(low, high)| if low == high { escaped(low) } else { format!("{}-{}", escaped(low), escaped(high)) };
    format!("[{}]", ranges.map(range).collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn matches_what_go_matches() {
        for (pattern, matched, other) in [
            (r"^\pL\p{Greek}\PN$", "éλx", "éxx"),
            (r"^[\x{4e00}-\x{9fa5}\101]+$", "漢A", "B"),
            (r"^\Qa.b\E$", "a.b", "axb"),
            (r"^[[:^space:]][[:punct:]]$", "é~", "\u{b}~"),
            (r"^[]a[]+[^]]$", "][ab", "]]"),
            (r"^[\w-.]+[+--][a&&b]$", "a-.,&", "a-.,c"),
            (r"^(?i)k(?-i:b)$", "\u{212a}b", "KB"),
            (r"^a.b$", "a\rb", "a\nb"),
            (r"^(?s:.)\S\s$", "\n\u{a0} ", "\n\u{a0}\u{a0}"),
            (r"(?m)^b$", "a\nb\nc", "a\rb"),
            (r"\Aa{,2}}\z", "a{,2}}", "aa}"),
            (r"^(?P<n>\d)\_$", "1_", "١_"),
        ] {
            let translated = translate(pattern).expect(pattern);
            let regex = regress::Regex::with_flags(&translated, "u").expect(&translated);
            assert!(regex.find(matched).is_some() && regex.find(other).is_none(), "{pattern} as {translated}");
        }
    }

    #[test]
    fn leaves_a_common_pattern_as_it_is() {
        let pattern = r"^[a-z0-9]([-a-z0-9\-_.]*[a-z0-9])?(\.\d{1,3}|\/-)*$";
        assert_eq!(translate(pattern).unwrap(), pattern);
        assert_eq!(translate("(?!a)"), None);
    }
}
