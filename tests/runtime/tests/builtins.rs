//! Kubernetes' own types and protobuf's well-known ones, in both formats.
#![cfg(all(feature = "prost", feature = "serde"))]

use std::time::{self, SystemTime};

use prost::Message;
use rt::{
    json::{self, Json},
    kubernetes::{self, IntOrString, MicroTime, Quantity, RawExtension, Time},
    well_known::{self, Any, FieldMask, Int64Value, Timestamp},
};

/// The two spellings are each other's conversion.
#[track_caller]
fn same<T: Json + Message + Default>(text: &str, bytes: &[u8]) {
    assert_eq!(json::from_str::<T>(text).unwrap().encode_to_vec(), bytes);
    assert_eq!(json::to_string(&T::decode(bytes).unwrap()).unwrap(), text);
}

/// JSON keeps the spelling, and protobuf turns it into the usual one.
#[track_caller]
fn respelled<T: Json + Message + Default>(text: &str, usual: &str) {
    let value = json::from_str::<T>(text).unwrap();
    assert_eq!(json::to_string(&value).unwrap(), text);
    assert_eq!(json::to_string(&T::decode(&*value.encode_to_vec()).unwrap()).unwrap(), usual);
}

#[track_caller]
fn kept<T: Message + Default>(bytes: &[u8]) {
    assert_eq!(T::decode(bytes).unwrap().encode_to_vec(), bytes);
}

#[track_caller]
fn refused<T: Json + Default>(texts: &[&str]) {
    for text in texts {
        assert!(json::from_str::<T>(text).is_err(), "{text}");
    }
}

#[test]
fn go_writes_zero_parts() {
    same::<IntOrString>("0", b"\x08\x00\x10\x00\x1a\x00");
    same::<IntOrString>(r#""80""#, b"\x08\x01\x10\x00\x1a\x0280");
    same::<Time>(r#""1970-01-01T00:00:00Z""#, b"\x08\x00\x10\x00");
    same::<Time>("null", b"");
    same::<MicroTime>(r#""1970-01-01T00:00:01.000000Z""#, b"\x08\x01\x10\x00");
    same::<kubernetes::Duration>(r#""0s""#, b"\x08\x00");
}

#[test]
fn presence_and_unknown_fields_survive_in_builtins() {
    kept::<IntOrString>(b"\x10\x05\x48\x01");
    kept::<Time>(b"\x08\x05\x48\x01");
    kept::<Quantity>(b"\x48\x01");
    kept::<RawExtension>(b"\x0a\x00\x48\x01");
    kept::<Timestamp>(b"\x10\x05\x48\x01");
    kept::<Int64Value>(b"\x48\x01");
}

#[test]
fn json_keeps_its_spelling() {
    respelled::<Quantity>("0.5", r#""0.5""#);
    respelled::<Quantity>("18446744073709551615", r#""18446744073709551615""#);
    respelled::<Time>(r#""2024-05-01T14:00:00.5+02:00""#, r#""2024-05-01T12:00:00.500Z""#);
    for (text, usual) in [("1.5h", "1h30m0s"), ("-1500us", "-1.5ms"), ("61.25s", "1m1.25s"), ("0", "0s")] {
        respelled::<kubernetes::Duration>(&format!("{text:?}"), &format!("{usual:?}"));
    }
    let least = r#""-2562047h47m16.854775808s""#;
    respelled::<kubernetes::Duration>(least, least);
}

#[test]
fn malformed_and_out_of_range_values_are_refused() {
    refused::<IntOrString>(&["1.5", "2147483648", "true"]);
    refused::<Time>(&[r#""2023-02-29T00:00:00Z""#, r#""2024-05-01 12:00:00Z""#, r#""2016-12-31T23:59:60Z""#, "0"]);
    refused::<kubernetes::Duration>(&[r#""""#, r#""5""#, r#"".s""#, r#""1d""#, r#""2562048h""#]);
    refused::<well_known::Duration>(&[r#""1""#, r#""+1s""#, r#""315576000001s""#]);
    refused::<FieldMask>(&[r#""a_b""#]);
    assert!(json::to_string(&Time::from_unix(i64::MAX, 0)).is_err());
    assert!(json::to_string(&Timestamp::new(0, -1)).is_err());
    assert!(json::to_string(&RawExtension::from_bytes(b"{".into())).is_err());
}

#[test]
fn raw_json_is_held_as_go_writes_it() {
    let raw: RawExtension = json::from_str(r#"{"z": "a<b", "a": [1.0, 1e21, 0.00001, 9007199254740993]}"#).unwrap();
    assert_eq!(raw.as_bytes(), br#"{"z":"a\u003cb","a":[1,1e+21,0.00001,9007199254740993]}"#);
    same::<RawExtension>("null", b"");
}

#[test]
fn times_convert_to_the_standard_types() {
    let before = SystemTime::UNIX_EPOCH - time::Duration::from_nanos(1);
    assert_eq!(Timestamp::from(before).to_rfc3339().unwrap(), "1969-12-31T23:59:59.999999999Z");
    assert_eq!(SystemTime::try_from(Timestamp::from(before)), Ok(before));
    assert_eq!(MicroTime::from(before).to_unix(), Some((-1, 999_999_000)));
    assert_eq!(time::Duration::try_from(well_known::Duration::new(1, 5)), Ok(time::Duration::new(1, 5)));
    assert!(time::Duration::try_from(well_known::Duration::new(0, -5)).is_err());
}

#[test]
fn any_holds_a_well_known_type_under_value() {
    let any = Any::pack(&FieldMask::from_iter(["a.b_c"]));
    let text = r#"{"@type":"type.googleapis.com/google.protobuf.FieldMask","value":"a.bC"}"#;
    same::<Any>(text, &any.encode_to_vec());
    assert_eq!(any.unpack::<FieldMask>().unwrap().paths, ["a.b_c"]);
    assert!(any.unpack::<Timestamp>().is_err());
}

#[test]
fn any_inside_any_counts_towards_the_depth_limit() {
    let nested = |levels| (0..levels).fold(Any::default(), |inner, _| Any::pack(&inner));
    assert!(json::to_string(&nested(1_000)).unwrap_err().to_string().contains("more than 100 levels"));
    assert_eq!(json::from_str::<Any>(&json::to_string(&nested(50)).unwrap()).unwrap(), nested(50));
}

#[test]
fn a_date_time_keeps_any_text_and_is_ordered_by_instant() {
    let times: Vec<rt::DateTime> =
        json::from_str(r#"["soon","2024-05-01T14:00:00.0+02:00","2024-05-01T12:30:00Z"]"#).unwrap();
    assert!(times.is_sorted() && times[2] < rt::DateTime::now() && times[0].instant().is_err());
    assert_eq!(json::to_string(&times[1]).unwrap(), r#""2024-05-01T14:00:00.0+02:00""#);
    assert_eq!(rt::DateTime::from(times[1].instant().unwrap().to_utc()).as_str(), "2024-05-01T12:00:00Z");
}
