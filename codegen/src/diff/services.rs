//! Changes to gRPC services.

use super::{
    Comparison,
    change::{Break, Changes, Detail, deprecation},
    pairs::Matching,
};
use crate::model::{Method, Service, Type, TypeId};

pub fn compare(comparison: &Comparison<'_>, changes: &mut Changes) {
    let services = Matching::of(&comparison.old.services, &comparison.new.services).by(|service| Some(&service.name));
    for service in services.removed {
        changes.push(&service.name, None, Detail::new("service removed").breaks([Break::Grpc]).breaks(Break::SOURCE));
    }
    for service in services.added {
        changes.push(&service.name, None, Detail::addition("new service"));
    }
    for (old, new) in services.both {
        compare_service(comparison, old, new, changes);
    }
}

fn compare_service(comparison: &Comparison<'_>, old: &Service, new: &Service, changes: &mut Changes) {
    let subject = &new.name;
    if (&old.module, &old.ident) != (&new.module, &new.ident) {
        let text = format!("was `{}` in `{}`, and is `{}` in `{}`", old.ident, old.module, new.ident, new.module);
        changes.push(subject, None, Detail::new(text).breaks(Break::SOURCE));
    }
    changes.extend(subject, None, deprecation(old.deprecated, new.deprecated));

    let methods = Matching::of(&old.methods, &new.methods).by(|method| Some(&method.name));
    for method in methods.removed {
        let detail = Detail::new("method removed").breaks([Break::Grpc]).breaks(Break::SOURCE);
        changes.push(subject, Some(&method.name), detail);
    }
    for method in methods.added {
        changes.push(subject, Some(&method.name), Detail::addition("new method").caveat_if(true, Break::Exhaustive));
    }
    for (before, after) in methods.both {
        changes.extend(subject, Some(&after.name), changed_method(comparison, before, after));
    }
}

fn changed_method(comparison: &Comparison<'_>, old: &Method, new: &Method) -> impl Iterator<Item = Detail> {
    let streams = |method: &Method| (method.client_streaming, method.server_streaming);
    let streaming = (streams(old) != streams(new))
        .then(|| Detail::new("changed which sides stream").breaks([Break::Grpc]).breaks(Break::SOURCE));
    let renamed = ((&old.rust, &old.typescript) != (&new.rust, &new.typescript)).then(|| {
        Detail::new("its name in code changed")
            .breaks_if(old.rust != new.rust, Break::Rust)
            .breaks_if(old.typescript != new.typescript, Break::TypeScript)
    });
    let details = [
        message(comparison, "request", &old.input, &new.input),
        message(comparison, "response", &old.output, &new.output),
        streaming,
        renamed,
        deprecation(old.deprecated, new.deprecated),
    ];
    details.into_iter().flatten()
}

fn message(comparison: &Comparison<'_>, role: &str, old: &TypeId, new: &TypeId) -> Option<Detail> {
    if comparison.is_pair(old, new) {
        return None;
    }
    let change = comparison.describe_change(&Type::Named(old.clone()), &Type::Named(new.clone()));
    let (reads_old, reads_new) =
        (comparison.old_data.reads_wire_named(old, new), comparison.new_data.reads_wire_named(new, old));
    let detail = Detail::new(format!("its {role} changed {change}"))
        .breaks(Break::SOURCE)
        .breaks_if(!reads_old, Break::ProtoOld)
        .breaks_if(!reads_new, Break::ProtoNew)
        .breaks_if(!(reads_old && reads_new), Break::Grpc);
    Some(detail)
}
