//! Tells the dotted keys that name a package from those that only have a dot in their name.
//!
//! `io.k8s.api.core.v1.Pod` is in a package. `checkout.session` and `models.User` are not: such types go
//! to their file's module, as undotted keys do, so that one document does not scatter into many crates.

use std::collections::{HashMap, HashSet};

use super::layout::is_domain_or_versioned;
use crate::{
    config::Config,
    kubernetes, lookup,
    model::{Model, Package, TypeDef, TypeId},
};

pub fn run(model: &mut Model, config: &Config) {
    let real = real_packages(model, config);
    let is_moved = |def: &TypeDef| matches!(def.package, Package::Dotted(_)) && !real.contains(&def.package);
    let declared = || model.types.iter().filter(|(_, def)| def.naming.places.is_empty());

    let mut uses: HashMap<(&Option<String>, &str), usize> = HashMap::new();
    declared().for_each(|(_, def)| *uses.entry((&def.naming.file, &def.naming.candidates[0])).or_default() += 1);
    let name = |(id, def): (&TypeId, &TypeDef)| {
        let last = &def.naming.candidates[0];
        // In `models.User` the last part is a whole name. In `checkout.session` it is not.
        let stands_alone = is_type_name(last) && uses[&(&def.naming.file, last.as_str())] == 1;
        (id.clone(), if stands_alone { last.clone() } else { id.as_str().replace('.', " ") })
    };
    let mut names: HashMap<TypeId, String> = declared().filter(|(_, def)| is_moved(def)).map(name).collect();
    names.extend(declared().filter_map(|(id, def)| Some((id.clone(), generic_name(&def.naming.candidates[0])?))));

    for (id, def) in &mut model.types {
        if let Some(file) = def.naming.file.clone().filter(|_| is_moved(def)) {
            def.package = Package::File(file);
        }
        def.naming.candidates.splice(0..0, names.get(id).cloned());
        let mut places = def.naming.places.to_vec();
        for place in &mut places {
            place.package = def.package.clone();
            names.get(&place.owner).inspect(|name| place.path[0].clone_from(name));
        }
        def.naming.places = places.into();
    }
}

/// The dotted prefixes that are packages: those that protobuf, Kubernetes or the config names, those that look like a
/// package, and the others in the same files.
fn real_packages(model: &Model, config: &Config) -> HashSet<Package> {
    let configured = config.crates.values().flat_map(|each| &each.packages).chain(config.packages.keys());
    let configured: Vec<&String> = configured.chain(config.same_prefix.iter().flatten()).collect();
    let has_type_name = |def: &TypeDef| def.naming.places.is_empty() && is_type_name(&def.naming.candidates[0]);
    let is_real = |def: &&TypeDef| {
        let Package::Dotted(name) = &def.package else { return false };
        def.naming.file.is_none()
            || def.proto_name.is_some()
            || def.resource.is_some()
            || kubernetes::has_prefix(name)
            || configured.iter().any(|prefix| lookup::under(&def.package, prefix).is_some())
            || (has_type_name(def) && is_domain_or_versioned(name))
    };
    let real: Vec<&TypeDef> = model.types.values().filter(is_real).collect();
    let files: HashSet<&Option<String>> = real.iter().map(|def| &def.naming.file).collect();
    let neighbours = model.types.values().filter(|def| has_type_name(def) && files.contains(&def.naming.file));
    real.into_iter().chain(neighbours).map(|def| def.package.clone()).collect()
}

/// `Page Receipt` for the way that .NET writes a generic type: ``Till.Page`1[[Till.Receipt, Till.Core, Version=1.0]]``.
fn generic_name(key: &str) -> Option<String> {
    let is_qualified = key.contains('`') && key.contains('[');
    let types = key.split(['[', ']']).filter_map(|part| {
        // After a comma comes the assembly, unless the arguments have no brackets of their own.
        let listed = part.split(',').take(if key.contains("[[") { 1 } else { usize::MAX });
        let names = listed.filter_map(|name| name.split('`').next()?.rsplit('.').next());
        Some(names.collect::<Vec<_>>().join(" ")).filter(|names| !names.is_empty())
    });
    is_qualified.then(|| types.collect::<Vec<_>>().join(" "))
}

/// Whether the last part of a key reads as the name of a type, such as `Receipt`.
fn is_type_name(part: &str) -> bool {
    part.starts_with(char::is_uppercase) && !part.ends_with('_')
}
