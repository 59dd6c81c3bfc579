//! Chooses the package that declares a shared type.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::{
    config::Config,
    model::{Model, Package, TypeId},
    passes::layout::{library_of, stability},
};

/// The package of the types that several libraries share, so that none of them needs another.
const COMMON: &str = "common";

pub struct Homes<'a> {
    model: &'a Model,
    libraries: HashMap<&'a Package, String>,
    /// The types that are being joined.
    joined: HashSet<&'a TypeId>,
}

impl<'a> Homes<'a> {
    pub fn new(model: &'a Model, sets: &'a [Vec<TypeId>], config: &Config) -> Self {
        let packages: BTreeSet<&Package> = model.types.values().map(|def| &def.package).collect();
        let libraries = packages.into_iter().map(|package| (package, library_of(package, config))).collect();
        Self { model, libraries, joined: sets.iter().flatten().collect() }
    }

    pub fn library(&self, package: &Package) -> &str {
        &self.libraries[package]
    }

    /// If one library uses the type, its most stable version declares it. If several do, the common package does,
    /// unless the type holds a type from one of them.
    pub fn of(&self, places: &[TypeId]) -> Package {
        let mut packages: Vec<&Package> = places.iter().map(|id| &self.model.types[id].package).collect();
        if packages.iter().any(|package| self.library(package) != self.library(packages[0])) {
            let held = self.held_libraries(&places[0]);
            packages.retain(|package| held.contains(self.library(package)));
        }
        let best = packages.into_iter().min_by_key(|package| (self.library(package), stability(package), *package));
        best.cloned().unwrap_or_else(|| Package::Dotted(COMMON.to_owned()))
    }

    /// The libraries of the named types that an unnamed one holds, at any depth.
    fn held_libraries(&self, id: &TypeId) -> HashSet<&str> {
        let (mut pending, mut seen, mut libraries) = (vec![id], HashSet::new(), HashSet::new());
        while let Some(id) = pending.pop() {
            if !self.joined.contains(id) {
                libraries.insert(self.library(&self.model.types[id].package));
            } else if seen.insert(id) {
                pending.extend(self.model.types[id].uses());
            }
        }
        libraries
    }
}
