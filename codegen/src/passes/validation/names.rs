//! Names for rules: readable, stable across bumps, and safe in a `$ref` without escapes.

use std::collections::HashSet;

use sha2::{Digest, Sha256};

/// The names that are taken.
#[derive(Default)]
pub struct Names(HashSet<String>);

impl Names {
    /// A new name like `wanted`. `identity` tells it apart from another that is spelled the same.
    pub fn claim(&mut self, wanted: &str, identity: &str) -> String {
        let plain = |character: char| {
            if character.is_ascii_alphanumeric() || "._-".contains(character) { character } else { '_' }
        };
        let steps = wanted.split(['#', '/']).filter(|step| !step.is_empty());
        let mut name = steps.map(|step| step.chars().map(plain).collect()).collect::<Vec<String>>().join(":");
        while name.is_empty() || !self.0.insert(name.clone()) {
            let hash = Sha256::digest(format!("{name} {identity}"));
            name = format!("{name}@{:02x}{:02x}{:02x}", hash[0], hash[1], hash[2]);
        }
        name
    }
}

/// What to call the target of a reference that no type stands for.
pub fn for_reference(base: &str, reference: &str) -> String {
    let fragment = reference.split_once('#').map_or("", |(_, fragment)| fragment);
    let steps: Vec<&str> = fragment.split('/').filter(|step| !["$defs", "definitions"].contains(step)).collect();
    let file = base.trim_end_matches('/').rsplit(['/', ':']).next().unwrap_or(base);
    format!("{file}#{}", steps.join("/"))
}
