//! The syntax of JSON as editors save it: comments and trailing commas are fine.

use jsonc_parser::{CollectOptions, ParseOptions, ast, errors::ParseError};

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
pub fn json_syntax(text: &str) -> Result<Option<ast::Value<'_>>, ParseError> {
    Ok(jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &OPTIONS)?.value)
}
