//! Parses enums.

use super::{
    options,
    ranges::{self, Of},
    tokens::{Parsed, Tokens},
};
use crate::read::protobuf::tree::{DeclHead, Enum, EnumValue, Visibility};

/// What follows the keyword `enum`, in a declaration that starts at `at`.
pub fn enumeration(tokens: &mut Tokens<'_>, at: usize, visibility: Option<Visibility>) -> Parsed<Enum> {
    let head = DeclHead { at, ..DeclHead::named(tokens.word("the enum's name")?) };
    let mut result = Enum { head, visibility, ..Enum::default() };
    result.head.comments = tokens.block(|tokens| match tokens.next.text {
        ";" => tokens.end(";").map(drop),
        "option" => options::statement(tokens, &mut result.head.options),
        "reserved" => ranges::reserved(tokens, &mut result.reserved, Of::EnumValues),
        _ => value(tokens).map(|value| result.values.push(value)),
    })?;
    Ok(result)
}

fn value(tokens: &mut Tokens<'_>) -> Parsed<EnumValue> {
    let mut head = DeclHead::named(tokens.word("a value's name")?);
    tokens.expect("=")?;
    let number = Of::EnumValues.number(tokens)? as i32;
    options::bracketed(tokens, &mut head.options)?;
    head.comments = tokens.end(";")?;
    Ok(EnumValue { head, number })
}
