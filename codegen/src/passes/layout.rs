//! The layout pass.

use crate::{config::Config, diagnostic::Diagnostics, model::Model};

pub fn run(_model: &mut Model, _config: &Config, _diagnostics: &mut Diagnostics) {}
