//! The files that come with protoc, which need no include folder.

use std::{path::Path, sync::LazyLock};

use super::file::File;
use crate::source::Source;

macro_rules! texts {
    ($($name:literal),*) => {
        [$((concat!($name, ".proto"), include_str!(concat!("google/", $name, ".proto")))),*]
    };
}

/// The folder that they are imported from.
pub const FOLDER: &str = "google/protobuf/";
pub const DESCRIPTOR: &str = "google/protobuf/descriptor.proto";

const TEXTS: [(&str, &str); 15] = texts![
    "any",
    "api",
    "compiler/plugin",
    "cpp_features",
    "descriptor",
    "duration",
    "empty",
    "field_mask",
    "go_features",
    "java_features",
    "source_context",
    "struct",
    "timestamp",
    "type",
    "wrappers"
];

/// The file that an import names, parsed.
pub fn file(import: &str) -> Option<File> {
    let (_, text) = TEXTS.iter().find(|(name, _)| import.strip_prefix(FOLDER) == Some(name))?;
    let mut file = File { name: import.to_owned(), ..File::default() };
    file.parse(Source::new(Path::new(import), text)).ok()?;
    Some(file)
}

/// The file that declares the standard options.
pub fn descriptor() -> &'static File {
    static FILE: LazyLock<File> = LazyLock::new(|| file(DESCRIPTOR).expect("the built-in descriptor.proto parses"));
    &FILE
}
