//! Objects and arrays: records, maps, tuples and lists.

use std::{collections::HashSet, rc::Rc};

use serde_json::Value;

use super::{
    Identity, Lowerer,
    members::{Member, Members},
    site::{Site, is_name},
};
use crate::{
    model::{self, Field, JsonRules, Kind, Presence, Record, Rest, Scalar, Type},
    read::json_schema::{
        form::{Leaf, Parts, Shape, Term},
        graph::NodeId,
    },
};

const ORDINALS: [&str; 10] =
    ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth", "tenth"];

/// Patterns that every name matches.
const MATCH_ALL: [&str; 5] = ["", ".*", "^", "^.*", ".*$"];

/// What an object or an array comes to.
pub enum Layout {
    Map(Term),
    List(Term),
    Record(Rc<Members>),
    /// The leading positions, and the rest.
    Tuple(Vec<Term>, Term),
}

impl Lowerer<'_> {
    /// `is_message` keeps an object with no members a record, which is how Kubernetes means it.
    pub(super) fn object_layout(&mut self, parts: &Parts, is_message: bool) -> Layout {
        let members = self.members(parts);
        if members.named.values().any(|member| !member.form.is_never()) {
            return Layout::Record(members);
        }
        let takes_all = |pattern: &str| members.is_closed || MATCH_ALL.contains(&pattern);
        match &members.rests[..] {
            [] if !members.is_closed && !is_message => Layout::Map(self.forms.anything),
            [(pattern, term)] if pattern.as_deref().is_none_or(takes_all) => Layout::Map(*term),
            _ => Layout::Record(members),
        }
    }

    pub(super) fn array_layout(&mut self, parts: &Parts) -> Layout {
        let atoms: Vec<_> = parts.atoms.iter().map(|atom| &self.graph[*atom]).collect();
        let length = atoms.iter().map(|atom| atom.list("prefixItems").len()).max().unwrap_or_default();
        let mut at = |index: usize| {
            let schemas =
                atoms.iter().filter_map(|atom| atom.list("prefixItems").get(index).copied().or(atom.one("items")));
            self.forms.all_of(schemas.map(Term::from)).0
        };
        let positions: Vec<Term> = (0..length).map(&mut at).collect();
        let mut rest = at(length);
        if !atoms.iter().any(|atom| atom.has(&["contains", "items"])) {
            rest =
                self.unevaluated(parts, &Shape::Array(Parts::default()), "unevaluatedItems").map_or(rest, Term::from);
        }
        // Positions that are all like the rest, as in "one or more strings", are a list.
        let is_like_rest = |term: &Term| self.forms.of(*term).is_same_type(self.forms.of(rest));
        if positions.iter().all(is_like_rest) { Layout::List(rest) } else { Layout::Tuple(positions, rest) }
    }

    /// What tells a record from every other. Schemas that add only constraints to one share it.
    pub(super) fn record_identity(&self, members: &Members, parts: &Parts, site: &Site) -> Identity {
        let fields = members.named.iter().filter(|(_, member)| !member.form.is_never());
        let mut fields: Vec<_> = fields.map(|(name, member)| (name.clone(), member.is_required, member.term)).collect();
        fields.sort();
        let is_generic = fields.iter().all(|(.., term)| *term == self.forms.anything) && members.rests.is_empty();
        let anchor = is_generic.then(|| parts.atoms.first().copied().unwrap_or(site.node));
        Identity::Record(fields, members.rests.clone(), anchor)
    }

    pub(super) fn record(&mut self, members: &Members, site: &Site) -> Kind {
        let named = members.named.iter().filter(|(_, member)| !member.form.is_never());
        let fields = named.map(|(name, member)| self.field(name, member, site)).collect();
        let rest =
            members.rests.iter().map(|(pattern, term)| self.rest(pattern.clone(), *term, "value", site)).collect();
        Kind::Record(Record { json: self.json_rules(site), fields, rest, ..Record::default() })
    }

    pub(super) fn tuple(&mut self, positions: &[Term], rest: Term, site: &Site) -> Kind {
        let mut taken = HashSet::new();
        let mut fields = Vec::new();
        for (index, &term) in positions.iter().enumerate() {
            let schema = self.forms.source(term);
            let title =
                self.graph[schema].notes.title.clone().filter(|title| is_name(title) && taken.insert(title.clone()));
            let name = title.unwrap_or_else(|| {
                ORDINALS.get(index).map_or_else(|| format!("item {}", index + 1), |&name| name.into())
            });
            let member =
                Member { term, form: self.forms.of(term).clone(), is_required: false, declarations: vec![schema] };
            fields.push(self.field(&name, &member, site));
        }
        let rest = vec![self.rest(None, rest, "item", site)];
        Kind::Record(Record { shape: model::Shape::Tuple, json: JsonRules::PLAIN, fields, rest, ..Record::default() })
    }

    fn field(&mut self, name: &str, member: &Member, site: &Site) -> Field {
        let graph = self.graph;
        let ty = self.type_of(member.term, |node| site.member(name, node));
        let presence = if member.is_required { Presence::Required } else { Presence::Optional };
        let notes = || member.declarations.iter().rev().map(|schema| &graph[*schema].notes);
        let origin = graph.origin(member.declarations.last().copied().unwrap_or(site.node));
        Field {
            doc: notes().find_map(|notes| notes.doc()).unwrap_or_default().to_owned(),
            deprecated: notes().any(|notes| notes.deprecated),
            default: member.declarations.iter().rev().find_map(|schema| self.default_of(*schema)).cloned(),
            ..Field::new(name, ty, presence, origin)
        }
    }

    /// A schema's default, or that of the definition that it refers to.
    fn default_of(&self, schema: NodeId) -> Option<&Value> {
        let chain = std::iter::successors(Some(schema), |schema| self.graph[*schema].bases().next());
        chain.take(crate::source::MAX_DEPTH).find_map(|schema| self.graph[schema].notes.default.as_ref())
    }

    fn rest(&mut self, pattern: Option<String>, term: Term, word: &str, site: &Site) -> Rest {
        let doc = self.graph[self.forms.source(term)].notes.doc().filter(|_| term != self.forms.anything);
        let step = if pattern.is_some() { "entry" } else { word };
        let ty = self.type_of(term, |node| site.member(step, node));
        Rest { pattern, ty, rust: String::new(), doc: doc.unwrap_or_default().to_owned() }
    }

    pub(super) fn map(&mut self, value: Term, parts: &Parts, site: &Site) -> Type {
        let atoms = || self.atoms_under(&[Leaf::new(Shape::Object(parts.clone()))]);
        if value == self.forms.anything
            && !parts.choices.is_empty()
            && atoms().iter().any(|atom| self.has_typed_rest(*atom))
        {
            self.diagnostics.warning(
                &self.graph.origin(site.node),
                "the values of this object have a type only under a condition, so they are left untyped",
                "describe them with `additionalProperties` beside the condition; `validate` checks them either way",
            );
        }
        Type::Map(Scalar::String, Box::new(self.type_of(value, |node| site.element("value", node))))
    }

    pub(super) fn list(&mut self, item: Term, site: &Site) -> Type {
        Type::List(Box::new(self.type_of(item, |node| site.element("item", node))))
    }

    fn json_rules(&self, site: &Site) -> JsonRules {
        if self.kubernetes[site.owner.0] { JsonRules::KUBERNETES } else { JsonRules::PLAIN }
    }
}
