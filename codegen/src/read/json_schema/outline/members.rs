//! Gathers the members of an object from all the schemas that describe it.

use std::{
    cmp::Reverse,
    collections::{HashMap, HashSet},
    rc::Rc,
};

use indexmap::{IndexMap, IndexSet};

use crate::read::json_schema::{
    form::{ChoiceId, Form, Forms, Leaf, LeafShape, Parts, Term},
    graph::{Graph, NodeId},
    name_patterns::{Patterns, names_in},
    one_way::is_one_way,
};

/// The members that every branch of a choice declares or refuses. `None` is all of them.
type Coverage<'g> = Option<HashSet<&'g str>>;

/// The members of an object, gathered from all its schemas.
pub struct Members {
    pub named: IndexMap<String, Member>,
    /// The types of the members that have no name: one for each pattern, then one with no pattern for all the others.
    pub rests: Vec<(Option<String>, Term)>,
    /// No member is accepted but the named ones and those that match a pattern.
    pub is_closed: bool,
    /// A member is both required and refused.
    pub is_impossible: bool,
    /// The most specific of its schemas that a discriminator chooses.
    pub variant: Option<NodeId>,
}

pub struct Member {
    pub term: Term,
    /// It may accept less than the term does: a constant, say, where the term is any number.
    pub form: Rc<Form>,
    pub is_required: bool,
    /// The schemas that describe it by name, the most general first.
    pub declarations: Vec<NodeId>,
}

/// A member's schema under `properties`, and the schema that holds it there.
type Declarations<'g> = IndexMap<&'g str, Vec<(NodeId, NodeId)>>;

/// The members of each object that has been asked about.
pub struct MemberTable<'g> {
    graph: &'g Graph,
    known: HashMap<Parts, Rc<Members>>,
    /// By the id of the choice.
    coverage: Vec<Coverage<'g>>,
    patterns: Patterns,
}

impl<'g> MemberTable<'g> {
    pub fn new(graph: &'g Graph) -> Self {
        Self { graph, known: HashMap::new(), coverage: Vec::new(), patterns: Patterns::default() }
    }

    pub fn of(&mut self, forms: &mut Forms<'g>, parts: &Parts) -> Rc<Members> {
        if let Some(known) = self.known.get(parts) {
            return known.clone();
        }
        let members = Rc::new(self.gather(forms, parts));
        self.known.insert(parts.clone(), members.clone());
        members
    }

    fn gather(&mut self, forms: &mut Forms<'g>, parts: &Parts) -> Members {
        let graph = self.graph;
        let folded = Parts { schemas: Vec::new(), choices: parts.choices.clone() };
        parts.choices.iter().for_each(|choice| self.cover_up_to(forms, *choice));
        let covered = self.coverage_of(forms, &folded);
        let optional_parts = forms.schemas_under(&[Leaf::new(LeafShape::Object(folded))]);
        let (always, sometimes) = (self.declarations(&parts.schemas), self.declarations(&optional_parts));
        let required = self.required(forms, parts);
        let has_rest = |part: &&NodeId| graph[**part].has(&["additionalProperties", "patternProperties"]);
        let with_rest: Vec<NodeId> = parts.schemas.iter().filter(has_rest).copied().collect();
        let is_sealed = parts.schemas.iter().any(|part| forms.is_never(graph[*part].one("unevaluatedProperties")))
            && with_rest.is_empty()
            && !optional_parts.iter().any(|part| has_rest(&part) || graph[*part].has(&["unevaluatedProperties"]));

        let mut named = IndexMap::new();
        let names: IndexSet<&str> = always.keys().chain(sometimes.keys()).chain(&required).copied().collect();
        for name in names {
            let (always, sometimes) = (always.get(name).map_or(&[][..], Vec::as_slice), sometimes.get(name));
            let (mut term, mut form) = self.described(forms, name, always, &with_rest);
            let mut declarations: Vec<NodeId> = always.iter().map(|(schema, _)| *schema).collect();
            if let Some(sometimes) = sometimes.filter(|_| form.is_vague()) {
                // Where no alternative that declares it applies, the member may be anything.
                let is_covered =
                    (is_sealed && always.is_empty()) || covered.as_ref().is_none_or(|names| names.contains(name));
                let schemas = sometimes.iter().map(|(schema, _)| Term::from(*schema));
                let either = forms.any_of(schemas.chain((!is_covered).then_some(forms.anything)));
                (term, form) = forms.all_of([term, either]);
                declarations.splice(0..0, sometimes.iter().rev().map(|(schema, _)| *schema));
            }
            let may_be_absent = || {
                graph.options.level.one_way_members_are_optional
                    && declarations.iter().any(|each| is_one_way(graph, *each))
            };
            let is_required = required.contains(name) && !may_be_absent();
            named.insert(name.to_owned(), Member { term, form, is_required, declarations });
        }
        let is_impossible = named.values().any(|member| member.is_required && member.form.is_never());
        let (rests, is_closed) = self.rests(forms, parts, &with_rest);
        let variant = parts.schemas.iter().rev().copied().find(|part| graph[*part].is_variant);
        Members { named, rests, is_closed: is_closed || is_sealed, is_impossible, variant }
    }

