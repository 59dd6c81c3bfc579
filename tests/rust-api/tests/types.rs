//! The generated types, apart from their formats.

use depot::ParcelState;
use shop::{
    Choice, Circle, Line, Order, Point, Shape, Speed,
    runtime::{Nullable, Unknown},
};

#[test]
fn the_opaque_field_is_one_pointer() {
    assert_eq!(size_of::<Unknown>(), size_of::<usize>());
}

#[test]
fn defaults_are_offered_and_never_stored() {
    let order = Order::default();
    assert_eq!(order.type_or_default(), Speed::Slow);
    assert_eq!(order.currency_or_default(), "EUR");
    assert_eq!(order.self_or_default(), "/");
    assert_eq!(order.weight_or_default().to_string(), "3.14");
    assert_eq!(order.tags_or_default(), ["new"]);
    assert_eq!(order.origin_or_default().x, Some(1));
    assert_eq!(order.note_or_default().as_deref(), Some("none"));
    assert_eq!(serde_json::to_string(&order).unwrap(), r#"{"id":0}"#);

    let order = Order { currency: Some("SEK".to_owned()), note: Nullable::Null, ..order };
    assert_eq!((order.currency_or_default(), order.note_or_default()), ("SEK", None));
}

#[test]
fn a_recursive_union_has_a_default() {
    assert_eq!(Shape::default(), Shape::Circle(Circle::default()));
}

#[test]
fn a_union_is_made_from_a_variant() {
    assert_eq!(Choice::from(Line::default()), Choice::Line(Line::default()));
}

#[test]
fn string_enums_keep_unlisted_values() {
    assert_eq!("fast".parse(), Ok(Speed::Fast));
    assert_eq!("warp".parse(), Ok(Speed::Unrecognized("warp".to_owned())));
    assert_eq!(format!("{:>5}", Speed::Slow), " slow");
}

#[test]
fn protobuf_enums_have_names_and_numbers() {
    assert_eq!("STATE_SHIPPED".parse(), Ok(ParcelState::Sent));
    assert_eq!((i32::from(ParcelState::Sent), ParcelState::Sent.as_str()), (2, Some("STATE_SENT")));
    assert_eq!((ParcelState::from(7).as_str(), ParcelState::from(7).to_string()), (None, "7".to_owned()));
    assert!("SENT".parse::<ParcelState>().is_err());
}

#[test]
fn the_config_adds_derives() {
    assert_eq!(std::collections::HashSet::from([Point::default(), Point::default()]).len(), 1);
}

#[test]
fn a_mapped_type_with_no_default_starts_as_its_placeholder() {
    assert_eq!(shop::Release::default().version.to_string(), "0.1.0");
}
