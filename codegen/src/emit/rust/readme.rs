//! The README of each crate.

use std::fmt::Write;

use super::manifest::Manifest;
use crate::{
    emit::HEADER,
    plan::{Metadata, Plan},
};

pub fn library(plan: &Plan, key: &str, manifest: &Manifest) -> String {
    let library = &plan.layout.libraries[key];
    let siblings =
        library.uses.iter().map(|used| &plan.layout.libraries[used].metadata).chain([&plan.layout.project.runtime]);
    let siblings: Vec<String> = siblings.map(|metadata| format!("`{}`", metadata.name)).collect();
    let needs = format!("It needs {} beside it. The support crate is re-exported as `runtime`.", siblings.join(", "));
    page(&library.metadata, &needs, manifest)
}

pub fn runtime(plan: &Plan, manifest: &Manifest) -> String {
    page(&plan.layout.project.runtime, "Each crate that was generated with it re-exports it as `runtime`.", manifest)
}

fn page(metadata: &Metadata, note: &str, manifest: &Manifest) -> String {
    if let Some(own) = &metadata.readme {
        return own.clone();
    }
    let Metadata { name, description, .. } = metadata;
    let mut page = format!("<!-- {HEADER} -->\n\n# {name}\n\n{description}\n\n{note}\n\n");
    page.push_str("| Feature | Default | Gives |\n|---|---|---|\n");
    for feature in manifest.features.keys().filter(|feature| *feature != "default") {
        let gives = match feature.as_str() {
            "serde" => "JSON, and any other self-describing serde format",
            "prost" => "Protobuf, through `prost::Message`",
            "validate" => "Checks against every keyword of the JSON Schema",
            "cel" => "`validate`, with the CEL rules of CustomResourceDefinitions too",
            "jiff" => "Kubernetes' times to and from `jiff::Timestamp`",
            "kube-metadata" => "Protobuf for k8s-openapi's `ObjectMeta`; `prost` turns it on",
            "grpc" => "tonic clients and servers, and the descriptor set for reflection",
            "prost-types" => "The well-known types to and from those of `prost-types`",
            "kube" => "`kube::Resource` for resource kinds, and `HasSpec` and `HasStatus`",
            _ => "The API group of that name",
        };
        let default = if manifest.features["default"].contains(feature) { "yes" } else { "no" };
        writeln!(page, "| `{feature}` | {default} | {gives} |").expect("a string takes any text");
    }
    page
}
