//! The config's `[json]` tables: what messages look like in JSON.

use std::collections::BTreeMap;

use serde::Deserialize;

/// What the messages of one protobuf package look like in JSON. A name is `Message` or `Message.field`.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct JsonFacts {
    /// Messages that are the value of their one field.
    pub one_field: Vec<String>,
    /// Fields that hold JSON text, and messages that are one such field.
    pub raw: Vec<String>,
    /// Fields that hold a number as text, and messages that are one such field.
    pub number: Vec<String>,
    /// Messages like Kubernetes' `IntOrString`: a `type` that is 0 or 1, an integer and a string.
    pub int_or_string: Vec<String>,
    /// Messages that are one of their fields, chosen by the kind of JSON value.
    pub one_of: Vec<String>,
    /// Messages that have `apiVersion` and `kind` in JSON, and travel in Kubernetes' envelope.
    pub kinds: Vec<String>,
    /// Fields whose message's members stand directly in the object that has the field.
    pub inlined: Vec<String>,
    /// Fields whose 64-bit integers are written as strings.
    pub quoted: Vec<String>,
    /// The member names of fields.
    pub names: BTreeMap<String, String>,
    /// Messages and fields to which none of the other lists applies.
    pub plain: Vec<String>,
}
