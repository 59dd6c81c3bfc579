//! Parses fields, maps and groups.

use super::{
    messages, options, ranges,
    tokens::{Parsed, Tokens, refuse},
};
use crate::read::protobuf::{
    constant::{self, LiteralContext},
    names,
    tree::{self, Constant, DeclHead, Declarations, Edition, Field, FieldType, Label, Message, Name},
};

/// An encoded `MessageOptions` with `map_entry = true`.
const MAP_ENTRY: [u8; 2] = [7 << 3, 1];

/// What the edition `UNSTABLE` calls each integer type, and what every other edition does.
const UNSTABLE_INTEGERS: [(&str, &str); 10] = [
    ("int32", "sfixed32"),
    ("int64", "sfixed64"),
    ("uint32", "fixed32"),
    ("uint64", "fixed64"),
    ("varint32", "int32"),
    ("varint64", "int64"),
    ("uvarint32", "uint32"),
    ("uvarint64", "uint64"),
    ("zigzag32", "sint32"),
    ("zigzag64", "sint64"),
];

/// The block that a field is written in.
#[derive(Clone, Copy)]
pub enum Holder<'a> {
    Message,
    /// With its index in the message.
    Oneof(usize),
    /// With the message that it extends.
    Extend(&'a Name),
}

/// A field. The message of a map or a group is added to `body`, which is inside `depth` messages.
pub fn field(tokens: &mut Tokens<'_>, holder: Holder<'_>, body: &mut Declarations, depth: usize) -> Parsed<Field> {
    let at = tokens.next.at;
    let label = label(tokens, holder)?;
    if tokens.next.text == "map" && tokens.second().text == "<" {
        return match (label, holder) {
            (None, Holder::Message) => map(tokens, body, depth),
            (Some(_), _) => refuse(at, "a map field may not have a label", "remove the label"),
            _ => refuse(at, "a map may not be in a oneof or be an extension", "wrap it in a message"),
        };
    }
    if label.is_none() && tokens.edition == Edition::Proto2 && !matches!(holder, Holder::Oneof(_)) {
        // A statement that is not a field at all gets a clearer error.
        field_type(tokens)?;
        let help = r#"add the label, or start the file with `syntax = "proto3";`"#;
        return refuse(at, "a proto2 field must have a label: `optional`, `required` or `repeated`", help);
    }

    let ty = if tokens.eat("group") { FieldType::Group(Name::default()) } else { field_type(tokens)? };
    let mut field = named(tokens, at, label.unwrap_or(Label::Optional), ty)?;
    field.proto3_optional = label == Some(Label::Optional) && tokens.edition == Edition::Proto3;
    match holder {
        Holder::Message => {}
        Holder::Oneof(index) => field.oneof = Some(index),
        Holder::Extend(extendee) => field.extendee = Some(extendee.clone()),
    }
    match field.ty {
        FieldType::Group(_) => body.messages.push(group(tokens, &mut field, depth)?),
        _ => field.head.comments = tokens.end(";")?,
    }
    Ok(field)
}

/// The name of a message, where a scalar will not do.
pub fn message_name(tokens: &mut Tokens<'_>) -> Parsed<Name> {
    if tokens.next.text == "group" || tree::scalar(tokens.next.text).is_some() {
        return tokens.expected("the name of a message");
    }
    tokens.reference("the name of a message")
}

fn label(tokens: &mut Tokens<'_>, holder: Holder<'_>) -> Parsed<Option<Label>> {
    let label = match tokens.next.text {
        "optional" => Label::Optional,
        "required" => Label::Required,
        "repeated" => Label::Repeated,
        _ => return Ok(None),
    };
    let at = tokens.take().at;
    match (label, tokens.edition.has_features()) {
        _ if matches!(holder, Holder::Oneof(_)) => refuse(at, "a oneof's field may not have a label", "remove it"),
        (Label::Optional, true) => refuse(at, "editions have no `optional`", "remove it; presence is the default"),
        (Label::Required, true) => {
            refuse(at, "editions have no `required`", "use `[features.field_presence = LEGACY_REQUIRED]`")
        }
        _ => Ok(Some(label)),
    }
}

