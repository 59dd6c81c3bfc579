//! Parses options and their literals. A message literal is in protobuf's text format.

use super::{
    lexer::TokenKind,
    tokens::{Parsed, Tokens},
};
use crate::read::protobuf::tree::{Key, Literal, LiteralField, LiteralKind, Options, Setting};

/// `option name = value;`
pub fn statement(tokens: &mut Tokens<'_>, options: &mut Options) -> Parsed<()> {
    tokens.expect("option")?;
    setting(tokens, options)?;
    tokens.end(";").map(drop)
}

/// `[name = value, ...]`, or nothing.
pub fn bracketed(tokens: &mut Tokens<'_>, options: &mut Options) -> Parsed<()> {
    if tokens.eat("[") {
        tokens.separated(|tokens| setting(tokens, options))?;
        tokens.expect("]")?;
    }
    Ok(())
}

/// `name = value`
pub fn setting(tokens: &mut Tokens<'_>, options: &mut Options) -> Parsed<()> {
    let mut path = vec![step(tokens)?];
    while tokens.eat(".") {
        // Each step is a level too: `a.b = 1` is short for `a = { b: 1 }`.
        tokens.check_depth(path.len())?;
        path.push(step(tokens)?);
    }
    tokens.expect("=")?;
    let value = if tokens.next.text == "{" { message(tokens, path.len())? } else { scalar(tokens)? };
    options.written.push(Setting { path, value });
    tokens.has_options = true;
    Ok(())
}

fn step(tokens: &mut Tokens<'_>) -> Parsed<Key> {
    if !tokens.eat("(") {
        return Ok(Key { name: tokens.word("an option's name")?, enclosed: false });
    }
    let name = tokens.reference("an option's name")?;
    tokens.expect(")")?;
    Ok(Key { name, enclosed: true })
}

/// A word, a number or a string.
pub fn scalar(tokens: &mut Tokens<'_>) -> Parsed<Literal> {
    let (at, negative) = (tokens.next.at, tokens.eat("-"));
    let kind = match tokens.next.kind {
        TokenKind::Word => LiteralKind::Word(tokens.take().text.to_owned()),
        TokenKind::Integer => LiteralKind::Integer(tokens.take().text.to_owned()),
        TokenKind::Float => LiteralKind::Float(tokens.take().text.parse().unwrap_or(f64::NAN)),
        _ => LiteralKind::Bytes(tokens.bytes("a value")?),
    };
    Ok(Literal { kind, negative, at })
}

fn message(tokens: &mut Tokens<'_>, depth: usize) -> Parsed<Literal> {
    tokens.check_depth(depth)?;
    let open = tokens.take();
    let close = if open.text == "<" { ">" } else { "}" };
    let mut members = Vec::new();
    while !tokens.eat(close) {
        if tokens.next.text == "#" {
            tokens.skip_line();
            continue;
        }
        let (key, has_colon) = (key(tokens)?, tokens.eat(":"));
        let value = if tokens.next.text == "[" { list(tokens, depth)? } else { element(tokens, depth)? };
        members.push(LiteralField { key, has_colon, value });
        let _ = tokens.eat(";") || tokens.eat(",");
    }
    Ok(Literal { kind: LiteralKind::Message(members), negative: false, at: open.at })
}

/// `name`, `[package.extension]` or `[type.googleapis.com/package.Message]`.
fn key(tokens: &mut Tokens<'_>) -> Parsed<Key> {
    if !tokens.eat("[") {
        return Ok(Key { name: tokens.word("a field's name")?, enclosed: false });
    }
    let mut name = tokens.dotted("an extension's name")?;
    if tokens.eat("/") {
        name.text.extend(["/", &tokens.dotted("a message's full name")?.text]);
    }
    tokens.expect("]")?;
    Ok(Key { name, enclosed: true })
}

fn list(tokens: &mut Tokens<'_>, depth: usize) -> Parsed<Literal> {
    let (at, mut elements) = (tokens.take().at, Vec::new());
    if tokens.next.text != "]" {
        tokens.separated(|tokens| element(tokens, depth).map(|each| elements.push(each)))?;
    }
    tokens.expect("]")?;
    Ok(Literal { kind: LiteralKind::List(elements), negative: false, at })
}

fn element(tokens: &mut Tokens<'_>, depth: usize) -> Parsed<Literal> {
    if matches!(tokens.next.text, "{" | "<") { message(tokens, depth + 1) } else { scalar(tokens) }
}
