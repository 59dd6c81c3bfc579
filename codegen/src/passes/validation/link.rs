//! Gives each schema that a type or a reference names a rule of its own.

use std::collections::{BTreeMap, HashMap, VecDeque};

use referencing::{Error, Registry};
use serde_json::{Value, json};

use super::{
    keywords,
    names::{self, Names},
    place::{Place, Places, Scope},
};
use crate::{
    diagnostic::Diagnostics,
    kubernetes,
    model::{RULE_PREFIX, SchemaDocument},
    source::Origin,
};

/// A schema is linked once for each dynamic scope that reaches it. This bounds those copies.
const MAX_COPIES: usize = 20_000;

/// Tells one schema of the registry from another that is spelled the same.
type Address = *const Value;

struct Pending<'r> {
    name: String,
    place: Place<'r>,
    /// The schema that stands in for it, if it is known by name.
    known: Option<Value>,
    origin: Origin,
}

pub struct Linker<'r, 'd> {
    pub assert_formats: bool,
    places: Places<'r>,
    names: Names,
    /// What the schemas that have rules are called, in each scope that has reached them.
    rules: HashMap<Address, BTreeMap<Scope, String>>,
    copies: usize,
    pending: VecDeque<Pending<'r>>,
    /// The type that led to the rule being linked.
    origin: Origin,
    diagnostics: &'d mut Diagnostics,
}

impl<'r, 'd> Linker<'r, 'd> {
    pub fn new(
        registry: &'r Registry<'r>,
        documents: &'r BTreeMap<String, SchemaDocument>,
        assert_formats: bool,
        diagnostics: &'d mut Diagnostics,
    ) -> Self {
        Self {
            assert_formats,
            places: Places::new(registry, documents),
            names: Names::default(),
            rules: HashMap::new(),
            copies: 0,
            pending: VecDeque::new(),
            origin: Origin::default(),
            diagnostics,
        }
    }

    /// Asks for a rule for the schema at `uri`, and returns its name.
    pub fn root(&mut self, uri: &str, wanted: &str, origin: &Origin) -> Option<String> {
        self.origin = origin.clone();
        let place = self.places.start(uri);
        let place = self.found(place)?;
        Some(self.rule(place, wanted, uri))
    }

    /// Links every rule that was asked for, and those that they reach.
    pub fn finish(mut self) -> BTreeMap<String, Value> {
        let (mut rules, mut lenient) = (BTreeMap::new(), Vec::new());
        while let Some(Pending { name, place, known, origin }) = self.pending.pop_front() {
            self.origin = origin;
            if self.copies > MAX_COPIES {
                let message = format!("its dynamic references need more than {MAX_COPIES} copies of schemas");
                self.diagnostics.error(&self.origin, message, "replace some `$dynamicRef`s with `$ref`s");
                break;
            }
            lenient.extend(place.kubernetes.then(|| name.clone()));
            rules.insert(name, known.unwrap_or_else(|| keywords::lower(&mut self, &place)));
        }
        kubernetes::rules::allow_nulls(&mut rules, &lenient);
        rules
    }

    /// A schema inside another: a reference if it has a rule of its own, or else written out.
    pub fn subschema(&mut self, parent: &Place<'r>, schema: &'r Value) -> Value {
        let place = self.places.child(parent, schema);
        let Some(place) = self.found(place) else { return Value::Bool(true) };
        match self.rules.get(&std::ptr::from_ref(schema)).and_then(|names| names.values().next()).cloned() {
            Some(name) => json!({ "$ref": format!("{RULE_PREFIX}{}", self.rule(place, &name, &name)) }),
            None => keywords::lower(self, &place),
        }
    }

    /// The linked spelling of a reference of any kind.
    pub fn reference(&mut self, from: &Place<'r>, keyword: &str, reference: &str) -> Option<Value> {
        let place = self.places.follow(from, keyword, reference);
        let place = self.found(place)?;
        let base = place.base();
        let name = self.rule(place, &names::for_reference(&base, reference), &format!("{base} {reference}"));
        Some(format!("{RULE_PREFIX}{name}").into())
    }

    pub fn warn(&mut self, message: String, help: &str) {
        self.diagnostics.warning(&self.origin, message, help);
    }

    fn rule(&mut self, place: Place<'r>, wanted: &str, identity: &str) -> String {
        let scopes = self.rules.entry(std::ptr::from_ref(place.schema)).or_default();
        if let Some(name) = scopes.get(&place.scope) {
            return name.clone();
        }
        self.copies += usize::from(!scopes.is_empty());
        let name = self.names.claim(wanted, &format!("{identity} {:?}", place.scope));
        scopes.insert(place.scope.clone(), name.clone());
        let known = wanted.rsplit(['#', '/']).next().and_then(kubernetes::rules::builtin);
        self.pending.push_back(Pending { name: name.clone(), place, known, origin: self.origin.clone() });
        name
    }

    fn found(&mut self, place: Result<Place<'r>, Error>) -> Option<Place<'r>> {
        let report = |error| {
            let message = format!("`validate` cannot resolve a reference under this schema: {error}");
            self.diagnostics.error(&self.origin, message, "correct the reference");
        };
        place.map_err(report).ok()
    }
}
