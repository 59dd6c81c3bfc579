//! Lists the ways in which a value breaks a schema, once the validator has said that it does.
//!
//! The validator's own list has the errors of every alternative of every union, which on a recursive
//! union is exponential. Here it checks only the keywords that look at one value alone, and a schema
//! that several ways lead to is applied once to each value.

use std::{
    collections::{HashMap, HashSet},
    rc::Rc,
    sync::{Arc, Mutex, PoisonError},
};

use jsonschema::{ValidationError, Validator, paths::Location};
use serde_json::{Map, Value, json};

use super::{Violation, options};

/// The most bytes of paths and messages in one answer. A long name repeats in every path under it.
const MAX_REPORT: usize = 1 << 24;

/// The keywords that hold subschemas, which the validator is not given.
const APPLICATORS: &str = "$ref allOf anyOf oneOf not if then else dependentSchemas properties patternProperties \
    additionalProperties propertyNames unevaluatedProperties prefixItems items contains unevaluatedItems";

/// A crate's schemas, and the validators of their parts, which are compiled as they are needed.
#[derive(Debug)]
pub(super) struct Explainer {
    document: Value,
    compiled: Mutex<Compiled>,
}

type Compiled = HashMap<(Address, Check), Option<Arc<Validator>>>;

/// Tells a schema or a value from an equal one elsewhere.
type Address = usize;

fn address(value: &Value) -> Address {
    std::ptr::from_ref(value).addr()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Check {
    /// A schema's keywords that hold no subschema.
    OwnKeywords,
    /// The pattern that a schema stands under in `patternProperties`.
    Pattern,
}

impl Explainer {
    pub(super) fn new(document: Value) -> Self {
        Self { document, compiled: Mutex::default() }
    }

    /// The violations of the named schema, in no order and perhaps with repeats.
    pub(super) fn violations(&self, name: &str, value: &Value) -> Vec<Violation> {
        let faults = Walk::new(self).faults(&self.document["$defs"][name], value);
        Report::of(&faults)
    }

    fn validator(&self, schema: &Value, check: Check, source: impl FnOnce() -> Value) -> Option<Arc<Validator>> {
        let mut compiled = self.compiled.lock().unwrap_or_else(PoisonError::into_inner);
        compiled
            .entry((address(schema), check))
            .or_insert_with(|| options().build(&source()).ok().map(Arc::new))
            .clone()
    }

    fn own_faults(&self, schema: &Value, value: &Value) -> Vec<Fault> {
        let Some(validator) = self.validator(schema, Check::OwnKeywords, || own_keywords(schema)) else {
            return Vec::new();
        };
        validator.iter_errors(value).map(|error| Fault::Message(message(&error))).collect()
    }

    /// The schemas that `properties` and `patternProperties` have for a member.
    fn member_schemas<'a>(&self, schema: &'a Value, name: &str) -> Vec<&'a Value> {
        let matching = entries(schema, "patternProperties").filter(|(pattern, member)| {
            let validator = self.validator(member, Check::Pattern, || json!({ "pattern": pattern }));
            validator.is_some_and(|validator| validator.is_valid(&name.into()))
        });
        schema["properties"].get(name).into_iter().chain(matching.map(|(_, member)| member)).collect()
    }

    /// The schemas that a value must fit together with this one, whatever it is.
    fn fixed_parts<'a>(&'a self, schema: &'a Value) -> impl Iterator<Item = &'a Value> {
        let target = schema["$ref"].as_str().and_then(|reference| reference.strip_prefix("#/$defs/"));
        target.map(|name| &self.document["$defs"][name]).into_iter().chain(list(schema, "allOf"))
    }

    /// Those and the others that are known to apply without looking into the value.
    fn parts_at_sight<'a>(&'a self, schema: &'a Value, value: &Value) -> Vec<&'a Value> {
        self.fixed_parts(schema).chain(schema.get("else").filter(|_| !has_type(&schema["if"], value))).collect()
    }

    /// Whether the value is of another kind than the schema wants, or has another tag. It then does not fit.
    fn rules_out(&self, schema: &Value, value: &Value, known: &mut HashMap<Address, bool>) -> bool {
        if let Some(answer) = known.get(&address(schema)) {
            return *answer;
        }
        let is_other_tag = |(name, member)| value.get(name).is_some_and(|tag| self.is_other_constant(member, tag));
        let answer = !has_type(schema, value)
            || entries(schema, "properties").any(is_other_tag)
            || self.parts_at_sight(schema, value).into_iter().any(|part| self.rules_out(part, value, known))
            || [list(schema, "anyOf"), list(schema, "oneOf")]
                .into_iter()
                .any(|union| !union.is_empty() && union.iter().all(|each| self.rules_out(each, value, known)));
        known.insert(address(schema), answer);
        answer
    }

    fn is_other_constant(&self, schema: &Value, value: &Value) -> bool {
        let may_equal = |constant: &Value| match (constant, value) {
            (Value::Number(constant), Value::Number(number)) => constant.as_f64() == number.as_f64(),
            _ => (is_container(constant) && is_container(value)) || constant == value,
        };
        reach(schema, |each| self.parts_at_sight(each, value)).into_iter().any(|each| {
            each.get("const").is_some_and(|constant| !may_equal(constant))
                || each["enum"].as_array().is_some_and(|constants| !constants.iter().any(may_equal))
        })
    }
}

