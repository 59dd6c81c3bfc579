//! Reads the operations of OpenAPI 2.0 and 3.x into one form.

use std::collections::HashSet;

use indexmap::IndexMap;
use serde_json::Value;

use super::{Api, Content, Object, Operation, Parameter, Payload, Trigger};
use crate::read::json_schema::{
    graph::FileId,
    link::{Address, documents::Documents},
};

const METHODS: [&str; 9] = ["get", "put", "post", "delete", "options", "head", "patch", "trace", "query"];

/// `x-webhooks` is how documents older than OpenAPI 3.1 write them.
const ROUTES: [(&str, Trigger); 3] =
    [("paths", Trigger::Client), ("webhooks", Trigger::Webhook), ("x-webhooks", Trigger::Webhook)];

/// OpenAPI 3 says to ignore the parameters that name these headers.
const IGNORED_HEADERS: [&str; 3] = ["accept", "authorization", "content-type"];

/// The [`preference`] for a vendor's media type that does not say what it holds.
const VENDOR: u8 = 5;

const JSON: &str = "application/json";
const FORMS: [&str; 2] = ["application/x-www-form-urlencoded", "multipart/form-data"];

/// How many operations a document has, without reading another file. A reference to a path counts as one.
pub fn count_operations(document: &Value) -> usize {
    let items = ROUTES.iter().filter_map(|(key, _)| document[key].as_object()).flat_map(|items| items.values());
    let keys = items.filter_map(Value::as_object).flat_map(|item| item.keys());
    keys.filter(|key| METHODS.contains(&key.as_str()) || *key == "$ref").count()
}

pub fn describe(documents: &mut Documents<'_, '_>, file: FileId) -> Api {
    let root = Object::at(documents, Address { file, pointer: String::new() });
    let is_swagger = root.get("swagger").is_some();
    let mut reader = OperationReader {
        documents,
        root: root.clone(),
        is_swagger,
        operations: Vec::new(),
        callbacks: HashSet::new(),
    };
    for (key, trigger) in ROUTES {
        for (path, item) in root.entries(key, reader.documents) {
            // A webhook's name may be anything, but among the paths this marks an extension.
            if key != "paths" || !path.starts_with("x-") {
                reader.path_item(&path, item, &trigger);
            }
        }
    }
    let components = if is_swagger { Some(root.clone()) } else { root.get("components") };
    let components = components.and_then(|components| components.resolve(reader.documents));
    let mut section = |key| components.as_ref().map(|each| each.entries(key, reader.documents)).unwrap_or_default();
    let (bodies, responses, parameters) = (section("requestBodies"), section("responses"), section("parameters"));

    let mut request_bodies = keyed(bodies, |body| reader.payload(body, &root));
    let responses = keyed(responses, |response| reader.payload(response, &root));
    let (bodies, parameters): (Vec<_>, Vec<_>) =
        keyed(parameters, |each| reader.parameter(each)).into_iter().partition(|(_, each)| each.location == "body");
    request_bodies.extend(bodies.into_iter().map(|(key, body)| (key, reader.body_parameter(body, &root))));
    Api { operations: reader.operations, request_bodies, responses, parameters }
}

fn keyed<T>(entries: Vec<(String, Object)>, mut read: impl FnMut(Object) -> Option<T>) -> Vec<(String, T)> {
    entries.into_iter().filter_map(|(key, object)| Some((key, read(object)?))).collect()
}

struct OperationReader<'l, 'a, 'p> {
    documents: &'l mut Documents<'a, 'p>,
    root: Object,
    is_swagger: bool,
    operations: Vec<Operation>,
    /// Those that have been read. Several operations may refer to one, and it may lead to itself.
    callbacks: HashSet<Address>,
}

