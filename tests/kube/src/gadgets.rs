//! A kind whose group, plural and scope come from its CRD, and whose metadata is optional.

use anyhow::Result;
use custom_gadgets::v1::Gadget;
use kube::{Api, Client, Resource, api::PostParams};
use serde_json::json;

pub async fn run(client: &Client) -> Result<()> {
    let mut gadget: Gadget =
        serde_json::from_value(json!({ "apiVersion": "example.com/v1", "kind": "Gadget", "cogs": 7 }))?;
    assert_eq!(gadget.meta().name, None);
    gadget.meta_mut().name = Some("clock".into());

    let gadgets: Api<Gadget> = Api::all(client.clone());
    gadgets.create(&PostParams::default(), &gadget).await?;
    assert_eq!(gadgets.get("clock").await?.cogs, Some(7));
    println!("Gadget: created and read at {}", gadgets.resource_url());
    Ok(())
}
