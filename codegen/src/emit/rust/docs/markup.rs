//! Finds the Markdown in a schema's text that is safe to keep, and escapes the rest.

use std::{collections::BTreeMap, ops::Range};

use pulldown_cmark::{Event, LinkType, Parser, Tag, TagEnd};

/// Stands for a space at which a line may not be broken. No printable text has one.
pub const UNBREAKABLE: char = '\0';

/// The parts of a text that stay Markdown, by the offsets where they start.
pub struct Markup<'a> {
    pub text: &'a str,
    pub blocks: BTreeMap<usize, CodeBlock>,
    /// Code spans and web links, with their ends.
    spans: BTreeMap<usize, usize>,
}

pub struct CodeBlock {
    /// The end of its last line.
    pub end: usize,
    pub code: String,
}

impl<'a> Markup<'a> {
    pub fn of(text: &'a str) -> Self {
        let mut markup = Self { text, blocks: BTreeMap::new(), spans: BTreeMap::new() };
        // Most text has nothing that could start a span or a block.
        if !text.contains(['`', '[', '<', '~']) && !text.contains("    ") {
            return markup;
        }
        let mut events = Parser::new(text).into_offset_iter();
        while let Some((event, range)) = events.next() {
            let is_kept = match event {
                Event::Start(Tag::CodeBlock(_)) => {
                    let inside = events.by_ref().take_while(|(event, _)| *event != Event::End(TagEnd::CodeBlock));
                    let code = inside.map(|(_, range)| &text[range]).collect();
                    let end = text[..range.end].trim_end_matches('\n').len();
                    markup.blocks.insert(range.start, CodeBlock { end, code });
                    false
                }
                Event::Code(_) => true,
                Event::Start(Tag::Link { link_type, dest_url, .. }) => {
                    is_plain_web_link(&text[range.clone()], link_type, &dest_url)
                }
                _ => false,
            };
            if is_kept && !text[range.clone()].contains('\n') {
                markup.spans.insert(range.start, range.end);
            }
        }
        markup
    }

    /// A line, escaped and with single spaces. Those in a code span or a link are [`UNBREAKABLE`].
    pub fn escaped(&self, line: Range<usize>) -> String {
        let (mut out, mut at) = (String::with_capacity(line.len() + 8), line.start);
        for (&start, &end) in self.spans.range(line.clone()) {
            escape(&self.text[at..start], &mut out);
            out.extend(self.text[start..end].chars().map(|each| if each == ' ' { UNBREAKABLE } else { each }));
            at = end;
        }
        escape(&self.text[at..line.end], &mut out);
        out
    }
}

/// Whether it is `<https://...>`, or `[label](https://...)` with a label in which rustdoc finds no fault.
fn is_plain_web_link(source: &str, link_type: LinkType, url: &str) -> bool {
    let is_plain = |label: &str| {
        let has_markup = label.contains(['[', ']', '`', '<', '\\']) || label.starts_with('^') || label.contains("://");
        !has_markup && !label.trim().is_empty()
    };
    let label = || source.strip_prefix('[')?.strip_suffix(')')?.strip_suffix(url)?.strip_suffix("](");
    url_length(url) == Some(url.len())
        && (link_type == LinkType::Autolink || (link_type == LinkType::Inline && label().is_some_and(is_plain)))
}

/// Adds text with its markup escaped, its URLs made links, and each run of spaces as one.
fn escape(mut text: &str, out: &mut String) {
    let needs_care =
        |rest: &[u8]| matches!(rest, [b'`' | b'[' | b']' | b'<' | b'\\', ..] | [b' ', b' ', ..] | [b'h', b't', ..]);
    while let Some(at) = (0..text.len()).find(|at| needs_care(&text.as_bytes()[*at..])) {
        out.push_str(&text[..at]);
        let (first, rest) =
            if url_length(&text[at..]).is_some() { split_url(&text[at..]) } else { text[at..].split_at(1) };
        match first {
            " " => {}
            "h" => out.push('h'),
            "`" | "[" | "]" | "<" | "\\" => out.extend(["\\", first]),
            url => out.extend(["<", url, ">"]),
        }
        text = rest;
    }
    out.push_str(text);
}

fn url_length(text: &str) -> Option<usize> {
    let length = || text.find([' ', '<', '>', '(', ')', '[', ']', '`', '"', '\\']).unwrap_or(text.len());
    (text.starts_with("https://") || text.starts_with("http://")).then(length)
}

/// Splits off the URL that the text starts with, less the punctuation that ends a sentence.
fn split_url(text: &str) -> (&str, &str) {
    let url = &text[..url_length(text).unwrap_or(text.len())];
    text.split_at(url.trim_end_matches(['.', ',', ';', ':', '!', '?', '\'']).len())
}
