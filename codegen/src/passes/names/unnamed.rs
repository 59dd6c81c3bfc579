//! Names inline types, in such a way that a schema update never moves a name from one type to another.
//!
//! Every type claims all of its [wishes](super::wishes), and gets the best one that no other type in its
//! module claims. If an update adds a second type that wants a name, neither gets it.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::{
    case,
    namespace::Namespace,
    paths::{LONGEST, Path},
    reserved,
    wishes::Wishes,
};
use crate::{
    model::{Kind, Model, Type, TypeDef, TypeId},
    plan::{ByType, Layout},
};

/// The longest name that is made by adding a member to the parent type's name. Such names grow at each level.
const LONGEST_FROM_HOLDER: usize = 40;

/// A type that needs a name.
struct Applicant<'a> {
    id: &'a TypeId,
    def: &'a TypeDef,
    module: &'a str,
    /// The type that it is, or is an alias of.
    shared: &'a TypeId,
    /// The type that has it as a member, if only one does.
    holder: Option<&'a TypeId>,
    wishes: Wishes,
}

/// Who claims each name in each module. `None` stands for several.
type Claims<'a> = HashMap<(&'a str, String), Option<&'a TypeId>>;

/// Names every type that `names` lacks.
pub fn run(model: &Model, layout: &Layout, scopes: &mut BTreeMap<&str, Namespace>, names: &mut ByType<String>) {
    let applicants = applicants(model, layout, names);
    let mut claims = Claims::new();
    for applicant in &applicants {
        applicant.wishes.all().for_each(|name| applicant.claim(name.clone(), &mut claims));
    }
    // Names made from a parent type's name must be claimed too. A trial run finds out what the parents are called.
    let mut trial = names.clone();
    settle(&applicants, &claims, &mut scopes.clone(), &mut trial);
    for applicant in &applicants {
        applicant.after_holder(&trial).into_iter().for_each(|name| applicant.claim(name, &mut claims));
    }
    settle(&applicants, &claims, scopes, names);
}

/// Holders come before what they hold, and a shared type before its aliases.
fn applicants<'a>(model: &'a Model, layout: &'a Layout, names: &ByType<String>) -> Vec<Applicant<'a>> {
    let mut holders: HashMap<&TypeId, Option<&TypeId>> = HashMap::new();
    for (id, def) in model.types.iter().filter(|(_, def)| alias_target(def).is_none()) {
        for used in def.uses() {
            holders
                .entry(used)
                .and_modify(|holder| *holder = holder.filter(|holder| *holder == id))
                .or_insert(Some(id));
        }
    }
    let applicant = |(id, def): (&'a TypeId, &'a TypeDef)| {
        let places = &def.naming.places;
        let keeps_own_name = matches!(&places[..], [only] if only.keeps_name);
        let shared = alias_target(def).filter(|_| !keeps_own_name).unwrap_or(id);
        let holder = holders.get(shared).copied().flatten();
        let mut wishes = Wishes::of(&model.types[shared].kind, places, &def.package, holder.is_some());
        // A place that keeps its name gets an alias with that name, so the shared type takes it only if all agree.
        let kept: Vec<String> =
            places.iter().filter(|place| place.keeps_name).map(|place| Path::of(place).whole()).collect();
        if kept.iter().any(|name| *name != kept[0]) || (!kept.is_empty() && kept.len() < places.len()) {
            wishes.remove(&kept);
        } else {
            wishes.first.splice(0..0, kept.into_iter().take(1));
        }
        Applicant { id, def, module: &layout.homes[&def.package], shared, holder, wishes }
    };
    let mut applicants: Vec<Applicant<'_>> =
        model.types.iter().filter(|(id, _)| !names.contains_key(*id)).map(applicant).collect();
    applicants.sort_by_key(|each| (each.def.naming.depth, each.id != each.shared));
    applicants
}

fn alias_target(def: &TypeDef) -> Option<&TypeId> {
    match &def.kind {
        Kind::Alias(alias) if let Type::Named(target) = &alias.ty => Some(target),
        _ => None,
    }
}

fn settle(
    applicants: &[Applicant<'_>],
    claims: &Claims<'_>,
    scopes: &mut BTreeMap<&str, Namespace>,
    names: &mut ByType<String>,
) {
    // The types whose names are not good enough to make others from.
    let mut makeshift: HashSet<&TypeId> = HashSet::new();
    for applicant in applicants {
        let Applicant { wishes, module, shared, .. } = applicant;
        let Some(scope) = scopes.get_mut(*module) else { continue };
        let after_holder = applicant.after_holder(names);
        let (early, late) = if applicant.holder.is_some_and(|holder| makeshift.contains(holder)) {
            (None, after_holder)
        } else {
            (after_holder, None)
        };
        // An alias prefers the name of the type that it stands for, if that is among its own wishes.
        let same = names.get(*shared).filter(|name| wishes.all().any(|wish| wish == *name)).cloned();
        let good: Vec<&String> = same.iter().chain(&wishes.first).chain(&early).chain(&wishes.second).collect();
        let mut wished: Vec<&String> = good.iter().copied().chain(&wishes.later).chain(&late).collect();
        wished.sort_by_key(|name| name.len() > LONGEST);
        let is_uncontested = |name: &String| {
            claims.get(&(*module, name.clone())).is_none_or(|claimant| *claimant == Some(*shared))
                && !reserved::is_type_name(name)
        };
        let short = wished.iter().take_while(|name| name.len() <= LONGEST).count();
        let (short, long) = wished.split_at(short);
        let last_resorts = applicant.last_resorts();
        let mut candidates = (short
            .iter()
            .map(|name| (*name).clone())
            .chain(last_resorts.iter().filter(|name| name.len() <= LONGEST).cloned()))
        .chain(long.iter().map(|name| (*name).clone()))
        .chain(last_resorts.iter().cloned())
        .filter(is_uncontested)
        .chain((2..).map(|number| case::numbered(&last_resorts[0], number)));
        let name = candidates.find(|name| scope.take(name)).expect("there is no end of numbers");
        makeshift.extend((!good.contains(&&name)).then_some(applicant.id));
        names.insert(applicant.id.clone(), name);
    }
}

impl<'a> Applicant<'a> {
    fn claim(&self, name: String, claims: &mut Claims<'a>) {
        let claimant = claims.entry((self.module, name)).or_insert(Some(self.shared));
        *claimant = claimant.filter(|other| *other == self.shared);
    }

    /// `ConditionStatus` for the `status` of `Condition`.
    fn after_holder(&self, names: &ByType<String>) -> Option<String> {
        let holder = names.get(self.holder?)?;
        let member = self.wishes.member.as_ref()?;
        let holder = holder.strip_suffix("Spec").filter(|start| !start.is_empty()).unwrap_or(holder);
        Some(format!("{holder}{member}")).filter(|name| name.len() <= LONGEST_FROM_HOLDER && !holder.ends_with(member))
    }

    /// For when other types want all of its wishes: its first path's names, plus a word for its kind. Never empty.
    fn last_resorts(&self) -> Vec<String> {
        let own = self.def.naming.places.iter().take(1).flat_map(|place| Path::of(place).names().0);
        let mut names: Vec<String> = own.map(|name| name + reserved::kind_word(&self.def.kind)).collect();
        names.sort_by_key(|name| name.len() > LONGEST);
        names
    }
}
