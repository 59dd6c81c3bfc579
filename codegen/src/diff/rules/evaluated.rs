//! Which members or items the other keywords evaluate. `unevaluatedProperties` and `unevaluatedItems` apply only to
//! those that are left.

use std::collections::{BTreeSet, HashSet};

use serde_json::Value;

use super::{entries, list, target};
use crate::plan::Rules;

/// Members or items that some keyword evaluates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Covered<'a> {
    All,
    Name(&'a str),
    Pattern(&'a str),
    Position(usize),
    /// The items that fit a `contains`.
    Contained,
}

/// Each part, with the alternatives and conditions that it depends on. Those are empty if it is always evaluated.
pub struct Evaluated<'a>(BTreeSet<(Covered<'a>, String)>);

impl<'a> Evaluated<'a> {
    /// `keyword` is `unevaluatedProperties` or `unevaluatedItems`.
    pub fn of(rules: &'a Rules, root: &'a Value, keyword: &str) -> Self {
        // The ordinary keyword, which may stand in for it, sees only the schema's own keywords.
        let own = own_parts(root, keyword);
        if own.contains(&Covered::All) {
            let is_seen = |part: &Covered<'_>| !matches!(part, Covered::All | Covered::Contained);
            return Self(own.into_iter().filter(is_seen).map(|part| (part, String::new())).collect());
        }
        let (mut found, mut seen) = (BTreeSet::new(), HashSet::new());
        let mut pending = std::collections::VecDeque::from([(root, String::new())]);
        while let Some((schema, condition)) = pending.pop_front() {
            // A schema is looked at again only if it now applies always.
            if !seen.insert((std::ptr::from_ref(schema), condition.is_empty())) {
                continue;
            }
            let takes_rest = !std::ptr::eq(schema, root) && schema.get(keyword).is_some();
            let parts = own_parts(schema, keyword).into_iter().chain(takes_rest.then_some(Covered::All));
            found.extend(parts.map(|part| (part, condition.clone())));

            let always = list(schema.get("allOf")).iter().chain(schema.get("$ref").map(|_| target(rules, schema)));
            pending.extend(always.map(|each| (each, condition.clone())));
            let mut sometimes = |each, label: &str| pending.push_back((each, format!("{condition}/{label}")));
            for (index, branch) in ["anyOf", "oneOf"].iter().flat_map(|union| list(schema.get(union))).enumerate() {
                sometimes(branch, &super::overlap::tags(rules, branch).unwrap_or_else(|| index.to_string()));
            }
            for (name, label) in [("if", "then"), ("then", "then"), ("else", "else")] {
                schema.get(name).into_iter().for_each(|each| sometimes(each, label));
            }
            entries(schema.get("dependentSchemas")).for_each(|(name, each)| sometimes(each, name));
        }
        Self(found)
    }

    /// The parts that this evaluates, where `other` may not.
    pub fn beyond(&self, other: &Self) -> BTreeSet<Covered<'a>> {
        let is_matched = |part: Covered<'a>, condition: &str| {
            let has = |part, condition: &str| other.0.contains(&(part, condition.to_owned()));
            [part, Covered::All].into_iter().any(|part| has(part, "") || has(part, condition))
        };
        self.0.iter().filter(|(part, condition)| !is_matched(*part, condition)).map(|(part, _)| *part).collect()
    }

    /// Whether a member of this name can be evaluated.
    pub fn may_have(&self, name: &str) -> bool {
        self.0.iter().any(|(part, _)| match part {
            Covered::Name(each) => *each == name,
            Covered::Pattern(pattern) => super::matches(pattern, name) != Some(false),
            _ => true,
        })
    }
}

fn own_parts<'a>(schema: &'a Value, keyword: &str) -> Vec<Covered<'a>> {
    let when = |keyword: &str, part| schema.get(keyword).map(|_| part);
    if keyword == "unevaluatedItems" {
        let positions = (0..list(schema.get("prefixItems")).len()).map(Covered::Position);
        return positions.chain(when("items", Covered::All)).chain(when("contains", Covered::Contained)).collect();
    }
    let names = entries(schema.get("properties")).map(|(name, _)| Covered::Name(name));
    let patterns = entries(schema.get("patternProperties")).map(|(pattern, _)| Covered::Pattern(pattern));
    names.chain(patterns).chain(when("additionalProperties", Covered::All)).collect()
}
