//! Walks two simplified rules side by side.

use std::collections::{BTreeSet, HashSet};

use serde_json::Value;

use super::{
    ANYTHING, Effect, Finding,
    assertions::{self, brief, listed, types},
    entries,
    evaluated::{Covered, Evaluated},
    kubernetes, list, matches, overlap, target,
};
use crate::{
    diff::pairs::Matching,
    kubernetes::server,
    model::{rule_reference, subschemas},
    plan::Rules,
};

/// What a walk knows about the two models.
pub struct Sides<'a> {
    pub old: &'a Rules,
    pub new: &'a Rules,
    /// The names of rules that are compared on their own, and so need not be entered.
    pub paired: &'a HashSet<(&'a str, &'a str)>,
    /// The rules that are the same on both sides, with all that they reach.
    pub unchanged: &'a HashSet<&'a str>,
    /// Members that were added or removed as fields.
    pub one_sided: HashSet<&'a str>,
}

pub struct Walk<'a> {
    sides: &'a Sides<'a>,
    /// Also compare the rules in [`Sides::paired`]. That is needed under `not`, `if` and `oneOf`, where a looser rule
    /// can make the whole tighter.
    enters_pairs: bool,
    seen: HashSet<(*const Value, *const Value)>,
    path: Vec<&'a str>,
    findings: Vec<Finding>,
}

impl<'a> Walk<'a> {
    pub fn run(sides: &'a Sides<'a>, old: &'a Value, new: &'a Value) -> Vec<Finding> {
        Self::apart(sides, false, old, new)
    }

    fn apart(sides: &'a Sides<'a>, enters_pairs: bool, old: &'a Value, new: &'a Value) -> Vec<Finding> {
        let mut walk = Self { sides, enters_pairs, seen: HashSet::new(), path: Vec::new(), findings: Vec::new() };
        walk.schemas(old, new);
        walk.findings
    }

