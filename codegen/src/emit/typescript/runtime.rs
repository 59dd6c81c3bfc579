//! Copies out the parts of the support code that a model needs.

use std::collections::BTreeSet;

use super::{
    print::{self, RUNTIME},
    scope::{has_envelope, is_message},
    syntax::{Code, text, ts},
};
use crate::{
    emit::{Files, HEADER},
    model::{Builtin, Kind},
    plan::Plan,
};

macro_rules! sources {
    ($($name:literal)*) => {
        [$(($name, include_str!(concat!("../../../runtime/typescript/src/runtime/", $name, ".ts")))),*]
    };
}

const SOURCES: &[(&str, &str)] = &sources!(
    "any" "containers" "context" "enums" "envelope" "error" "fields" "go-duration" "grpc" "json" "json-text"
    "kubernetes" "message" "objects" "protojson" "reader" "record" "rfc3339" "scalars" "struct" "time" "types" "union"
    "unknown" "well-known" "wire" "wire-fields" "wrappers" "writer"
);

/// What the entry point exports from each file. The rest is private to the support code.
const EXPORTS: &[(&str, &str)] = &[
    ("any", "*"),
    ("containers", "{ json, lazy, list, loose, map, nullable, tuple }"),
    ("context", "type { Codec, JsonOptions, Registry }"),
    ("enums", "{ closedEnum, enumName, openEnum, protoEnum }"),
    ("envelope", "*"),
    ("error", "*"),
    ("fields", "{ implicit, optional, required }"),
    ("grpc", "*"),
    ("json", "*"),
    ("kubernetes", "*"),
    ("message", "*"),
    ("objects", "{ withoutPrototype }"),
    ("protojson", "*"),
    ("reader", "{ append, decode, type Read, type Reader }"),
    ("record", "{ bare, kubernetesRecord, record }"),
    ("scalars", "{ boolean, bytes, double, float, int32, int64, integer, nothing, string, uint32, uint64 }"),
    ("struct", "*"),
    ("time", "*"),
    ("types", "*"),
    ("union", "{ tagged, union }"),
    ("unknown", "{ absent, markAbsent, type Unknown, unknownFields, wasAbsent }"),
    ("well-known", "*"),
    ("wire-fields", "*"),
    ("wrappers", "*"),
    ("writer", "{ type Bytes, encode, PACKED, type Write, type Writer }"),
];

pub fn files(plan: &Plan) -> Files {
    let mut pending = wanted(plan);
    let mut needed = BTreeSet::new();
    while let Some(name) = pending.pop() {
        if needed.insert(name) {
            let source = SOURCES.iter().filter(|(each, _)| *each == name).map(|(_, source)| source);
            pending.extend(source.flat_map(|source| imports(source)));
        }
    }
    let exports = EXPORTS.iter().filter(|(name, _)| needed.contains(name)).map(|(name, exported)| {
        ts!("export # from #;", Code::Template(exported, Vec::new()), text(&format!("./{name}.js")))
    });
    let index = (RUNTIME.to_owned(), print::file(RUNTIME, &[Code::Lines(exports.collect())]));
    let copies = SOURCES.iter().filter(|(name, _)| needed.contains(name));
    copies
        .map(|(name, source)| (format!("src/runtime/{name}.ts"), format!("// {HEADER}\n\n{source}")))
        .chain([index])
        .collect()
}

fn imports(source: &str) -> impl Iterator<Item = &str> {
    source.lines().filter_map(|line| line.split_once(" from \"./")?.1.strip_suffix(".js\";"))
}

/// The files that generated code calls into.
fn wanted(plan: &Plan) -> Vec<&'static str> {
    let mut names = BTreeSet::from(["enums", "json", "record", "union"]);
    names.extend((!plan.services.is_empty()).then_some("grpc"));
    for def in plan.all() {
        let has_proto = is_message(def) || def.proto_name.is_some();
        names.extend(["message", "protojson", "wire-fields"].into_iter().filter(|_| has_proto));
        names.extend(has_envelope(def).then_some("envelope"));
        if let Kind::Builtin(builtin) = def.kind {
            names.insert(home(*builtin));
        }
    }
    names.into_iter().collect()
}

fn home(builtin: Builtin) -> &'static str {
    match builtin {
        Builtin::IntOrString | Builtin::Quantity | Builtin::Time | Builtin::MicroTime => "kubernetes",
        Builtin::GoDuration | Builtin::RawExtension | Builtin::FieldsV1 => "kubernetes",
        Builtin::Any => "any",
        Builtin::Timestamp | Builtin::Duration => "time",
        Builtin::Struct | Builtin::Value | Builtin::ListValue | Builtin::NullValue => "struct",
        Builtin::Empty | Builtin::FieldMask => "well-known",
        Builtin::Wrapper(_) => "wrappers",
    }
}
