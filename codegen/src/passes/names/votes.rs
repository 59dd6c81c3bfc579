//! Chooses a name for a type that is used in several places, by counting the names that those places suggest.

use std::{cmp::Reverse, collections::BTreeMap};

use super::paths::{Ending, Paths};

/// Names, each with how many places give it. The most frequent is first.
pub struct Votes(Vec<(String, usize)>);

impl Votes {
    pub fn new(names: impl Iterator<Item = String>) -> Self {
        let mut counts: BTreeMap<String, usize> = BTreeMap::new();
        names.for_each(|name| *counts.entry(name).or_default() += 1);
        let mut votes = Vec::from_iter(counts);
        votes.sort_by_key(|(_, count)| Reverse(*count));
        Self(votes)
    }

    pub fn all(&self) -> impl Iterator<Item = String> {
        self.0.iter().map(|(name, _)| name.clone())
    }

    /// How many places give the most frequent name.
    pub fn count(&self) -> usize {
        self.0.first().map_or(0, |(_, count)| *count)
    }

    /// The longest ending of several words that more than half of the votes have: `HeaderMatch`.
    pub fn common_ending(&self) -> Option<String> {
        let votes = |ending: &str| {
            self.0.iter().filter(|(name, _)| name.ends_with(ending)).map(|(_, count)| count).sum::<usize>()
        };
        let endings = self
            .0
            .iter()
            .take(3)
            .flat_map(|(name, _)| name.match_indices(char::is_uppercase).map(|(at, _)| &name[at..]));
        let endings = endings.filter(|ending| ending.matches(char::is_uppercase).count() > 1);
        endings
            .filter(|ending| votes(ending) > 1 && 2 * votes(ending) > votes(""))
            .max_by_key(|ending| ending.len())
            .map(str::to_owned)
    }

    /// The name that has more than half of the votes.
    pub fn winner(&self) -> Option<String> {
        self.all().next().filter(|_| 2 * self.count() > self.0.iter().map(|(_, count)| count).sum())
    }
}

/// The endings that at least two of a type's paths have, each with how many do. The most frequent is first.
pub struct Endings {
    shared: Vec<(Ending, usize)>,
    paths: usize,
    /// The most words that a path's last step has.
    longest_member: usize,
}

impl Endings {
    pub fn of(places: &Paths<'_>, within_member: bool) -> Self {
        let mut counts: BTreeMap<String, (Ending, usize, usize)> = BTreeMap::new();
        for ending in places.keys().flat_map(|path| path.endings(within_member)) {
            let is_whole = usize::from(ending.is_whole);
            let (_, count, whole) = counts.entry(ending.name.clone()).or_insert((ending, 0, 0));
            (*count, *whole) = (*count + 1, *whole + is_whole);
        }
        let shared = counts.into_values().filter(|(_, count, _)| *count > 1);
        let mut shared: Vec<(Ending, usize)> =
            shared.map(|(ending, count, whole)| (Ending { is_whole: 2 * whole > count, ..ending }, count)).collect();
        shared.sort_by_key(|(ending, count)| (Reverse(*count), ending.words));
        let longest_member = places.keys().map(|path| path.last_step().len()).max().unwrap_or_default();
        Self { shared, paths: places.len(), longest_member }
    }

    /// The endings that most paths have: first the one that is the member's name, or all that the members' names
    /// share, and then the longer ones.
    pub fn common(&self) -> (Option<&Ending>, Vec<&Ending>) {
        let mut common: Vec<&Ending> =
            self.shared.iter().filter(|(_, count)| 2 * count > self.paths).map(|(ending, _)| ending).collect();
        common.sort_by_key(|ending| ending.words);
        let in_member = common.iter().take_while(|ending| ending.words <= self.longest_member).count();
        match common[..in_member].iter().position(|ending| ending.is_whole).or(in_member.checked_sub(1)) {
            Some(plain) => (Some(common[plain]), common.split_off(plain + 1)),
            None => (None, common),
        }
    }

    pub fn others(&self) -> impl Iterator<Item = String> {
        let is_name = |ending: &Ending| ending.is_whole || ending.words > 1;
        self.shared.iter().filter(move |(ending, _)| is_name(ending)).map(|(ending, _)| ending.name.clone())
    }

    /// The word that most paths end in.
    pub fn last_word(&self) -> Option<&str> {
        let (ending, _) = self.shared.iter().find(|(ending, count)| ending.words == 1 && 2 * count > self.paths)?;
        Some(&ending.name)
    }
}
