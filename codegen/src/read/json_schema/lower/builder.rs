//! Walks the plans, and defines a type wherever one needs a name.

use std::collections::HashMap;

use super::{
    definitions::{Definitions, Identity},
    enums, fields,
    ids::Ids,
    pending::{Contents, Pending},
    site::Site,
    union::Draft,
};
use crate::{
    diagnostic::Diagnostics,
    kubernetes,
    model::{self, Alias, Field, JsonRules, Kind, Literals, Record, Rest, Scalar, Type, TypeId},
    read::json_schema::{
        form::{Constant, Leaf, Parts, Shape, Strings, Term},
        graph::{Graph, NodeId},
        plan::{Layout, Member, Members, Plan, Planner, Tuple},
    },
    source::MAX_DEPTH,
};

/// What a plan comes to: an existing type, or a new one that still needs a name.
enum Core {
    Type(Type),
    Union(Kind),
}

impl Core {
    fn into_kind(self) -> Kind {
        match self {
            Core::Type(ty) => Kind::Alias(Alias { ty, recursive: false }),
            Core::Union(kind) => kind,
        }
    }
}

/// The types of the terms that have no name of their own.
#[derive(Default)]
struct InlineTypes {
    finished: HashMap<Term, Type>,
    /// Those that are being made, each with the id that it got if it holds itself.
    unfinished: HashMap<Term, (Site, Option<TypeId>)>,
}

pub struct Builder<'a, 'g> {
    graph: &'g Graph,
    planner: &'a mut Planner<'g>,
    ids: &'a mut Ids<'g>,
    /// For each node, whether the Kubernetes JSON rules apply to it.
    kubernetes: &'a [bool],
    diagnostics: &'a mut Diagnostics,
    definitions: Definitions<'g>,
    pending: Pending,
    inline: InlineTypes,
    /// The variants of unions, each with the member that tags it.
    tagged: Vec<(TypeId, String)>,
}

impl<'a, 'g> Builder<'a, 'g> {
    pub fn new(
        graph: &'g Graph,
        planner: &'a mut Planner<'g>,
        ids: &'a mut Ids<'g>,
        kubernetes: &'a [bool],
        diagnostics: &'a mut Diagnostics,
    ) -> Self {
        let definitions = Definitions::new(graph, ids.named());
        let (pending, inline, tagged) = Default::default();
        Self { graph, planner, ids, kubernetes, diagnostics, definitions, pending, inline, tagged }
    }

    /// Defines the types of the named schemas, and every type inside them.
    pub fn run(mut self, named: impl Iterator<Item = NodeId>) -> (Definitions<'g>, Vec<(TypeId, String)>) {
        // Records and enums take their own names before a union that mentions them can name them.
        let (mut early, late): (Vec<NodeId>, Vec<NodeId>) = named.partition(|node| self.is_own_type(*node));
        // Of equal records, a definition gives the name, or else the operation that is written first.
        early.sort_by_key(|node| self.graph[*node].given.as_ref().map(|_| *node));
        early.into_iter().chain(late).for_each(|node| self.define_named(node));
        self.fill_records();
        (self.definitions, self.tagged)
    }

    /// Whether a named schema is a record, a tuple or an enum, which refers to no type until later.
    fn is_own_type(&mut self, node: NodeId) -> bool {
        let plan = self.planner.plan_of(node.into());
        let [only] = &plan.variants[..] else { return false };
        match &only.shape {
            Shape::Array(parts) => matches!(self.planner.array_layout(parts), Layout::Tuple(..)),
            Shape::Object(parts) => matches!(self.planner.object_layout(parts, false), Layout::Record(_)),
            _ => true,
        }
    }

    fn define_named(&mut self, node: NodeId) {
        let (id, site) = (self.ids.of(node), self.ids.site(node).clone());
        if let Some(builtin) = self.graph[node].key.as_deref().and_then(kubernetes::builtin) {
            return self.definitions.add(id, &site, Kind::Builtin(builtin));
        }
        let Some(body) = self.planner.forms.body(node).cloned() else { return };
        let plan = self.planner.plan(&body);
        let core = match self.named_like(body.same_as, &plan) {
            Some(named) => Core::Type(named),
            None => self.core(&plan, &site),
        };
        if !matches!(&core, Core::Type(Type::Named(made)) if *made == id) {
            self.definitions.add(id, &site, core.into_kind());
        }
    }

    fn fill_records(&mut self) {
        while let Some((slot, contents, site)) = self.pending.pop() {
            let record = match contents {
                Contents::Record(members) => self.record(&members, &site),
                Contents::Tuple(tuple) => self.tuple(&tuple, &site),
            };
            self.definitions.set_kind(slot, Kind::Record(record));
        }
    }

