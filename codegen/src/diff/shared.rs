//! Follows a type that stands at several places. A bump may change which of them gives it its id, and
//! which module declares it while the others have aliases.

use std::{cmp::Reverse, collections::HashMap};

use crate::{
    model::{Kind, Type, TypeId},
    plan::{Plan, Planned},
};

/// The ids of the places at which a type stands.
pub fn places(def: Planned<'_>) -> impl Iterator<Item = &TypeId> {
    [def.id].into_iter().chain(&def.def.stands_for)
}

/// The type that an alias is another name for.
pub fn target<'a>(plan: &'a Plan, def: Planned<'a>) -> Option<Planned<'a>> {
    match def.kind {
        Kind::Alias(alias) if let Type::Named(id) = &alias.ty => Some(plan.get(id)),
        _ => None,
    }
}

/// The aliases of each type that has any.
pub fn aliases(plan: &Plan) -> HashMap<&TypeId, Vec<Planned<'_>>> {
    let mut aliases: HashMap<&TypeId, Vec<Planned<'_>>> = HashMap::new();
    for (alias, target) in plan.all().filter_map(|def| Some((def, target(plan, def)?))) {
        aliases.entry(target.id).or_default().push(alias);
    }
    aliases
}

/// Old and new declarations that have places in common, those with the most first.
pub fn with_common_places<'a>(old: &'a Plan, new: &'a Plan) -> Vec<(&'a TypeId, &'a TypeId)> {
    let declared_at = |plan: &'a Plan| {
        // A definition that is an alias stays a type of its own.
        let declaration = |def: Planned<'a>| target(plan, def).filter(|_| def.id.as_str().contains('/')).unwrap_or(def);
        plan.all().flat_map(move |def| places(def).map(move |place| (place, declaration(def))))
    };
    let now: HashMap<&TypeId, Planned<'_>> = declared_at(new).collect();
    let mut counts: HashMap<(&TypeId, &TypeId), (bool, usize)> = HashMap::new();
    for (before, after) in declared_at(old).filter_map(|(place, before)| Some((before, *now.get(place)?))) {
        // What a schema names stays itself, however many copies come and go.
        let is_named = !before.id.as_str().contains('/') || !after.id.as_str().contains('/');
        if !is_named || before.id == after.id {
            counts.entry((before.id, after.id)).or_insert((before.ident == after.ident || is_named, 0)).1 += 1;
        }
    }
    let mut pairs = Vec::from_iter(counts);
    pairs.sort_by_key(|(ids, likeness)| (Reverse(*likeness), *ids));
    pairs.into_iter().map(|(ids, _)| ids).collect()
}
