//! Turns a schema's text into doc comments.
//!
//! The text may be Markdown, plain prose or anything else. Code spans, lists, code blocks and web
//! links survive. Whatever else Markdown would act on is escaped, so that nothing becomes a
//! doctest, a broken link or HTML.

mod markup;

use std::ops::Range;

use proc_macro2::TokenStream;
use quote::quote;
use textwrap::{core::Word, wrap_algorithms::wrap_first_fit};

use self::markup::Markup;

/// Where prose is wrapped.
const WIDTH: usize = 92;

/// A line up to this long is taken to be wrapped already, and wrapping it again would leave stubs.
const WRAPPED: usize = 140;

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
    let text = printable(text);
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
            prose(&format!(" {marker}"), &markup, content.start + marker.len()..content.end, hang, &mut out);
        } else {
            prose(&" ".repeat(hang), &markup, content, hang, &mut out);
        }
        start = end + 1;
    }
    out
}

/// The text without what a compiler or a linter refuses in a comment.
fn printable(text: &str) -> String {
    if text.bytes().all(|byte| matches!(byte, b' '..=b'~' | b'\n')) {
        return text.to_owned();
    }
    let text = text.replace("\r\n", "\n").replace(['\r', '\u{2028}', '\u{2029}'], "\n").replace('\t', "    ");
    let is_hidden = |letter: char| {
        let is_mark = matches!(letter, '\u{ad}' | '\u{200b}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}');
        is_mark || (letter.is_control() && letter != '\n')
    };
    text.replace(is_hidden, "").replace(|letter: char| letter.is_whitespace() && letter != '\n', " ")
}

fn list_marker(line: &str) -> Option<&str> {
    line.split_once(' ').map(|(word, _)| word).filter(|word| is_list_marker(word))
}

fn is_list_marker(word: &str) -> bool {
    let number = word.strip_suffix(['.', ')']).unwrap_or_default();
    matches!(word, "-" | "*" | "+") || (matches!(number.len(), 1..=9) && number.bytes().all(|it| it.is_ascii_digit()))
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

/// One line of the source, escaped and wrapped.
fn prose(prefix: &str, markup: &Markup<'_>, line: Range<usize>, hang: usize, out: &mut Vec<String>) {
    let text = markup.text[line.clone()].trim_start();
    let needs_work = text.contains(['`', '[', ']', '<', '\\']) || text.contains("://") || text.contains("  ");
    if line.len() <= WRAPPED && !needs_work && !text.is_empty() {
        let (first, rest) = text.split_at(text.find(' ').unwrap_or(text.len()));
        let mut first = first.to_owned();
        escape_line_start(&mut first);
        return out.push([prefix, " ", &first, rest].concat());
    }
    let room = if line.len() > WRAPPED { WIDTH.saturating_sub(hang + 1) as f64 } else { f64::INFINITY };
    let words = markup.words(line);
    let words: Vec<Word<'_>> = words.iter().map(|word| Word::from(word)).collect();
    for (index, words) in wrap_first_fit(&words, &[room]).into_iter().enumerate() {
        let mut line = if index == 0 { prefix.to_owned() } else { " ".repeat(hang) };
        if let Some((first, rest)) = words.split_first() {
            let mut first = first.word.to_owned();
            escape_line_start(&mut first);
            line.extend([" ", &first]);
            line.extend(rest.iter().flat_map(|word| [" ", word.word]));
        }
        out.push(line);
    }
}

/// Keeps a word from starting a heading, a quote, a rule, a table, a list or a code block.
fn escape_line_start(word: &mut String) {
    if is_list_marker(word) {
        word.insert(word.len() - 1, '\\');
    } else if word.starts_with(['#', '>', '=', '~', '|', ':']) || word.bytes().all(|byte| b"-*_".contains(&byte)) {
        word.insert(0, '\\');
    }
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
        let long = "x".repeat(WRAPPED);
        assert_eq!(doc(&format!("{long} - b")), format!("{long}\n\\- b"));
        assert_eq!(doc(&format!("1. {long} 2. b\nc")), format!("1. {long}\n   2\\. b\n   c"));
    }
}