    /// The type of a place that holds a term. `site` says where new types go, given their schema.
    fn type_of(&mut self, term: Term, site: impl FnOnce(NodeId) -> Site) -> Type {
        let plan = self.planner.plan_of(term);
        let core = match self.named_like(self.planner.forms.of(term).same_as, &plan) {
            Some(named) => named,
            None if plan.variants.is_empty() => plan.fallback(),
            None => match self.inline.finished.get(&term) {
                Some(known) => known.clone(),
                None => {
                    let mut site = site(self.planner.forms.source(term));
                    site.has_own_text = self.planner.forms.is_written(term);
                    self.inline_type(term, &plan, site)
                }
            },
        };
        plan.wrap(core)
    }

    /// A named schema's type, if it serves for a plan with the same core.
    fn named_like(&mut self, named: Option<NodeId>, plan: &Plan) -> Option<Type> {
        let named = named?;
        plan.can_reuse(&self.planner.plan_of(named.into())).then(|| Type::Named(self.ids.of(named)))
    }

    fn inline_type(&mut self, term: Term, plan: &Plan, site: Site) -> Type {
        // A list that holds itself, with no record on the way, needs a name to do so.
        if let Some((outer, id)) = self.inline.unfinished.get(&term).cloned() {
            let id = id.unwrap_or_else(|| self.ids.claim(&outer));
            self.inline.unfinished.insert(term, (outer, Some(id.clone())));
            return Type::Named(id);
        }
        if self.inline.unfinished.len() > MAX_DEPTH {
            self.planner.forms.left_untyped.insert(site.node);
            return Type::Any;
        }
        self.inline.unfinished.insert(term, (site.clone(), None));
        let first_new = self.definitions.next_slot();
        let core = self.core(plan, &site);
        let ty = match (core, self.inline.unfinished.remove(&term).and_then(|(_, id)| id)) {
            (Core::Type(ty), None) => ty,
            (core, id) => {
                let id = id.unwrap_or_else(|| self.ids.claim(&site));
                self.definitions.add(id.clone(), &site, core.into_kind());
                Type::Named(id)
            }
        };
        if let Type::Named(id) = &ty
            && self.planner.forms.is_written(term)
        {
            self.definitions.set_source(id, first_new, site.node);
        }
        self.inline.finished.insert(term, ty.clone());
        ty
    }

    fn core(&mut self, plan: &Plan, site: &Site) -> Core {
        match &plan.variants[..] {
            [] => Core::Type(plan.fallback()),
            [only] if !plan.has_other => Core::Type(self.leaf_type(only, plan, site)),
            _ => {
                let draft = Draft::new(self.graph, self.planner, self.ids, plan);
                let (mut union, tagged) = draft.finish(site, |leaf, site| self.leaf_type(leaf, plan, site));
                self.tagged.extend(tagged);
                if union.variants.len() == 1 {
                    Core::Type(union.variants.remove(0).ty)
                } else {
                    Core::Union(Kind::Union(union))
                }
            }
        }
    }

    fn leaf_type(&mut self, leaf: &Leaf, plan: &Plan, site: &Site) -> Type {
        let has_others = matches!(&leaf.shape, Shape::Number(number) if number.has_others);
        if let Some(named) = leaf.named.filter(|_| !has_others) {
            let own = self.planner.plan_of(named.into());
            if leaf.stays_whole || (own.variants.len() == 1 && !own.has_other) {
                return Type::Named(self.ids.of(named));
            }
        }
        match &leaf.shape {
            Shape::Null => Type::Null,
            Shape::Bool(constants) if let Some(listed) = constants.boolean_enum() => {
                self.constants(Literals::Boolean, listed, site)
            }
            Shape::Number(number) if let Some(listed) = number.integer_enum() => {
                self.constants(Literals::Integer, listed, site)
            }
            Shape::Bool(_) => Type::Scalar(Scalar::Bool),
            Shape::Number(number) if !number.is_integer || (has_others && !plan.has_other) => {
                Type::Scalar(Scalar::Double)
            }
            Shape::Number(number) => {
                let plain = if self.kubernetes[site.owner.0] { Scalar::Int64 } else { Scalar::Integer };
                Type::Scalar(number.width.unwrap_or(plain))
            }
            Shape::String(strings) if strings.values.is_empty() => {
                Type::Scalar(if strings.is_time { Scalar::DateTime } else { Scalar::String })
            }
            Shape::String(strings) => Type::Named(self.enumeration(strings, site)),
            Shape::Builtin(builtin) => Type::Named(self.definitions.builtin(*builtin, site)),
            Shape::Array(parts) => {
                let layout = self.planner.array_layout(parts);
                self.container(layout, parts, site)
            }
            Shape::Object(parts) => {
                let layout = self.planner.object_layout(parts, site.is_kubernetes_definition());
                self.container(layout, parts, site)
            }
        }
    }