fn field_type(tokens: &mut Tokens<'_>) -> Parsed<FieldType> {
    let mut keyword = tokens.next.text;
    if tokens.edition == Edition::Unstable {
        let usual = UNSTABLE_INTEGERS.iter().find(|(unstable, _)| *unstable == keyword).map(|(_, usual)| *usual);
        if let (None, Some((unstable, _))) = (usual, UNSTABLE_INTEGERS.iter().find(|(_, usual)| *usual == keyword)) {
            return refuse(tokens.next.at, format!("this edition has no `{keyword}`"), format!("write `{unstable}`"));
        }
        keyword = usual.unwrap_or(keyword);
    }
    let Some(scalar) = tree::scalar(keyword) else {
        return tokens.reference("a field's type").map(FieldType::Named);
    };
    tokens.take();
    Ok(FieldType::Scalar(scalar))
}

/// `name = number [options]`.
fn named(tokens: &mut Tokens<'_>, at: usize, label: Label, ty: FieldType) -> Parsed<Field> {
    let name = tokens.word("the field's name")?;
    tokens.expect("=")?;
    let number_at = tokens.next.at;
    let mut field = Field { number_at, ..Field::new(name, label, ty, ranges::Of::Fields.number(tokens)?) };
    field.head.at = at;
    if tokens.eat("[") {
        tokens.separated(|tokens| option(tokens, &mut field))?;
        tokens.expect("]")?;
    }
    Ok(field)
}

/// An option, or one of the two settings that are written like options.
fn option(tokens: &mut Tokens<'_>, field: &mut Field) -> Parsed<()> {
    let is_set = match tokens.next.text {
        "default" => field.default.is_some(),
        "json_name" => field.json_name.is_some(),
        _ => return options::setting(tokens, &mut field.head.options),
    };
    let keyword = tokens.take();
    if is_set {
        return refuse(keyword.at, format!("`{}` is set twice", keyword.text), "remove one of them");
    }
    tokens.expect("=")?;
    match (keyword.text, &field.ty) {
        ("json_name", _) => field.json_name = Some(tokens.string("a JSON name in quotes")?.text),
        (_, FieldType::Scalar(scalar)) => {
            let literal = options::scalar(tokens)?;
            field.default = Some(constant::of(&literal, *scalar, LiteralContext::Default).or_else(|expected| {
                refuse(literal.at, "this default does not fit the field's type", format!("write {expected}"))
            })?);
        }
        _ => field.default = Some(Constant::Word(tokens.word("the name of an enum's value")?.text)),
    }
    Ok(())
}

fn map(tokens: &mut Tokens<'_>, body: &mut Declarations, depth: usize) -> Parsed<Field> {
    let at = tokens.take().at;
    tokens.check_depth(depth)?;
    tokens.expect("<")?;
    let key = field_type(tokens)?;
    tokens.expect(",")?;
    let value = field_type(tokens)?;
    tokens.expect(">")?;
    let mut field = named(tokens, at, Label::Repeated, FieldType::Named(Name::default()))?;
    field.head.comments = tokens.end(";")?;

    let name = Name { text: names::map_entry(&field.head.name.text), at: field.head.name.at };
    let mut entry = Message { head: DeclHead::named(name.clone()), ..Message::default() };
    entry.head.options.encoded = Some(MAP_ENTRY.to_vec());
    for (text, ty, number) in [("key", key, 1), ("value", value, 2)] {
        let mut part = Field::new(Name { text: text.to_owned(), at }, Label::Optional, ty, number);
        let features = field.head.options.written.iter().filter(|setting| setting.starts_with("features"));
        part.head.options.written = features.cloned().collect();
        entry.fields.push(part);
    }
    body.messages.push(entry);
    field.ty = FieldType::Named(name);
    Ok(field)
}

/// The group's message. It takes the name as written, and leaves the field the same in lower case.
fn group(tokens: &mut Tokens<'_>, field: &mut Field, depth: usize) -> Parsed<Message> {
    let name = field.head.name.clone();
    if !name.text.starts_with(|first: char| first.is_ascii_uppercase()) {
        return refuse(name.at, "a group's name must start with a capital letter", "rename it");
    }
    field.head.name.text.make_ascii_lowercase();
    field.ty = FieldType::Group(name.clone());
    messages::message(tokens, DeclHead { at: field.head.at, ..DeclHead::named(name) }, depth)
}
