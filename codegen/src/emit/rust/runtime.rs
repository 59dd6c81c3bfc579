//! The support crate: the parts of `runtime/rust` that a model needs.

use std::collections::BTreeSet;

use include_dir::{Dir, include_dir};

use super::{
    files, foreign,
    manifest::Manifest,
    mapped, readme, schemars,
    tree::{Body, Module, Place},
};
use crate::{
    emit::Files,
    kubernetes::kube_rs,
    model::{Builtin, Field, Kind, Presence, Record, Scalar, Type},
    plan::Plan,
};

/// Every file here is shipped, unless it is in a part that the model does not need.
static SUPPORT: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/runtime/rust");

/// A module, with those under it, that not every model needs or that has dependencies.
///
/// Where it is left out, so are its `mod` line and any `use self::…` of it in its parent.
struct Part {
    module: &'static str,
    needed: fn(&Plan) -> bool,
    /// Registry crates, each with the feature that it is only needed for.
    dependencies: &'static [(&'static str, Option<&'static str>)],
}

const PARTS: &[Part] = &[
    Part { module: "unknown", needed: |_| true, dependencies: &[("serde_json", None)] },
    Part { module: "json", needed: |_| true, dependencies: &[("base64", Some("serde")), ("serde", Some("serde"))] },
    Part { module: "enums", needed: needs_enums, dependencies: &[] },
    Part { module: "json/enums", needed: needs_enums, dependencies: &[] },
    Part { module: "loose", needed: needs_loose, dependencies: &[] },
    Part { module: "json/loose", needed: needs_loose, dependencies: &[] },
    Part { module: "nullable", needed: needs_nullable, dependencies: &[] },
    Part { module: "json/nullable", needed: needs_nullable, dependencies: &[] },
    Part { module: "json/pattern", needed: needs_patterns, dependencies: &[("regress", Some("serde"))] },
    Part { module: "validate", needed: needs_validate, dependencies: &[("jsonschema", Some("validate"))] },
    Part { module: "server", needed: Plan::has_server_rules, dependencies: &[] },
    Part {
        module: "server/cel",
        needed: Plan::has_cel_rules,
        dependencies: &[("cel", Some("cel")), ("regex", Some("cel")), ("semver", Some("cel"))],
    },
    Part { module: "wire", needed: needs_wire, dependencies: &[("prost", Some("prost"))] },
    Part { module: "wire/kube_metadata", needed: needs_kube_metadata, dependencies: &[] },
    Part { module: "placeholder", needed: |plan| mapped::support(plan).is_some(), dependencies: &[] },
    Part { module: "json/messages", needed: needs_wire, dependencies: &[] },
    Part { module: "raw", needed: needs_raw, dependencies: &[] },
    Part { module: "wire/foreign", needed: needs_foreign, dependencies: &[] },
    Part { module: "shared_bytes", needed: |plan| plan.layout.project.shared_bytes, dependencies: &[("bytes", None)] },
    Part { module: "clock", needed: needs_clock, dependencies: &[("chrono", None)] },
    Part { module: "date_time", needed: needs_date_time, dependencies: &[("chrono", None)] },
    Part { module: "kubernetes", needed: needs_kubernetes, dependencies: &[("jiff", Some("jiff"))] },
    Part { module: "well_known", needed: needs_well_known, dependencies: &[("prost-types", Some("prost-types"))] },
];

fn records(plan: &Plan) -> impl Iterator<Item = &Record> {
    plan.all().filter_map(|def| match def.kind {
        Kind::Record(record) => Some(record),
        _ => None,
    })
}

fn builtins(plan: &Plan) -> impl Iterator<Item = Builtin> {
    plan.all().filter_map(|def| match def.kind {
        Kind::Builtin(builtin) => Some(*builtin),
        _ => None,
    })
}

/// Whether the output has a part that its types may do without.
fn keeps(plan: &Plan, is_used: impl FnOnce() -> bool) -> bool {
    !plan.layout.project.trims_support || is_used()
}

fn needs_enums(plan: &Plan) -> bool {
    keeps(plan, || plan.types.values().any(|def| matches!(def.kind, Kind::Enum(_))))
}

fn needs_loose(plan: &Plan) -> bool {
    let is_loose = |ty| std::iter::successors(Some(ty), |ty: &&Type| ty.inner()).any(|ty| matches!(ty, Type::Loose(_)));
    let entries = plan.entries.iter().map(|entry| &entry.ty);
    keeps(plan, || plan.types.values().flat_map(|def| def.parts()).chain(entries).any(is_loose))
}

