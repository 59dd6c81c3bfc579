//! Copies out the parts of the support code that a model needs.

use std::collections::BTreeSet;

use include_dir::{Dir, include_dir};

use super::{
    print::{self, RUNTIME},
    scope::{has_envelope, is_message},
    syntax::{Code, text, ts},
    validate::has_pattern,
};
use crate::{
    emit::{Files, support_file},
    model::{Builtin, Digits, Kind, Shape},
    plan::Plan,
};

static SUPPORT: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/runtime/typescript/src/runtime");

/// Support files that are shipped together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    /// What every JSON codec needs.
    Json,
    Enums,
    Unions,
    /// Integers that JSON spells as strings.
    Quoted,
    Patterns,
    Validate,
    /// What an API server checks in a custom resource, but for CEL rules.
    Server,
    Cel,
    /// Reading and writing protobuf's bytes.
    Bytes,
    /// Generated messages, and their ProtoJSON.
    Messages,
    WireEnums,
    Grpc,
    Envelope,
    Resource,
    Rfc3339,
    Raw,
    Kubernetes,
    Any,
    Time,
    Struct,
    WellKnown,
    Wrappers,
}

impl Part {
    /// The parts that its files import, besides [`Self::Json`]. A test compares this with the files.
    fn imports(self) -> &'static [Self] {
        match self {
            Self::Json | Self::Resource | Self::Validate | Self::Bytes | Self::Rfc3339 => &[],
            Self::Enums | Self::Unions | Self::Quoted | Self::Patterns => &[],
            Self::Messages => &[Self::Bytes, Self::Quoted],
            Self::WireEnums => &[Self::Bytes, Self::Enums],
            Self::Raw | Self::Grpc | Self::Envelope => &[Self::Bytes],
            Self::Kubernetes => &[Self::Raw, Self::Rfc3339],
            Self::Time => &[Self::Bytes, Self::Rfc3339],
            Self::Struct | Self::WellKnown | Self::Wrappers => &[Self::Messages],
            Self::Server => &[Self::Validate, Self::Rfc3339],
            Self::Cel => &[Self::Server, Self::Kubernetes],
            Self::Any => &[Self::Time, Self::Struct, Self::WellKnown, Self::Wrappers],
        }
    }

    fn of(builtin: Builtin) -> Self {
        match builtin {
            Builtin::IntOrString | Builtin::Quantity | Builtin::Time | Builtin::MicroTime => Self::Kubernetes,
            Builtin::GoDuration | Builtin::RawExtension | Builtin::FieldsV1 => Self::Kubernetes,
            Builtin::Any => Self::Any,
            Builtin::Timestamp | Builtin::Duration => Self::Time,
            Builtin::Struct | Builtin::Value | Builtin::ListValue | Builtin::NullValue => Self::Struct,
            Builtin::Empty | Builtin::FieldMask => Self::WellKnown,
            Builtin::Wrapper(_) => Self::Wrappers,
        }
    }
}

/// Each support file, its part, and what the entry point exports from it.
const FILES: &[(&str, Part, Option<&str>)] = &[
    ("amount", Part::Kubernetes, None),
    ("any", Part::Any, Some("*")),
    ("build", Part::Messages, Some("*")),
    ("containers", Part::Json, Some("{ json, lazy, list, loose, map, nullable, tuple }")),
    ("context", Part::Json, Some("type { Codec, JsonOptions, Registry }")),
    ("enums", Part::Enums, Some("{ closedEnum, enumName, openEnum, protoEnum }")),
    ("envelope", Part::Envelope, Some("*")),
    ("error", Part::Json, Some("*")),
    ("field-set", Part::Raw, None),
    ("fields", Part::Json, Some("{ implicit, optional, required }")),
    ("go-duration", Part::Kubernetes, None),
    ("grpc", Part::Grpc, Some("*")),
    ("json", Part::Json, Some("*")),
    ("json-text", Part::Json, None),
    ("kubernetes", Part::Kubernetes, Some("*")),
    ("kubernetes-time", Part::Kubernetes, Some("*")),
    ("message", Part::Messages, Some("*")),
    ("nulls", Part::Json, None),
    ("objects", Part::Json, Some("{ withoutPrototype }")),
    ("pattern", Part::Patterns, Some("{ matcher }")),
    ("pattern-steps", Part::Patterns, None),
    ("protojson", Part::Messages, Some("*")),
    ("quoted", Part::Quoted, Some("{ quotable, quoted }")),
    ("raw", Part::Raw, Some("*")),
    ("quantity", Part::Kubernetes, Some("*")),
    ("reader", Part::Bytes, Some("{ append, decode, type Read, type Reader, reopen }")),
    ("record", Part::Json, Some("{ bare, kubernetesRecord, record }")),
    ("resource", Part::Resource, Some("{ decoded, resource, withKind }")),
    ("rfc3339", Part::Rfc3339, None),
    (
        "scalars",
        Part::Json,
        Some("{ boolean, bytes, double, float, int32, int64, integer, nothing, string, uint32, uint64 }"),
    ),
    ("server/address", Part::Server, None),
    ("server/cel/collections", Part::Cel, None),
    ("server/cel/library", Part::Cel, None),
    ("server/cel/network", Part::Cel, None),
    ("server/cel/rules", Part::Cel, None),
    ("server/cel/text", Part::Cel, None),
    ("server/cel/values", Part::Cel, None),
    ("server/cel/versions", Part::Cel, None),
    ("server/checks", Part::Server, None),
    ("server/formats", Part::Server, None),
    ("server/names", Part::Server, None),
    ("server/prepare", Part::Server, None),
    ("server/structure", Part::Server, None),
    ("server/url", Part::Server, None),
    ("server/verdict", Part::Server, None),
    ("struct", Part::Struct, Some("*")),
    ("time", Part::Time, Some("*")),
    ("types", Part::Json, Some("*")),
    ("union", Part::Unions, Some("{ tagged, union }")),
    ("unknown", Part::Json, Some("{ absent, markAbsent, type Unknown, unknownFields, wasAbsent }")),
    ("validate", Part::Validate, None),
    ("validate-standard", Part::Validate, None),
    ("validate-walk", Part::Validate, None),
    ("well-known", Part::WellKnown, Some("*")),
    ("wire", Part::Bytes, Some("{ FIXED32, FIXED64, LENGTH, VARINT }")),
    ("wire-enums", Part::WireEnums, Some("*")),
    ("wire-fields", Part::Messages, Some("*")),
    ("wrappers", Part::Wrappers, Some("*")),
    ("writer", Part::Bytes, Some("{ type Bytes, encode, PACKED, type Write, type Writer }")),
];

