//! Reads an object into a record.

use std::borrow::Cow;

use super::{
    Error, Json, Kinds, Member, Node, Null, Pending, Place, Reader, Record, Rules,
    input::{Input, Members, Target},
    nulls::Outline,
    records::Cases,
    ser::Output,
};
use crate::{memory, unknown::Blank};

/// A record that is being read.
struct Reading<'a> {
    record: &'a mut dyn Record,
    rules: &'static Rules,
    /// A bit for each of the first 64 required members that has been read.
    found: u64,
    /// Some member's spelling has been [remembered](Self::remember).
    has_blanks: bool,
    rare: Option<Box<Rare>>,
}

/// What few records need while they are read.
#[derive(Default)]
struct Rare {
    /// The positions of the required members past the first 64 that have been read.
    found: Vec<usize>,
    nulls: Option<Outline>,
}

impl Reading<'_> {
    fn has_found(&self, index: usize) -> bool {
        if index < 64 {
            self.found >> index & 1 == 1
        } else {
            self.rare.as_ref().is_some_and(|it| it.found.contains(&index))
        }
    }

    /// Stores what is known only at the end, and checks that no required member is missing.
    #[inline(never)]
    fn finish(&mut self) -> Result<(), Error> {
        if let Some(outline) = self.rare.as_mut().and_then(|rare| rare.nulls.take()) {
            self.record.unknown().kept_mut().null_entries = outline;
        }
        match (0..self.rules.required.len()).find(|index| !self.has_found(*index)) {
            Some(index) => Err(Error::new(format_args!("missing member `{}`", self.rules.required[index]))),
            None => Ok(()),
        }
    }

    /// Notes how a member that reads as unset was spelled. `None` takes back the note of an earlier one.
    #[cold]
    fn remember(&mut self, name: &str, blank: Option<Blank>) {
        if self.has_blanks || blank.is_some() {
            let blanks = &mut self.record.unknown().kept_mut().blanks;
            blanks.retain(|(earlier, _)| earlier != name);
            blanks.extend(blank.map(|blank| (name.to_owned(), blank)));
            self.has_blanks = true;
        }
    }
}

