//! Computing with Kubernetes' quantities and times. `cargo xtask kube` compares quantities with a real server's.

use chrono::{DateTime, Utc};
use rt::kubernetes::{Amount, IntOrStr, IntOrString, MicroTime, Quantity, Time};

fn amount(text: &str) -> Amount {
    text.parse().unwrap()
}

#[test]
fn a_quantity_has_gos_canonical_spelling() {
    for (text, canonical) in [
        ("1.5Gi", "1536Mi"),
        ("0.5", "500m"),
        ("1000", "1k"),
        ("-0.1Ki", "-102400m"),
        ("0.0001Ki", "102400u"),
        ("12e2", "1200"),
        ("0.00012E1", "1200e-6"),
        ("1e-100", "1e-9"),
        ("1.0000000001", "1000000001n"),
        ("9Ei", "9223372036854775807"),
        ("0Gi", "0"),
        ("+1", "+1"),
        ("1000E", "1e21"),
    ] {
        assert_eq!(Quantity::from(text).canonical().unwrap().as_str(), canonical, "{text}");
    }
    for text in ["", "1K", "1ki", "1 Gi", "1.2.3", "1e", "1e1.5", "1e9999999999", &"7".repeat(39)] {
        assert!(text.parse::<Quantity>().is_err(), "{text}");
    }
}

#[test]
fn amounts_are_exact() {
    assert_eq!(amount("1Ki"), amount("1024"));
    assert!(amount("-1e100") < amount("-1n") && amount("1G") < amount("1Gi") && amount("1n") < amount("1e100"));
    assert_eq!(["0", "512Mi", "0.5Gi"].map(amount).into_iter().sum::<Amount>().to_string(), "1Gi");
    assert_eq!((amount("0.1") * 3 - amount("300m")).to_string(), "0");
    assert_eq!(amount("1e100").checked_add(amount("1")), None);
    assert_eq!(
        (amount("-1.2").to_i64(), amount("1500u").to_millis(), amount("1e19").to_i64()),
        (Some(-2), Some(2), None)
    );
    assert_eq!(amount("250m").to_f64(), 0.25);
    assert_eq!(Quantity::from(1).checked_sub(&"1m".into()).unwrap().as_str(), "999m");
    assert!(Quantity::from("900m") < Quantity::from(1));
}

#[test]
fn times_are_ordered_printed_and_converted() {
    let noon: Time = "2024-05-01T14:00:00+02:00".parse().unwrap();
    assert!(Time::default() < noon && noon < "2024-05-01T12:00:01Z".parse().unwrap() && noon < Time::now());
    assert_eq!(noon.to_string(), "2024-05-01T14:00:00+02:00");
    let converted = DateTime::<Utc>::try_from(&noon).unwrap();
    assert_eq!(Time::from(converted).to_string(), "2024-05-01T12:00:00Z");
    assert!(DateTime::<Utc>::try_from(&Time::default()).is_err());
}

#[test]
fn a_micro_time_has_six_digits() {
    for (text, written) in [("00Z", "00.000000Z"), ("00.123Z", "00.123000Z"), ("00.123456789Z", "00.123456Z")] {
        let time: MicroTime = format!("2024-05-01T12:00:{text}").parse().unwrap();
        assert_eq!(time.to_string(), format!("2024-05-01T12:00:{written}"));
    }
    assert_eq!(MicroTime::from_unix(0, 1_999).to_string(), "1970-01-01T00:00:00.000001Z");
}

#[test]
fn an_int_or_string_can_be_matched() {
    assert_eq!(IntOrString::from(80).value(), IntOrStr::Int(80));
    assert_eq!(IntOrString::from("80").value(), IntOrStr::Str("80"));
}

#[cfg(feature = "prost")]
#[test]
fn an_int_or_string_keeps_its_integer_beside_a_field_of_another_wire_type() {
    use prost::Message;

    let bytes = b"\x08\x00\x10\x50\x1a\x00\x12\x01x";
    let port = IntOrString::decode(&bytes[..]).unwrap();
    assert_eq!(port.value(), IntOrStr::Int(80));
    assert_eq!(port.encode_to_vec(), bytes);
}
