//! Reads an object into a record.

use super::{
    Error, Json, Kinds, Pending, Place, Reader, Slot, View, Writer,
    de::{Input, Members},
    nulls::Outline,
    ser::Output,
    shape::Map,
};
use crate::{ResourceKind, Unknown, memory, unknown::Blank};

/// A struct that is an object in JSON.
pub trait Record: Storage {
    fn rules(&self) -> &'static Rules;

    /// Where the member of this name goes.
    fn member(&mut self, name: &str) -> Member<'_>;

    fn write(&self, out: &mut Writer<'_>);
}

/// The part of [`Record`] that is the same for every struct.
pub trait Storage {
    fn unknown(&mut self) -> &mut Unknown;

    fn reset(&mut self);
}

/// What holds for a record as a whole.
pub struct Rules {
    /// ProtoJSON's spelling, in which a member that is unknown or given twice is refused.
    pub canonical: bool,
    pub null: Null,
    pub required: &'static [&'static str],
    /// The members whose types take `null` as a value.
    pub nullable: &'static [&'static str],
    /// Other names for members, each with the usual one.
    pub aliases: &'static [(&'static str, &'static str)],
    /// The members whose integers may be in quotes, although the record is not ProtoJSON.
    pub quoted: &'static [&'static str],
    /// The kind of Kubernetes object that it is, if it has an `apiVersion` and a `kind`.
    pub resource: Option<ResourceKind>,
}

/// What `null` means in a member whose type does not take it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Null {
    Refuse,
    /// Unset, and written back for as long as the member stays so.
    Remember,
    /// Unset.
    Skip,
}

impl Rules {
    pub const PLAIN: Self = Self {
        canonical: false,
        null: Null::Refuse,
        required: &[],
        nullable: &[],
        aliases: &[],
        quoted: &[],
        resource: None,
    };
    pub const KUBERNETES: Self = Self { null: Null::Remember, ..Self::PLAIN };
    pub const PROTOJSON: Self = Self { canonical: true, null: Null::Skip, ..Self::PLAIN };
}

