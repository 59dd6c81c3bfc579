//! Finds the Markdown in a schema's text that is safe to keep, and escapes the rest.

use std::{collections::BTreeMap, ops::Range};

use pulldown_cmark::{Event, LinkType, Parser, Tag, TagEnd};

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

    /// A line's words, escaped, each with a space after it. A code span or a link is never split.
    pub fn words(&self, line: Range<usize>) -> Vec<String> {
        let (mut words, mut at) = (vec![String::new()], line.start);
        let spans = self.spans.range(line.clone()).map(|(start, end)| *start..*end);
        for span in spans.chain(std::iter::once(line.end..line.end)) {
            for (index, part) in self.text[at..span.start].split(' ').enumerate() {
                words.extend((index > 0).then(String::new));
                escape(part, words.last_mut().expect("there is always a word"));
            }
            words.last_mut().expect("there is always a word").push_str(&self.text[span.clone()]);
            at = span.end;
        }
        words.retain(|word| !word.is_empty());
        words.iter_mut().for_each(|word| word.push(' '));
        words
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

/// Adds text that has no spaces to a word, with its markup escaped and its URLs made links.
fn escape(mut text: &str, word: &mut String) {
    while let Some(first) = text.chars().next() {
        if url_length(text).is_some() {
            let (url, rest) = split_url(text);
            word.extend(["<", url, ">"]);
            text = rest;
        } else {
            word.extend(matches!(first, '`' | '[' | ']' | '<' | '\\').then_some('\\'));
            word.push(first);
            text = &text[first.len_utf8()..];
        }
    }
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
