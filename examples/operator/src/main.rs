//! An operator for the `Site` of `sites.yaml`, written on generated types alone.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use anyhow::Result;
use futures::StreamExt;
use k8s::{
    api::{
        apps::v1::{Deployment, DeploymentSpec},
        core::v1::PodTemplateSpec,
    },
    apimachinery::pkg::apis::meta::v1::{Condition, LabelSelector},
    runtime::kubernetes::{Amount, Quantity, QuantityError, Time},
};
use kube::{
    Api, Client, Resource, ResourceExt,
    api::{ObjectMeta, Patch, PatchParams},
    core::object::HasStatus,
    runtime::{Controller, controller::Action, watcher::Config},
};
use web::v1::{Site, SiteStatus};

const MANAGER: &str = "site-operator";
/// The label by which a site's Deployment finds its pods.
const SITE_LABEL: &str = "web.example.com/site";

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let client = Client::try_default().await?;
    Controller::new(Api::<Site>::all(client.clone()), Config::default())
        .owns(Api::<Deployment>::all(client.clone()), Config::default())
        .run(reconcile, |_, _, _| Action::requeue(Duration::from_secs(5)), Arc::new(client))
        .for_each(async |outcome| outcome.map_or_else(|error| eprintln!("{error:?}"), drop))
        .await;
    Ok(())
}

async fn reconcile(site: Arc<Site>, client: Arc<Client>) -> Result<Action, kube::Error> {
    let (name, namespace) = (site.name_any(), site.namespace().unwrap_or_default());
    let apply = PatchParams::apply(MANAGER).force();
    let replicas = site.spec.instances_or_default();

    let deployments: Api<Deployment> = Api::namespaced(Client::clone(&client), &namespace);
    let applied = deployments.patch(&name, &apply, &Patch::Apply(deployment(&site, replicas))).await?;

    let ready = applied.status().and_then(|status| status.ready_replicas).unwrap_or(0);
    let status = SiteStatus {
        // The server has just accepted these quantities in the Deployment.
        requests: requests(&site.spec.template, replicas).ok(),
        conditions: Some(vec![readiness(&site, ready, replicas)]),
        ..Default::default()
    };
    let sites: Api<Site> = Api::namespaced(Client::clone(&client), &namespace);
    sites.patch_status(&name, &apply, &Patch::Apply(Site { status: Some(status), ..Default::default() })).await?;
    Ok(Action::await_change())
}

fn deployment(site: &Site, replicas: i32) -> Deployment {
    let labels = BTreeMap::from([(SITE_LABEL.to_owned(), site.name_any())]);
    // The site's template is Kubernetes' own type.
    let mut template: PodTemplateSpec = site.spec.template.clone();
    template.metadata.get_or_insert_default().labels.get_or_insert_default().extend(labels.clone());
    Deployment {
        metadata: Some(ObjectMeta {
            name: Some(site.name_any()),
            owner_references: Some(site.controller_owner_ref(&()).into_iter().collect()),
            ..Default::default()
        }),
        spec: Some(DeploymentSpec {
            replicas: Some(replicas),
            selector: LabelSelector { match_labels: Some(labels), ..Default::default() },
            template,
            ..Default::default()
        }),
        ..Default::default()
    }
}

/// What all the replicas request together, for each resource.
fn requests(template: &PodTemplateSpec, replicas: i32) -> Result<BTreeMap<String, Quantity>, QuantityError> {
    let containers = template.spec.iter().flat_map(|pod| &pod.containers);
    let mut totals = BTreeMap::<String, Amount>::new();
    for (resource, quantity) in containers.filter_map(|each| each.resources.as_ref()?.requests.as_ref()).flatten() {
        *totals.entry(resource.clone()).or_default() += quantity.value()? * replicas.into();
    }
    Ok(totals.into_iter().map(|(resource, total)| (resource, total.into())).collect())
}

/// The `Ready` condition. Its time changes only when its status does.
fn readiness(site: &Site, ready: i32, wanted: i32) -> Condition {
    let (status, reason) = if ready >= wanted { ("True", "PodsReady") } else { ("False", "WaitingForPods") };
    let mut earlier = site.status().into_iter().flat_map(|status| status.conditions.iter().flatten());
    let unchanged = earlier.find(|condition| condition.r#type == "Ready" && condition.status == status);
    Condition {
        r#type: "Ready".into(),
        status: status.into(),
        reason: reason.into(),
        message: format!("{ready} of {wanted} pods are ready"),
        observed_generation: site.meta().generation,
        last_transition_time: unchanged.map_or_else(Time::now, |condition| condition.last_transition_time.clone()),
        ..Default::default()
    }
}
