//! Splits a text into tokens.

use winnow::{
    Parser,
    ascii::{digit0, digit1, hex_digit1, oct_digit1},
    combinator::{alt, not, opt, repeat},
    error::EmptyError,
    stream::Stream,
    token::{any, none_of, one_of, take_till, take_until, take_while},
};

use crate::read::protobuf::names::is_word_character;

pub type Scanned<T> = Result<T, EmptyError>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// A name or a keyword.
    Word,
    Integer,
    Float,
    /// With its quotes and escapes.
    String,
    /// One character of punctuation.
    Symbol,
    End,
    /// No token starts here.
    Invalid(Fault),
}

/// What is wrong with some text, and a remedy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    Number,
    OpenString,
    OpenComment,
    NestedComment,
    Character,
    TooMany,
}

impl Fault {
    /// A message and a remedy.
    pub fn explain(self) -> (&'static str, &'static str) {
        match self {
            Self::Number => ("this is not a number", "write it like `12`, `0x1f`, `017` or `1.5e3`"),
            Self::OpenString => ("this string does not end on its line", "add the closing quote"),
            Self::OpenComment => ("this comment does not end", "add the closing `*/`"),
            Self::NestedComment => ("this comment has another `/*` inside it", "remove the inner `/*`, or use `//`"),
            Self::Character => ("this character may stand only in a string or a comment", "remove it, or retype it"),
            Self::TooMany => ("this file is larger than the limit of 8,000,000 tokens", "split it into several files"),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    pub at: usize,
    /// The spaces and comments since the token before.
    pub gap: &'a str,
}

/// The first token at or after a position.
pub fn token(text: &str, from: usize) -> Token<'_> {
    let rest = &mut &text[from..];
    let gap = gap(rest).unwrap_or_default();
    let at = from + gap.len();
    let (kind, text) = kind.with_taken().parse_next(rest).unwrap_or((TokenKind::End, ""));
    Token { kind, text, at, gap }
}

pub fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\t'..='\r')
}

fn gap<'a>(input: &mut &'a str) -> Scanned<&'a str> {
    repeat::<_, _, (), _, _>(0.., alt((take_while(1.., is_space), comment))).take().parse_next(input)
}

/// A comment with its markers, but not the line end after `//`.
pub fn comment<'a>(input: &mut &'a str) -> Scanned<&'a str> {
    if input.starts_with("//") {
        // Most of a real file is such comments, and `find` passes over them far sooner than `take_till`.
        return Ok(input.next_slice(input.find('\n').unwrap_or(input.len())));
    }
    block_comment.verify(|text: &str| !text[2..].contains("/*")).parse_next(input)
}

fn block_comment<'a>(input: &mut &'a str) -> Scanned<&'a str> {
    ("/*", take_until(0.., "*/"), "*/").take().parse_next(input)
}

fn kind(input: &mut &str) -> Scanned<TokenKind> {
    match input.as_bytes() {
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => {
            alt((number, take_while(1.., is_in_number).value(TokenKind::Invalid(Fault::Number)))).parse_next(input)
        }
        [b'a'..=b'z' | b'A'..=b'Z' | b'_', ..] => {
            take_while(1.., is_word_character).value(TokenKind::Word).parse_next(input)
        }
        [b'"' | b'\'', ..] => string(input),
        [b'/', b'*', ..] => {
            let open = winnow::token::rest.value(Fault::OpenComment);
            alt((block_comment.value(Fault::NestedComment), open)).map(TokenKind::Invalid).parse_next(input)
        }
        [b'!'..=b'~', ..] => any.value(TokenKind::Symbol).parse_next(input),
        _ => any.value(TokenKind::Invalid(Fault::Character)).parse_next(input),
    }
}

fn is_in_number(character: char) -> bool {
    is_word_character(character) || character == '.'
}

fn number(input: &mut &str) -> Scanned<TokenKind> {
    let hexadecimal = ('0', one_of(['x', 'X']), hex_digit1).value(TokenKind::Integer);
    let octal = ('0', oct_digit1).value(TokenKind::Integer);
    let exponent = (one_of(['e', 'E']), opt(one_of(['+', '-'])), digit1);
    let decimal = (alt(("0", digit0)), opt(('.', digit0)), opt(exponent)).map(|parts| match parts {
        (_, None, None) => TokenKind::Integer,
        _ => TokenKind::Float,
    });
    (alt((hexadecimal, octal, decimal)), not(one_of(is_in_number))).map(|(kind, ())| kind).parse_next(input)
}

fn string(input: &mut &str) -> Scanned<TokenKind> {
    let quote = any.parse_next(input)?;
    let piece = alt((take_till(1.., [quote, '\\', '\n']).void(), ('\\', none_of('\n')).void()));
    let ((), end) = (repeat(0.., piece), opt(quote)).parse_next(input)?;
    Ok(if end.is_some() { TokenKind::String } else { TokenKind::Invalid(Fault::OpenString) })
}
