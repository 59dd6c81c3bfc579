//! Readers: each turns one family of dialects into the model, and ends there.

pub mod json_schema;
pub mod protobuf;

use std::{collections::BTreeMap, path::PathBuf};

use crate::{model::Model, plan::Unread};

/// What one reader found.
#[derive(Debug, Default)]
pub struct Reading {
    /// Types, entries, services and schema documents, with no names or layout yet.
    pub model: Model,
    /// Every file that it read, by portable name: one with `/` separators that does not depend on
    /// the machine, the working directory or the order of the inputs.
    pub files: BTreeMap<String, PathBuf>,
    pub unread: Unread,
}
