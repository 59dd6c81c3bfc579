//! Drops types that nothing wanted reaches.

use crate::{config::Config, diagnostic::Diagnostics, model::Model};

/// Drops imported types that no input reaches.
pub fn imports(_model: &mut Model) {}

/// Drops what the config's roots do not reach.
pub fn to_roots(_model: &mut Model, _config: &Config, _diagnostics: &mut Diagnostics) {}
