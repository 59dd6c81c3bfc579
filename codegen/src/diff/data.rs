//! Asks whether the code of one model reads the data of another.
//!
//! "Reads" means that it decodes every value that the writer's types describe, and loses none of
//! it. The same questions are asked in both directions. `json` and `wire` hold the answers.

use std::{cell::RefCell, collections::HashSet};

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
        Self { from, to, partners, assumed: RefCell::default(), refuted: RefCell::default() }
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

/// Whether a value can hold `from` together with a field that `to` now shares a oneof with.
///
/// `partner` finds the writer's field for one of the reader's.
pub fn crowds_oneof<'a>(from: &Field, to: Member<'a>, partner: impl Fn(&'a Field) -> Option<&'a Field>) -> bool {
    let is_rival = |other: &&Field| other.oneof == to.field.oneof && other.name != to.field.name;
    to.field.oneof.is_some()
        && (to.record.fields.iter().filter(is_rival).filter_map(partner))
            .any(|other| other.oneof.is_none() || other.oneof != from.oneof)
}
