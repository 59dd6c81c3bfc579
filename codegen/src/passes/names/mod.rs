//! Settles every identifier: case, reserved words and collisions. Emitters only look names up.

pub mod case;
pub mod members;
mod overrides;
pub mod reserved;
mod scope;

use std::collections::BTreeMap;

use self::scope::{Claim, Scope};
use super::customize::Customs;
use crate::{
    diagnostic::Diagnostics,
    model::{Kind, Model, Package, Service, TypeDef, TypeId},
    plan::{Layout, Names},
};

/// The types of one module.
type Types<'a> = [(&'a TypeId, &'a TypeDef)];

/// Names types, oneofs and services, which share the scope of their module.
pub fn run(model: &Model, layout: &Layout, customs: &Customs<'_>, diagnostics: &mut Diagnostics) -> Names {
    let mut modules: BTreeMap<&str, Vec<(&TypeId, &TypeDef)>> = BTreeMap::new();
    for (id, def) in &model.types {
        modules.entry(&layout.homes[&def.package]).or_default().push((id, def));
    }
    let (mut names, mut scopes) = (Names::default(), BTreeMap::<&str, Scope>::new());
    for (module, types) in modules {
        let scope = scopes.entry(module).or_default();
        take_chosen_names(&types, scope, customs, &mut names, diagnostics);
        name_types(&types, scope, &mut names);
        name_oneofs(&types, scope, &mut names);
    }
    for service in &model.services {
        let scope = scopes.entry(&layout.homes[&service.package]).or_default();
        names.services.insert(service.name.clone(), service_ident(service, scope));
    }
    names
}

fn type_ident(text: &str) -> String {
    reserved::type_name(case::pascal(text))
}

fn take_chosen_names(
    types: &Types<'_>,
    scope: &mut Scope,
    customs: &Customs<'_>,
    names: &mut Names,
    problems: &mut Diagnostics,
) {
    for (id, _) in types {
        if let Some((settings, origin)) = &customs.of(id).settings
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
            names.types.insert((*id).clone(), name.clone());
        }
    }
}

fn name_types(types: &Types<'_>, scope: &mut Scope, names: &mut Names) {
    // Declared names are settled first, so that no inline type can displace one.
    for declared in [true, false] {
        let open =
            types.iter().filter(|(id, def)| !names.types.contains_key(*id) && (def.naming.depth == 0) == declared);
        let (ids, claims): (Vec<TypeId>, Vec<Claim>) =
            open.map(|(id, def)| ((*id).clone(), type_claim(id, def))).unzip();
        names.types.extend(ids.into_iter().zip(scope.settle(&claims, type_ident)));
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

fn name_oneofs(types: &Types<'_>, scope: &mut Scope, names: &mut Names) {
    let (mut claims, mut owners) = (Vec::new(), Vec::new());
    for (id, def) in types {
        let Kind::Record(record) = &def.kind else { continue };
        for oneof in &record.oneofs {
            let name = format!("{} {}", names.types[*id], oneof.name);
            let candidates = vec![name.clone(), name + " oneof"];
            claims.push(Claim { key: format!("{id}/{}", oneof.name), candidates, rank: 0 });
            owners.push(*id);
        }
    }
    for (owner, ident) in owners.into_iter().zip(scope.settle(&claims, type_ident)) {
        names.oneofs.entry(owner.clone()).or_default().push(ident);
    }
}

fn service_ident(service: &Service, scope: &mut Scope) -> String {
    let family = |ident: &str| ["", "Client", "Server", "Service"].map(|suffix| format!("{ident}{suffix}"));
    let mut ident = type_ident(service.name.rsplit('.').next().unwrap_or_default());
    while reserved::is_tonic_word(&ident) || family(&ident).iter().any(|each| scope.has(each)) {
        ident.push_str("Rpc");
    }
    for each in family(&ident) {
        scope.take(&each);
    }
    ident
}
