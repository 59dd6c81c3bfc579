//! Flattens the schema documents into the rules that `validate` checks against.
//!
//! The reader has already settled drafts and references. What is left is to keep only what the
//! surviving types reach, under names that need no resolver, so that each library can carry its
//! own share and neither language's validator has a reason to fetch anything.

mod link;
mod names;
#[cfg(test)]
mod tests;

use self::link::Linker;
use crate::model::Model;

pub fn run(model: &mut Model) {
    let mut linker = Linker::new(&model.schemas, model.project.assert_formats);
    for (id, def) in &mut model.types {
        def.schema = def.schema.take().map(|uri| linker.rule_at(&uri, id.as_str()));
    }
    for entry in &mut model.entries {
        let name = entry.input.as_ref().map_or_else(|| entry.name.clone(), |file| format!("{file}#{}", entry.name));
        entry.schema = entry.schema.take().map(|uri| linker.rule_at(&uri, &name));
    }
    model.rules = linker.finish();
}
