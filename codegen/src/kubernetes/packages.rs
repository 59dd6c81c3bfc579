//! Which packages are Kubernetes' own, and which members their types had in older releases.

use super::strip_prefix;

/// Areas of Kubernetes that other projects' API groups sit under, as in `gateway.networking.k8s.io`.
const AREAS: [&str; 9] =
    ["apps", "authentication", "autoscaling", "batch", "networking", "node", "policy", "scheduling", "storage"];

/// Members that Kubernetes once had, each with the end of its type's name.
const REMOVED: [(&str, &str); 9] = [
    ("meta.v1.ObjectMeta", "clusterName"),
    ("core.v1.EphemeralVolumeSource", "readOnly"),
    ("core.v1.PersistentVolumeClaimStatus", "resizeStatus"),
    ("core.v1.PodResourceClaim", "source"),
    ("core.v1.PodSpec", "workloadRef"),
    ("core.v1.ServiceSpec", "ipFamily"),
    ("core.v1.ServiceSpec", "topologyKeys"),
    ("core.v1.VolumeResourceRequirements", "claims"),
    ("meta.v1.ObjectMeta", "initializers"),
];

/// Whether a dotted package is a Go package of Kubernetes', and not a CRD's group that is in its domain.
pub fn is_own_package(name: &str) -> bool {
    strip_prefix(name).is_some_and(|rest| rest.starts_with("api.") || rest.split('.').any(|part| part == "pkg"))
}

/// Splits a CRD's package in one of Kubernetes' domains into the API's name and the parts after it: `gateway` and
/// `[v1]` for `io.k8s.networking.gateway.v1`.
pub fn community_api(package: &str) -> Option<(&str, Vec<&str>)> {
    let rest = ["io.k8s.sigs.", "io.k8s.", "io.x-k8s."].iter().find_map(|domain| package.strip_prefix(domain))?;
    match &Vec::from_iter(rest.split('.'))[..] {
        _ if is_own_package(package) => None,
        [area, api, path @ ..] if AREAS.contains(area) && !path.is_empty() => Some((api, path.to_vec())),
        [api, path @ ..] => Some((api, path.to_vec())),
        [] => None,
    }
}

/// Whether an older release of this type had a member that it has no more.
pub fn was_removed(name: &str, member: &str) -> bool {
    REMOVED.iter().any(|(owner, removed)| name.ends_with(owner) && member == *removed)
}

/// The Go type that a description opens with, as in "HTTPHeader represents…". controller-gen copies such text.
///
/// A lone capitalized word could start any sentence, so it counts only if the place is called that too.
pub fn go_type_name<'a>(description: &'a str, place: &'a str) -> Option<&'a str> {
    let mut words = description.split_whitespace();
    let (name, next) = (words.next()?, words.next()?);
    let has = |test: fn(&char) -> bool| name.chars().skip(1).any(|each| test(&each));
    let is_identifier = name.starts_with(char::is_uppercase) && name.chars().all(|each| each.is_ascii_alphanumeric());
    if !is_identifier || !next.starts_with(char::is_lowercase) {
        None
    } else if place.replace('_', "").eq_ignore_ascii_case(name) {
        // `dns_sd_config` shows where the words of `DNSSDConfig` end.
        Some(place)
    } else {
        (has(char::is_ascii_uppercase) && has(char::is_ascii_lowercase)).then_some(name)
    }
}
