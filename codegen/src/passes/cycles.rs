//! Breaks cycles.

use crate::model::Model;

pub fn run(_model: &mut Model) {}
