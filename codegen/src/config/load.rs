//! Reads a config file.

use std::{ops::Range, path::Path, sync::Arc};

use serde::Deserialize;
use toml::{
    Spanned,
    de::{DeTable, DeValue},
};

use super::{Config, FORMAT};
use crate::{
    diagnostic::{Diagnostic, Diagnostics, Error, did_you_mean},
    load,
    source::{Origin, Source},
};

impl Config {
    /// Reads a config file, and makes its paths relative to the working directory.
    pub fn load(path: &Path) -> Result<Self, Error> {
        let source = load::toml(path)?;
        let table =
            DeTable::parse(&source.text).map_err(|error| problem(&source, &error, "fix the TOML syntax here"))?;
        let origin = Origin::root(&source, 0);
        check_format(table.get_ref(), &origin)?;
        let mut config = Self { origin, ..deserialize(table, &source)? };
        config.rebase(path.parent().unwrap_or(Path::new("")));
        Ok(config)
    }

    fn rebase(&mut self, base: &Path) {
        let crates = self.crates.values_mut().map(|each| &mut each.metadata);
        let readmes =
            crates.chain([&mut self.metadata, &mut self.typescript.metadata]).flat_map(|each| &mut each.readme);
        let out = self.out.get_or_insert_with(|| "generated".into());
        let paths = self.inputs.iter_mut().chain(&mut self.include).chain(self.ref_map.values_mut());
        for path in paths.chain(&mut self.exclude).chain(readmes).chain([out]).chain(&mut self.typescript.out) {
            *path = base.join(&path);
        }
    }
}

/// Comes first, since a newer format's keys would otherwise look like typing errors.
fn check_format(table: &DeTable<'_>, origin: &Origin) -> Result<(), Diagnostic> {
    let format = table.get("format").and_then(|value| value.get_ref().as_integer());
    match format.filter(|format| !format.as_str().parse().is_ok_and(|format: u32| (1..=FORMAT).contains(&format))) {
        Some(format) => Err(Diagnostic::error(
            &origin.join("format"),
            format!("this config has format {format}, and this schemaweld reads formats up to {FORMAT}"),
            "install a newer schemaweld",
        )),
        None => Ok(()),
    }
}

/// Serde stops at the first bad key, so each one is taken out in turn to find the next.
fn deserialize(mut table: Spanned<DeTable<'_>>, source: &Arc<Source>) -> Result<Config, Error> {
    const MOST_PROBLEMS: usize = 50;
    let mut diagnostics = Diagnostics::default();
    for _ in 0..MOST_PROBLEMS {
        let error = match Config::deserialize(toml::de::Deserializer::from(table.clone())) {
            Ok(config) => return diagnostics.stop_on_error().map(|()| config),
            Err(error) => error,
        };
        let mut quoted = error.message().split('`').skip(1).step_by(2);
        let help = match quoted.next().filter(|_| error.message().starts_with("unknown")) {
            Some(word) => did_you_mean(word, quoted, "use one of those, or remove it"),
            None => "`schemaweld init` writes a config that shows the keys and their values".to_owned(),
        };
        diagnostics.push(problem(source, &error, &help));
        if !error.span().is_some_and(|span| remove(table.get_mut(), &span)) {
            break;
        }
    }
    diagnostics.stop_on_error().map(|()| Config::default())
}

/// Takes out the entry whose key or value is at `span`.
fn remove(table: &mut DeTable<'_>, span: &Range<usize>) -> bool {
    fn within(value: &mut DeValue<'_>, span: &Range<usize>) -> bool {
        match value {
            DeValue::Table(table) => remove(table, span),
            DeValue::Array(items) => items.iter_mut().any(|item| within(item.get_mut(), span)),
            _ => false,
        }
    }
    let found =
        table.iter().find(|(key, value)| key.span() == *span || value.span() == *span).map(|(key, _)| key.clone());
    match found {
        Some(key) => table.remove(&key).is_some(),
        None => table.iter_mut().any(|(_, value)| within(value.get_mut(), span)),
    }
}

fn problem(source: &Arc<Source>, error: &toml::de::Error, help: &str) -> Diagnostic {
    Diagnostic::error(&Origin::offset(source, error.span().map_or(0, |span| span.start)), error.message(), help)
}
