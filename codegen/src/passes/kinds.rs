//! Decides whether a kind of Kubernetes object refuses the others.

use crate::{level::Level, model::Model};

pub fn run(model: &mut Model, level: Level) {
    for resource in model.types.values_mut().filter_map(|def| def.resource.as_mut()) {
        resource.refuses_others = level.refuses_other_kinds;
    }
}
