//! Turns forms into the model's types.
//!
//! One rule governs every choice here: decoding never refuses a document that the schema accepts.

mod members;
mod plan;
mod record;
mod site;
mod types;
mod unify;
mod union;

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BinaryHeap, HashMap, HashSet},
    rc::Rc,
};

use indexmap::IndexMap;

use self::{
    members::{Coverage, Members},
    plan::Plan,
    record::Layout,
    site::Site,
    types::Core,
};
use super::{
    form::{Forms, Parts, Shape, Term},
    graph::{FileId, Graph, NodeId},
    link::Patterns,
};
use crate::{
    config::{Config, JsonStyle},
    diagnostic::Diagnostics,
    kubernetes,
    model::{Builtin, Entry, Kind, Model, Package, Type, TypeDef, TypeId},
    passes::lookup,
};

/// The types, and what ties them to the graph.
pub struct Lowered {
    /// Its entries are in the order of the graph's exports.
    pub model: Model,
    /// The schema that each type stands for. One that merges several has none.
    pub sources: HashMap<TypeId, NodeId>,
    /// The schemas that have a type of their own.
    pub places: IndexMap<NodeId, TypeId>,
    /// For each node, whether the Kubernetes JSON rules apply to it.
    pub kubernetes: Vec<bool>,
}

/// What makes two uses of a schema one type.
#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Record(Vec<(String, bool, Term)>, Vec<(Option<String>, Term)>, Option<NodeId>),
    Tuple(Vec<Term>, Term),
    Enum(Option<NodeId>, Vec<String>, bool),
    Builtin(Builtin),
}

/// A record that has an id, and no fields yet.
struct Job {
    layout: Layout,
    site: Site,
}

struct Lowerer<'g> {
    graph: &'g Graph,
    forms: Forms<'g>,
    diagnostics: &'g mut Diagnostics,
    kubernetes: Vec<bool>,
    /// The site and the id of each named schema.
    sites: HashMap<NodeId, Site>,
    ids: IndexMap<NodeId, TypeId>,
    /// The ids in use. Each file has its own say about a dotted name, until they are unified.
    taken: HashSet<(Option<FileId>, String)>,
    definitions: Vec<(TypeId, TypeDef, FileId)>,
    /// The builtins that no definition stands for.
    implied: Vec<(TypeId, TypeDef)>,
    sources: HashMap<TypeId, NodeId>,
    /// Records by their place in `definitions`. Those that inherit least come first, so that an
    /// inline type is named for the schema that declares it.
    jobs: HashMap<usize, Job>,
    queue: BinaryHeap<Reverse<(usize, usize)>>,
    /// The terms whose types are being made, each with the id that it got if it holds itself.
    unfinished: HashMap<Term, (Site, Option<TypeId>)>,
    /// The variants of unions, each with the member that tags it.
    tagged: Vec<(TypeId, String)>,
    identities: HashMap<Identity, TypeId>,
    inline: HashMap<Term, Type>,
    plans: HashMap<Term, Rc<Plan>>,
    members: HashMap<Parts, Rc<Members>>,
    /// By the id of the choice.
    coverage: Vec<Coverage<'g>>,
    patterns: Patterns,
}

/// `order` has each schema after those that apply to the same value.
pub fn run(graph: &Graph, order: &[NodeId], config: &Config, diagnostics: &mut Diagnostics) -> Lowered {
    let mut lowerer = Lowerer::new(graph, order, diagnostics);
    lowerer.place_named_schemas();
    lowerer.choose_json_rules(config);
    // Records and enums take their own names before a union that mentions them can name them.
    let named = order.iter().copied().filter(|node| graph[*node].is_named());
    let (early, late): (Vec<NodeId>, Vec<NodeId>) = named.partition(|node| lowerer.is_own_type(*node));
    early.into_iter().chain(late).for_each(|node| lowerer.define_named(node));
    lowerer.fill_records();
    lowerer.finish()
}

