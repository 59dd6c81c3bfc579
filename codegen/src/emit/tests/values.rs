//! The values that samples are built from, each with its protobuf bytes.
//!
//! These are worked out here from the wire format's definition. Nothing in this file is shared
//! with the emitters or the support code, so that a mistake there cannot hide a mistake here.

use prost::encoding::encode_varint;
use serde_json::{Value, json};

use crate::model::{Builtin, Cases, Enum, Field, Literals, Presence, Scalar, Type, WirePresence};

const VARINT: u8 = 0;
const FIXED64: u8 = 1;
const DELIMITED: u8 = 2;
const FIXED32: u8 = 5;

/// One value, in both formats.
pub struct LeafValue {
    pub json: Value,
    /// Its wire type, and its bytes with no tag or length.
    pub wire: Option<(u8, Vec<u8>)>,
    /// A field with no presence leaves it out.
    pub zero: bool,
    /// It is JSON held as text, which can be any value, whatever its schema says.
    pub raw: bool,
}

fn leaf(json: impl Into<Value>, wire_type: u8, bytes: impl Into<Vec<u8>>) -> LeafValue {
    LeafValue { json: json.into(), wire: Some((wire_type, bytes.into())), zero: false, raw: false }
}

/// Values that only JSON has.
pub fn json_only(values: impl IntoIterator<Item = Value>) -> Vec<LeafValue> {
    values.into_iter().map(|json| LeafValue { json, wire: None, zero: false, raw: false }).collect()
}

pub fn varint(number: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    encode_varint(number, &mut bytes);
    bytes
}

/// A whole field, with its tag and any length.
pub fn field(number: u8, wire_type: u8, bytes: &[u8]) -> Vec<u8> {
    let length = if wire_type == DELIMITED { varint(bytes.len() as u64) } else { Vec::new() };
    [&[number << 3 | wire_type], length.as_slice(), bytes].concat()
}

pub fn text_field(number: u8, text: impl AsRef<[u8]>) -> Vec<u8> {
    field(number, DELIMITED, text.as_ref())
}

fn number_field(number: u8, value: i64) -> Vec<u8> {
    field(number, VARINT, &varint(value as u64))
}

/// A scalar's edge cases, in the order in which map keys are written.
pub fn scalar(scalar: Scalar, canonical: bool) -> Vec<LeafValue> {
    use Scalar::*;
    let integers = |values: &[i128]| values.iter().map(|value| integer(scalar, *value, canonical)).collect();
    let mut leaves: Vec<LeafValue> = match scalar {
        Bool => vec![leaf(false, VARINT, [0]), leaf(true, VARINT, [1])],
        String => ["", "__proto__", "a \"b\"\n\\/~", "text", "é\u{fffd}", "é😀"]
            .map(|text| leaf(text, DELIMITED, text))
            .into(),
        DateTime => ["", "2024-05-01T14:00:00.50+02:00"].map(|text| leaf(text, DELIMITED, text)).into(),
        Bytes => vec![
            leaf("", DELIMITED, []),
            leaf("AA==", DELIMITED, [0]),
            leaf("+/+A/w==", DELIMITED, [251, 255, 128, 255]),
        ],
        RawJson => [json!({ "a": [1] }), json!("text"), json!(-1.5), json!(false), json!([]), json!(null)]
            .map(|value| LeafValue { raw: true, ..leaf(value.clone(), DELIMITED, value.to_string()) })
            .into(),
        NumberText => [json!(-0.25), json!(0), json!(300), json!(1_i64 << 40)]
            .map(|value| leaf(value.clone(), DELIMITED, value.to_string()))
            .into(),
        Integer => integers(&[1 - (1 << 53), -1, 0, 300, (1 << 53) - 1]),
        Int32 | Sint32 | Sfixed32 => integers(&[i32::MIN.into(), -1, 0, 300, i32::MAX.into()]),
        Uint32 | Fixed32 => integers(&[0, 300, u32::MAX.into()]),
        Int64 | Sint64 | Sfixed64 => integers(&[i64::MIN.into(), -1, 0, 300, (1 << 53) + 1, i64::MAX.into()]),
        Uint64 | Fixed64 => integers(&[0, 300, (1 << 53) + 1, u64::MAX.into()]),
        Float => [-0.25, 0.0, 1.5].map(|number: f32| leaf(number, FIXED32, number.to_le_bytes())).into(),
        Double => [-0.1, 0.0, 2.5e-300, 1234.5].map(|number: f64| leaf(number, FIXED64, number.to_le_bytes())).into(),
    };
    match scalar {
        Float if canonical => leaves.push(leaf("Infinity", FIXED32, f32::INFINITY.to_le_bytes())),
        Double if canonical => leaves.push(leaf("-Infinity", FIXED64, f64::NEG_INFINITY.to_le_bytes())),
        _ => {}
    }
    for leaf in leaves.iter_mut().filter(|leaf| !leaf.raw) {
        leaf.zero = leaf.json == "" || leaf.json == "0" || leaf.json == false || leaf.json.as_f64() == Some(0.0);
    }
    leaves
}

/// Whether ProtoJSON spells some of a scalar's values differently.
pub fn has_canonical_spelling(scalar: Scalar) -> bool {
    scalar.is_64_bit() || scalar.is_float()
}

