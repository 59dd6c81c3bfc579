//! What an API server knows about a kind of Kubernetes object.

use serde::{Deserialize, Serialize};

use super::is_default;

/// The identity of a kind that an API server stores.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Resource {
    /// Empty for the core group.
    pub group: String,
    pub version: String,
    pub kind: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub plural: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub namespaced: Option<bool>,
    /// Only a CustomResourceDefinition says this.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub serving: Option<Serving>,
    /// Decoding refuses an outermost object of another kind or API group.
    #[serde(default, skip_serializing_if = "is_default")]
    pub refuses_others: bool,
}

impl Resource {
    /// Its objects' `apiVersion`.
    pub fn api_version(&self) -> String {
        if self.group.is_empty() { self.version.clone() } else { format!("{}/{}", self.group, self.version) }
    }
}

/// How an API server offers one version of a custom resource.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Serving {
    pub served: bool,
    /// Objects are stored in this version.
    pub storage: bool,
    /// The warning that its clients get, if it is deprecated.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub deprecated: Option<String>,
    /// `scale`, `status` or both.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub subresources: Vec<String>,
}
