//! Random .proto files, and random bytes for their messages.

use base64::{Engine, prelude::BASE64_STANDARD};
use fastrand::Rng;
use prost::encoding::encode_varint;

use super::text::{self, pick};

/// Declarations of the Kubernetes types that have codecs of their own.
pub const IMPORTS: [(&str, &str); 3] = [
    (
        "meta.proto",
        "syntax = 'proto2'; package k8s.io.apimachinery.pkg.apis.meta.v1;
      message Time { optional int64 seconds = 1; optional int32 nanos = 2; }
      message MicroTime { optional int64 seconds = 1; optional int32 nanos = 2; }
      message Duration { optional int64 duration = 1; }
      message FieldsV1 { optional bytes Raw = 1; }",
    ),
    (
        "intstr.proto",
        "syntax = 'proto2'; package k8s.io.apimachinery.pkg.util.intstr;
      message IntOrString { optional int64 type = 1; optional int32 intVal = 2; optional string strVal = 3; }",
    ),
    (
        "resource.proto",
        "syntax = 'proto2'; package k8s.io.apimachinery.pkg.api.resource;
      message Quantity { optional string string = 1; }",
    ),
];

const VARINT: u64 = 0;
const FIXED64: u64 = 1;
pub const DELIMITED: u64 = 2;
pub const FIXED32: u64 = 5;

/// The first ten can be map keys.
const SCALARS: [(&str, u64); 15] = [
    ("int32", VARINT),
    ("int64", VARINT),
    ("uint32", VARINT),
    ("uint64", VARINT),
    ("sint32", VARINT),
    ("sint64", VARINT),
    ("bool", VARINT),
    ("string", DELIMITED),
    ("fixed32", FIXED32),
    ("sfixed64", FIXED64),
    ("sfixed32", FIXED32),
    ("fixed64", FIXED64),
    ("float", FIXED32),
    ("double", FIXED64),
    ("bytes", DELIMITED),
];

/// Imported messages, each with the wire types of its fields from 1 up.
pub type Imported = (&'static str, &'static [u64]);

const WELL_KNOWN: [Imported; 7] = [
    ("Timestamp", &[VARINT, VARINT]),
    ("Duration", &[VARINT, VARINT]),
    ("Int64Value", &[VARINT]),
    ("FloatValue", &[FIXED32]),
    ("FieldMask", &[DELIMITED]),
    ("Value", &[VARINT, FIXED64, DELIMITED, VARINT]),
    ("Empty", &[]),
];

const KUBERNETES: [Imported; 6] = [
    ("apis.meta.v1.Time", &[VARINT, VARINT]),
    ("apis.meta.v1.MicroTime", &[VARINT, VARINT]),
    ("apis.meta.v1.Duration", &[VARINT]),
    ("apis.meta.v1.FieldsV1", &[DELIMITED]),
    ("util.intstr.IntOrString", &[VARINT, VARINT, DELIMITED]),
    ("api.resource.Quantity", &[DELIMITED]),
];

const FIELDS: [&str; 14] = [
    "type",
    "self",
    "constructor",
    "unknown",
    "value",
    "length",
    "default",
    "clear",
    "encode",
    "to_string",
    "reader",
    "key",
    "x_1",
    "match",
];

pub struct File {
    pub package: &'static str,
    is_proto3: bool,
    pub messages: Vec<(&'static str, Vec<Field>)>,
}

pub struct Field {
    /// Its line in the file.
    text: String,
    pub number: u64,
    pub is_list: bool,
    pub key: Option<u64>,
    pub value: Wire,
}

#[derive(Clone, Copy)]
pub enum Wire {
    Scalar(u64),
    Float(u64),
    Imported(Imported),
    Message(usize),
}

/// A file for each syntax, and one that speaks Kubernetes JSON.
pub fn files(rng: &mut Rng) -> [File; 3] {
    [("value.two", false), ("reader.three", true), ("k8s.io.api.random.v1", false)].map(|(package, is_proto3)| {
        let mut file = File {
            package,
            is_proto3,
            messages: text::type_names(rng, 4).into_iter().map(|name| (name, Vec::new())).collect(),
        };
        for index in 0..file.messages.len() {
            let mut numbers = rng.choose_multiple([1, 2, 3, 4, 5, 15, 16, 2047, 2048, 536_870_911], 8);
            rng.shuffle(&mut numbers);
            let names = rng.choose_multiple(FIELDS, 8).into_iter().zip(numbers).enumerate();
            file.messages[index].1 =
                names.map(|(place, (name, number))| file.field(rng, name, number, place >= 6)).collect();
        }
        file
    })
}

impl File {
    pub fn name(&self) -> String {
        format!("{}.proto", self.package.replace('.', "_"))
    }