    fn container(&mut self, layout: Layout, parts: &Parts, site: &Site) -> Type {
        let (identity, contents) = match layout {
            Layout::Map(value) => return self.map(value, parts, site),
            Layout::List(item) => return Type::List(Box::new(self.type_of(item, |node| site.element("item", node)))),
            Layout::Record(members) => {
                (Identity::of_record(&self.planner.forms, &members, parts, site), Contents::Record(members))
            }
            Layout::Tuple(tuple) => (Identity::Tuple(tuple.clone()), Contents::Tuple(tuple)),
        };
        Type::Named(self.once(identity, site, |builder| {
            builder.pending.push(builder.graph, parts, builder.definitions.next_slot(), contents, site.clone());
            Kind::Record(Record::default())
        }))
    }

    fn map(&mut self, value: Term, parts: &Parts, site: &Site) -> Type {
        let schemas = || self.planner.forms.schemas_under(&[Leaf::new(Shape::Object(parts.clone()))]);
        if value == self.planner.forms.anything
            && !parts.choices.is_empty()
            && schemas().iter().any(|part| self.planner.forms.has_typed_rest(*part))
        {
            self.diagnostics.warning(
                &self.graph.origin(site.node),
                "the values of this object have a type only under a condition, so they are left untyped",
                "describe them with `additionalProperties` beside the condition; `validate` checks them either way",
            );
        }
        Type::Map(Scalar::String, Box::new(self.type_of(value, |node| site.element("value", node))))
    }

    fn record(&mut self, members: &Members, site: &Site) -> Record {
        let named = members.named.iter().filter(|(_, member)| !member.form.is_never());
        let fields = named.map(|(name, member)| self.field(name, member, site)).collect();
        let rest =
            members.rests.iter().map(|(pattern, term)| self.rest(pattern.clone(), *term, "value", site)).collect();
        let json = if self.kubernetes[site.owner.0] { JsonRules::KUBERNETES } else { JsonRules::PLAIN };
        Record { json, fields, rest, ..Record::default() }
    }

    fn tuple(&mut self, tuple: &Tuple, site: &Site) -> Record {
        let positions = fields::positions(self.graph, &self.planner.forms, tuple);
        let fields = positions.iter().map(|(name, member)| self.field(name, member, site)).collect();
        let rest = tuple.tail.iter().map(|tail| self.rest(None, *tail, "item", site)).collect();
        Record { shape: model::Shape::Tuple, json: JsonRules::PLAIN, fields, rest, ..Record::default() }
    }

    fn field(&mut self, name: &str, member: &Member, site: &Site) -> Field {
        let ty = self.type_of(member.term, |node| site.member(name, node));
        fields::field(self.graph, name, member, ty, site)
    }

    fn rest(&mut self, pattern: Option<String>, term: Term, word: &str, site: &Site) -> Rest {
        let doc =
            self.graph[self.planner.forms.source(term)].notes.doc().filter(|_| term != self.planner.forms.anything);
        let step = if pattern.is_some() { "entry" } else { word };
        let ty = self.type_of(term, |node| site.member(step, node));
        Rest { pattern, ty, doc: doc.unwrap_or_default().to_owned() }
    }

    fn enumeration(&mut self, strings: &Strings, site: &Site) -> TypeId {
        let is_exact = strings.is_single() || enums::is_closed(self.graph, strings);
        let identity = Identity::Enum(strings.source, strings.values.keys().cloned().collect(), is_exact);
        self.once(identity, site, |builder| Kind::Enum(enums::of_strings(builder.graph, strings)))
    }

    fn constants(&mut self, of: Literals, constants: &[Constant], site: &Site) -> Type {
        let kind = |builder: &mut Self| Kind::Enum(enums::of_constants(builder.graph, of, constants));
        Type::Named(self.once(Identity::Constants(constants.to_vec()), site, kind))
    }

    /// The type with an identity, defined at `site` if this is its first use.
    fn once(&mut self, identity: Identity, site: &Site, kind: impl FnOnce(&mut Self) -> Kind) -> TypeId {
        self.definitions.find(&identity).unwrap_or_else(|| {
            let (id, kind) = (self.ids.claim(site), kind(self));
            self.definitions.add_shared(identity, id.clone(), site, kind);
            id
        })
    }
}
