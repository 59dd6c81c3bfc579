//! The versions in package names.

use std::cmp::Reverse;

use crate::model::Package;

/// Whether a part of a package is like `v1` or `v2beta1`.
pub fn is_version(part: &str) -> bool {
    part.strip_prefix('v').is_some_and(|rest| rest.starts_with(|first: char| first.is_ascii_digit()))
}

/// Orders the versions of an API as Kubernetes does: `v2`, `v1`, `v1beta2`, `v1beta1`, `v1alpha1`.
pub fn stability(package: &Package) -> (usize, Reverse<Vec<u64>>) {
    let (Package::Dotted(name) | Package::File(name)) = package;
    let version = name.rsplit('.').next().filter(|part| is_version(part)).unwrap_or_default();
    let stage = ["beta", "alpha"].iter().position(|stage| version.contains(stage)).map_or(0, |index| index + 1);
    (
        stage,
        Reverse(version.split(|each: char| !each.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()),
    )
}