    pub fn text(&self) -> String {
        let well_known = ["timestamp", "duration", "wrappers", "field_mask", "struct", "empty"]
            .map(|name| format!("google/protobuf/{name}.proto"));
        let imports = well_known.iter().map(String::as_str).chain(IMPORTS.map(|(name, _)| name));
        let mut text = format!("syntax = 'proto{}';\npackage {};\n", 2 + u8::from(self.is_proto3), self.package);
        text.extend(imports.map(|name| format!("import '{name}';\n")));
        text += "enum Level { LEVEL_NONE = 0; LEVEL_1 = 1; SELF = -1; }\n";
        for (name, fields) in &self.messages {
            let lines: Vec<&str> = fields.iter().map(|field| field.text.as_str()).collect();
            text +=
                &format!("message {name} {{\n{}oneof choice {{\n{}}}\n}}\n", lines[..6].concat(), lines[6..].concat());
        }
        text
    }

    /// A message's name, and base64 bytes for it that are often right and often just not.
    pub fn sample(&self, rng: &mut Rng) -> (String, String) {
        let index = rng.usize(..self.messages.len());
        let mut bytes = self.message(rng, index, 3);
        if !bytes.is_empty() {
            let at = rng.usize(..bytes.len());
            match rng.u8(..10) {
                0 => bytes.truncate(at),
                1 => bytes[at] = rng.u8(..),
                2 => bytes[at] ^= 1 << rng.u8(..8),
                3 => rng.fill(&mut bytes[at..]),
                _ => {}
            }
        }
        (format!("{}.{}", self.package, self.messages[index].0), BASE64_STANDARD.encode(bytes))
    }

    fn field(&self, rng: &mut Rng, name: &str, number: u64, in_oneof: bool) -> Field {
        let imported = |prefix: &str, which: Imported| (format!("{prefix}.{}", which.0), Wire::Imported(which));
        let (ty, value) = match (rng.u8(..10), rng.usize(..self.messages.len()), pick(rng, &SCALARS)) {
            (0, ..) => ("Level".to_owned(), Wire::Scalar(VARINT)),
            (1 | 2, index, _) => (self.messages[index].0.to_owned(), Wire::Message(index)),
            (3..=5, ..) if self.package.starts_with("k8s") => {
                imported(".k8s.io.apimachinery.pkg", pick(rng, &KUBERNETES))
            }
            (3 | 4, ..) => imported(".google.protobuf", pick(rng, &WELL_KNOWN)),
            (.., (name @ ("float" | "double"), wire)) => (name.to_owned(), Wire::Float(wire)),
            (.., (name, wire)) => (name.to_owned(), Wire::Scalar(wire)),
        };
        let (mut key, mut option) = (None, "");
        let ty = match rng.u8(..12) {
            _ if in_oneof => ty,
            0 | 1 => {
                let (name, wire) = pick(rng, &SCALARS[..10]);
                key = Some(wire);
                format!("map<{name}, {ty}>")
            }
            2..=4 => {
                if matches!(value, Wire::Scalar(wire) | Wire::Float(wire) if wire != DELIMITED) {
                    option = pick(rng, &["", " [packed = true]", " [packed = false]", " [deprecated = true]"]);
                }
                format!("repeated {ty}")
            }
            5 if !self.is_proto3 => format!("required {ty}"),
            5..=9 if self.is_proto3 => ty,
            6..=8 => {
                option = pick(rng, defaults(&ty));
                format!("optional {ty}")
            }
            _ => format!("optional {ty}"),
        };
        let comment = text::prose(rng).replace(['\n', '\r'], "\n//");
        Field {
            is_list: ty.starts_with("repeated"),
            text: format!("//{comment}\n{ty} {name} = {number}{option};\n"),
            number,
            key,
            value,
        }
    }