    fn schemas(&mut self, old: &'a Value, new: &'a Value) {
        if (old.is_object() || new.is_object()) && !self.seen.insert((old, new)) {
            return;
        }
        match (or_null(old), or_null(new)) {
            (Some(old), Some(new)) => return self.schemas(old, new),
            (Some(old), None) => return self.null_rule(old, new, Effect::Tighter),
            (None, Some(new)) => return self.null_rule(old, new, Effect::Looser),
            (None, None) => {}
        }
        // The keyword, if it is the only one of this side and the other side lacks it.
        let only = |schema: &'a Value, other: &Value| {
            let keyword = schema.as_object().filter(|all| all.len() == 1)?.keys().next()?;
            other.get(keyword).is_none().then_some(keyword.as_str())
        };
        let alone = std::slice::from_ref;
        match (only(old, new), only(new, old)) {
            _ if old == false && new == false => {}
            _ if old == false => self.note(Effect::Looser, true, "now allows it"),
            _ if new == false => self.note(Effect::Tighter, true, "no longer allows it"),
            (Some(was @ ("anyOf" | "oneOf")), Some(is @ ("anyOf" | "oneOf"))) => {
                self.branches("oneOf", [old, new], list(old.get(was)), list(new.get(is)));
                if !overlap::are_disjoint(self.sides.new, new, list(new.get(is))) {
                    let effect = if is == "oneOf" { Effect::Tighter } else { Effect::Looser };
                    self.note(effect, false, format!("checks `{is}`, not `{was}`"));
                }
            }
            (Some("$ref"), _) => self.schemas(target(self.sides.old, old), new),
            (_, Some("$ref")) => self.schemas(old, target(self.sides.new, new)),
            (Some(union @ ("anyOf" | "oneOf")), _) => {
                self.branches(union, [old, &ANYTHING], list(old.get(union)), alone(new))
            }
            (_, Some(union @ ("anyOf" | "oneOf"))) => {
                self.branches(union, [&ANYTHING, new], alone(old), list(new.get(union)))
            }
            _ => self.keywords(old, new),
        }
    }

    /// One side lets `null` through on top of its schema. The other may do so in its `type`.
    fn null_rule(&mut self, old: &'a Value, new: &'a Value, effect: Effect) {
        let other = if effect == Effect::Tighter { new } else { old };
        let lists_null = listed(other).is_none_or(|values| values.contains(&Value::Null));
        if other != true
            && !(lists_null && other.get("type").is_some_and(|keyword| types(Some(keyword)).contains("null")))
        {
            self.note(effect, true, if effect == Effect::Tighter { "may refuse `null`" } else { "now allows `null`" });
        }
        self.schemas(old, new);
    }

    fn keywords(&mut self, old: &'a Value, new: &'a Value) {
        self.values(old, new);
        for keyword in keys(Some(old), Some(new)) {
            let (before, after) = (old.get(keyword), new.get(keyword));
            let on_both = before.zip(after);
            match keyword {
                "enum" => {}
                _ if assertions::is_irrelevant(keyword, old, new) => {}
                _ if server::is_new_since_first_release(self.sides.old, keyword, before, after) => {}
                "$ref" => self.reference(old, new),
                "required" => self.required(before, after),
                "properties" => self.properties(old, new),
                "patternProperties" => self.patterns(old, new),
                "prefixItems" => self.positions(old, new),
                "allOf" | "anyOf" | "oneOf" if on_both.is_some() || keyword == "allOf" => {
                    self.branches(keyword, [old, new], list(before), list(after));
                }
                "additionalProperties" => self.inside("*", rest(old, keyword), rest(new, keyword)),
                "items" => {
                    self.schemas(rest(old, keyword).unwrap_or(&ANYTHING), rest(new, keyword).unwrap_or(&ANYTHING))
                }
                "unevaluatedProperties" | "unevaluatedItems" => self.unevaluated(keyword, old, new),
                "propertyNames" | "then" | "else" => {
                    self.schemas(before.unwrap_or(&ANYTHING), after.unwrap_or(&ANYTHING))
                }
                "dependentSchemas" => keys(before, after).into_iter().for_each(|name| {
                    let [was, is] = [before, after].map(|all| all.and_then(|all| all.get(name)).unwrap_or(&ANYTHING));
                    self.schemas(was, is);
                }),
                "if" if before == after && !self.reaches_change(&new[keyword]) => {}
                "not" | "if" | "contains" if on_both.is_some() => self.test(keyword, old, new),
                _ => {
                    let judged = kubernetes::compare(keyword, old, new);
                    for (effect, text) in
                        judged.unwrap_or_else(|| Vec::from_iter(assertions::compare(keyword, old, new)))
                    {
                        self.note(effect, matches!(keyword, "type" | "anyOf" | "oneOf"), text);
                    }
                }
            }
        }
    }

    /// Compares `not`, `if` or `contains`. A looser schema under one of these need not make the rule looser.
    fn test(&mut self, keyword: &str, old: &'a Value, new: &'a Value) {
        let findings = self.apart_from(&old[keyword], &new[keyword]);
        let has = |other: Effect| findings.iter().any(|finding| finding.effect != other);
        let (tighter, looser) = (has(Effect::Looser), has(Effect::Tighter));
        let effect = match keyword {
            "not" => Effect::of(looser, tighter),
            "contains" if old.get("maxContains").or(new.get("maxContains")).is_none() => Effect::of(tighter, looser),
            _ => (!findings.is_empty()).then_some(Effect::Both),
        };
        effect.into_iter().for_each(|effect| self.note(effect, false, format!("checks a different `{keyword}`")));
    }

    /// Compares two schemas in a separate walk, and gives the findings without recording them.
    fn apart_from(&mut self, old: &'a Value, new: &'a Value) -> Vec<Finding> {
        // A test inside a test may reach itself, so there it is enough that something which it reaches has changed.
        if self.enters_pairs && (self.reaches_change(old) || self.reaches_change(new)) {
            return vec![Finding {
                member: None,
                depth: 0,
                text: String::new(),
                effect: Effect::Both,
                is_structural: false,
            }];
        }
        Self::apart(self.sides, true, old, new)
    }

    fn reaches_change(&self, schema: &Value) -> bool {
        rule_reference(schema).is_some_and(|name| !self.sides.unchanged.contains(name))
            || subschemas(schema).into_iter().any(|each| self.reaches_change(each))
    }

    fn reference(&mut self, old: &'a Value, new: &'a Value) {
        let is_settled = |old: &Value, new: &Value| {
            rule_reference(old).zip(rule_reference(new)).is_some_and(|(was, is)| {
                (was == is && self.sides.unchanged.contains(is))
                    || (!self.enters_pairs && self.sides.paired.contains(&(was, is)))
            })
        };
        let is_bare = |schema: &Value| schema.as_object().is_some_and(|all| all.len() == 1);
        let (was, is) = (target(self.sides.old, old), target(self.sides.new, new));
        match () {
            () if is_settled(old, new) => {}
            // One side only adds to what the other refers to.
            () if is_bare(old) && is_settled(old, is) => self.schemas(old, is),
            () if is_bare(new) && is_settled(was, new) => self.schemas(was, new),
            () => self.schemas(was, is),
        }
    }

    fn values(&mut self, old: &'a Value, new: &'a Value) {
        let (before, after) = match (listed(old), listed(new)) {
            (Some(before), Some(after)) => (before, after),
            (None, Some(_)) => return self.note(Effect::Tighter, true, "now allows only listed values"),
            (Some(_), None) => return self.note(Effect::Looser, true, "no longer lists the allowed values"),
            (None, None) => return,
        };
        for (values, others, effect) in [(before, after, Effect::Tighter), (after, before, Effect::Looser)] {
            let others: HashSet<&Value> = others.iter().collect();
            for value in values.iter().filter(|value| !others.contains(value)) {
                let verb = if effect == Effect::Tighter { "refuses" } else { "allows" };
                let name = value.as_str().filter(|_| self.path.is_empty());
                self.at(name, |walk| walk.note(effect, true, format!("now {verb} `{}`", brief(value))));
            }
        }
    }

    fn required(&mut self, old: Option<&'a Value>, new: Option<&'a Value>) {
        let names = |keyword| list(keyword).iter().filter_map(Value::as_str).collect::<BTreeSet<_>>();
        let (old, new) = (names(old), names(new));
        for name in new.difference(&old) {
            self.at(Some(name), |walk| walk.note(Effect::Tighter, true, "now requires it"));
        }
        for name in old.difference(&new) {
            self.at(Some(name), |walk| walk.note(Effect::Looser, true, "no longer requires it"));
        }
    }

    fn properties(&mut self, old: &'a Value, new: &'a Value) {
        let [was_undeclared, is_undeclared] = [undeclared(self.sides.old, old), undeclared(self.sides.new, new)];
        for name in keys(old.get("properties"), new.get("properties")) {
            let (before, after) = (old["properties"].get(name), new["properties"].get(name));
            let is_on_both = before.is_some() && after.is_some();
            let (before, after) = (before.or_else(|| was_undeclared(name)), after.or_else(|| is_undeclared(name)));
            let comes_with_field = !self.enters_pairs && !is_on_both && self.sides.one_sided.contains(name);
            if !(comes_with_field && [before, after].iter().any(|side| side.is_none_or(|schema| schema == true))) {
                self.inside(name, before, after);
            }
        }
    }

    /// A pattern checks its members, and also takes them away from `additionalProperties`.
    fn patterns(&mut self, old: &'a Value, new: &'a Value) {
        let (before, after) = (old.get("patternProperties"), new.get("patternProperties"));
        for pattern in keys(before, after) {
            let (was, is) = (before.and_then(|all| all.get(pattern)), after.and_then(|all| all.get(pattern)));
            if was.is_some() && is.is_some() {
                self.inside("*", was, is);
                continue;
            }
            let without = if was.is_none() { old } else { new };
            let others = rest(without, "additionalProperties");
            self.inside("*", was.or(others), is.or(others));
            // It also applies to the members that a name or another pattern describes.
            let is_shared = entries(without.get("patternProperties")).next().is_some()
                || entries(without.get("properties")).any(|(name, _)| matches(pattern, name) != Some(false))
                || without.get("unevaluatedProperties").is_some();
            if is_shared {
                self.inside("*", was, is);
            }
        }
    }

    fn positions(&mut self, old: &'a Value, new: &'a Value) {
        let (before, after) = (list(old.get("prefixItems")), list(new.get("prefixItems")));
        let tail = |schema: &'a Value| schema.get("items").unwrap_or(&ANYTHING);
        for index in 0..before.len().max(after.len()) {
            self.schemas(before.get(index).unwrap_or(tail(old)), after.get(index).unwrap_or(tail(new)));
        }
    }

    /// Its own schema may change, and so may what it is left with.
    fn unevaluated(&mut self, keyword: &str, old: &'a Value, new: &'a Value) {
        let ordinary = if keyword == "unevaluatedItems" { "items" } else { "additionalProperties" };
        let (before, after) = (rest(old, ordinary), rest(new, ordinary));
        self.at((ordinary != "items").then_some("*"), |walk| {
            walk.schemas(before.unwrap_or(&ANYTHING), after.unwrap_or(&ANYTHING));
        });
        let evaluated = |rules, schema: &'a Value| Evaluated::of(rules, schema, keyword);
        let (was, is) = (evaluated(self.sides.old, old), evaluated(self.sides.new, new));
        let lost = (old, was.beyond(&is), &is, after, Effect::Tighter, "now leaves");
        let gained = (new, is.beyond(&was), &was, before, Effect::Looser, "no longer leaves");
        for (schema, mut parts, other, rest, effect, verb) in [lost, gained] {
            // A name in the schema's own `properties` was compared when those were.
            parts.retain(|part| !matches!(part, Covered::Name(name) if schema["properties"].get(name).is_some() && !other.may_have(name)));
            // The schema for unevaluated members may be looser or tighter than the one that this member had.
            let Some(rest) = rest.filter(|rest| **rest != true) else { continue };
            let effect = if rest == false { effect } else { Effect::Both };
            for part in parts {
                let (name, what) = if let Covered::Name(name) = part { (name, "it") } else { ("*", "some") };
                self.at(Some(name), |walk| walk.note(effect, false, format!("{verb} {what} to `{keyword}`")));
            }
        }
    }

    fn branches(&mut self, keyword: &str, holders: [&Value; 2], old: &'a [Value], new: &'a [Value]) {
        let Sides { old: was, new: is, .. } = *self.sides;
        // A rule for an inline alternative is named by its position, so what it holds says more than its name.
        let open = |rules, branch| if rule_reference(branch).is_some() { target(rules, branch) } else { branch };
        let by = |matching: Matching<&'a Value>, key: fn(&'a Value) -> Option<&'a Value>| {
            matching.by_each(|branch| key(open(was, branch)), |branch| key(open(is, branch)))
        };
        let branches = by(Matching::of(old, new), Some)
            .by_each(|branch| overlap::tags(was, branch), |branch| overlap::tags(is, branch));
        let branches =
            by(by(branches, |branch| branch.get("type")), |branch| branch.get("required")).by(Some).in_order();
        let start = self.findings.len();
        for (before, after) in &branches.both {
            self.schemas(before, after);
        }
        for (branches, is_added) in [(&branches.removed, false), (&branches.added, true)] {
            for branch in branches {
                match (keyword, is_added) {
                    ("allOf", true) => self.schemas(&ANYTHING, branch),
                    ("allOf", false) => self.schemas(branch, &ANYTHING),
                    (_, true) => self.note(Effect::Looser, true, format!("has one more `{keyword}` alternative")),
                    (_, false) => self.note(Effect::Tighter, true, format!("has one `{keyword}` alternative fewer")),
                }
            }
        }
        if keyword == "oneOf"
            && !(overlap::are_disjoint(was, holders[0], old) && overlap::are_disjoint(is, holders[1], new))
        {
            self.overlap(self.findings.len() > start, &branches.both);
        }
    }

    /// A document that comes to fit two alternatives is refused, so allowing more can allow less.
    fn overlap(&mut self, has_changed: bool, alternatives: &[(&'a Value, &'a Value)]) {
        if has_changed {
            return self.note(Effect::Both, true, "has changed `oneOf` alternatives, which may overlap");
        }
        let inside = alternatives
            .iter()
            .filter(|_| !self.enters_pairs)
            .flat_map(|(old, new)| Self::apart(self.sides, true, old, new));
        match inside.filter(|finding| finding.effect != Effect::Tighter).map(|finding| finding.depth).min() {
            None => {}
            Some(0 | 1) => self.note(
                Effect::Both,
                false,
                "has a `oneOf` alternative that allows more, and may now overlap another",
            ),
            Some(_) => self.note(
                Effect::Unknown,
                false,
                "has a `oneOf` alternative that allows more deep inside, and might overlap another",
            ),
        }
    }

    fn inside(&mut self, name: &'a str, old: Option<&'a Value>, new: Option<&'a Value>) {
        self.at(Some(name), |walk| walk.schemas(old.unwrap_or(&ANYTHING), new.unwrap_or(&ANYTHING)));
    }

    fn at(&mut self, name: Option<&'a str>, step: impl FnOnce(&mut Self)) {
        let length = self.path.len();
        self.path.extend(name);
        step(self);
        self.path.truncate(length);
    }

    fn note(&mut self, effect: Effect, is_structural: bool, text: impl Into<String>) {
        let text = match self.path.get(1..).filter(|deeper| !deeper.is_empty()) {
            Some(deeper) => format!("{} at `{}`", text.into(), deeper.join(".")),
            None => text.into(),
        };
        let member = self.path.first().map(|name| (*name).to_owned());
        self.findings.push(Finding { member, depth: self.path.len(), text, effect, is_structural });
    }
}

