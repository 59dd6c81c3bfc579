//! Turns a schema's text into doc comments.
//!
//! The text may be Markdown, plain prose or anything else. Code spans, lists, code blocks and web
//! links survive. Whatever else Markdown would act on is escaped, so that nothing becomes a
//! doctest, a broken link or HTML.

use proc_macro2::TokenStream;
use quote::quote;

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
    let mut source = text.trim().lines().map(str::trim_end).peekable();
    let mut out: Vec<String> = Vec::new();
    // How far the lines of the list item at hand are indented.
    let mut hang = 0;
    while let Some(line) = source.next() {
        let after_blank = out.last().is_some_and(String::is_empty);
        let trimmed = line.trim_start();
        if trimmed.is_empty() {
            out.extend((!after_blank).then(String::new));
            hang = 0;
        } else if let Some(fence) = opening_fence(trimmed) {
            let block = source.by_ref().take_while(|line| !line.trim_start().starts_with(fence));
            code_block(&block.collect::<Vec<_>>(), &mut out);
            hang = 0;
        } else if let Some(marker) = list_marker(trimmed) {
            hang = marker.len() + 1;
            prose(&format!(" {marker}"), &trimmed[marker.len()..], hang, &mut out);
        } else if after_blank && line.starts_with("    ") {
            let more = std::iter::from_fn(|| source.next_if(|line| line.starts_with("    ")));
            code_block(&[line].into_iter().chain(more).collect::<Vec<_>>(), &mut out);
        } else {
            prose(&" ".repeat(hang), trimmed, hang, &mut out);
        }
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

fn opening_fence(line: &str) -> Option<&'static str> {
    ["```", "~~~"].into_iter().find(|fence| line.starts_with(fence) && !line.trim_start_matches('`').contains('`'))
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
fn prose(prefix: &str, mut text: &str, hang: usize, out: &mut Vec<String>) {
    let (mut line, mut word, mut at_start) = (prefix.to_owned(), String::new(), true);
    let wraps = text.len() > WRAPPED;
    loop {
        text = text.trim_ascii_start();
        if text.is_empty() {
            return out.push(line);
        }
        word.clear();
        text = escape_word(text, &mut word);
        if wraps && !at_start && line.len() + word.len() >= WIDTH {
            out.push(std::mem::replace(&mut line, " ".repeat(hang)));
            at_start = true;
        }
        if std::mem::take(&mut at_start) {
            escape_line_start(&mut word);
        }
        line.push(' ');
        line.push_str(&word);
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

/// Moves one word from `text` to `word`, and returns what is left. A code span is never split.
fn escape_word<'a>(mut text: &'a str, word: &mut String) -> &'a str {
    while let Some(at) = text.bytes().position(|byte| matches!(byte, b' ' | b'`' | b'[' | b']' | b'<' | b'\\' | b':')) {
        let (plain, special) = text.split_at(at);
        let scheme = ["https", "http"].into_iter().find(|scheme| plain.ends_with(scheme) && special.starts_with("://"));
        if let Some(scheme) = scheme {
            word.push_str(&plain[..at - scheme.len()]);
            let (url, rest) = split_url(&text[at - scheme.len()..]);
            word.extend(["<", url, ">"]);
            text = rest;
            continue;
        }
        word.push_str(plain);
        let kept = match special.as_bytes()[0] {
            b' ' => return special,
            b':' => Some(1),
            b'`' => code_span(special),
            b'[' => web_link(special),
            b'<' => autolink(special),
            _ => None,
        };
        word.extend(kept.is_none().then_some('\\'));
        word.push_str(&special[..kept.unwrap_or(1)]);
        text = &special[kept.unwrap_or(1)..];
    }
    word.push_str(text);
    ""
}

/// How far a span or a link may reach, so that a line of openers is not searched once for each.
const REACH: usize = 400;

/// The length of the code span that the text starts with.
fn code_span(text: &str) -> Option<usize> {
    let bytes = &text.as_bytes()[..text.len().min(REACH)];
    let mut runs = bytes.chunk_by(|a, b| (*a == b'`') == (*b == b'`'));
    let ticks = runs.next()?;
    let mut length = ticks.len();
    runs.find(|run| {
        length += run.len();
        *run == ticks
    })?;
    (!text[length..].starts_with('`')).then_some(length)
}

/// The length of the `[label](https://...)` that the text starts with.
fn web_link(text: &str) -> Option<usize> {
    let end = text.bytes().take(REACH).skip(1).position(|byte| b"[]`<\\".contains(&byte))? + 1;
    let (label, target) = (&text[1..end], text[end..].strip_prefix("](")?);
    let length = url_length(target).filter(|length| target[*length..].starts_with(')'))?;
    (!label.trim().is_empty() && !label.starts_with('^') && !label.contains("://")).then_some(end + length + 3)
}

/// The length of the `<https://...>` that the text starts with.
fn autolink(text: &str) -> Option<usize> {
    url_length(&text[1..]).filter(|length| text[length + 1..].starts_with('>')).map(|length| length + 2)
}

fn url_length(text: &str) -> Option<usize> {
    let length = text.bytes().position(|byte| b" <>()[]`\"\\".contains(&byte)).unwrap_or(text.len());
    (text.starts_with("https://") || text.starts_with("http://")).then_some(length)
}

/// Splits off the URL that the text starts with, less the punctuation that ends a sentence.
fn split_url(text: &str) -> (&str, &str) {
    let url = &text[..url_length(text).unwrap_or(text.len())];
    text.split_at(url.trim_end_matches(['.', ',', ';', ':', '!', '?', '\'']).len())
}

#[cfg(test)]
mod tests {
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
