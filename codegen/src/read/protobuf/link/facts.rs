//! What a linked message, field, enum or method is like, whichever edition it was written in.

use super::{
    features::FieldPresence,
    item::{Enum, EnumValue, Field, Item, Message, Method},
    pool::{Decl, Links, ROOT},
};
use crate::{
    model::Scalar,
    read::protobuf::{
        names,
        tree::{FieldType, Label},
        wire,
    },
};

/// The type of one of a field's values.
#[derive(Clone, Copy)]
pub enum ValueType<'p> {
    Scalar(Scalar),
    Enum(Enum<'p>),
    Message(Message<'p>),
}

impl<'p> Message<'p> {
    /// Its own fields, in the order of their declarations.
    pub fn fields(self) -> impl Iterator<Item = Field<'p>> {
        self.item.children().filter_map(Item::as_field).filter(|field| !field.is_extension())
    }

    pub fn field(self, name: &str) -> Option<Field<'p>> {
        self.member(name)?.as_field().filter(|field| !field.is_extension())
    }

    /// The extensions of it, from any file.
    pub fn extensions(self) -> impl Iterator<Item = Field<'p>> {
        self.pool.extensions.get(&self.id).into_iter().flatten().filter_map(move |id| self.other(*id).as_field())
    }

    /// The field or extension that has a number.
    pub fn numbered(self, number: u32) -> Option<Field<'p>> {
        self.fields().chain(self.extensions()).find(|field| field.tree.number == i64::from(number))
    }

    /// The extension range that holds a number.
    pub fn range_of(self, number: i64) -> Option<Item<'p>> {
        self.children().find(|child| matches!(child.decl(), Decl::ExtensionRange(it) if it.range.contains(number)))
    }

    pub fn is_map_entry(self) -> bool {
        self.options().is_true("map_entry")
    }

    pub fn is_message_set(self) -> bool {
        self.options().is_true("message_set_wire_format")
    }

    /// Whether it is `google.protobuf.FieldOptions` or the like, whose extensions are custom options.
    pub fn holds_options(self) -> bool {
        let kinds = ["File", "Message", "Field", "Oneof", "ExtensionRange", "Enum", "EnumValue", "Service", "Method"];
        self.name().strip_suffix("Options").is_some_and(|kind| kinds.contains(&kind))
            && self.pool.google(ROOT, self.name()) == Some(self.item)
    }
}

impl<'p> Field<'p> {
    pub fn kind(self) -> ValueType<'p> {
        let named = match (&self.tree.ty, &self.node().links) {
            (FieldType::Scalar(scalar), _) => return ValueType::Scalar(*scalar),
            (_, Links::Field { ty: Some(id), .. }) => Some(self.other(*id)),
            _ => None,
        };
        let kind = named.and_then(|ty| ty.as_enum().map(ValueType::Enum).or(ty.as_message().map(ValueType::Message)));
        kind.expect("a file is used only if its names resolve")
    }

    /// Its type, if that is a message.
    pub fn message_type(self) -> Option<Message<'p>> {
        if let ValueType::Message(message) = self.kind() { Some(message) } else { None }
    }

    /// The message that it is a field of, or that it extends.
    pub fn holder(self) -> Message<'p> {
        let holder = if let Links::Field { message, .. } = self.node().links { Some(message) } else { None };
        holder.and_then(|id| self.other(id).as_message()).expect("a file is used only if its names resolve")
    }

    /// The oneof that it was written in.
    pub fn oneof(self) -> Option<Item<'p>> {
        // A message's oneofs are its first children.
        let index = self.tree.oneof.filter(|_| !self.tree.proto3_optional)?;
        Some(self.other(self.parent().id + 1 + index))
    }

    pub fn json_name(self) -> String {
        self.tree.json_name.clone().unwrap_or_else(|| names::json(self.name()))
    }

    pub fn is_extension(self) -> bool {
        self.tree.extendee.is_some()
    }

    pub fn is_repeated(self) -> bool {
        self.tree.label == Label::Repeated
    }

    pub fn is_required(self) -> bool {
        self.tree.label == Label::Required || !self.is_repeated() && self.features().presence == FieldPresence::Required
    }

    /// Whether being unset differs from being zero.
    pub fn has_presence(self) -> bool {
        let always = self.tree.oneof.is_some() || self.is_extension() || self.message_type().is_some();
        !self.is_repeated() && (always || self.features().presence != FieldPresence::Implicit)
    }

    /// The entry message of a map field.
    pub fn map_entry(self) -> Option<Message<'p>> {
        self.message_type().filter(|message| message.is_map_entry())
    }

    pub fn is_packable(self) -> bool {
        self.is_repeated()
            && !matches!(self.kind(), ValueType::Message(_) | ValueType::Scalar(Scalar::String | Scalar::Bytes))
    }

    pub fn is_packed(self) -> bool {
        self.is_packable() && self.options().number("packed").map_or(self.features().packed, |packed| packed != 0)
    }

    /// Whether its message stands between a start tag and an end tag.
    pub fn is_delimited(self) -> bool {
        let by_feature = || self.message_type().is_some_and(|it| !it.is_map_entry()) && !self.holder().is_map_entry();
        matches!(self.tree.ty, FieldType::Group(_)) || self.features().delimited && by_feature()
    }
}

impl<'p> Enum<'p> {
    pub fn values(self) -> impl Iterator<Item = EnumValue<'p>> {
        self.item.children().filter_map(Item::as_value)
    }

    pub fn value(self, name: &str) -> Option<EnumValue<'p>> {
        self.scope().member(name).filter(|value| value.parent() == self.item)?.as_value()
    }

    /// The first value that has a number.
    pub fn numbered(self, number: i64) -> Option<EnumValue<'p>> {
        self.values().find(|value| i64::from(value.tree.number) == number)
    }

    pub fn is_closed(self) -> bool {
        self.features().closed_enums
    }
}

impl<'p> Method<'p> {
    /// Its input and its output.
    pub fn messages(self) -> [Item<'p>; 2] {
        let Links::Method { input, output } = self.node().links else {
            unreachable!("a file is used only if its names resolve")
        };
        [input, output].map(|id| self.other(id))
    }
}

impl<'p> Item<'p> {
    /// Its options as a descriptor holds them, without those that are only for the source.
    pub fn runtime_options(self) -> Option<Vec<u8>> {
        let (written, bytes) = (&self.decl().head()?.options, &self.node().options);
        if bytes.is_empty() {
            return written.encoded.clone();
        }
        let kept = super::options::retained(self.options_type()?, bytes);
        (!kept.is_empty()).then_some(kept)
    }

    /// The extensions that it has as options.
    pub fn custom_options(self) -> impl Iterator<Item = Field<'p>> {
        let numbers = wire::fields(&self.node().options).flatten().map(|(number, _)| number);
        numbers.filter_map(move |number| self.options_type()?.numbered(number)).filter(|field| field.is_extension())
    }
}
