//! Writes a linked file as the `FileDescriptorProto` that protoc writes, with no comments or positions.

use super::{defaults, numbers::*};
use crate::read::protobuf::{
    link::{Decl, Field, Item, Method, ValueType},
    tree::{Edition, FieldType, ImportKind, Range, Reserved, SCALARS},
    wire::Value,
};

/// The fields of one message, each already encoded.
#[derive(Default)]
struct Fields(Vec<(u32, Vec<u8>)>);

impl Fields {
    fn add(&mut self, number: u32, value: Value<'_>) {
        let mut encoded = Vec::new();
        value.write(number, &mut encoded);
        self.0.push((number, encoded));
    }

    fn bytes(&mut self, number: u32, values: impl IntoIterator<Item = impl AsRef<[u8]>>) {
        values.into_iter().for_each(|value| self.add(number, Value::Delimited(value.as_ref())));
    }

    fn integers(&mut self, number: u32, values: impl IntoIterator<Item = i64>) {
        values.into_iter().for_each(|value| self.add(number, Value::Varint(value as u64)));
    }

    fn flag(&mut self, number: u32, is_set: bool) {
        self.integers(number, is_set.then_some(1));
    }

    /// A range. Its `end` is its last number plus the given offset: 1 in a message and 0 in an enum.
    fn range(range: Range, past: i64) -> Self {
        let mut fields = Self::default();
        fields.integers(range::START, [range.first]);
        fields.integers(range::END, [range.last + past]);
        fields
    }

    fn reserved(&mut self, reserved: &Reserved, [ranges, names]: [u32; 2], past: i64) {
        self.bytes(ranges, reserved.ranges.iter().map(|range| Self::range(*range, past).finish()));
        self.bytes(names, reserved.names.iter().map(|name| &name.text));
    }

    fn finish(mut self) -> Vec<u8> {
        self.0.sort_by_key(|(number, _)| *number);
        self.0.into_iter().flat_map(|(_, encoded)| encoded).collect()
    }
}

/// The descriptor of an item, with all that is inside it.
pub fn descriptor(item: Item<'_>) -> Vec<u8> {
    let mut out = Fields::default();
    out.bytes(NAME, Some(item.name()).filter(|name| !name.is_empty()));
    let options_number = match item.decl() {
        Decl::Root | Decl::Package(_) => return Vec::new(),
        Decl::File(_) => {
            file_fields(item, &mut out);
            file::OPTIONS
        }
        Decl::Message(tree) => {
            out.reserved(&tree.reserved, [message::RESERVED_RANGE, message::RESERVED_NAME], 1);
            out.integers(message::VISIBILITY, tree.visibility.map(|it| it as i64));
            message::OPTIONS
        }
        Decl::Field(tree) => {
            field_fields(Field { item, tree }, &mut out);
            field::OPTIONS
        }
        Decl::Oneof(_) => oneof::OPTIONS,
        Decl::ExtensionRange(tree) => {
            out = Fields::range(tree.range, 1);
            range::OPTIONS
        }
        Decl::Enum(tree) => {
            out.reserved(&tree.reserved, [enumeration::RESERVED_RANGE, enumeration::RESERVED_NAME], 0);
            out.integers(enumeration::VISIBILITY, tree.visibility.map(|it| it as i64));
            enumeration::OPTIONS
        }
        Decl::EnumValue(tree) => {
            out.integers(value::NUMBER, [tree.number.into()]);
            value::OPTIONS
        }
        Decl::Service(_) => service::OPTIONS,
        Decl::Method(tree) => {
            let [input, output] = Method { item, tree }.messages().map(reference);
            out.bytes(method::INPUT, [input]);
            out.bytes(method::OUTPUT, [output]);
            out.flag(method::CLIENT_STREAMING, tree.client_streaming);
            out.flag(method::SERVER_STREAMING, tree.server_streaming);
            method::OPTIONS
        }
    };
    out.bytes(options_number, item.runtime_options());
    item.children().for_each(|child| out.bytes(list_number(child), [descriptor(child)]));
    out.finish()
}

/// The field of its parent's descriptor that lists an item.
fn list_number(item: Item<'_>) -> u32 {
    let body = if item.parent() == item.top() { file::BODY } else { message::BODY };
    match item.decl() {
        Decl::Root | Decl::Package(_) | Decl::File(_) => FILE,
        Decl::Message(_) => body.messages,
        Decl::Enum(_) => body.enums,
        Decl::Field(field) if field.extendee.is_some() => body.extensions,
        Decl::Field(_) => message::FIELD,
        Decl::Oneof(_) => message::ONEOF,
        Decl::ExtensionRange(_) => message::EXTENSION_RANGE,
        Decl::EnumValue(_) => enumeration::VALUE,
        Decl::Service(_) => file::SERVICE,
        Decl::Method(_) => service::METHOD,
    }
}

fn file_fields(item: Item<'_>, out: &mut Fields) {
    out.bytes(NAME, [&item.file().name]);
    out.bytes(file::PACKAGE, Some(item.full_name()).filter(|package| !package.is_empty()));
    for ((import, imported), index) in item.imports().zip(0..) {
        let list = if import.kind == ImportKind::Option { file::OPTION_IMPORT } else { file::IMPORT };
        out.bytes(list, [imported.map_or(&import.path.text, |imported| &imported.file().name)]);
        out.integers(file::PUBLIC_IMPORT, (import.kind == ImportKind::Public).then_some(index));
        out.integers(file::WEAK_IMPORT, (import.kind == ImportKind::Weak).then_some(index));
    }
    match item.edition() {
        Edition::Proto2 => {}
        Edition::Proto3 => out.bytes(file::SYNTAX, ["proto3"]),
        edition => {
            out.bytes(file::SYNTAX, ["editions"]);
            out.integers(file::EDITION, [edition as i64]);
        }
    }
}

fn field_fields(field: Field<'_>, out: &mut Fields) {
    let tree = field.tree;
    let (code, named) = match field.kind() {
        ValueType::Scalar(scalar) => (SCALARS.iter().find(|it| it.1 == scalar).map(|(.., code)| *code), None),
        ValueType::Enum(enumeration) => (Some(types::ENUM), Some(enumeration.item)),
        ValueType::Message(message) if matches!(tree.ty, FieldType::Group(_)) => {
            (Some(types::GROUP), Some(message.item))
        }
        ValueType::Message(message) => (Some(types::MESSAGE), Some(message.item)),
    };
    out.bytes(field::EXTENDEE, field.is_extension().then(|| reference(field.holder().item)));
    out.integers(field::NUMBER, [tree.number]);
    out.integers(field::LABEL, [tree.label as i64]);
    out.integers(field::TYPE, code.map(|code| code as i64));
    out.bytes(field::TYPE_NAME, named.map(reference));
    out.bytes(field::DEFAULT, tree.default.as_ref().map(|default| defaults::write(default, &tree.ty)));
    out.integers(field::ONEOF, tree.oneof.map(|index| index as i64));
    out.bytes(field::JSON_NAME, [field.json_name()]);
    out.flag(field::PROTO3_OPTIONAL, tree.proto3_optional);
}

fn reference(item: Item<'_>) -> String {
    format!(".{}", item.full_name())
}