/// Where a member goes.
pub enum Member<'a> {
    Optional(&'a mut dyn Slot),
    Required(&'a mut dyn Json),
    /// As `Required`, but `null` reads as an empty list where the record's rule allows it.
    RequiredList(&'a mut dyn Json),
    /// A field whose zero is left out.
    Implicit(&'a mut dyn Json),
    Case(&'a mut dyn Cases),
    Rest(&'a mut dyn Map),
    Undeclared,
    /// It is not known, because a pattern gave up on the name.
    TooCostly,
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
            Member::RequiredList(value) | Member::Implicit(value) => {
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

/// The enum of a protobuf oneof.
pub trait Oneof: Sized {
    fn read(name: &str, value: Pending<'_, '_>) -> Result<Self, Error>;

    fn member(&self) -> (&'static str, &dyn Json);
}

/// The field that holds a [`Oneof`].
pub trait Cases {
    fn get(&self) -> Option<(&'static str, View<'_>)>;

    fn read(&mut self, name: &str, value: Pending<'_, '_>) -> Result<(), Error>;
}

impl<T: Oneof> Cases for Option<T> {
    fn get(&self) -> Option<(&'static str, View<'_>)> {
        let (name, value) = self.as_ref()?.member();
        Some((name, value.view()))
    }

    fn read(&mut self, name: &str, value: Pending<'_, '_>) -> Result<(), Error> {
        *self = Some(T::read(name, value)?);
        Ok(())
    }
}

/// Which of a record's required members have been read. It allocates only past 64 of them.
#[derive(Default)]
struct Found {
    first: u64,
    later: Vec<usize>,
}

impl Found {
    /// Notes a member, and says whether it is new.
    fn insert(&mut self, rules: &Rules, name: &str) -> bool {
        match rules.required.iter().position(|required| *required == name) {
            Some(index) if self.contains(index) => return false,
            Some(index) if index < 64 => self.first |= 1 << index,
            Some(index) => self.later.push(index),
            None => {}
        }
        true
    }

    fn contains(&self, index: usize) -> bool {
        if index < 64 { self.first >> index & 1 == 1 } else { self.later.contains(&index) }
    }
}

/// A record that is being read.
struct Reading<'a> {
    record: &'a mut dyn Record,
    rules: &'static Rules,
    found: Found,
    nulls: Option<Outline>,
}

impl Reader {
    pub(super) fn record(&mut self, record: &mut dyn Record, members: &mut dyn Members<'_>) -> Result<(), Error> {
        let rules = record.rules();
        let outer = std::mem::replace(&mut self.canonical, rules.canonical);
        let outer_takes_nulls = std::mem::replace(&mut self.takes_null_entries, rules.null == Null::Remember);
        let reading = &mut Reading { record, rules, found: Found::default(), nulls: None };
        let is_simple = !rules.canonical && rules.aliases.is_empty() && rules.quoted.is_empty();
        let result = if is_simple { self.simple_members(reading, members) } else { self.members(reading, members) };
        (self.canonical, self.takes_null_entries) = (outer, outer_takes_nulls);
        if let Some(outline) = reading.nulls.take() {
            reading.record.unknown().kept_mut().null_entries = outline;
        }
        result?;
        match (0..rules.required.len()).find(|index| !reading.found.contains(*index)) {
            Some(index) => Err(Error::new(format_args!("missing member `{}`", rules.required[index]))),
            None => Ok(()),
        }
    }

    /// Reads members that have one name each and may repeat. The usual kinds take a shortcut.
    fn simple_members(&mut self, reading: &mut Reading<'_>, members: &mut dyn Members<'_>) -> Result<(), Error> {
        let (rules, mut held) = (reading.rules, "".into());
        while members.read_name(&mut held)? {
            let (name, mut is_unset, mut blank): (&str, _, _) = (&held, false, None);
            let result = match reading.record.member(name) {
                Member::Optional(slot) => members.next_value(&mut |input| {
                    is_unset = input.is_null() && rules.null != Null::Refuse && !rules.nullable.contains(&name);
                    let result = if is_unset { Ok(()) } else { self.read(slot.fill(), input) };
                    if is_unset || result.as_ref().is_err_and(|error| self.skips(error)) {
                        slot.clear();
                        return Ok(());
                    }
                    result
                }),
                Member::Required(value) if reading.found.insert(rules, name) => members.next_value(&mut |input| {
                    blank = if input.is_null() { rules.stand_in_for_null(value) } else { None };
                    match if blank.is_some() { Ok(()) } else { self.read(value.place(), input) } {
                        Err(error) if self.skips(&error) => Ok(()),
                        result => result,
                    }
                }),
                _ => self.member(reading, name, members).map(drop),
            };
            result.map_err(|error| error.in_member(name))?;
            self.take_nulls(|| name.to_owned(), &mut reading.nulls);
            if let Some(blank) = blank.or((is_unset && rules.null == Null::Remember).then_some(Blank::Null)) {
                remember(reading.record, name, blank);
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn members(&mut self, reading: &mut Reading<'_>, members: &mut dyn Members<'_>) -> Result<(), Error> {
        let rules = reading.rules;
        let mut seen = Vec::new();
        while let Some(given) = members.next_name()? {
            let alias = rules.aliases.iter().find(|(alias, _)| *alias == given);
            let name = alias.map_or(given.as_ref(), |(_, name)| name);
            self.canonical = rules.canonical || rules.quoted.contains(&name);
            let declared = self.member(reading, name, members).map_err(|error| error.in_member(&given))?;
            self.take_nulls(|| name.to_owned(), &mut reading.nulls);
            if rules.canonical && declared {
                if seen.iter().any(|earlier| earlier == name) {
                    return Err(Error::new("the member is given twice").in_member(&given));
                }
                seen.push(alias.map_or(given, |(_, name)| (*name).into()));
            }
        }
        Ok(())
    }

    /// Reads one member's value, and says whether the record has a field for it.
    #[inline(never)]
    fn member(&mut self, reading: &mut Reading<'_>, name: &str, members: &mut dyn Members<'_>) -> Result<bool, Error> {
        let Reading { record, rules, found, .. } = reading;
        let mut blank = None;
        match record.member(name) {
            Member::Undeclared => return self.undeclared(*record, name, members).map(|()| false),
            Member::Rest(map) => return self.entry(map, name, members).map(|()| false),
            Member::TooCostly => return Err(Error::new("matching the name against a pattern takes too much work")),
            mut member => {
                let first =
                    !matches!(member, Member::Required(_) | Member::RequiredList(_)) || found.insert(rules, name);
                members.next_value(&mut |input| {
                    if input.is_null() && rules.reads_null_as_unset(name, &member) {
                        blank = Some(Blank::Null).filter(|_| rules.null == Null::Remember);
                        return member.take_back(name);
                    }
                    if let (Member::Required(value), true) = (&mut member, first && input.is_null()) {
                        blank = rules.stand_in_for_null(*value);
                        if blank.is_some() {
                            return Ok(());
                        }
                    }
                    self.field(&mut member, name, first, input)?;
                    if matches!(&member, Member::Implicit(value) if !rules.canonical && value.view().is_zero()) {
                        blank = Some(Blank::Zero);
                    }
                    Ok(())
                })?;
            }
        }
        match blank {
            Some(blank) => remember(*record, name, blank),
            None if rules.canonical => {}
            None => forget(*record, name),
        }
        Ok(true)
    }

    #[inline]
    fn field(&mut self, member: &mut Member<'_>, name: &str, first: bool, input: Input<'_, '_>) -> Result<(), Error> {
        let result = match member {
            Member::Optional(slot) => self.read(slot.fill(), input),
            Member::Required(value) if !first => self.read_afresh(value.place(), input),
            Member::Required(value) | Member::RequiredList(value) | Member::Implicit(value) => {
                self.read(value.place(), input)
            }
            Member::Case(cases) => self.case(*cases, name, input),
            Member::Rest(_) | Member::Undeclared | Member::TooCostly => Ok(()),
        };
        result.or_else(|error| self.skips(&error).then(|| member.unset()).ok_or(error))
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

#[cold]
fn remember(record: &mut dyn Record, name: &str, blank: Blank) {
    forget(record, name);
    record.unknown().kept_mut().blanks.push((name.to_owned(), blank));
}

fn forget(record: &mut dyn Record, name: &str) {
    if record.unknown().kept().is_some() {
        record.unknown().kept_mut().blanks.retain(|(earlier, _)| earlier != name);
    }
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
        self.null != Null::Refuse && !matches!(member, Member::Required(_)) && !self.nullable.contains(&name)
    }
}
