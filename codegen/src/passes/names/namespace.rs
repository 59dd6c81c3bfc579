//! Hands out identifiers that are unique in one scope.

use std::{borrow::Cow, collections::HashSet};

use super::case;

/// Something that needs an identifier.
pub struct Claim {
    /// Text that no other claim in the namespace has. It breaks ties, so the order of the claims does not matter.
    pub key: String,
    /// Schema text, best first. Never empty.
    pub candidates: Vec<String>,
    /// When two claims ask for one identifier, the one with the lower rank gets it.
    pub rank: usize,
}

impl Claim {
    /// A claim whose one candidate is its key.
    pub fn new(text: &str, rank: usize) -> Self {
        Self { key: text.to_owned(), candidates: vec![text.to_owned()], rank }
    }

    /// What to ask for in each round. It depends on this claim alone, so that adding a name
    /// changes no other name unless the two collide.
    fn wish(&self, round: usize, style: Style) -> String {
        let best = &self.candidates[0];
        match (round.checked_sub(self.candidates.len()), style) {
            (None, _) => self.candidates[round].clone(),
            (Some(later), Style::Types) => format!("{best} {}", later + 2),
            (Some(0), _) => case::spell_symbols(best),
            (Some(1), _) if best == &self.key => case::spell_case(best),
            (Some(later), Style::Members) => format!("{best} {}", later.max(2)),
            (Some(later), Style::Capped) => {
                let short: String = case::words(best).chars().take(64).collect();
                format!("{short} {}", case::fingerprint(&format!("{later} {}", self.key)))
            }
        }
    }

    /// Who goes first: the lower rank, then text that needs no change of case, then text with fewer symbols.
    fn order(&self, case: &dyn Fn(&str) -> String) -> (usize, bool, usize, &str) {
        let best = &self.candidates[0];
        let symbols = best.chars().filter(|each| !each.is_ascii_alphanumeric()).count();
        (self.rank, case(best) != *best, symbols, &self.key)
    }
}

/// How names are made when their text is very long, or taken.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// A long name is cut. One that is taken spells out its symbols or its case, and at last gets a hash.
    Capped,
    /// A name is never cut. One that is taken spells out its symbols or its case, and at last gets a number.
    Members,
    /// A name is never cut. One that is taken gets a number.
    Types,
}

impl Style {
    /// The text that a name is made from.
    pub fn text(self, text: &str) -> Cow<'_, str> {
        if self == Self::Capped { case::cut(text) } else { text.into() }
    }
}

/// The identifiers in use.
#[derive(Clone, Default)]
pub struct Namespace(HashSet<String>);

impl Namespace {
    /// Takes an identifier if it is free.
    pub fn take(&mut self, ident: &str) -> bool {
        self.0.insert(ident.to_owned())
    }

    pub fn has(&self, ident: &str) -> bool {
        self.0.contains(ident)
    }

    /// An identifier for each claim, in the claims' order.
    pub fn settle(&mut self, claims: &[Claim], case: fn(&str) -> String, style: Style) -> Vec<String> {
        let case = &|text: &str| case(&style.text(text));
        let mut idents = vec![String::new(); claims.len()];
        let mut waiting: Vec<usize> = (0..claims.len()).collect();
        waiting.sort_by_cached_key(|&index| claims[index].order(case));
        let mut round = 0;
        while !waiting.is_empty() {
            waiting.retain(|&index| {
                idents[index] = case(&claims[index].wish(round, style));
                !self.take(&idents[index])
            });
            round += 1;
        }
        idents
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settle(texts: &[&str]) -> Vec<String> {
        let claims: Vec<_> = texts.iter().map(|text| Claim::new(text, 0)).collect();
        Namespace::default().settle(&claims, case::pascal, Style::Capped)
    }

    #[test]
    fn tells_similar_names_apart_in_any_order() {
        assert_eq!(settle(&["c++", "c", "C", "c#"]), ["CPlusPlus", "CLower", "C", "CHash"]);
        assert_eq!(settle(&["c#", "C", "c", "c++"]), ["CHash", "C", "CLower", "CPlusPlus"]);
    }

    #[test]
    fn long_names_that_differ_only_at_the_end_stay_apart() {
        let long = "a".repeat(500);
        let idents = settle(&[&format!("{long}b"), &format!("{long}c"), &format!("{long}d")]);
        assert_eq!(idents.iter().collect::<HashSet<_>>().len(), 3);
    }
}
