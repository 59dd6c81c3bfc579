//! The names that the config chooses inside one type.

use std::collections::BTreeMap;

use super::namespace::{Claim, Namespace, Style};
use crate::{
    diagnostic::{Diagnostics, did_you_mean},
    source::Origin,
};

/// One type's `rename` table, less the entries used so far.
pub struct Overrides<'a> {
    unused: BTreeMap<String, String>,
    seen: Vec<String>,
    origin: Origin,
    pub style: Style,
    diagnostics: &'a mut Diagnostics,
}

impl<'a> Overrides<'a> {
    pub fn new(
        rename: BTreeMap<String, String>,
        origin: Origin,
        style: Style,
        diagnostics: &'a mut Diagnostics,
    ) -> Self {
        Self { unused: rename, seen: Vec::new(), origin, style, diagnostics }
    }

    /// A name for each claim of one scope: the config's if there is one, else one that the claim asks for.
    pub fn settle(&mut self, claims: Vec<Claim>, case: fn(&str) -> String) -> Vec<String> {
        let mut scope = Namespace::default();
        let (mut chosen, mut open) = (Vec::new(), Vec::new());
        for claim in claims {
            let name = self.unused.remove(&claim.key);
            if let Some(name) = &name {
                self.check(&claim.key, name, &mut scope, case);
            } else {
                self.seen.extend((!self.unused.is_empty()).then(|| claim.key.clone()));
                open.push(claim);
            }
            chosen.push(name);
        }
        let mut settled = scope.settle(&open, case, self.style).into_iter();
        chosen.into_iter().filter_map(|name| name.or_else(|| settled.next())).collect()
    }

    fn check(&mut self, key: &str, chosen: &str, scope: &mut Namespace, case: fn(&str) -> String) {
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