    fn declarations(&self, schemas: &[NodeId]) -> Declarations<'g> {
        let mut declarations = Declarations::new();
        for &part in schemas {
            let node = &self.graph[part];
            let spelled = node.spelled_out.iter().map(|(name, schema)| (name.as_str(), *schema));
            for (name, schema) in node.entries("properties").chain(spelled) {
                declarations.entry(name).or_default().push((schema, part));
            }
        }
        declarations
    }

    /// The members that are required outright, or by every branch of some choice.
    fn required(&self, forms: &Forms<'g>, parts: &Parts) -> IndexSet<&'g str> {
        let graph = self.graph;
        let outright = |parts: &Parts| parts.schemas.iter().flat_map(|part| graph[*part].strings("required")).collect();
        let mut required: IndexSet<&str> = outright(parts);
        for choice in parts.choices.iter().map(|choice| forms.choice_at(*choice)) {
            let each = choice.branches.iter().filter_map(|branch| branch.shape.parts()).map(outright);
            required.extend(each.reduce(|one: IndexSet<&str>, other| &one & &other).unwrap_or_default());
        }
        required
    }

    /// What the schemas that always apply say about one member.
    fn described(
        &mut self,
        forms: &mut Forms<'g>,
        name: &str,
        declarations: &[(NodeId, NodeId)],
        with_rest: &[NodeId],
    ) -> (Term, Rc<Form>) {
        let graph = self.graph;
        // Of equal declarations, the one in the largest schema is most likely part of a named type.
        let mut declarations = declarations.to_vec();
        declarations.sort_by_key(|(_, part)| Reverse(graph[*part].map("properties").map(IndexMap::len)));
        let mut schemas: Vec<NodeId> = declarations.iter().map(|(schema, _)| *schema).collect();
        for &part in with_rest {
            let patterns =
                graph[part].entries("patternProperties").filter(|(pattern, _)| self.patterns.matches(pattern, name));
            let matching: Vec<NodeId> = patterns.map(|(_, schema)| schema).collect();
            let is_additional = matching.is_empty() && !declarations.iter().any(|(_, holder)| *holder == part);
            // A member that a base's `additionalProperties: false` refuses is still meant to be there.
            let additional = graph[part]
                .one("additionalProperties")
                .filter(|schema| is_additional && !forms.is_never(Some(*schema)));
            schemas.extend(matching.into_iter().chain(additional));
        }
        forms.all_of(schemas.into_iter().map(Term::from))
    }

    /// Works out what each choice up to `last` covers. A choice holds only earlier ones.
    fn cover_up_to(&mut self, forms: &Forms<'g>, last: ChoiceId) {
        for id in self.coverage.len()..=last.0 {
            let choice = forms.choice_at(ChoiceId(id));
            let branches = choice.branches.iter().filter_map(|branch| branch.shape.parts());
            let each = branches.filter_map(|parts| self.coverage_of(forms, parts));
            self.coverage.push(each.reduce(|one, other| &one & &other));
        }
    }

    fn coverage_of(&self, forms: &Forms<'g>, parts: &Parts) -> Coverage<'g> {
        let mut names = HashSet::new();
        for part in parts.schemas.iter().map(|part| &self.graph[*part]) {
            if forms.is_never(part.one("additionalProperties")) && !part.has(&["patternProperties"]) {
                return None;
            }
            names.extend(part.entries("properties").map(|(name, _)| name));
        }
        for choice in &parts.choices {
            names.extend(self.coverage[choice.0].as_ref()?);
        }
        Some(names)
    }

    /// Gives [`Members::rests`], and whether any other members are refused.
    fn rests(&self, forms: &mut Forms<'g>, parts: &Parts, with_rest: &[NodeId]) -> (Vec<(Option<String>, Term)>, bool) {
        let graph = self.graph;
        let mut patterns: IndexMap<&str, Vec<Term>> = IndexMap::new();
        for (pattern, schema) in with_rest.iter().flat_map(|part| graph[*part].entries("patternProperties")) {
            if names_in(pattern).is_none() {
                patterns.entry(pattern).or_default().push(schema.into());
            }
        }
        let mut additional: Vec<NodeId> =
            with_rest.iter().filter_map(|part| graph[*part].one("additionalProperties")).collect();
        if additional.is_empty() {
            additional.extend(forms.unevaluated(parts, &LeafShape::Object(Parts::default()), "unevaluatedProperties"));
        }
        let mut rests = Vec::new();
        for (pattern, terms) in patterns {
            let (term, form) = forms.all_of(terms);
            rests.extend((!form.is_never()).then(|| (Some(pattern.to_owned()), term)));
        }
        let is_open = parts.schemas.iter().any(|part| graph[*part].is_open)
            || (graph.options.level.open_records && !additional.is_empty());
        let (term, form) = forms.all_of(additional.into_iter().map(Term::from));
        if form.core().next().is_some() || (!form.is_never() && is_open) {
            rests.push((None, term));
        }
        (rests, form.is_never())
    }
}
