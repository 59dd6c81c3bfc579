//! Edits after which old data still round-trips, and may mean something else: a moved enum alias, or a reserved
//! number that is used again.
//!
//! The data is converted to the other format by old and by new code. It has changed its meaning exactly if they differ.

use anyhow::{Result, ensure};
use base64::{Engine, prelude::BASE64_STANDARD};
use fastrand::Rng;
use serde_json::{Value, json};

use super::{Edit, edits::Side};
use crate::driver::Driver;

/// The kinds of edit take turns, and each is harmful every other time.
pub fn edit(rng: &mut Rng, index: usize) -> [Side; 2] {
    let (number, is_harmful) = (rng.u8(2..8), index.is_multiple_of(2));
    let other = number + rng.u8(1..8);
    let (taken, reserved) = if is_harmful { (number, String::new()) } else { (other, format!("reserved {number};")) };
    let with_enum = |values: String| format!("enum Kind {{ ZERO = 0; {values} }} Kind kind = 1;");
    let on_wire = |bytes: [u8; 2]| json!({ "from": "proto", "to": "json", "data": BASE64_STANDARD.encode(bytes) });
    let (definitions, request) = match index % 3 {
        0 => {
            let values = format!("option allow_alias = true; ONE = {number}; TWO = {other};");
            let new =
                if is_harmful { format!("ALIAS = {other};") } else { format!("ALIAS = {number}; MORE = {other};") };
            (
                [format!("ALIAS = {number};"), new].map(|aliases| with_enum(format!("{values} {aliases}"))),
                json!({ "from": "json", "to": "proto", "data": r#"{"kind":"ALIAS"}"# }),
            )
        }
        1 => {
            ([format!("reserved {number};"), format!("{reserved} NEW = {taken};")].map(with_enum), on_wire([8, number]))
        }
        _ => ([format!("reserved {number};"), format!("{reserved} int32 new = {taken};")], on_wire([number << 3, 7])),
    };
    definitions.map(|definition| Side { definition, documents: vec![request.clone()] })
}

/// The verdicts that the conversions contradict. `drivers` are one language's old and new.
pub fn wrong_verdicts(edits: &[Edit], report: &Value, drivers: [&Driver; 2]) -> Result<Vec<String>> {
    let request = |edit: &Edit| {
        let mut request = edit.sides[0].documents[0].clone();
        request["type"] = edit.name().into();
        request
    };
    let requests: Vec<Value> = edits.iter().map(request).collect();
    let (old, new) = (drivers[0].ask(&requests)?, drivers[1].ask(&requests)?);
    ensure!(old.iter().chain(&new).all(|reply| reply["ok"].is_string()), "old data is refused: {old:?} {new:?}");
    ensure!(old != new, "no edit changed a meaning");
    let oracle = format!("its meaning in {}", drivers[0].language);
    let each = edits.iter().zip(&requests).zip(old.iter().zip(&new)).filter_map(|((edit, request), (old, new))| {
        let kind = if request["from"] == "json" { "json-old" } else { "proto-old" };
        super::disagreement(report, edit, kind, old != new, &oracle)
    });
    Ok(each.collect())
}
