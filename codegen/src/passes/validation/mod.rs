//! Prepares the schema documents that `validate` checks against.

use crate::{diagnostic::Diagnostics, model::Model};

pub fn run(_model: &mut Model, _diagnostics: &mut Diagnostics) {}
