//! Turns linked descriptors into the model's types and services.

use std::collections::HashMap;

use indexmap::IndexMap;
use prost_reflect::{DescriptorPool, EnumDescriptor, FileDescriptor, MessageDescriptor, ServiceDescriptor, Syntax};

use super::{
    fields,
    load::File,
    notes::{self, Notes},
};
use crate::{
    config::{Config, JsonStyle},
    diagnostic::Diagnostics,
    kubernetes,
    model::{
        Builtin, Entry, Enum, EnumValue, JsonRules, Kind, Message, Method, Model, Oneof, Package, Record, Scalar,
        Service, Type, TypeDef, TypeId,
    },
    passes::lookup,
};

/// Every message and enum of the pool, and the inputs' services.
pub fn model(pool: &DescriptorPool, files: &[File], config: &Config, diagnostics: &mut Diagnostics) -> Model {
    let linked: Vec<(&File, FileDescriptor)> =
        files.iter().filter_map(|file| Some((file, pool.get_file_by_name(&file.name)?))).collect();
    let facts = linked.iter().map(|(file, descriptor)| {
        let notes = Notes::new(file, descriptor.file_descriptor_proto());
        (descriptor.name(), FileFacts { notes, package: package(descriptor), json: json_rules(descriptor, config) })
    });
    let files = Files(facts.collect());

    let messages = pool.all_messages().filter(|message| !message.is_map_entry());
    let messages = messages.map(|message| files.message(&message, diagnostics));
    let mut model = Model::default();
    model.types.extend(messages.chain(pool.all_enums().map(|each| files.enumeration(&each))));
    let entry = |id: &TypeId| Entry { name: id.to_string(), input: None, ty: Type::Named(id.clone()), schema: None };
    model.entries = model.types.keys().map(entry).collect();

    let services = pool.services().filter(|service| files.of(&service.parent_file()).notes.file.is_input);
    model.services = services.map(|service| files.service(&service)).collect();
    model.services.sort_by(|a, b| a.name.cmp(&b.name));
    model
}

/// What holds for every declaration of one file.
struct FileFacts<'a> {
    notes: Notes<'a>,
    package: Package,
    json: JsonRules,
}

fn package(file: &FileDescriptor) -> Package {
    match file.package_name() {
        "" => Package::File(file.name().to_owned()),
        name => Package::Dotted(name.to_owned()),
    }
}

/// The setting of the nearest enclosing package, or else what the file itself suggests.
///
/// Importing Kubernetes' types is no sign: such a file's own messages are ordinary protobuf.
fn json_rules(file: &FileDescriptor, config: &Config) -> JsonRules {
    let package = package(file);
    // Shorter prefixes sort first.
    let mut enclosing = config.packages.iter().rev().filter(|(prefix, _)| lookup::under(&package, prefix).is_some());
    let is_kubernetes = match enclosing.find_map(|(_, settings)| settings.json) {
        Some(style) => style == JsonStyle::Kubernetes,
        None => kubernetes::wrote_proto(file.package_name(), notes::header(file.file_descriptor_proto())),
    };
    if is_kubernetes { JsonRules::KUBERNETES } else { JsonRules::PROTOJSON }
}

struct Files<'a>(HashMap<&'a str, FileFacts<'a>>);

