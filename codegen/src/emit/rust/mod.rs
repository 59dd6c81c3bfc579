//! Emits Rust: a workspace with a crate for each library, the support crate and the driver.

mod choices;
mod defaults;
mod descriptors;
mod docs;
mod driver;
mod enums;
mod features;
mod files;
mod foreign;
#[cfg(feature = "grpc")]
mod grpc;
mod json;
mod kube;
mod library;
pub mod manifest;
mod mapped;
mod message;
pub mod print;
mod readme;
mod records;
mod registry;
mod rules;
mod runtime;
mod schemars;
pub mod scope;
mod single;
mod tree;
mod types;
mod unions;
mod validate;

pub use self::single::{EXTRAS, single_module};
use super::{Files, Target, Targets};
use crate::{parallel, plan::Plan};

pub fn emit(plan: &Plan, targets: &Targets) -> Files {
    let (libraries, driver) = parallel::join(|| crates(plan), || driver::files(plan));
    let mut members: Vec<&str> =
        plan.layout.libraries.keys().map(String::as_str).chain(["driver", "runtime"]).collect();
    members.extend(targets.contains(&Target::Tests).then_some("tests"));
    members.extend(targets.contains(&Target::Reference).then_some("reference"));
    members.sort_unstable();

    let workspace = [("Cargo.toml".to_owned(), manifest::workspace(&members))];
    under("rust", libraries.into_iter().chain(under("driver", driver)).chain(workspace)).collect()
}

/// The crates that users take: every library, and the support crate.
fn crates(plan: &Plan) -> Files {
    let types = plan.types_by_module();
    let (libraries, support) = parallel::join(
        || parallel::map(plan.layout.libraries.keys(), |key| under(key, library::files(plan, key, &types))),
        || runtime::files(plan),
    );
    libraries.into_iter().flatten().chain(under("runtime", support)).collect()
}

fn under(folder: &str, files: impl IntoIterator<Item = (String, String)>) -> impl Iterator<Item = (String, String)> {
    files.into_iter().map(move |(path, text)| (format!("{folder}/{path}"), text))
}
