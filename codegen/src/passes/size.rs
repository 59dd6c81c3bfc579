//! Refuses a model whose code would take too much memory to generate.

use crate::{
    config::Config,
    diagnostic::Diagnostic,
    model::{Kind, Model, TypeDef},
};

pub fn check(model: &Model, config: &Config) -> Result<(), Diagnostic> {
    let (size, limit) = (model.types.values().map(size).sum::<usize>(), config.max_size());
    if size <= limit {
        return Ok(());
    }
    let message = format!("the {} types have a size of {size}, which is past the limit of {limit}", model.types.len());
    let gigabytes = size.div_ceil(70_000);
    let help = format!(
        "name the types that you need under `roots`, or set `max-size = {size}` if there are {gigabytes} GB to spare"
    );
    Err(Diagnostic::error(&config.at(&["max-size"]), message, help))
}

/// In units of the memory that generating one field takes, which is up to 14 kB.
fn size(def: &TypeDef) -> usize {
    5 + match &def.kind {
        Kind::Record(record) => record.fields.len(),
        Kind::Enum(listed) => listed.values.len(),
        Kind::Union(union) => 2 * union.variants.len(),
        Kind::Alias(_) | Kind::Builtin(_) => 0,
    }
}
