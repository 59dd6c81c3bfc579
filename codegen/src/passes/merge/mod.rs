//! Makes one type of the definitions that share a dotted name.

use crate::{config::Config, diagnostic::Diagnostics, model::Model};

/// Joins what the two readers found.
pub fn run(mut json: Model, proto: Model, _config: &Config, _diagnostics: &mut Diagnostics) -> Model {
    json.types.extend(proto.types);
    json.entries.extend(proto.entries);
    json.services = proto.services;
    json
}