impl<'g> Lowerer<'g> {
    fn new(graph: &'g Graph, order: &[NodeId], diagnostics: &'g mut Diagnostics) -> Self {
        let (kubernetes, sites, ids, taken, definitions, implied, sources, jobs, queue) = Default::default();
        let (unfinished, tagged, identities, inline, plans, members, coverage, patterns) = Default::default();
        let forms = Forms::new(graph, order);
        Self {
            graph,
            forms,
            diagnostics,
            kubernetes,
            sites,
            ids,
            taken,
            definitions,
            implied,
            sources,
            jobs,
            queue,
            unfinished,
            tagged,
            identities,
            inline,
            plans,
            members,
            coverage,
            patterns,
        }
    }

    fn place_named_schemas(&mut self) {
        let graph = self.graph;
        let exported = graph.exports.iter().map(|export| export.node);
        for node in exported.chain(graph.ids().filter(|node| graph[*node].is_named())) {
            if self.ids.contains_key(&node) {
                continue;
            }
            let mut site = Site::of(graph, node);
            if let Some(opener) = graph[node].specialized_by.filter(|_| self.taken.contains(&self.key(&site, &site.id)))
            {
                site = site.specialized(&Site::of(graph, graph.top(opener)));
            }
            let id = self.new_id(&site);
            site.id = id.to_string();
            self.sources.entry(id.clone()).or_insert(node);
            self.ids.insert(node, id);
            self.sites.insert(node, site);
        }
    }

    fn choose_json_rules(&mut self, config: &Config) {
        let applies = |node: NodeId| {
            let package = &self.sites[&self.graph.top(node)].package;
            let settings =
                config.packages.iter().filter_map(|(prefix, each)| Some((lookup::under(package, prefix)?, each.json?)));
            let nearest = settings.min_by_key(|(rest, _)| rest.len());
            nearest.map_or(self.graph.file(node).kubernetes, |(_, style)| style == JsonStyle::Kubernetes)
        };
        self.kubernetes = self.graph.ids().map(applies).collect();
    }

    /// Whether a named schema is a record, a tuple or an enum, which refers to no type until later.
    fn is_own_type(&mut self, node: NodeId) -> bool {
        let plan = self.plan_of(node.into());
        let [only] = &plan.variants[..] else { return false };
        match &only.shape {
            Shape::Array(parts) => matches!(self.array_layout(parts), Layout::Tuple(..)),
            Shape::Object(parts) => matches!(self.object_layout(parts, false), Layout::Record(_)),
            _ => true,
        }
    }

    fn define_named(&mut self, node: NodeId) {
        let (id, site) = (self.ids[&node].clone(), self.sites[&node].clone());
        if let Some(builtin) = self.graph[node].key.as_deref().and_then(kubernetes::builtin) {
            return self.define(id, &site, Kind::Builtin(builtin));
        }
        let Some(body) = self.forms.body(node).cloned() else { return };
        let plan = self.plan(&body);
        let core = match self.named_like(body.same_as, &plan) {
            Some(named) => Core::Type(named),
            None => self.core(&plan, &site),
        };
        if !matches!(&core, Core::Type(Type::Named(made)) if *made == id) {
            self.define(id, &site, core.into_kind());
        }
    }

    fn fill_records(&mut self) {
        while let Some(Reverse((_, slot))) = self.queue.pop() {
            self.definitions[slot].1.kind = match self.jobs.remove(&slot) {
                Some(Job { layout: Layout::Record(members), site }) => self.record(&members, &site),
                Some(Job { layout: Layout::Tuple(positions, rest), site }) => self.tuple(&positions, rest, &site),
                _ => continue,
            };
        }
    }

    /// The id of the type that is about to be defined at a site.
    fn claim_id(&mut self, site: &Site) -> TypeId {
        if site.is_named { self.ids[&site.owner].clone() } else { self.new_id(site) }
    }

