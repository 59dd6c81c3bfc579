//! Turns linked files into the model's types and services.

use indexmap::IndexMap;

use super::{
    docs, fields,
    link::{self, Item, Pool},
};
use crate::{
    config::{Config, JsonStyle},
    diagnostic::Diagnostics,
    kubernetes, lookup,
    model::{
        Builtin, Entry, Enum, EnumValue, JsonRules, Kind, Message, Method, Model, Oneof, Package, Record, Scalar,
        Service, Type, TypeDef, TypeId,
    },
};

/// Every message and enum of the pool, and the inputs' services.
pub fn model(pool: &Pool<'_>, config: &Config, diagnostics: &mut Diagnostics) -> Model {
    let mut model = Model::default();
    for file in pool.files() {
        let json = json_rules(file, config);
        for item in file.all() {
            if let Some(each) = item.as_message().filter(|each| !each.is_map_entry()) {
                model.types.extend([message(each, json, diagnostics)]);
            } else if let Some(each) = item.as_enum() {
                model.types.extend([enumeration(each)]);
            } else if let Some(each) = item.as_service().filter(|_| file.file().is_input) {
                model.services.push(service(each));
            }
        }
    }
    let entry = |id: &TypeId| Entry { name: id.to_string(), input: None, ty: Type::Named(id.clone()), schema: None };
    model.entries = model.types.keys().map(entry).collect();
    model.services.sort_by(|a, b| a.name.cmp(&b.name));
    model
}

fn package(item: Item<'_>) -> Package {
    match item.top().full_name() {
        name if name.is_empty() => Package::File(item.file().name.clone()),
        name => Package::Dotted(name),
    }
}

/// The setting of the nearest enclosing package, or else what the file itself suggests.
///
/// Importing Kubernetes' types is no sign: such a file's own messages are ordinary protobuf.
fn json_rules(file: Item<'_>, config: &Config) -> JsonRules {
    let package = package(file);
    // Shorter prefixes sort first.
    let mut enclosing = config.packages.iter().rev().filter(|(prefix, _)| lookup::under(&package, prefix).is_some());
    let header = file.file().tree.iter().flat_map(|tree| &tree.header).map(String::as_str);
    let is_kubernetes = match enclosing.find_map(|(_, settings)| settings.json) {
        Some(style) => style == JsonStyle::Kubernetes,
        None => kubernetes::wrote_proto(&file.full_name(), header),
    };
    if is_kubernetes { JsonRules::KUBERNETES } else { JsonRules::PROTOJSON }
}

fn define(item: Item<'_>, kind: Kind) -> (TypeId, TypeDef) {
    let full_name = item.full_name();
    let local_name = full_name[item.top().full_name().len()..].trim_start_matches('.');
    let kind = builtin(&full_name).map_or(kind, Kind::Builtin);
    let mut def = TypeDef::new(package(item), &local_name.replace('.', " "), kind, item.origin());
    def.naming.depth = local_name.matches('.').count();
    def.imported = !item.file().is_input;
    def.deprecated = item.options().is_true("deprecated");
    // A builtin reads the same whichever copy of its file was found.
    if !matches!(def.kind, Kind::Builtin(_)) {
        def.doc = docs::of(item);
    }
    let id = TypeId::new(full_name.as_str());
    def.proto_name = Some(full_name);
    (id, def)
}

fn message(message: link::Message<'_>, json: JsonRules, diagnostics: &mut Diagnostics) -> (TypeId, TypeDef) {
    let fields = fields::of(message, json, diagnostics);
    let mut oneofs: Vec<Item<'_>> = message.fields().filter_map(link::Field::oneof).collect();
    oneofs.sort_by_key(|oneof| oneof.id);
    oneofs.dedup();
    let oneofs = oneofs.into_iter().map(|oneof| Oneof { name: oneof.name().to_owned(), doc: docs::of(oneof) });
    let proto = Message {
        message_set: message.is_message_set(),
        reserved: message.tree.reserved.ranges.iter().map(|range| (range.first as u32, range.last as u32)).collect(),
        reserved_names: message.tree.reserved.names.iter().map(|name| name.text.clone()).collect(),
        ..Message::default()
    };
    let record = Record { json, proto: Some(proto), fields, oneofs: oneofs.collect(), ..Record::default() };
    let (id, mut def) = define(message.item, Kind::Record(record));
    // An input that extends a message reaches it. One that declares a custom option does not.
    let extended = message.extensions().any(|extension| extension.file().is_input);
    def.imported &= !extended || message.top().full_name() == "google.protobuf";
    (id, def)
}

fn enumeration(enumeration: link::Enum<'_>) -> (TypeId, TypeDef) {
    let mut values: IndexMap<i32, EnumValue> = IndexMap::new();
    for value in enumeration.values() {
        let same_number = values.entry(value.tree.number);
        same_number.and_modify(|first| first.aliases.push(value.name().to_owned())).or_insert_with(|| EnumValue {
            name: value.name().to_owned(),
            number: Some(value.tree.number),
            deprecated: value.options().is_true("deprecated"),
            doc: docs::of(value.item),
            ..EnumValue::default()
        });
    }
    let reserved = &enumeration.tree.reserved;
    let kind = Kind::Enum(Enum {
        values: values.into_values().collect(),
        closed: enumeration.is_closed(),
        reserved: reserved.ranges.iter().map(|range| (range.first as i32, range.last as i32)).collect(),
        reserved_names: reserved.names.iter().map(|name| name.text.clone()).collect(),
        ..Enum::default()
    });
    define(enumeration.item, kind)
}

fn service(service: link::Service<'_>) -> Service {
    let methods = service.children().filter_map(Item::as_method).map(|method| {
        let [input, output] = method.messages().map(|message| TypeId::new(message.full_name()));
        Method {
            name: method.name().to_owned(),
            input,
            output,
            client_streaming: method.tree.client_streaming,
            server_streaming: method.tree.server_streaming,
            deprecated: method.options().is_true("deprecated"),
            doc: docs::of(method.item),
        }
    });
    Service {
        name: service.full_name(),
        package: package(service.item),
        methods: methods.collect(),
        deprecated: service.options().is_true("deprecated"),
        doc: docs::of(service.item),
        origin: service.origin(),
    }
}

/// The types that the support code implements.
fn builtin(full_name: &str) -> Option<Builtin> {
    let Some(name) = full_name.strip_prefix("google.protobuf.") else { return kubernetes::builtin(full_name) };
    Some(match name {
        "Any" => Builtin::Any,
        "Timestamp" => Builtin::Timestamp,
        "Duration" => Builtin::Duration,
        "FieldMask" => Builtin::FieldMask,
        "Struct" => Builtin::Struct,
        "Value" => Builtin::Value,
        "ListValue" => Builtin::ListValue,
        "NullValue" => Builtin::NullValue,
        "Empty" => Builtin::Empty,
        "BoolValue" => Builtin::Wrapper(Scalar::Bool),
        "StringValue" => Builtin::Wrapper(Scalar::String),
        "BytesValue" => Builtin::Wrapper(Scalar::Bytes),
        "Int32Value" => Builtin::Wrapper(Scalar::Int32),
        "UInt32Value" => Builtin::Wrapper(Scalar::Uint32),
        "Int64Value" => Builtin::Wrapper(Scalar::Int64),
        "UInt64Value" => Builtin::Wrapper(Scalar::Uint64),
        "FloatValue" => Builtin::Wrapper(Scalar::Float),
        "DoubleValue" => Builtin::Wrapper(Scalar::Double),
        _ => return None,
    })
}
