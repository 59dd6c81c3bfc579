//! The `rust-version` of the generated crates. `cargo xtask msrv` checks the numbers here.

use crate::{
    config::{Config, Target},
    diagnostic::Diagnostic,
    model::Model,
    source::Origin,
};

/// The oldest Rust that an output and its default dependencies build with.
pub struct Oldest {
    minor: u32,
    /// What needs it.
    cause: &'static str,
    /// An output with no Rust in it may state any version.
    is_binding: bool,
}

impl Oldest {
    pub fn of(model: &Model, config: &Config) -> Self {
        let (minor, cause) = match model.has_member_patterns() {
            true => (88, "`regress`, which matches `patternProperties`,"),
            false => (85, "edition 2024"),
        };
        let is_rust = |target: &Target| matches!(target, Target::Rust | Target::Reference);
        Self { minor, cause, is_binding: config.emit.as_ref().is_none_or(|targets| targets.iter().any(is_rust)) }
    }

    /// The version that the config states at `origin`, or else this one.
    pub fn choose(&self, stated: Option<String>, origin: &Origin) -> Result<String, Diagnostic> {
        let Self { minor, cause, is_binding } = *self;
        let Some(stated) = stated else { return Ok(format!("1.{minor}")) };
        let numbers: Option<Vec<u32>> = stated.split('.').map(|part| part.parse().ok()).collect();
        match numbers.filter(|numbers| numbers.len() <= 3) {
            None => {
                let help = format!("write it like `1.{minor}`");
                Err(Diagnostic::error(origin, format!("`{stated}` is not a Rust version"), help))
            }
            Some(numbers) if is_binding && numbers < vec![1, minor] => {
                let message = format!("the output does not build with Rust {stated}: {cause} needs 1.{minor}");
                Err(Diagnostic::error(origin, message, format!("state `1.{minor}` or later, or remove this key")))
            }
            Some(_) => Ok(stated),
        }
    }
}