/// Something that is wrong with a value.
enum Fault {
    Message(String),
    /// The faults that another schema finds in the same value.
    Also(Rc<[Fault]>),
    Member(String, Vec<Fault>),
    Item(usize, Vec<Fault>),
}

/// One pass over a value.
struct Walk<'a> {
    schemas: &'a Explainer,
    /// By schema and value.
    known: HashMap<(Address, Address), Rc<[Fault]>>,
}

impl<'a> Walk<'a> {
    fn new(schemas: &'a Explainer) -> Self {
        Self { schemas, known: HashMap::new() }
    }

    fn faults(&mut self, schema: &'a Value, value: &Value) -> Vec<Fault> {
        let mut faults = self.schemas.own_faults(schema, value);
        for part in self.parts(schema, value) {
            let found = self.remembered(part, value);
            faults.extend((!found.is_empty()).then_some(Fault::Also(found)));
        }
        if let Some(not) = schema.get("not").filter(|not| self.fits(not, value)) {
            faults.push(Fault::Message(format!("{not} is not allowed for {}", shown(value))));
        }
        faults.extend(["anyOf", "oneOf"].into_iter().filter_map(|keyword| self.union(schema, keyword, value)));
        match value {
            Value::Object(members) => self.members(schema, value, members, &mut faults),
            Value::Array(items) => self.items(schema, value, items, &mut faults),
            _ => {}
        }
        faults
    }

    fn remembered(&mut self, schema: &'a Value, value: &Value) -> Rc<[Fault]> {
        let key = (address(schema), address(value));
        if let Some(faults) = self.known.get(&key) {
            return faults.clone();
        }
        let faults: Rc<[Fault]> = self.faults(schema, value).into();
        self.known.insert(key, faults.clone());
        faults
    }

    fn fits(&mut self, schema: &'a Value, value: &Value) -> bool {
        self.remembered(schema, value).is_empty()
    }

