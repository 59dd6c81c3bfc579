//! Large numbers and repeated members are read exactly, or refused. These also run with serde_json's
//! `arbitrary_precision`.

use depot::Parcel;
use shop::{Order, Shape, runtime::json};

fn id(number: &str) -> Option<i64> {
    json::from_str::<Order>(&format!(r#"{{"currency":"1e99 \" 2","legacy":true,"weight":1.5,"id":{number}}}"#))
        .ok()
        .map(|order| order.id)
}

const EXACT: [(&str, i64); 7] = [
    ("1234567890123456789e0", 1_234_567_890_123_456_789),
    ("9.007199254740993e15", 9_007_199_254_740_993),
    ("9007199254740993.00", 9_007_199_254_740_993),
    ("10000000000000000010E-1", 1_000_000_000_000_000_001),
    ("1e18", 1_000_000_000_000_000_000),
    ("9.223372036854775807e+18", i64::MAX),
    ("-9.223372036854775808e18", i64::MIN),
];
const REFUSED: [&str; 4] = ["9.223372036854775808e18", "1000000000000000000.5", "9007199254740992.5", "1e30"];

#[test]
fn an_integer_keeps_every_digit_however_it_is_written() {
    let in_string = |number| {
        let parcel = serde_json::from_str::<Parcel>(&format!(r#"{{"serialNumber":"{number}"}}"#));
        parcel.ok().map(|parcel| parcel.serial_number)
    };
    for (number, expected) in EXACT {
        assert_eq!((id(number), in_string(number)), (Some(expected), Some(expected)), "{number}");
    }
    for number in REFUSED {
        assert_eq!((id(number), in_string(number)), (None, None), "{number}");
    }
}

#[test]
fn plain_serde_refuses_digits_that_its_parser_may_have_changed() {
    let read = |number| serde_json::from_str::<Order>(&format!(r#"{{"id":{number}}}"#)).map(|order| order.id);
    assert_eq!(read("1.5e18").unwrap(), 1_500_000_000_000_000_000);
    assert!(read("1234567890123456789e0").unwrap_err().to_string().contains("not an exact integer"));
}

#[test]
fn a_double_may_be_written_with_more_digits_than_it_holds() {
    let order: Order =
        json::from_str(r#"{"id":1,"weight":1.000000000000000001e18,"other":9.007199254740993e15}"#).unwrap();
    assert_eq!(order.weight, Some(1e18));
    assert_eq!(order.unknown.member("other").unwrap().as_u64(), Some(9_007_199_254_740_993));
}

#[test]
fn the_last_of_two_members_counts() {
    let order: Order =
        json::from_str(r#"{"id":"x","lines":[{"sku":1,"sku":"a"}],"prices":{"a":[],"a":2},"id":1}"#).unwrap();
    assert_eq!(json::to_string(&order).unwrap(), r#"{"id":1,"lines":[{"sku":"a"}],"prices":{"a":2}}"#);
    let refusal = json::from_str::<Order>(r#"{"id":"x","id":1,"currency":2}"#).unwrap_err().to_string();
    assert!(refusal.starts_with("currency: expected a string"), "{refusal}");

    let twice = r#"{"kind":"group","radius":1,"kind":"circle"}"#;
    assert!(matches!(json::from_str(twice), Ok(Shape::Circle(_))));
    assert!(serde_json::from_str::<Shape>(twice).unwrap_err().to_string().contains("given twice"));
    let refusal = depot::runtime::json::from_str::<Parcel>(r#"{"mass":1,"mass":2}"#).unwrap_err();
    assert!(refusal.to_string().contains("given twice"));
}

#[test]
fn untyped_numbers_are_numbers_in_every_format() {
    let order: Order =
        serde_json::from_str(r#"{"id":1,"extra":[-2,{"a":0.25}],"other":18446744073709551615}"#).unwrap();
    let expected = "id: 1\nextra:\n- -2\n- a: 0.25\nother: 18446744073709551615\n";
    assert_eq!(serde_yaml_ng::to_string(&order).unwrap(), expected);
}
