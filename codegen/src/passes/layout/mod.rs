//! Puts every type in a module, and every module in a library.

mod home;
mod metadata;
mod modules;
mod rust_version;
mod versions;

use std::collections::{BTreeMap, BTreeSet};

use self::home::Home;
pub use self::{
    home::{is_domain_or_versioned, library_of},
    versions::{is_version, stability},
};
use crate::{
    config::Config,
    diagnostic::Diagnostics,
    graph::cycles,
    model::{Model, Package},
    plan::{Layout, Library, Module},
};

pub fn run(model: &Model, config: &Config, diagnostics: &mut Diagnostics) -> Layout {
    let services = model.services.iter().map(|service| &service.package);
    let packages: BTreeSet<&Package> = model.types.values().map(|def| &def.package).chain(services).collect();
    home::check_config(&packages, config, diagnostics);
    let mut homes: BTreeMap<Package, Home> =
        packages.into_iter().map(|package| (package.clone(), home::of(package, config))).collect();
    let uses = package_uses(model);
    join_cycles(&mut homes, &uses, config, diagnostics);

    let mut layout = Layout::default();
    for home in homes.values() {
        let module = Module { library: home.library.clone(), path: home.path.clone(), ..Module::default() };
        layout.modules.insert(home.id(), module);
        layout.libraries.insert(home.library.clone(), Library::default());
    }
    for (user, used) in uses.iter().map(|(user, used)| (&homes[user], &homes[used])) {
        if user != used {
            layout.modules.entry(user.id()).or_default().uses.insert(used.id());
        }
        if user.library != used.library {
            layout.libraries.entry(user.library.clone()).or_default().uses.insert(used.library.clone());
        }
    }
    layout.homes = homes.into_iter().map(|(package, home)| (package, home.id())).collect();
    modules::choose_aliases(&mut layout.modules);
    modules::choose_groups(&mut layout.modules);
    metadata::fill(&mut layout, model, config, diagnostics);
    layout
}

/// Each pair of a package and one whose types it mentions.
fn package_uses(model: &Model) -> BTreeSet<(Package, Package)> {
    let by_types = model.types.values().flat_map(|def| def.uses().map(|used| (&def.package, used)));
    let by_services = model.services.iter().flat_map(|service| {
        service.methods.iter().flat_map(|method| [&method.input, &method.output]).map(|used| (&service.package, used))
    });
    let pairs: BTreeSet<(&Package, &Package)> =
        by_types.chain(by_services).map(|(user, used)| (user, &model.types[used].package)).collect();
    pairs.into_iter().map(|(user, used)| (user.clone(), used.clone())).collect()
}

/// Cargo allows no dependency cycles, so the libraries in a cycle become modules of one.
fn join_cycles(
    homes: &mut BTreeMap<Package, Home>,
    uses: &BTreeSet<(Package, Package)>,
    config: &Config,
    diagnostics: &mut Diagnostics,
) {
    let edges = uses.iter().map(|(user, used)| (homes[user].library.clone(), homes[used].library.clone()));
    for cycle in cycles(edges.filter(|(user, used)| user != used)) {
        let named: Vec<&String> = config.crates.keys().filter(|key| cycle.contains(&home::library_key(key))).collect();
        if let [first, second, ..] = named.as_slice() {
            let message = format!("the crates `{first}` and `{second}` would depend on each other");
            diagnostics.error(&config.at(&["crates", second]), message, "list their packages under one crate");
        }
        let unnamed = || cycle.iter().find(|key| *key == home::FILES).unwrap_or(&cycle[0]).clone();
        let host = named.first().map_or_else(unnamed, |key| home::library_key(key));
        for home in homes.values_mut().filter(|home| home.library != host && cycle.contains(&home.library)) {
            home.path.insert(0, std::mem::replace(&mut home.library, host.clone()));
        }
    }
}
