//! Decodes a binary `FileDescriptorSet`.

use std::path::Path;

use prost::Message as _;
use prost_reflect::{DynamicMessage, ReflectMessage as _, Value};
use prost_types::{FileDescriptorProto, FileDescriptorSet};

use super::parse::{EDITIONS, EDITIONS_HELP};
use crate::{
    diagnostic::Diagnostic,
    load,
    source::{MAX_DEPTH, Origin, Source},
};

/// The set's files, and an origin that stands for all of them.
pub fn read(path: &Path, wanted_by: &Origin) -> Result<(Vec<FileDescriptorProto>, Origin), Diagnostic> {
    let bytes = load::bytes(path, wanted_by)?;
    let origin = Origin::offset(&Source::new(path, ""), 0);
    let refuse = |why: &str| {
        let help = "write one with `protoc --descriptor_set_out` or `buf build`, or give the .proto files";
        Diagnostic::error(&origin, format!("this is not a descriptor set: {why}"), help)
    };
    let mut files = FileDescriptorSet::decode(bytes.as_slice()).map_err(|error| refuse(&error.to_string()))?.file;
    if files.is_empty() {
        return Err(refuse("it holds no files"));
    }
    for file in &mut files {
        if file.syntax() == "editions" {
            return Err(Diagnostic::error(&origin, format!("{}: {EDITIONS}", file.name()), EDITIONS_HELP));
        }
        let comments = file.source_code_info.take();
        check(&file.transcode_to_dynamic()).map_err(|why| refuse(&why))?;
        file.source_code_info = comments;
    }
    Ok((files, origin))
}

/// Refuses what no compiler writes, and so what the linker takes on trust.
fn check(descriptor: &DynamicMessage) -> Result<(), String> {
    let is_file = descriptor.descriptor().name() == "FileDescriptorProto";
    for (field, value) in descriptor.fields() {
        match (field.name(), value) {
            ("uninterpreted_option", _) => return Err("its options are not compiled".to_owned()),
            ("name", Value::String(name)) if !is_file && !is_identifier(name) => {
                return Err(format!("{name:?} is not an identifier"));
            }
            ("package", Value::String(name)) if !name.is_empty() && !is_package(name) => {
                return Err(format!("{name:?} is not a package name"));
            }
            (_, Value::Message(inner)) => check(inner)?,
            (_, Value::List(items)) => items.iter().filter_map(Value::as_message).try_for_each(check)?,
            _ => {}
        }
    }
    Ok(())
}

fn is_package(name: &str) -> bool {
    name.split('.').all(is_identifier) && name.split('.').count() <= MAX_DEPTH
}

fn is_identifier(name: &str) -> bool {
    name.starts_with(|first: char| !first.is_ascii_digit())
        && name.chars().all(|each| each.is_ascii_alphanumeric() || each == '_')
}
