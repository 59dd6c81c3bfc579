//! Whether the alternatives of a `oneOf` plainly exclude each other, and how to tell one from the rest.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use serde_json::Value;

use super::{
    assertions::{listed, types},
    entries, list, target,
};
use crate::plan::Rules;

type TypeNames = BTreeSet<&'static str>;

/// The constants by which an alternative is known, such as `kind="cat"`.
pub fn tags(rules: &Rules, branch: &Value) -> Option<String> {
    let tag = |(name, member): (&String, &Value)| match parts(rules, member).into_iter().find_map(listed)? {
        [only] => Some(format!("{name}={only}")),
        _ => None,
    };
    let all: BTreeSet<String> =
        parts(rules, branch).into_iter().flat_map(|part| entries(part.get("properties"))).filter_map(tag).collect();
    Some(Vec::from_iter(all).join(",")).filter(|text| !text.is_empty())
}

/// Whether it is plain that no value which the holder of these branches allows fits two of them.
pub fn are_disjoint(rules: &Rules, holder: &Value, branches: &[Value]) -> bool {
    let mut all_demands: Vec<Demands<'_>> = branches.iter().map(|branch| Demands::of(rules, branch)).collect();
    // Two branches that speak only of objects both take every other value, which is then refused anyway.
    let only_objects = all_demands.iter().filter(|demands| demands.takes_all_but_objects).count() > 1;
    let allowed = types(holder.get("type"));
    for demands in &mut all_demands {
        demands.types.retain(|name| allowed.contains(name) && (*name == "object" || !only_objects));
    }

    // Branches with different constants need no further look, which keeps a large union from taking quadratic time.
    let tag =
        all_demands.iter().find_map(|demands| demands.required.iter().find(|name| demands.members.contains_key(*name)));
    let (mut by_constant, mut others) = (HashMap::<_, Vec<_>>::new(), Vec::new());
    for demands in &all_demands {
        match demands.constants(tag.copied()) {
            Some((is_tag, values)) => {
                let keys: HashSet<String> = values.iter().map(key).collect();
                keys.into_iter().for_each(|key| by_constant.entry((is_tag, key)).or_default().push(demands));
            }
            None => others.push(demands),
        }
    }
    let is_apart_from = |one: &Demands<'_>, other: &Demands<'_>| std::ptr::eq(one, other) || one.excludes(other);
    by_constant.values().all(|group| group.iter().all(|one| group.iter().all(|other| is_apart_from(one, other))))
        && others.iter().all(|one| all_demands.iter().all(|other| is_apart_from(one, other)))
}

/// What a schema, with those that always apply with it, is sure to ask of a value.
struct Demands<'a> {
    types: TypeNames,
    values: Option<&'a [Value]>,
    required: BTreeSet<&'a str>,
    /// The members that have a list of values.
    members: BTreeMap<&'a str, &'a [Value]>,
    member_types: HashMap<&'a str, TypeNames>,
    /// The only names that it allows, if it is closed.
    names: Option<&'a Value>,
    takes_all_but_objects: bool,
}

impl<'a> Demands<'a> {
    fn of(rules: &'a Rules, branch: &'a Value) -> Self {
        const OF_OBJECTS: [&str; 5] = ["$ref", "allOf", "properties", "required", "additionalProperties"];
        let all = parts(rules, branch);
        let members = || all.iter().flat_map(|part| entries(part.get("properties")));
        let is_closed =
            |part: &&&Value| part["additionalProperties"] == false && part.get("patternProperties").is_none();
        let is_of_objects =
            |part: &&Value| part.as_object().is_some_and(|all| all.keys().all(|it| OF_OBJECTS.contains(&&**it)));
        Self {
            types: common_types(&all),
            values: all.iter().find_map(|part| listed(part)),
            required: all.iter().flat_map(|part| list(part.get("required"))).filter_map(Value::as_str).collect(),
            members: members()
                .filter_map(|(name, member)| Some((name.as_str(), parts(rules, member).into_iter().find_map(listed)?)))
                .collect(),
            member_types: members()
                .map(|(name, member)| (name.as_str(), common_types(&parts(rules, member))))
                .collect(),
            names: all.iter().find(is_closed).map(|part| &part["properties"]),
            takes_all_but_objects: all.iter().all(is_of_objects),
        }
    }

    /// Its scalar values, or else those of a tag that every value of it has.
    fn constants(&self, tag: Option<&str>) -> Option<(bool, &'a [Value])> {
        let is_tagged = |tag: &&str| self.required.contains(tag) && self.types.iter().all(|name| *name == "object");
        let scalars = self.values.filter(|values| !values.iter().any(Value::is_object));
        scalars.map(|values| (false, values)).or_else(|| Some((true, *self.members.get(tag.filter(is_tagged)?)?)))
    }

    fn excludes(&self, other: &Self) -> bool {
        let are_apart = |one: Option<&[Value]>, other: Option<&[Value]>| {
            let keys = |values: &[Value]| values.iter().map(key).collect::<HashSet<_>>();
            one.zip(other).is_some_and(|(one, other)| keys(one).is_disjoint(&keys(other)))
        };
        let tells_apart = |name: &&str| {
            are_apart(self.members.get(name).copied(), other.members.get(name).copied())
                || self.member_types.get(name).zip(other.member_types.get(name)).is_some_and(|(a, b)| a.is_disjoint(b))
                || [self.names, other.names].into_iter().flatten().any(|names| names.get(name).is_none())
        };
        let mut shared = self.types.intersection(&other.types);
        are_apart(self.values, other.values)
            || shared.all(|name| *name == "object" && self.required.union(&other.required).any(tells_apart))
    }
}

/// The same for values that may be equal, such as `1` and `1.0`.
fn key(value: &Value) -> String {
    match value {
        Value::Number(number) => (number.as_f64().unwrap_or_default() + 0.0).to_string(),
        Value::Array(_) | Value::Object(_) => String::new(),
        scalar => scalar.to_string(),
    }
}

/// A schema and those that always apply with it.
fn parts<'a>(rules: &'a Rules, schema: &'a Value) -> Vec<&'a Value> {
    let (mut all, mut seen, mut index) = (vec![schema], HashSet::new(), 0);
    while let Some(part) = all.get(index).copied() {
        let next = list(part.get("allOf")).iter().chain(part.get("$ref").map(|_| target(rules, part)));
        all.extend(next.filter(|each| seen.insert(std::ptr::from_ref(*each))));
        index += 1;
    }
    all
}

fn common_types(parts: &[&Value]) -> TypeNames {
    let of_values = |values: &[Value]| values.iter().flat_map(super::assertions::types_of).collect::<TypeNames>();
    let each = parts.iter().flat_map(|part| [Some(types(part.get("type"))), listed(part).map(of_values)]).flatten();
    each.reduce(|one, other| &one & &other).unwrap_or_default()
}