/// The schema inside `{"if": {"type": "null"}, "else": schema}`.
fn or_null(schema: &Value) -> Option<&Value> {
    let is_idiom = schema.as_object()?.len() == 2 && schema["if"] == serde_json::json!({ "type": "null" });
    schema.get("else").filter(|_| is_idiom)
}

fn keys<'a>(old: Option<&'a Value>, new: Option<&'a Value>) -> BTreeSet<&'a str> {
    entries(old).chain(entries(new)).map(|(key, _)| key.as_str()).collect()
}

/// `additionalProperties` or `items`, or else the `unevaluated…` that stands in for it.
fn rest<'a>(schema: &'a Value, keyword: &str) -> Option<&'a Value> {
    schema.get(keyword).or(schema.get(if keyword == "items" { "unevaluatedItems" } else { "unevaluatedProperties" }))
}

/// What a schema is sure to ask of a member that its `properties` do not name.
fn undeclared<'a>(rules: &'a Rules, schema: &'a Value) -> impl Fn(&str) -> Option<&'a Value> {
    let unevaluated =
        schema.get("unevaluatedProperties").map(|rest| (rest, Evaluated::of(rules, schema, "unevaluatedProperties")));
    move |name| {
        let by_pattern =
            entries(schema.get("patternProperties")).find(|(pattern, _)| matches(pattern, name) == Some(true));
        let left = unevaluated.as_ref().filter(|(_, evaluated)| !evaluated.may_have(name)).map(|(rest, _)| *rest);
        by_pattern.map(|(_, schema)| schema).or(schema.get("additionalProperties")).or(left)
    }
}
