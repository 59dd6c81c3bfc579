//! Walks the outlines, and defines a type wherever one needs a name.

use std::collections::HashMap;

use super::{
    definitions::{Definitions, Identity},
    enums, fields,
    ids::Ids,
    pending::{FieldSource, Pending},
    site::Site,
    union::UnionDraft,
};
use crate::{
    diagnostic::Diagnostics,
    model::{Alias, Field, JsonRules, Kind, Literals, Record, Rest, Scalar, Shape, Type, TypeId},
    read::json_schema::{
        form::{Leaf, LeafShape, ListedValue, Parts, Strings, Term},
        graph::{Graph, NodeId},
        outline::{Container, Member, Members, Outline, Outliner, Tuple},
    },
    source::MAX_DEPTH,
};

/// What an outline becomes: an existing type, or a new one that still needs a name.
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

/// Defines the types of one graph.
pub struct TypeBuilder<'a, 'g> {
    graph: &'g Graph,
    outliner: &'a mut Outliner<'g>,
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

impl<'a, 'g> TypeBuilder<'a, 'g> {
    pub fn new(
        graph: &'g Graph,
        outliner: &'a mut Outliner<'g>,
        ids: &'a mut Ids<'g>,
        kubernetes: &'a [bool],
        diagnostics: &'a mut Diagnostics,
    ) -> Self {
        let definitions = Definitions::new(graph, ids.named());
        let (pending, inline, tagged) = Default::default();
        Self { graph, outliner, ids, kubernetes, diagnostics, definitions, pending, inline, tagged }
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
        let outline = self.outliner.outline_of(node.into());
        let [only] = &outline.variants[..] else { return false };
        match &only.shape {
            LeafShape::Array(parts) => matches!(self.outliner.array_container(parts), Container::Tuple(..)),
            LeafShape::Object(parts) => matches!(self.outliner.object_container(parts, false), Container::Record(_)),
            _ => true,
        }
    }

    fn define_named(&mut self, node: NodeId) {
        let (id, site) = (self.ids.of(node), self.ids.site(node).clone());
        if let Some(builtin) = self.graph[node].builtin.filter(|_| self.graph[node].defines_builtin) {
            return self.definitions.add(id, &site, Kind::Builtin(builtin));
        }
        let Some(body) = self.outliner.forms.body(node).cloned() else { return };
        let outline = self.outliner.outline(&body);
        let core = match self.named_like(body.same_as, &outline) {
            Some(named) => Core::Type(named),
            None => self.core(&outline, &site),
        };
        if !matches!(&core, Core::Type(Type::Named(made)) if *made == id) {
            self.definitions.add(id, &site, core.into_kind());
        }
    }

    fn fill_records(&mut self) {
        while let Some((definition, contents, site)) = self.pending.pop() {
            let record = match contents {
                FieldSource::Record(members) => self.record(&members, &site),
                FieldSource::Tuple(tuple) => self.tuple(&tuple, &site),
            };
            self.definitions.set_kind(definition, Kind::Record(record));
        }
    }

    /// The type of a place that holds a term. `site` says where new types go, given their schema.
    fn type_of(&mut self, term: Term, site: impl FnOnce(NodeId) -> Site) -> Type {
        let outline = self.outliner.outline_of(term);
        let core = match self.named_like(self.outliner.forms.of(term).same_as, &outline) {
            Some(named) => named,
            None if outline.variants.is_empty() => outline.fallback(),
            None => match self.inline.finished.get(&term) {
                Some(known) => known.clone(),
                None => {
                    let mut site = site(self.outliner.forms.source(term));
                    site.has_own_text = self.outliner.forms.is_written(term);
                    self.inline_type(term, &outline, site)
                }
            },
        };
        outline.wrap(core)
    }

    /// A named schema's type, if it serves for an outline with the same core.
    fn named_like(&mut self, named: Option<NodeId>, outline: &Outline) -> Option<Type> {
        let named = named?;
        outline.can_reuse(&self.outliner.outline_of(named.into())).then(|| Type::Named(self.ids.of(named)))
    }

    fn inline_type(&mut self, term: Term, outline: &Outline, site: Site) -> Type {
        // A list that holds itself, with no record on the way, needs a name to do so.
        if let Some((outer, id)) = self.inline.unfinished.get(&term).cloned() {
            let id = id.unwrap_or_else(|| self.ids.claim(&outer));
            self.inline.unfinished.insert(term, (outer, Some(id.clone())));
            return Type::Named(id);
        }
        if self.inline.unfinished.len() > MAX_DEPTH {
            self.outliner.forms.left_untyped.insert(site.node);
            return Type::Any;
        }
        self.inline.unfinished.insert(term, (site.clone(), None));
        let first_new = self.definitions.next_id();
        let core = self.core(outline, &site);
        let ty = match (core, self.inline.unfinished.remove(&term).and_then(|(_, id)| id)) {
            (Core::Type(ty), None) => ty,
            (core, id) => {
                let id = id.unwrap_or_else(|| self.ids.claim(&site));
                self.definitions.add(id.clone(), &site, core.into_kind());
                Type::Named(id)
            }
        };
        if let Type::Named(id) = &ty
            && self.outliner.forms.is_written(term)
        {
            self.definitions.set_source(id, first_new, site.node);
        }
        self.inline.finished.insert(term, ty.clone());
        ty
    }

