//! Parses YAML 1.2 within limits.

use std::sync::Arc;

use serde_json::Value;
use serde_saphyr::Options;

use super::MAX_FILE_SIZE;
use crate::{
    diagnostic::Diagnostic,
    source::{MAX_DEPTH, Origin, Source},
};

/// The most nodes that aliases may add to a file.
const MAX_ALIAS_NODES: usize = 1_000_000;
/// The most nodes in a file.
const MAX_NODES: usize = 8_000_000;

/// The file's documents, less the empty ones.
pub fn parse(source: &Arc<Source>) -> Result<Vec<Value>, Diagnostic> {
    serde_saphyr::from_multiple_with_options(&source.text, options()).map_err(|error| {
        let place = error.location().map(|at| (at.line() as usize, at.column() as usize));
        let (line, column) = place.unwrap_or((1, 1));
        let help = format!(
            "fix the syntax, indenting with spaces; a file may nest {MAX_DEPTH} levels, \
             and its aliases may expand to {MAX_ALIAS_NODES} nodes"
        );
        let message = match error.budget_breach() {
            Some(_) => "this YAML is past a limit on its nesting, its size or what its aliases expand to".to_owned(),
            None => format!("cannot read this YAML: {error}"),
        };
        Diagnostic::error(&Origin::line(source, line, column), message, help)
    })
}

fn options() -> Options {
    let mut options = Options::default();
    // `on`, `no` and `y` are common member names and enum values.
    options.strict_booleans = true;
    options.with_snippet = false;
    options.alias_limits.max_total_replayed_events = MAX_ALIAS_NODES;
    if let Some(budget) = &mut options.budget {
        budget.max_depth = MAX_DEPTH + 1;
        budget.max_nodes = MAX_NODES;
        budget.max_events = 2 * MAX_NODES;
        budget.max_documents = MAX_NODES;
        budget.max_total_scalar_bytes = MAX_FILE_SIZE as usize;
        budget.enforce_alias_anchor_ratio = false;
    }
    options
}
