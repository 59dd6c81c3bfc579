//! Emits Rust.

pub mod print;
pub mod scope;

use super::{Files, Targets};
use crate::model::Model;

pub fn emit(_model: &Model, _targets: &Targets) -> Files {
    Files::new()
}
