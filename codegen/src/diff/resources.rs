//! Changes to a type as a kind that an API server stores.

use super::change::{Break, Detail};
use crate::model::{Resource, Serving, TypeDef};

pub fn compare(old: &TypeDef, new: &TypeDef) -> Vec<Detail> {
    match (&old.resource, &new.resource) {
        (None, None) => Vec::new(),
        (None, Some(_)) => vec![Detail::addition("is now a resource kind")],
        (Some(_), None) => vec![Detail::new("is no longer a resource kind").breaks([Break::Rust, Break::Requests])],
        (Some(before), Some(after)) => {
            let serving = before.serving.as_ref().zip(after.serving.as_ref()).into_iter().flat_map(serving);
            let is_deprecation_reported = old.deprecated != new.deprecated;
            let deprecation = deprecation(before, after).filter(|_| !is_deprecation_reported);
            let refusal = match (before.refuses_others, after.refuses_others) {
                (false, true) => Some(Detail::addition("now refuses an object of another kind")),
                (true, false) => Some(Detail::addition("now takes an object of any kind")),
                _ => None,
            };
            identity(before, after, new.proto_name.is_some())
                .into_iter()
                .chain(refusal)
                .chain(serving)
                .chain(deprecation)
                .collect()
        }
    }
}

fn identity(old: &Resource, new: &Resource, on_wire: bool) -> Option<Detail> {
    if (&old.group, &old.version, &old.kind) != (&new.group, &new.version, &new.kind) {
        let text = format!("its group, version and kind were `{}`, `{}` and `{}`", old.group, old.version, old.kind);
        let detail = Detail::new(text).breaks(Break::JSON).breaks([Break::Requests]);
        return Some(detail.breaks(Break::PROTO.into_iter().filter(|_| on_wire)).outside_calls());
    }
    let has_changed = (&old.plural, old.namespaced) != (&new.plural, new.namespaced);
    let broken = [Break::Rust, Break::Requests].into_iter().filter(|_| old.plural.is_some());
    has_changed.then(|| Detail::new("its plural or scope changed").breaks(broken))
}

fn serving((old, new): (&Serving, &Serving)) -> Vec<Detail> {
    let mut details = Vec::from_iter(match (old.served, new.served) {
        (true, false) => Some(Detail::new("is no longer served").breaks([Break::Requests, Break::JsonOld])),
        (false, true) => Some(Detail::addition("is now served")),
        _ => None,
    });
    if old.storage != new.storage {
        details.push(Detail::new(format!("is {} the stored version", if new.storage { "now" } else { "no longer" })));
    }
    for name in old.subresources.iter().filter(|name| !new.subresources.contains(name)) {
        details.push(Detail::new(format!("lost the subresource `{name}`")).breaks([Break::Requests]));
    }
    for name in new.subresources.iter().filter(|name| !old.subresources.contains(name)) {
        details.push(match name.as_str() {
            "status" => Detail::new("gained the subresource `status`, so an ordinary update no longer sets the status")
                .breaks([Break::Requests]),
            _ => Detail::addition(format!("gained the subresource `{name}`")),
        });
    }
    details
}

fn deprecation(old: &Resource, new: &Resource) -> Option<Detail> {
    match (&old.serving.as_ref()?.deprecated, &new.serving.as_ref()?.deprecated) {
        (Some(was), Some(is)) => (was != is).then(|| Detail::new(format!("now warns `{is}`"))),
        (was, is) => super::change::deprecation(was.is_some(), is.is_some()),
    }
}
