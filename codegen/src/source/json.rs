//! Parses JSON as editors save it: comments and trailing commas are fine.

use std::sync::Arc;

use jsonc_parser::{
    CollectOptions, ParseOptions, ast,
    common::Ranged,
    errors::{ParseError, ParseErrorKind},
};
use serde_json::{Map, Value};

use super::{MAX_DEPTH, Origin, Source, too_deep};
use crate::diagnostic::Diagnostic;

const OPTIONS: ParseOptions = ParseOptions {
    allow_comments: true,
    allow_trailing_commas: true,
    allow_loose_object_property_names: false,
    allow_missing_commas: false,
    allow_single_quoted_strings: false,
    allow_hexadecimal_numbers: false,
    allow_unary_plus_numbers: false,
    allow_bare_decimal_point_numbers: false,
    allow_non_finite_numbers: false,
    allow_extended_string_escapes: false,
};

/// The syntax tree, if the text holds a value.
pub fn syntax(text: &str) -> Result<Option<ast::Value<'_>>, ParseError> {
    Ok(jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &OPTIONS)?.value)
}

/// The file's value, if it holds one.
pub fn parse(source: &Arc<Source>, warnings: &mut Vec<Diagnostic>) -> Result<Option<Value>, Diagnostic> {
    let tree = syntax(&source.text).map_err(|error| {
        let origin = Origin::offset(source, error.range().start);
        let message = format!("this is not valid JSON: {}", error.kind().to_string().to_lowercase());
        match error.kind() {
            ParseErrorKind::NestingDepthExceeded => too_deep(&origin),
            _ => Diagnostic::error(&origin, message, "fix the syntax here; if the file was cut off, fetch it again"),
        }
    })?;
    tree.map(|tree| Converter { source, warnings }.value(tree, 0)).transpose()
}

struct Converter<'a> {
    source: &'a Arc<Source>,
    warnings: &'a mut Vec<Diagnostic>,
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
                self.warnings.push(Diagnostic::warning(&origin, message, "remove or rename one of them"));
            }
            members.insert(name, value);
        }
        Ok(members)
    }
}
