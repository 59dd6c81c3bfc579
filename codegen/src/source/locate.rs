//! Turns a place into a line and a column. Nothing here runs unless a diagnostic is shown.

use std::sync::OnceLock;

use granit_parser::{Event, Parser};
use jsonc_parser::{ast, common::Ranged};
use toml::de::{DeTable, DeValue};

use super::{Source, Syntax, Within, json_syntax, pointer};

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
pub struct Offsets {
    lines: Vec<usize>,
    /// How many characters come before each [`BLOCK`] of bytes, so that a column in a minified file is quick to find.
    characters: Vec<usize>,
    /// Built only for a place that is a pointer, and so in a file that was found to be within the limits.
    documents: OnceLock<Vec<Located>>,
}

const BLOCK: usize = 256;

/// A value, or for a member its key.
#[derive(Debug)]
struct Located {
    offset: usize,
    children: Children,
}

#[derive(Debug)]
enum Children {
    Items(Vec<Located>),
    Members(Vec<(String, Located)>),
}

pub fn position<'a>(source: &'a Source, place: &Within) -> Position<'a> {
    let (text, index) = (&source.text, source.index.get_or_init(|| Offsets::new(source)));
    let offset = match place {
        Within::Pointer(document, pointer) => {
            index.documents.get_or_init(|| documents(source)).get(*document).map_or(0, |root| root.find(pointer))
        }
        Within::Offset(offset) => *offset,
        Within::Line(line, column) => index.lines.get(line.saturating_sub(1)).map_or(text.len(), |&start| {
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

impl Offsets {
    fn new(source: &Source) -> Self {
        let text = &source.text;
        let lines = [0].into_iter().chain(text.match_indices('\n').map(|(at, _)| at + 1)).collect();
        let mut characters = vec![0];
        for block in text.as_bytes().chunks(BLOCK) {
            characters.push(characters[characters.len() - 1] + count_characters(block));
        }
        Self { lines, characters, documents: OnceLock::new() }
    }

    fn characters_before(&self, text: &str, offset: usize) -> usize {
        self.characters[offset / BLOCK] + count_characters(&text.as_bytes()[offset / BLOCK * BLOCK..offset])
    }
}

fn documents(source: &Source) -> Vec<Located> {
    let text = &source.text;
    match source.syntax {
        Syntax::Json => json_syntax(text).ok().flatten().iter().map(|root| Located::json(root, root.start())).collect(),
        Syntax::Yaml => yaml_documents(text),
        Syntax::Toml => DeTable::parse(text).iter().map(|root| Located::toml_table(root.get_ref(), 0)).collect(),
        Syntax::Other => Vec::new(),
    }
}

/// Counts the bytes that start a character.
fn count_characters(bytes: &[u8]) -> usize {
    bytes.iter().filter(|byte| !(0x80..0xC0).contains(*byte)).count()
}

impl Located {
    /// The offset of what a JSON Pointer names, or of its nearest ancestor.
    fn find(&self, pointer: &str) -> usize {
        let mut node = self;
        for step in pointer::steps(pointer) {
            let child = match &node.children {
                Children::Items(items) => step.parse().ok().and_then(|index: usize| items.get(index)),
                // Of two members with one name, the last counts.
                Children::Members(members) => {
                    let up_to = &members[..members.partition_point(|(name, _)| *name <= step)];
                    up_to.last().filter(|(name, _)| *name == step).map(|(_, member)| member)
                }
            };
            let Some(child) = child else { break };
            node = child;
        }
        node.offset
    }

    fn list(offset: usize, items: impl IntoIterator<Item = Self>) -> Self {
        Self { offset, children: Children::Items(items.into_iter().collect()) }
    }

    fn mapping(offset: usize, members: impl IntoIterator<Item = (String, Self)>) -> Self {
        let mut members: Vec<_> = members.into_iter().collect();
        members.sort_by(|(one, _), (other, _)| one.cmp(other));
        Self { offset, children: Children::Members(members) }
    }

    fn json(value: &ast::Value<'_>, offset: usize) -> Self {
        let member =
            |each: &ast::ObjectProp<'_>| (each.name.as_str().to_owned(), Self::json(&each.value, each.start()));
        match value {
            ast::Value::Object(object) => Self::mapping(offset, object.properties.iter().map(member)),
            ast::Value::Array(array) => {
                Self::list(offset, array.elements.iter().map(|each| Self::json(each, each.start())))
            }
            _ => Self::list(offset, []),
        }
    }

    fn toml_table(table: &DeTable<'_>, offset: usize) -> Self {
        let members =
            table.iter().map(|(key, value)| (key.get_ref().to_string(), Self::toml(value.get_ref(), key.span().start)));
        Self::mapping(offset, members)
    }

    fn toml(value: &DeValue<'_>, offset: usize) -> Self {
        match value {
            DeValue::Table(table) => Self::toml_table(table, offset),
            DeValue::Array(array) => {
                Self::list(offset, array.iter().map(|each| Self::toml(each.get_ref(), each.span().start)))
            }
            _ => Self::list(offset, []),
        }
    }
}

/// The documents that are mappings or lists, as the empty ones are not read.
fn yaml_documents(text: &str) -> Vec<Located> {
    /// An open list or mapping, with the key that waits for its value.
    struct Open(Located, Option<(String, usize)>);

    let (mut documents, mut open) = (Vec::new(), Vec::<Open>::new());
    for (event, span) in Parser::new_from_str(text).map_while(Result::ok) {
        let offset = span.start.byte_offset().unwrap_or(0);
        let leaf = Located::list(offset, []);
        let (node, key) = match event {
            Event::MappingStart { .. } | Event::SequenceStart { .. } => {
                let is_mapping = matches!(event, Event::MappingStart { .. });
                open.push(Open(if is_mapping { Located::mapping(offset, []) } else { leaf }, None));
                continue;
            }
            Event::MappingEnd { .. } | Event::SequenceEnd { .. } => match open.pop().map_or(leaf, |done| done.0) {
                Located { offset, children: Children::Members(members) } => {
                    (Located::mapping(offset, members), String::new())
                }
                list => (list, String::new()),
            },
            Event::Scalar { value, .. } if !open.is_empty() => (leaf, value.into_owned()),
            Event::Alias { .. } => (leaf, String::new()),
            _ => continue,
        };
        match open.last_mut() {
            None => documents.push(node),
            Some(Open(Located { children: Children::Items(items), .. }, _)) => items.push(node),
            Some(Open(Located { children: Children::Members(members), .. }, waiting)) => match waiting.take() {
                Some((key, offset)) => members.push((key, Located { offset, ..node })),
                None => *waiting = Some((key, node.offset)),
            },
        }
    }
    documents
}
