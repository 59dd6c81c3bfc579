//! A kind whose group, plural and scope come from its CRD, and which holds k8s-openapi's types that have no `Default`.

use anyhow::Result;
use custom_gadgets::v1::{Gadget, GadgetSpec, GadgetStatus};
use k8s_openapi::{
    apimachinery::pkg::apis::meta::v1::{Condition, Time},
    jiff::Timestamp,
};
use kube::{
    Api, Client, Resource,
    api::PostParams,
    core::object::{HasSpec, HasStatus},
};
use serde_json::json;

pub async fn run(client: &Client) -> Result<()> {
    let noon: Timestamp = "2024-05-01T12:00:00Z".parse()?;
    let condition = Condition {
        last_transition_time: Time(noon),
        message: String::new(),
        observed_generation: None,
        reason: "Wound".into(),
        status: "True".into(),
        type_: "Ticking".into(),
    };
    let mut gadget = Gadget::default();
    assert_eq!(gadget.meta().name, None);
    gadget.meta_mut().name = Some("clock".into());
    gadget.spec_mut().cog_count = Some(7);
    *gadget.status_mut() = Some(GadgetStatus { conditions: Some(vec![condition]), ..Default::default() });

    let gadgets: Api<Gadget> = Api::all(client.clone());
    gadgets.create(&PostParams::default(), &gadget).await?;
    let stored = gadgets.get("clock").await?;
    assert_eq!((stored.spec(), stored.status()), (gadget.spec(), gadget.status()));
    assert_eq!(stored.status().map(|status| status.wound_at.0), Some(Timestamp::UNIX_EPOCH));
    println!("Gadget: created and read at {}", gadgets.resource_url());

    let own_time = native_runtime::kubernetes::Time::from(noon);
    assert_eq!((own_time.to_string(), Timestamp::try_from(&own_time)?), (noon.to_string(), noon));
    derived_schema();
    Ok(())
}

/// `schemars::JsonSchema` describes the JSON, and not the Rust fields.
fn derived_schema() {
    let settings = schemars::generate::SchemaSettings::default().with(|settings| settings.inline_subschemas = true);
    let schema = settings.into_generator().into_root_schema_for::<GadgetSpec>().to_value();
    let mut names: Vec<&String> =
        schema["properties"].as_object().into_iter().flatten().map(|(name, _)| name).collect();
    names.sort();
    assert_eq!(names, ["cogCount", "drive", "label", "sizes"], "{schema}");
    assert_eq!(schema.get("required"), None, "{schema}");
    assert_eq!(schema["properties"]["sizes"]["items"], json!({ "x-kubernetes-int-or-string": true }));
    let drive = schema["properties"]["drive"].to_string();
    assert!(drive.contains("\"main-spring\"") && !drive.contains("Unrecognized"), "{drive}");
}
