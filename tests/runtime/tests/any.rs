//! An `Any` inside an `Any`.

use rt::{
    json,
    well_known::{Any, ListValue},
};

fn nested(depth: usize, inner: &str) -> String {
    let opening = r#"{"@type":"x/google.protobuf.Any","value":"#.repeat(depth);
    format!(r#"{opening}{{"@type":"x/google.protobuf.ListValue","value":{inner}}}{}"#, "}".repeat(depth))
}

#[test]
fn every_level_comes_back() {
    let text = nested(90, r#"[1,{"@type":0},["a"]]"#);
    let mut any: Any = json::from_str(&text).unwrap();
    assert_eq!(json::to_string(&any).unwrap(), text);
    for _ in 0..90 {
        any = any.unpack().unwrap();
    }
    assert_eq!(any.unpack::<ListValue>().unwrap().values.len(), 3);
}

#[test]
fn no_level_copies_the_json_inside_it() {
    let text = nested(90, &format!("[{}0]", "0,".repeat(1000)));
    assert!(rt::with_memory_limit(500_000, || json::to_string(&json::from_str::<Any>(&text)?)).is_ok());
}

#[test]
fn levels_are_limited_and_a_failure_leaves_no_state() {
    let deep = (0..200).fold(Any::pack(&ListValue::default()), |inner, _| Any::pack(&inner));
    assert!(json::to_string(&deep).unwrap_err().to_string().contains("levels deep"));
    let text = nested(1, "[]");
    assert_eq!(json::to_string(&json::from_str::<Any>(&text).unwrap()).unwrap(), text);
}
