//! Compares two plans, and says what each change breaks.
//!
//! Types are first paired across the two. A change is then reported once, on the type that has
//! it, and not again on each type that uses that one. Where a verdict is in doubt it is a break.

mod change;
mod data;
mod fields;
mod json;
mod packages;
mod pairs;
mod report;
mod rules;
mod services;
mod source;
mod types;
mod variants;
mod wire;

pub use self::{change::Break, report::Report};
use self::{change::Changes, data::Reader, pairs::Pairs};
use crate::{model::TypeId, plan::Plan};

/// Every change from `old` to `new`. Both must be finished and consistent.
pub fn compare(old: &Plan, new: &Plan) -> Report {
    let pairs = Pairs::new(old, new);
    let comparison = Comparison {
        old,
        new,
        old_data: Reader::new(old, new, &pairs.forward),
        new_data: Reader::new(new, old, &pairs.backward),
        pairs: &pairs,
    };
    let mut changes = Changes::default();
    packages::compare(&comparison, &mut changes);
    types::compare(&comparison, &mut changes);
    services::compare(&comparison, &mut changes);
    rules::compare(&comparison, &mut changes);
    Report::new(old, new, changes.finish())
}

struct Comparison<'a> {
    old: &'a Plan,
    new: &'a Plan,
    pairs: &'a Pairs<'a>,
    /// New code reading what old code writes.
    old_data: Reader<'a>,
    /// Old code reading what new code writes.
    new_data: Reader<'a>,
}

impl Comparison<'_> {
    /// Whether these are one type, before and after.
    fn is_pair(&self, old: &TypeId, new: &TypeId) -> bool {
        self.pairs.forward.get(old) == Some(&new)
    }
}
