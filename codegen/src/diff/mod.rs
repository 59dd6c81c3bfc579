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

mod calls;
mod change;
mod data;
mod fields;
mod json;
mod old_names;
mod operations;
mod packages;
mod pairs;
mod report;
mod resources;
mod rules;
mod services;
mod shared;
mod source;
mod traits;
mod types;
mod unjudged;
mod variants;
mod wire;

use std::{collections::BTreeSet, path::Path};

use self::{change::Changes, data::Compatibility, pairs::Pairs};
pub use self::{
    change::{Break, Change, Severity},
    report::Report,
};
use crate::{
    diagnostic::Error,
    model::TypeId,
    plan::{Language, Plan},
    stack, stored,
};

/// Every change from `old` to `new`. Each is a `model.json`, or the output folder that holds one.
///
/// # Errors
///
/// If either cannot be read, is damaged, or has a newer format than this release reads.
pub fn compare(old: impl AsRef<Path>, new: impl AsRef<Path>) -> Result<Report, Error> {
    let (old, new) = (old.as_ref(), new.as_ref());
    stack::run(|| {
        let (old, new) = crate::parallel::join(|| stored::read(old), || stored::read(new));
        Ok(compare_plans(&old?, &new?))
    })
}

fn compare_plans(old: &Plan, new: &Plan) -> Report {
    let pairs = Pairs::new(old, new);
    let comparison = Comparison {
        old,
        new,
        old_data: Compatibility::new(old, new, &pairs.forward),
        new_data: Compatibility::new(new, old, &pairs.backward),
        pairs: &pairs,
    };
    let mut changes = Changes::new(kinds(old, new));
    packages::compare(&comparison, &mut changes);
    types::compare(&comparison, &mut changes);
    traits::compare(&comparison, &mut changes);
    services::compare(&comparison, &mut changes);
    operations::compare(&comparison, &mut changes);
    rules::compare(&comparison, &mut changes);
    unjudged::compare_facts(&comparison, &mut changes);
    calls::compare(&comparison, &mut changes);
    unjudged::compare_inputs(&comparison, &mut changes);
    Report::new(old, new, kinds(old, new), changes.finish(), old_names::config(&comparison))
}

/// The kinds of thing that the project has, and so can break.
fn kinds(old: &Plan, new: &Plan) -> BTreeSet<Break> {
    let has = |kind: Break, plan: &Plan| match kind {
        Break::ProtoOld | Break::ProtoNew => plan.types.values().any(|def| def.proto_name.is_some()),
        Break::Grpc => !plan.services.is_empty(),
        Break::Rust => plan.has_language(Language::Rust),
        Break::TypeScript => plan.has_language(Language::TypeScript),
        Break::Requests => plan.types.values().any(|def| def.resource.as_ref().is_some_and(|it| it.plural.is_some())),
        Break::JsonOld | Break::JsonNew | Break::Exhaustive | Break::Unjudged => true,
    };
    Break::ALL.into_iter().filter(|kind| has(*kind, old) || has(*kind, new)).collect()
}

/// The two models, and how their types pair up.
struct Comparison<'a> {
    old: &'a Plan,
    new: &'a Plan,
    pairs: &'a Pairs<'a>,
    /// New code reading what old code writes.
    old_data: Compatibility<'a>,
    /// Old code reading what new code writes.
    new_data: Compatibility<'a>,
}

impl Comparison<'_> {
    /// Whether these are the old and the new version of one type.
    fn is_pair(&self, old: &TypeId, new: &TypeId) -> bool {
        self.pairs.forward.get(old) == Some(&new)
    }
}
