//! A field's default, as the text that a descriptor holds.

use crate::{
    model::Scalar,
    read::protobuf::{
        parse,
        tree::{Constant, FieldType},
    },
};

pub fn read(bytes: &[u8], ty: &FieldType) -> Option<Constant> {
    let text = || str::from_utf8(bytes).ok();
    Some(match ty {
        FieldType::Scalar(Scalar::String) => Constant::Bytes(bytes.to_vec()),
        FieldType::Scalar(Scalar::Bytes) => Constant::Bytes(parse::unescape(text()?).ok()?),
        FieldType::Scalar(Scalar::Bool) => Constant::Bool(text()?.parse().ok()?),
        FieldType::Scalar(Scalar::Float) => Constant::Float(text()?.parse::<f32>().ok()?.into()),
        FieldType::Scalar(Scalar::Double) => Constant::Float(text()?.parse().ok()?),
        FieldType::Scalar(integer) => Constant::Integer(
            text()?.parse().ok().filter(|value| integer.range().is_some_and(|range| range.contains(value)))?,
        ),
        FieldType::Named(_) | FieldType::Group(_) => Constant::Word(text()?.to_owned()),
    })
}

pub fn write(default: &Constant, ty: &FieldType) -> Vec<u8> {
    let text = match (default, ty) {
        (Constant::Bytes(bytes), FieldType::Scalar(Scalar::String)) => return bytes.clone(),
        (Constant::Bytes(bytes), _) => bytes.iter().map(|byte| escape(*byte)).collect(),
        (Constant::Bool(value), _) => value.to_string(),
        (Constant::Integer(value), _) => value.to_string(),
        (Constant::Word(word), _) => word.clone(),
        (Constant::Float(value), _) if !value.is_finite() => value.to_string().to_lowercase(),
        // The usual number of digits if they read back the same, and else as many as always do.
        (Constant::Float(value), FieldType::Scalar(Scalar::Float)) => {
            Some(digits(*value, 6)).filter(|text| text.parse() == Ok(*value as f32)).unwrap_or(digits(*value, 9))
        }
        (Constant::Float(value), _) => {
            Some(digits(*value, 15)).filter(|text| text.parse() == Ok(*value)).unwrap_or(digits(*value, 17))
        }
    };
    text.into_bytes()
}

fn escape(byte: u8) -> String {
    match byte {
        b'\n' | b'\r' | b'\t' | b' '..=b'~' => byte.escape_ascii().to_string(),
        _ => format!("\\{byte:03o}"),
    }
}

/// A number with so many significant digits, as C's `%g` writes it.
fn digits(value: f64, count: usize) -> String {
    let trim = |text: &str| {
        if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.') } else { text }.to_owned()
    };
    let scientific = format!("{value:.0$e}", count - 1);
    let (mantissa, exponent) = scientific.split_once('e').unwrap_or_default();
    match exponent.parse::<isize>().unwrap_or_default() {
        exponent if (-4..count as isize).contains(&exponent) => {
            trim(&format!("{value:.0$}", (count - 1).saturating_add_signed(-exponent)))
        }
        exponent => format!("{}e{exponent:+03}", trim(mantissa)),
    }
}
