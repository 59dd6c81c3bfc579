//! Parses numbers, and the `reserved` and `extensions` statements that list them.

use super::{
    lexer::TokenKind,
    options,
    tokens::{Parsed, Tokens, refuse},
};
use crate::read::protobuf::{
    constant,
    tree::{DeclHead, ExtensionRange, MAX_NUMBER, Message, Range, Reserved},
};

/// Stands for `max` in a message, until its options have been read.
const OPEN_END: i64 = i64::MAX;

/// What the numbers belong to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Of {
    Fields,
    EnumValues,
}

impl Of {
    pub fn number(self, tokens: &mut Tokens<'_>) -> Parsed<i64> {
        if tokens.next.kind != TokenKind::Integer && tokens.next.text != "-" {
            return tokens.expected("a number");
        }
        let literal = options::scalar(tokens)?;
        let least = if self == Self::Fields { 0 } else { i32::MIN };
        match constant::integer(&literal, &(least.into()..=i32::MAX.into())) {
            Ok(number) => Ok(number as i64),
            Err(_) if self == Self::Fields => {
                refuse(literal.at, "this field number is out of range", format!("choose one from 1 to {MAX_NUMBER}"))
            }
            Err(expected) => refuse(literal.at, "this number is out of range", format!("choose {expected}")),
        }
    }

    fn range(self, tokens: &mut Tokens<'_>) -> Parsed<Range> {
        let (at, first) = (tokens.next.at, self.number(tokens)?);
        let last = match tokens.eat("to") {
            false => first,
            true if !tokens.eat("max") => self.number(tokens)?,
            true if self == Self::Fields => OPEN_END,
            true => i32::MAX.into(),
        };
        Ok(Range { first, last, at })
    }
}

pub fn reserved(tokens: &mut Tokens<'_>, reserved: &mut Reserved, of: Of) -> Parsed<()> {
    tokens.take();
    let (kind, at) = (tokens.next.kind, tokens.next.at);
    tokens.separated(|tokens| {
        match (kind, tokens.edition.has_features()) {
            (TokenKind::Word, true) => reserved.names.push(tokens.word("a name")?),
            (TokenKind::String, false) => reserved.names.push(tokens.string("a name in quotes")?),
            (TokenKind::Word, false) => return refuse(at, "a reserved name needs quotes before editions", "add them"),
            (TokenKind::String, true) => return refuse(at, "a reserved name has no quotes in editions", "remove them"),
            _ => reserved.ranges.push(of.range(tokens)?),
        }
        Ok(())
    })?;
    tokens.end(";").map(drop)
}

pub fn extensions(tokens: &mut Tokens<'_>) -> Parsed<Vec<ExtensionRange>> {
    let mut head = DeclHead { at: tokens.take().at, ..DeclHead::default() };
    let mut ranges = Vec::new();
    tokens.separated(|tokens| Of::Fields.range(tokens).map(|range| ranges.push(range)))?;
    let start = tokens.next.at;
    options::bracketed(tokens, &mut head.options)?;
    // Each range gets a copy of the options.
    tokens.count((ranges.len() - 1).saturating_mul(tokens.next.at - start));
    tokens.end(";")?;
    Ok(ranges.into_iter().map(|range| ExtensionRange { head: head.clone(), range }).collect())
}

/// Gives `max` its number, which is larger in a MessageSet.
pub fn settle_max(message: &mut Message) {
    let is_set = message.head.options.standard("message_set_wire_format").is_some_and(|setting| setting.is_true());
    let ranges = message.extension_ranges.iter_mut().map(|each| &mut each.range).chain(&mut message.reserved.ranges);
    for range in ranges.filter(|range| range.last == OPEN_END) {
        range.last = if is_set { i64::from(i32::MAX) - 1 } else { MAX_NUMBER };
    }
}