impl Reader {
    #[inline(never)]
    pub(super) fn record<'de>(
        &mut self,
        record: &mut dyn Record,
        members: &mut impl Members<'de>,
    ) -> Result<(), Error> {
        let rules = record.rules();
        let outer = std::mem::replace(&mut self.canonical, rules.canonical);
        let outer_takes_nulls = std::mem::replace(&mut self.takes_null_entries, rules.null == Null::Remember);
        let reading = &mut Reading { record, rules, found: 0, has_blanks: false, rare: None };
        let is_simple = !rules.canonical && rules.aliases.is_empty() && rules.quoted.is_empty();
        let result = if is_simple { self.simple_members(reading, members) } else { self.members(reading, members) };
        (self.canonical, self.takes_null_entries) = (outer, outer_takes_nulls);
        result?;
        let is_done = reading.rare.is_none() && reading.found.trailing_ones() as usize == rules.required.len();
        if is_done { Ok(()) } else { reading.finish() }
    }

    /// Reads members that have one name and one spelling each, and may be given twice.
    #[inline(always)]
    fn simple_members<'de>(&mut self, reading: &mut Reading<'_>, members: &mut impl Members<'de>) -> Result<(), Error> {
        let mut held = Cow::Borrowed("");
        loop {
            let name = match members.quick_name() {
                Some(name) => name,
                None if members.is_at_end() || !members.read_name(&mut held)? => return Ok(()),
                None => &held,
            };
            self.member(reading, name, members).map_err(|error| error.in_member(name))?;
        }
    }

    /// Reads members that may have aliases or quoted numbers, as those of ProtoJSON do.
    #[inline(never)]
    fn members(&mut self, reading: &mut Reading<'_>, mut members: &mut dyn Members<'_>) -> Result<(), Error> {
        let (rules, mut seen) = (reading.rules, Vec::new());
        while let Some(given) = members.next_name()? {
            let usual = rules.aliases.iter().find(|(alias, _)| *alias == given).map(|(_, usual)| *usual);
            let name = usual.unwrap_or(&given);
            self.canonical = rules.canonical || rules.quoted.contains(&name);
            let is_declared = self.member(reading, name, &mut members).map_err(|error| error.in_member(&given))?;
            if rules.canonical && is_declared {
                if seen.iter().any(|earlier| earlier == name) {
                    return Err(Error::new("the member is given twice").in_member(&given));
                }
                seen.push(usual.map_or(given, Cow::Borrowed));
            }
        }
        Ok(())
    }

    /// Reads one member's value, and says whether the record has a field for it.
    #[inline(always)]
    fn member<'de>(
        &mut self,
        reading: &mut Reading<'_>,
        name: &str,
        members: &mut impl Members<'de>,
    ) -> Result<bool, Error> {
        let rules = reading.rules;
        let member = reading.record.member(name);
        let may_be_zero = matches!(member, Member::Implicit(_)) && !rules.canonical;
        let mut place = if let Member::Optional(slot) = member {
            slot.fill()
        } else {
            match member {
                Member::Implicit(value) => value.place(),
                Member::Required(at @ ..64, value) | Member::RequiredList(at @ ..64, value)
                    if reading.found >> at & 1 == 0 =>
                {
                    reading.found |= 1 << at;
                    value.place()
                }
                _ => return self.unusual_member(reading, name, members),
            }
        };
        let mut target = Target::new(&mut place, rules.null != Null::Refuse);
        let (outcome, met_null) = (members.read_value(self, &mut target), target.met_null);
        if outcome.is_err() | met_null | may_be_zero | reading.has_blanks | self.nulls.is_some() {
            self.settle(reading, name, outcome.map(|()| met_null))?;
        }
        Ok(true)
    }

    /// Does what is left after a member that failed, that was `null`, or whose spelling may have to be kept.
    #[inline(never)]
    fn settle(&mut self, reading: &mut Reading<'_>, name: &str, met_null: Result<bool, Error>) -> Result<(), Error> {
        match met_null {
            Ok(true) => self.general_value(reading, name, true, Input::Node(&Node::Null))?,
            Ok(false) => note_zero(reading, name),
            Err(error) if self.skips(&error) => reading.record.member(name).unset(),
            Err(error) => return Err(error),
        }
        self.keep_nulls(reading, name);
        Ok(())
    }

    /// Keeps where the maps in the member that was just read had `null` entries.
    fn keep_nulls(&mut self, reading: &mut Reading<'_>, name: &str) {
        if self.nulls.is_some() {
            self.take_nulls(|| name.to_owned(), &mut reading.rare.get_or_insert_default().nulls);
        }
    }

    /// As [`Self::member`], for a oneof's case, a member with no field of its own, and a required member that is
    /// given again or is past the first 64.
    #[inline(never)]
    fn unusual_member(
        &mut self,
        reading: &mut Reading<'_>,
        name: &str,
        members: &mut dyn Members<'_>,
    ) -> Result<bool, Error> {
        let position = reading.rules.required.iter().position(|required| *required == name);
        let first = position.filter(|position| !reading.has_found(*position));
        if let Some(position) = first {
            reading.rare.get_or_insert_default().found.push(position);
        }
        let outcome = match reading.record.member(name) {
            Member::Undeclared => self.undeclared(reading.record, name, members).map(|()| false),
            Member::Rest(map) => self.entry(map, name, members).map(|()| false),
            Member::TooCostly => Err(Error::new("matching the name against a pattern takes too much work")),
            _ => members
                .next_value(&mut |input| self.general_value(reading, name, first.is_some(), input))
                .map(|()| true),
        };
        self.keep_nulls(reading, name);
        outcome
    }

    /// Reads any value into any field. Unless it `is_first`, a required member may already hold one.
    #[inline(never)]
    fn general_value(
        &mut self,
        reading: &mut Reading<'_>,
        name: &str,
        is_first: bool,
        input: Input<'_, '_>,
    ) -> Result<(), Error> {
        let (rules, mut member) = (reading.rules, reading.record.member(name));
        if input.is_null() && rules.reads_null_as_unset(name, &member) {
            member.take_back(name)?;
            reading.remember(name, (rules.null == Null::Remember).then_some(Blank::Null));
            return Ok(());
        }
        let stand_in = match &mut member {
            Member::Required(_, value) if is_first && input.is_null() => rules.stand_in_for_null(*value),
            _ => None,
        };
        if stand_in.is_some() {
            reading.remember(name, stand_in);
            return Ok(());
        }
        let result = match &mut member {
            Member::Optional(slot) => self.read(slot.fill(), input),
            Member::Required(_, value) if !is_first => self.read_afresh(value.place(), input),
            Member::Required(_, value) | Member::RequiredList(_, value) | Member::Implicit(value) => {
                self.read(value.place(), input)
            }
            Member::Case(cases) => self.case(*cases, name, input),
            Member::Rest(_) | Member::Undeclared | Member::TooCostly => Ok(()),
        };
        result.or_else(|error| self.skips(&error).then(|| member.unset()).ok_or(error))?;
        note_zero(reading, name);
        Ok(())
    }

    fn case(&mut self, cases: &mut dyn Cases, name: &str, input: Input<'_, '_>) -> Result<(), Error> {
        let earlier = cases.get().map(|(earlier, _)| earlier).filter(|earlier| *earlier != name);
        cases.read(name, Pending { reader: self, input: input.shorten() })?;
        earlier.map_or(Ok(()), |earlier| Err(Error::new(format_args!("`{earlier}` is already set in the same oneof"))))
    }

    fn undeclared(&mut self, record: &mut dyn Record, name: &str, members: &mut dyn Members<'_>) -> Result<(), Error> {
        if !self.canonical {
            let (value, kept) = (self.gather(members, Self::value)?, record.unknown().members_mut());
            memory::take(|| memory::entry(kept.len(), size_of_val(&value))).map_err(Error::new)?;
            kept.insert(name.to_owned(), value);
            Ok(())
        } else if self.ignores_unknown() {
            self.gather(members, Self::buffer).map(drop)
        } else {
            Err(Error::new("the message has no such field"))
        }
    }
}

