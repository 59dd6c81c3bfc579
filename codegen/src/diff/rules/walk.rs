//! Walks two rules side by side.

use std::collections::{BTreeSet, HashSet};

use serde_json::Value;

use super::{
    Effect, Finding,
    assertions::{self, brief, listed, types},
};
use crate::{diff::pairs::Matching, kubernetes::server, model::rule_reference, plan::Plan, source::MAX_DEPTH};

static ANYTHING: Value = Value::Bool(true);

/// What a walk knows about the two models.
pub struct Scope<'a> {
    pub old: &'a Plan,
    pub new: &'a Plan,
    /// The names of rules that are compared on their own, and so need not be entered.
    pub paired: &'a HashSet<(&'a str, &'a str)>,
    /// Members that were added or removed as fields.
    pub one_sided: HashSet<&'a str>,
}

pub struct Walk<'a> {
    scope: &'a Scope<'a>,
    /// Under `not` and `if`, a change means something else than it does to the rule that has it.
    enters_pairs: bool,
    seen: HashSet<(*const Value, *const Value)>,
    path: Vec<&'a str>,
    findings: Vec<Finding>,
}

impl<'a> Walk<'a> {
    pub fn run(scope: &'a Scope<'a>, old: &'a Value, new: &'a Value) -> Vec<Finding> {
        Self::apart(scope, false, old, new)
    }

    fn apart(scope: &'a Scope<'a>, enters_pairs: bool, old: &'a Value, new: &'a Value) -> Vec<Finding> {
        let mut walk = Self { scope, enters_pairs, seen: HashSet::new(), path: Vec::new(), findings: Vec::new() };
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
        let is_reference =
            |schema: &Value| schema.as_object().is_some_and(|all| all.len() == 1 && all.contains_key("$ref"));
        match (is_reference(old), is_reference(new)) {
            (true, false) if new.get("$ref").is_none() => self.schemas(target(self.scope.old, old), new),
            (false, true) if old.get("$ref").is_none() => self.schemas(old, target(self.scope.new, new)),
            _ if old == false && new == false => {}
            _ if old == false => self.note(Effect::Looser, true, "now allows it"),
            _ if new == false => self.note(Effect::Tighter, true, "no longer allows it"),
            _ => self.keywords(old, new),
        }
    }

    /// One side lets `null` through on top of its schema. The other may do so in its `type`.
    fn null_rule(&mut self, old: &'a Value, new: &'a Value, effect: Effect) {
        let other = if effect == Effect::Tighter { new } else { old };
        if !other.get("type").is_some_and(|keyword| types(Some(keyword)).contains("null")) {
            self.note(effect, true, if effect == Effect::Tighter { "may refuse `null`" } else { "now allows `null`" });
        }
        self.schemas(old, new);
    }

    fn keywords(&mut self, old: &'a Value, new: &'a Value) {
        self.values(old, new);
        for keyword in keys(Some(old), Some(new)) {
            let (before, after) = (old.get(keyword), new.get(keyword));
            match keyword {
                _ if server::is_new_in_generator(&self.scope.old.rules, keyword, before, after) => {}
                "enum" | "const" => {}
                "type" if assertions::is_type_idle(old, new) => {}
                "$ref" => self.reference(old, new),
                "required" => self.required(before, after),
                "properties" => self.properties(old, new),
                "prefixItems" => self.positions(old, new),
                "allOf" | "anyOf" | "oneOf" if before.is_some() == after.is_some() || keyword == "allOf" => {
                    self.branches(keyword, list(before), list(after));
                }
                "additionalProperties" | "unevaluatedProperties" => self.inside("*", before, after),
                "items" | "unevaluatedItems" | "propertyNames" | "then" | "else" => {
                    self.schemas(before.unwrap_or(&ANYTHING), after.unwrap_or(&ANYTHING));
                }
                "patternProperties" | "dependentSchemas" => self.keyed(keyword, before, after),
                "not" | "if" | "contains" if before.is_some() && after.is_some() => {
                    if !self.apart_from(&old[keyword], &new[keyword]).is_empty() {
                        self.note(Effect::Both, false, format!("checks a different `{keyword}`"));
                    }
                }
                _ => {
                    if let Some((effect, text)) = assertions::compare(keyword, before, after) {
                        self.note(effect, matches!(keyword, "type" | "anyOf" | "oneOf"), text);
                    }
                }
            }
        }
    }

    /// The findings under a keyword that does not pass their direction on. The walk shares what
    /// it has seen, which is what ends a rule that reaches itself there.
    fn apart_from(&mut self, old: &'a Value, new: &'a Value) -> Vec<Finding> {
        if !self.enters_pairs {
            return Self::apart(self.scope, true, old, new);
        }
        let start = self.findings.len();
        self.schemas(old, new);
        self.findings.split_off(start)
    }

