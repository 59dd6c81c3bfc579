//! What modules are called from outside: import aliases and cargo features.

use std::collections::{BTreeMap, BTreeSet};

use super::versions::is_version;
use crate::{
    passes::names::reserved,
    plan::{Module, ModuleId},
};

/// Features that every library has, or that Cargo gives a meaning.
const FEATURES: [&str; 8] = ["default", "serde", "prost", "validate", "grpc", "kube", "tonic", "regress"];

/// Gives each module an import alias: the shortest end of its path that no other module has.
pub fn choose_aliases(modules: &mut BTreeMap<ModuleId, Module>) {
    let mut children: BTreeMap<String, BTreeSet<&str>> = BTreeMap::new();
    for id in modules.keys() {
        for (at, _) in id.match_indices('/') {
            children.entry(id[..at].to_owned()).or_default().extend(id[at + 1..].split('/').next());
        }
    }
    let mut hidden: BTreeMap<&ModuleId, BTreeSet<&str>> = BTreeMap::new();
    for (id, module) in modules.iter() {
        for used in &module.uses {
            hidden.entry(used).or_default().extend(children.get(id).into_iter().flatten());
        }
    }
    let mut taken: BTreeSet<String> = ["core", "alloc"].map(str::to_owned).into();
    let mut aliases = Vec::new();
    for id in modules.keys() {
        let parts: Vec<&str> = id.split('/').collect();
        let shortest = parts.iter().rposition(|part| !is_version(part)).unwrap_or(0);
        let join =
            |start: usize| parts[start..].iter().map(|part| part.trim_end_matches('_')).collect::<Vec<_>>().join("_");
        let longer = std::iter::successors(Some(join(0) + "_types"), |alias| Some(format!("{alias}_types")));
        let is_free = |alias: &String| {
            let is_hidden = hidden.get(id).is_some_and(|names| names.contains(alias.as_str()));
            !is_hidden && !reserved::is_module_word(alias) && taken.insert(alias.clone())
        };
        aliases.extend((0..=shortest).rev().map(join).chain(longer).find(is_free));
    }
    for (module, alias) in modules.values_mut().zip(aliases) {
        module.alias = alias;
    }
}

/// In a library with several versioned API groups, each gets a feature.
pub fn choose_groups(modules: &mut BTreeMap<ModuleId, Module>) {
    let mut groups: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
    for module in modules.values_mut() {
        module.group = group(&module.path);
        groups.entry(module.library.clone()).or_default().extend(module.group.clone());
    }
    // A module with no feature is always compiled, so the modules that it uses in its own library get none either.
    let is_always = |module: &Module| module.group.is_none() || groups[&module.library].len() < 2;
    let mut always: Vec<ModuleId> =
        modules.iter().filter(|(_, each)| is_always(each)).map(|(id, _)| id.clone()).collect();
    let mut seen: BTreeSet<ModuleId> = always.iter().cloned().collect();
    while let Some(id) = always.pop() {
        let module = &modules[&id];
        let siblings = module.uses.iter().filter(|used| modules[*used].library == module.library);
        always.extend(siblings.filter(|used| seen.insert((*used).clone())).cloned());
    }
    for (_, module) in modules.iter_mut().filter(|(id, _)| seen.contains(*id)) {
        module.group = None;
    }
}

fn group(path: &[String]) -> Option<String> {
    let [.., group, version] = path else { return None };
    let name = group.trim_end_matches('_').replace('_', "-");
    is_version(version).then(|| if FEATURES.contains(&name.as_str()) { name + "-api" } else { name })
}
