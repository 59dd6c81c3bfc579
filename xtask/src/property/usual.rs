//! The two things that Rust keeps from protobuf to protobuf and TypeScript cannot.
//!
//! - A builtin that TypeScript holds as its JSON value has nowhere to keep unknown fields, or which
//!   of its parts were there.
//! - JavaScript has one NaN.
//!
//! Bytes are rewritten without those before they are compared. Everything else must be the same.

use base64::{Engine, prelude::BASE64_STANDARD};
use prost::encoding::{DecodeContext, WireType, decode_key, decode_varint, skip_field};

use super::protobuf::{DELIMITED, FIXED32, File, Imported, Wire, record};

/// One field on the wire.
struct Part<'a> {
    number: u64,
    wire: u64,
    whole: &'a [u8],
    payload: &'a [u8],
}

/// The usual form of the base64 bytes of a named message, if they are well formed.
pub fn rewrite(files: &[File], name: &str, data: &str) -> Option<Vec<u8>> {
    let (package, name) = name.rsplit_once('.')?;
    let file = files.iter().find(|file| file.package == package)?;
    let index = file.messages.iter().position(|message| message.0 == name)?;
    value(file, Wire::Message(index), &BASE64_STANDARD.decode(data).ok()?)
}

fn value(file: &File, ty: Wire, bytes: &[u8]) -> Option<Vec<u8>> {
    match ty {
        Wire::Scalar(_) => Some(bytes.to_vec()),
        Wire::Float(wire) => Some(with_one_nan(wire, bytes)),
        Wire::Imported(imported) => builtin(imported, bytes),
        Wire::Message(index) => {
            each_payload(bytes, |part| match file.messages[index].1.iter().find(|field| field.number == part.number) {
                Some(field) if field.key.is_some() && part.wire == DELIMITED => {
                    each_payload(part.payload, |part| match part.number {
                        2 => known(file, field.value, part, false),
                        _ => Some(part.payload.to_vec()),
                    })
                }
                Some(field) if field.key.is_none() => known(file, field.value, part, field.is_list),
                _ => Some(part.payload.to_vec()),
            })
        }
    }
}

/// The payload of a declared field. With another wire type the field is unknown, and stays as it is.
fn known(file: &File, ty: Wire, part: &Part, may_be_packed: bool) -> Option<Vec<u8>> {
    let fits = match ty {
        Wire::Scalar(wire) | Wire::Float(wire) => part.wire == wire || (may_be_packed && part.wire == DELIMITED),
        Wire::Imported(_) | Wire::Message(_) => part.wire == DELIMITED,
    };
    if fits { value(file, ty, part.payload) } else { Some(part.payload.to_vec()) }
}

fn builtin((name, wires): Imported, bytes: &[u8]) -> Option<Vec<u8>> {
    let parts = parts(bytes)?;
    // `Value` has two more fields than are listed, and both are messages.
    let wire = |number: u64| wires.get(number as usize - 1).copied().unwrap_or(DELIMITED);
    let find = |number: u64| parts.iter().find(|part| part.number == number && part.wire == wire(number));
    let or = |number: u64, zero: &[u8]| find(number).map_or(zero, |part| part.whole).to_vec();
    let float = |part: &Part| record(part.number, part.wire, &with_one_nan(part.wire, part.payload));
    Some(match name {
        "apis.meta.v1.Time" | "apis.meta.v1.MicroTime" => match find(1).or(find(2)) {
            Some(_) => [or(1, b"\x08\0"), or(2, b"\x10\0")].concat(),
            None => Vec::new(),
        },
        "apis.meta.v1.Duration" => or(1, b"\x08\0"),
        "util.intstr.IntOrString" => [or(1, b"\x08\0"), or(2, b"\x10\0"), or(3, b"\x1a\0")].concat(),
        "api.resource.Quantity" => or(1, b"\x0a\x010"),
        "apis.meta.v1.FieldsV1" | "Int64Value" => or(1, b""),
        "FloatValue" => find(1).map(float).unwrap_or_default(),
        "Value" => match (2..=6).find_map(find) {
            Some(part) if part.number == 2 => float(part),
            Some(part) => part.whole.to_vec(),
            None => b"\x08\0".to_vec(),
        },
        _ => bytes.to_vec(),
    })
}

/// One float, or a packed list of them.
fn with_one_nan(wire: u64, bytes: &[u8]) -> Vec<u8> {
    let is_nan = |bytes: &[u8]| {
        bytes.try_into().is_ok_and(|bytes| f32::from_le_bytes(bytes).is_nan())
            || bytes.try_into().is_ok_and(|bytes| f64::from_le_bytes(bytes).is_nan())
    };
    let floats = bytes.chunks(if wire == FIXED32 { 4 } else { 8 });
    floats.flat_map(|float| if is_nan(float) { vec![0xff; float.len()] } else { float.to_vec() }).collect()
}

/// A message with each payload replaced. A field whose payload stays the same keeps its every byte.
fn each_payload(bytes: &[u8], replace: impl Fn(&Part) -> Option<Vec<u8>>) -> Option<Vec<u8>> {
    let mut result = Vec::new();
    for part in parts(bytes)? {
        let payload = replace(&part)?;
        result.extend(if payload == part.payload {
            part.whole.to_vec()
        } else {
            record(part.number, part.wire, &payload)
        });
    }
    Some(result)
}

fn parts(mut bytes: &[u8]) -> Option<Vec<Part<'_>>> {
    let mut parts = Vec::new();
    while !bytes.is_empty() {
        let start = bytes;
        let (number, wire): (u32, WireType) = decode_key(&mut bytes).ok()?;
        let mut payload = bytes;
        skip_field(wire, number, &mut bytes, DecodeContext::default()).ok()?;
        if wire as u64 == DELIMITED {
            decode_varint(&mut payload).ok()?;
        }
        let [whole, payload] = [start, payload].map(|from| &from[..from.len() - bytes.len()]);
        parts.push(Part { number: number.into(), wire: wire as u64, whole, payload });
    }
    Some(parts)
}
