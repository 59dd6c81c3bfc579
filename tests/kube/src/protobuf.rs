//! Writes and reads built-in kinds in both of the server's formats.

use std::fmt::Debug;

use anyhow::{Result, ensure};
use http::{Method, Request, header};
use kube::Client;
use native_kubernetes::api::{apps::v1::Deployment, core::v1::Pod};
use native_runtime::kubernetes::{Enveloped, from_envelope, to_envelope};
use serde::{Serialize, de::DeserializeOwned};
use serde_json::{Value, json};

pub async fn run(client: &Client) -> Result<()> {
    let spec = json!({
        "containers": [{
            "name": "web",
            "image": "example.com/web",
            "resources": { "limits": { "cpu": "500m" } },
            "readinessProbe": { "httpGet": { "port": 8080 } },
            "envFrom": [{ "configMapRef": { "name": "settings" } }],
        }],
        "volumes": [{ "name": "scratch", "emptyDir": { "medium": "Memory" } }],
    });
    let pod = json!({ "apiVersion": "v1", "kind": "Pod", "metadata": { "name": "web" }, "spec": spec });
    exercise::<Pod>(client, "/api/v1/namespaces/default/pods", &pod).await?;

    let deployment = json!({
        "apiVersion": "apps/v1",
        "kind": "Deployment",
        "metadata": { "name": "web" },
        "spec": {
            "replicas": 0,
            "selector": { "matchLabels": { "app": "web" } },
            "strategy": { "rollingUpdate": { "maxSurge": "30%" } },
            "template": { "metadata": { "labels": { "app": "web" } }, "spec": spec },
        },
    });
    exercise::<Deployment>(client, "/apis/apps/v1/namespaces/default/deployments", &deployment).await
}

trait Object: Enveloped + Serialize + DeserializeOwned + Debug {}

impl<T: Enveloped + Serialize + DeserializeOwned + Debug> Object for T {}

async fn exercise<T: Object>(client: &Client, collection: &str, wanted: &Value) -> Result<()> {
    let object: T = serde_json::from_value(wanted.clone())?;
    let created = Format::Protobuf.send(client, Method::POST, collection, Some(&object)).await?;
    let version = serde_json::to_value(&created)?["metadata"]["resourceVersion"].take();
    ensure!(version.is_string(), "the new object has no resourceVersion");

    let url = format!("{collection}/web");
    let as_served: Value = client.request(Request::get(&url).body(Vec::new())?).await?;
    assert!(contains(&as_served, wanted), "the server understood {as_served}");
    for (read_as, write_as) in [(Format::Protobuf, Format::Json), (Format::Json, Format::Protobuf)] {
        let read: T = read_as.send(client, Method::GET, &url, None).await?;
        let converted = serde_json::to_value(&read)?;
        assert!(contains(&converted, &as_served), "{read_as:?} gave {converted}, and not all of {as_served}");

        // The server keeps the version only if the object that comes back is the one it has.
        let written = write_as.send(client, Method::PUT, &url, Some(&read)).await?;
        assert_eq!(serde_json::to_value(&written)?["metadata"]["resourceVersion"], version, "{written:?}");
    }
    println!("{}: created as protobuf, read in both formats, resourceVersion {version} kept", wanted["kind"]);
    Ok(())
}

/// Whether `whole` has all of `part`. The server adds defaults, and its protobuf has explicit zeros.
fn contains(whole: &Value, part: &Value) -> bool {
    match (whole, part) {
        (Value::Object(whole), Value::Object(part)) => {
            part.iter().all(|(name, part)| whole.get(name).is_some_and(|whole| contains(whole, part)))
        }
        (Value::Array(whole), Value::Array(part)) => {
            whole.len() == part.len() && whole.iter().zip(part).all(|(whole, part)| contains(whole, part))
        }
        _ => whole == part,
    }
}

#[derive(Clone, Copy, Debug)]
enum Format {
    Json,
    Protobuf,
}

impl Format {
    async fn send<T: Object>(self, client: &Client, method: Method, url: &str, object: Option<&T>) -> Result<T> {
        let (media_type, body) = match self {
            Self::Json => ("application/json", object.map(serde_json::to_vec).transpose()?),
            Self::Protobuf => ("application/vnd.kubernetes.protobuf", object.map(to_envelope)),
        };
        let request = Request::builder().method(method).uri(url);
        let request = request.header(header::CONTENT_TYPE, media_type).header(header::ACCEPT, media_type);
        let response = client.send(request.body(body.unwrap_or_default().into())?).await?;
        let (status, bytes) = (response.status(), response.into_body().collect_bytes().await?);
        ensure!(status.is_success(), "{url}: {status}: {}", String::from_utf8_lossy(&bytes));
        Ok(match self {
            Self::Json => serde_json::from_slice(&bytes)?,
            Self::Protobuf => from_envelope(&bytes)?,
        })
    }
}
