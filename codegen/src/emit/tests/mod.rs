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

pub use self::smallest::Smallest;
use super::{Files, Target, Targets};
use crate::model::{Kind, Model, TypeDef, TypeId};

pub fn emit(model: &Model, targets: &Targets) -> Files {
    let smallest = Smallest::new(model);
    let description = describe::describe(model, &smallest);
    let mut files = Files::new();
    if targets.contains(&Target::Rust) {
        files.extend(rust::emit(model, &smallest));
        files.insert("rust/tests/types.jsonl".to_owned(), description.clone());
    }
    if targets.contains(&Target::TypeScript) {
        files.extend(typescript::emit(model, &smallest, targets.contains(&Target::Rust)));
        files.insert("typescript/tests/types.jsonl".to_owned(), description);
    }
    files
}

/// The formats that a type has, each with those before it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Formats {
    Json,
    Message,
    Envelope,
}

impl Formats {
    fn of(def: &TypeDef) -> Self {
        match &def.kind {
            Kind::Record(record) => match &record.proto {
                Some(message) if message.envelope => Self::Envelope,
                Some(_) => Self::Message,
                None => Self::Json,
            },
            _ => Self::Json,
        }
    }
}

/// Whether another library's type stands in for this one, in either language.
fn is_mapped(def: &TypeDef) -> bool {
    def.custom.rust.is_some() || def.custom.typescript.is_some()
}

/// Whether a type gets a test of its own.
pub fn is_tested(smallest: &Smallest<'_>, id: &TypeId, def: &TypeDef) -> bool {
    smallest.has_value(id) && !is_mapped(def)
}
