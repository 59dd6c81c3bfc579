//! `model.json`.

use std::{collections::BTreeMap, path::PathBuf};

use crate::{diagnostic::Error, model::Model};

pub const FILE_NAME: &str = "model.json";

pub fn hashes(_files: &BTreeMap<String, PathBuf>) -> Result<BTreeMap<String, String>, Error> {
    Ok(BTreeMap::new())
}

pub fn to_json(model: &Model) -> String {
    serde_json::to_string_pretty(model).unwrap_or_default()
}
