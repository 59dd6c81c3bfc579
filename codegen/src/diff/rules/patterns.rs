//! Compares two patterns by the strings that they match.
//!
//! Both are run side by side on every string at once, as deterministic automata whose states are
//! built as they are reached.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::Effect;
use crate::pattern::parse::{self, Program, Repeat, Step};

/// The most steps that one comparison may take.
const MAX_STEPS: usize = 300_000;
/// A pattern that is written in ASCII alone treats every other character as it does one of these.
const OTHER_CHARACTERS: [char; 6] = ['é', '😀', '\u{a0}', '\u{2028}', '\u{17f}', '\u{212a}'];

/// What changing the pattern does. `Err` if that cannot be worked out.
pub fn compare(old: &str, new: &str) -> Result<Option<Effect>, Undecided> {
    let programs = [read(old)?, read(new)?];
    let alphabet = alphabet(&programs);
    let first = [(); 2].map(|()| State::Cursors(BTreeSet::new()));
    let (mut pending, mut seen) = (vec![(first, true)], HashSet::new());
    let (mut tighter, mut looser, mut steps_left) = (false, false, MAX_STEPS);
    while let Some((states, at_start)) = pending.pop().filter(|_| !(tighter && looser)) {
        let mut settle = |side: usize, at_end| states[side].settle(&programs[side], at_start, at_end, &mut steps_left);
        let [was, is] = [settle(0, true)?, settle(1, true)?].map(|state| state == State::Found);
        (tighter, looser) = (tighter || (was && !is), looser || (is && !was));
        let settled = [settle(0, false)?, settle(1, false)?];
        for character in &alphabet {
            let next = [0, 1].map(|side| settled[side].after(&programs[side], character));
            if seen.insert(next.clone()) {
                pending.push((next, false));
            }
        }
    }
    Ok(Effect::of(tighter, looser))
}

pub struct Undecided;

fn read(source: &str) -> Result<Program, Undecided> {
    let names_others = !source.is_ascii() || [r"\p", r"\P", r"\u", r"\x"].iter().any(|escape| source.contains(escape));
    parse::program(source).filter(|program| !names_others && program.groups.is_empty()).ok_or(Undecided)
}

/// One character of each set that the two patterns tell apart.
fn alphabet(programs: &[Program; 2]) -> Vec<String> {
    let takers =
        |text: &str| -> Vec<bool> { programs.iter().flat_map(|it| &it.steps).map(|step| takes(step, text)).collect() };
    let all = ('\0'..='\x7f').chain(OTHER_CHARACTERS).map(String::from);
    let mut distinct: Vec<String> =
        all.map(|text| (takers(&text), text)).collect::<HashMap<_, _>>().into_values().collect();
    distinct.sort();
    distinct
}

fn takes(step: &Step, character: &str) -> bool {
    matches!(step, Step::Character { regex, .. } if regex.find(character).is_some())
}

/// A step, and the counts of the loops around it.
type Cursor = (usize, Vec<usize>);

#[derive(Clone, PartialEq, Eq, Hash)]
enum State {
    /// The pattern is in the string, whatever follows.
    Found,
    Cursors(BTreeSet<Cursor>),
}

impl State {
    /// Moves each cursor on to the steps that take a character.
    fn settle(
        &self,
        program: &Program,
        at_start: bool,
        at_end: bool,
        steps_left: &mut usize,
    ) -> Result<Self, Undecided> {
        let Self::Cursors(cursors) = self else { return Ok(Self::Found) };
        let mut pending: Vec<Cursor> =
            cursors.iter().cloned().chain(at_start.then(|| (0, vec![0; program.slots]))).collect();
        let (mut waiting, mut seen) = (BTreeSet::new(), HashSet::new());
        while let Some((at, mut counts)) = pending.pop() {
            *steps_left = steps_left.checked_sub(1).ok_or(Undecided)?;
            let Some(step) = program.steps.get(at) else { return Ok(Self::Found) };
            let next = at + 1;
            match *step {
                _ if !seen.insert((at, counts.clone())) => {}
                Step::Character { .. } => _ = waiting.insert((at, counts)),
                Step::Start { multiline: false } => pending.extend(at_start.then_some((next, counts))),
                Step::End { multiline: false } => pending.extend(at_end.then_some((next, counts))),
                Step::Either(length) => pending.extend([(next, counts.clone()), (next + length, counts)]),
                Step::Skip(length) => pending.push((next + length, counts)),
                Step::Again { length, .. } => pending.push((next - length, counts)),
                Step::Repeat(Repeat { slot, min, max, length, .. }) => {
                    let count = std::mem::take(&mut counts[slot]);
                    pending.extend((count >= min).then(|| (next + length, counts.clone())));
                    counts[slot] = (count + 1).min(max.unwrap_or(min));
                    pending.extend((max != Some(count)).then_some((next, counts)));
                }
                _ => return Err(Undecided),
            }
        }
        Ok(Self::Cursors(waiting))
    }

    fn after(&self, program: &Program, character: &str) -> Self {
        let Self::Cursors(cursors) = self else { return Self::Found };
        let moving = cursors.iter().filter(|(at, _)| takes(&program.steps[*at], character));
        Self::Cursors(moving.map(|(at, counts)| (at + 1, counts.clone())).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_are_compared_by_what_they_match() {
        for (old, new, effect) in [
            ("^[a-z]+$", "^[a-z0-9]+$", Some(Effect::Looser)),
            ("^[a-z]{1,63}$", "^[a-z]{2,63}$", Some(Effect::Tighter)),
            ("^a", "a$", Some(Effect::Both)),
            (r"^\d\d*$", "^[0-9]+$", None),
            ("", ".*", None),
            ("", "^.*$", Some(Effect::Tighter)),
            ("^(ab|cd)$", "^ab$|^cd$|^e", Some(Effect::Looser)),
            (r"^\S+$", "^[ -~]+$", Some(Effect::Both)),
            ("^[^a]$", r"^[\0-`b-~]$", Some(Effect::Tighter)),
        ] {
            assert!(compare(old, new).is_ok_and(|found| found == effect), "{old} to {new}");
        }
        for hard in ["^(?!a)", r"(a)\1", "^é$", r"^\p{L}$", "a[ab]{40}$"] {
            assert!(compare(hard, &format!("{hard}|^z")).is_err(), "{hard}");
        }
    }
}