    /// The other schemas that the value must fit too.
    fn parts(&mut self, schema: &'a Value, value: &Value) -> Vec<&'a Value> {
        let branch = schema.get("if").and_then(|test| schema.get(if self.fits(test, value) { "then" } else { "else" }));
        let dependent = entries(schema, "dependentSchemas").filter(|(name, _)| value.get(name).is_some());
        self.schemas.fixed_parts(schema).chain(branch).chain(dependent.map(|(_, part)| part)).collect()
    }

    fn union(&mut self, schema: &'a Value, keyword: &str, value: &Value) -> Option<Fault> {
        let (alternatives, mut known) = (schema.get(keyword)?.as_array()?, HashMap::new());
        let meant: Vec<_> =
            alternatives.iter().filter(|each| !self.schemas.rules_out(each, value, &mut known)).collect();
        let enough = if keyword == "anyOf" { 1 } else { 2 };
        let verdict = match (meant.iter().filter(|each| self.fits(each, value)).take(enough).count(), &meant[..]) {
            (1, _) => return None,
            // When a value fits no alternative but was plainly meant for one, that one's faults are the news.
            (0, [only]) => return Some(Fault::Also(self.remembered(only, value))),
            (0, _) => "is not valid under any",
            _ => "is valid under more than one",
        };
        Some(Fault::Message(format!("{} {verdict} of the schemas listed in the '{keyword}' keyword", shown(value))))
    }

    fn members(&mut self, schema: &'a Value, value: &Value, members: &Map<String, Value>, faults: &mut Vec<Fault>) {
        let evaluators = self.evaluators(schema, "unevaluatedProperties", value);
        let mut unexpected = Vec::new();
        for (name, member) in members {
            let mut schemas = self.schemas.member_schemas(schema, name);
            // `false` is among the schema's own keywords.
            let additional = schema.get("additionalProperties").filter(|additional| *additional != false);
            schemas.extend(additional.filter(|_| schemas.is_empty()));
            for each in schemas {
                let found = self.faults(each, member);
                faults.extend((!found.is_empty()).then(|| Fault::Member(name.clone(), found)));
            }
            if let Some(names) = schema.get("propertyNames") {
                // Another walk, since the name's address is used again.
                faults.extend(Walk::new(self.schemas).faults(names, &name.as_str().into()));
            }
            let evaluates = |each: &&Value| {
                each.get("additionalProperties").is_some() || !self.schemas.member_schemas(each, name).is_empty()
            };
            let is_left = evaluators.as_ref().is_some_and(|all| !all.iter().any(evaluates));
            if is_left && !self.fits(&schema["unevaluatedProperties"], member) {
                unexpected.push(format!("'{name}'"));
            }
        }
        faults.extend(unevaluated("properties", &unexpected));
    }

    fn items(&mut self, schema: &'a Value, value: &Value, items: &[Value], faults: &mut Vec<Fault>) {
        let item_schema =
            |schema: &'a Value, index: usize| list(schema, "prefixItems").get(index).or(schema.get("items"));
        let evaluators = self.evaluators(schema, "unevaluatedItems", value);
        let mut unexpected = Vec::new();
        for (index, item) in items.iter().enumerate() {
            let found = item_schema(schema, index).map(|each| self.faults(each, item)).unwrap_or_default();
            faults.extend((!found.is_empty()).then_some(Fault::Item(index, found)));
            let evaluates = |each: &&'a Value| {
                item_schema(each, index).is_some() || each.get("contains").is_some_and(|some| self.fits(some, item))
            };
            let is_left = evaluators.as_ref().is_some_and(|all| !all.iter().any(evaluates));
            if is_left && !self.fits(&schema["unevaluatedItems"], item) {
                unexpected.push(format!("item {index}"));
            }
        }
        faults.extend(unevaluated("items", &unexpected));

        let Some(contains) = schema.get("contains") else { return };
        let count = items.iter().filter(|item| self.fits(contains, item)).count() as f64;
        let (min, max) = (schema["minContains"].as_f64().unwrap_or(1.0), schema["maxContains"].as_f64());
        let broken =
            (count < min).then_some(("at least", min)).or(max.filter(|max| count > *max).map(|max| ("at most", max)));
        faults.extend(broken.map(|(side, bound)| {
            Fault::Message(format!(
                "{count} of the items are valid under the 'contains' schema, and {side} {bound} must be"
            ))
        }));
    }