    fn reference(&mut self, old: &'a Value, new: &'a Value) {
        let names = rule_reference(old).zip(rule_reference(new));
        if self.enters_pairs || !names.is_some_and(|names| self.scope.paired.contains(&names)) {
            self.schemas(target(self.scope.old, old), target(self.scope.new, new));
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
        for name in keys(old.get("properties"), new.get("properties")) {
            let (before, after) = (old["properties"].get(name), new["properties"].get(name));
            let (before, after) = (before.or_else(|| undeclared(old, name)), after.or_else(|| undeclared(new, name)));
            let comes_with_field = !self.enters_pairs && self.scope.one_sided.contains(name);
            if !(comes_with_field && [before, after].iter().any(|side| side.is_none_or(|schema| schema == true))) {
                self.inside(name, before, after);
            }
        }
    }

    fn positions(&mut self, old: &'a Value, new: &'a Value) {
        let (before, after) = (list(old.get("prefixItems")), list(new.get("prefixItems")));
        let tail = |schema: &'a Value| schema.get("items").or(schema.get("unevaluatedItems")).unwrap_or(&ANYTHING);
        for index in 0..before.len().max(after.len()) {
            self.schemas(before.get(index).unwrap_or(tail(old)), after.get(index).unwrap_or(tail(new)));
        }
    }

    /// A new pattern checks more, and also takes members away from `additionalProperties`.
    fn keyed(&mut self, keyword: &str, old: Option<&'a Value>, new: Option<&'a Value>) {
        for key in keys(old, new) {
            match (old.and_then(|map| map.get(key)), new.and_then(|map| map.get(key))) {
                (Some(before), Some(after)) => self.at(Some("*"), |walk| walk.schemas(before, after)),
                (before, _) => {
                    let text = format!("{} `{keyword}` for `{key}`", if before.is_some() { "lost" } else { "gained" });
                    self.at(Some("*"), |walk| walk.note(Effect::Both, true, text));
                }
            }
        }
    }

    fn branches(&mut self, keyword: &str, old: &'a [Value], new: &'a [Value]) {
        let branches = Matching::of(old, new).by(Some).by(|branch| branch.get("type")).in_order();
        let start = self.findings.len();
        for (before, after) in branches.both {
            self.schemas(before, after);
        }
        for (branches, is_added) in [(branches.removed, false), (branches.added, true)] {
            for branch in branches {
                match (keyword, is_added) {
                    ("allOf", true) => self.schemas(&ANYTHING, branch),
                    ("allOf", false) => self.schemas(branch, &ANYTHING),
                    (_, true) => self.note(Effect::Looser, true, format!("has one more `{keyword}` alternative")),
                    (_, false) => self.note(Effect::Tighter, true, format!("has one `{keyword}` alternative fewer")),
                }
            }
        }
        // A document that comes to fit two alternatives is refused, so allowing more can allow less.
        let has_changed = keyword == "oneOf" && self.findings.len() > start;
        if has_changed && !(are_disjoint(self.scope.old, old) && are_disjoint(self.scope.new, new)) {
            self.note(Effect::Both, true, "has changed `oneOf` alternatives, which may overlap");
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
        self.findings.push(Finding { member, text, effect, is_structural });
    }
}

/// The schema inside `{"if": {"type": "null"}, "else": schema}`.
fn or_null(schema: &Value) -> Option<&Value> {
    let is_idiom = schema.as_object()?.len() == 2 && schema["if"] == serde_json::json!({ "type": "null" });
    schema.get("else").filter(|_| is_idiom)
}

fn target<'a>(model: &'a Plan, schema: &Value) -> &'a Value {
    rule_reference(schema).and_then(|name| model.rules.get(name)).unwrap_or(&ANYTHING)
}

fn list(keyword: Option<&Value>) -> &[Value] {
    keyword.and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

fn keys<'a>(old: Option<&'a Value>, new: Option<&'a Value>) -> BTreeSet<&'a str> {
    old.into_iter().chain(new).filter_map(Value::as_object).flat_map(|map| map.keys()).map(String::as_str).collect()
}

/// What a schema asks of a member that its `properties` do not name.
fn undeclared<'a>(schema: &'a Value, name: &str) -> Option<&'a Value> {
    let patterns = schema.get("patternProperties").and_then(Value::as_object).into_iter().flatten();
    let matches =
        |pattern: &str| regress::Regex::with_flags(pattern, "u").is_ok_and(|regex| regex.find(name).is_some());
    let by_pattern = patterns.into_iter().find(|(pattern, _)| matches(pattern)).map(|(_, schema)| schema);
    by_pattern.or(schema.get("additionalProperties")).or(schema.get("unevaluatedProperties"))
}

/// Whether it is plain that no value fits two of these.
fn are_disjoint(model: &Plan, branches: &[Value]) -> bool {
    let open = |schema| {
        let chain = std::iter::successors(Some(schema), |schema: &&Value| model.rules.get(rule_reference(schema)?));
        chain.take(MAX_DEPTH).last().unwrap_or(schema)
    };
    let list_apart =
        |a, b| listed(open(a)).zip(listed(open(b))).is_some_and(|(a, b)| !a.iter().any(|each| b.contains(each)));
    let apart = |a, b| {
        let (a, b): (&Value, &Value) = (open(a), open(b));
        let mut tags = list(a.get("required")).iter().chain(list(b.get("required"))).filter_map(Value::as_str);
        types(a.get("type")).is_disjoint(&types(b.get("type")))
            || list_apart(a, b)
            || (a["type"] == "object" && tags.any(|tag| list_apart(&a["properties"][tag], &b["properties"][tag])))
    };
    branches.iter().enumerate().all(|(index, a)| branches[..index].iter().all(|b| apart(a, b)))
}
