//! Turns a place into a line and a column. Nothing here runs unless a diagnostic is shown.

use std::collections::HashMap;

use granit_parser::{Event, Parser};
use jsonc_parser::{ast, common::Ranged};
use toml::de::{DeTable, DeValue};

use super::{Place, Source, Syntax, json_syntax, pointer};

/// A place as people count it.
#[derive(Clone, Copy)]
pub struct Position<'a> {
    pub source: &'a Source,
    /// From 1.
    pub line: usize,
    /// From 1, in characters.
    pub column: usize,
    /// The whole line, and the place's byte offset in it.
    pub text: (&'a str, usize),
}

/// Where a file's lines and values start.
#[derive(Debug)]
pub struct Index {
    lines: Vec<usize>,
    /// How many characters come before each [`BLOCK`] of bytes, so that a column in a minified file is quick to find.
    characters: Vec<usize>,
    documents: Vec<Node>,
}

const BLOCK: usize = 256;

/// A value, or for a member its key.
#[derive(Debug, Default)]
struct Node {
    offset: usize,
    children: HashMap<String, Node>,
}

pub fn position<'a>(source: &'a Source, place: &Place) -> Position<'a> {
    let (text, index) = (&source.text, source.index.get_or_init(|| Index::new(source)));
    let offset = match place {
        Place::Pointer(document, pointer) => index.documents.get(*document).map_or(0, |root| root.find(pointer)),
        Place::Offset(offset) => *offset,
        Place::Line(line, column) => index.lines.get(line.saturating_sub(1)).map_or(text.len(), |&start| {
            let before = text[start..].chars().take(column.saturating_sub(1)).take_while(|&each| each != '\n');
            start + before.map(char::len_utf8).sum::<usize>()
        }),
    };
    let offset = (0..=offset.min(text.len())).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
    let line = index.lines.partition_point(|&start| start <= offset);
    let (start, end) = (index.lines[line - 1], index.lines.get(line).map_or(text.len(), |next| next - 1));
    Position {
        source,
        line,
        column: index.characters_before(text, offset) - index.characters_before(text, start) + 1,
        text: (&text[start..end], offset - start),
    }
}

impl Index {
    fn new(source: &Source) -> Self {
        let text = &source.text;
        let documents = match source.syntax {
            Syntax::Json => {
                json_syntax(text).ok().flatten().iter().map(|root| Node::json(root, root.start())).collect()
            }
            Syntax::Yaml => yaml_documents(text),
            Syntax::Toml => DeTable::parse(text).iter().map(|root| Node::toml_table(root.get_ref(), 0)).collect(),
            Syntax::Other => Vec::new(),
        };
        let lines = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let mut characters = vec![0];
        for block in text.as_bytes().chunks(BLOCK) {
            characters.push(characters[characters.len() - 1] + count_characters(block));
        }
        Self { lines, characters, documents }
    }

    fn characters_before(&self, text: &str, offset: usize) -> usize {
        self.characters[offset / BLOCK] + count_characters(&text.as_bytes()[offset / BLOCK * BLOCK..offset])
    }
}

/// Counts the bytes that start a character.
fn count_characters(bytes: &[u8]) -> usize {
    bytes.iter().filter(|byte| !(0x80..0xC0).contains(*byte)).count()
}

impl Node {
    /// The offset of what a JSON Pointer names, or of its nearest ancestor.
    fn find(&self, pointer: &str) -> usize {
        let mut node = self;
        for step in pointer::steps(pointer) {
            let Some(child) = node.children.get(&step) else { break };
            node = child;
        }
        node.offset
    }

    fn list(items: impl Iterator<Item = Self>) -> HashMap<String, Self> {
        items.enumerate().map(|(index, item)| (index.to_string(), item)).collect()
    }

    fn json(value: &ast::Value<'_>, offset: usize) -> Self {
        let member =
            |each: &ast::ObjectProp<'_>| (each.name.as_str().to_owned(), Self::json(&each.value, each.start()));
        let children = match value {
            ast::Value::Object(object) => object.properties.iter().map(member).collect(),
            ast::Value::Array(array) => Self::list(array.elements.iter().map(|each| Self::json(each, each.start()))),
            _ => HashMap::new(),
        };
        Self { offset, children }
    }

    fn toml_table(table: &DeTable<'_>, offset: usize) -> Self {
        let members =
            table.iter().map(|(key, value)| (key.get_ref().to_string(), Self::toml(value.get_ref(), key.span().start)));
        Self { offset, children: members.collect() }
    }

    fn toml(value: &DeValue<'_>, offset: usize) -> Self {
        match value {
            DeValue::Table(table) => Self::toml_table(table, offset),
            DeValue::Array(array) => Self {
                offset,
                children: Self::list(array.iter().map(|each| Self::toml(each.get_ref(), each.span().start))),
            },
            _ => Self { offset, ..Self::default() },
        }
    }
}

/// The documents that are mappings or lists, as the empty ones are not read.
fn yaml_documents(text: &str) -> Vec<Node> {
    /// An open collection: whether it is a mapping, and the key that waits for its value.
    struct Open(Node, bool, Option<(String, usize)>);

    let (mut documents, mut open) = (Vec::new(), Vec::<Open>::new());
    for (event, span) in Parser::new_from_str(text).map_while(Result::ok) {
        let leaf = Node { offset: span.start.byte_offset().unwrap_or(0), ..Node::default() };
        let (node, key) = match event {
            Event::MappingStart { .. } | Event::SequenceStart { .. } => {
                open.push(Open(leaf, matches!(event, Event::MappingStart { .. }), None));
                continue;
            }
            Event::MappingEnd { .. } | Event::SequenceEnd { .. } => {
                (open.pop().map_or(leaf, |done| done.0), String::new())
            }
            Event::Scalar { value, .. } if !open.is_empty() => (leaf, value.into_owned()),
            Event::Alias { .. } => (leaf, String::new()),
            _ => continue,
        };
        match open.last_mut() {
            None => documents.push(node),
            Some(Open(list, false, _)) => drop(list.children.insert(list.children.len().to_string(), node)),
            Some(Open(mapping, true, waiting)) => match waiting.take() {
                Some((key, offset)) => drop(mapping.children.insert(key, Node { offset, ..node })),
                None => *waiting = Some((key, node.offset)),
            },
        }
    }
    documents
}
