//! Turns a schema's text into doc comments.
//!
//! The text may be Markdown, plain prose or anything else. Code spans, lists, code blocks and web
//! links survive. Whatever else Markdown would act on is escaped, so that nothing becomes a
//! doctest, a broken link or HTML.

mod markup;

use std::{borrow::Cow, ops::Range};

use proc_macro2::TokenStream;
use quote::quote;

use self::markup::{Markup, UNBREAKABLE};
use crate::emit::prose::{self, is_list_marker, list_marker};

/// Where prose is wrapped.
const WIDTH: usize = 92;

/// The doc comment of an item.
pub fn outer(text: &str) -> TokenStream {
    let lines = lines(text);
    quote!(#(#[doc = #lines])*)
}

/// The doc comment of a module.
pub fn inner(text: &str) -> TokenStream {
    let lines = lines(text);
    quote!(#(#![doc = #lines])*)
}

/// Text as a code span, on one line.
pub fn code(text: &str) -> String {
    let text = text.replace(['\n', '\r'], " ");
    let ticks = "`".repeat(longest_run_of_ticks(&text) + 1);
    let pad = if ticks.len() > 1 || text.is_empty() { " " } else { "" };
    format!("{ticks}{pad}{text}{pad}{ticks}")
}

fn longest_run_of_ticks(text: &str) -> usize {
    text.split(|letter| letter != '`').map(str::len).max().unwrap_or(0)
}

/// The comment's lines, each with the space that follows `///`.
pub fn lines(text: &str) -> Vec<String> {
    let text = prose::tidy(&printable(text));
    let markup = Markup::of(text.trim());
    let mut out: Vec<String> = Vec::new();
    // How far the lines of the list item at hand are indented.
    let mut hang = 0;
    let mut start = 0;
    while start < markup.text.len() {
        let end = markup.text[start..].find('\n').map_or(markup.text.len(), |length| start + length);
        let line = markup.text[start..end].trim_start();
        let content = end - line.len()..end - (line.len() - line.trim_end().len());
        if let Some((_, block)) = markup.blocks.range(start..=content.start).next() {
            code_block(&block.code.lines().map(str::trim_end).collect::<Vec<_>>(), &mut out);
            (start, hang) = (block.end.max(end) + 1, 0);
            continue;
        }
        if line.is_empty() {
            out.extend(out.last().is_some_and(|last| !last.is_empty()).then(String::new));
            hang = 0;
        } else if let Some(marker) = list_marker(line.trim_end()) {
            hang = marker.len() + 1;
            paragraph(&format!(" {marker}"), &markup, content.start + marker.len()..content.end, hang, &mut out);
        } else {
            paragraph(&" ".repeat(hang), &markup, content, hang, &mut out);
        }
        start = end + 1;
    }
    out
}

/// The text without what a compiler or a linter refuses in a comment.
fn printable(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n')) {
        return text.into();
    }
    let text = text.replace("\r\n", "\n").replace(['\r', '\u{2028}', '\u{2029}'], "\n").replace('\t', "    ");
    let is_hidden = |letter: char| {
        let is_mark = matches!(letter, '\u{ad}' | '\u{200b}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}');
        is_mark || (letter.is_control() && letter != '\n')
    };
    text.replace(is_hidden, "").replace(|letter: char| letter.is_whitespace() && letter != '\n', " ").into()
}

/// A block that rustdoc shows and never runs.
fn code_block(block: &[&str], out: &mut Vec<String>) {
    let indents = block.iter().filter(|line| !line.is_empty()).map(|line| line.len() - line.trim_start().len());
    let Some(indent) = indents.min() else { return };
    let ticks = "`".repeat(block.iter().map(|line| longest_run_of_ticks(line) + 1).fold(3, usize::max));
    out.push(format!(" {ticks}text"));
    out.extend(block.iter().map(|line| line.get(indent..).map(|line| format!(" {line}")).unwrap_or_default()));
    out.push(format!(" {ticks}"));
}

/// One line of the source, escaped and wrapped. `prefix` starts its first line, and `hang` spaces the others.
fn paragraph(prefix: &str, markup: &Markup<'_>, line: Range<usize>, hang: usize, out: &mut Vec<String>) {
    let indent = " ".repeat(hang);
    for (index, words) in prose::wrap(&markup.escaped(line), WIDTH.saturating_sub(hang)).enumerate() {
        let (before, after) = words.split_at(needs_backslash(words).unwrap_or(words.len()));
        let backslash = if after.is_empty() { "" } else { "\\" };
        let line = [if index == 0 { prefix } else { &indent }, " ", before, backslash, after].concat();
        out.push(if line.contains(UNBREAKABLE) { line.replace(UNBREAKABLE, " ") } else { line });
    }
}

/// Where a backslash keeps a line from starting a heading, a quote, a rule, a table, a list or a code block.
fn needs_backslash(line: &str) -> Option<usize> {
    let word = line.split(' ').next()?;
    if is_list_marker(word) {
        return Some(word.len() - 1);
    }
    (word.starts_with(['#', '>', '=', '~', '|', ':']) || word.bytes().all(|byte| b"-*_".contains(&byte))).then_some(0)
}

#[cfg(test)]
mod tests {
    use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

    use super::*;

    fn doc(text: &str) -> String {
        let lines = lines(text);
        lines.iter().map(|line| line.strip_prefix(' ').unwrap_or(line)).collect::<Vec<_>>().join("\n")
    }

    #[test]
    fn code_blocks_are_never_doctests() {
        assert_eq!(doc("Use:\n```rust\npanic!()\n```\nDone."), "Use:\n```text\npanic!()\n```\nDone.");
        assert_eq!(doc("Use:\n\n    panic!()\n\tmore"), "Use:\n\n```text\npanic!()\nmore\n```");
        assert_eq!(doc("~~~\n```\npanic!()"), "````text\n```\npanic!()\n````");
        assert_eq!(doc("- ```\n>     panic!()"), "- \\`\\`\\`\n  \\> panic!()");
        assert_eq!(doc("-      panic!()"), "- panic!()");
    }

    #[test]
    fn markup_is_escaped_outside_code_spans() {
        assert_eq!(doc("a[0] is <b> or `x[<1>]`, or `"), r"a\[0\] is \<b> or `x[<1>]`, or \`");
        assert_eq!(doc("# One\n---"), "\\# One\n\\---");
        assert_eq!(doc("a\u{202e}b\0c\rd"), "abc\nd");
    }

    #[test]
    fn no_mix_of_markup_leaves_a_doctest_a_tag_or_a_link_to_an_item() {
        let pieces = [
            "\n",
            "\n\n",
            " ",
            "    ",
            "a",
            "é",
            "`",
            "``",
            "```",
            "~~~",
            "- ",
            "1. ",
            "> ",
            "[",
            "]",
            "](",
            ")",
            "<",
            ">",
            "<b>",
            "\\",
            "https://a.b",
            "[a]: b",
            "#",
            "!",
        ];
        let mut state = 1_usize;
        for _ in 0..5000 {
            let mut pick = || {
                state = state.wrapping_mul(1_103_515_245).wrapping_add(12_345);
                pieces[(state >> 16) % pieces.len()]
            };
            let text: String = (0..12).map(|_| pick()).collect();
            for event in Parser::new(&doc(&text)) {
                let is_safe = match &event {
                    Event::Start(Tag::CodeBlock(kind)) => *kind == CodeBlockKind::Fenced("text".into()),
                    Event::Start(Tag::Link { dest_url, .. }) => dest_url.starts_with("https:"),
                    _ => !matches!(event, Event::Html(_) | Event::InlineHtml(_)),
                };
                assert!(is_safe, "{text:?} gives {:?}, with {event:?}", doc(&text));
            }
        }
    }

    #[test]
    fn web_links_work() {
        assert_eq!(doc("See https://a.b/c#d. Or (http://e)"), "See <https://a.b/c#d>. Or (<http://e>)");
        assert_eq!(doc("[the docs](https://a.b) <https://c> [d](e)"), r"[the docs](https://a.b) <https://c> \[d\](e)");
    }

    #[test]
    fn wrapping_starts_no_list() {
        let long = "x".repeat(2 * WIDTH);
        assert_eq!(doc(&format!("{long} - b")), format!("{long}\n\\- b"));
        assert_eq!(doc(&format!("1. {long} 2. b\nC")), format!("1. {long}\n   2\\. b\n   C"));
    }

    #[test]
    fn a_paragraph_is_filled_again_around_its_code_spans() {
        let words = |count| "word ".repeat(count);
        let text = format!("{}\n{}`a b` {}\n+optional", words(14), words(4), words(5));
        assert_eq!(doc(&text), format!("{}\n`a b` {}", words(18).trim_end(), words(5).trim_end()));
    }
}