    fn core(&mut self, outline: &Outline, site: &Site) -> Core {
        match &outline.variants[..] {
            [] => Core::Type(outline.fallback()),
            [only] if !outline.has_other => Core::Type(self.leaf_type(only, outline, site)),
            _ => {
                let draft = UnionDraft::new(self.graph, self.outliner, self.ids, outline);
                let (mut union, tagged) = draft.finish(site, |leaf, site| self.leaf_type(leaf, outline, site));
                self.tagged.extend(tagged);
                if union.variants.len() == 1 {
                    Core::Type(union.variants.remove(0).ty)
                } else {
                    Core::Union(Kind::Union(union))
                }
            }
        }
    }

    fn leaf_type(&mut self, leaf: &Leaf, outline: &Outline, site: &Site) -> Type {
        let has_others = matches!(&leaf.shape, LeafShape::Number(number) if number.has_others);
        if let Some(named) = leaf.named.filter(|_| !has_others) {
            let own = self.outliner.outline_of(named.into());
            if leaf.stays_whole || (own.variants.len() == 1 && !own.has_other) {
                return Type::Named(self.ids.of(named));
            }
        }
        match &leaf.shape {
            LeafShape::Null => Type::Null,
            LeafShape::Bool(constants) if let Some(listed) = constants.boolean_enum() => {
                self.constants(Literals::Boolean, listed, site)
            }
            LeafShape::Number(number) if let Some(listed) = number.integer_enum() => {
                self.constants(Literals::Integer, listed, site)
            }
            LeafShape::Bool(_) => Type::Scalar(Scalar::Bool),
            LeafShape::Number(number) if !number.is_integer || (has_others && !outline.has_other) => {
                Type::Scalar(Scalar::Double)
            }
            LeafShape::Number(number) => {
                let plain = if self.kubernetes[site.owner.0] { Scalar::Int64 } else { Scalar::Integer };
                Type::Scalar(number.width.unwrap_or(plain))
            }
            LeafShape::String(strings) if strings.values.is_empty() => {
                Type::Scalar(if strings.is_time { Scalar::DateTime } else { Scalar::String })
            }
            LeafShape::String(strings) => Type::Named(self.enumeration(strings, site)),
            LeafShape::Builtin(builtin) => Type::Named(self.definitions.builtin(*builtin, site)),
            LeafShape::Array(parts) => {
                let container = self.outliner.array_container(parts);
                self.container(container, parts, site)
            }
            LeafShape::Object(parts) => {
                let container = self.outliner.object_container(parts, site.is_kubernetes_definition());
                self.container(container, parts, site)
            }
        }
    }

    fn container(&mut self, container: Container, parts: &Parts, site: &Site) -> Type {
        let (identity, contents) = match container {
            Container::Map(value) => return self.map(value, parts, site),
            Container::List(item) => {
                return Type::List(Box::new(self.type_of(item, |node| site.element("item", node))));
            }
            Container::Record(members) => {
                (Identity::of_record(&self.outliner.forms, &members, parts, site), FieldSource::Record(members))
            }
            Container::Tuple(tuple) => (Identity::Tuple(tuple.clone()), FieldSource::Tuple(tuple)),
        };
        Type::Named(self.once(identity, site, |builder| {
            builder.pending.push(builder.graph, parts, builder.definitions.next_id(), contents, site.clone());
            Kind::Record(Record::default())
        }))
    }

    fn map(&mut self, value: Term, parts: &Parts, site: &Site) -> Type {
        let schemas = || self.outliner.forms.schemas_under(&[Leaf::new(LeafShape::Object(parts.clone()))]);
        if value == self.outliner.forms.anything
            && !parts.choices.is_empty()
            && schemas().iter().any(|part| self.outliner.forms.has_typed_rest(*part))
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
        let positions = fields::positions(self.graph, &self.outliner.forms, tuple);
        let fields = positions.iter().map(|(name, member)| self.field(name, member, site)).collect();
        let rest = tuple.tail.iter().map(|tail| self.rest(None, *tail, "item", site)).collect();
        Record { shape: Shape::Tuple, json: JsonRules::PLAIN, fields, rest, ..Record::default() }
    }

    fn field(&mut self, name: &str, member: &Member, site: &Site) -> Field {
        let ty = self.type_of(member.term, |node| site.member(name, node));
        fields::field(self.graph, name, member, ty, site)
    }

    fn rest(&mut self, pattern: Option<String>, term: Term, word: &str, site: &Site) -> Rest {
        let doc =
            self.graph[self.outliner.forms.source(term)].notes.doc().filter(|_| term != self.outliner.forms.anything);
        let step = if pattern.is_some() { "entry" } else { word };
        let ty = self.type_of(term, |node| site.member(step, node));
        Rest { pattern, ty, doc: doc.unwrap_or_default().to_owned() }
    }

    fn enumeration(&mut self, strings: &Strings, site: &Site) -> TypeId {
        let is_exact = strings.is_single() || enums::is_closed(self.graph, strings);
        let identity = Identity::Enum(strings.source, strings.values.keys().cloned().collect(), is_exact);
        self.once(identity, site, |builder| Kind::Enum(enums::of_strings(builder.graph, strings)))
    }

    fn constants(&mut self, of: Literals, constants: &[ListedValue], site: &Site) -> Type {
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