/// Outside ProtoJSON, a field whose zero is left out keeps a zero that was written.
#[inline(never)]
fn note_zero(reading: &mut Reading<'_>, name: &str) {
    let is_zero = matches!(reading.record.member(name), Member::Implicit(value) if value.view().is_zero());
    reading.remember(name, (is_zero && !reading.rules.canonical).then_some(Blank::Zero));
}

impl Rules {
    /// Notes that a required member, which still has its default, was `null`, unless its type or the record decides.
    #[cold]
    fn stand_in_for_null(&self, value: &mut dyn Json) -> Option<Blank> {
        if self.null != Null::Remember {
            return None;
        }
        if value.place().kinds().has(Kinds::NULL) {
            return None;
        }
        serde_json::to_string(&Output::new(&value.view())).ok().map(Blank::NullFor)
    }

    fn reads_null_as_unset(&self, name: &str, member: &Member<'_>) -> bool {
        self.null != Null::Refuse && !matches!(member, Member::Required(..)) && !self.nullable.contains(&name)
    }
}

impl Member<'_> {
    fn unset(&mut self) {
        if let Member::Optional(slot) = self {
            slot.clear();
        }
    }

    /// Reads a `null`, which also undoes an earlier member of the same name. Where it cannot, it fails.
    fn take_back(&mut self, name: &str) -> Result<(), Error> {
        let is_set = match self {
            Member::RequiredList(_, value) | Member::Implicit(value) => {
                match value.place() {
                    Place::List(list) => list.truncate(0),
                    Place::Map(map) => map.clear(),
                    _ => {}
                }
                !value.view().is_zero()
            }
            Member::Case(cases) => cases.get().is_some_and(|(set, _)| set == name),
            _ => false,
        };
        self.unset();
        if is_set { Err(Error::new("the member is given twice")) } else { Ok(()) }
    }
}
