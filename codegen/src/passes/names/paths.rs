//! Makes names from the path of members that leads to an inline type.

use std::collections::BTreeMap;

use super::case;
use crate::model::Place;

/// A longer name than this is used only if no shorter one is free.
pub const LONGEST: usize = 48;
/// A path that spells a name this short is always used whole.
const SHORT: usize = 36;

const JOINING: [&str; 11] = ["and", "as", "by", "for", "from", "in", "of", "on", "or", "to", "with"];

/// The words on the way from a named type to a place: `HTTPRoute.spec.parentRefs[]` is `http route` and `parent ref`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Path {
    words: Vec<String>,
    /// Where in `words` each step starts. The owner is the first step.
    starts: Vec<usize>,
    is_in_root: bool,
}

/// A type's places, each once however many versions have it.
pub type Paths<'a> = BTreeMap<Path, &'a Place>;

/// The last words of a path.
pub struct Ending {
    pub name: String,
    pub words: usize,
    /// It starts where a step does.
    pub is_whole: bool,
}

impl Path {
    pub fn of(place: &Place) -> Self {
        // Nearly all of a resource is under `spec`, so that word tells nothing apart.
        let is_said = |(index, step): &(usize, &String)| !(*index == 1 && *step == "spec" && place.path.len() > 2);
        let (mut words, mut starts) = (Vec::<String>::new(), Vec::new());
        for (index, step) in place.path.iter().enumerate().filter(is_said) {
            // A word such as `item` is added only at the end of a path, where it tells an element from its list.
            let step = step.strip_suffix(" item").filter(|_| index + 1 < place.path.len()).unwrap_or(step);
            let step: Vec<String> = case::nonempty_words(step).split('_').map(str::to_owned).collect();
            // `ConcurrencyGroup.groupMember` says `group` once.
            let before = &words[starts.last().copied().unwrap_or_default()..];
            let said = (1..step.len()).rev().find(|count| before.ends_with(&step[..*count])).unwrap_or_default();
            starts.push(words.len());
            words.extend_from_slice(&step[said..]);
        }
        Self { words, starts, is_in_root: place.is_in_root }
    }

    fn from(&self, start: usize) -> String {
        case::join(&self.words[start..])
    }

    /// Whether a name may start at this word. `ForRepoParameters` would be half a phrase.
    fn can_start(&self, at: usize) -> bool {
        self.starts.contains(&at) || !JOINING.contains(&self.words[at].as_str())
    }

    fn last_start(&self) -> usize {
        self.starts[self.starts.len() - 1]
    }

    pub fn whole(&self) -> String {
        self.from(0)
    }

    pub fn last_step(&self) -> &[String] {
        &self.words[self.last_start()..]
    }

    /// The names that this path gives, best first, and how many of the first ones are at most [`SHORT`] long.
    pub fn names(&self) -> (Vec<String>, usize) {
        let without_owner = (self.is_in_root && self.starts.len() > 1).then(|| self.from(self.starts[1]));
        let mut names: Vec<String> = without_owner.into_iter().chain([self.whole()]).collect();
        let short = names.iter().take_while(|name| name.len() <= SHORT).count();
        if short == 0 && self.starts.len() > 1 {
            let shorter = self.abbreviations();
            let is_too_long = names[0].len() > LONGEST - 6;
            names.splice(if is_too_long { 0..0 } else { names.len()..names.len() }, shorter);
        }
        (names, short)
    }

    /// Names without the first steps, and then without the first words of the owner.
    ///
    /// They keep two steps if they can: an owner and one step is usually the whole path of another place.
    fn abbreviations(&self) -> Vec<String> {
        let (owner, steps) = (&self.words[..self.starts[1]], self.starts.len() - 1);
        let name =
            |owner: &[String], kept: usize| case::join(&[owner, &self.words[self.starts[steps + 1 - kept]..]].concat());
        let with_less_owner = |kept: usize| {
            (0..=owner.len()).filter(|from| self.can_start(*from)).map(move |from| name(&owner[from..], kept))
        };
        let mut names: Vec<String> = (2..steps.min(4)).map(|kept| name(owner, kept)).collect();
        names.extend(with_less_owner(steps.min(2)).chain(with_less_owner(steps.min(3))));
        names.retain(|name| name.len() <= LONGEST);
        if names.is_empty() { with_less_owner(1).collect() } else { names }
    }

    /// Each step as one name, the owner first.
    pub fn steps(&self) -> Vec<String> {
        let ends = self.starts.iter().skip(1).copied().chain([self.words.len()]);
        self.starts.iter().zip(ends).map(|(start, end)| case::join(&self.words[*start..end])).collect()
    }

    /// Each ending that starts at a step or at a word of the owner, and if asked at a word of the last step.
    pub fn endings(&self, within_member: bool) -> impl Iterator<Item = Ending> {
        let in_owner = self.starts.get(1).copied().unwrap_or(self.words.len());
        let starts = (0..self.words.len()).rev().filter(move |start| {
            self.starts.contains(start) || *start < in_owner || (within_member && *start > self.last_start())
        });
        let ending = |start| Ending {
            name: self.from(start),
            words: self.words.len() - start,
            is_whole: self.starts.contains(&start),
        };
        starts.filter(|start| self.can_start(*start)).map(ending).take_while(|ending| ending.name.len() <= LONGEST)
    }
}
