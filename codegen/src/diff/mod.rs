//! Compares two `model.json` files, and says what each change breaks.
//!
//! Types are first paired across the two. A change is then reported once, on the type that has
//! it, and not again on each type that uses that one. Where a verdict is in doubt it is a break.
//!
//! ```no_run
//! use schemaweld::diff::{self, Break};
//!
//! let report = diff::compare("released/model.json", "generated")?;
//! for change in report.changes().iter().filter(|change| change.breaks.contains(&Break::ProtoOld)) {
//!     eprintln!("{}: {}", change.subject, change.description);
//! }
//! assert!(!report.is_breaking(), "{}", report.to_text());
//! # Ok::<(), schemaweld::Error>(())
//! ```

mod change;
mod data;
mod fields;
mod json;
mod operations;
mod packages;
mod pairs;
mod report;
mod rules;
mod services;
mod source;
mod types;
mod variants;
mod wire;

use std::path::Path;

use self::{change::Changes, data::Reader, pairs::Pairs};
pub use self::{
    change::{Break, Change, Severity},
    report::Report,
};
use crate::{diagnostic::Error, model::TypeId, plan::Plan, stack, stored};

/// Every change from `old` to `new`. Each is a `model.json`, or the output folder that holds one.
///
/// # Errors
///
/// If either cannot be read, is damaged, or has a newer format than this release reads.
pub fn compare(old: impl AsRef<Path>, new: impl AsRef<Path>) -> Result<Report, Error> {
    let (old, new) = (old.as_ref(), new.as_ref());
    stack::run(|| {
        let (old, new) = rayon::join(|| stored::read(old), || stored::read(new));
        Ok(compare_plans(&old?, &new?))
    })
}

fn compare_plans(old: &Plan, new: &Plan) -> Report {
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
    operations::compare(&comparison, &mut changes);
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
