//! The features of editions. proto2 and proto3 are two more sets of defaults.

use super::{item::Item, pool::Decl};
use crate::{diagnostic::Diagnostic, read::protobuf::tree::Edition};

/// The features in force at one declaration.
#[derive(Clone, Copy)]
pub struct Features {
    pub presence: FieldPresence,
    pub closed_enums: bool,
    pub packed: bool,
    pub delimited: bool,
    /// No two fields of a message may have one JSON name.
    pub distinct_json_names: bool,
    pub style: NamingStyle,
    pub exports: Exports,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FieldPresence {
    Explicit,
    Implicit,
    Required,
}

/// The rules that names must follow.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum NamingStyle {
    Legacy,
    Year2024,
    Year2026,
}

/// The types that other files may use, of those that are marked neither `local` nor `export`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exports {
    All,
    TopLevel,
    None,
    /// None, and a nested type may not be marked `export`.
    Strict,
}

const NAMES: [&str; 8] = [
    "field_presence",
    "enum_type",
    "repeated_field_encoding",
    "utf8_validation",
    "message_encoding",
    "json_format",
    "enforce_naming_style",
    "default_symbol_visibility",
];

impl Features {
    pub fn of(edition: Edition) -> Self {
        let (is_proto2, is_2024) = (edition == Edition::Proto2, edition >= Edition::Year2024);
        Self {
            presence: if edition == Edition::Proto3 { FieldPresence::Implicit } else { FieldPresence::Explicit },
            closed_enums: is_proto2,
            packed: !is_proto2,
            delimited: false,
            distinct_json_names: !is_proto2,
            style: match edition {
                Edition::Unstable => NamingStyle::Year2026,
                Edition::Year2024 => NamingStyle::Year2024,
                _ => NamingStyle::Legacy,
            },
            exports: if is_2024 { Exports::TopLevel } else { Exports::All },
        }
    }

    /// Applies one feature's value. No two features have a value of the same name.
    fn set(&mut self, value: &str) -> Option<()> {
        match value {
            "EXPLICIT" => self.presence = FieldPresence::Explicit,
            "IMPLICIT" => self.presence = FieldPresence::Implicit,
            "LEGACY_REQUIRED" => self.presence = FieldPresence::Required,
            "OPEN" | "CLOSED" => self.closed_enums = value == "CLOSED",
            "PACKED" | "EXPANDED" => self.packed = value == "PACKED",
            // A Rust string must be UTF-8, so strings are checked either way.
            "VERIFY" | "NONE" => {}
            "LENGTH_PREFIXED" | "DELIMITED" => self.delimited = value == "DELIMITED",
            "ALLOW" | "LEGACY_BEST_EFFORT" => self.distinct_json_names = value == "ALLOW",
            "STYLE_LEGACY" => self.style = NamingStyle::Legacy,
            "STYLE2024" => self.style = NamingStyle::Year2024,
            "STYLE2026" => self.style = NamingStyle::Year2026,
            "EXPORT_ALL" => self.exports = Exports::All,
            "EXPORT_TOP_LEVEL" => self.exports = Exports::TopLevel,
            "LOCAL_ALL" => self.exports = Exports::None,
            "STRICT" => self.exports = Exports::Strict,
            _ => return None,
        }
        Some(())
    }
}

/// What an item inherits, with its own changes. The items around it must have been resolved.
pub fn resolve(item: Item<'_>) -> Result<Features, Diagnostic> {
    let mut features = match item.decl() {
        Decl::File(file) => Features::of(file.edition),
        _ => item.as_field().and_then(|field| field.oneof()).unwrap_or(item.parent()).features(),
    };
    if !item.options().has("features") {
        return Ok(features);
    }
    let at = item.option_at("features");
    if !item.edition().has_features() {
        return Err(item.error_at(at, "only editions have features", r#"start the file with `edition = "2023";`"#));
    }
    for own in item.options().messages("features") {
        for name in NAMES.into_iter().filter(|name| own.has(name)) {
            if own.word(name).and_then(|value| features.set(value)).is_none() {
                return Err(item.error_at(at, format!("the feature `{name}` has no known value"), "choose another"));
            }
        }
    }
    Ok(features)
}
