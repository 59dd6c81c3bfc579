//! Asks whether the code of one model reads the data of another.
//!
//! "Reads" means that it decodes every value that the writer's types describe, and loses none of
//! it. The same questions are asked in both directions. `json` and `wire` hold the answers.

use std::{
    cell::RefCell,
    collections::{BTreeSet, HashMap, HashSet},
    rc::Rc,
};

use indexmap::IndexSet;

use super::pairs::Partners;
use crate::model::{Field, Model, Record, TypeId};

/// The code of `to`, given the data of `from`.
pub struct Reader<'a> {
    pub from: &'a Model,
    pub to: &'a Model,
    partners: &'a Partners<'a>,
    /// Questions that have held, or are still being asked further up a cycle.
    assumed: RefCell<IndexSet<Question>>,
    refuted: RefCell<HashSet<Question>>,
    /// By the address of a record.
    indexes: RefCell<HashMap<*const Record, Rc<Index>>>,
    rivals: RefCell<HashMap<RivalsKey, Rc<Rivals>>>,
}

/// The format, the two records' addresses and the name of the reader's oneof.
type RivalsKey = (bool, [*const Record; 2], String);

/// The positions of a record's fields, so that a record with thousands takes no quadratic time.
struct Index {
    by_member: HashMap<String, usize>,
    /// With the numbers of the messages that it is inlined from first.
    by_number: HashMap<Vec<u32>, usize>,
}

/// The writer's fields that go into one oneof of the reader.
struct Rivals {
    count: usize,
    /// The oneofs that they are in for the writer.
    oneofs: BTreeSet<Option<String>>,
}

/// The format, and whatever else an answer depends on besides the two types.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Form {
    Json(Spelling),
    Wire,
}

/// Whether the writer and the reader spell values as ProtoJSON does.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Spelling {
    pub written: bool,
    pub read: bool,
}

type Question = (Form, TypeId, TypeId);

/// A field with the record that gives it its rules.
#[derive(Clone, Copy)]
pub struct Member<'a> {
    pub record: &'a Record,
    pub field: &'a Field,
}

impl<'a> Reader<'a> {
    pub fn new(from: &'a Model, to: &'a Model, partners: &'a Partners<'a>) -> Self {
        let (assumed, refuted, indexes, rivals) = Default::default();
        Self { from, to, partners, assumed, refuted, indexes, rivals }
    }

    /// The field that takes a JSON member.
    pub fn field_named<'r>(&self, record: &'r Record, member: &str) -> Option<&'r Field> {
        self.index(record).by_member.get(member).map(|position| &record.fields[*position])
    }

    /// The field with this number, after those of the messages that it is inlined from.
    pub fn field_numbered<'r>(&self, record: &'r Record, numbers: &[u32]) -> Option<&'r Field> {
        self.index(record).by_number.get(numbers).map(|position| &record.fields[*position])
    }

    /// The field of another record that has the same number.
    pub fn same_number<'r>(&self, field: &Field, other: &'r Record) -> Option<&'r Field> {
        self.field_numbered(other, &numbers(field)?)
    }

    fn index(&self, record: &Record) -> Rc<Index> {
        let fields = || record.fields.iter().enumerate().rev();
        let members = fields()
            .flat_map(|(at, field)| field.aliases.iter().chain([&field.name]).map(move |name| (name.clone(), at)));
        let by_number = fields().filter_map(|(at, field)| Some((numbers(field)?, at)));
        let build = || Rc::new(Index { by_member: members.collect(), by_number: by_number.collect() });
        self.indexes.borrow_mut().entry(record).or_insert_with(build).clone()
    }

    /// Whether a value can hold `from` together with a field that `to` now shares a oneof with.
    pub fn crowds_oneof(&self, from: Member<'_>, to: Member<'_>, on_wire: bool) -> bool {
        let Some(oneof) = &to.field.oneof else { return false };
        let written_as = |field: &Field| match on_wire {
            true => self.same_number(field, from.record),
            false => field.aliases.iter().chain([&field.name]).find_map(|name| self.field_named(from.record, name)),
        };
        let find = || {
            let cases = to.record.fields.iter().filter(|field| field.oneof == to.field.oneof);
            let oneofs: Vec<_> = cases.filter_map(written_as).map(|field| field.oneof.clone()).collect();
            Rc::new(Rivals { count: oneofs.len(), oneofs: oneofs.into_iter().collect() })
        };
        let key = (on_wire, [from.record, to.record].map(std::ptr::from_ref), oneof.clone());
        let rivals = self.rivals.borrow_mut().entry(key).or_insert_with(find).clone();
        rivals.count > 1 && (rivals.oneofs.len() > 1 || from.field.oneof.is_none())
    }

    /// Whether these are one type, whose own changes are reported on itself.
    pub fn is_pair(&self, from: &TypeId, to: &TypeId) -> bool {
        self.partners.get(from) == Some(&to)
    }

    /// Answers a question about two named types once, and ends the recursion of types that hold
    /// themselves: a question that leads back to itself holds unless something else refutes it.
    pub fn once(&self, form: Form, from: &TypeId, to: &TypeId, answer: impl FnOnce() -> bool) -> bool {
        let question = (form, from.clone(), to.clone());
        if self.refuted.borrow().contains(&question) {
            return false;
        }
        let (index, is_new) = self.assumed.borrow_mut().insert_full(question.clone());
        let holds = !is_new || answer();
        if !holds {
            self.assumed.borrow_mut().truncate(index);
            self.refuted.borrow_mut().insert(question);
        }
        holds
    }
}

fn numbers(field: &Field) -> Option<Vec<u32>> {
    field.proto.as_ref().map(|proto| [&proto.within[..], &[proto.number]].concat())
}
