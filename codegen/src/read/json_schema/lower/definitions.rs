//! The types that have been defined so far.

use std::collections::{BTreeMap, HashMap};

use indexmap::IndexMap;

use super::{site::Site, unify};
use crate::{
    diagnostic::Diagnostics,
    kubernetes::extensions,
    model::{Builtin, Kind, Package, TypeDef, TypeId},
    read::json_schema::{
        form::{Forms, ListedValue, Parts, Term},
        graph::{FileId, Graph, NodeId},
        outline::{Members, Tuple},
    },
};

/// What makes two uses of a schema one type.
#[derive(PartialEq, Eq, Hash)]
pub enum Identity {
    Record(Vec<(String, bool, Term)>, Vec<(Option<String>, Term)>, Option<NodeId>),
    Tuple(Tuple),
    Constants(Vec<ListedValue>),
    Enum(Option<NodeId>, Vec<String>, bool),
}

impl Identity {
    /// A record's identity is its members. Schemas that only add constraints to a record share its type.
    pub fn of_record(forms: &Forms<'_>, members: &Members, parts: &Parts, site: &Site) -> Self {
        let fields = members.named.iter().filter(|(_, member)| !member.form.is_never());
        let mut fields: Vec<_> = fields.map(|(name, member)| (name.clone(), member.is_required, member.term)).collect();
        fields.sort();
        let is_generic = fields.iter().all(|(.., term)| *term == forms.anything) && members.rests.is_empty();
        let anchor = is_generic.then(|| parts.schemas.first().copied().unwrap_or(site.node));
        Self::Record(fields, members.rests.clone(), members.variant.or(anchor))
    }
}

/// A definition's position among the [`Definitions`].
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct DefinitionId(usize);

pub struct Definitions<'g> {
    graph: &'g Graph,
    list: Vec<(TypeId, TypeDef, FileId)>,
    /// The builtins that schemas describe in place, with no definition.
    builtins: IndexMap<TypeId, TypeDef>,
    by_identity: HashMap<Identity, TypeId>,
    /// The schema that each type stands for. One that merges several has none.
    sources: HashMap<TypeId, NodeId>,
}

impl<'g> Definitions<'g> {
    /// `named` has the id of each named schema.
    pub fn new(graph: &'g Graph, named: &IndexMap<NodeId, TypeId>) -> Self {
        let sources = named.iter().rev().map(|(node, id)| (id.clone(), *node)).collect();
        Self { graph, list: Vec::new(), builtins: IndexMap::new(), by_identity: HashMap::new(), sources }
    }

    pub fn add(&mut self, id: TypeId, site: &Site, kind: Kind) {
        let schema = &self.graph[site.node];
        let def = TypeDef {
            naming: site.naming(self.graph),
            doc: schema.notes.doc().filter(|_| site.has_own_text).unwrap_or_default().to_owned(),
            deprecated: site.is_named && schema.notes.deprecated,
            resource: schema.resource.as_deref().filter(|_| site.is_named && matches!(kind, Kind::Record(_))).cloned(),
            ..TypeDef::new(site.package.clone(), "", kind, self.graph.origin(site.node))
        };
        self.list.push((id, def, self.graph[site.owner].file));
    }

    /// As [`Self::add`], for a type that other places can [find](Self::find).
    pub fn add_shared(&mut self, identity: Identity, id: TypeId, site: &Site, kind: Kind) {
        self.by_identity.insert(identity, id.clone());
        self.add(id, site, kind);
    }

    pub fn find(&self, identity: &Identity) -> Option<TypeId> {
        self.by_identity.get(identity).cloned()
    }

    /// A type of Kubernetes' that a schema describes in place.
    pub fn builtin(&mut self, builtin: Builtin, site: &Site) -> TypeId {
        let dotted = extensions::builtin_name(builtin);
        let id = TypeId::new(dotted);
        self.builtins.entry(id.clone()).or_insert_with(|| {
            let (package, name) = dotted.rsplit_once('.').unwrap_or_default();
            let package = Package::Dotted(package.to_owned());
            TypeDef::new(package, name, Kind::Builtin(builtin), self.graph.origin(site.node))
        });
        id
    }

    /// The id that the next definition will get.
    pub fn next_id(&self) -> DefinitionId {
        DefinitionId(self.list.len())
    }

    pub fn set_kind(&mut self, definition: DefinitionId, kind: Kind) {
        self.list[definition.0].1.kind = kind;
    }

    /// Notes the schema that a type stands for, if it is the last one added, at `since` or later.
    pub fn set_source(&mut self, id: &TypeId, since: DefinitionId, node: NodeId) {
        if self.list[since.0..].last().is_some_and(|(last, ..)| last == id) {
            self.sources.entry(id.clone()).or_insert(node);
        }
    }

    /// Each schema that a type stands for, with that type, in the order of their definition.
    pub fn places(&self) -> impl Iterator<Item = (NodeId, TypeId)> {
        self.list.iter().filter_map(|(id, ..)| Some((*self.sources.get(id)?, id.clone())))
    }

    /// The types, and the schema that each stands for.
    pub fn finish(mut self, diagnostics: &mut Diagnostics) -> (BTreeMap<TypeId, TypeDef>, HashMap<TypeId, NodeId>) {
        self.list.sort_by_key(|(.., file)| *file);
        let definitions = self.list.into_iter().map(|(id, def, file)| (id, def, Some(file)));
        let builtins = self.builtins.into_iter().map(|(id, def)| (id, def, None));
        (unify::run(definitions.chain(builtins), diagnostics), self.sources)
    }
}
