//! Makes one type of each set of places that have one structure.
//!
//! One package declares it. Each other package that uses it gets an alias, so that a program finds
//! every type of `v1beta1` there, even if `v1` declares it.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap, HashSet},
    hash::Hash,
    sync::Arc,
};

use heck::ToSnakeCase;

use super::{Unnamed, alias_of, homes::Homes, keeps_name, rules, structure::alike};
use crate::{
    config::Config,
    model::{Field, Kind, Model, Naming, Package, Place, TypeDef, TypeId},
};

pub(super) fn run(model: &mut Model, unnamed: &Unnamed, config: &Config) {
    let sets = alike(model, unnamed);
    let shared = sets.iter().filter(|places| places.len() > 1);
    let schemas: Vec<Option<String>> = shared.clone().map(|places| rules::any_of(model, places)).collect();
    copy_docs_to_fields(model, &shared.clone().flatten().collect());

    let homes = Homes::new(model, &sets, config);
    let (mut added, mut targets) = (Vec::new(), BTreeMap::new());
    for (places, schema) in shared.clone().zip(schemas) {
        Set::new(model, &homes, places).join(schema, &mut added, &mut targets);
    }
    for id in shared.flatten() {
        model.types.remove(id);
    }
    model.types.extend(added);
    model.redirect(&targets);
}

/// Gives a field with no doc text that of its type, which sharing may lose. A schema often describes a list's items and
/// not the list.
fn copy_docs_to_fields(model: &mut Model, shared: &HashSet<&TypeId>) {
    let docs: HashMap<&TypeId, String> = shared.iter().map(|id| (*id, model.types[*id].doc.clone())).collect();
    for def in model.types.values_mut() {
        let Kind::Record(record) = &mut def.kind else { continue };
        for field in record.fields.iter_mut().filter(|field| field.doc.is_empty()) {
            field.doc = field.ty.named().and_then(|id| docs.get(id)).cloned().unwrap_or_default();
        }
    }
}

/// The places of one structure, those nearest to their owners first.
struct Set<'a> {
    homes: &'a Homes<'a>,
    home: Package,
    places: Vec<(&'a TypeId, &'a TypeDef)>,
    /// The path of the places that give the shared type its name. Other places that keep their names get aliases.
    name_giver: Option<&'a [String]>,
}

impl<'a> Set<'a> {
    fn new(model: &'a Model, homes: &'a Homes<'a>, ids: &'a [TypeId]) -> Self {
        let mut places: Vec<(&TypeId, &TypeDef)> = ids.iter().map(|id| (id, &model.types[id])).collect();
        places.sort_by_key(|(id, def)| (def.naming.depth, *id));
        let home = homes.of(ids);
        let paths: BTreeSet<Vec<String>> = places.iter().map(|(_, def)| words_from_last(path(def))).collect();
        // Two unrelated kinds happen to have the same spec. The first one's name is as good as any.
        let is_chance = matches!(&Vec::from_iter(&paths)[..], [one, other] if one.get(..2) != other.get(..2));
        // `IssuerSpec` also describes the spec of a `ClusterIssuer`.
        let describes_all = |def: &TypeDef| paths.iter().all(|other| other.starts_with(&words_from_last(path(def))));
        let mut kept = places.iter().map(|(_, def)| *def).filter(|def| keeps_name(def));
        let giver = kept.find(|def| describes_all(def) || (is_chance && def.package == home));
        Self { homes, name_giver: giver.map(path), home, places }
    }

