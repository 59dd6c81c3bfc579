//! Hands out identifiers that are unique in one scope.

use std::collections::HashSet;

use super::case;

/// Something that needs an identifier.
pub struct Claim {
    /// What tells it from every other claim in its scope.
    pub key: String,
    /// Schema text, best first. Never empty.
    pub candidates: Vec<String>,
    /// The lower of two claims to one identifier wins it.
    pub rank: usize,
}

impl Claim {
    /// A claim whose one candidate is its key.
    pub fn new(text: &str, rank: usize) -> Self {
        Self { key: text.to_owned(), candidates: vec![text.to_owned()], rank }
    }

    /// What to ask for in each round. It depends on this claim alone, so that adding a name
    /// changes no other name unless the two collide.
    fn wish(&self, round: usize, case: fn(&str) -> String) -> String {
        let best = &self.candidates[0];
        match round.checked_sub(self.candidates.len()) {
            None => case(&self.candidates[round]),
            Some(0) => case(&case::spell_symbols(best)),
            Some(1) if best == &self.key => case(&case::spell_case(best)),
            Some(later) => {
                let short: String = case::words(best).chars().take(64).collect();
                case(&format!("{short} {}", case::fingerprint(&format!("{later} {}", self.key))))
            }
        }
    }

    /// Of two equal ranks, text that is already the identifier keeps it; else the plainer text does.
    fn order(&self, case: fn(&str) -> String) -> (usize, bool, usize, &str) {
        let best = &self.candidates[0];
        let symbols = best.chars().filter(|each| !each.is_ascii_alphanumeric()).count();
        (self.rank, case(best) != *best, symbols, &self.key)
    }
}

/// The identifiers in use.
#[derive(Default)]
pub struct Scope(HashSet<String>);

impl Scope {
    /// Takes an identifier if it is free.
    pub fn take(&mut self, ident: &str) -> bool {
        self.0.insert(ident.to_owned())
    }

    pub fn has(&self, ident: &str) -> bool {
        self.0.contains(ident)
    }

    /// An identifier for each claim, in the claims' order.
    pub fn settle(&mut self, claims: &[Claim], case: fn(&str) -> String) -> Vec<String> {
        let mut idents = vec![String::new(); claims.len()];
        let mut waiting: Vec<usize> = (0..claims.len()).collect();
        waiting.sort_by_cached_key(|&index| claims[index].order(case));
        let mut round = 0;
        while !waiting.is_empty() {
            waiting.retain(|&index| {
                idents[index] = claims[index].wish(round, case);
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
        Scope::default().settle(&claims, case::pascal)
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
