//! The caller's limit on the memory that decoding takes.

use depot::{
    Parcel,
    runtime::{json, with_memory_limit},
};
use prost::Message;
use shop::Order;

fn refusal<T, E: ToString>(limit: usize, decode: impl Fn() -> Result<T, E>) -> String {
    assert!(with_memory_limit(100 * limit, &decode).is_ok());
    let refusal = with_memory_limit(limit, &decode).err().expect("it should be refused").to_string();
    assert!(decode().is_ok(), "the limit ends with its closure");
    refusal
}

#[test]
fn lists_maps_and_untyped_values_count_in_json() {
    let many = |item: &dyn Fn(usize) -> String| (0..1000).map(item).collect::<Vec<_>>().join(",");
    for member in [
        format!(r#""lines":[{}]"#, many(&|_| r#"{"sku":""}"#.to_owned())),
        format!(r#""prices":{{{}}}"#, many(&|index| format!(r#""{index}":0"#))),
        format!(r#""extra":[{}]"#, many(&|_| "0".to_owned())),
        many(&|index| format!(r#""{index}":0"#)),
    ] {
        let text = format!(r#"{{"id":1,{member}}}"#);
        assert!(refusal(20_000, || json::from_str::<Order>(&text)).contains("more memory"));
        assert!(refusal(20_000, || serde_yaml_ng::from_str::<Order>(&text)).contains("more memory"));
    }
}

#[test]
fn lists_and_boxes_count_in_both_formats() {
    let boxes = format!("{}{{}}{}", r#"{"inside":"#.repeat(50), "}".repeat(50));
    for text in [format!(r#"{{"history":[{}0]}}"#, "0,".repeat(1000)), boxes] {
        let bytes = json::from_str::<Parcel>(&text).unwrap().encode_to_vec();
        assert!(refusal(2000, || serde_json::from_str::<Parcel>(&text)).contains("more memory"));
        assert!(refusal(2000, || Parcel::decode(bytes.as_slice())).contains("more memory"));
    }
}

#[test]
fn an_inner_limit_does_not_lift_an_outer_one() {
    let text = format!(r#"{{"history":[{}0]}}"#, "0,".repeat(1000));
    let decode = || with_memory_limit(1 << 30, || json::from_str::<Parcel>(&text));
    assert!(refusal(2000, decode).contains("more memory"));
}
