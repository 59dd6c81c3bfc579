//! Changes to gRPC services.

use super::{
    Comparison,
    change::{Break, Changes, Detail, deprecation},
    pairs::Matching,
};
use crate::{
    model::{Method, Service, Type, TypeId},
    plan::Plan,
};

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
    let (old_ident, old_module) = (comparison.old.service_ident(old), comparison.old.service_module(old));
    let (ident, module) = (comparison.new.service_ident(new), comparison.new.service_module(new));
    if (old_module, old_ident) != (module, ident) {
        let text = format!("was `{old_ident}` in `{old_module}`, and is `{ident}` in `{module}`");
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
        let (was, is) = (names(comparison.old, old, before), names(comparison.new, new, after));
        let renamed = Detail::new("its name in code changed").breaks_if(was.0 != is.0, Break::Rust);
        changes.extend(
            subject,
            Some(&after.name),
            (was != is).then(|| renamed.breaks_if(was.1 != is.1, Break::TypeScript)),
        );
    }
}

/// A method's name in Rust, and in TypeScript.
fn names<'a>(plan: &'a Plan, service: &Service, method: &Method) -> (&'a str, &'a str) {
    let position = service.methods.element_offset(method).unwrap_or_default();
    (&plan.rust.methods[&service.name][position], &plan.typescript.methods[&service.name][position])
}

fn changed_method(comparison: &Comparison<'_>, old: &Method, new: &Method) -> impl Iterator<Item = Detail> {
    let streams = |method: &Method| (method.client_streaming, method.server_streaming);
    let streaming = (streams(old) != streams(new))
        .then(|| Detail::new("changed which sides stream").breaks([Break::Grpc]).breaks(Break::SOURCE));
    let details = [
        message(comparison, "request", &old.input, &new.input),
        message(comparison, "response", &old.output, &new.output),
        streaming,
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
