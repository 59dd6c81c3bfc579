//! The patterns of `patternProperties`, matched against names that may be hostile.
//!
//! `regress` backtracks, takes exponential time on a pattern as ordinary as `^([a-z]+-?)+$`, and
//! cannot be stopped. It gets only the patterns on which it is sure to be quick. The others are
//! followed here, where no choice is made twice at one position.

pub(crate) mod parse;

use std::{borrow::Cow, collections::HashSet, sync::OnceLock};

use regress::Regex;

use self::parse::{Program, Repeat, Step};

/// The steps that any match may take, and the most that it may add for each byte of the name.
const FREE_STEPS: usize = 10_000;
const STEPS_PER_BYTE: usize = 8_000;
/// The most numbers that a search may remember, which bounds its memory at a few hundred megabytes.
const MAX_REMEMBERED: usize = 16_000_000;

/// A valid ECMA-262 pattern, read as with the `u` flag. It is compiled when it is first used.
pub struct Pattern {
    source: Cow<'static, str>,
    compiled: OnceLock<Option<Compiled>>,
}

enum Compiled {
    Quick(Regex),
    Bounded(Program),
}

impl Pattern {
    pub const fn new(source: Cow<'static, str>) -> Self {
        Self { source, compiled: OnceLock::new() }
    }

    /// Whether the pattern is found anywhere in the name. The time is linear in the name's length.
    /// Where lookarounds, back references or huge counts would make it more, there is no answer.
    pub fn is_in(&self, name: &str) -> Option<bool> {
        let compile = || {
            let regex = Regex::with_flags(&self.source, "u").ok()?;
            let program = parse::program(&self.source)?;
            Some(if program.backtracks_little { Compiled::Quick(regex) } else { Compiled::Bounded(program) })
        };
        match self.compiled.get_or_init(compile).as_ref()? {
            Compiled::Quick(regex) => Some(regex.find(name).is_some()),
            Compiled::Bounded(program) => {
                let per_byte = (4.0 * (program.size + 4.0)).min(STEPS_PER_BYTE as f64) as usize;
                let steps_left = per_byte.saturating_mul(name.len() + 1).saturating_add(FREE_STEPS);
                let start = Cursor { step: 0, at: 0, saved: vec![0; program.slots] };
                let end = Search { program, text: name, steps_left }.follow(&program.steps, start);
                end.ok().map(|end| end.is_some())
            }
        }
    }
}

/// A position in the pattern and one in the text.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Cursor {
    step: usize,
    at: usize,
    /// The counts of loops, and positions plus one. Zero is unset.
    saved: Vec<usize>,
}

struct TooCostly;

struct Search<'a> {
    program: &'a Program,
    text: &'a str,
    steps_left: usize,
}

