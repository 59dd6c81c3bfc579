//! Generated messages that hold the types of a prost crate, of `prost_types` and of `bytes`.

use std::{collections::HashSet, error::Error};

use check_shop::{
    Order, Shelf, ShelfPlace,
    runtime::{Bytes, json, well_known},
};
use money_proto::{Amount, IsoCode, amount::Sign};
use prost::Message;

const TEXT: &str = concat!(
    r#"{"at":"1970-01-01T00:00:01.500Z","total":{"cents":"5","sign":"SIGN_DEBIT","code":{"letters":"EUR"}},"#,
    r#""signs":["SIGN_CREDIT","SIGN_DEBIT"],"parts":{"a":{}},"deposit":{"cents":"2"},"receipt":"AQI="}"#,
);
const BYTES: &[u8] = b"\x0a\x08\x08\x01\x10\x80\xca\xb5\xee\x01\x12\x0b\x08\x05\x10\x01\x1a\x05\x0a\x03EUR\
    \x1a\x02\x00\x01\x22\x05\x0a\x01a\x12\x00\x2b\x08\x02\x2c\x32\x02\x01\x02";

fn main() -> Result<(), Box<dyn Error>> {
    let order = Order {
        at: Some(prost_types::Timestamp { seconds: 1, nanos: 500_000_000 }),
        total: Some(Amount { cents: 5, sign: Sign::Debit.into(), code: Some(IsoCode { letters: "EUR".into() }) }),
        signs: vec![Sign::Credit, Sign::Debit],
        parts: [("a".to_owned(), Amount::default())].into(),
        deposit: Some(Amount { cents: 2, ..Amount::default() }),
        receipt: Some(Bytes::from_static(&[1, 2])),
        ..Order::default()
    };
    assert_eq!(order.encode_to_vec(), BYTES);
    assert_eq!(Order::decode(BYTES)?, order);
    assert_eq!(serde_json::to_string(&order)?, TEXT);
    assert_eq!(serde_json::from_str::<Order>(TEXT)?, order);
    assert_eq!(Order::default().receipt_or_default(), "none");

    // A number that prost's enum lacks stays with the generated message.
    assert_eq!(Order::decode(&b"\x18\x07"[..])?.encode_to_vec(), b"\x18\x07");
    let refusal = json::from_str::<Order>(r#"{"total":{"code":{"digits":1}}}"#).unwrap_err().to_string();
    assert!(refusal.contains("total.code.digits"), "{refusal}");

    let ours: well_known::Struct = serde_json::from_str(r#"{"a":[1.5,null,{"b":true}],"c":"d"}"#)?;
    let theirs = prost_types::Struct::from(ours.clone());
    assert_eq!(theirs.encode_to_vec(), ours.encode_to_vec());
    assert_eq!(well_known::Struct::from(theirs), ours);
    let time: well_known::Timestamp = order.at.unwrap_or_default().into();
    assert_eq!(time, well_known::Timestamp::new(1, 500_000_000));

    let shelf = Shelf { place: Some(ShelfPlace::Level(2)), ..Shelf::default() };
    assert_eq!(HashSet::from([shelf.clone(), Shelf::default(), shelf]).len(), 2);
    Ok(())
}
