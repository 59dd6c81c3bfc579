#![deny(warnings)]

use prost::Message;

mod schemas {
    include!(concat!(env!("OUT_DIR"), "/schemas.rs"));
}

fn main() -> Result<(), serde_json::Error> {
    let order: schemas::types::order::Order = serde_json::from_str(r#"{"id": "1"}"#)?;
    let item = schemas::shop::Item { sku: "a".into(), ..Default::default() };
    println!("{} {:?}", serde_json::to_string(&order)?, item.encode_to_vec());
    Ok(())
}