impl Search<'_> {
    /// Where the steps end if they match from the cursor.
    fn follow(&mut self, steps: &[Step], from: Cursor) -> Result<Option<Cursor>, TooCostly> {
        let (mut pending, mut visited) = (vec![from], HashSet::new());
        while let Some(mut cursor) = pending.pop() {
            loop {
                self.steps_left = self.steps_left.checked_sub(1).ok_or(TooCostly)?;
                let Some(step) = steps.get(cursor.step) else { return Ok(Some(cursor)) };
                let is_repeated = matches!(step, Step::Either(_) | Step::Repeat(_)) && !visited.insert(cursor.clone());
                if visited.len() * (cursor.saved.len() + 8) > MAX_REMEMBERED {
                    return Err(TooCostly);
                }
                cursor.step += 1;
                if is_repeated || !self.take(step, &mut cursor, &mut pending)? {
                    break;
                }
            }
        }
        Ok(None)
    }

    /// Moves the cursor, or says that the text does not match here. A second choice goes into `pending`.
    fn take(&mut self, step: &Step, cursor: &mut Cursor, pending: &mut Vec<Cursor>) -> Result<bool, TooCostly> {
        let (before, after) = self.text.split_at(cursor.at);
        let (previous, next) = (before.chars().next_back(), after.chars().next());
        let ends_line = |side: Option<char>, multiline: bool| {
            side.is_none_or(|letter| multiline && matches!(letter, '\n' | '\r' | '\u{2028}' | '\u{2029}'))
        };
        let is_word = |side: Option<char>| side.is_some_and(|letter| letter.is_ascii_alphanumeric() || letter == '_');
        match step {
            Step::Character { regex, backward } => {
                let Some(letter) = (if *backward { previous } else { next }) else { return Ok(false) };
                cursor.at = if *backward { cursor.at - letter.len_utf8() } else { cursor.at + letter.len_utf8() };
                return Ok(regex.find(letter.encode_utf8(&mut [0; 4])).is_some());
            }
            Step::Start { multiline } => return Ok(ends_line(previous, *multiline)),
            Step::End { multiline } => return Ok(ends_line(next, *multiline)),
            Step::Boundary { wanted } => return Ok((is_word(previous) != is_word(next)) == *wanted),
            Step::Either(length) => pending.push(Cursor { step: cursor.step + length, ..cursor.clone() }),
            Step::Skip(length) => cursor.step += length,
            Step::Repeat(repeat) => self.repeat(repeat, cursor, pending),
            Step::Again { slot, length } => {
                cursor.step -= length;
                return Ok(cursor.saved[slot + 1] != cursor.at + 1);
            }
            Step::Save(slot) => cursor.saved[*slot] = cursor.at + 1,
            Step::Look { steps, wanted } => match self.follow(steps, Cursor { step: 0, ..cursor.clone() })? {
                Some(end) if *wanted => cursor.saved = end.saved,
                end => return Ok(end.is_some() == *wanted),
            },
            Step::Same { group, backward, ignore_case } => {
                let earlier = self.matched_by(group, cursor);
                let start = if *backward { cursor.at.checked_sub(earlier.len()) } else { Some(cursor.at) };
                let Some(here) = start.and_then(|start| self.text.get(start..start + earlier.len())) else {
                    return Ok(false);
                };
                cursor.at = if *backward { cursor.at - here.len() } else { cursor.at + here.len() };
                return Ok(here == earlier || (*ignore_case && here.to_lowercase() == earlier.to_lowercase()));
            }
        }
        Ok(true)
    }

    /// Takes another turn of a loop or leaves it, whichever comes first.
    fn repeat(&self, repeat: &Repeat, cursor: &mut Cursor, pending: &mut Vec<Cursor>) {
        let Repeat { slot, first_inner_slot, min, max, lazy, length } = *repeat;
        let count = cursor.saved[slot];
        let mut leaving = Cursor { step: cursor.step + length, ..cursor.clone() };
        leaving.saved[slot..slot + 2].fill(0);
        if max == Some(count) {
            return *cursor = leaving;
        }
        // Past the minimum of an endless loop, one count is as good as another.
        cursor.saved[slot] = (count + 1).min(max.unwrap_or(min));
        if !self.program.groups.is_empty() {
            // A turn forgets what its groups matched before. One past the minimum may not be empty.
            cursor.saved[first_inner_slot..slot].fill(0);
            cursor.saved[slot + 1] = if count >= min { cursor.at + 1 } else { 0 };
        }
        if count >= min {
            pending.push(if lazy { std::mem::replace(cursor, leaving) } else { leaving });
        }
    }

    /// The text of the group with this name or number. One that has not matched counts as empty.
    fn matched_by(&self, group: &str, cursor: &Cursor) -> &str {
        let slots = self.program.groups.iter().filter(|(name, _)| name == group).map(|(_, slot)| *slot);
        let mut spans =
            slots.filter_map(|slot| Some(cursor.saved[slot].checked_sub(1)?..cursor.saved[slot + 1].checked_sub(1)?));
        spans.next().and_then(|span| self.text.get(span)).unwrap_or_default()
    }
}
