//! Turns a JSON file into a value.

use std::sync::Arc;

use jsonc_parser::{Scanner, ScannerOptions, ast, common::Ranged, errors::ParseErrorKind, tokens::Token};
use serde_json::{Map, Value};

use super::{MAX_VALUES, too_deep, too_many_values};
use crate::{
    diagnostic::Diagnostic,
    memory,
    source::{MAX_DEPTH, Origin, Source, json_syntax},
};

/// The file's value, if it holds one.
pub fn parse(source: &Arc<Source>, warn: &mut dyn FnMut(Diagnostic)) -> Result<Option<Value>, Diagnostic> {
    let limit = memory::scaled(MAX_VALUES);
    if let Some(offset) = first_value_past(limit, &source.text) {
        return Err(too_many_values(&Origin::offset(source, offset), limit));
    }
    let tree = json_syntax(&source.text).map_err(|error| {
        let origin = Origin::offset(source, error.range().start);
        let message = format!("this is not valid JSON: {}", error.kind().to_string().to_lowercase());
        match error.kind() {
            ParseErrorKind::NestingDepthExceeded => too_deep(&origin),
            _ => Diagnostic::error(&origin, message, "fix the syntax here; if the file was cut off, fetch it again"),
        }
    })?;
    tree.map(|tree| Converter { source, warn }.value(tree, 0)).transpose()
}

/// Counts before any tree is built.
fn first_value_past(limit: usize, text: &str) -> Option<usize> {
    // A value and its comma take two bytes at least.
    if text.len() / 2 < limit {
        return None;
    }
    let mut scanner = Scanner::new(text, &ScannerOptions::default());
    let tokens = std::iter::from_fn(|| Some((scanner.scan().ok()??, scanner.token_start())));
    let is_between = |token: &Token<'_>| {
        matches!(token, Token::Comma | Token::Colon | Token::CloseBrace | Token::CloseBracket)
            || matches!(token, Token::CommentLine(_) | Token::CommentBlock(_))
    };
    tokens.filter(|(token, _)| !is_between(token)).nth(limit).map(|(_, offset)| offset)
}

struct Converter<'a> {
    source: &'a Arc<Source>,
    warn: &'a mut dyn FnMut(Diagnostic),
}

impl Converter<'_> {
    fn value(&mut self, node: ast::Value<'_>, depth: usize) -> Result<Value, Diagnostic> {
        if depth > MAX_DEPTH {
            return Err(too_deep(&Origin::offset(self.source, node.start())));
        }
        Ok(match node {
            ast::Value::NullKeyword(_) => Value::Null,
            ast::Value::BooleanLit(flag) => Value::Bool(flag.value),
            ast::Value::StringLit(text) => Value::String(text.value.into_owned()),
            ast::Value::NumberLit(number) => Value::Number(number.value.parse().map_err(|_| {
                let origin = Origin::offset(self.source, number.range.start);
                Diagnostic::error(&origin, "this number is past the range of a double", "write a smaller one")
            })?),
            ast::Value::Array(array) => Value::Array(
                array.elements.into_iter().map(|each| self.value(each, depth + 1)).collect::<Result<_, _>>()?,
            ),
            ast::Value::Object(object) => Value::Object(self.members(object, depth)?),
        })
    }

    fn members(&mut self, object: ast::Object<'_>, depth: usize) -> Result<Map<String, Value>, Diagnostic> {
        let mut members = Map::with_capacity(object.properties.len());
        for member in object.properties {
            let (name, value) = (member.name.into_string(), self.value(member.value, depth + 1)?);
            if members.get(&name).is_some_and(|earlier| *earlier != value) {
                let origin = Origin::offset(self.source, member.range.start);
                let message = format!("`{name}` is given twice, and only this one counts");
                (self.warn)(Diagnostic::warning(&origin, message, "remove or rename one of them"));
            }
            members.insert(name, value);
        }
        Ok(members)
    }
}