    fn new_id(&mut self, site: &Site) -> TypeId {
        let numbered = (2..).map(|count| format!("{}~{count}", site.id));
        let mut ids = [site.id.clone()].into_iter().chain(numbered);
        let id = ids.find(|id| !self.taken.contains(&self.key(site, id))).expect("there is no end of numbers");
        self.taken.insert(self.key(site, &id));
        TypeId::new(id)
    }

    fn key(&self, site: &Site, id: &str) -> (Option<FileId>, String) {
        (matches!(site.package, Package::Dotted(_)).then(|| self.graph[site.owner].file), id.to_owned())
    }

    fn define(&mut self, id: TypeId, site: &Site, kind: Kind) {
        let schema = &self.graph[site.node];
        let def = TypeDef {
            naming: site.naming(self.graph),
            doc: schema.notes.doc().filter(|_| site.has_own_text).unwrap_or_default().to_owned(),
            deprecated: site.is_named && schema.notes.deprecated,
            resource: schema.resource.as_deref().filter(|_| site.is_named && matches!(kind, Kind::Record(_))).cloned(),
            ..TypeDef::new(site.package.clone(), "", kind, self.graph.origin(site.node))
        };
        self.definitions.push((id, def, self.graph[site.owner].file));
    }

    fn finish(mut self) -> Lowered {
        let graph = self.graph;
        let mut entries = Vec::new();
        for export in &graph.exports {
            let input = matches!(self.sites[&export.node].package, Package::File(_))
                .then(|| graph.file(export.node).name.clone());
            let ty = self.plan_of(export.node.into()).wrap(Type::Named(self.ids[&export.node].clone()));
            entries.push(Entry { name: export.name.clone(), input, ty, schema: None });
        }
        for node in &self.forms.abandoned {
            self.diagnostics.warning(
                &graph.origin(*node),
                "this schema combines with others in too many ways, so it is left untyped there",
                "write the combination out as one definition; `validate` checks it either way",
            );
        }
        let mut places = self.ids;
        for (id, ..) in &self.definitions {
            if let Some(node) = self.sources.get(id) {
                places.entry(*node).or_insert_with(|| id.clone());
            }
        }
        self.definitions.sort_by_key(|(.., file)| *file);
        let definitions = self.definitions.into_iter().map(|(id, def, _)| (id, def));
        let mut types = unify::run(definitions.chain(self.implied), self.diagnostics);
        close_tags(&mut types, &self.tagged);
        Lowered {
            model: Model { types, entries, ..Model::default() },
            sources: self.sources,
            places,
            kubernetes: self.kubernetes,
        }
    }
}

/// An enum of one value that tags a variant is a constant, so that the tag tells types apart too.
fn close_tags(types: &mut BTreeMap<TypeId, TypeDef>, tagged: &[(TypeId, String)]) {
    let behind_aliases = |types: &BTreeMap<TypeId, TypeDef>, id: &TypeId| {
        let next = |id: &TypeId| match &types.get(id)?.kind {
            Kind::Alias(crate::model::Alias { ty: Type::Named(target), .. }) => Some(target.clone()),
            _ => None,
        };
        std::iter::successors(Some(id.clone()), next).take(types.len()).last()
    };
    let tag_type = |types: &BTreeMap<TypeId, TypeDef>, variant: &TypeId, member: &str| {
        let Kind::Record(record) = &types.get(&behind_aliases(types, variant)?)?.kind else { return None };
        let Type::Named(id) = &record.fields.iter().find(|field| field.name == member)?.ty else { return None };
        behind_aliases(types, id)
    };
    for (variant, member) in tagged {
        if let Some(def) = tag_type(types, variant, member).and_then(|id| types.get_mut(&id))
            && let Kind::Enum(constants) = &mut def.kind
        {
            constants.closed |= constants.values.len() == 1;
        }
    }
}
