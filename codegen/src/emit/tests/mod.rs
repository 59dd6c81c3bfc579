//! Emits round-trip tests.

use super::{Files, Targets};
use crate::model::Model;

pub fn emit(_model: &Model, _targets: &Targets) -> Files {
    Files::new()
}
