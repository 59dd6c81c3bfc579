//! Finds the types and packages that the config names.

use crate::{
    config::{Config, JsonStyle},
    kubernetes,
    model::{Model, Package, TypeId},
};

/// The type that the config means by a name: its id, one of its entries, or the id of a place that shares it.
pub fn find<'a>(model: &'a Model, name: &str) -> Option<&'a TypeId> {
    let is_same =
        |other: &str| kubernetes::strip_prefix(name).is_some_and(|rest| kubernetes::strip_prefix(other) == Some(rest));
    let by_entry = || model.entries.iter().find(|entry| entry.name == name || is_same(&entry.name))?.ty.named();
    let by_place = || Some(model.types.iter().find(|(_, def)| def.stands_for.iter().any(|id| id.as_str() == name))?.0);
    model.types.get_key_value(name).map(|(id, _)| id).or_else(by_entry).or_else(by_place)
}

/// Whether the config puts an existing type in this one's place, in either language.
pub fn is_mapped(model: &Model, id: &TypeId, config: &Config) -> bool {
    let mut packages = config.packages.iter().filter(|(_, each)| each.rust.is_some() || each.typescript.is_some());
    let mut types = config.types.iter().filter(|(_, each)| each.rust.is_some() || each.typescript.is_some());
    packages.any(|(prefix, _)| under(&model.types[id].package, prefix).is_some())
        || types.any(|(name, _)| find(model, name) == Some(id))
}

/// What follows `prefix` in a package, if it is that package or one under it.
pub fn under<'a>(package: &'a Package, prefix: &str) -> Option<&'a str> {
    let name = match package {
        Package::File(name) => return (name == prefix).then_some(""),
        Package::Dotted(name) => name,
    };
    let dotted = format!("{}.", prefix.trim_end_matches('.'));
    let (name, dotted) = match (kubernetes::strip_prefix(name), kubernetes::strip_prefix(&dotted)) {
        (Some(name), Some(dotted)) => (name, dotted),
        _ => (name.as_str(), dotted.as_str()),
    };
    name.strip_prefix(dotted).or_else(|| (Some(name) == dotted.strip_suffix('.')).then_some(""))
}

/// The JSON that the config gives a package: the setting of the nearest package around it that has one.
pub fn json_style(config: &Config, package: &Package) -> Option<JsonStyle> {
    let settings = config.packages.iter().filter_map(|(prefix, each)| Some((under(package, prefix)?, each.json?)));
    settings.min_by_key(|(rest, _)| rest.len()).map(|(_, style)| style)
}