fn integer(scalar: Scalar, value: i128, canonical: bool) -> LeafValue {
    let json = match u64::try_from(value) {
        _ if canonical && has_canonical_spelling(scalar) => json!(value.to_string()),
        Ok(value) => json!(value),
        Err(_) => json!(value as i64),
    };
    match scalar {
        Scalar::Sint32 | Scalar::Sint64 => leaf(json, VARINT, varint((value << 1 ^ value >> 127) as u64)),
        Scalar::Fixed32 | Scalar::Sfixed32 => leaf(json, FIXED32, (value as u32).to_le_bytes()),
        Scalar::Fixed64 | Scalar::Sfixed64 => leaf(json, FIXED64, (value as u64).to_le_bytes()),
        _ => leaf(json, VARINT, varint(value as u64)),
    }
}

/// What a field of a choice holds on the wire while another case, at `position`, is in use.
pub fn beside(choice: &Cases<'_>, position: usize, field: &Field) -> Option<LeafValue> {
    let Type::Scalar(ty) = field.ty else { return None };
    let is = |other: Option<&Field>| other.is_some_and(|other| other.name == field.name);
    let value = match field.presence {
        _ if is(choice.flag) => leaf(true, VARINT, [1]),
        _ if is(choice.selector) => LeafValue { zero: position == 0, ..integer(ty, position as i128, false) },
        Presence::Required => scalar(ty, false).into_iter().find(|each| each.zero)?,
        Presence::Optional | Presence::Implicit => return None,
    };
    (!value.zero || field.wire_presence() != Some(WirePresence::SkipsZero)).then_some(value)
}

pub fn enumeration(enumeration: &Enum) -> Vec<LeafValue> {
    let each = enumeration.values.iter().map(|value| match value.number {
        Some(number) => LeafValue { zero: number == 0, ..leaf(&*value.name, VARINT, varint(i64::from(number) as u64)) },
        None if enumeration.of != Literals::String => {
            LeafValue { wire: None, ..leaf(enumeration.json(value), VARINT, []) }
        }
        None => leaf(&*value.name, DELIMITED, &*value.name),
    });
    each.collect()
}

pub fn builtin(builtin: Builtin) -> Vec<LeafValue> {
    let message = |json: Value, fields: &[Vec<u8>]| leaf(json, DELIMITED, fields.concat());
    let instant = |text: &str, nanos| message(json!(text), &[number_field(1, 1_000_000_000), number_field(2, nanos)]);
    let (text, truth) = (text_field(3, "a"), number_field(4, 1));
    match builtin {
        Builtin::IntOrString => vec![
            message(json!(-80), &[number_field(1, 0), number_field(2, -80), text_field(3, "")]),
            message(json!("80"), &[number_field(1, 1), number_field(2, 0), text_field(3, "80")]),
        ],
        Builtin::Quantity => ["500m", "1.50Gi"].map(|text| message(json!(text), &[text_field(1, text)])).into(),
        Builtin::Time => {
            vec![instant("2001-09-09T01:46:40Z", 0), LeafValue { zero: true, ..message(Value::Null, &[]) }]
        }
        Builtin::MicroTime => vec![instant("2001-09-09T01:46:40.000123Z", 123_000)],
        Builtin::GoDuration => vec![message(json!("1m30s"), &[number_field(1, 90_000_000_000)])],
        Builtin::RawExtension | Builtin::FieldsV1 => {
            vec![message(json!({ "a": [1] }), &[text_field(1, r#"{"a":[1]}"#)])]
        }
        Builtin::Any | Builtin::Empty => vec![message(json!({}), &[])],
        Builtin::Timestamp => {
            vec![message(json!("1970-01-01T00:00:00Z"), &[]), instant("2001-09-09T01:46:40.000000005Z", 5)]
        }
        Builtin::Duration => {
            vec![
                message(json!("0s"), &[]),
                message(json!("-1.500s"), &[number_field(1, -1), number_field(2, -500_000_000)]),
            ]
        }
        Builtin::FieldMask => vec![message(json!("a.bC,d"), &[text_field(1, "a.b_c"), text_field(1, "d")])],
        Builtin::Struct => {
            let entry = [text_field(1, "key"), text_field(2, text)].concat();
            vec![message(json!({}), &[]), message(json!({ "key": "a" }), &[text_field(1, entry)])]
        }
        Builtin::Value => {
            vec![
                message(json!("a"), &[text]),
                message(json!(true), &[truth]),
                message(Value::Null, &[number_field(1, 0)]),
            ]
        }
        Builtin::ListValue => {
            vec![message(json!([]), &[]), message(json!(["a", true]), &[text_field(1, text), text_field(1, truth)])]
        }
        Builtin::NullValue => vec![LeafValue { zero: true, ..leaf(Value::Null, VARINT, [0]) }],
        Builtin::Wrapper(inner) => {
            let wrap = |LeafValue { json, wire, zero, .. }| {
                message(json, wire.filter(|_| !zero).map(|(wire_type, bytes)| field(1, wire_type, &bytes)).as_slice())
            };
            scalar(inner, true).into_iter().map(wrap).collect()
        }
    }
}
