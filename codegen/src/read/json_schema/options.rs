//! The choices that the API level and the config make for this reader.

use crate::{config::Config, level::Level};

#[derive(Clone, Copy)]
pub struct ReadOptions {
    pub level: Level,
    /// OpenAPI's operations get types.
    pub operations: bool,
    /// Enums have no room for a value that they do not list.
    pub closed_enums: bool,
    /// The config's `max-size`.
    pub max_size: usize,
    assume_objects: Option<bool>,
}

impl ReadOptions {
    pub fn new(config: &Config) -> Self {
        let level = config.level();
        Self {
            level,
            operations: config.operations.unwrap_or(level.operations),
            closed_enums: config.closed_enums,
            max_size: config.max_size(),
            assume_objects: config.assume_objects,
        }
    }

    /// Whether a schema that describes members or items, and has no `type`, accepts nothing else.
    pub fn assumes_objects(self, is_openapi: bool) -> bool {
        self.assume_objects.unwrap_or(is_openapi && self.level.openapi_assumes_objects)
    }
}
