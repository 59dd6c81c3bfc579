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

/// Answers whether the code of `to` reads the data of `from`.
pub struct Compatibility<'a> {
    pub from: &'a Model,
    pub to: &'a Model,
    partners: &'a Partners<'a>,
    /// The questions that were answered yes, and those still being answered further up a cycle.
    assumed: RefCell<IndexSet<Question>>,
    refuted: RefCell<HashSet<Question>>,
    /// By the address of a record.
    indexes: RefCell<HashMap<*const Record, Rc<FieldIndex>>>,
    oneof_cases: RefCell<HashMap<OneofKey, Rc<OneofCases>>>,
}

/// The format, the two records' addresses and the name of the reader's oneof.
type OneofKey = (bool, [*const Record; 2], String);

/// The positions of a record's fields, so that a record with thousands takes no quadratic time.
struct FieldIndex {
    by_member: HashMap<String, usize>,
    /// With the numbers of the messages that it is inlined from first.
    by_number: HashMap<Vec<u32>, usize>,
}

/// The writer's fields that go into one oneof of the reader.
struct OneofCases {
    count: usize,
    /// The oneofs that they are in for the writer.
    oneofs: BTreeSet<Option<String>>,
}

/// The format, and whatever else an answer depends on besides the two types.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Encoding {
    Json(Spelling),
    Wire,
}

/// Whether the writer and the reader spell values as ProtoJSON does.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Spelling {
    pub written: bool,
    pub read: bool,
}

type Question = (Encoding, TypeId, TypeId);

/// A field with the record that gives it its rules.
#[derive(Clone, Copy)]
pub struct RecordField<'a> {
    pub record: &'a Record,
    pub field: &'a Field,
}

impl<'a> Compatibility<'a> {
    pub fn new(from: &'a Model, to: &'a Model, partners: &'a Partners<'a>) -> Self {
        let (assumed, refuted, indexes, oneof_cases) = Default::default();
        Self { from, to, partners, assumed, refuted, indexes, oneof_cases }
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

    fn index(&self, record: &Record) -> Rc<FieldIndex> {
        let fields = || record.fields.iter().enumerate().rev();
        let members = fields()
            .flat_map(|(at, field)| field.aliases.iter().chain([&field.name]).map(move |name| (name.clone(), at)));
        let by_number = fields().filter_map(|(at, field)| Some((numbers(field)?, at)));
        let build = || Rc::new(FieldIndex { by_member: members.collect(), by_number: by_number.collect() });
        self.indexes.borrow_mut().entry(record).or_insert_with(build).clone()
    }

    /// Whether the writer can set `from` together with another field that the reader has in the same oneof.
    pub fn clashes_in_oneof(&self, from: RecordField<'_>, to: RecordField<'_>, on_wire: bool) -> bool {
        let Some(oneof) = &to.field.oneof else { return false };
        let written_as = |field: &Field| match on_wire {
            true => self.same_number(field, from.record),
            false => field.aliases.iter().chain([&field.name]).find_map(|name| self.field_named(from.record, name)),
        };
        let find = || {
            let cases = to.record.fields.iter().filter(|field| field.oneof == to.field.oneof);
            let oneofs: Vec<_> = cases.filter_map(written_as).map(|field| field.oneof.clone()).collect();
            Rc::new(OneofCases { count: oneofs.len(), oneofs: oneofs.into_iter().collect() })
        };
        let key = (on_wire, [from.record, to.record].map(std::ptr::from_ref), oneof.clone());
        let oneof_cases = self.oneof_cases.borrow_mut().entry(key).or_insert_with(find).clone();
        oneof_cases.count > 1 && (oneof_cases.oneofs.len() > 1 || from.field.oneof.is_none())
    }

    /// Whether these are one type, whose own changes are reported on itself.
    pub fn is_pair(&self, from: &TypeId, to: &TypeId) -> bool {
        self.partners.get(from) == Some(&to)
    }

    /// Answers a question about two named types once, and remembers the answer. For a type that holds itself, the inner
    /// question is assumed to be true while the outer one is answered.
    pub fn once(&self, form: Encoding, from: &TypeId, to: &TypeId, answer: impl FnOnce() -> bool) -> bool {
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
