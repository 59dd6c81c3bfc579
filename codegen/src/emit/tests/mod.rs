//! Emits round-trip tests.
//!
//! The output holds no sample values, which would be large and would change with every type that
//! they reach. It holds a description of the types, made from the model alone, and a small harness
//! that builds samples from it in both formats when the tests run.

mod describe;
pub mod rust;
mod smallest;
mod typescript;
mod values;
mod variants;

pub use self::smallest::Smallest;
use super::{Files, Target, Targets};
use crate::{
    model::{Formats, Kind},
    plan::{Plan, Planned},
};

pub fn emit(plan: &Plan, targets: &Targets) -> Files {
    let smallest = Smallest::new(plan);
    let description = describe::describe(plan, &smallest);
    let mut files = Files::new();
    if targets.contains(&Target::Rust) {
        files.extend(rust::emit(plan, &smallest));
        files.insert("rust/tests/types.jsonl".to_owned(), description.clone());
    }
    if targets.contains(&Target::TypeScript) {
        files.extend(typescript::emit(plan, &smallest, targets.contains(&Target::Rust)));
        files.insert("typescript/tests/types.jsonl".to_owned(), description);
    }
    files
}

/// The formats that a type is tested in. A builtin's protobuf form is tested inside the messages that hold it.
fn formats(def: Planned<'_>) -> Formats {
    if matches!(def.kind, Kind::Builtin(_)) { Formats::Json } else { def.formats() }
}

/// Whether another library's type stands in for this one, in either language.
fn is_mapped(def: Planned<'_>) -> bool {
    def.rust.mapped.is_some() || def.typescript.mapped.is_some()
}

/// Whether a type gets a test of its own.
pub fn is_tested(smallest: &Smallest<'_>, def: Planned<'_>) -> bool {
    smallest.has_value(def.id) && !is_mapped(def)
}