    fn message(&self, rng: &mut Rng, index: usize, depth: usize) -> Vec<u8> {
        let mut parts = Vec::new();
        for field in &self.messages[index].1 {
            let usual = usize::from(field.text.contains("\nrequired"));
            for _ in 0..pick(rng, &[usual, usual, usual, 1, 1, 2]) {
                let (mut wire, mut bytes) = self.value(rng, field.value, depth);
                if let Some(key) = field.key {
                    let entry = [record(1, key, &scalar(rng, key)), record(2, wire, &bytes)];
                    (wire, bytes) = (DELIMITED, entry.into_iter().filter(|_| rng.u8(..8) > 0).flatten().collect());
                } else if field.is_list && wire != DELIMITED && rng.bool() {
                    (wire, bytes) = (DELIMITED, [bytes, scalar(rng, wire)].concat());
                }
                parts.push(record(field.number, wire, &bytes));
            }
        }
        if rng.u8(..5) == 0 {
            let wire = pick(rng, &[VARINT, FIXED64, DELIMITED, FIXED32]);
            parts.push(record(99, wire, &scalar(rng, wire)));
        }
        rng.shuffle(&mut parts);
        parts.concat()
    }

    fn value(&self, rng: &mut Rng, value: Wire, depth: usize) -> (u64, Vec<u8>) {
        match value {
            Wire::Scalar(wire) | Wire::Float(wire) => (wire, scalar(rng, wire)),
            Wire::Message(_) if depth == 0 => (DELIMITED, Vec::new()),
            Wire::Message(index) => (DELIMITED, self.message(rng, index, depth - 1)),
            Wire::Imported((_, fields)) => {
                let mut bytes = Vec::new();
                for (number, &wire) in (1..).zip(fields) {
                    if rng.u8(..4) > 0 {
                        bytes.extend(record(number, wire, &scalar(rng, wire)));
                    }
                }
                (DELIMITED, bytes)
            }
        }
    }
}

/// Options that give a proto2 field a default which is hard to spell in Rust or TypeScript.
fn defaults(ty: &str) -> &'static [&'static str] {
    match ty {
        "int32" | "sint32" | "sfixed32" => &[" [default = -2147483648]"],
        "int64" | "sint64" | "sfixed64" => &[" [default = -9223372036854775808]", " [default = 0]"],
        "uint32" | "fixed32" => &[" [default = 0xffffffff]"],
        "uint64" | "fixed64" => &[" [default = 18446744073709551615]"],
        "float" | "double" => &[" [default = -inf]", " [default = nan]", " [default = -0.0]", " [default = 3e38]"],
        "bool" => &[" [default = true]"],
        "string" => &[r#" [default = "*/`${x}\"\\\n\0\u202e"]"#],
        "bytes" => &[r#" [default = "\377\0\""]"#],
        "Level" => &[" [default = SELF]"],
        _ => &[""],
    }
}

pub fn record(number: u64, wire: u64, payload: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    encode_varint(number << 3 | wire, &mut bytes);
    if wire == DELIMITED {
        encode_varint(payload.len() as u64, &mut bytes);
    }
    [&bytes, payload].concat()
}

fn scalar(rng: &mut Rng, wire: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    match wire {
        VARINT => {
            encode_varint(pick(rng, &[0, 0, 1, 1, 2, 300, 1_500_000_000, 1 << 32, (1 << 53) + 1, u64::MAX]), &mut bytes)
        }
        FIXED64 => bytes.extend(pick(rng, &[0.0, -0.0, 0.1, 1e21, 1e300, f64::NEG_INFINITY, f64::NAN]).to_le_bytes()),
        FIXED32 => bytes.extend(pick(rng, &[0.0, -0.0, 0.1, 3e38, f32::INFINITY]).to_le_bytes()),
        _ => bytes.extend(
            pick(rng, &["", "a", "1Gi", "1.0", "null", "__proto__", "\u{feff}é", "\u{ffff}", "\u{1F600}", "{\"a\":1}"])
                .bytes(),
        ),
    }
    bytes
}