impl OperationReader<'_, '_, '_> {
    fn path_item(&mut self, path: &str, written: Object, trigger: &Trigger) {
        let Some(target) = written.clone().resolve(self.documents) else { return };
        // What stands beside a path's `$ref` counts too.
        let beside = (written.place != target.place).then_some(written);
        let items: Vec<Object> = [target].into_iter().chain(beside).collect();
        let common: Vec<Parameter> = items.iter().flat_map(|item| self.parameters(item)).collect();
        let mut operations = IndexMap::new();
        for item in &items {
            let keys = item.value().as_object().into_iter().flatten().map(|(key, _)| key);
            let methods = keys.filter(|key| METHODS.contains(&key.as_str()));
            operations.extend(methods.filter_map(|method| Some((method.to_uppercase(), item.get(method)?))));
            operations.extend(item.entries("additionalOperations", self.documents));
        }
        for (method, object) in operations {
            if let Some(object) = object.resolve(self.documents) {
                self.operation(object, method, path, trigger, &common);
            }
        }
    }

    fn operation(&mut self, object: Object, method: String, path: &str, trigger: &Trigger, common: &[Parameter]) {
        // An operation's parameter replaces its path's.
        let all = common.iter().cloned().chain(self.parameters(&object));
        let all: IndexMap<_, _> = all.map(|each| ((each.location.clone(), each.name.clone()), each)).collect();
        let (in_body, parameters): (Vec<_>, Vec<_>) =
            all.into_values().partition(|each| ["body", "formData"].contains(&each.location.as_str()));
        let request = match object.get("requestBody") {
            Some(body) => self.payload(body, &object),
            None => self.swagger_request(in_body, &object),
        };
        let mut responses = object.entries("responses", self.documents);
        responses.retain(|(status, _)| !status.starts_with("x-"));
        let responses = keyed(responses, |response| self.payload(response, &object));
        let callbacks = object.entries("callbacks", self.documents);
        let (path, trigger) = (path.to_owned(), trigger.clone());
        self.operations.push(Operation { object, method, path, trigger, parameters, request, responses });

        for (name, callback) in keyed(callbacks, |callback| callback.resolve(self.documents)) {
            if self.callbacks.insert(callback.place.clone()) {
                for (expression, item) in callback.members(self.documents) {
                    if !expression.starts_with("x-") {
                        self.path_item(&expression, item, &Trigger::Callback(name.clone()));
                    }
                }
            }
        }
    }

    fn parameters(&mut self, holder: &Object) -> Vec<Parameter> {
        let (listed, is_swagger) = (holder.items("parameters", self.documents), self.is_swagger);
        let is_ignored = |each: &Parameter| {
            !is_swagger && each.location == "header" && IGNORED_HEADERS.contains(&&*each.name.to_lowercase())
        };
        listed.into_iter().filter_map(|each| self.parameter(each)).filter(|each| !is_ignored(each)).collect()
    }

    fn parameter(&mut self, object: Object) -> Option<Parameter> {
        let object = object.resolve(self.documents)?;
        let (Some(name), Some(location)) = (object.value()["name"].as_str(), object.text("in")) else {
            let help = "give it both, as in `{name: limit, in: query}`";
            self.documents.diagnostics.error(&object.origin(), "this parameter lacks its `name` or its `in`", help);
            return None;
        };
        let schema = object.get("schema").or_else(|| match self.is_swagger {
            true => Some(object.clone()),
            false => {
                object.entries("content", self.documents).into_iter().next()?.1.resolve(self.documents)?.get("schema")
            }
        });
        let is_required = location == "path" || object.is_set("required");
        Some(Parameter { name: name.to_owned(), location: location.to_owned(), is_required, schema, object })
    }

    /// A request body or a response. In OpenAPI 2.0, `operation` gives its media types.
    fn payload(&mut self, object: Object, operation: &Object) -> Option<Payload> {
        let object = object.resolve(self.documents)?;
        let contents = match object.get("schema").filter(|_| self.is_swagger) {
            Some(schema) => self.swagger_contents(&schema, operation, "produces"),
            None => {
                let media = keyed(object.entries("content", self.documents), |media| media.resolve(self.documents));
                let schema = |media: &Object| media.get("schema").or_else(|| media.get("itemSchema"));
                media.into_iter().map(|(name, media)| content(name, schema(&media))).collect()
            }
        };
        Some(Payload { is_required: object.is_set("required"), contents, object })
    }

    fn swagger_request(&self, mut parameters: Vec<Parameter>, operation: &Object) -> Option<Payload> {
        if let Some(body) = parameters.iter().position(|each| each.location == "body") {
            return Some(self.body_parameter(parameters.swap_remove(body), operation));
        }
        let mut media_types = self.media_types(operation, "consumes");
        media_types.retain(|name| is_form(name));
        if media_types.is_empty() {
            media_types.push(FORMS[0].to_owned());
        }
        (!parameters.is_empty()).then(|| Payload {
            object: operation.clone(),
            is_required: parameters.iter().any(|each| each.is_required),
            contents: media_types.into_iter().map(|name| (name, Content::Form(parameters.clone()))).collect(),
        })
    }

    fn body_parameter(&self, Parameter { object, is_required, .. }: Parameter, operation: &Object) -> Payload {
        let contents = object.get("schema").map(|schema| self.swagger_contents(&schema, operation, "consumes"));
        Payload { object, is_required, contents: contents.unwrap_or_default() }
    }

    /// In OpenAPI 2.0, one schema serves every media type.
    fn swagger_contents(&self, schema: &Object, operation: &Object, keyword: &str) -> Vec<(String, Content)> {
        let mut media_types = self.media_types(operation, keyword);
        if media_types.is_empty() {
            media_types.push(JSON.to_owned());
        }
        media_types.into_iter().map(|name| content(name, Some(schema.clone()))).collect()
    }

    fn media_types(&self, operation: &Object, keyword: &str) -> Vec<String> {
        let listed = [operation, &self.root].into_iter().find_map(|holder| holder.value()[keyword].as_array());
        listed.into_iter().flatten().filter_map(Value::as_str).map(str::to_owned).collect()
    }
}

fn content(media_type: String, schema: Option<Object>) -> (String, Content) {
    // A vendor's own media type holds JSON unless its schema says that it is text.
    let is_text = |schema: &Object| preference(&media_type) == Some(VENDOR) && schema.value()["type"] == "string";
    let schema = schema.filter(|schema| preference(&media_type).is_some() && !is_text(schema));
    (media_type, schema.map_or(Content::Untyped, Content::Schema))
}

/// A media type without its parameters, in lower case.
pub fn essence(media_type: &str) -> String {
    media_type.split(';').next().unwrap_or_default().trim().to_lowercase()
}

fn is_form(media_type: &str) -> bool {
    FORMS.contains(&essence(media_type).as_str())
}

/// How well a media type serves as a payload's main one, lowest first. `None` if it holds no JSON values.
pub fn preference(media_type: &str) -> Option<u8> {
    match essence(media_type).as_str() {
        JSON => Some(0),
        name if name.ends_with("+json") || name.ends_with("/json") => Some(1),
        "*/*" | "application/*" => Some(2),
        name if is_form(name) || name.starts_with("multipart/") || name.ends_with("yaml") => Some(3),
        // A stream of JSON values.
        name if name == "text/event-stream" || name.contains("json") => Some(4),
        name if name.starts_with("application/vnd.") && !name.ends_with("xml") => Some(VENDOR),
        _ => None,
    }
}
