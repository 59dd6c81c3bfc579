//! Makes a schema's text safe to stand in a string literal or a comment.

use std::fmt::Write;

use super::syntax::Doc;
use crate::emit::prose;

/// Whether a property can be written with no quotes.
pub fn is_identifier(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_ascii_digit())
        && name.bytes().all(|each| each.is_ascii_alphanumeric() || each == b'_' || each == b'$')
}

/// Characters that end a line, cannot be seen, or reorder the text around them.
fn is_hidden(character: char) -> bool {
    character.is_control()
        || (character.is_whitespace() && character != ' ')
        || matches!(character, '\u{180e}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
}

pub fn push_string(out: &mut String, text: &str) {
    out.push('"');
    for character in text.chars() {
        match character {
            '"' => out.push_str("\\\""),
            '\\' => out.push_str("\\\\"),
            '\n' => out.push_str("\\n"),
            '\t' => out.push_str("\\t"),
            _ if is_hidden(character) => drop(write!(out, "\\u{:04x}", u32::from(character))),
            _ => out.push(character),
        }
    }
    out.push('"');
}

/// A comment's lines, wrapped at `width`. None can close the comment or start a tag of its own.
pub fn comment_lines(doc: &Doc, width: usize) -> Vec<String> {
    let mut lines = Vec::new();
    let mut is_fenced = false;
    for line in doc.text.trim().lines() {
        let line = defuse(line);
        is_fenced ^= line.trim_start().starts_with("```");
        let marker = prose::list_marker(line.trim_start());
        if is_fenced || line.len() <= width || (line.starts_with([' ', '|']) && marker.is_none()) {
            lines.push(line);
            continue;
        }
        // A list item's further lines start under its first word.
        let hang = marker.map_or(0, |marker| line.len() - line.trim_start().len() + marker.len() + 1);
        let indent = " ".repeat(hang);
        let wrapped = prose::wrap(&line[hang..], width.saturating_sub(hang)).enumerate();
        lines.extend(wrapped.map(|(index, words)| [if index == 0 { &line[..hang] } else { &indent }, words].concat()));
    }
    lines.extend(is_fenced.then(|| "```".to_owned()));
    if !lines.is_empty() && (doc.default.is_some() || doc.deprecated) {
        lines.push(String::new());
    }
    lines.extend(doc.default.iter().map(|default| format!("@defaultValue `{}`", defuse(default))));
    lines.extend(doc.deprecated.then(|| "@deprecated".to_owned()));
    lines
}

fn defuse(line: &str) -> String {
    let mut safe = String::with_capacity(line.len());
    let mut previous = ' ';
    for character in line.chars() {
        if (character == '/' && previous == '*') || (character == '@' && !previous.is_alphanumeric()) {
            safe.push('\\');
        }
        previous = if !character.is_ascii_graphic() && is_hidden(character) { ' ' } else { character };
        safe.push(previous);
    }
    safe.truncate(safe.trim_end().len());
    safe
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_cannot_close_a_comment_or_start_a_tag() {
        let doc = Doc { text: "a */ b\u{2028}@ts-expect-error c@d".to_owned(), ..Doc::default() };
        assert_eq!(comment_lines(&doc, 80), [r"a *\/ b \@ts-expect-error c@d"]);
    }

    #[test]
    fn text_cannot_close_a_string() {
        let mut out = String::new();
        push_string(&mut out, "\"\\\n\u{2028}é");
        assert_eq!(out, r#""\"\\\n\u2028é""#);
    }

    #[test]
    fn prose_is_wrapped_and_code_is_not() {
        let doc = Doc { text: "one two three\n```\none two three".to_owned(), ..Doc::default() };
        assert_eq!(comment_lines(&doc, 8), ["one two", "three", "```", "one two three", "```"]);
    }

    #[test]
    fn a_list_item_wraps_under_its_first_word() {
        let doc = Doc { text: "a\n - one two three".to_owned(), ..Doc::default() };
        assert_eq!(comment_lines(&doc, 10), ["a", " - one two", "   three"]);
    }
}
