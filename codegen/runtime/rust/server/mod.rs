//! What an API server does with a custom resource, beyond JSON Schema.
//!
//! It prunes and defaults the value, checks its schema, and then checks formats, list keys, names and CEL rules.

#[cfg(feature = "cel")]
mod cel;
mod checks;
mod formats;
mod names;
mod prepare;
mod structure;
mod url;

use serde_json::Value;

#[cfg(feature = "cel")]
pub use self::cel::verdict_with_cel;
use self::structure::Structure;
use crate::{Violation, validate::Check};

/// Adds the violations that only CEL rules find.
type CheckRules = fn(Structure<'_>, &Value, &mut Vec<Violation>);

/// Every violation in a value, but for those of CEL rules.
pub fn verdict(rules: &Value, name: &str, json: &Value, check: &Check<'_>) -> Vec<Violation> {
    judge(rules, name, json, check, |_, _, _| {})
}

/// A value whose schema is no part of a CustomResourceDefinition gets only `check`, which is plain JSON Schema.
fn judge(rules: &Value, name: &str, json: &Value, check: &Check<'_>, check_rules: CheckRules) -> Vec<Violation> {
    let structure = Structure::new(rules, &rules[name]);
    if !structure.is_structural() {
        // A type that stands in several places is valid if it is in one of them.
        let each = structure.places().into_iter().map(|place| judge(rules, place, json, check, check_rules));
        return each.min_by_key(Vec::len).unwrap_or_else(|| check(name, json));
    }
    let mut json = json.clone();
    prepare::run(structure, &mut json);
    let mut violations = check(name, &json);
    structure.visit(&json, &mut String::new(), &mut |place| checks::run(place, &mut violations));
    check_rules(structure, &json, &mut violations);
    violations
}