fn needs_nullable(plan: &Plan) -> bool {
    let has_three_states =
        |field: &Field| matches!((&field.ty, field.presence), (Type::Nullable(_), Presence::Optional));
    keeps(plan, || records(plan).flat_map(|record| &record.fields).any(has_three_states))
}

fn needs_patterns(plan: &Plan) -> bool {
    plan.has_member_patterns()
}

fn needs_validate(plan: &Plan) -> bool {
    !plan.rules.is_empty()
}

fn needs_wire(plan: &Plan) -> bool {
    builtins(plan).next().is_some() || plan.has_cel_rules() || plan.all().any(|def| def.proto_name.is_some())
}

fn needs_raw(plan: &Plan) -> bool {
    needs_kubernetes(plan) || plan.all().any(|def| def.holds_json_text())
}

fn needs_date_time(plan: &Plan) -> bool {
    plan.types.values().flat_map(|def| def.parts()).any(|ty| *ty.innermost() == Type::Scalar(Scalar::DateTime))
}

fn needs_foreign(plan: &Plan) -> bool {
    plan.all().any(|def| def.rust.is_prost)
}

fn needs_clock(plan: &Plan) -> bool {
    needs_kubernetes(plan) || needs_well_known(plan)
}

pub fn needs_kubernetes(plan: &Plan) -> bool {
    let mut messages = records(plan).filter_map(|record| record.proto.as_ref());
    builtins(plan).any(Builtin::is_kubernetes)
        || messages.any(|message| message.envelope)
        || plan.has_cel_rules()
        || needs_kube_metadata(plan)
}

fn needs_kube_metadata(plan: &Plan) -> bool {
    plan.all().any(|def| def.proto_name.is_some() && def.rust.mapped.as_deref().is_some_and(kube_rs::is_metadata))
}

pub fn needs_well_known(plan: &Plan) -> bool {
    builtins(plan).any(|builtin| !builtin.is_kubernetes())
}

/// The crate's modules.
pub fn tree(plan: &Plan) -> Module<'_> {
    let is_wanted = |module: &str| PARTS.iter().filter(|part| part.module == module).all(|part| (part.needed)(plan));
    let mut root = Module { name: "runtime", ..Module::copied(&SUPPORT, "lib.rs", &is_wanted) };
    root.children.push(Module::private("mapped", Body::built(Place::File, || mapped::support(plan))));
    root.children.push(Module::private("json_schema", Body::built(Place::File, || schemars::support(plan))));
    root.children
        .push(Module::private("foreign", Body::built(Place::File, || foreign::module(plan))).behind(["prost"]));
    root
}

/// The crate's files, by path from its folder.
pub fn files(plan: &Plan) -> Files {
    let mut files = files::print(&tree(plan)).files;
    let mut manifest = Manifest::published(&plan.layout.project.runtime);
    manifest.feature("default", ["serde", "prost"]);
    manifest.feature("prost", None::<String>);
    let needed = PARTS.iter().filter(|part| (part.needed)(plan));
    let dependencies: BTreeSet<_> = needed.flat_map(|part| part.dependencies).collect();
    dependencies.into_iter().for_each(|(name, feature)| manifest.depend(name, *feature));
    if manifest.features.contains_key("validate") {
        manifest.feature("validate", ["serde"]);
    }
    if manifest.features.contains_key("cel") {
        manifest.feature("cel", ["validate"]);
    }
    if needs_foreign(plan) {
        // The JSON of a prost type goes by way of its bytes.
        manifest.feature("serde", ["prost"]);
    }
    if needs_kube_metadata(plan) {
        manifest.feature("kube-metadata", None::<String>);
        manifest.feature("prost", ["kube-metadata"]);
    }
    if mapped::support(plan).is_some() || schemars::support(plan).is_some() || needs_foreign(plan) {
        manifest.depend_on_users(plan);
    }
    files.insert("README.md".to_owned(), readme::runtime(plan, &manifest));
    files.insert("Cargo.toml".to_owned(), manifest.to_string());
    files
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_part_is_a_module() {
        for Part { module, .. } in PARTS {
            assert!(SUPPORT.contains(module) || SUPPORT.contains(format!("{module}.rs")), "{module}");
        }
    }
}
