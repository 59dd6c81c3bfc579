//! The `null`s in Kubernetes' JSON that a map has no room for.
//!
//! Such an entry reads as absent. The record that holds the map keeps an outline of where they were: an object for
//! each map or list on the way, and `null` for each entry. They are written back for as long as their keys are absent.

use serde_json::{Map, Value};

use super::{Reader, View, members::Sink, ser::Output};

pub(super) type Outline = Map<String, Value>;

impl Reader {
    /// Moves the outline of the value that was just read into its holder's, which is made when it is first needed.
    #[inline]
    pub(super) fn take_nulls(&mut self, name: impl FnOnce() -> String, holder: &mut Option<Outline>) {
        if self.nulls.is_some() {
            self.move_nulls(name(), holder);
        }
    }

    #[cold]
    fn move_nulls(&mut self, name: String, holder: &mut Option<Outline>) {
        holder.get_or_insert_default().extend(self.nulls.take().map(|outline| (name, outline)));
    }
}

/// Passes on a record's `members`, with the `null`s of its outline put back.
#[cold]
pub(super) fn restore_in(outline: &Outline, sink: &mut dyn Sink, members: &mut dyn FnMut(&mut dyn Sink)) {
    let mut outline = outline.clone();
    let mut restored = |name: &str, view: &View<'_>| {
        let inner = outline.get_mut(name).map(|inner| std::mem::replace(inner, Value::Bool(true)));
        match inner.and_then(|inner| Some((serde_json::to_value(Output::new(view)).ok()?, inner))) {
            Some((mut json, inner)) => {
                restore(&mut json, &inner);
                sink.member(name, &View::Value(&json));
            }
            None => sink.member(name, view),
        }
    };
    members(&mut restored);
    // What is still `null` was an entry of the record's own map of other members.
    outline.iter().filter(|(_, inner)| inner.is_null()).for_each(|(name, _)| sink.member(name, &View::Null));
}

fn restore(json: &mut Value, outline: &Value) {
    for (name, inner) in outline.as_object().into_iter().flatten() {
        let part = match json {
            Value::Object(entries) if inner.is_null() => Some(entries.entry(name).or_insert(Value::Null)),
            Value::Object(entries) => entries.get_mut(name),
            Value::Array(items) => name.parse().ok().and_then(|index: usize| items.get_mut(index)),
            _ => None,
        };
        part.into_iter().for_each(|part| restore(part, inner));
    }
}