pub fn files(plan: &Plan) -> Files {
    let mut parts = with_imports(wanted(plan));
    if !plan.layout.project.trims_support {
        parts.extend([Part::Enums, Part::Unions, Part::Quoted]);
        parts.extend(parts.contains(&Part::Messages).then_some(Part::WireEnums));
    }
    let needed = FILES.iter().filter(|(_, part, _)| parts.contains(part));
    let exports = needed.clone().filter_map(|(name, _, exported)| {
        Some(ts!("export # from #;", Code::Template((*exported)?, Vec::new()), text(&format!("./{name}.js"))))
    });
    let index = (RUNTIME.to_owned(), print::file(RUNTIME, &[Code::Lines(exports.collect())]));
    needed.map(|(name, ..)| (format!("src/runtime/{name}.ts"), support_file(source(name)))).chain([index]).collect()
}

fn source(name: &str) -> &'static str {
    SUPPORT.get_file(format!("{name}.ts")).and_then(|file| file.contents_utf8()).expect("each listed file exists")
}

/// The parts that generated code calls into.
fn wanted(plan: &Plan) -> Vec<Part> {
    let mut parts = Vec::new();
    parts.extend((!plan.rules.is_empty()).then_some(Part::Validate));
    parts.extend(plan.has_server_rules().then_some(Part::Server));
    parts.extend(plan.has_cel_rules().then_some(Part::Cel));
    parts.extend((!plan.services.is_empty()).then_some(Part::Grpc));
    parts.extend((plan.has_member_patterns() || plan.rules.values().any(has_pattern)).then_some(Part::Patterns));
    for def in plan.all() {
        parts.extend((is_message(def) || def.proto_name.is_some()).then_some(Part::Messages));
        parts.extend(def.holds_json_text().then_some(Part::Raw));
        parts.extend(def.stated_kind().map(|_| Part::Resource));
        parts.extend(has_envelope(def).then_some(Part::Envelope));
        match def.kind {
            Kind::Builtin(builtin) => parts.push(Part::of(*builtin)),
            Kind::Enum(values) => parts.push(if values.is_numbered() { Part::WireEnums } else { Part::Enums }),
            Kind::Union(_) => parts.push(Part::Unions),
            Kind::Record(record) => {
                parts.extend((record.shape == Shape::Choice).then_some(Part::Unions));
                let is_quoted = record.fields.iter().any(|field| record.digits(field) != Digits::Number);
                parts.extend(is_quoted.then_some(Part::Quoted));
            }
            Kind::Alias(_) => {}
        }
    }
    parts
}

fn with_imports(mut pending: Vec<Part>) -> BTreeSet<Part> {
    let mut parts = BTreeSet::from([Part::Json]);
    while let Some(part) = pending.pop() {
        if parts.insert(part) {
            pending.extend(part.imports());
        }
    }
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_support_file_is_listed() {
        let (mut folders, mut on_disk) = (vec![&SUPPORT], BTreeSet::new());
        while let Some(folder) = folders.pop() {
            on_disk.extend(folder.files().map(|file| file.path().display().to_string()));
            folders.extend(folder.dirs());
        }
        assert_eq!(FILES.iter().map(|(name, ..)| format!("{name}.ts")).collect::<BTreeSet<_>>(), on_disk);
    }

    #[test]
    fn a_file_imports_only_what_is_shipped_with_it() {
        for (name, part, _) in FILES {
            let parts = with_imports(vec![*part]);
            for (other, _, _) in FILES.iter().filter(|(_, part, _)| !parts.contains(part)) {
                assert!(!source(name).contains(&format!("./{other}.js\"")), "{name} imports {other}");
            }
        }
    }
}
