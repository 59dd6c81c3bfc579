//! What operations and their parts are called.

use std::path::Path;

use heck::ToSnakeCase;

use super::{Operation, Trigger, describe::essence};
use crate::source::pointer;

/// An operation's method and path, which identify it when it has no `operationId`.
pub fn route(operation: &Operation) -> String {
    match &operation.trigger {
        Trigger::Callback(name) => format!("{} {name} {}", operation.method, operation.path),
        Trigger::Client | Trigger::Webhook => format!("{} {}", operation.method, operation.path),
    }
}

/// Words for an operation that has no `operationId`: `get pets by id` for `GET /pets/{id}`.
pub fn route_words(operation: &Operation) -> String {
    let method = operation.method.to_lowercase();
    let unusual_method = if method == "post" { "" } else { &method };
    match &operation.trigger {
        Trigger::Client => format!("{method} {}", operation.path.replace('{', "by ").replace(['/', '}'], " ")),
        Trigger::Webhook => format!("{unusual_method} {} webhook", operation.path),
        Trigger::Callback(name) => format!("{unusual_method} {name} callback"),
    }
}

/// `NotFound response`, but `ErrorResponse` as it is.
pub fn with_role(key: &str, role: &str) -> String {
    if key.to_snake_case().ends_with(role) { key.to_owned() } else { format!("{key} {role}") }
}

/// What an object in another file is called: its key there, or else the file's name.
pub fn of_place(file_stem: &str, pointer: &str) -> String {
    pointer::last_step(pointer).unwrap_or_else(|| file_stem.to_owned())
}

/// The nearest folder of a file that says more than what sort of thing is in it.
pub fn folder(path: &Path) -> Option<String> {
    let folders = path.parent()?.iter().rev().map(|folder| folder.to_string_lossy().into_owned());
    folders.take(2).find(|folder| !["components", "requestBodies", "requests", "responses"].contains(&folder.as_str()))
}

/// What tells a media type from the usual one: `merge-patch` for `application/merge-patch+json`.
pub fn media_word(media_type: &str) -> String {
    let essence = essence(media_type);
    let subtype = essence.rsplit('/').next().unwrap_or_default().trim_end_matches("+json");
    match subtype {
        "x-www-form-urlencoded" => "form",
        "form-data" => "multipart",
        "event-stream" => "event",
        "*" => "other",
        _ => subtype.rsplit('.').next().unwrap_or_default().trim_start_matches("x-"),
    }
    .to_owned()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_media_type_is_known_by_its_last_word() {
        let types = ["application/vnd.shop.v3.star+json", "application/x-ndjson", "Multipart/Form-Data; boundary=x"];
        assert_eq!(types.map(super::media_word), ["star", "ndjson", "multipart"]);
    }
}
