//! The support code's own JSON parser takes exactly the text that serde_json does, and finds the same in it.
#![cfg(feature = "serde")]

use std::collections::BTreeMap;

use rt::json::{self, Json};
use serde_json::Value;

#[derive(Debug, Default, PartialEq)]
struct Order {
    name: String,
    paid: Option<bool>,
    count: Option<i32>,
    serial: Option<i64>,
    notes: Option<Vec<String>>,
    prices: Option<BTreeMap<String, f64>>,
    parts: Option<Vec<Order>>,
    unknown: rt::Unknown,
}

json::record!(Order);

impl json::Record for Order {
    fn rules(&self) -> &'static json::Rules {
        &json::Rules { required: &["name"], ..json::Rules::KUBERNETES }
    }

    fn member(&mut self, name: &str) -> json::Member<'_> {
        match name {
            "name" => json::Required(0, &mut self.name),
            "paid" => json::Optional(&mut self.paid),
            "count" => json::Optional(&mut self.count),
            "serial" => json::Optional(&mut self.serial),
            "notes" => json::Optional(&mut self.notes),
            "prices" => json::Optional(&mut self.prices),
            "parts" => json::Optional(&mut self.parts),
            _ => json::Undeclared,
        }
    }

    fn write(&self, out: &mut json::Writer) {
        out.required("name", &self.name);
        out.optional("paid", &self.paid);
        out.optional("count", &self.count);
        out.optional("serial", &self.serial);
        out.optional("notes", &self.notes);
        out.optional("prices", &self.prices);
        out.optional("parts", &self.parts);
    }
}

const ORDER: &str = r#"{"name":"é #1!","paid":true,"count":10,"serial":-7,"notes":["a\n\"b\\","\ud83d\ude00",""],
 "prices" : {"x\/y":1.5e1,"z":0,"gone":null}, "parts":[{"n\u0061me":"a longer name","paid":false,"count":null} ],"more":[{},[],0.0]}"#;

/// What a reading gave, as text.
fn outcome(read: serde_json::Result<impl Json>) -> Result<String, String> {
    read.and_then(|value| json::to_string(&value)).map_err(|error| error.to_string())
}

fn agree(text: &str) {
    assert_eq!(outcome(json::from_str::<Order>(text)), outcome(serde_json::from_str::<Order>(text)), "{text}");
    assert_eq!(json::from_str::<Value>(text).ok(), serde_json::from_str::<Value>(text).ok(), "{text}");
}

#[test]
fn every_kind_of_value_is_read() {
    let order: Order = json::from_str(ORDER).unwrap();
    assert_eq!((order.name.as_str(), order.paid, order.count, order.serial), ("é #1!", Some(true), Some(10), Some(-7)));
    assert_eq!(order.notes.as_deref().unwrap(), ["a\n\"b\\", "😀", ""]);
    assert_eq!(order.prices, Some([("x/y".to_owned(), 15.0), ("z".to_owned(), 0.0)].into()));
    assert_eq!(order.parts.as_ref().unwrap()[0].name, "a longer name");
    assert_eq!(json::to_string(&order).unwrap(), serde_json::to_string(&order).unwrap());
}

#[test]
fn text_with_one_character_changed_gets_the_same_answer() {
    for (at, old) in ORDER.char_indices() {
        let (before, after) = (&ORDER[..at], &ORDER[at + old.len_utf8()..]);
        agree(before);
        agree(&format!("{before}{after}"));
        for new in "{}[]\",:\\ \n\0\u{c}\u{1f}\u{7f}0-+.etué".chars() {
            agree(&format!("{before}{new}{after}"));
            agree(&format!("{before}{new}{old}{after}"));
        }
    }
}

#[test]
fn integers_near_each_limit_get_the_same_answer() {
    for power in [31, 32, 53, 59, 60, 62] {
        for number in [-1_i64, 0, 1].map(|step| (1 << power) + step) {
            for member in ["count", "serial", "other"] {
                agree(&format!(r#"{{"name":"","{member}":{number}}}"#));
                agree(&format!(r#"{{"name":"","{member}":-{number}}}"#));
            }
        }
    }
}

#[test]
fn nesting_stops_where_serde_json_does() {
    for depth in [99, 100, 101, 127, 128, 100_000] {
        agree(&format!("{}{}", "[".repeat(depth), "]".repeat(depth)));
    }
}

#[test]
fn a_second_reading_has_the_whole_memory_limit() {
    // The first reading gives up where the nesting is deep.
    let text = format!("[{}{}{}]", "0,".repeat(1000), "[".repeat(110), "]".repeat(110));
    let needed = 2 * 1000 * size_of::<Value>();
    assert!(rt::with_memory_limit(needed * 3 / 2, || json::from_str::<Value>(&text)).is_ok());
    assert!(rt::with_memory_limit(needed / 2, || json::from_str::<Value>(&text)).is_err());
}

/// A record of several kilobytes.
#[derive(Default)]
struct Crate {
    label: String,
    _slots: [[u64; 32]; 16],
    unknown: rt::Unknown,
}

json::record!(Crate);

impl json::Record for Crate {
    fn rules(&self) -> &'static json::Rules {
        &json::Rules::PLAIN
    }

    fn member(&mut self, name: &str) -> json::Member<'_> {
        if name == "label" { json::Implicit(&mut self.label) } else { json::Undeclared }
    }

    fn write(&self, out: &mut json::Writer<'_>) {
        out.implicit("label", &self.label);
    }
}

#[test]
fn a_list_of_large_records_keeps_no_spare_room() {
    for count in 0..7 {
        let labels: Vec<String> = (0..count).map(|index| index.to_string()).collect();
        let text = Value::from_iter(labels.iter().map(|label| serde_json::json!({ "label": label }))).to_string();
        let crates: Vec<Crate> = json::from_str(&text).unwrap();
        assert_eq!(crates.capacity(), count);
        assert_eq!(Vec::from_iter(crates.into_iter().map(|each| each.label)), labels);
    }
}
