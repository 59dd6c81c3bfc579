//! Settles every identifier: case, reserved words and collisions. Emitters only look names up.

pub mod case;
mod contents;
pub mod members;
mod namespace;
mod overrides;
mod paths;
pub mod reserved;
mod unnamed;
mod votes;
mod wishes;

use std::collections::BTreeMap;

use self::namespace::{Claim, Namespace, Style};
use super::customize::Customs;
use crate::{
    diagnostic::Diagnostics,
    level::Level,
    model::{Kind, Model, Package, Service, TypeDef, TypeId},
    plan::{Layout, Names},
};

/// The types of one module.
type Types<'a> = [(&'a TypeId, &'a TypeDef)];

/// Names types, oneofs and services, which share the scope of their module.
pub fn run(
    model: &Model,
    layout: &Layout,
    customs: &Customs<'_>,
    level: Level,
    diagnostics: &mut Diagnostics,
) -> Names {
    let mut modules: BTreeMap<&str, Vec<(&TypeId, &TypeDef)>> = BTreeMap::new();
    for (id, def) in &model.types {
        modules.entry(&layout.homes[&def.package]).or_default().push((id, def));
    }
    let (mut names, mut scopes) = (Names::default(), BTreeMap::<&str, Namespace>::new());
    let style = if level.plain_names { Style::Types } else { Style::Capped };
    for (module, types) in &modules {
        let scope = scopes.entry(module).or_default();
        take_chosen_names(types, scope, customs, &mut names, diagnostics);
        name_types(types, scope, style, &mut names);
    }
    unnamed::run(model, layout, &mut scopes, &mut names.types);
    for (module, types) in &modules {
        name_oneofs(types, scopes.entry(module).or_default(), style, &mut names);
    }
    for service in &model.services {
        let scope = scopes.entry(&layout.homes[&service.package]).or_default();
        names.services.insert(service.name.clone(), service_ident(service, scope, style));
    }
    names
}

/// Whether a type's name comes from the schema: from its own declaration, or from its operation's.
fn has_own_name(def: &TypeDef) -> bool {
    match &def.naming.places[..] {
        [] => true,
        [only] if only.keeps_name && only.path.len() == 1 => true,
        _ => def.proto_name.is_some(),
    }
}

fn type_ident(text: &str) -> String {
    reserved::type_name(case::pascal(text))
}

fn take_chosen_names(
    types: &Types<'_>,
    scope: &mut Namespace,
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

/// Names a module's types. Unless the style is [`Style::Capped`], inline types are left for [`unnamed`].
fn name_types(types: &Types<'_>, scope: &mut Namespace, style: Style, names: &mut Names) {
    // Declared names are settled first, so that no inline type can displace one.
    for declared in [true, false] {
        let open =
            types.iter().filter(|(id, def)| !names.types.contains_key(*id) && (def.naming.depth == 0) == declared);
        let claim = |(id, def): &(&TypeId, &TypeDef)| match style {
            Style::Capped => Some(((*id).clone(), type_claim(id, def))),
            _ => has_own_name(def).then(|| ((*id).clone(), plain_claim(id, def))),
        };
        let (ids, claims): (Vec<TypeId>, Vec<Claim>) = open.filter_map(claim).unzip();
        names.types.extend(ids.into_iter().zip(scope.settle(&claims, type_ident, style)));
    }
}

/// Asks for a type's own name, and then for that name plus a word for its kind, in case it is reserved or taken.
fn plain_claim(id: &TypeId, def: &TypeDef) -> Claim {
    let with_kind = |text: &String| format!("{text} {}", reserved::kind_word(&def.kind));
    let own = &def.naming.candidates;
    let candidates = own.iter().cloned().chain(own.iter().map(with_kind));
    let candidates: Vec<String> = candidates.filter(|text| !reserved::is_type_name(&case::pascal(text))).collect();
    Claim { key: id.to_string(), rank: 2 * def.naming.depth + usize::from(candidates[0] != own[0]), candidates }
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

fn name_oneofs(types: &Types<'_>, scope: &mut Namespace, style: Style, names: &mut Names) {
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
    for (owner, ident) in owners.into_iter().zip(scope.settle(&claims, type_ident, style)) {
        names.oneofs.entry(owner.clone()).or_default().push(ident);
    }
}

fn service_ident(service: &Service, scope: &mut Namespace, style: Style) -> String {
    let family = |ident: &str| ["", "Client", "Server", "Service"].map(|suffix| format!("{ident}{suffix}"));
    let mut ident = type_ident(&style.text(service.name.rsplit('.').next().unwrap_or_default()));
    while reserved::is_tonic_word(&ident) || family(&ident).iter().any(|each| scope.has(each)) {
        ident.push_str("Rpc");
    }
    for each in family(&ident) {
        scope.take(&each);
    }
    ident
}
