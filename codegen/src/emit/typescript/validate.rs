//! The `validate` entry points.

use std::collections::BTreeMap;

use crate::{emit::Files, model::Model};

pub fn emit(_model: &Model) -> Files {
    Files::new()
}

pub fn dependencies(_model: &Model) -> BTreeMap<String, String> {
    BTreeMap::new()
}
