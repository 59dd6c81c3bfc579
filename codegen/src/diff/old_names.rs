//! The config lines that give types their old names back.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::{
    Comparison,
    shared::{aliases, places, target},
};
use crate::{model::TypeId, plan::Planned};

/// A `schemaweld.toml` table for each type that has lost its name. There are none if the API level changed, since new
/// names are then wanted.
pub fn config(comparison: &Comparison<'_>) -> String {
    let (old, new) = (comparison.old, comparison.new);
    if old.layout.project.api != new.layout.project.api {
        return String::new();
    }
    let holders: HashMap<&TypeId, Planned<'_>> =
        new.all().flat_map(|def| places(def).map(move |place| (place, def))).collect();
    let old_aliases = aliases(old);
    let (mut named, mut lost) = (HashSet::new(), Vec::new());
    for before in old.all() {
        // A shared type whose every place has a name of its own is known by its aliases.
        let through_aliases = old_aliases.get(before.id).into_iter().flatten().flat_map(|alias| places(*alias));
        let targets =
            through_aliases.filter_map(|place| target(new, *holders.get(place)?)).map(|after| (after.id, after));
        let direct = places(before).filter_map(|place| Some((place, *holders.get(place)?)));
        let paired = comparison.pairs.forward.get(before.id).map(|id| (*id, new.get(id)));
        let mut successors: Vec<(&TypeId, Planned<'_>)> = direct.collect();
        if successors.is_empty() {
            successors.extend(targets.chain(paired));
        }
        let keeper = successors.iter().flat_map(|(_, after)| [Some(*after), target(new, *after)]).flatten();
        match keeper.into_iter().find(|after| (after.module, after.ident) == (before.module, before.ident)) {
            Some(after) => drop(named.insert(after.id)),
            None => lost.push((before, successors)),
        }
    }
    let mut tables = BTreeMap::new();
    for (before, mut successors) in lost {
        // A place that has become a type of another package goes back to its own once it has settings.
        successors.retain(|(place, after)| after.module == before.module || *place != after.id);
        let count = |id: &TypeId| successors.iter().filter(|(_, after)| after.id == id).count();
        let Some((place, after)) =
            successors.iter().rev().max_by_key(|(_, after)| (!named.contains(after.id), count(after.id)))
        else {
            continue;
        };
        let apart = if named.insert(after.id) || after.module != before.module { "" } else { "apart = true\n" };
        let key = toml::Value::from(place.as_str());
        tables.entry(*place).or_insert_with(|| format!("[types.{key}]\nname = \"{}\"\n{apart}", before.ident));
    }
    Vec::from_iter(tables.into_values()).join("\n")
}
