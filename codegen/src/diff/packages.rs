//! Changes to the packages and modules that hold the types.

use std::collections::BTreeMap;

use super::{
    Comparison,
    change::{Break, Changes, Detail},
};
use crate::plan::{Language, Metadata, Plan};

pub fn compare(comparison: &Comparison<'_>, changes: &mut Changes) {
    let (old, new) = (comparison.old, comparison.new);
    let libraries = old.layout.libraries.iter().filter_map(|(key, old)| Some((old, new.layout.libraries.get(key)?)));
    let crates = libraries.map(|(old, new)| (&old.metadata, &new.metadata));
    let has_rust = changes.has(Break::Rust);
    for (old, new) in crates.chain([(&old.layout.project.runtime, &new.layout.project.runtime)]).filter(|_| has_rust) {
        changes.extend(&format!("crate {}", old.name), None, metadata(old, new, Break::Rust));
    }
    let subject = format!("npm package {}", old.layout.project.npm.name);
    if changes.has(Break::TypeScript) {
        changes.extend(&subject, None, metadata(&old.layout.project.npm, &new.layout.project.npm, Break::TypeScript));
    }
    for (language, name, kind) in
        [(Language::Rust, "Rust", Break::Rust), (Language::TypeScript, "TypeScript", Break::TypeScript)]
    {
        // A file that names no languages does not say that it had both.
        let is_lost = old.languages.contains(&language) && !new.has_language(language);
        changes.extend(name, None, is_lost.then(|| Detail::new("is no longer generated").breaks([kind])));
    }

    let dependencies = [
        (
            changed_keys(&old.layout.project.rust_dependencies, &new.layout.project.rust_dependencies),
            "crate",
            Break::Rust,
        ),
        (
            changed_keys(&old.layout.project.npm_dependencies, &new.layout.project.npm_dependencies),
            "npm package",
            Break::TypeScript,
        ),
    ];
    for (names, noun, kind) in dependencies {
        for name in names {
            let detail = Detail::new("the dependency changed, and mapped types may come from it").breaks([kind]);
            changes.push(&format!("{noun} {name}"), None, detail);
        }
    }

    if old.layout.project.shared_bytes != new.layout.project.shared_bytes {
        changes.push("bytes", None, Detail::new("has another Rust type").breaks([Break::Rust]));
    }

    for (from, to) in moved_modules(comparison) {
        let detail = Detail::new(format!("moved to `{to}`")).breaks(Break::SOURCE);
        changes.push(&format!("module {from}"), None, detail);
    }
    for id in old.layout.modules.keys() {
        changes.extend(&format!("module {id}"), None, feature(old, new, id));
    }
}

fn metadata(old: &Metadata, new: &Metadata, language: Break) -> impl Iterator<Item = Detail> {
    let renamed = (old.name != new.name).then(|| Detail::new(format!("renamed to `{}`", new.name)).breaks([language]));
    let facts = [("licence", &old.license, &new.license), ("minimum Rust", &old.rust_version, &new.rust_version)];
    let facts = facts.into_iter().filter(|(_, old, new)| old != new);
    let describe = |(what, _, new): (&str, _, &Option<String>)| {
        Detail::new(format!("its {what} is now {}", new.as_deref().unwrap_or("unstated")))
    };
    renamed.into_iter().chain(facts.map(describe))
}

fn changed_keys<'a, T: PartialEq>(old: &'a BTreeMap<String, T>, new: &BTreeMap<String, T>) -> Vec<&'a String> {
    old.keys().filter(|key| new.get(*key).is_some_and(|value| *value != old[*key])).collect()
}

fn feature(old: &Plan, new: &Plan, id: &str) -> Option<Detail> {
    let (before, after) = (&old.layout.modules[id].group, &new.layout.modules.get(id)?.group);
    match (before, after) {
        _ if before == after => None,
        (Some(before), _) => Some(Detail::new(format!("left the feature `{before}`")).breaks([Break::Rust])),
        (None, after) => Some(Detail::new(format!("is now behind the default feature `{}`", after.as_ref()?))),
    }
}

/// The modules that have gone, and whose types all went to one place. Each is reported once.
pub fn moved_modules<'a>(comparison: &Comparison<'a>) -> BTreeMap<&'a str, &'a str> {
    let mut targets: BTreeMap<&str, Option<&str>> = BTreeMap::new();
    for (old, new) in &comparison.pairs.forward {
        let (from, to) = (comparison.old.get(old).module, comparison.new.get(new).module);
        let target = targets.entry(from).or_insert(Some(to));
        *target = target.filter(|target| *target == to && from != to);
    }
    targets.into_iter().filter_map(|(from, to)| Some((from, to?))).collect()
}