impl<'a> Files<'a> {
    fn of(&self, file: &FileDescriptor) -> &FileFacts<'a> {
        &self.0[file.name()]
    }

    fn define(&self, file: &FileDescriptor, full_name: &str, path: &[i32], kind: Kind) -> TypeDef {
        let FileFacts { notes, package, .. } = self.of(file);
        let local_name = full_name[file.package_name().len()..].trim_start_matches('.');
        let kind = builtin(full_name).map_or(kind, Kind::Builtin);
        let mut def = TypeDef::new(package.clone(), &local_name.replace('.', " "), kind, notes.origin(path));
        def.naming.depth = local_name.matches('.').count();
        def.proto_name = Some(full_name.to_owned());
        def.imported = !notes.file.is_input;
        // A builtin reads the same whichever copy of its file was found.
        if !matches!(def.kind, Kind::Builtin(_)) {
            def.doc = notes.doc(path);
        }
        def
    }

    fn message(&self, message: &MessageDescriptor, diagnostics: &mut Diagnostics) -> (TypeId, TypeDef) {
        let file = message.parent_file();
        let record = self.record(message, diagnostics);
        let mut def = self.define(&file, message.full_name(), message.path(), Kind::Record(record));
        def.deprecated = message.descriptor_proto().options.as_ref().is_some_and(|options| options.deprecated());
        // An input that extends a message reaches it. One that declares a custom option does not.
        let extended = message.extensions().any(|extension| self.of(&extension.parent_file()).notes.file.is_input);
        def.imported &= !extended || file.package_name() == "google.protobuf";
        (TypeId::new(message.full_name()), def)
    }

    fn record(&self, message: &MessageDescriptor, diagnostics: &mut Diagnostics) -> Record {
        let FileFacts { notes, json, .. } = self.of(&message.parent_file());
        let declared = message.descriptor_proto();

        let own = declared.field.iter().filter_map(|field| message.get_field_by_name(field.name()));
        let own = own.map(|field| fields::declared(&field, *json, notes));
        let mut extensions: Vec<_> = message.extensions().collect();
        extensions.sort_by_key(|extension| (extension.number(), extension.full_name().to_owned()));
        let extensions =
            extensions.iter().map(|each| fields::extension(each, *json, &self.of(&each.parent_file()).notes));
        let mut fields: Vec<_> = own.chain(extensions).filter_map(|field| diagnostics.take(field)).collect();
        fields::check_numbers(&fields, diagnostics);
        fields::drop_taken_aliases(&mut fields);

        let oneofs = message.oneofs().filter(|oneof| !oneof.is_synthetic() && oneof.fields().len() > 0);
        let oneofs = oneofs.map(|oneof| Oneof {
            name: oneof.name().to_owned(),
            doc: notes.doc(oneof.path()),
            ..Oneof::default()
        });
        let proto = Message {
            message_set: declared.options.as_ref().is_some_and(|options| options.message_set_wire_format()),
            reserved: message.reserved_ranges().map(|range| (range.start, range.end.saturating_sub(1))).collect(),
            ..Message::default()
        };
        Record { json: *json, proto: Some(proto), fields, oneofs: oneofs.collect(), ..Record::default() }
    }

    fn enumeration(&self, descriptor: &EnumDescriptor) -> (TypeId, TypeDef) {
        let file = descriptor.parent_file();
        let declared = descriptor.enum_descriptor_proto();
        let mut values: IndexMap<i32, EnumValue> = IndexMap::new();
        for value in declared.value.iter().filter_map(|value| descriptor.get_value_by_name(value.name())) {
            let options = value.enum_value_descriptor_proto().options.as_ref();
            let same_number = values.entry(value.number());
            same_number.and_modify(|first| first.aliases.push(value.name().to_owned())).or_insert_with(|| EnumValue {
                name: value.name().to_owned(),
                number: Some(value.number()),
                deprecated: options.is_some_and(|options| options.deprecated()),
                doc: self.of(&file).notes.doc(value.path()),
                ..EnumValue::default()
            });
        }
        let kind = Kind::Enum(Enum { values: values.into_values().collect(), closed: file.syntax() == Syntax::Proto2 });
        let mut def = self.define(&file, descriptor.full_name(), descriptor.path(), kind);
        def.deprecated = declared.options.as_ref().is_some_and(|options| options.deprecated());
        (TypeId::new(descriptor.full_name()), def)
    }

    fn service(&self, service: &ServiceDescriptor) -> Service {
        let FileFacts { notes, package, .. } = self.of(&service.parent_file());
        let methods = service.methods().map(|method| Method {
            name: method.name().to_owned(),
            input: TypeId::new(method.input().full_name()),
            output: TypeId::new(method.output().full_name()),
            client_streaming: method.is_client_streaming(),
            server_streaming: method.is_server_streaming(),
            deprecated: method.method_descriptor_proto().options.as_ref().is_some_and(|options| options.deprecated()),
            doc: notes.doc(method.path()),
        });
        Service {
            name: service.full_name().to_owned(),
            package: package.clone(),
            methods: methods.collect(),
            deprecated: service.service_descriptor_proto().options.as_ref().is_some_and(|options| options.deprecated()),
            doc: notes.doc(service.path()),
            origin: notes.origin(service.path()),
        }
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
