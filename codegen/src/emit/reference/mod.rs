//! Runs typify and prost-build on the same inputs, for the round-trip tests to compare with.

use super::Files;
use crate::{config::Config, diagnostic::Diagnostics, inputs::Inputs, model::Model};

pub fn emit(_model: &Model, _inputs: &Inputs, _config: &Config, _diagnostics: &mut Diagnostics) -> Files {
    Files::new()
}
