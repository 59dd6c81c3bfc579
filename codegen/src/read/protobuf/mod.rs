//! Reads .proto files and descriptor sets.

use super::Reading;
use crate::{config::Config, diagnostic::Diagnostics, inputs::Inputs};

/// Reads the protobuf inputs and their imports.
pub fn read(_inputs: &Inputs, _config: &Config, _diagnostics: &mut Diagnostics) -> Reading {
    Reading::default()
}
