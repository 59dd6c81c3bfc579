//! The kinds of input file, told by their extensions.

use std::path::Path;

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Json,
    Yaml,
    Proto,
    DescriptorSet,
}

impl Format {
    /// What a file's extension says, in either case.
    pub fn of(path: &Path) -> Option<Self> {
        Some(match path.extension()?.to_str()?.to_ascii_lowercase().as_str() {
            "json" | "jsonc" => Self::Json,
            "yaml" | "yml" => Self::Yaml,
            "proto" => Self::Proto,
            "binpb" | "pb" | "desc" | "protoset" => Self::DescriptorSet,
            _ => return None,
        })
    }
}

/// A file's name less its schema extension, whose spelling must not reach the generated libraries.
pub fn stem(name: &str) -> &str {
    name.rsplit_once('.').filter(|_| Format::of(name.as_ref()).is_some()).map_or(name, |(stem, _)| stem)
}
