//! The cargo features that turn API groups on.

use std::collections::{BTreeMap, BTreeSet};

use crate::plan::{Module, Plan};

fn modules<'a>(plan: &'a Plan, library: &str) -> impl Iterator<Item = &'a Module> {
    plan.layout.modules.values().filter(move |module| module.library == library)
}

/// The feature that each module's declaration is behind: the one that all modules under it share.
pub fn gates<'a>(plan: &'a Plan, library: &str) -> BTreeMap<&'a [String], &'a str> {
    let mut shared: BTreeMap<&[String], Option<&str>> = BTreeMap::new();
    for module in modules(plan, library) {
        let group = module.group.as_deref();
        for length in 1..=module.path.len() {
            let gate = shared.entry(&module.path[..length]).or_insert(group);
            *gate = gate.filter(|_| *gate == group);
        }
    }
    let gates: BTreeMap<_, _> = shared.into_iter().filter_map(|(path, group)| Some((path, group?))).collect();
    let is_outermost = |path: &[String]| !gates.contains_key(&path[..path.len() - 1]);
    gates.iter().filter(|(path, _)| is_outermost(path)).map(|(path, group)| (*path, *group)).collect()
}

/// A group of some library.
pub type Group<'a> = (&'a str, &'a str);

/// The other groups that each of a library's groups needs. `None` stands for what is always built.
pub fn needs<'a>(plan: &'a Plan, library: &str) -> BTreeMap<Option<&'a str>, BTreeSet<Group<'a>>> {
    let gates = gates(plan, library);
    let mut needs: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for module in modules(plan, library) {
        let own = module.group.as_deref();
        let used = module.uses.iter().map(|id| &plan.layout.modules[id]);
        let groups = used.filter_map(|used| Some((used.library.as_str(), used.group.as_deref()?)));
        let groups = groups.filter(|&(other, group)| other != library || Some(group) != own);
        needs.entry(own).or_default().extend(groups.clone());
        // A module with other groups' modules under it is always built, so what it needs is always needed.
        if !(1..=module.path.len()).any(|length| gates.contains_key(&module.path[..length])) {
            needs.entry(None).or_default().extend(groups);
        }
    }
    needs
}
