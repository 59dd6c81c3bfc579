//! Settles every identifier: case, reserved words and collisions. Emitters only look names up.

pub mod case;
mod members;
mod overrides;
pub mod reserved;
mod scope;

use std::collections::BTreeMap;

use self::{
    overrides::Overrides,
    scope::{Claim, Scope},
};
use super::customize::Chosen;
use crate::{
    diagnostic::Diagnostics,
    model::{Kind, Model, ModuleId, Package, Service, TypeDef, TypeId},
};

pub fn run(model: &mut Model, chosen: &Chosen<'_>, diagnostics: &mut Diagnostics) {
    let mut modules: BTreeMap<ModuleId, Vec<(&TypeId, &mut TypeDef)>> = BTreeMap::new();
    for (id, def) in &mut model.types {
        let (rename, origin) = chosen
            .get(id)
            .map(|(settings, origin)| (settings.rename.clone(), origin.join("rename")))
            .unwrap_or_default();
        let mut overrides = Overrides::new(rename, origin, diagnostics);
        members::name_type(def, &mut overrides);
        overrides.finish();
        modules.entry(def.module.clone()).or_default().push((id, def));
    }
    let mut scopes: BTreeMap<ModuleId, Scope> = BTreeMap::new();
    for (module, mut types) in modules {
        let scope = scopes.entry(module).or_default();
        name_types(&mut types, scope, chosen, diagnostics);
        name_oneofs(&mut types, scope);
    }
    for service in &mut model.services {
        name_service(service, scopes.entry(service.module.clone()).or_default());
    }
}

fn type_ident(text: &str) -> String {
    reserved::type_name(case::pascal(text))
}

fn name_types(
    types: &mut [(&TypeId, &mut TypeDef)],
    scope: &mut Scope,
    chosen: &Chosen<'_>,
    problems: &mut Diagnostics,
) {
    for (id, def) in types.iter_mut() {
        if let Some((settings, origin)) = chosen.get(*id)
            && let Some(name) = &settings.name
        {
            let origin = origin.join("name");
            let is_ident = name.starts_with(|first: char| first.is_ascii_uppercase())
                && name.chars().all(|each| each.is_ascii_alphanumeric());
            if !is_ident || reserved::type_name(name.clone()) != *name {
                problems.error(
                    &origin,
                    format!("`{name}` cannot name a type"),
                    format!("write `{}`", type_ident(name)),
                );
            } else if !scope.take(name) {
                problems.error(&origin, format!("two types in one module are named `{name}`"), "choose another name");
            }
            def.ident.clone_from(name);
        }
    }
    // Declared names are settled first, so that no inline type can displace one.
    for declared in [true, false] {
        let open = types.iter_mut().filter(|(_, def)| def.ident.is_empty() && (def.naming.depth == 0) == declared);
        let open: Vec<_> = open.collect();
        let claims: Vec<Claim> = open.iter().map(|(id, def)| type_claim(id, def)).collect();
        for ((_, def), ident) in open.into_iter().zip(scope.settle(&claims, type_ident)) {
            def.ident = ident;
        }
    }
}

fn type_claim(id: &TypeId, def: &TypeDef) -> Claim {
    let mut candidates = def.naming.candidates.clone();
    let best = candidates[0].clone();
    let escaped = reserved::type_name(case::pascal(&best)) != case::pascal(&best);
    if def.naming.depth == 0 {
        let (Package::Dotted(package) | Package::File(package)) = &def.package;
        candidates.extend([case::spell_symbols(&best), case::spell_case(&best), format!("{package} {best}")]);
    } else {
        if escaped && candidates.len() > 1 {
            candidates.remove(0);
        }
        let place = &candidates[candidates.len() - 1];
        let sort = match def.kind {
            Kind::Record(_) => "object",
            Kind::Enum(_) => "kind",
            _ => "value",
        };
        candidates.extend([format!("{place} {sort}"), format!("{place} inline")]);
    }
    Claim { key: id.to_string(), candidates, rank: 2 * def.naming.depth + usize::from(escaped) }
}

fn name_oneofs(types: &mut [(&TypeId, &mut TypeDef)], scope: &mut Scope) {
    let (mut claims, mut slots) = (Vec::new(), Vec::new());
    for (id, def) in types {
        let Kind::Record(record) = &mut def.kind else { continue };
        for oneof in &mut record.oneofs {
            let name = format!("{} {}", def.ident, oneof.name);
            let candidates = vec![name.clone(), name + " oneof"];
            claims.push(Claim { key: format!("{id}/{}", oneof.name), candidates, rank: 0 });
            slots.push(&mut oneof.ident);
        }
    }
    for (slot, ident) in slots.into_iter().zip(scope.settle(&claims, type_ident)) {
        *slot = ident;
    }
}

fn name_service(service: &mut Service, scope: &mut Scope) {
    let family = |ident: &str| ["", "Client", "Server", "Service"].map(|suffix| format!("{ident}{suffix}"));
    service.ident = type_ident(service.name.rsplit('.').next().unwrap_or_default());
    while reserved::is_tonic_word(&service.ident) || family(&service.ident).iter().any(|ident| scope.has(ident)) {
        service.ident.push_str("Rpc");
    }
    for ident in family(&service.ident) {
        scope.take(&ident);
    }
    members::name_methods(service);
}
