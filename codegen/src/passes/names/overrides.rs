//! The names that the config chooses inside one type.

use std::collections::BTreeMap;

use super::scope::{Claim, Scope};
use crate::{
    diagnostic::{Diagnostics, did_you_mean},
    source::Origin,
};

/// One type's `rename` table, less the entries used so far.
pub struct Overrides<'a> {
    unused: BTreeMap<String, String>,
    seen: Vec<String>,
    origin: Origin,
    diagnostics: &'a mut Diagnostics,
}

impl<'a> Overrides<'a> {
    pub fn new(rename: BTreeMap<String, String>, origin: Origin, diagnostics: &'a mut Diagnostics) -> Self {
        Self { unused: rename, seen: Vec::new(), origin, diagnostics }
    }

    /// Fills each slot of one scope: with the config's name if there is one, else from its claim.
    pub fn settle(&mut self, slots: Vec<(Claim, &mut String)>, case: fn(&str) -> String) {
        let mut scope = Scope::default();
        let (mut claims, mut open) = (Vec::new(), Vec::new());
        for (claim, slot) in slots {
            if let Some(chosen) = self.unused.remove(&claim.key) {
                self.check(&claim.key, &chosen, &mut scope, case);
                *slot = chosen;
                continue;
            }
            if !self.unused.is_empty() {
                self.seen.push(claim.key.clone());
            }
            claims.push(claim);
            open.push(slot);
        }
        for (slot, ident) in open.into_iter().zip(scope.settle(&claims, case)) {
            *slot = ident;
        }
    }

    fn check(&mut self, key: &str, chosen: &str, scope: &mut Scope, case: fn(&str) -> String) {
        let (origin, usual) = (self.origin.join(key), case(chosen));
        if usual != chosen {
            self.diagnostics.error(&origin, format!("`{chosen}` cannot be this Rust name"), format!("write `{usual}`"));
        } else if !scope.take(chosen) {
            self.diagnostics.error(&origin, format!("`{chosen}` is used twice"), "choose another name");
        }
    }

    /// Reports the entries that named nothing.
    pub fn finish(self) {
        for key in self.unused.keys() {
            let help = did_you_mean(key, self.seen.iter().map(String::as_str), "remove this entry");
            self.diagnostics.error(&self.origin.join(key), format!("this type has no member `{key}`"), help);
        }
    }
}
