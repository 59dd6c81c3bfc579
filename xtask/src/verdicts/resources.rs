//! Edits of CRDs, at API level 2: their CEL rules, whether a version is served, and its subresources.
//!
//! TypeScript's `validate` is the oracle for the rules, since Rust's CEL library takes long to build.

use std::path::Path;

use anyhow::Result;
use fastrand::Rng;
use schemaweld::{Generator, Target};
use serde_json::{Value, json};

use super::{Edit, constraints, edits::Side};
use crate::{driver::Driver, project};

const EDITS_OF_EACH_SORT: usize = 12;
/// Each rule in two spellings. The first value passes all, and each other fails just one.
const RULES: [[&str; 2]; 3] = [["self >= 1", "self>=1"], ["self <= 5", " self <= 5\n"], ["self != 3", "self!= 3"]];
const VALUES: [i32; 4] = [2, 0, 6, 3];

/// What a version says beside its structure.
#[derive(Clone, Default)]
struct Version {
    rules: Vec<&'static str>,
    is_withdrawn: bool,
    is_deprecated: bool,
    has_status: bool,
}

/// The verdicts that `validate` contradicts, or that differ from what an API server would still answer.
pub fn wrong_verdicts(rng: &mut Rng, folder: &Path) -> Result<Vec<String>> {
    let of_rules = Vec::from_iter((0..EDITS_OF_EACH_SORT).map(|index| {
        let mut rules = || RULES.iter().filter_map(|rule| rule.get(rng.usize(..3)).copied()).collect();
        edit(format!("Rules{index:02}"), &[rules(), rules()].map(|rules| Version { rules, ..Version::default() }))
    }));
    let (of_serving, are_broken): (Vec<Edit>, Vec<bool>) =
        (0..EDITS_OF_EACH_SORT).map(|index| serving(rng, index)).unzip();

    let shell = project::shell()?;
    let [old, new] = [0, 1].map(|side| -> Result<_> {
        let (input, out) = (folder.join(format!("{side}/crds.yaml")), folder.join(format!("{side}/out")));
        let documents =
            of_rules.iter().chain(&of_serving).map(|edit| format!("---\n{}\n", edit.sides[side].definition));
        shell.write_file(&input, documents.collect::<String>())?;
        Generator::new().api(2).input(input).out(&out).emit([Target::TypeScript]).generate()?;
        Ok((Driver::typescript(&out)?, out))
    });
    let ((old_driver, old), (new_driver, new)) = (old?, new?);
    let report = super::report(&old, &new)?;
    let mut faults = constraints::wrong_verdicts(&of_rules, &report, [&old_driver, &new_driver])?;
    for (edit, is_broken) in of_serving.iter().zip(are_broken) {
        faults.extend(super::disagreement(&report, edit, "requests", is_broken, "what is served"));
    }
    Ok(faults)
}

/// An edit of one thing about how a version is served, and whether a request that worked then fails or does less.
fn serving(rng: &mut Rng, index: usize) -> (Edit, bool) {
    let base = Version { is_deprecated: rng.bool(), has_status: rng.bool(), ..Version::default() };
    let [old, new] = [index.is_multiple_of(2), !index.is_multiple_of(2)].map(|flag| match index % 3 {
        0 => Version { is_withdrawn: flag, ..base.clone() },
        1 => Version { is_deprecated: flag, ..base.clone() },
        _ => Version { has_status: flag, ..base.clone() },
    });
    let is_broken = (new.is_withdrawn && !old.is_withdrawn) || old.has_status != new.has_status;
    (edit(format!("Serving{index:02}"), &[old, new]), is_broken)
}

fn edit(kind: String, versions: &[Version; 2]) -> Edit {
    let side = |version: &Version| {
        let rules = Value::from_iter(version.rules.iter().map(|rule| json!({ "rule": rule })));
        let value = json!({ "type": "integer", "x-kubernetes-validations": rules });
        let version = json!({
            "name": "v1",
            "served": !version.is_withdrawn,
            "storage": true,
            "deprecated": version.is_deprecated,
            "subresources": if version.has_status { json!({ "status": {} }) } else { json!({}) },
            "schema": { "openAPIV3Schema": { "type": "object", "properties": { "value": value } } },
        });
        let names = json!({ "kind": kind, "plural": format!("{}s", kind.to_lowercase()) });
        let spec = json!({ "group": "edits.example.com", "scope": "Cluster", "names": names, "versions": [version] });
        let crd = json!({ "apiVersion": "apiextensions.k8s.io/v1", "kind": "CustomResourceDefinition", "spec": spec });
        let object = |value| json!({ "apiVersion": "edits.example.com/v1", "kind": kind, "metadata": { "name": "a" }, "value": value });
        Side { definition: crd.to_string(), documents: VALUES.map(object).into() }
    };
    Edit { package: Some("com.example.edits.v1"), sides: versions.each_ref().map(side), ident: kind }
}