    /// Adds the shared type and its aliases, and notes what each reference is to become.
    fn join(&self, schema: Option<String>, added: &mut Vec<(TypeId, TypeDef)>, targets: &mut BTreeMap<TypeId, TypeId>) {
        let mut by_package: BTreeMap<&Package, Vec<(&TypeId, &TypeDef)>> = BTreeMap::new();
        let mut kept = Vec::new();
        for &(id, def) in &self.places {
            if keeps_name(def) && self.name_giver != Some(path(def)) {
                &mut kept
            } else {
                by_package.entry(&def.package).or_default()
            }
            .push((id, def));
        }
        let at_home = by_package.remove(&self.home).unwrap_or_default();
        let id = at_home
            .first()
            .map_or_else(|| TypeId::new(format!("{}~shared", self.places[0].0)), |(id, _)| (*id).clone());
        let mut namings: HashMap<Option<&str>, Naming> = HashMap::new();
        let mut naming = |package: &Package| {
            let is_used_there = self.places.iter().any(|(_, def)| def.package == *package);
            let library = is_used_there.then(|| self.homes.library(package));
            namings.entry(library).or_insert_with(|| self.naming(library)).clone()
        };
        let stands_for = |places: &[(&TypeId, &TypeDef)]| places.iter().skip(1).map(|(id, _)| (*id).clone()).collect();

        let mut shared = self.merged(at_home.first().unwrap_or(&self.places[0]).1);
        (shared.naming, shared.stands_for) = (naming(&self.home), stands_for(&at_home));
        (shared.package, shared.schema) = (self.home.clone(), schema);
        for (package, places) in &by_package {
            let (first, def) = places[0];
            let schema =
                if places.iter().all(|(_, other)| other.schema == def.schema) { &def.schema } else { &shared.schema };
            let alias = TypeDef {
                naming: naming(package),
                stands_for: stands_for(places),
                schema: schema.clone(),
                doc: shared.doc.clone(),
                ..TypeDef::new((*package).clone(), "", alias_of(id.clone()), def.origin.clone())
            };
            added.push((first.clone(), alias));
        }
        added.extend(
            kept.into_iter().map(|(own, def)| (own.clone(), TypeDef { kind: alias_of(id.clone()), ..def.clone() })),
        );
        let replaced = by_package.into_values().flatten().chain(at_home);
        targets.extend(replaced.map(|(place, _)| (place.clone(), id.clone())));
        added.push((id, shared));
    }

    /// A name comes from the places in one library, so that another project's schemas do not change it.
    fn naming(&self, library: Option<&str>) -> Naming {
        let is_there = |def: &&TypeDef| library.is_none_or(|library| self.homes.library(&def.package) == library);
        let mut defs: Vec<&TypeDef> = self.places.iter().map(|(_, def)| *def).filter(is_there).collect();
        if defs.iter().any(|def| self.name_giver == Some(path(def))) {
            defs.retain(|def| self.name_giver == Some(path(def)));
        }
        let places: Arc<[Place]> = defs.iter().flat_map(|def| def.naming.places.iter().cloned()).collect();
        Naming { places, depth: defs[0].naming.depth.max(1), ..defs[0].naming.clone() }
    }

    /// The text that most places have. Failing that, the text of a Go type, which is about no one place.
    fn doc(&self) -> String {
        let described = || self.places.iter().map(|(_, def)| *def).filter(|def| !def.doc.is_empty());
        let usual = most_common(described().map(|def| &def.doc)).filter(|(_, count)| 2 * count > self.places.len());
        let of_go_type =
            || most_common(described().filter(|def| def.naming.places[0].go_name.is_some()).map(|def| &def.doc));
        usual.or_else(of_go_type).map(|(doc, _)| doc.clone()).unwrap_or_default()
    }

    /// One place's definition, with the text that most places have, and the defaults that all have.
    fn merged(&self, first: &TypeDef) -> TypeDef {
        let mut def = first.clone();
        def.doc = self.doc();
        def.deprecated = self.places.iter().all(|(_, def)| def.deprecated);
        let Kind::Record(record) = &mut def.kind else { return def };
        let mut copies: HashMap<&str, Vec<&Field>> = HashMap::new();
        for (_, place) in &self.places {
            let Kind::Record(place) = &place.kind else { continue };
            place.fields.iter().for_each(|field| copies.entry(&field.name).or_default().push(field));
        }
        for field in &mut record.fields {
            let copies = &copies[field.name.as_str()];
            let docs = copies.iter().map(|copy| &copy.doc).filter(|doc| !doc.is_empty());
            field.doc = most_common(docs).map(|(doc, _)| doc.clone()).unwrap_or_default();
            field.deprecated = copies.iter().all(|copy| copy.deprecated);
            if copies.iter().any(|copy| copy.default != field.default) {
                field.default = None;
                field.doc =
                    format!("{}\n\nIts default depends on where this type is used.", field.doc).trim_start().to_owned();
            }
        }
        def
    }
}

fn path(def: &TypeDef) -> &[String] {
    &def.naming.places[0].path
}

/// `status`, `route` and `http` for the status of an `HTTPRoute`.
fn words_from_last(path: &[String]) -> Vec<String> {
    path.join(" ").to_snake_case().rsplit('_').map(str::to_owned).collect()
}

/// The item that occurs most, and how often. Of equals, the first wins.
fn most_common<T: Hash + Eq>(items: impl Iterator<Item = T>) -> Option<(T, usize)> {
    let mut counts = indexmap::IndexMap::new();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    counts.into_iter().rev().max_by_key(|(_, count)| *count)
}
