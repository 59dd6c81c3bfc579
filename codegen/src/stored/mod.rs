//! `model.json`: the plan as a versioned file, which `diff` and `vendor` read back.

mod consistency;
mod format;
mod tables;

use std::{fs, path::Path};

use serde::{
    Deserialize, Serialize,
    de::{DeserializeOwned, IgnoredAny},
};

use self::format::{Snapshot, Whole};
use crate::{
    diagnostic::{Diagnostic, Error},
    load,
    model::Model,
    plan::Plan,
    source::{self, Origin, Source},
};

pub const FILE_NAME: &str = "model.json";

/// The newest format that this build reads. It rises only when older builds would misread a file.
const FORMAT: u64 = 1;
/// A rule nests as deeply as its schema, and rewriting it can add a level to each of those.
const MAX_DEPTH: usize = 4 * source::MAX_DEPTH;
const REGENERATE: &str = "restore it from version control, or write it again with `schemaweld gen`";

/// What must be known before the rest can be trusted.
#[derive(Deserialize)]
struct Head {
    format: Option<u64>,
    types: Option<IgnoredAny>,
}

/// One value a line, so that a change to one field touches no line of another.
pub fn to_json(plan: &Plan) -> String {
    pretty(&Whole(plan))
}

/// What [`to_json`] writes, as a value.
pub fn to_value(plan: &Plan) -> serde_json::Value {
    serde_json::json!(Whole(plan))
}

/// A model that is not finished, with the keys that it has so far.
pub fn snapshot(model: &Model) -> String {
    pretty(&Snapshot { format: FORMAT, model })
}

fn pretty(value: &impl Serialize) -> String {
    serde_json::to_string_pretty(value).expect("every key of a plan is a string") + "\n"
}

/// Reads a `model.json`, or the one in an output folder. Every id in the result resolves.
pub fn read(path: &Path) -> Result<Plan, Error> {
    let path = if path.is_dir() { path.join(FILE_NAME) } else { path.to_owned() };
    // No size limit and no test for a regular file, so that `<(git show ...)` works.
    let text = fs::read_to_string(&path).map_err(|error| load::unreadable(&path, &Origin::default(), &error))?;
    parse(&path, &text)
}

/// As [`read`], for text in memory.
pub fn parse(path: &Path, text: &str) -> Result<Plan, Error> {
    let source = Source::new(path, text);
    let top = Origin::offset(&source, 0);
    let damaged = |error: serde_json::Error| {
        let origin = Origin::line(&source, error.line(), error.column());
        Diagnostic::error(&origin, format!("this is not a readable {FILE_NAME}: {error}"), REGENERATE)
    };
    match serde_json::from_str(&source.text).map_err(damaged)? {
        Head { format: Some(FORMAT), types: Some(_) } => {}
        Head { format: Some(newer), .. } if newer > FORMAT => {
            let message = format!("this file has format {newer}, from a newer schemaweld; this one reads {FORMAT}");
            return Err(Diagnostic::error(&top, message, "upgrade with `cargo install schemaweld`").into());
        }
        Head { .. } => {
            let message = format!("this is not a {FILE_NAME}: it lacks `format` or `types`");
            let help = format!("name the {FILE_NAME} that `schemaweld gen` writes in its output folder");
            return Err(Diagnostic::error(&top, message, help).into());
        }
    }
    if depth(&source.text) > MAX_DEPTH {
        return Err(Diagnostic::error(&top, format!("this file nests past {MAX_DEPTH} levels"), REGENERATE).into());
    }
    let (model, tables) = (from_json(&source.text).map_err(damaged)?, from_json(&source.text).map_err(damaged)?);
    consistency::plan(model, tables)
        .map_err(|fault| Diagnostic::error(&top, format!("this file is inconsistent: {fault}"), REGENERATE).into())
}

fn from_json<T: DeserializeOwned>(text: &str) -> serde_json::Result<T> {
    let mut deserializer = serde_json::Deserializer::from_str(text);
    deserializer.disable_recursion_limit();
    T::deserialize(&mut deserializer)
}

/// The deepest nesting in well-formed JSON text.
fn depth(text: &str) -> usize {
    let (mut level, mut deepest, mut quoted) = (0usize, 0, false);
    let mut bytes = text.bytes();
    while let Some(byte) = bytes.next() {
        match byte {
            b'\\' => drop(bytes.next()),
            b'"' => quoted = !quoted,
            b'[' | b'{' if !quoted => level += 1,
            b']' | b'}' if !quoted => level = level.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(level);
    }
    deepest
}
