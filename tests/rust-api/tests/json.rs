//! Reading and writing JSON Schema's types.

use serde_json::{Value, json};
use shop::{
    Chain, Choice, Order, Pair, Readings, Shape, Speed, Tree, Untyped,
    runtime::{
        Loose, Nullable,
        json::{self, Json},
    },
};

/// Reads the text, and checks that the same JSON is written back.
fn read<T: Json + Default>(text: &str) -> T {
    let value: T = json::from_str(text).unwrap();
    assert_eq!(json::to_string(&value).unwrap().parse::<Value>().unwrap(), text.parse::<Value>().unwrap());
    value
}

fn refusal<T: Json + Default>(text: &str) -> String {
    json::from_str::<T>(text).err().expect("it should be refused").to_string()
}

#[test]
fn errors_name_the_path_through_plain_serde() {
    let refusal = |text| serde_json::from_str::<Order>(text).unwrap_err().to_string();
    assert_eq!(
        refusal(r#"{"id":1,"lines":[{"sku":"a"},{"sku":7}]}"#),
        "lines[1].sku: expected a string, found a number at line 1 column 37"
    );
    assert!(refusal(r#"{"id":1,"lines":[{}]}"#).starts_with("lines[0]: missing member `sku`"));
    assert!(refusal(r#"{"id":1,"prices":{"a.b":"x"}}"#).starts_with(r#"prices["a.b"]: expected a number"#));
}

#[test]
fn a_fault_of_the_source_keeps_its_category() {
    assert!(serde_json::from_str::<Order>(r#"{"id":1,"lines":[{"sku""#).unwrap_err().is_eof());
    assert!(serde_json::from_str::<Order>(r#"{"id":1,"lines":[{"sku":x}]}"#).unwrap_err().is_syntax());
}

#[test]
fn other_formats_work() {
    let order: Order = serde_yaml_ng::from_str("id: 1\nnote: ~\nprices: {7: 1.5}\nmore: [a]").unwrap();
    let expected = json!({ "id": 1, "note": null, "prices": { "7": 1.5 }, "more": ["a"] });
    assert_eq!(serde_json::to_value(&order).unwrap(), expected);
    assert_eq!(serde_json::from_value::<Order>(expected).unwrap(), order);
    assert_eq!(serde_yaml_ng::from_str::<Order>(&serde_yaml_ng::to_string(&order).unwrap()).unwrap(), order);
}

#[test]
fn depth_is_limited_in_a_format_with_no_limit() {
    let nested = |depth| (1..depth).fold(json!([]), |inner, _| Value::Array(vec![inner]));
    assert!(serde_json::from_value::<Tree>(nested(128)).is_ok());
    assert!(serde_json::from_value::<Tree>(nested(129)).unwrap_err().to_string().contains("128 levels"));
    assert!(serde_json::from_value::<Order>(json!({ "id": 1, "other": nested(128) })).is_err());
}

#[test]
fn absent_and_null_stay_apart() {
    assert_eq!(read::<Order>(r#"{"id":1}"#).note, Nullable::Absent);
    assert_eq!(read::<Order>(r#"{"id":1,"note":null}"#).note, Nullable::Null);
    assert_eq!(read::<Order>(r#"{"id":1,"extra":null}"#).extra, Some(Value::Null));
    assert!(refusal::<Order>(r#"{"id":1,"currency":null}"#).starts_with("currency: expected a string, found null"));
}

#[test]
fn unknown_members_are_found_at_any_depth() {
    let mut order: Order = read(r#"{"id":1,"lines":[{"sku":"a","color":"red"}]}"#);
    assert!(order.unknown.is_empty() && json::has_unknown_members(&order));
    let line = &mut order.lines.as_mut().unwrap()[0];
    assert_eq!(line.unknown.member("color"), Some(&json!("red")));
    line.unknown = Default::default();
    assert!(!json::has_unknown_members(&order));
}

#[test]
fn whole_numbers_have_no_fraction() {
    let order: Order = json::from_str(r#"{"id":1e18,"weight":2.0,"origin":{"x":1.0}}"#).unwrap();
    assert_eq!(json::to_string(&order).unwrap(), r#"{"id":1000000000000000000,"weight":2,"origin":{"x":1}}"#);
    assert!(refusal::<Order>(r#"{"id":1.5}"#).starts_with("id: expected an integer"));
    assert!(json::to_string(&Order { weight: Some(f64::NAN), ..Order::default() }).is_err());
}

#[test]
fn integers_are_never_rounded() {
    for (member, number) in [
        ("id", "9223372036854775808"),
        ("id", "-9223372036854775809"),
        ("weight", "9007199254740993.0"),
        ("weight", "9007199254740993"),
        ("weight", "100000000000000000001"),
        ("extra", "100000000000000000001"),
        ("undeclared", "-100000000000000000001"),
    ] {
        let refusal = refusal::<Order>(&format!(r#"{{"id":1,"{member}":{number}}}"#));
        assert!(refusal.starts_with(member) && refusal.contains("out of range"), "{refusal}");
    }
    read::<Order>(r#"{"id":1,"weight":100000000000000000000,"note":"\"100000000000000000001"}"#);
}

#[test]
fn the_last_of_two_members_wins() {
    let shape: Shape = json::from_str(
        r#"{"kind":"group","first":{"kind":"circle","radius":1,"x":1},"first":{"kind":"circle","radius":2}}"#,
    )
    .unwrap();
    assert_eq!(shape, read(r#"{"kind":"group","first":{"kind":"circle","radius":2}}"#));
}

#[test]
fn a_tag_chooses_wherever_it_stands() {
    assert!(matches!(read(r#"{"first":{"radius":1,"kind":"circle"},"kind":"group","z":1}"#), Shape::Group(_)));
    assert!(refusal::<Shape>(r#"{"radius":"wide","kind":"circle"}"#).starts_with("radius: expected a number"));
    assert!(refusal::<Shape>(r#"{"kind":"cube"}"#).starts_with(r#"kind: expected "group" or "circle", found "cube""#));
}

/// Every level is read in full as the wrong variant first, which would take 2^100 steps.
#[test]
fn ambiguous_unions_do_not_blow_up() {
    let chain = |end: &str| (0..100).fold(end.to_owned(), |next, _| format!(r#"{{"next":{next},"value":1}}"#));
    assert!(matches!(read(&chain(r#"{"value":"end"}"#)), Chain::Counts(_)));
    assert!(refusal::<Chain>(&chain(r#"{"value":true}"#)).contains("next.next.value: expected"));
}

#[test]
fn the_kind_of_value_chooses_a_variant() {
    assert_eq!(read::<Choice>(r#""large""#), Choice::Speed(Speed::Unrecognized("large".to_owned())));
    assert_eq!(read::<Choice>(r#""fast""#), Choice::Speed(Speed::Fast));
    assert!(refusal::<Choice>("1").starts_with("expected a string or an object, found a number"));
}

#[test]
fn tuples_may_be_short_or_long_but_have_no_gaps() {
    read::<Pair>(r#"["a"]"#);
    let mut pair: Pair = read(r#"["a",1,true,false]"#);
    assert!(refusal::<Pair>(r#"["a",1,true,2]"#).starts_with("[3]: expected a boolean"));
    pair.first = None;
    assert!(json::to_string(&pair).is_err());
}

#[test]
fn patterns_are_javascript_patterns() {
    read::<Readings>(r#"{"site":"dam","n_flow":1,"open":true}"#);
    assert!(refusal::<Readings>(r#"{"n_flow":true}"#).starts_with("n_flow: expected an integer"));
}

#[test]
fn a_schema_with_no_type_lets_other_kinds_through() {
    assert!(matches!(read::<Untyped>(r#"[{"x":1},"text"]"#)[..], [Loose::Typed(_), Loose::Other(_)]));
    assert!(refusal::<Untyped>(r#"[{"x":"1"}]"#).starts_with("[0].x: "));
}

#[test]
fn a_mapped_type_uses_its_own_serde_impls() {
    assert_eq!(read::<Order>(r#"{"id":1,"client":"^1.2"}"#).client.unwrap().comparators.len(), 1);
    assert!(refusal::<Order>(r#"{"id":1,"client":"soon"}"#).starts_with("client: "));
}

#[test]
fn the_text_is_the_same_as_serde_writes() {
    for letter in ('\0'..='\u{ff}').chain(['\u{2028}', '😀']) {
        for (before, after) in (0..18).flat_map(|before| [0, 1, 9].map(|after| (before, after))) {
            let text = format!("{}{letter}{}", "a".repeat(before), ",".repeat(after));
            let prices = Some([(text.clone(), 0.5)].into());
            let order = Order { currency: Some(text), prices, tags: Some(Vec::new()), ..Order::default() };
            assert_eq!(json::to_string(&order).unwrap(), serde_json::to_string(&order).unwrap());
        }
    }
}
