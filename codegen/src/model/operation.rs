//! OpenAPI's operations. Their types are [entries](super::Entry), which they refer to by name.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use super::is_default;

/// One method of one path.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Operation {
    /// Its `operationId`, or else its method and path: `GET /pets/{id}`.
    pub name: String,
    /// The portable name of its document.
    pub input: String,
    /// In upper case.
    pub method: String,
    /// For a webhook its name, and for a callback its expression.
    pub path: String,
    /// The server makes the request: it is a webhook or a callback.
    #[serde(default, skip_serializing_if = "is_default")]
    pub webhook: bool,
    /// The members of the entry `NAME/parameters`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub parameters: Vec<Parameter>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub request: Option<Payload>,
    /// By status, as the document spells it: `200`, `4XX` or `default`.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    pub responses: IndexMap<String, Payload>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub deprecated: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Parameter {
    pub name: String,
    /// `path`, `query`, `header` or `cookie`.
    #[serde(rename = "in")]
    pub location: String,
    /// Its member in the record of parameters. That is its name, unless another location has the same.
    pub member: String,
}

/// A request body, or a response.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Payload {
    /// A request must have this body.
    #[serde(default, skip_serializing_if = "is_default")]
    pub required: bool,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub contents: Vec<Content>,
}

/// A payload in one media type.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Content {
    pub media_type: String,
    /// The entry that has its type. Missing if it has no schema, or is not made of JSON values.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub entry: Option<String>,
}

impl Operation {
    /// The names of its entries, all of which belong to [`Self::input`].
    pub fn entries(&self) -> impl Iterator<Item = String> {
        let contents = self.request.iter().chain(self.responses.values()).flat_map(|payload| &payload.contents);
        let parameters = (!self.parameters.is_empty()).then(|| format!("{}/parameters", self.name));
        contents.filter_map(|content| content.entry.clone()).chain(parameters)
    }
}
