//! The support crate: the parts of `runtime/rust` that a model needs.

use std::collections::BTreeSet;

use quote::quote;

use super::{manifest::Manifest, print, readme};
use crate::{
    emit::{Files, HEADER},
    model::{Builtin, Kind, Record},
    plan::Plan,
};

macro_rules! sources {
    ($($path:literal),* $(,)?) => {
        &[$(($path, include_str!(concat!("../../../runtime/rust/", $path)))),*]
    };
}

/// Files that are copied together.
struct Part {
    /// The module that they make. When it is left out, so is the paragraph that declares it.
    module: &'static str,
    needed: fn(&Plan) -> bool,
    /// Registry crates, each with the feature that it is only needed for.
    dependencies: &'static [(&'static str, Option<&'static str>)],
    sources: &'static [(&'static str, &'static str)],
}

const PARTS: &[Part] = &[
    Part {
        module: "json",
        needed: |_| true,
        dependencies: &[("serde_json", None), ("base64", Some("serde")), ("serde", Some("serde"))],
        sources: sources![
            "lib.rs",
            "enums.rs",
            "loose.rs",
            "nullable.rs",
            "retained.rs",
            "unknown.rs",
            "json/mod.rs",
            "json/containers.rs",
            "json/de.rs",
            "json/error.rs",
            "json/macros.rs",
            "json/node.rs",
            "json/numbers.rs",
            "json/read.rs",
            "json/records.rs",
            "json/ser.rs",
            "json/shape.rs",
            "json/text.rs",
            "json/unions.rs",
        ],
    },
    Part {
        module: "validate",
        needed: |plan| !plan.rules.is_empty(),
        dependencies: &[("jsonschema", Some("validate"))],
        sources: sources!["validate.rs"],
    },
    Part {
        module: "pattern",
        needed: |plan| records(plan).flat_map(|record| &record.rest).any(|rest| rest.pattern.is_some()),
        dependencies: &[("regress", Some("serde"))],
        sources: sources!["json/pattern.rs"],
    },
    Part {
        module: "wire",
        needed: |plan| builtins(plan).next().is_some() || plan.all().any(|def| def.proto_name.is_some()),
        dependencies: &[("prost", Some("prost"))],
        sources: sources![
            "wire/mod.rs",
            "wire/fields.rs",
            "wire/frame.rs",
            "wire/glue.rs",
            "wire/reader.rs",
            "wire/value.rs",
            "wire/writer.rs"
        ],
    },
    Part {
        module: "clock",
        needed: |plan| needs_kubernetes(plan) || needs_well_known(plan),
        dependencies: &[("chrono", None)],
        sources: sources!["clock.rs"],
    },
    Part {
        module: "kubernetes",
        needed: needs_kubernetes,
        dependencies: &[],
        sources: sources![
            "kubernetes/mod.rs",
            "kubernetes/duration.rs",
            "kubernetes/envelope.rs",
            "kubernetes/int_or_string.rs",
            "kubernetes/quantity.rs",
            "kubernetes/raw.rs",
            "kubernetes/time.rs"
        ],
    },
    Part {
        module: "well_known",
        needed: needs_well_known,
        dependencies: &[],
        sources: sources![
            "well_known/mod.rs",
            "well_known/any.rs",
            "well_known/field_mask.rs",
            "well_known/registry.rs",
            "well_known/time.rs",
            "well_known/value.rs",
            "well_known/value_json.rs",
            "well_known/wrappers.rs"
        ],
    },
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

fn needs_kubernetes(plan: &Plan) -> bool {
    let mut messages = records(plan).filter_map(|record| record.proto.as_ref());
    builtins(plan).any(Builtin::is_kubernetes) || messages.any(|message| message.envelope)
}

fn needs_well_known(plan: &Plan) -> bool {
    builtins(plan).any(|builtin| !builtin.is_kubernetes())
}

/// The crate's files, by path from its folder.
pub fn files(plan: &Plan) -> Files {
    let (needed, left_out): (Vec<&Part>, Vec<&Part>) = PARTS.iter().partition(|part| (part.needed)(plan));
    let left_out: Vec<String> = left_out.iter().map(|part| format!("mod {};", part.module)).collect();
    let sources = needed.iter().flat_map(|part| part.sources);
    let mut files: Files = sources.map(|(path, text)| (format!("src/{path}"), copy(text, &left_out))).collect();

    let mut manifest = Manifest::published(&plan.layout.project.runtime);
    manifest.feature("default", ["serde", "prost"]);
    manifest.feature("prost", None::<String>);
    let dependencies: BTreeSet<_> = needed.iter().flat_map(|part| part.dependencies).collect();
    dependencies.into_iter().for_each(|(name, feature)| manifest.depend(name, *feature));
    if manifest.features.contains_key("validate") {
        manifest.feature("validate", ["serde"]);
    }
    if let Some(mapped) = mapped(plan) {
        files.insert("src/mapped.rs".to_owned(), mapped);
        files.entry("src/lib.rs".to_owned()).or_default().push_str("\n#[cfg(feature = \"serde\")]\nmod mapped;\n");
        manifest.depend_on_users(plan);
    }
    files.insert("README.md".to_owned(), readme::runtime(plan, &manifest));
    files.insert("Cargo.toml".to_owned(), manifest.to_string());
    files
}

/// A source file under the header, less the paragraphs that have one of the declarations.
pub fn copy(text: &str, left_out: &[String]) -> String {
    let declares = |line: &str| left_out.iter().any(|declaration| line.trim_start_matches("pub ") == declaration);
    let text = text.replace("\r\n", "\n");
    let paragraphs: Vec<&str> = text.trim_end().split("\n\n").filter(|part| !part.lines().any(declares)).collect();
    format!("// {HEADER}\n\n{}\n", paragraphs.join("\n\n"))
}

/// The JSON form of types from other crates. Only the crate that has the trait may give them one.
fn mapped(plan: &Plan) -> Option<String> {
    let paths = plan.all().filter_map(|def| def.rust.mapped.as_deref());
    let paths: BTreeSet<&str> = paths.map(|path| path.trim_start_matches("::")).collect();
    let types: Vec<syn::Type> = paths
        .into_iter()
        .filter(|path| !has_json_form(path))
        .map(|path| syn::parse_str(path).expect("the config's paths were checked"))
        .collect();
    let file = quote! {
        #![doc = " The JSON form of the existing types that the config uses in place of generated ones."]
        #(crate::json::mapped!(#types);)*
    };
    (!types.is_empty()).then(|| print::file(file))
}

/// Whether the support code already covers the type.
fn has_json_form(path: &str) -> bool {
    let outer = path.split('<').next().unwrap_or(path).trim();
    let name = if outer.starts_with("std::") { outer.rsplit("::").next().unwrap_or(outer) } else { outer };
    let covered =
        "bool i32 u32 i64 u64 f32 f64 String Vec Option Box BTreeMap serde_json::Value serde_json::value::Value";
    covered.split(' ').any(|each| each == name)
}

#[cfg(test)]
mod tests {
    use std::{fs, path::Path};

    use super::*;

    fn walk(folder: &Path, prefix: &str, found: &mut BTreeSet<String>) {
        for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
            let name = format!("{prefix}{}", entry.file_name().to_string_lossy());
            if entry.path().is_dir() {
                walk(&entry.path(), &format!("{name}/"), found);
            } else {
                found.insert(name);
            }
        }
    }

    #[test]
    fn every_support_file_is_in_a_part() {
        let mut on_disk = BTreeSet::new();
        walk(&Path::new(env!("CARGO_MANIFEST_DIR")).join("runtime/rust"), "", &mut on_disk);
        let listed = PARTS.iter().flat_map(|part| part.sources).map(|(path, _)| (*path).to_owned());
        assert_eq!(listed.collect::<BTreeSet<_>>(), on_disk);
    }
}
