//! Parses messages, oneofs and `extend` blocks.

use std::collections::HashSet;

use super::{
    enums,
    fields::{self, Holder},
    options, ranges,
    tokens::{Parsed, Tokens, refuse},
};
use crate::read::protobuf::tree::{DeclHead, Declarations, Edition, Message, Name, Visibility};

/// Whether the next statement is one that a [`Declarations`] holds.
pub fn starts_declaration(tokens: &Tokens<'_>) -> bool {
    match tokens.next.text {
        "message" | "enum" | "extend" => true,
        "export" | "local" => tokens.edition >= Edition::Year2024,
        _ => false,
    }
}

/// A message, an enum or an `extend` block, inside `depth` messages.
pub fn declaration(tokens: &mut Tokens<'_>, body: &mut Declarations, depth: usize) -> Parsed<()> {
    let at = tokens.next.at;
    let keywords = [("export", Visibility::Export), ("local", Visibility::Local)];
    let visibility = keywords.into_iter().find(|(word, _)| tokens.eat(word)).map(|(_, visibility)| visibility);
    if tokens.eat("message") {
        let head = DeclHead { at, ..DeclHead::named(tokens.word("the message's name")?) };
        body.messages.push(Message { visibility, ..message(tokens, head, depth)? });
    } else if tokens.eat("enum") {
        body.enums.push(enums::enumeration(tokens, at, visibility)?);
    } else if visibility.is_none() && tokens.eat("extend") {
        extend(tokens, body, depth)?;
    } else {
        return tokens.expected("`message` or `enum`");
    }
    Ok(())
}

/// The braces of a message or a group.
pub fn message(tokens: &mut Tokens<'_>, head: DeclHead, depth: usize) -> Parsed<Message> {
    tokens.check_depth(depth)?;
    let mut message = Message { head, ..Message::default() };
    message.head.comments = tokens.block(|tokens| statement(tokens, &mut message, depth + 1))?;
    if let Some(setting) = message.head.options.standard("map_entry") {
        let help = "remove it, and declare the field as `map<KEY, VALUE>`";
        tokens.report(refuse(setting.path[0].name.at, "`map_entry` may not be set by hand", help));
    }
    ranges::settle_max(&mut message);
    add_optional_oneofs(&mut message);
    Ok(message)
}

fn statement(tokens: &mut Tokens<'_>, message: &mut Message, depth: usize) -> Parsed<()> {
    match tokens.next.text {
        ";" => drop(tokens.end(";")?),
        "option" => options::statement(tokens, &mut message.head.options)?,
        "oneof" => oneof(tokens, message, depth)?,
        "extensions" => message.extension_ranges.extend(ranges::extensions(tokens)?),
        "reserved" => ranges::reserved(tokens, &mut message.reserved, ranges::Of::Fields)?,
        _ if starts_declaration(tokens) => declaration(tokens, &mut message.body, depth)?,
        _ => message.fields.push(fields::field(tokens, Holder::Message, &mut message.body, depth)?),
    }
    Ok(())
}

fn oneof(tokens: &mut Tokens<'_>, message: &mut Message, depth: usize) -> Parsed<()> {
    let at = tokens.take().at;
    let mut head = DeclHead { at, ..DeclHead::named(tokens.word("the oneof's name")?) };
    let holder = Holder::Oneof(message.oneofs.len());
    head.comments = tokens.block(|tokens| match tokens.next.text {
        "option" => options::statement(tokens, &mut head.options),
        _ => fields::field(tokens, holder, &mut message.body, depth).map(|field| message.fields.push(field)),
    })?;
    message.oneofs.push(head);
    Ok(())
}

fn extend(tokens: &mut Tokens<'_>, body: &mut Declarations, depth: usize) -> Parsed<()> {
    let extendee = fields::message_name(tokens)?;
    if tokens.next.text == "{" && tokens.second().text == "}" {
        return refuse(extendee.at, "this `extend` block is empty", "add a field, or remove the block");
    }
    tokens.block(|tokens| {
        let field = fields::field(tokens, Holder::Extend(&extendee), body, depth)?;
        body.extensions.push(field);
        // Each field has a copy of the name.
        tokens.count(extendee.text.len());
        Ok(())
    })?;
    Ok(())
}

/// Gives each proto3 `optional` field a oneof, with the name that protoc would choose.
fn add_optional_oneofs(message: &mut Message) {
    if !message.fields.iter().any(|field| field.proto3_optional) {
        return;
    }
    let heads = message.fields.iter().map(|field| &field.head).chain(&message.oneofs);
    let mut taken: HashSet<String> = heads.map(|head| head.name.text.clone()).collect();
    for field in message.fields.iter_mut().filter(|field| field.proto3_optional) {
        let name = &field.head.name;
        let mut text = format!("_{}", name.text.strip_prefix('_').unwrap_or(&name.text));
        while !taken.insert(text.clone()) {
            text.insert(0, 'X');
        }
        field.oneof = Some(message.oneofs.len());
        message.oneofs.push(DeclHead::named(Name { text, at: name.at }));
    }
}
