//! Reads a config file.

use std::path::Path;

use super::Config;
use crate::{
    diagnostic::{Diagnostic, Error},
    source::{Origin, Source},
};

impl Config {
    /// Reads a config file, and makes its paths relative to the working directory.
    pub fn load(path: &Path) -> Result<Self, Error> {
        let source = Source::read(path, &Origin::default())?;
        let origin = Origin::root(&source, 0);
        let mut config: Self =
            toml::from_str(&source.text).map_err(|error| Diagnostic::error(&origin, error.message(), "fix it"))?;
        config.origin = origin;
        let base = path.parent().unwrap_or(Path::new(""));
        let out = config.out.get_or_insert_with(|| "generated".into());
        for path in config.inputs.iter_mut().chain(&mut config.include).chain(config.ref_map.values_mut()).chain([out])
        {
            *path = base.join(&path);
        }
        Ok(config)
    }
}
