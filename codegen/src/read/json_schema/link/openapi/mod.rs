//! OpenAPI's operations.
//!
//! [`describe`] reads them from a document of any version into the plain data here. [`export`] then gives the graph a
//! named schema for each body and each set of parameters.

mod describe;
mod export;
mod names;
mod object;

use serde_json::Value;

pub use self::{describe::count_operations, export::export, object::Object};
use crate::source::pointer::join;

/// What one OpenAPI document declares, apart from its schemas.
struct Api {
    operations: Vec<Operation>,
    /// What `components` holds, each with its key.
    request_bodies: Vec<(String, Payload)>,
    responses: Vec<(String, Payload)>,
    parameters: Vec<(String, Parameter)>,
}

struct Operation {
    object: Object,
    /// In upper case.
    method: String,
    /// A path, a webhook's name, or a callback's expression.
    path: String,
    trigger: Trigger,
    parameters: Vec<Parameter>,
    request: Option<Payload>,
    /// By status.
    responses: Vec<(String, Payload)>,
}

/// Who makes an operation's request.
#[derive(Clone)]
enum Trigger {
    Client,
    Webhook,
    /// The server, in answer to another operation. This is the callback's name.
    Callback(String),
}

#[derive(Clone)]
struct Parameter {
    object: Object,
    name: String,
    /// `path`, `query`, `header` and so on.
    location: String,
    is_required: bool,
    /// In OpenAPI 2.0, this is the parameter itself.
    schema: Option<Object>,
}

/// A request body, or a response.
struct Payload {
    object: Object,
    is_required: bool,
    /// By media type.
    contents: Vec<(String, Content)>,
}

#[derive(Clone)]
enum Content {
    Schema(Object),
    /// The fields of a form, which OpenAPI 2.0 lists among the parameters.
    Form(Vec<Parameter>),
    /// It has no schema, or is not made of JSON values.
    Untyped,
}

/// The pointers of the schemas that operations and their components hold, in one document.
pub fn inline_schemas(document: &Value) -> Vec<String> {
    const HOLDERS: [&str; 8] = [
        "/paths",
        "/webhooks",
        "/components/callbacks",
        "/components/mediaTypes",
        "/components/parameters",
        "/components/pathItems",
        "/components/requestBodies",
        "/components/responses",
    ];
    let holders = HOLDERS.iter().filter_map(|pointer| Some(((*pointer).to_owned(), document.pointer(pointer)?)));
    let (mut pending, mut found): (Vec<_>, _) = (holders.collect(), Vec::new());
    while let Some((pointer, value)) = pending.pop() {
        for (index, item) in value.as_array().into_iter().flatten().enumerate() {
            pending.push((format!("{pointer}/{index}"), item));
        }
        for (key, member) in value.as_object().into_iter().flatten() {
            match key.as_str() {
                "schema" | "itemSchema" => found.push(join(&pointer, key)),
                "example" | "examples" => {}
                _ => pending.push((join(&pointer, key), member)),
            }
        }
    }
    found
}
