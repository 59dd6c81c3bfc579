//! Traits that a Rust type no longer derives, as when it gains a float and so loses `Eq` and `Hash`.

use std::collections::HashSet;

use super::{
    Comparison,
    change::{Break, Changes, Detail},
};
use crate::{model::TypeId, plan::rust::Traits};

/// This comes after the types' own changes. A loss spreads to the types that hold its cause, and they get no rows.
pub fn compare(Comparison { old, new, pairs, .. }: &Comparison<'_>, changes: &mut Changes) {
    // The first release's `model.json` does not record traits.
    if new.unread.is_none() {
        return;
    }
    let loss = |before: &TypeId, after: &TypeId| {
        let lost = old.get(before).declared_traits()? - new.get(after).declared_traits()?;
        (!lost.is_empty()).then_some(lost)
    };
    let losses = pairs.forward.iter().filter_map(|(before, after)| Some((after.as_str(), loss(before, after)?)));
    let changed: HashSet<&str> = changes.iter().map(|change| change.subject.as_str()).collect();
    let (causes, others): (Vec<_>, Vec<_>) = losses.partition(|(id, _)| changed.contains(id));
    let explained: Traits = causes.iter().map(|(_, lost)| *lost).collect();
    let (holders, unexplained): (Vec<_>, Vec<_>) = others.into_iter().partition(|(_, lost)| explained.contains(*lost));
    let spread = if holders.is_empty() { "" } else { ", nor does any type that holds it" };
    for (id, lost) in causes.into_iter().chain(unexplained) {
        let text = format!("no longer derives `{}`{spread}", lost.names().join("`, `"));
        changes.push(id, None, Detail::new(text).breaks([Break::Rust]));
    }
}
