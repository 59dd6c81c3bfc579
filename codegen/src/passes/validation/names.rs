//! Names for rules: readable, stable across bumps, and safe in a `$ref` without escapes.

use std::collections::HashSet;

use percent_encoding::percent_decode_str;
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
pub fn for_uri(uri: &str) -> String {
    let path = uri.split_once(":///").map_or(uri, |(_, path)| path);
    percent_decode_str(&path.replace("#/$defs/", "#")).decode_utf8_lossy().into_owned()
}
