//! The patterns of `patternProperties`.

use std::sync::OnceLock;

use regress::Regex;

/// An ECMA-262 pattern, compiled when it is first used.
pub struct Pattern {
    source: &'static str,
    compiled: OnceLock<Option<Regex>>,
}

impl Pattern {
    pub const fn new(source: &'static str) -> Self {
        Self { source, compiled: OnceLock::new() }
    }

    /// Whether the pattern is found anywhere in the name. The generator checked that it compiles.
    pub fn is_in(&self, name: &str) -> bool {
        let compiled = self.compiled.get_or_init(|| Regex::with_flags(self.source, "u").ok());
        compiled.as_ref().is_some_and(|regex| regex.find(name).is_some())
    }
}
