//! Keeps the types that API level 1 was released with.
//!
//! The release ignored `jstype`, and had older copies of Google's files. What was added to their messages since
//! stays among the unknown fields.

use super::{file::File, google::FOLDER};
use crate::{
    level::Level,
    model::{Field, Kind, Model, Presence, ProtoField, Scalar, Type},
};

/// A file, one of its types, and the fields or values that the older copy lacks.
const ADDED: [(&str, &str, &[&str]); 10] = [
    ("api.proto", "Api", &["edition"]),
    ("api.proto", "Method", &["edition"]),
    ("compiler/plugin.proto", "compiler.CodeGeneratorResponse", &["minimum_edition", "maximum_edition"]),
    ("descriptor.proto", "DescriptorProto", &["visibility"]),
    (
        "descriptor.proto",
        "Edition",
        &["EDITION_LEGACY", "EDITION_2024", "EDITION_2026", "EDITION_UNSTABLE", "EDITION_MAX"],
    ),
    ("descriptor.proto", "EnumDescriptorProto", &["visibility"]),
    ("descriptor.proto", "EnumValueOptions", &["feature_support"]),
    ("descriptor.proto", "FeatureSet", &["enforce_naming_style", "default_symbol_visibility"]),
    ("descriptor.proto", "FieldOptions", &["feature_support"]),
    ("descriptor.proto", "FileDescriptorProto", &["option_dependency"]),
];

/// Removes from the model whatever the API level does not have.
pub fn restore(model: &mut Model, files: &[File], level: Level) {
    if !level.newest_google_files {
        older_google_files(model, files);
    }
    for def in model.types.values_mut().filter(|_| !level.javascript_strings) {
        if let Kind::Record(record) = &mut def.kind {
            record.fields.iter_mut().flat_map(|field| &mut field.proto).for_each(|it| it.javascript_string = false);
        }
    }
}

fn older_google_files(model: &mut Model, files: &[File]) {
    let is_built_in =
        |name: &str| files.iter().any(|file| file.name.strip_prefix(FOLDER) == Some(name) && file.is_built_in());
    for (_, name, added) in ADDED.into_iter().filter(|(file, ..)| is_built_in(file)) {
        match kind(model, name) {
            Some(Kind::Enum(enumeration)) => enumeration.values.retain(|value| !added.contains(&value.name.as_str())),
            Some(Kind::Record(record)) => {
                record.fields.retain(|field| field.proto.as_ref().is_none_or(|it| !added.contains(&it.name.as_str())));
                // These two were not deprecated yet.
                let older = record.fields.iter_mut().filter(|field| matches!(field.name.as_str(), "weak" | "syntax"));
                older.for_each(|field| field.deprecated = false);
            }
            _ => {}
        }
    }
    if let Some(Kind::Record(options)) = kind(model, "FileOptions").filter(|_| is_built_in("descriptor.proto"))
        && let Some(before) = options.fields.iter().position(|field| field.name == "pyGenericServices")
    {
        let (name, origin) = ("php_generic_services".to_owned(), options.fields[before].origin.clone());
        let removed = Field {
            aliases: vec![name.clone()],
            default: Some(false.into()),
            proto: Some(ProtoField { name, number: 42, ..ProtoField::default() }),
            ..Field::new("phpGenericServices", Type::Scalar(Scalar::Bool), Presence::Optional, origin)
        };
        options.fields.insert(before + 1, removed);
    }
}

fn kind<'m>(model: &'m mut Model, name: &str) -> Option<&'m mut Kind> {
    model.types.get_mut(format!("google.protobuf.{name}").as_str()).map(|def| &mut def.kind)
}