    /// The schemas whose keywords take members or items away from `keyword`. None if it is left nothing.
    fn evaluators(&mut self, schema: &'a Value, keyword: &str, value: &Value) -> Option<Vec<&'a Value>> {
        schema.get(keyword)?;
        let all = reach(schema, |each| {
            let mut parts = self.parts(each, value);
            let optional = list(each, "anyOf").iter().chain(list(each, "oneOf")).chain(each.get("if"));
            parts.extend(optional.filter(|other| self.fits(other, value)));
            parts
        });
        all[1..].iter().all(|each| each.get(keyword).is_none()).then_some(all)
    }
}

fn unevaluated(what: &str, unexpected: &[String]) -> Option<Fault> {
    let verb = if unexpected.len() == 1 { "was" } else { "were" };
    let message = || format!("Unevaluated {what} are not allowed ({} {verb} unexpected)", unexpected.join(", "));
    (!unexpected.is_empty()).then(|| Fault::Message(message()))
}

/// Gives each fault its path.
struct Report {
    violations: Vec<Violation>,
    seen: HashSet<*const Fault>,
    size: usize,
}

impl Report {
    fn of(faults: &[Fault]) -> Vec<Violation> {
        let mut report = Self { violations: Vec::new(), seen: HashSet::new(), size: 0 };
        report.add(faults, &Location::new());
        report.violations
    }

    fn add(&mut self, faults: &[Fault], path: &Location) {
        for fault in faults {
            match fault {
                _ if self.size > MAX_REPORT => return self.push("", "there are more violations than can be listed"),
                Fault::Message(message) => self.push(path.as_str(), message),
                Fault::Also(faults) if self.seen.insert(faults.as_ptr()) => self.add(faults, path),
                Fault::Also(_) => {}
                Fault::Member(name, faults) => self.add(faults, &path.join(name)),
                Fault::Item(index, faults) => self.add(faults, &path.join(*index)),
            }
        }
    }

    fn push(&mut self, path: &str, message: &str) {
        self.size += path.len() + message.len();
        self.violations.push(Violation { path: path.to_owned(), message: message.to_owned() });
    }
}

/// A schema without its subschemas. A closed object keeps the names that it allows.
fn own_keywords(schema: &Value) -> Value {
    let Some(keywords) = schema.as_object() else { return schema.clone() };
    let own = keywords.iter().filter(|(keyword, _)| !APPLICATORS.split(' ').any(|each| each == *keyword));
    let mut own: Value = own.map(|(keyword, value)| (keyword, value.clone())).collect();
    if schema["additionalProperties"] == false {
        own["additionalProperties"] = false.into();
        for keyword in ["properties", "patternProperties"] {
            own[keyword] = entries(schema, keyword).map(|(name, _)| (name, true)).collect();
        }
    }
    own
}

/// A schema, then all that `next` leads to from it, each once.
fn reach<'a>(first: &'a Value, mut next: impl FnMut(&'a Value) -> Vec<&'a Value>) -> Vec<&'a Value> {
    let (mut all, mut seen, mut index) = (vec![first], HashSet::new(), 0);
    while let Some(schema) = all.get(index) {
        all.extend(next(schema).into_iter().filter(|each| seen.insert(address(each))));
        index += 1;
    }
    all
}

fn list<'a>(schema: &'a Value, keyword: &str) -> &'a [Value] {
    schema[keyword].as_array().map_or(&[], Vec::as_slice)
}

fn entries<'a>(schema: &'a Value, keyword: &str) -> impl Iterator<Item = (&'a String, &'a Value)> + use<'a> {
    schema[keyword].as_object().into_iter().flatten()
}

fn has_type(schema: &Value, value: &Value) -> bool {
    let is_actual = |name: &Value| match value {
        Value::Null => name == "null",
        Value::Bool(_) => name == "boolean",
        Value::Number(number) => {
            name == "number" || (name == "integer" && number.as_f64().is_none_or(|it| it.fract() == 0.0))
        }
        Value::String(_) => name == "string",
        Value::Array(_) => name == "array",
        Value::Object(_) => name == "object",
    };
    schema.get("type").is_none_or(|names| is_actual(names) || list(schema, "type").iter().any(is_actual))
}

fn is_container(value: &Value) -> bool {
    value.is_object() || value.is_array()
}

/// An object or a list is not printed: it may be the whole document.
fn shown(value: &Value) -> String {
    if is_container(value) { "the value".to_owned() } else { value.to_string() }
}

fn message(error: &ValidationError<'_>) -> String {
    if is_container(error.instance()) { error.masked_with("the value").to_string() } else { error.to_string() }
}
