//! Which member names a pattern of `patternProperties` matches.

use std::collections::HashMap;

use crate::pattern::Pattern;

/// Every name that a pattern matches, if it only lists a few, as `^(in|ex)clude$` does.
pub fn names_in(pattern: &str) -> Option<Vec<String>> {
    const MAX_NAMES: usize = 32;
    let is_literal = |text: &str| text.chars().all(|each| each.is_alphanumeric() || "_-".contains(each));
    let mut rest = pattern.strip_prefix('^')?.strip_suffix('$')?;
    let mut names = vec![String::new()];
    while !rest.is_empty() {
        let (pieces, after): (Vec<&str>, &str) = match rest.strip_prefix('(') {
            Some(group) => {
                let (inside, after) = group.strip_prefix("?:").unwrap_or(group).split_once(')')?;
                let nothing = after.starts_with('?').then_some("");
                (nothing.into_iter().chain(inside.split('|')).collect(), after.strip_prefix('?').unwrap_or(after))
            }
            None => {
                let (text, after) = rest.split_at(rest.find('(').unwrap_or(rest.len()));
                (vec![text], after)
            }
        };
        if !pieces.iter().all(|piece| is_literal(piece)) || names.len() * pieces.len() > MAX_NAMES {
            return None;
        }
        names = names.iter().flat_map(|name| pieces.iter().map(move |piece| format!("{name}{piece}"))).collect();
        rest = after;
    }
    Some(names)
}

/// Compiled patterns, each made once.
#[derive(Default)]
pub struct Patterns(HashMap<String, Pattern>);

impl Patterns {
    /// A match that takes too many steps counts as no match. The member then gets a looser type, and `validate` still
    /// checks the pattern.
    pub fn matches(&mut self, pattern: &str, text: &str) -> bool {
        let compiled = self.0.entry(pattern.to_owned()).or_insert_with(|| Pattern::new(pattern.to_owned().into()));
        compiled.is_in(text) == Some(true)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_the_names_of_a_finite_pattern() {
        assert_eq!(names_in("^(in|ex)clude$").unwrap(), ["include", "exclude"]);
        assert_eq!(names_in("^tags(?:-ignore)?$").unwrap(), ["tags", "tags-ignore"]);
        for open in ["^x-", "^a|b$", "^(ab)+$", "^a.$", "^((a|b)c)$", "^(?!a)$"] {
            assert_eq!(names_in(open), None, "{open}");
        }
    }
}
