//! Prepares a schema's text for a doc comment, in any language.
//!
//! [`tidy`] undoes the line breaks that only made the text fit its own file, and [`wrap`] breaks
//! it again for the output's width. Each emitter escapes the text in between.

use crate::kubernetes;

/// A line that ends before this column, even with the next line's first word, was broken on purpose.
const SHORTEST_FULL_LINE: usize = 60;
/// Nobody wraps text at more than this width, so a break after a longer sentence is on purpose too.
const LONGEST_FULL_LINE: usize = 140;

/// The text without Go's markers, and with each wrapped paragraph or list item on one line.
pub fn tidy(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    // The line before, if the next may continue it.
    let mut open: Option<&str> = None;
    let (mut is_fenced, mut in_list) = (false, false);
    for line in text.lines().map(str::trim_end) {
        let words = line.trim_start();
        if !is_fenced && is_marker(words) {
            continue;
        }
        let is_fence = words.starts_with("```") || words.starts_with("~~~");
        is_fenced ^= is_fence;
        let is_item = list_marker(words).is_some();
        in_list = (in_list || (is_item && line.len() - words.len() < 4)) && !words.is_empty();
        let is_prose = !is_fenced && !is_fence && !is_laid_out(words) && (in_list || words.len() == line.len());
        if is_prose && !is_item && open.is_some_and(|before| is_full(before, words)) {
            out.extend([" ", words]);
        } else if !out.is_empty() {
            out.extend(["\n", line]);
        } else {
            out.push_str(line);
        }
        open = is_prose.then_some(line);
    }
    out.truncate(out.trim_end().len());
    out
}

/// Whether a line is only a marker, and not a sentence that starts like one, such as `+inf is allowed`.
fn is_marker(line: &str) -> bool {
    kubernetes::is_marker(line)
        && line[1..].starts_with(char::is_lowercase)
        && line.split_once(' ').is_none_or(|(name, _)| name.contains(['=', ':', '(']))
}

/// Whether a line is blank, a heading, a quote, a rule or a table's row.
fn is_laid_out(line: &str) -> bool {
    line.starts_with(['#', '>', '|']) || !line.contains(char::is_alphanumeric) || line.contains("   ")
}

/// Whether a line ends where it does only for lack of room.
fn is_full(line: &str, next: &str) -> bool {
    let word = next.split(' ').next().unwrap_or(next);
    let is_mid_sentence = !line.ends_with('.') && word.starts_with(char::is_lowercase);
    // Some authors put each sentence on a line and leave out its full stop. Few sentences end in a short word.
    let ends_in_word = line.bytes().rev().take_while(u8::is_ascii_alphabetic).count() > 4;
    let starts_sentence =
        word.strip_prefix(char::is_uppercase).is_some_and(|rest| rest.chars().all(char::is_lowercase));
    line.len() + word.len() >= SHORTEST_FULL_LINE
        && (line.len() <= LONGEST_FULL_LINE || is_mid_sentence)
        && !(line.ends_with(':') || (ends_in_word && starts_sentence))
}

/// The `-` or `1.` that makes a line a list item.
pub fn list_marker(line: &str) -> Option<&str> {
    line.split_once(' ').map(|(word, _)| word).filter(|word| is_list_marker(word))
}

pub fn is_list_marker(word: &str) -> bool {
    let number = word.strip_suffix(['.', ')']).unwrap_or_default();
    matches!(word, "-" | "*" | "+") || (matches!(number.len(), 1..=9) && number.bytes().all(|it| it.is_ascii_digit()))
}

/// Breaks a line at spaces, into lines of at most `width` characters. A longer word stays whole.
///
/// The line before the last is broken early, if the last would otherwise be a stub.
pub fn wrap(line: &str, width: usize) -> impl Iterator<Item = &str> {
    let mut rest = line.trim_matches(' ');
    std::iter::from_fn(move || {
        let limit = match rest.get(..width) {
            Some(start) if start.is_ascii() && rest.len() > width => width.min(rest.len() - width / 5),
            _ if rest.len() <= width => rest.len(),
            _ => rest.char_indices().nth(width).map_or(rest.len(), |(offset, _)| offset),
        };
        let next_space = rest[limit..].find(' ').map_or(rest.len(), |length| limit + length);
        let end = if next_space == limit { limit } else { rest[..limit].rfind(' ').unwrap_or(next_space) };
        let first = rest[..end].trim_end_matches(' ');
        rest = rest[end..].trim_start_matches(' ');
        (!first.is_empty()).then_some(first)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const FULL: &str = "This line is as long as the lines of a comment that was wrapped by";

    #[test]
    fn markers_go_and_sentences_that_start_with_a_plus_stay() {
        assert_eq!(tidy("Names.\n+optional\n+listType=map\n +k8s:beta(since: \"1\")=x\n\n+default=\"a b\""), "Names.");
        assert_eq!(tidy("+optional"), "");
        for kept in ["+inf is allowed", "+Inf", "+1", "```\n+added\n```"] {
            assert_eq!(tidy(kept), kept);
        }
    }

    #[test]
    fn wrapped_lines_are_joined() {
        assert_eq!(tidy(&format!("{FULL}\n{FULL}\nhand.\nNext.")), format!("{FULL} {FULL} hand.\nNext."));
        assert_eq!(tidy(&format!("- {FULL}\n  hand\n- b")), format!("- {FULL} hand\n- b"));
    }

    #[test]
    fn breaks_that_were_meant_stay() {
        let after_a_full_line =
            ["", "- item", "| a | b |", "    code", "# Title", "---"].map(|it| format!("{FULL}\n{it}\nx"));
        let others = [
            "a: one\nb: two".to_owned(),
            format!("{FULL}:\nx"),
            format!("{FULL} someone\nThen more"),
            format!("```\n{FULL}\nx\n```"),
        ];
        for kept in after_a_full_line.into_iter().chain(others) {
            assert_eq!(tidy(&kept), kept);
        }
    }

    #[test]
    fn lines_are_filled_by_characters_and_no_word_is_cut() {
        let lines = |text, width| wrap(text, width).collect::<Vec<_>>();
        assert_eq!(lines("one two  three a", 7), ["one two", "three a"]);
        assert_eq!(lines("a unbreakable b", 4), ["a", "unbreakable", "b"]);
        assert_eq!(lines("éé éé éé", 5), ["éé éé", "éé"]);
        assert_eq!(lines("one two three four five six a", 27), ["one two three four five", "six a"]);
        assert!(lines(" ", 5).is_empty());
    }
}
